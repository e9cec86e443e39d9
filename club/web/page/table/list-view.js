// Every deal and adjustment of the session, so that any is one tap away and the totals can be added up.

import { box, button } from "../dom.js";
import { ownPlayers } from "../state.js";
import { partyName, say, signed, water } from "../words.js";

/** @param {ListedLine[]} lines */
export function listView(lines) {
  return box("section.panel.list", box("h2", say("deals")), ...lines.map(lineView));
}

/** @param {ListedLine} line */
function lineView({ number, water: amounts, told }) {
  const own = ownPlayers().find((player) => player in amounts);
  const everyone = Object.entries(amounts).map(([party, amount]) => `${partyName(party)}\u00a0${signed(amount)}`);
  const parts = [
    box("span.who", box("b", number ? say("deal", { n: number }) : say("adjustment")), own && water(amounts[own])),
    box("small", everyone.join(" · ")),
    told.length > 0 && box("small.told", told.join(" · ")),
  ];
  return number ? button(".wide", ["open", `${number}`], {}, ...parts) : box("div.notice", ...parts);
}
