// The hands on this phone. They are stored at every tap, so that a reload or a locked screen loses none.

export const ROWS = [
  { name: "front", from: 0, to: 3 },
  { name: "middle", from: 3, to: 8 },
  { name: "back", from: 8, to: 13 },
];
export const PLACES = 13;
export const JOKER = "★";

const KEPT = 24; // an undo can bring an earlier deal back
const NAME = `club ${location.pathname}`;

/** @type {{ hands: Hand[], suits: boolean, watching: boolean }} */
export const stored = { hands: [], suits: false, watching: false, ...load() };

/** @type {Table["players"]} */
let known = [];

function load() {
  try {
    return JSON.parse(localStorage.getItem(NAME) ?? "{}");
  } catch {
    return {};
  }
}

export function save() {
  try {
    localStorage.setItem(NAME, JSON.stringify(stored));
  } catch {
    // Private browsing may refuse. The hand then lasts until a reload.
  }
}

/** @param {string} key of the deal @param {string} player */
export function handOf(key, player) {
  let hand = stored.hands.find((hand) => hand.key === key && hand.player === player);
  if (!hand) {
    const identity = identityOf(player);
    hand = { key, player, identity, cards: [], flush: [false, false, false], claim: "", revision: 0, pending: null };
    stored.hands = [...stored.hands.slice(-KEPT), hand];
  }
  return hand;
}

/** Gives each hand its player's name of now, or none while that player is away. @param {Table["players"]} players */
export function followRenames(players) {
  const names = new Map(players);
  for (const hand of stored.hands) {
    if (hand.identity) hand.player = names.get(hand.identity) ?? "";
  }
  known = players;
  for (const hand of stored.hands) hand.identity = identityOf(hand.player) ?? hand.identity;
}

/** Gives a player's identity, which requests send in case a rename overtakes them. @param {string} player */
export function identityOf(player) {
  return known.find(([, name]) => name === player)?.[0];
}

/** The first empty place. A photograph can leave one among the cards. @param {Hand} hand */
export function nextPlace({ cards }) {
  const gap = cards.findIndex((card) => !card.rank);
  return gap < 0 ? cards.length : gap;
}

/** Drops the empty places after the last card, so that erasing always takes a card. @param {Card[]} cards */
export function trim(cards) {
  while (cards.length && !cards[cards.length - 1].rank) cards.pop();
}

/** Writes a hand as the scorer would type it. @param {Hand} hand */
export function typed(hand) {
  const rows = ROWS.map(({ from, to }, row) => {
    const cards = hand.cards.slice(from, to).map(({ rank, suit }) => (rank === JOKER ? "*" : rank + suit));
    return cards.join(" ") + (hand.flush[row] && cards.length === to - from ? "f" : "");
  });
  return `${rows.filter(Boolean).join(" / ")} ${hand.claim}`.trim();
}
