// The hand that is being entered, and the pad.

import { box, button, make } from "../dom.js";
import { fetched } from "../net.js";
import { changed, currentHand, handInPicture, now, playing } from "../state.js";
import { say } from "../words.js";
import {
  cardName,
  colour,
  face,
  isFlush,
  isWhole,
  JOKER,
  lackingSuits,
  nextPlace,
  PLACES,
  plainSigns,
  ROWS,
  SUITS,
  typed,
} from "./cards.js";
import { mayInsert, placeForSuit, showsSuits } from "./editing.js";
import { isSent } from "./sending.js";

const RANKS = [
  ["A", "K", "Q", "J", "10"],
  ["9", "8", "7", "6", "5"],
  ["4", "3", "2"],
];

let lastRead = "";

/** Asks the laptop to name the rows that are whole. */
export async function readHand() {
  const hand = currentHand();
  const whole = ROWS.filter((row) => row.to <= nextPlace(hand)).pop();
  const text = typed({ ...hand, word: "", horse: null, cards: hand.cards.slice(0, whole?.to ?? 0) });
  if (text === lastRead) return;
  // Rows that only gained a later one keep their names meanwhile.
  if (!text.startsWith(`${lastRead} /`)) now.reading = null;
  lastRead = text;
  const reading = whole && (await fetched("api/read", { hand: text }));
  if (text !== lastRead || !whole) return;
  if (!reading) lastRead = "";
  else {
    now.reading = reading;
    changed();
  }
}

export function handView() {
  const hand = currentHand();
  const rows = hand.word ? [wordView(hand)] : ROWS.map((_, row) => rowView(hand, row));
  return box("div.hand", ...rows, verdict(hand));
}

/** A foul, a surrender or an escape stands in place of the cards, since they do not count. @param {Hand} hand */
function wordView(hand) {
  return box("section.word", box("h2", say(hand.word)), horseSwitch(hand), button("", ["erase"], {}, say("toCards")));
}

/** @param {Hand} hand */
function horseSwitch({ horse }) {
  const card = plainSigns(now.table.horse ?? "");
  const attributes = { role: "switch", "aria-checked": String(horse), "aria-label": say("holdsHorse", { card }) };
  return card && typeof horse === "boolean" && button(".switch.horse", ["horse"], attributes, card);
}

/** @param {Hand} hand @param {number} row */
function rowView(hand, row) {
  const { name, from, to } = ROWS[row];
  const places = Array.from({ length: to - from }, (_, at) => placeView(hand, from + at, name, at + 1));
  const isOn = isFlush(hand, row);
  const attributes = { role: "switch", "aria-checked": String(isOn), "aria-label": say("flushOf", { row: say(name) }) };
  const hasRemark = name === "middle" && isWhole(hand) && now.reading?.remark;
  const isMarked = now.marked.length ? now.marked.includes(row) : hasRemark;
  // The front is short, and so has room for two more buttons.
  const more = row
    ? []
    : [hand.before && button(".tool", ["goBack"], { "aria-label": say("goBack") }, "↶"), horseSwitch(hand)];
  return make(
    `section.row.${isOn ? "suited" : ""}.${isMarked ? "marked" : ""}`,
    { "aria-label": say(name) },
    box("h2", say(name), box("b", nextPlace(hand) >= to && now.reading?.rows[row])),
    box("div.cards", ...places, ...more, button(".switch.flush", ["flush", `${row}`], attributes, say("flush"))),
  );
}

/** The places whose suits are asked for, once every rank is in. @param {Hand} hand */
function askedSuits(hand) {
  return nextPlace(hand) === PLACES ? lackingSuits(hand) : [];
}

