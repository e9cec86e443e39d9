// Following this phone's player to the next round's table.

import { box } from "../dom.js";
import { stored } from "../hand/hands.js";
import { fetched } from "../net.js";
import { now } from "../state.js";
import { say } from "../words.js";

/** Goes there, with the choices that are kept for each link. If it fails, the laptop's next word tries again. */
export async function moveOn() {
  const next = await fetched("api/follow", {});
  if (!next) return;
  const language = document.cookie.match(/\blanguage=[\w-]+/);
  if (language) document.cookie = `${language[0]}; Path=${next.path}; Max-Age=2592000; SameSite=Lax`;
  try {
    const name = `club ${next.path}`;
    if (!localStorage.getItem(name))
      localStorage.setItem(name, JSON.stringify({ suits: stored.suits, hasMoved: true }));
  } catch {
    // Private browsing may refuse.
  }
  location.replace(next.path);
}

/** Says where to sit, until the new table's first deal is booked. */
export function arrivalView() {
  const { title, seats, last } = now.table;
  const names = seats.map((seat) => seat.player).join(", ");
  if (!stored.hasMoved || last) return false;
  return box("section.panel.join", box("p.soft", say("newTable")), box("h2", title), box("p.soft", names));
}
