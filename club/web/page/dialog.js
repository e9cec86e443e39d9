import { box, make, part } from "./dom.js";
import { call } from "./net.js";
import { say } from "./words.js";

const dialog = /** @type {HTMLDialogElement} */ (part("dialog"));
dialog.addEventListener("click", (event) => event.target === dialog && dialog.close(""));

/**
 * Gives the value of the choice that was tapped, or "" if none was.
 * @param {string} question
 * @param {[value: string, label: string, classes?: string][]} choices
 * @param {import("./dom.js").Child} [field]
 * @returns {Promise<string>}
 */
export async function ask(question, choices, field) {
  while (dialog.open) {
    const gone = closed();
    dialog.close("");
    await gone;
  }
  const buttons = choices.map(([value, label, classes]) => make(`button${classes ?? ""}`, { value }, label));
  dialog.replaceChildren(make("form", { method: "dialog" }, box("h2", question), field, ...buttons));
  dialog.setAttribute("aria-label", question);
  dialog.returnValue = "";
  dialog.showModal();
  dialog.scrollTop = 0; // a long one opens at its first button
  await closed();
  return choices.some(([value]) => value === dialog.returnValue) ? dialog.returnValue : "";
}

function closed() {
  return new Promise((done) => dialog.addEventListener("close", done, { once: true }));
}

/** @param {string} question */
export async function agrees(question) {
  return Boolean(
    await ask(question, [
      ["yes", say("yes"), ".main"],
      ["", say("no")],
    ]),
  );
}

/** @param {string} text */
export function tell(text) {
  return ask(text, [["", say("close")]]);
}

export function dismiss() {
  dialog.close("");
}

/** Posts a step and gives true, or shows why it failed. @param {string} path @param {object} body */
export async function request(path, body) {
  const reply = await call({ method: "POST", path, body });
  if (reply?.status !== 200) tell(reply?.body.error ?? say("unreached"));
  return reply?.status === 200;
}
