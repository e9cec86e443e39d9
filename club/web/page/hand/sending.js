// Getting a hand to the laptop. A request is stored, and repeated until it is answered or a newer one replaces it.

import { ask, tell } from "../dialog.js";
import { ROWS, save } from "./hands.js";
import { call, pause } from "../net.js";
import { changed, now, ownSeat, playing } from "../state.js";
import { say } from "../words.js";

/** @param {Hand} hand @param {string} text its cards, or a word */
export function send(hand, text, confirm = false) {
  return post(hand, "PUT", "api/hand", { hand: text, confirm });
}

/** Withdraws a sent hand, so that no deal is booked with one that is being changed. @param {Hand} hand */
export function takeBack(hand) {
  const mayBeIn = hand.pending ? hand.pending.method === "PUT" : ownSeat(hand.player)?.sent;
  if (mayBeIn) post(hand, "POST", "api/take-back", {});
}

/** @param {Hand} hand @param {string} method @param {string} path @param {object} fields */
function post(hand, method, path, fields) {
  if (hand.key !== now.table.key) return;
  hand.revision = Math.max(hand.revision, ownSeat(hand.player)?.revision ?? 0) + 1;
  const { key, revision } = hand;
  const player = hand.identity ?? hand.player;
  hand.pending = { method, path, body: { deal: now.table.deal, key, player, revision, ...fields } };
  save();
  changed();
  deliver(hand);
}

/** @param {Hand} hand */
export async function deliver(hand) {
  const request = hand.pending;
  while (request && hand.pending === request) {
    const reply = await call(request);
    const isAnswer = reply && reply.status !== 429 && reply.status < 500;
    now.trouble = isAnswer ? "" : (reply?.body.error ?? say("offline"));
    if (isAnswer && hand.pending === request) {
      hand.pending = null;
      save();
      if (hand.key === now.table.key) answered(hand, request, reply);
      else if (request.method !== "PUT" && reply.status === 409) tell(say("tooLate"));
    }
    changed();
    if (!isAnswer) await pause(1000);
  }
}

/** @param {Hand} hand @param {Call} request @param {Reply} reply */
async function answered(hand, request, { status, body }) {
  if (status === 200) {
    if (request.method === "PUT" && hand.player === now.player) moveOn(hand.player);
  } else if (body.questions) {
    await answerQuestions(hand, /** @type {{ hand: string }} */ (request.body).hand, body);
    changed();
  } else if (body.error) {
    tell(body.error);
  }
}

/**
 * Asks the laptop's questions about a hand, and sends it again. No answer stands out, since a hurried yes is costly.
 * @param {Hand} hand @param {string} text @param {Reply["body"]} asked
 */
async function answerQuestions(hand, text, { questions = [], row, horse }) {
  if (typeof row === "number") {
    const stands = await ask(questions[0], [
      ["", say("backToRow")],
      ["yes", say("stands")],
    ]);
    if (!stands) {
      now.asked = ROWS[row].name;
      return;
    }
  }
  if (!horse) return send(hand, text, true);
  const holds = await ask(say("horseAsk", { name: hand.player, card: `${horse[0]}\ufe0e${horse.slice(1)}` }), [
    ["yes", say("yes")],
    ["no", say("no")],
  ]);
  if (holds) send(hand, holds === "yes" ? `${text} horse` : text, true);
}

/** Turns to this phone's next seat, or else to the table. @param {string} done */
function moveOn(done) {
  const next = playing().find((seat) => !seat.in && seat.player !== done);
  Object.assign(now, { player: next?.player ?? done, entering: Boolean(next), chosen: -1, touched: -1 });
  now.problems = now.table.problems;
}
