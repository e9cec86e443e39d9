// The deal in hand, as the table sees it: who is in, what everyone is told, and the questions for this phone.

import { request } from "../dialog.js";
import { box, button, make } from "../dom.js";
import { cardsView, colour, plainSigns, ROWS } from "../hand/cards.js";
import { identityOf } from "../hand/hands.js";
import { now, ownSeat } from "../state.js";
import { role, say } from "../words.js";

export function inHandView() {
  const { seats, bench, mine, escapes, may_answer, problems, notices, asks } = now.table;
  const chips = seats.map((seat) =>
    make(
      `li.${seat.in ? "in" : ""}`,
      { "aria-label": `${seat.player}: ${say(seat.in ? "in" : "toCome")} ${role(seat)}`.trim() },
      seat.player,
      role(seat) && box("small", role(seat)),
    ),
  );
  const sittingOut = bench
    .filter(({ player }) => ownSeat(player))
    .map(({ player }) => say("sittingOut", { name: player }));
  const remarks = now.table.shown ? [] : mine.map(({ hand }) => hand?.remark);
  const warnings = [...problems, ...escapes.map((name) => say("escapes", { name })), ...remarks];
  const answers = [button(".main", ["answer", "yes"], {}, say("agree")), button("", ["answer"], {}, say("no"))];
  return make(
    "section.in-hand",
    { "aria-live": "polite" },
    box("ul.chips", ...chips),
    asks.length > 0 && suitView(asks[0]),
    ...warnings.map((warning) => warning && box("p.notice.warning", plainSigns(warning))),
    ...[...notices, ...sittingOut].map((notice) => box("p.notice", notice)),
    may_answer && box("div.keys", ...answers),
  );
}

/** Asks for a tied row's suit, showing the row as it was sent. @param {Table["asks"][number]} asked */
function suitView({ player, row, text, suits }) {
  const cards = ownSeat(player)?.hand?.laid.cards?.slice(ROWS[row].from, ROWS[row].to) ?? [];
  const keys = suits.map(([suit, sign]) =>
    button(
      `.key.${colour(sign)}`,
      ["top", JSON.stringify([player, row, suit])],
      { "aria-label": say(sign) },
      plainSigns(sign),
    ),
  );
  return box("section.panel.tie", box("h3", text), cardsView(cards), box("div.keys", ...keys));
}

/** @type {Actions} */
export const answering = {
  /** Sends the suit of a tied row. The button names its question, since another may come under the thumb. */
  top(answer) {
    const [player, row, suit] = JSON.parse(answer);
    return request("api/suit", { deal: now.table.deal, key: now.table.key, player: identityOf(player), row, suit });
  },

  answer(yes) {
    const { deal, key, escapes } = now.table;
    return request("api/answer", { deal, key, escapes, escape: Boolean(yes) });
  },
};
