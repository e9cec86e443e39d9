// The camera. A picture is shrunk here, and read on the laptop.

import { make } from "./dom.js";
import { call } from "./net.js";
import { changed, now } from "./state.js";
import { say } from "./words.js";

const PATIENCE = 30000; // ms; other phones' pictures may be ahead

// Plain http has no live camera, but a file input opens the phone's own.
const input = /** @type {HTMLInputElement} */ (
  make("input", { type: "file", accept: "image/*", capture: "environment", hidden: true })
);
document.body.append(input);

/** @param {(file: File) => unknown} taken */
export function openCamera(taken) {
  input.value = "";
  input.onchange = () => input.files?.[0] && taken(input.files[0]);
  input.click();
}

/**
 * Sends a picture to be read, and gives the answer, which has an `error` if there was none.
 * @param {File} file @param {string} path @param {number} longSide the most pixels that the laptop reads
 * @returns {Promise<Reply["body"]>}
 */
export async function readPicture(file, path, longSide) {
  now.photographing = true;
  changed();
  const body = await shrunk(file, longSide).catch(() => null);
  const reply = body && (await call({ method: "POST", path, body }, PATIENCE));
  now.photographing = false;
  changed();
  return reply?.status === 200 ? reply.body : { error: reply?.body.error ?? say(body ? "unreached" : "notPicture") };
}

/** @param {File} file @param {number} longSide @returns {Promise<Blob | null>} */
async function shrunk(file, longSide) {
  const picture = await createImageBitmap(file);
  const scale = Math.min(1, longSide / Math.max(picture.width, picture.height));
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: Math.round(picture.width * scale), height: Math.round(picture.height * scale) });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, canvas.width, canvas.height);
  picture.close();
  return new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.88));
}
