// Keeps a tap from pressing what came under the thumb only after it was aimed.

const DOUBLE_TAP = 400; // ms
const THUMB = 30; // px

let last = { at: -Infinity, x: 0, y: 0, place: new DOMRect(), meaning: "" };
let heldAt = -Infinity;

/** Ignores taps for a moment, since the table has just changed the view by itself. */
export function holdTaps() {
  heldAt = performance.now();
}

/** @param {Element} pressed */
function meaningOf(pressed) {
  const question = pressed.closest("dialog")?.getAttribute("aria-label");
  return [question, ...["data-do", "data-with", "value"].map((name) => pressed.getAttribute(name))].join();
}

/** Whether this is a double tap's second half, on a button that has since become something else. @param {MouseEvent} tap @param {string} meaning */
function isEcho({ x, y }, meaning) {
  const { left, right, top, bottom } = last.place;
  const isThere = left <= x && x <= right && top <= y && y <= bottom && Math.hypot(x - last.x, y - last.y) < THUMB;
  return isThere && meaning !== last.meaning && performance.now() - last.at < DOUBLE_TAP;
}

document.addEventListener(
  "click",
  (tap) => {
    if (!tap.detail || !(tap.target instanceof Element)) return; // it came from a keyboard or a screen reader
    const pressed = tap.target.closest("button") ?? tap.target;
    const meaning = meaningOf(pressed);
    if (isEcho(tap, meaning) || performance.now() - heldAt < DOUBLE_TAP) {
      tap.preventDefault();
      tap.stopPropagation();
    } else {
      last = { at: performance.now(), x: tap.x, y: tap.y, place: pressed.getBoundingClientRect(), meaning };
    }
  },
  { capture: true },
);
