// What the pad's keys do to a hand. Whatever changes one that was sent takes it back first.

import { agrees, ask } from "../dialog.js";
import { shooting } from "../picture/shot.js";
import { AT_REST, currentHand, handFor, handInPicture, now, playing } from "../state.js";
import { say } from "../words.js";
import { cardsIn, flushBySuits, isFlush, JOKER, lackingSuits, nextPlace, PLACES, trim, typed } from "./cards.js";
import { laidIn, nothingLaid, save, stored } from "./hands.js";
import { send, takeBack, turnTo } from "./sending.js";

/** @param {(hand: Hand) => void} change */
function edit(change, hand = currentHand()) {
  const before = laidIn(hand);
  change(hand);
  trim(hand.cards);
  const has = (/** @type {keyof Laid} */ part) => JSON.stringify(hand[part]) !== JSON.stringify(before[part]);
  if ((has("cards") || has("flush") || has("word")) && !has("horse")) hand.horse = null; // it was about other cards
  if (JSON.stringify(laidIn(hand)) !== JSON.stringify(before)) takeBack(hand);
  turnTo(now.player, { marked: [] });
}

/** Lays a whole other hand, and keeps this one to go back to. @param {Hand} hand @param {Partial<Laid>} laid */
export function replaceHand(hand, laid) {
  // After a bad picture and then another, the hand to go back to is still the one from before both.
  const isUntouched = hand.before && hand.replacement === typed(hand);
  if (!isUntouched && (hand.cards.length || hand.word)) hand.before = laidIn(hand);
  edit(() => Object.assign(hand, nothingLaid(), laid), hand);
  hand.replacement = typed(hand);
  save();
  Object.assign(now, AT_REST);
}

/** Gives the place that the next suit is for, or -1 if it would wait for its rank. @param {Laid} hand */
export function placeForSuit(hand) {
  if (hand.cards[now.chosen]?.rank) return now.chosen;
  if (now.touched >= 0) return now.touched;
  return nextPlace(hand) === PLACES ? (lackingSuits(hand)[0] ?? -1) : -1;
}

/** Whether a card can go in before the chosen one, with none falling off the end. @param {Laid} hand */
export function mayInsert(hand) {
  return Boolean(hand.cards[now.chosen]?.rank) && nextPlace(hand, now.chosen) < PLACES;
}

/** @param {Laid} hand */
export function showsSuits(hand) {
  return stored.suits || hand.cards.some((card) => card.suit);
}

/** @param {string} word */
async function sendWord(word) {
  const hand = currentHand();
  if (hand === handInPicture()) return edit(() => (hand.word = word));
  if (!(await agrees(say(`${word}Ask`, { name: hand.player }))) || hand !== currentHand()) return;
  edit(() => (hand.word = word));
  send(hand);
}

/** Changes this hand's cards with those of another of the phone's seats. @param {string} other */
function moveTo(other) {
  const [one, its] = [currentHand(), handFor(other)];
  const [mine, theirs] = [laidIn(one), laidIn(its)];
  edit(() => Object.assign(one, theirs, { before: undefined }), one);
  edit(() => Object.assign(its, mine, { before: undefined }), its);
  turnTo(other);
}

/** What the ••• key offers, each with its label. @returns {[string, () => unknown][]} */
function moreToDo() {
  const hand = currentHand();
  const { offers } = now.table;
  const claim = (/** @type {string} */ word) => () => edit(() => (hand.claim = hand.claim ? "" : word));
  const isOwn = !handInPicture();
  const others = hand.cards.length && isOwn ? playing().filter((seat) => seat.player !== now.player) : [];
  /** @type {[unknown, string, () => unknown][]} */
  const choices = [
    [isOwn && offers.photo, say("shootTable"), () => shooting.shoot("")],
    [true, say(showsSuits(hand) ? "suitsOff" : "suitsOn"), switchSuits],
    [offers.declare, say(hand.claim ? "undeclare" : "declare"), claim("!")],
    [!offers.declare && (hand.claim || now.reading?.special), say(hand.claim ? "unplain" : "plain"), claim("plain")],
    [true, say("clear"), () => replaceHand(hand, {})],
    [offers.foul, say("foul"), () => sendWord("foul")],
    [offers.surrender, say("surrender"), () => sendWord("surrender")],
    [isOwn, say("escape"), () => sendWord("escape")],
  ];
  for (const { player } of others) choices.unshift([true, say("moveTo", { name: player }), () => moveTo(player)]);
  return choices.filter(([isOffered]) => isOffered).map(([, label, does]) => [label, does]);
}

