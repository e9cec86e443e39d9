// Which deal is in sight. The address's # says so, and the browser's Back therefore works.

import { part } from "../dom.js";
import { save, stored } from "../hand/hands.js";
import { fetched } from "../net.js";
import { AT_REST, changed, now } from "../state.js";

const LIST = "deals";
const READING = 60; // px scrolled, after which a new deal waits for its reader

/** @param {Table} table */
export function newestOf(table) {
  return table.preview ?? table.last;
}

export function dealInSight() {
  return now.opened ?? newestOf(now.table);
}

/** Fetches what the address asks for. A correction may have changed it, so this is also called again. */
export async function loadPage() {
  const page = location.hash.slice(1);
  const isBooked = Number(page) >= 1 && Number(page) < now.table.deal;
  const found = page === LIST || isBooked ? await fetched(isBooked ? `api/deals/${page}` : "api/deals") : {};
  if (!found || page !== location.hash.slice(1)) return;
  Object.assign(now, { list: found.lines ?? null, opened: isBooked ? found : null });
  const answers = new Map(now.table.answered).get(Number(page));
  if (answers) {
    stored.seen[page] = answers;
    save();
  }
  changed();
}

/** @param {string} page a deal's number, the list, or "" for the table @param {boolean} replaces */
export async function goTo(page, replaces = false) {
  const isThere = page === location.hash.slice(1);
  history[replaces || isThere ? "replaceState" : "pushState"](null, "", `${location.pathname}${page && "#"}${page}`);
  await turned();
}

async function turned() {
  Object.assign(now, AT_REST, { entering: false });
  await loadPage();
  part("main").scrollTop = 0;
}

/** Shows a new result, unless that would pull the last from under someone who is reading it. @param {Table} before */
export function followNewest(before) {
  if (location.hash || newestOf(before)?.number === newestOf(now.table)?.number) return;
  const isReading = !now.entering && (part("main").scrollTop > READING || part("dialog[open] input"));
  if (isReading && before.last && !before.preview && before.last.number < now.table.deal) {
    history.pushState(null, "", `#${before.last.number}`);
    now.opened = before.last;
  } else part("main").scrollTop = 0;
}

/** Leaves any opened page, so that the result of the hand being entered is seen. */
export function leavePage() {
  if (location.hash) history.replaceState(null, "", location.pathname);
  Object.assign(now, { list: null, opened: null });
}

window.addEventListener("popstate", () => now.table && turned());

/** @type {Actions} */
export const pages = {
  open: (number) => goTo(number),
  step: (number) => goTo(Number(number) === newestOf(now.table)?.number ? "" : number, Boolean(location.hash)),
  list: () => goTo(LIST),
  table: () => goTo(""),
};
