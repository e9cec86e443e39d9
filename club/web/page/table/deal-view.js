// A deal that is face up: the hands, the water, and why.

import { box, button, make } from "../dom.js";
import { cardName, colour, face } from "../hand/view.js";
import { now, ownSeat } from "../state.js";
import { say, signed, water } from "../words.js";

/** Gives the deal that was opened, or else the newest. */
export function dealInSight() {
  return now.earlier ?? now.table.preview ?? now.table.last;
}

/** @param {Deal} deal */
export function dealView(deal) {
  const isBooked = deal !== now.table.preview;
  const newest = (now.table.preview ?? now.table.last)?.number;
  const turn = (/** @type {number} */ step, /** @type {string} */ label, /** @type {boolean} */ disabled) =>
    button(".turn", ["open", `${deal.number + step}`], { "aria-label": say(label), disabled }, step < 0 ? "‹" : "›");
  const ownFirst = [...deal.seats].sort((one, other) => Number(!ownSeat(one.player)) - Number(!ownSeat(other.player)));
  const told = isBooked
    ? deal.events.filter((event) => !deal.changes.some(({ why }) => why === event)).join(" · ")
    : say("notBooked");
  return make(
    "section.panel.deal",
    { "data-key": `${deal.number}` },
    box(
      "div.title",
      turn(-1, "earlier", deal.number === 1),
      box("div", box("h2", say("deal", { n: deal.number })), told && box("p", told)),
      turn(1, "later", deal.number === newest),
    ),
    ...[...new Set(deal.changes.map(({ why }) => why))].map((why) => changesView(deal, why)),
    ...ownFirst.map((seat) => seatView(seat, deal.water[seat.player])),
    deal.dispute !== null && box("p.notice.warning", say("disputed", { text: deal.dispute })),
    ...deal.notes.map((note) => box("p.notice", note)),
  );
}

/** The hands that were changed in one way, before and after. @param {Deal} deal @param {string} why */
function changesView({ changes }, why) {
  const side = (/** @type {string} */ label, /** @type {string[]} */ rows) => [
    box("dt", say(label)),
    box("dd", ...rows.map((row) => box("span", row))),
  ];
  const hands = changes
    .filter((change) => change.why === why)
    .flatMap(({ player, before, after }) => [
      box("h3", player),
      box("dl", ...side("before", before), ...side("after", after)),
    ]);
  return box("div.notice.warning.changes", box("p", why), ...hands);
}

/** @param {ShownSeat} seat @param {number} amount */
function seatView({ player, rows, fate, feats }, amount) {
  const isGreat = feats.includes("kill") || feats.includes("special");
  return box(
    `div.seat.${ownSeat(player) ? "own" : ""}`,
    box("div.who", box("h3", player), box(`span.fate.${isGreat ? "great" : ""}`, fate), water(amount)),
    rows.length > 0 && box("div.laid", ...rows.map(rowView)),
  );
}

/** @param {ShownSeat["rows"][number]} row */
function rowView({ cards, flush, name, place, best }) {
  const faces = cards.map((card) => box(`span.card.${colour(card.suit)}`, ...face(card)));
  return box(
    `div.${flush ? "suited" : ""}`,
    make("div.cards", { role: "img", "aria-label": cards.map(cardName).join(", ") }, ...faces),
    box("p", box(`b.${best ? "best" : ""}`, place), " ", name),
  );
}

/** For each seat of this phone, what it paid and got. @param {Deal} deal */
export function reasonsView(deal) {
  const players = deal.seats.map((seat) => seat.player).filter(ownSeat);
  const mayFlag = now.table.mine.length > 0 && deal !== now.table.preview && deal.dispute === null;
  if (!players.length && !deal.calls.length && !mayFlag) return null;
  return box(
    "section.panel.reasons",
    ...players.flatMap((name) => [
      box("h2", say("why", { name, water: signed(deal.water[name]) })),
      ...duels(deal, name),
    ]),
    deal.calls.length > 0 && box("h2", say("calls")),
    box("ul", ...deal.calls.map((call) => box("li", call))),
    mayFlag && button(".wide", ["flag", `${deal.number}`], {}, say("flag")),
  );
}

/** @param {Deal} deal @param {string} player */
function duels(deal, player) {
  const own = deal.transfers
    .filter(({ from, to }) => from === player || to === player)
    .map(({ from, to, water, why }) =>
      to === player ? { other: from, water, why } : { other: to, water: -water, why },
    );
  return [...new Set(own.map((paid) => paid.other))].map((other) => {
    const duel = own.filter((paid) => paid.other === other);
    const name = other === "kitty" ? say("kitty") : other;
    return box(
      "div.duel",
      box("div.who", box("h3", say("against", { name })), water(duel.reduce((sum, paid) => sum + paid.water, 0))),
      box("ul", ...duel.map((paid) => box("li", paid.why))),
    );
  });
}
