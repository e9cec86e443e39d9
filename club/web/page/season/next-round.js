// Following this phone's player to the next round's table.

import { stored } from "../hand/hands.js";
import { fetched } from "../net.js";

/** Goes there, with the choices that are kept for each link. If it fails, the laptop's next word tries again. */
export async function moveOn() {
  const next = await fetched("api/follow", {});
  if (!next) return;
  const language = document.cookie.match(/\blanguage=[\w-]+/);
  if (language) document.cookie = `${language[0]}; Path=${next.path}; Max-Age=2592000; SameSite=Lax`;
  try {
    const name = `club ${next.path}`;
    if (!localStorage.getItem(name)) localStorage.setItem(name, JSON.stringify({ suits: stored.suits }));
  } catch {
    // Private browsing may refuse.
  }
  location.replace(next.path);
}
