// Sending a hand. Each request is stored, and repeated until it is answered or a newer one replaces it.

import { ask, tell } from "../dialog.js";
import { call, pause } from "../net.js";
import { AT_REST, changed, handFor, handInPicture, now, ownSeat, playing } from "../state.js";
import { say } from "../words.js";
import { isWhole, plainSigns, typed } from "./cards.js";
import { save, stored } from "./hands.js";

/** The hands for which this tab has a request out, each with its revision. @type {WeakMap<Hand, number>} */
const underWay = new WeakMap();

/** The revision that this tab last made of each hand. Another tab's leaves its view alone. @type {WeakMap<Hand, number>} */
const postedHere = new WeakMap();

/** Fills the screen with a player's hand. @param {string} player @param {Partial<typeof AT_REST>} cursor */
export function turnTo(player, cursor = AT_REST) {
  Object.assign(now, cursor, !handInPicture() && { player, entering: true });
  stored.at = `${now.table.key} ${handFor(player).identity}`;
  save();
}

/** Whether the laptop counts this hand, just as it is shown. @param {Hand} hand */
export function isSent(hand) {
  const own = ownSeat(hand.player);
  return Boolean(hand !== handInPicture() && !hand.pending && own?.hand && own.sent && own.revision >= hand.revision);
}

/** Shows each hand that counts as the laptop has it, whichever tab sent it. */
export function showWhatCounts() {
  for (const { player, hand: sent, revision } of now.table.mine) {
    const hand = handFor(player);
    if (sent && isSent(hand)) Object.assign(hand, JSON.parse(JSON.stringify(sent.laid)), { revision, mayBeIn: true });
  }
}

/** @param {Hand} hand */
export function send(hand, confirm = false) {
  if (!isWhole(hand)) return;
  Object.assign(hand, { mayBeIn: true, isCompared: false });
  post(hand, "PUT", "api/hand", { hand: typed(hand), confirm });
}

/** Withdraws a sent hand, so that no deal is booked with one that is being changed. @param {Hand} hand */
export function takeBack(hand) {
  if (hand === handInPicture()) return;
  const own = ownSeat(hand.player);
  const isInFromElsewhere = own?.sent && own.revision >= hand.revision;
  if ((hand.mayBeIn || isInFromElsewhere) && hand.pending?.method !== "POST") post(hand, "POST", "api/take-back", {});
}

/** @param {Hand} hand @param {string} method @param {string} path @param {object} fields */
function post(hand, method, path, fields) {
  if (hand.key !== now.table.key) return;
  hand.revision = Math.max(hand.revision, ownSeat(hand.player)?.revision ?? 0) + 1;
  const { key, revision } = hand;
  const player = hand.identity ?? hand.player;
  postedHere.set(hand, revision);
  hand.pending = { method, path, body: { deal: now.table.deal, key, player, revision, ...fields } };
  save();
  changed();
  deliver(hand);
}

/** @param {Hand} hand */
export async function deliver(hand) {
  const { pending: request, revision } = hand;
  if (!request || underWay.get(hand) === revision) return;
  underWay.set(hand, revision);
  // A hand that an undo has set aside waits for its deal to come back.
  const isWanted = () => hand.pending && hand.revision === revision && hand.deal <= now.table.deal;
  while (isWanted()) {
    const reply = await call(request);
    const isAnswer = reply && reply.status !== 429 && reply.status < 500;
    now.trouble = isAnswer ? "" : (reply?.body.error ?? say("offline"));
    // The laptop may know of an undo before this page does.
    const isEarly = reply?.status === 409 && Number(reply.body.deal) < hand.deal;
    if (isEarly) break;
    if (isAnswer && isWanted()) {
      hand.pending = null;
      if (reply.status === 200) hand.mayBeIn = request.method === "PUT";
      if (reply.status === 200 && hand.mayBeIn) hand.before = undefined;
      save();
      if (hand.key === now.table.key) answered(hand, request, reply);
    }
    changed();
    if (!isAnswer) await pause(1000);
  }
  if (underWay.get(hand) === revision) underWay.delete(hand);
  now.trouble = "";
}

/** @param {Hand} hand @param {Call} request @param {Reply} reply */
async function answered(hand, request, { status, body }) {
  if (status === 200) {
    showWhatCounts();
    const isOwnSend = request.method === "PUT" && postedHere.get(hand) === hand.revision;
    if (isOwnSend && hand.player === now.player) moveOn(hand.player);
    return;
  }
  if (status === 422) {
    takeBack(hand); // an earlier hand may still be in, and it is not the one that is shown
    turnTo(hand.player, { ...AT_REST, marked: body.marked ?? (typeof body.row === "number" ? [body.row] : []) });
  }
  if (body.questions) await answerQuestions(hand, body);
  else tell(plainSigns(body.problems?.[0] ?? body.error ?? say("unreached")));
  changed();
}

/**
 * Asks the laptop's questions about a hand, and sends it again. No answer stands out, since a hurried yes is costly.
 * @param {Hand} hand @param {Reply["body"]} asked
 */
async function answerQuestions(hand, { questions = [], row, horse }) {
  const text = typed(hand);
  /** @type {(question: string, ...choices: [string, string][]) => Promise<string>} */
  const answer = async (question, ...choices) => {
    const given = await ask(question, choices);
    return typed(hand) === text ? given : ""; // another tab may have changed the hand
  };
  if (typeof row === "number" && !(await answer(questions[0], ["", say("backToRow")], ["yes", say("stands")]))) return;
  if (horse && hand.horse === null) {
    const question = say("horseAsk", { name: hand.player, card: plainSigns(horse) });
    const holds = await answer(question, ["yes", say("yes")], ["no", say("no")]);
    if (!holds) return;
    hand.horse = holds === "yes";
  }
  now.marked = [];
  send(hand, true);
}

/** Turns to this phone's next seat, or else to the table. @param {string} done */
function moveOn(done) {
  const next = playing().find((seat) => !seat.in && seat.player !== done);
  if (next) turnTo(next.player);
  else Object.assign(now, AT_REST, { entering: false });
}
