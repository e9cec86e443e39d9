// The hands on this phone. They are stored at every tap, so that a reload or a locked screen loses none.

const KEPT = 24; // an undo can bring an earlier deal back
const UNSET = { late: undefined, before: undefined, replacement: undefined }; // JSON leaves these out
const NAME = `club ${location.pathname}`;

/** @type {Stored} */
export const stored = { hands: [], suits: false, watching: false, at: "", complaints: {}, seen: {}, ...load() };

/** @type {Table["players"]} */
let known = [];

/** @returns {Partial<Stored>} */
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

/** Takes up what another tab has stored. Each hand stays the same object, since a request may be out for it. */
export function followOtherTab() {
  const { hands = [], ...rest } = load();
  const same = (/** @type {Hand} */ its) =>
    stored.hands.find((own) => own.key === its.key && own.identity === its.identity);
  Object.assign(stored, { shot: undefined }, rest, {
    hands: hands.map((its) => Object.assign(same(its) ?? {}, UNSET, its)),
  });
  followRenames(known);
}

/** @returns {Laid} */
export function nothingLaid() {
  return { cards: [], flush: [false, false, false], claim: "", word: "", horse: null };
}

/** Gives a copy of what a hand shows. @param {Laid} hand @returns {Laid} */
export function laidIn({ cards, flush, claim, word, horse }) {
  return { cards: cards.map((card) => ({ ...card })), flush: [...flush], claim, word, horse };
}

/** @param {Table} table @param {string} player */
export function handOf({ key, deal }, player) {
  let hand = stored.hands.find((hand) => hand.key === key && hand.player === player);
  if (!hand) {
    hand = { key, deal, player, identity: identityOf(player), ...nothingLaid(), revision: 0, pending: null };
    stored.hands = [...stored.hands.filter((old, at, all) => old.late || at >= all.length - KEPT), hand];
  }
  return hand;
}

/** Gives each hand its player's name of now, or none while that player is away. @param {Table["players"]} players */
export function followRenames(players) {
  const names = new Map(players);
  for (const hand of [...stored.hands, ...(stored.shot?.hands ?? [])]) {
    if (hand.identity) hand.player = names.get(hand.identity) ?? "";
  }
  known = players;
  for (const hand of stored.hands) hand.identity = identityOf(hand.player) ?? hand.identity;
}

/** Gives a player's identity, which requests send in case a rename overtakes them. @param {string} player */
export function identityOf(player) {
  return known.find(([, name]) => name === player)?.[0];
}
