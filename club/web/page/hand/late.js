// A deal that was booked with another hand than this phone shows, or while its player was still tapping.

import { tell } from "../dialog.js";
import { beforeAndAfter, box, button, make, part } from "../dom.js";
import { call, fetched } from "../net.js";
import { changed, now, ownPlayers } from "../state.js";
import { goTo } from "../table/pages.js";
import { holdTaps } from "../taps.js";
import { say } from "../words.js";
import { inWords, isWhole, typed } from "./cards.js";
import { save, stored } from "./hands.js";

/** @type {WeakSet<Hand>} */
const comparing = new WeakSet();

export function lateHand() {
  return stored.hands.find((hand) => hand.late && hand.deal < now.table.deal);
}

/** Stops the pad until the player has seen that the deal is over. @param {Hand} hand @param {string[] | null} booked */
export function tellLate(hand, booked) {
  hand.late = { booked };
  now.entering = false;
  part("main").scrollTop = 0;
  holdTaps();
  save();
}

/** Asks the laptop whether a hand of an earlier deal was booked as this phone has it. @param {Hand} hand */
export async function compare(hand) {
  if (hand.isCompared || hand.key === now.table.key || hand.deal > now.table.deal || comparing.has(hand)) return;
  hand.pending = null;
  // A deal of the same number was a misdeal or an undo, and its hands count for nothing.
  const isOwn = ownPlayers().includes(hand.player);
  if (isOwn && hand.deal < now.table.deal && (hand.mayBeIn || (hand.revision && isWhole(hand)))) {
    comparing.add(hand);
    const told = await fetched("api/compare", { ...about(hand), key: hand.key, hand: typed(hand), horse: hand.horse });
    comparing.delete(hand);
    if (!told) return; // the next news of the table tries again
    if (told.booked) tellLate(hand, told.booked);
  }
  hand.isCompared = true;
  save();
  changed();
}

/** @param {Hand} hand */
function about({ deal, identity, player }) {
  return { deal, player: identity ?? player };
}

/** @param {Hand} hand */
export function lateView(hand) {
  const [booked, figures] = [hand.late?.booked, { n: hand.deal, name: hand.player }];
  const told = booked ? "bookedOtherwise" : hand.revision ? "bookedMeanwhile" : "movedOn";
  return make(
    "section.panel.late",
    { role: "alert" },
    box("h2", say(told, figures)),
    booked && beforeAndAfter([say("booked"), booked], [say("onPhone"), inWords(hand)]),
    booked && button(".main.wide", ["disputeLate"], {}, say("disputeMeant")),
    button(".wide", ["acceptLate"], {}, say(booked ? "letStand" : "close")),
  );
}

/** @type {Actions} */
export const late = {
  async disputeLate() {
    const hand = lateHand();
    if (!hand) return;
    const text = say("wasChanging", { cards: inWords(hand).join(" / ") });
    const body = { ...about(hand), ...(isWhole(hand) ? { hand: typed(hand) } : { text }) };
    const reply = await call({ method: "POST", path: "api/dispute", body });
    if (reply?.status !== 200) return tell(reply?.body.error ?? say("unreached"));
    delete hand.late;
    save();
    return goTo(`${hand.deal}`);
  },

  acceptLate() {
    delete lateHand()?.late;
    save();
  },
};
