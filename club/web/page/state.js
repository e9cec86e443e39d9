// What the page knows: the table as the laptop last told it, and where this phone is in it.

import { handOf } from "./hand/hands.js";

export const now = {
  table: /** @type {Table} */ (/** @type {unknown} */ (null)), // nothing is drawn until the first arrives
  /** Whose hand the pad is for. */
  player: "",
  /** The cards fill the screen, and not the table. */
  entering: false,
  /** The card that the next rank replaces, and the one that the next suit is for. */
  chosen: -1,
  touched: -1,
  /** The row that a question was about. */
  asked: "",
  /** A picture is on its way to being read. */
  photographing: false,
  reading: /** @type {Reading | null} */ (null),
  /** A failed deck check stays in sight while this phone's hand is mended. */
  problems: /** @type {string[]} */ ([]),
  earlier: /** @type {Deal | null} */ (null),
  summary: /** @type {Summary | null} */ (null),
  offline: "",
  trouble: "",
};

/** The seats of this phone whose hands it may enter now. */
export function playing() {
  const { seats, shown, ended, locked } = now.table;
  return shown || ended ? [] : seats.filter((seat) => ownSeat(seat.player) && !(locked && seat.in));
}

/** @param {string} player */
export function ownSeat(player) {
  return now.table.mine.find((own) => own.player === player);
}

export function currentHand() {
  return handOf(now.table.key, now.player);
}

/** Asks for a redraw. */
export function changed() {
  document.dispatchEvent(new Event("changed"));
}
