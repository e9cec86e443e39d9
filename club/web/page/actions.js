// What each button does, by the name in its `data-do`.

import { agrees, ask, tell } from "./dialog.js";
import { box, make } from "./dom.js";
import { handOf, identityOf, JOKER, nextPlace, PLACES, save, stored, trim, typed } from "./hand/hands.js";
import { call, fetched } from "./net.js";
import { copyPlan } from "./table/paying-view.js";
import { openCamera } from "./hand/photo.js";
import { send, takeBack } from "./hand/sending.js";
import { currentHand, now, ownSeat } from "./state.js";
import { languages, say, switchTo } from "./words.js";

/** @param {(hand: Hand) => void} change */
function edit(change) {
  const hand = currentHand();
  const before = JSON.stringify(hand);
  change(hand);
  Object.assign(now, { entering: true, asked: "" });
  if (JSON.stringify(hand) !== before) takeBack(hand);
  save();
}

/** Posts a step and gives true, or shows why it failed. @param {string} path @param {object} body */
async function request(path, body) {
  const reply = await call({ method: "POST", path, body });
  if (reply?.status !== 200) tell(reply?.body.error ?? say("unreached"));
  return reply?.status === 200;
}

/** @type {Record<string, (value: string) => unknown>} */
export const actions = {
  rank: (rank) =>
    edit(({ cards }) => {
      const place = now.chosen < 0 ? nextPlace(currentHand()) : now.chosen;
      if (place === PLACES) return;
      cards[place] = { rank, suit: rank === JOKER ? "" : (cards[place]?.suit ?? "") };
      Object.assign(now, { chosen: -1, touched: place });
    }),

  suit: (suit) =>
    edit(({ cards }) => {
      const card = cards[now.chosen] ?? cards[now.touched] ?? cards[cards.length - 1];
      if (card?.rank && card.rank !== JOKER) Object.assign(card, { suit, doubtful: undefined });
      now.chosen = -1;
    }),

  erase: () =>
    edit(({ cards }) => {
      if (now.chosen < 0) cards.pop();
      trim(cards);
      now.chosen = -1;
    }),

  flush: (row) => edit(({ flush }) => (flush[Number(row)] = !flush[Number(row)])),

  choose(place) {
    const at = Number(place);
    now.chosen = at < currentHand().cards.length && at !== now.chosen ? at : -1;
  },

  copy: () => now.summary && tell(copyPlan(now.summary)),

  send: () => send(currentHand(), typed(currentHand())),

  camera: openCamera,

  async more() {
    const { claim } = currentHand();
    /** @type {[string, string][]} */
    const choices = [["suits", say(stored.suits ? "suitsOff" : "suitsOn")]];
    if (now.table.offers.declare) choices.push(["declare", say(claim ? "undeclare" : "declare")]);
    else if (claim || now.reading?.special) choices.push(["plain", say(claim ? "unplain" : "plain")]);
    choices.push(["clear", say("clear")]);
    if (now.table.offers.foul) choices.push(["foul", say("foul")]);
    if (now.table.offers.surrender) choices.push(["surrender", say("surrender")]);
    choices.push(["escape", say("escape")], ["", say("close")]);
    const chosen = await ask(now.player, choices);
    if (chosen) await actions[chosen]("");
  },

  suits() {
    stored.suits = !stored.suits;
    edit(({ cards }) => stored.suits || cards.forEach((card) => (card.suit = "")));
  },

  declare: () => edit((hand) => (hand.claim = hand.claim ? "" : "!")),

  plain: () => edit((hand) => (hand.claim = hand.claim ? "" : "plain")),

  clear() {
    now.chosen = -1;
    edit((hand) => Object.assign(hand, { cards: [], flush: [false, false, false], claim: "" }));
  },

  async foul() {
    const hand = currentHand();
    if (await agrees(say("foulAsk", { name: hand.player }))) send(hand, "foul");
  },

  async surrender() {
    const hand = currentHand();
    if (await agrees(say("surrenderAsk", { name: hand.player }))) send(hand, "surrender");
  },

  /** Sends the suit of a tied row. The button names its question, since another may come under the thumb. */
  top(answer) {
    const [player, row, suit] = JSON.parse(answer);
    return request("api/suit", { deal: now.table.deal, key: now.table.key, player: identityOf(player), row, suit });
  },

  async escape() {
    const hand = currentHand();
    if (await agrees(say("escapeAsk", { name: hand.player }))) send(hand, "escape");
  },

  stay: (player) => takeBack(handOf(now.table.key, player)),

  answer(yes) {
    const { deal, key, escapes } = now.table;
    return request("api/answer", { deal, key, escapes, escape: Boolean(yes) });
  },

  enter: (player) => Object.assign(now, { player, entering: true, chosen: -1, touched: -1, asked: "" }),

  table: () => (now.entering = false),

  join: (player) => request("api/join", { player }),

  watch() {
    stored.watching = true;
    save();
  },

  async language() {
    const code = await ask(say("language"), [...Object.entries(languages), ["", say("close")]]);
    if (code) switchTo(code);
  },

  async seats() {
    const everyone = [...now.table.seats, ...now.table.bench];
    /** @type {[string, string, string][]} */
    const choices = everyone.map(({ player, phone }) =>
      ownSeat(player)
        ? [player, `${player} · ${say("mine")}`, ".main"]
        : [player, phone ? `${player} · ${say("taken")}` : player, ""],
    );
    const { players, mine } = now.table; // as the choices have them
    const name = await ask(say("seats"), [...choices, ["", say("close")]], box("p.soft", say("seatsAbout")));
    const player = players.find((known) => known[1] === name)?.[0];
    if (!player) return;
    if (!mine.some((own) => own.player === name)) await request("api/join", { player });
    else if (await agrees(say("giveUp", { name }))) await request("api/leave", { player });
  },

  async open(number) {
    const newest = now.table.preview ?? now.table.last;
    now.earlier = Number(number) === newest?.number ? null : ((await fetched(`api/deals/${number}`)) ?? now.earlier);
  },

  async flag(number) {
    const question = say("flagAbout", { n: number });
    const field = /** @type {HTMLInputElement} */ (make("input", { maxlength: "200", "aria-label": question }));
    /** @type {[string, string, string?][]} */
    const choices = [
      ["yes", say("flag"), ".main"],
      ["", say("close")],
    ];
    if (await ask(question, choices, field)) {
      await request("api/dispute", { player: now.table.mine[0]?.player, deal: Number(number), text: field.value });
    }
  },
};
