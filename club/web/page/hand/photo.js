// The camera. A picture is shrunk here and read on the laptop, and its cards go on the pad for the player to check.

import { tell } from "../dialog.js";
import { make } from "../dom.js";
import { ROWS, save, trim } from "./hands.js";
import { call } from "../net.js";
import { takeBack } from "./sending.js";
import { changed, currentHand, now } from "../state.js";
import { say } from "../words.js";

const LONG_SIDE = 1600; // the laptop reads no more
const PATIENCE = 30000; // ms; other phones' pictures may be ahead

// Plain http has no live camera, but a file input opens the phone's own.
const input = /** @type {HTMLInputElement} */ (
  make("input", { type: "file", accept: "image/*", capture: "environment", hidden: true })
);
document.body.append(input);

export function openCamera() {
  const hand = currentHand();
  input.value = "";
  input.onchange = () => input.files?.[0] && read(input.files[0], hand);
  input.click();
}

/** @param {File} file @param {Hand} hand */
async function read(file, hand) {
  const state = () => JSON.stringify([hand.cards, hand.revision]);
  const before = state();
  Object.assign(now, { photographing: true, entering: true });
  changed();
  const body = await shrunk(file).catch(() => null);
  const reply = body && (await call({ method: "POST", path: "api/photo", body }, PATIENCE));
  now.photographing = false;
  const { rows, trouble, error } = reply?.body ?? {};
  if (!rows) tell(error ?? say(body ? "unreached" : "notPicture"));
  else if (hand.key !== now.table.key || state() !== before) tell(say("photoLate"));
  else {
    if (rows.flat().length) fill(hand, rows);
    if (trouble) tell(trouble);
  }
  changed();
}

/** @param {File} file @returns {Promise<Blob | null>} */
async function shrunk(file) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, LONG_SIDE / Math.max(picture.width, picture.height));
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: Math.round(picture.width * scale), height: Math.round(picture.height * scale) });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.88));
}

/** Puts a picture's cards in the hand. A short row keeps its gaps. @param {Hand} hand @param {Card[][]} rows */
function fill(hand, rows) {
  const cards = ROWS.flatMap(({ from, to }, row) =>
    Array.from({ length: to - from }, (_, at) => rows[row][at] ?? { rank: "", suit: "" }),
  );
  trim(cards);
  Object.assign(hand, { cards, flush: [false, false, false], claim: "" });
  Object.assign(now, { chosen: -1, touched: -1, asked: "" });
  takeBack(hand);
  save();
}
