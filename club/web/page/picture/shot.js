// This phone's picture of the table: naming its hands, mending them, and sending them to be agreed.

import { openCamera, readPicture } from "../camera.js";
import { ask, request, tell } from "../dialog.js";
import { part } from "../dom.js";
import { isWhole, plainSigns, trim, typed } from "../hand/cards.js";
import { identityOf, nothingLaid, save, stored } from "../hand/hands.js";
import { call } from "../net.js";
import { AT_REST, changed, currentShot, handFor, now } from "../state.js";
import { goTo } from "../table/pages.js";
import { say } from "../words.js";

const LONG_SIDE = 4000;

/** Reads a picture, or says why not. @param {File} file */
async function read(file) {
  const { key } = now.table;
  const { picture, hands, circle, trouble, error } = await readPicture(file, "api/table-photo", LONG_SIDE);
  if (!picture || !hands || !circle) tell(plainSigns(error ?? ""));
  else if (key !== now.table.key) tell(say("movedOn"));
  else return { picture, hands, circle, trouble };
}

/** @param {ReadHand | null} seen @returns {Laid} */
function laid(seen) {
  const cards = seen?.cards ?? [];
  trim(cards);
  return { ...nothingLaid(), cards };
}

/** @param {File} file */
export async function readTable(file) {
  await goTo("");
  const seen = await read(file);
  if (!seen) return;
  const { key, deal } = now.table;
  const hands = seen.hands.map((hand, at) => {
    const player = seen.circle[at];
    return { key, deal, player, identity: identityOf(player), ...laid(hand), revision: 0, pending: null, at: hand?.at };
  });
  stored.shot = { key, picture: seen.picture, hands, trouble: seen.trouble ?? "" };
  save();
  part("main").scrollTop = 0;
  changed();
}

/** Fills a seat from a second picture, with the hand in it that is least like any other seat's. @param {File} file @param {Hand} seat */
async function fill(file, seat) {
  const [seen, shot] = [await read(file), currentShot()];
  if (!seen || !shot) return;
  const name = (/** @type {Card} */ { rank, suit }) => rank + suit;
  const known = new Set(shot.hands.flatMap((hand) => (hand === seat ? [] : hand.cards.map(name))));
  const news = (/** @type {ReadHand | null} */ hand) =>
    hand?.cards.filter((card) => card.rank && !known.has(name(card))).length ?? -1;
  const [best] = [...seen.hands].sort((one, other) => news(other) - news(one));
  best?.cards.forEach((card) => delete card.at); // it is no place in the first picture
  Object.assign(seat, laid(best), { picture: seen.picture });
  shot.trouble = seen.trouble ?? "";
  save();
  changed();
}

/** Gives the hands these names, from the nearest on. @param {(hands: Hand[]) => Hand[]} order */
function rename(order) {
  const hands = currentShot()?.hands ?? [];
  order(hands)
    .map(({ player, identity }) => ({ player, identity }))
    .forEach((name, at) => Object.assign(hands[at], name));
  save();
}

/** @param {Shot} shot */
async function offer(shot, confirm = false) {
  const who = (/** @type {Hand} */ hand) => hand.identity ?? hand.player;
  const whole = shot.hands.filter(isWhole);
  const pictures = [
    ...new Set([shot.picture, ...whole.filter((hand) => !hand.word).map((hand) => hand.picture)]),
  ].filter(Boolean);
  const id = `${Math.random()}`.slice(2);
  const body = {
    ...{ deal: now.table.deal, key: shot.key, id, confirm, pictures, circle: shot.hands.map(who) },
    hands: Object.fromEntries(whole.map((hand) => [who(hand), typed(hand)])),
    places: Object.fromEntries(whole.filter((hand) => hand.at).map((hand) => [who(hand), hand.at])),
  };
  shot.id = id;
  save();
  const reply = await call({ method: "POST", path: "api/pictured", body });
  const { questions, problems, error } = reply?.body ?? {};
  if (reply?.status === 200) part("main").scrollTop = 0;
  else if (!questions) await tell(plainSigns(error ?? problems?.[0] ?? say("unreached")));
  else if (
    await ask(questions[0], [
      ["", say("backToRow")],
      ["yes", say("stands")],
    ])
  )
    await offer(shot, true);
}

/** @type {Actions} */
export const shooting = {
  shoot: () => openCamera(readTable),

  shootSeat(at) {
    const seat = currentShot()?.hands[Number(at)];
    if (seat) openCamera((file) => fill(file, seat));
  },

  turnNames: () => rename(([first, ...rest]) => [...rest, first]),

  reverseNames: () => rename(([first, ...rest]) => [first, ...rest.reverse()]),

  /** Asks whose a hand is. Whoever had that name gets this hand's. */
  async nameHand(at) {
    const hands = currentShot()?.hands ?? [];
    /** @type {[string, string][]} */
    const choices = hands.map(({ player }, other) => [`${other}`, player]);
    const chosen = await ask(say("whose"), [...choices, ["", say("close")]]);
    const [one, other] = [hands[Number(at)], hands[Number(chosen)]];
    if (chosen) rename(() => hands.map((hand) => (hand === one ? other : hand === other ? one : hand)));
  },

  /** Puts a hand of the picture on the pad, perhaps with one card chosen. */
  mend(value) {
    const [mending, chosen = -1] = value.split(" ").map(Number);
    Object.assign(now, AT_REST, { mending, chosen });
  },

  mended: () => Object.assign(now, AT_REST, { mending: -1 }),

  dropShot() {
    delete stored.shot;
    save();
  },

  offer() {
    const shot = currentShot();
    return shot && offer(shot);
  },

  /** Says yes or no to the picture that was shown. The button names it, since another may come under the thumb. */
  agree(answer) {
    const [id, player, yes] = JSON.parse(answer);
    if (yes) handFor(player).isCompared = true; // whatever else this phone has for them is given up
    save();
    return request("api/pictured/answer", {
      deal: now.table.deal,
      key: now.table.key,
      player: identityOf(player),
      id,
      yes,
    });
  },
};
