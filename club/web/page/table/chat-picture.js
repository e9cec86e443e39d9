// The night or a deal as a picture, which a phone saves or shares when it is pressed and held.

import { ask, tell } from "../dialog.js";
import { box, button, make } from "../dom.js";
import { call } from "../net.js";
import { say } from "../words.js";

const PATIENCE = 20000; // ms

/** @param {string} path */
export function chatPictureButton(path) {
  return button(".wide", ["chatPicture", path], {}, say("chatPicture"));
}

/** @param {string} path */
export function showChatPicture(path) {
  // A browser would show an earlier picture of the same address, whatever has been paid since.
  const src = `${path}${path.includes("?") ? "&" : "?"}at=${Date.now()}`;
  const picture = make("img", { src, alt: say("chatPicture") });
  picture.style.cssText = "display: block; width: 100%; min-height: 30vh";
  picture.addEventListener("error", async () => {
    const reply = await call({ method: "GET", path }, PATIENCE);
    tell(reply?.body.error ?? say("unreached"));
  });
  const frame = box("div", picture);
  frame.style.cssText = "max-height: 60vh; overflow-y: auto; border-radius: 12px";
  return ask(say("chatPicture"), [["", say("close")]], box("div", frame, box("p.soft", say("pressAndHold"))));
}
