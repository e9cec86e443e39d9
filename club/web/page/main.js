// Follows the table, hands each tap to its action, and has the page drawn after each change.

import { ask, dismiss, tell } from "./dialog.js";
import { part } from "./dom.js";
import { draw } from "./frame.js";
import { editing } from "./hand/editing.js";
import { followOtherTab, followRenames, identityOf, stored } from "./hand/hands.js";
import { compare, late, lateHand, tellLate } from "./hand/late.js";
import { photo } from "./hand/photo.js";
import { deliver, showWhatCounts } from "./hand/sending.js";
import { fetched, follow } from "./net.js";
import { shooting } from "./picture/shot.js";
import { moveOn } from "./season/next-round.js";
import { ownPage } from "./season/player-view.js";
import { AT_REST, changed, currentHand, currentShot, handFor, now, playing } from "./state.js";
import { showChatPicture } from "./table/chat-picture.js";
import { disputes } from "./table/disputes.js";
import { dueling } from "./table/duels.js";
import { answering } from "./table/in-hand.js";
import { followNewest, loadPage, pages } from "./table/pages.js";
import { copyPlan } from "./table/paying-view.js";
import { seating } from "./table/seats.js";
import { holdTaps } from "./taps.js";
import { languages, loadWords, say, switchTo } from "./words.js";

/** @type {Actions} */
const actions = {
  chatPicture: showChatPicture,
  ...editing,
  ...photo,
  ...shooting,
  ...late,
  ...answering,
  ...seating,
  ...pages,
  ...disputes,
  ...dueling,
  ownPage,

  copy: () => now.summary && tell(copyPlan(now.summary)),

  async language() {
    const code = await ask(say("language"), [...Object.entries(languages), ["", say("close")]]);
    if (code) switchTo(code);
  },
};

/** @param {Table} table */
function heard(table) {
  if (table.moved) moveOn();
  const before = /** @type {Table | null} */ (now.table);
  const [isNewDeal, seatsBefore] = [table.key !== before?.key, before ? playing().length : 0];
  const inHand = before && now.entering && !currentShot() ? currentHand() : null;
  const player = new Map(table.players).get(identityOf(now.player) ?? "") ?? "";
  followRenames(table.players);
  Object.assign(now, { table, player, offline: "", trouble: "" });
  showWhatCounts();
  if (before) followNewest(before);
  if (isNewDeal || !seatsBefore || !playing().some((seat) => seat.player === now.player)) takeUpHand();
  // Any dialog was about the last deal, but for a dispute's words.
  if (isNewDeal && !part("dialog[open] input")) dismiss();
  const wasTapping = inHand && (inHand.cards.length || inHand.word) && inHand.pending?.method !== "PUT";
  if (wasTapping && table.deal > inHand.deal) tellLate(inHand, null);
  if (before && needsEyes(before, table)) {
    holdTaps();
    actions.table("");
  }
  if (isNewDeal && before?.asked_of_picture.length) holdTaps();
  stored.hands.forEach(compare);
  stored.hands.forEach(deliver);
  const shape = (/** @type {Table} */ { version, totals, trusted, ended }) =>
    JSON.stringify([version, Object.keys(totals), trusted, ended]);
  if (!before || shape(table) !== shape(before) || (table.ended && !now.summary)) catchUp();
  changed();
}

/** Turns the pad to the hand that was last on it, or else to the first that is still to come. */
function takeUpHand() {
  const waiting = playing().filter((seat) => !seat.in);
  const resumed = waiting.find((seat) => stored.at === `${now.table.key} ${identityOf(seat.player)}`);
  const player = (resumed ?? waiting[0] ?? playing()[0])?.player ?? "";
  const isBegun =
    waiting.length > 0 &&
    !now.table.pictured &&
    (!now.table.last || handFor(player).cards.length > 0 || Boolean(handFor(player).word));
  Object.assign(now, AT_REST, { player, entering: isBegun && !location.hash && !lateHand() });
}

/** Whether the table has news for which everyone should look up. The hand is kept. @param {Table} before @param {Table} table */
function needsEyes(before, table) {
  const news = (/** @type {Table} */ { escapes, notices, asks, asking, shown, pictured }) => [
    ...escapes,
    ...(shown && !now.entering ? [] : notices),
    ...asks.map(({ text }) => text),
    ...(asking ?? []),
    ...(pictured ? [pictured.id] : []),
  ];
  return table.ended !== before.ended || news(table).some((item) => !news(before).includes(item));
}

/** Fetches the opened page and the summary again, since a correction or a payment may have changed them. */
async function catchUp() {
  const { ended, trusted, left } = now.table;
  await loadPage();
  now.summary = ended || trusted.some((player) => left.includes(player)) ? await fetched("api/summary") : null;
  changed();
}

document.addEventListener("changed", draw);
document.addEventListener("click", async (event) => {
  const pressed = event.target instanceof Element && event.target.closest("[data-do]");
  if (!pressed) return;
  const done = actions[pressed.getAttribute("data-do") ?? ""](pressed.getAttribute("data-with") ?? "");
  changed();
  await done;
  changed();
});
window.addEventListener("storage", () => {
  followOtherTab();
  changed();
});

loadWords().then(() =>
  follow(heard, (shutOut) => {
    now.offline = say(shutOut ? "shutOut" : "offline");
    changed();
  }),
);
