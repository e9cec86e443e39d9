// The hand that is being entered, and the pad.

import { box, button, make } from "../dom.js";
import { JOKER, nextPlace, PLACES, ROWS, stored } from "./hands.js";
import { currentHand, now, ownSeat } from "../state.js";
import { say } from "../words.js";

const RANKS = [
  ["A", "K", "Q", "J", "10"],
  ["9", "8", "7", "6", "5"],
  ["4", "3", "2"],
];
const SUITS = ["♠", "♥", "♦", "♣"];

/** @param {string} suit */
export function colour(suit) {
  return suit === "♥" || suit === "♦" ? "red" : "";
}

/** @param {Card} card */
export function cardName({ rank, suit }) {
  return rank === JOKER ? say("joker") : `${rank} ${suit && say(suit)}`.trim();
}

/** Draws a card's rank and suit. U+FE0E keeps a phone from drawing the suit as an emoji. @param {Card} card */
export function face({ rank, suit }) {
  return [box("span.rank", rank), suit && box("span.suit", `${suit}\ufe0e`)];
}

export function handView() {
  const hand = currentHand();
  return box("div.hand", ...ROWS.map((_, row) => rowView(hand, row)), verdict(hand));
}

/** @param {Hand} hand @param {number} row */
function rowView(hand, row) {
  const { name, from, to } = ROWS[row];
  const places = Array.from({ length: to - from }, (_, at) => placeView(hand, from + at, name, at + 1));
  const isOn = { role: "switch", "aria-checked": String(hand.flush[row]) };
  const label = say("flushOf", { row: say(name) });
  return make(
    `section.row.${hand.flush[row] ? "suited" : ""}.${now.asked === name ? "asked" : ""}`,
    { "aria-label": say(name) },
    box("h2", say(name), box("b", nextPlace(hand) >= to && now.reading?.rows[row])),
    box("div.cards", ...places, button(".flush", ["flush", `${row}`], { ...isOn, "aria-label": label }, say("flush"))),
  );
}

/** @param {Hand} hand @param {number} place @param {string} row @param {number} n */
function placeView(hand, place, row, n) {
  const card = hand.cards[place]?.rank ? hand.cards[place] : null;
  const isNext = place === (now.chosen < 0 ? nextPlace(hand) : now.chosen);
  const name = card ? cardName(card) : say("empty");
  const label = say("place", { row: say(row), n, card: card?.doubtful ? say("doubtful", { card: name }) : name });
  const classes = `${card ? `.card.${colour(card.suit)}` : ".slot"}.${isNext ? "next" : ""}.${card?.doubtful ? "doubtful" : ""}`;
  const attributes = { "aria-label": label, "aria-current": isNext && "true" };
  return button(classes, ["choose", `${place}`], attributes, ...(card ? face(card) : []));
}

/** @param {Hand} hand */
function verdict(hand) {
  if (now.photographing) return make("p.verdict", { role: "status" }, say("photographing"));
  const reading = nextPlace(hand) === PLACES ? now.reading : null;
  const claim = hand.claim && say(hand.claim === "!" ? "declared" : "asPlain");
  const warning = now.problems[0] || reading?.foul || (hand.cards.some((card) => card.doubtful) && say("checkMarked"));
  const told = [reading?.special && `✦ ${reading.special}`, claim].filter(Boolean).join(" · ");
  return make(`p.verdict.${warning ? "warning" : ""}`, { role: "status" }, warning || told);
}

export function sendBar() {
  const hand = currentHand();
  const isSending = hand.pending?.method === "PUT";
  const isSent = !hand.pending && ownSeat(now.player)?.sent;
  const isWhole = nextPlace(hand) === PLACES;
  let label = isWhole ? say("send") : say("count", { n: hand.cards.filter((card) => card.rank).length });
  if (isSending || isSent) label = say(isSending ? "sending" : "sent");
  const suits = SUITS.map((suit) =>
    button(`.key.${colour(suit)}`, ["suit", suit], { "aria-label": say(suit) }, `${suit}\ufe0e`),
  );
  const send = button(".main.send", ["send"], { disabled: !isWhole || isSending || isSent }, label);
  return box("div.keys", ...(stored.suits || hand.cards.some((card) => card.suit) ? suits : []), send);
}

export function pad() {
  const rows = RANKS.map((ranks) => ranks.map((rank) => button(".key", ["rank", rank], {}, rank)));
  if (now.table.offers.joker) rows[2].push(button(".key", ["rank", JOKER], { "aria-label": say("joker") }, JOKER));
  if (now.table.offers.photo) {
    const camera = button(".tool.camera", ["camera"], { "aria-label": say("camera"), disabled: now.photographing });
    rows[now.table.offers.joker ? 1 : 2].push(camera); // seven keys in a row would be too narrow
  }
  rows[2].push(
    button(".tool", ["more"], { "aria-label": say("more") }, "•••"),
    button(".tool", ["erase"], { "aria-label": say("erase") }, "⌫"),
  );
  return box("div.pad", ...rows.map((keys) => box("div.keys", ...keys)));
}
