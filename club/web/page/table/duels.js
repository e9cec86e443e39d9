// Who pays whom in a deal, and why: a grid, and any two hands row against row.

import { ask, tell } from "../dialog.js";
import { box, button, make } from "../dom.js";
import { cardsView, plainSigns, ROWS } from "../hand/cards.js";
import { fetched } from "../net.js";
import { now, ownPlayers } from "../state.js";
import { partyName, say, signed, water } from "../words.js";
import { showChatPicture } from "./chat-picture.js";

/** What a button does to open two parties' duel. @param {Deal} deal @param {string[]} pair @returns {[string, string]} */
export function opensDuel(deal, ...pair) {
  return ["duel", JSON.stringify([deal.number, ...pair])];
}

/** Each row has what that party won from each other. @param {Deal} deal */
export function gridView(deal) {
  if (!deal.has_duels) return false;
  const parties = [...deal.seats.map((seat) => seat.player), ...(deal.kitty ? ["kitty"] : [])];
  const cell = (/** @type {string} */ one, /** @type {string} */ other) => {
    if (one === other) return box("td");
    const signs = { [JSON.stringify([other, one])]: 1, [JSON.stringify([one, other])]: -1 };
    const won = deal.transfers.reduce(
      (sum, { from, to, water }) => sum + water * (signs[JSON.stringify([from, to])] ?? 0),
      0,
    );
    const label = `${partyName(one)} ${say("against", { name: partyName(other) })} ${signed(won)}`;
    return box("td", button("", opensDuel(deal, one, other), { "aria-label": label }, water(won)));
  };
  const rows = parties.map((one) =>
    box(
      `tr.${ownPlayers().includes(one) ? "own" : ""}`,
      make("th", { scope: "row" }, partyName(one)),
      ...parties.map((other) => cell(one, other)),
    ),
  );
  const heads = box(
    "tr",
    box("th", say("wonFrom")),
    ...parties.map((name) => make("th", { scope: "col" }, partyName(name))),
  );
  return box(
    "section.panel.grid",
    box("h2", say("plan")),
    box("div", box("table", heads, ...rows)),
    box("p.soft", say("tapDuel")),
  );
}

/** @param {Duel} duel */
function duelView({ one, other, rows, notes, steps }) {
  const sides = [one, other];
  const rowViews = rows.map((row, at) =>
    box(
      "div.versus",
      ...row.sides.map(({ cards, flush, name }, side) =>
        box(
          `div.${flush ? "suited" : ""}.${row.winner === sides[side] ? "won" : ""}.${cards.some((card) => card.lit) ? "decided" : ""}`,
          cardsView(cards),
          box("small", row.winner === sides[side] && "✓ ", name),
        ),
      ),
      row.why && box("p", box("b", say(ROWS[at].name)), " ", plainSigns(row.why)),
    ),
  );
  const sum = steps.map((step) =>
    box("tr", box("td", plainSigns(step.told)), box("td", water(step.water)), box("td", `= ${signed(step.total)}`)),
  );
  return box(
    "div.duel-view",
    rows.length > 0 && box("div.versus", ...sides.map((name) => box("h3", partyName(name)))),
    ...rowViews,
    ...notes.map((note) => box("p.notice", note)),
    box("table", ...sum),
  );
}

/** @type {Actions} */
export const dueling = {
  async duel(which) {
    const [number, ...pair] = JSON.parse(which);
    /** @type {Duel[] | undefined} */
    const duels = (await fetched(`api/deals/${number}/duels`))?.duels;
    const duel = duels?.find(({ one, other }) => pair.includes(one) && pair.includes(other));
    if (!duel) return tell(say(duels ? "noDuel" : "unreached"));
    const figures = { payer: partyName(duel.other), payee: partyName(duel.one), water: duel.water };
    /** @type {[string, string][]} */
    const picture = number < now.table.deal ? [["picture", say("chatPicture")]] : [];
    if (await ask(say(duel.water ? "pays" : "even", figures), [...picture, ["", say("close")]], duelView(duel))) {
      await showChatPicture(`api/deals/${number}.png?duel=${duels?.indexOf(duel)}`);
    }
  },
};
