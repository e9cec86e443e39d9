// A picture of one hand. Its cards go on the pad for the player to check.

import { openCamera, readPicture } from "../camera.js";
import { ask, tell } from "../dialog.js";
import { readTable } from "../picture/shot.js";
import { changed, currentHand, now } from "../state.js";
import { say } from "../words.js";
import { plainSigns, ROWS } from "./cards.js";
import { replaceHand } from "./editing.js";
import { turnTo } from "./sending.js";

const LONG_SIDE = 2400;

/** @type {Actions} */
export const photo = {
  camera() {
    const hand = currentHand();
    openCamera((file) => read(file, hand).then(changed));
  },
};

/** @param {File} file @param {Hand} hand */
async function read(file, hand) {
  const state = () => JSON.stringify([now.table.key === hand.key, hand.cards.map((card) => card.rank), hand.revision]);
  const before = state();
  turnTo(hand.player);
  const { rows = [], trouble, error, is_table } = await readPicture(file, "api/photo", LONG_SIDE);
  if (is_table) return readTable(file);
  const told = plainSigns(error ?? trouble ?? "");
  if (!rows.flat().length) return tell(told);
  const hasMuchToLose = hand.cards.length > 0 || hand.word;
  if (
    told &&
    hasMuchToLose &&
    !(await ask(told, [
      ["", say("keepMine"), ".main"],
      ["use", say("useSeen")],
    ]))
  )
    return;
  if (hand.key !== now.table.key || state() !== before) return tell(say("photoLate"));
  // A short row keeps its gaps.
  const cards = ROWS.flatMap(({ from, to }, row) =>
    Array.from({ length: to - from }, (_, at) => rows[row][at] ?? { rank: "", suit: "" }),
  );
  replaceHand(hand, { cards });
  if (told && !hasMuchToLose) tell(told);
}
