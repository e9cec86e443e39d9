// A deal that is face up: this phone's hands and their reasons first, and then everyone else's.

import { beforeAndAfter, box, button, make } from "../dom.js";
import { cardsView } from "../hand/cards.js";
import { now, ownPlayers } from "../state.js";
import { partyName, say, signed, water } from "../words.js";
import { chatPictureButton } from "./chat-picture.js";
import { flagButton, talkView } from "./disputes.js";
import { opensDuel } from "./duels.js";
import { newestOf } from "./pages.js";

/** @param {Deal} deal */
export function dealView(deal) {
  const own = ownPlayers().flatMap((player) => deal.seats.filter((seat) => seat.player === player));
  const others = deal.seats.filter((seat) => !own.includes(seat));
  return make(
    "section.panel.deal",
    { "data-key": `${deal.number}` },
    titleView(deal),
    talkView(deal),
    ...[...new Set(deal.changes.map(({ why }) => why))].map((why) => changesView(deal, why)),
    ...own.map((seat) => box("div.own", seatView(seat, deal.water[seat.player]), reasonsView(deal, seat.player))),
    box("div.seats", ...others.map((seat) => seatView(seat, deal.water[seat.player]))),
    deal.kitty !== 0 && box("div.seat", box("div.who", box("h3", say("kitty")), water(deal.kitty))),
    ...deal.notes.map((note) => box("p.notice", note)),
  );
}

/** @param {Deal} deal */
function titleView(deal) {
  const turn = (/** @type {number} */ step, /** @type {string} */ label, /** @type {boolean} */ disabled) =>
    button(".turn", ["step", `${deal.number + step}`], { "aria-label": say(label), disabled }, step < 0 ? "‹" : "›");
  const events = deal.events.filter((event) => !deal.changes.some(({ why }) => why === event));
  const told = deal === now.table.preview ? say("notBooked") : events.join(" · ");
  return box(
    "div.title",
    turn(-1, "earlier", deal.number === 1),
    box("h2", say("deal", { n: deal.number })),
    turn(1, "later", deal.number === newestOf(now.table)?.number),
    button(".turn", ["list"], { "aria-label": say("deals") }, "☰"),
    told && box("p", told),
  );
}

/** The hands that were changed in one way, before and after. @param {Deal} deal @param {string} why */
function changesView({ changes }, why) {
  const hands = changes
    .filter((change) => change.why === why)
    .flatMap(({ player, before, after }) => [
      box("h3", player),
      beforeAndAfter([say("before"), before], [say("after"), after]),
    ]);
  return box("div.notice.warning.changes", box("p", why), ...hands);
}

/** @param {ShownSeat} seat @param {number} amount */
function seatView({ player, rows, fate, feats }, amount) {
  const isGreat = feats.includes("kill") || feats.includes("special");
  return box(
    "div.seat",
    box("div.who", box("div", box("h3", player), box(`span.fate.${isGreat ? "great" : ""}`, fate)), water(amount)),
    rows.length > 0 && box("div.laid", ...rows.map(rowView)),
  );
}

/** @param {ShownSeat["rows"][number]} row */
function rowView({ cards, flush, name, place, best }) {
  return box(
    `div.${flush ? "suited" : ""}`,
    cardsView(cards),
    box("p", box(`b.${best ? "best" : ""}`, place), " ", name),
  );
}

/** What a player paid and got, duel by duel. @param {Deal} deal @param {string} player */
function reasonsView(deal, player) {
  const own = deal.transfers
    .filter(({ from, to }) => from === player || to === player)
    .map(({ from, to, water, why }) =>
      to === player ? { other: from, water, why } : { other: to, water: -water, why },
    );
  const duels = [...new Set(own.map((paid) => paid.other))].map((other) => {
    const duel = own.filter((paid) => paid.other === other);
    const sum = duel.reduce((sum, paid) => sum + paid.water, 0);
    return button(
      ".duel",
      opensDuel(deal, player, other),
      { disabled: !deal.has_duels },
      box("div.who", box("h3", say("against", { name: partyName(other) })), water(sum)),
      box("ul", ...duel.map((paid) => box("li", paid.why))),
    );
  });
  return box("div.reasons", box("h2", say("why", { name: player, water: signed(deal.water[player]) })), ...duels);
}

/** What decided the close rows, and the way to dispute it. @param {Deal} deal */
export function callsView(deal) {
  const calls =
    deal.calls.length > 0 &&
    box("div", box("h2", say("calls")), box("ul", ...deal.calls.map((call) => box("li", call))));
  const flag = flagButton(deal);
  const picture = deal !== now.table.preview && chatPictureButton(`api/deals/${deal.number}.png`);
  return (calls || flag || picture) && box("section.panel.reasons", calls, flag, picture);
}
