// Thirteen places in three rows: which are filled, which rows are of one suit, and how a card is drawn.

import { box, make } from "../dom.js";
import { say } from "../words.js";

export const ROWS = [
  { name: "front", from: 0, to: 3 },
  { name: "middle", from: 3, to: 8 },
  { name: "back", from: 8, to: 13 },
];
export const PLACES = 13;
export const JOKER = "★";
export const SUITS = ["♠", "♥", "♦", "♣"];

/** The first empty place from here on. A photograph or an insertion can leave one among the cards. @param {Laid} hand */
export function nextPlace({ cards }, from = 0) {
  const gap = cards.findIndex((card, at) => at >= from && !card.rank);
  return gap < 0 ? cards.length : gap;
}

/** @param {Laid} hand */
export function isWhole(hand) {
  return Boolean(hand.word) || (nextPlace(hand) === PLACES && !lackingSuits(hand).length);
}

/** Drops the empty places after the last card, so that erasing always takes a card. @param {Card[]} cards */
export function trim(cards) {
  while (cards.length && !cards[cards.length - 1].rank) cards.pop();
}

/** @param {Laid} hand @param {number} row */
export function cardsIn({ cards }, row) {
  return cards.slice(ROWS[row].from, ROWS[row].to);
}

/** Whether a row's suits make it a flush, or null while they leave that to its switch. @param {Laid} hand @param {number} row */
export function flushBySuits(hand, row) {
  const cards = cardsIn(hand, row);
  const suits = new Set(cards.filter((card) => card.rank !== JOKER).map((card) => card.suit));
  const hasAll = !suits.delete("") && cards.length === ROWS[row].to - ROWS[row].from;
  if (suits.size > 1) return false;
  return hasAll && suits.size === 1 ? true : null;
}

/** @param {Laid} hand @param {number} row */
export function isFlush(hand, row) {
  return flushBySuits(hand, row) ?? hand.flush[row];
}

/** The places that lack a suit, in rows whose other cards have theirs. @param {Laid} hand */
export function lackingSuits(hand) {
  return ROWS.flatMap(({ from }, row) => {
    const cards = cardsIn(hand, row);
    if (isFlush(hand, row) || !cards.some((card) => card.suit)) return [];
    return cards.flatMap(({ rank, suit }, at) => (rank && rank !== JOKER && !suit ? [from + at] : []));
  });
}

/** Writes a hand as the scorer would type it. A row that lacks some of its suits is written without any. @param {Laid} hand */
export function typed(hand) {
  const lacking = lackingSuits(hand);
  const rows = ROWS.map(({ from, to }, row) => {
    const hasSuits = !lacking.some((place) => from <= place && place < to);
    const cards = cardsIn(hand, row).map(({ rank, suit }) => (rank === JOKER ? "*" : rank + (hasSuits ? suit : "")));
    const isMarked = flushBySuits(hand, row) === null && hand.flush[row] && cards.length === to - from;
    return cards.join(" ") + (isMarked ? "f" : "");
  });
  const text = hand.word || `${rows.filter(Boolean).join(" / ")} ${hand.claim}`.trim();
  return hand.horse ? `${text} horse` : text;
}

/** Gives each row as a player would say it. @param {Laid} hand */
export function inWords(hand) {
  if (hand.word) return [say(hand.word)];
  const rows = ROWS.map((_, row) => {
    const cards = cardsIn(hand, row).map(({ rank, suit }) => (rank || "?") + suit);
    return cards.join(" ") + (flushBySuits(hand, row) === null && hand.flush[row] ? ` (${say("sameSuit")})` : "");
  });
  return [...rows, hand.horse ? say("theHorse") : ""].filter(Boolean);
}

/** @param {string} suit */
export function colour(suit) {
  return suit === "♥" || suit === "♦" ? "red" : "";
}

/** @param {Card} card */
export function cardName({ rank, suit }) {
  return rank === JOKER ? say("joker") : `${rank} ${suit && say(suit)}`.trim();
}

/** Keeps a phone from drawing suits as emoji. @param {string} text */
export function plainSigns(text) {
  return text.replace(/[♠♥♦♣]/g, "$&\ufe0e");
}

/** Draws a card's rank and suit. @param {Card} card */
export function face({ rank, suit }) {
  return [box("span.rank", rank), suit && box("span.suit", plainSigns(suit))];
}

/** Draws cards that cannot be tapped. @param {Card[]} cards */
export function cardsView(cards) {
  const faces = cards.map((card) =>
    box(`span.card.${colour(card.suit)}.${card.doubtful ? "doubtful" : ""}.${card.lit ? "lit" : ""}`, ...face(card)),
  );
  return make("div.cards", { role: "img", "aria-label": cards.map(cardName).join(", ") }, ...faces);
}
