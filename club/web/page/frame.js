// Draws the page: its header, the hand or the table, and the keys under them.

import { box, button, make, part, show } from "./dom.js";
import { lateHand } from "./hand/late.js";
import { handView, otherSeat, pad, readHand, sendBar } from "./hand/view.js";
import { isLookingOver, offerButton, shotView } from "./picture/view.js";
import { AT_REST, currentHand, currentShot, handInPicture, now, ownSeat, playing } from "./state.js";
import { leavePage, newestOf } from "./table/pages.js";
import { tableView } from "./table/view.js";
import { role, say } from "./words.js";

export function draw() {
  show(part("#trouble"), now.offline || now.trouble);
  if (!now.table) return;
  if (!handInPicture() || now.table.pictured) now.mending = -1;
  if (isLookingOver()) return drawShot();
  const seats = playing();
  const isEntering = now.entering && seats.some(({ player }) => player === now.player);
  // The pad stays under the result, so that the next hand starts with its first card.
  const isNeeded = (/** @type {Seat} */ seat) =>
    !seat.in && (now.table.pictured?.missing.includes(seat.player) ?? true);
  const waiting = now.table.escapes.length ? undefined : seats.find(isNeeded);
  if (isEntering) leavePage();
  else if (waiting && waiting.player !== now.player) Object.assign(now, AT_REST, { player: waiting.player });
  if (isEntering || waiting) readHand();
  document.title = now.table.title;
  document.body.classList.toggle("entering", isEntering);
  document.body.classList.toggle("several", now.table.mine.length > 1);
  document.body.classList.toggle("neighbour", now.player !== now.table.mine[0]?.player);
  show(part("header"), ...header(isEntering));
  show(part("main"), isEntering ? handView() : tableView());
  if (isEntering) show(part("footer"), sendBar(), pad());
  else
    show(
      part("footer"),
      ...(lateHand() || now.list || now.table.asked_of_picture.length
        ? []
        : [waysOn(), ...(waiting ? beginning() : [])]),
    );
}

/** Draws this phone's picture of the table, or one of its hands on the pad. */
function drawShot() {
  const [shot, hand] = [/** @type {Shot} */ (currentShot()), handInPicture()];
  if (hand) readHand();
  document.body.className = hand ? "entering several neighbour" : "";
  show(
    part("header"),
    box("div", box("h1", hand?.player ?? say("whoseHands")), box("p", say("deal", { n: now.table.deal }))),
  );
  show(part("main"), hand ? handView() : shotView(shot));
  show(part("footer"), ...(hand ? [sendBar(), pad()] : [offerButton(shot)]));
}

/** The buttons to a newer deal, and to each hand that is in. */
function waysOn() {
  const newest = newestOf(now.table)?.number ?? 0;
  const isBehind = now.opened && now.opened.number < newest && !now.table.ended;
  const hands = playing()
    .filter((seat) => seat.in)
    .map(({ player }) =>
      now.table.escapes.includes(player)
        ? button(".wide", ["stay", player], {}, say("stay"))
        : button(".wide", ["enter", player], {}, say(ownSeat(player)?.sent ? "change" : "overtype", { name: player })),
    );
  const buttons = [
    ...(isBehind ? [button(".main.wide", ["table"], {}, say("seeNewest", { n: newest }))] : []),
    ...hands,
  ];
  return buttons.length > 0 && box("div", ...buttons);
}

function beginning() {
  const figures = { n: now.table.deal, name: now.player };
  const { cards, word } = currentHand();
  if (cards.length || word) return [button(".main.wide", ["enter", now.player], {}, say("goOn", figures))];
  return [button(".hint", ["enter", now.player], {}, say("begin", figures)), pad()];
}

/** @param {boolean} isEntering */
function header(isEntering) {
  const { title, deal, ended, seats } = now.table;
  const dots = seats.map((seat) => box(`i.${seat.in ? "in" : ""}`));
  const seat = isEntering && seats.find(({ player }) => player === now.player);
  const about = [say("deal", { n: deal }), seat && role(seat)].filter(Boolean).join(" · ");
  const under = box("p", about, isEntering && make("span", { "aria-hidden": "true" }, ...dots));
  const other = isEntering && otherSeat();
  const isAway = isEntering || now.list || now.opened;
  return [
    box("div", box("h1", isEntering ? now.player : title), !ended && under),
    other && button("", ["enter", other], { "aria-label": say("goOn", { name: other }) }, `⇄ ${other}`),
    !isEntering && button(".language", ["language"], { "aria-label": say("language") }, "文A"),
    isAway ? button("", ["table"], {}, say("table")) : button("", ["seats"], {}, say("seats")),
  ];
}
