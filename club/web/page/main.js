// Follows the table, and draws the page after each change.

import { actions } from "./actions.js";
import { dismiss, tell } from "./dialog.js";
import { box, button, make, part, show } from "./dom.js";
import { handView, pad, sendBar } from "./hand/view.js";
import { followRenames, identityOf, nextPlace, ROWS, stored, typed } from "./hand/hands.js";
import { fetched, follow } from "./net.js";
import { deliver } from "./hand/sending.js";
import { changed, currentHand, now, playing } from "./state.js";
import { tableView } from "./table/view.js";
import { loadWords, role, say } from "./words.js";

const DOUBLE_TAP = 400; // ms
const THUMB = 20; // px

/** @param {Table} table */
function heard(table) {
  const before = /** @type {Table | null} */ (now.table);
  const [isNewDeal, seatsBefore] = [table.key !== before?.key, before ? playing().length : 0];
  const wasTapping = now.entering && currentHand().cards.length > 0 && !currentHand().revision;
  const player = new Map(table.players).get(identityOf(now.player) ?? "") ?? "";
  followRenames(table.players);
  Object.assign(now, { table, player, offline: "" });
  const seats = playing();
  if (isNewDeal || !seatsBefore || !seats.some((seat) => seat.player === now.player)) {
    const next = seats.find((seat) => !seat.in) ?? seats[0];
    Object.assign(now, { player: next?.player ?? "", chosen: -1, touched: -1, asked: "", problems: [] });
    now.entering = Boolean(next) && !next.in && (!table.last || currentHand().cards.length > 0);
  }
  if (table.problems.length) now.problems = table.problems;
  if (table.asks.length && !before?.asks.length) part("main").scrollTop = 0;
  if (isNewDeal) {
    now.earlier = null;
    part("main").scrollTop = 0;
    // A dialog stops the rest of a hand from being tapped into the next. Any other was about the last deal.
    if (wasTapping && before && table.deal > before.deal) tell(say("movedOn"));
    else if (!part("dialog input")) dismiss();
  }
  // What needs everyone's eyes brings the table back. The hand is kept.
  const news = (/** @type {Table} */ { escapes, notices }) => [...escapes, ...notices];
  if (before && news(table).some((item) => !news(before).includes(item))) now.entering = false;
  if (!before) stored.hands.forEach(deliver);
  const version = (/** @type {Table} */ { version, totals }) => [version, ...Object.keys(totals)].join();
  if (
    !before ||
    version(table) !== version(before) ||
    (table.ended && !now.summary) ||
    table.mine.length !== before.mine.length
  ) {
    catchUp();
  }
  changed();
}

/** Fetches the opened deal and the summary again, since a correction or a payment may have changed them. */
async function catchUp() {
  if (now.earlier) await actions.open(`${now.earlier.number}`);
  now.summary = now.table.ended ? await fetched("api/summary") : null;
  changed();
}

let lastRead = "";

/** Asks the laptop to name the rows that are whole. */
async function readHand() {
  const hand = currentHand();
  const whole = ROWS.filter((row) => row.to <= nextPlace(hand)).pop();
  const text = typed({ ...hand, cards: hand.cards.slice(0, whole?.to ?? 0) });
  if (text === lastRead) return;
  // Rows that only gained a later one keep their names meanwhile.
  if (!text.startsWith(`${lastRead} /`)) now.reading = null;
  lastRead = text;
  const reading = whole && (await fetched("api/read", { hand: text }));
  if (text !== lastRead || !whole) return;
  if (!reading) lastRead = "";
  else {
    now.reading = reading;
    changed();
  }
}

function draw() {
  const trouble = now.offline || now.trouble;
  show(part("#trouble"), trouble);
  if (!now.table) return;
  const seats = playing();
  const seat = seats.find(({ player }) => player === now.player);
  const isEntering = Boolean(seat) && now.entering;
  if (seat) readHand();
  document.title = now.table.title;
  document.body.classList.toggle("entering", isEntering);
  show(part("header"), ...header(isEntering));
  show(part("main"), isEntering ? handView() : tableView());
  // The pad stays under the result, so that the next hand starts with its first card.
  const waiting = now.table.escapes.length ? undefined : seats.find((seat) => !seat.in);
  if (!isEntering && waiting) now.player = waiting.player;
  show(part("footer"), ...(isEntering ? [sendBar(), pad()] : waiting ? beginning() : []));
}

function beginning() {
  const figures = { n: now.table.deal, name: now.player };
  if (currentHand().cards.length) return [button(".main.wide", ["enter", now.player], {}, say("goOn", figures))];
  return [button(".hint", ["enter", now.player], {}, say("begin", figures)), pad()];
}

/** @param {boolean} isEntering */
function header(isEntering) {
  const { title, deal, ended, seats } = now.table;
  const dots = seats.map((seat) => box(`i.${seat.in ? "in" : ""}`));
  const seat = isEntering && seats.find(({ player }) => player === now.player);
  const about = [say("deal", { n: deal }), seat && role(seat)].filter(Boolean).join(" · ");
  const under = box("p", about, isEntering && make("span", { "aria-hidden": "true" }, ...dots));
  const own = playing().map((seat) => seat.player);
  const other = isEntering && own.length > 1 && own[(own.indexOf(now.player) + 1) % own.length];
  return [
    box("div", box("h1", isEntering ? now.player : title), !ended && under),
    other && button("", ["enter", other], { "aria-label": say("goOn", { name: other }) }, `⇄ ${other}`),
    !isEntering && button(".language", ["language"], { "aria-label": say("language") }, "文A"),
    isEntering ? button("", ["table"], {}, say("table")) : button("", ["seats"], {}, say("seats")),
  ];
}

/** The last tap that brought up another view. @type {MouseEvent | null} */
let turned = null;

/** Whether this is a double tap's second half, which would press something in the new view. @param {MouseEvent} tap */
function isEcho(tap) {
  if (!turned || !tap.detail) return false;
  return tap.timeStamp - turned.timeStamp < DOUBLE_TAP && Math.hypot(tap.x - turned.x, tap.y - turned.y) < THUMB;
}

document.addEventListener("changed", draw);
document.addEventListener("click", async (event) => {
  const pressed = event.target instanceof Element && event.target.closest("[data-do]");
  if (!pressed || isEcho(event)) return;
  const action = pressed.getAttribute("data-do") ?? "";
  turned = action === "enter" ? event : null;
  const done = actions[action](pressed.getAttribute("data-with") ?? "");
  changed();
  await done;
  changed();
});

loadWords().then(() =>
  follow(heard, (shutOut) => {
    now.offline = say(shutOut ? "shutOut" : "offline");
    changed();
  }),
);