function switchSuits() {
  stored.suits = !showsSuits(currentHand());
  now.suit = "";
  edit((hand) => {
    if (stored.suits) return;
    hand.flush = hand.flush.map((_, row) => isFlush(hand, row));
    hand.cards.forEach((card) => (card.suit = ""));
  });
}

/** @type {Actions} */
export const editing = {
  rank: (rank) =>
    edit((hand) => {
      const place = now.chosen < 0 ? nextPlace(hand) : now.chosen;
      if (place === PLACES && !hand.word) return;
      hand.word = "";
      if (place === PLACES) return;
      const old = hand.cards[place];
      hand.cards[place] = { rank, suit: rank === JOKER ? "" : now.suit || (old?.suit ?? "") };
      const isAsked = !old?.rank && nextPlace(hand) === PLACES && lackingSuits(hand).length > 0;
      Object.assign(now, { chosen: -1, suit: "", touched: now.suit || isAsked || rank === JOKER ? -1 : place });
    }),

  /** A chosen card stays chosen, since its rank may follow. */
  suit: (suit) =>
    edit((hand) => {
      const place = placeForSuit(hand);
      const card = hand.cards[place];
      if (card && card.rank !== JOKER) Object.assign(card, { suit, doubtful: undefined });
      Object.assign(now, { touched: -1, suit: place === now.chosen || !card ? suit : "" });
    }),

  /** Erases the chosen card, or else the last. Those after it move up, as far as an empty place. */
  erase: () =>
    edit((hand) => {
      if (hand.word) hand.word = "";
      else if (now.chosen >= 0) {
        const gap = nextPlace(hand, now.chosen + 1);
        hand.cards.splice(gap, 0, { rank: "", suit: "" });
        hand.cards.splice(now.chosen, 1);
      } else if (!now.suit || nextPlace(hand) === PLACES) hand.cards.pop();
      Object.assign(now, AT_REST);
    }),

  insert: () =>
    edit((hand) => {
      if (!mayInsert(hand)) return;
      hand.cards.splice(nextPlace(hand, now.chosen), 1);
      hand.cards.splice(now.chosen, 0, { rank: "", suit: "" });
      now.suit = "";
    }),

  /** Where suits had decided it, the switch says that they were wrong, so they go. */
  flush: (value) =>
    edit((hand) => {
      const row = Number(value);
      hand.flush[row] = !isFlush(hand, row);
      if (flushBySuits(hand, row) !== null) cardsIn(hand, row).forEach((card) => (card.suit = ""));
    }),

  horse: () => edit((hand) => (hand.horse = !hand.horse)),

  /** Touching a card of a sent hand takes it back at once, so that no deal is booked while it is mended. */
  choose(place) {
    const [hand, at] = [currentHand(), Number(place)];
    Object.assign(now, AT_REST, { marked: now.marked, chosen: at < hand.cards.length && at !== now.chosen ? at : -1 });
    takeBack(hand);
  },

  /** Changes the two hands round, so that a stray tap loses nothing either. */
  goBack() {
    const hand = currentHand();
    const [before, shown] = [hand.before, laidIn(hand)];
    if (!before) return;
    edit(() => Object.assign(hand, before, { before: shown, replacement: undefined }));
    hand.horse = before.horse;
    Object.assign(now, AT_REST);
    save();
  },

  send() {
    Object.assign(now, AT_REST);
    send(currentHand());
  },

  async more() {
    const [hand, choices] = [currentHand(), moreToDo()];
    /** @type {[string, string][]} */
    const labels = choices.map(([label], at) => [`${at}`, label]);
    const chosen = await ask(now.player, [...labels, ["", say("close")]]);
    if (chosen && hand === currentHand()) await choices[Number(chosen)][1]();
  },

  stay: (player) => edit((hand) => (hand.word = ""), handFor((now.player = player))),

  enter: (player) => turnTo(player),
};
