// What the page knows: the table as the laptop last told it, and where this phone is in it.

import { handOf, stored } from "./hand/hands.js";

/** Where the next key of the pad goes. */
export const AT_REST = {
  /** The card that was tapped to be mended, and the one that still awaits its suit. */
  chosen: -1,
  touched: -1,
  /** A suit that came before its rank. */
  suit: "",
  /** The rows that a question or a refusal was about. */
  marked: /** @type {number[]} */ ([]),
};

export const now = {
  table: /** @type {Table} */ (/** @type {unknown} */ (null)), // nothing is drawn until the first arrives
  /** Whose hand the pad is for. */
  player: "",
  /** The cards fill the screen, and not the table. */
  entering: false,
  /** Which hand of this phone's picture of the table is on the pad instead, or -1. */
  mending: -1,
  ...AT_REST,
  /** A picture is on its way to being read. */
  photographing: false,
  reading: /** @type {Reading | null} */ (null),
  /** What the address's # asks for, once it has come: a deal, or the list of them. */
  opened: /** @type {Deal | null} */ (null),
  list: /** @type {ListedLine[] | null} */ (null),
  summary: /** @type {Summary | null} */ (null),
  offline: "",
  trouble: "",
};

/** The seats of this phone whose hands it may enter now, its own first. */
export function playing() {
  const { mine, seats, shown, ended, locked } = now.table;
  const own = mine.flatMap(({ player }) => seats.filter((seat) => seat.player === player));
  return shown || ended ? [] : own.filter((seat) => !(locked && seat.in));
}

/** @param {string} player */
export function ownSeat(player) {
  return now.table.mine.find((own) => own.player === player);
}

/** Gives this phone's players, its own first, with any who have left the table. */
export function ownPlayers() {
  return [...new Set([...now.table.mine.map(({ player }) => player), ...now.table.trusted])];
}

/** Gives a player's hand in the deal in hand. @param {string} player */
export function handFor(player) {
  return handOf(now.table, player);
}

/** Gives this phone's picture of the deal in hand, if it has one. */
export function currentShot() {
  const { key, shown, ended } = now.table;
  return stored.shot?.key === key && !shown && !ended ? stored.shot : undefined;
}

/** Gives the hand of a picture that is being mended, if one is. */
export function handInPicture() {
  return currentShot()?.hands[now.mending];
}

export function currentHand() {
  return handInPicture() ?? handFor(now.player);
}

/** Asks for a redraw. */
export function changed() {
  document.dispatchEvent(new Event("changed"));
}