/** @param {Hand} hand @param {number} place @param {string} row @param {number} n */
function placeView(hand, place, row, n) {
  const card = hand.cards[place]?.rank ? hand.cards[place] : null;
  const asked = askedSuits(hand);
  const next = now.chosen >= 0 ? now.chosen : asked.length ? placeForSuit(hand) : nextPlace(hand);
  const name = card ? cardName(card) : say("empty");
  const label = say("place", { row: say(row), n, card: card?.doubtful ? say("doubtful", { card: name }) : name });
  const classes = [
    card ? `.card.${colour(card.suit)}` : ".slot",
    place === next && "next",
    (card?.doubtful || asked.includes(place)) && "doubtful",
  ];
  const shown = card ? face(card) : [place === next && plainSigns(now.suit)];
  const attributes = { "aria-label": label, "aria-current": place === next && "true" };
  return button(classes.filter(Boolean).join("."), ["choose", `${place}`], attributes, ...shown);
}

/** Says the one thing that matters most about the hand. @param {Hand} hand */
function verdict(hand) {
  const reading = nextPlace(hand) === PLACES && !hand.word ? now.reading : null;
  const isOut = hand.pending?.method === "POST" && now.trouble;
  const claim = hand.claim && say(hand.claim === "!" ? "declared" : "asPlain");
  /** @type {[unknown, string, string | undefined][]} */
  const candidates = [
    [now.photographing, "", say("photographing")],
    [isOut, "warning", say("stillIn")],
    [askedSuits(hand).length, "warning", say("tapSuits")],
    [true, "warning", now.table.problems[0] || reading?.foul],
    [hand.cards.some((card) => card.doubtful), "warning", say("checkMarked")],
    [hand.cards[now.chosen]?.rank, "", say("mending")],
    [true, "", [reading?.special && `✦ ${reading.special}`, claim].filter(Boolean).join(" · ")],
    [true, "warning", reading?.remark],
  ];
  const [, style = "", text = ""] = candidates.find(([applies, , text]) => applies && text) ?? [];
  return make(`p.verdict.${style}`, { role: "status" }, plainSigns(text));
}

export function sendBar() {
  const hand = currentHand();
  const isSending = hand.pending?.method === "PUT";
  let label = now.table.mine.length > 1 ? say("sendFor", { name: hand.player }) : say("send");
  if (!hand.word && nextPlace(hand) < PLACES)
    label = say("count", { n: hand.cards.filter((card) => card.rank).length });
  else if (hand.revision) label = say("sendAgain");
  if (isSending || isSent(hand)) label = say(isSending ? "sending" : "sent");
  const suits = SUITS.map((suit) =>
    button(`.key.${colour(suit)}`, ["suit", suit], { "aria-label": say(suit) }, plainSigns(suit)),
  );
  const send = handInPicture()
    ? button(".main.send", ["mended"], {}, say("done"))
    : button(".main.send", ["send"], { disabled: !isWhole(hand) || isSending || isSent(hand) }, label);
  return box("div.keys", ...(showsSuits(hand) && !hand.word ? suits : []), send);
}

export function pad() {
  const { joker, photo } = now.table.offers;
  const rows = RANKS.map((ranks) => ranks.map((rank) => button(".key", ["rank", rank], {}, rank)));
  if (joker) rows[2].push(button(".key", ["rank", JOKER], { "aria-label": say("joker") }, JOKER));
  if (photo) {
    const camera = button(".tool.camera", handInPicture() ? ["shootSeat", `${now.mending}`] : ["camera"], {
      "aria-label": say("camera"),
      disabled: now.photographing,
    });
    rows[joker ? 1 : 2].push(camera); // seven keys in a row would be too narrow
  }
  rows[2].push(
    mayInsert(currentHand())
      ? button(".tool", ["insert"], { "aria-label": say("insert") }, "+")
      : button(".tool", ["more"], { "aria-label": say("more") }, "•••"),
    button(".tool", ["erase"], { "aria-label": say(now.chosen < 0 ? "erase" : "eraseThis") }, "⌫"),
  );
  return box("div.pad", ...rows.map((keys) => box("div.keys", ...keys)));
}

/** Gives the seat of this phone that comes after the one on the pad, if it has another. */
export function otherSeat() {
  const own = playing().map((seat) => seat.player);
  return own.length > 1 ? own[(own.indexOf(now.player) + 1) % own.length] : "";
}
