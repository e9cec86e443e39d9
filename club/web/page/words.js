import { box } from "./dom.js";
import { fetched, pause } from "./net.js";

/** @type {Record<string, string>} */
let words = {};

/** By code, each in its own script. @type {Record<string, string>} */
export const languages = {};

export async function loadWords() {
  let told;
  while (!(told = await fetched("api/words"))) await pause(1000);
  words = told.words;
  Object.assign(languages, told.languages);
  document.documentElement.lang = told.language;
}

/** Changes the language and reloads, since the laptop words everything. @param {string} code */
export function switchTo(code) {
  document.cookie = `language=${code}; Path=${location.pathname}; Max-Age=2592000; SameSite=Lax`;
  location.reload();
}

/** @param {string} key @param {Record<string, string | number>} figures */
export function say(key, figures = {}) {
  return words[key].replace(/\{(\w+)\}/g, (_, name) => String(figures[name]));
}

/** Gives a seat's bank or bet in words, if it has one. @param {Seat} seat */
export function role({ banker, bet }) {
  return banker ? say("banker") : bet > 1 ? say("bet", { n: bet }) : "";
}

/** Gives a player's name, or the word for the kitty. @param {string} party */
export function partyName(party) {
  return party === "kitty" ? say("kitty") : party;
}

/** @param {number} amount */
export function signed(amount) {
  return amount > 0 ? `+${amount}` : String(amount).replace("-", "−");
}

/** Gives the laptop's sentence the minus signs that the page's own figures have. @param {string} told */
export function withMinus(told) {
  return told.replace(/(^|[^0-9A-Za-z])-(?=\d)/g, "$1−");
}

/** @param {number} amount */
export function water(amount) {
  return box(`b.water.${amount > 0 ? "gain" : amount < 0 ? "loss" : ""}`, signed(amount));
}
