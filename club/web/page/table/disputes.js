// Disputing a deal: the words of each player, and the scorer's answer.

import { ask } from "../dialog.js";
import { box, button, make } from "../dom.js";
import { identityOf, save, stored } from "../hand/hands.js";
import { call } from "../net.js";
import { now, ownPlayers } from "../state.js";
import { say } from "../words.js";
import { dealInSight, goTo } from "./pages.js";

/** @param {Deal} deal */
export function talkView({ talk, dispute }) {
  const lines = talk.map(({ by, text, is_answer }) =>
    box("p", box("b", is_answer ? say("answer") : say("says", { name: by })), " ", text),
  );
  const isOpen = dispute !== null;
  const waiting = isOpen && box("small", say("awaitsScorer"));
  return talk.length > 0 && make(`div.notice.talk.${isOpen ? "warning" : ""}`, { role: "status" }, ...lines, waiting);
}

/** @param {Deal} deal */
export function flagButton(deal) {
  const label = say(deal.dispute === null ? "flag" : "addWords");
  return (
    ownPlayers().length > 0 && deal !== now.table.preview && button(".wide", ["flag", `${deal.number}`], {}, label)
  );
}

/** A button for each answer to this phone's disputes that is not in sight, and has not been opened. */
export function answersView() {
  const news = now.table.answered.filter(
    ([number, count]) => stored.seen[number] !== count && number !== dealInSight()?.number,
  );
  return news.map(([number]) => button(".wide", ["open", `${number}`], {}, say("answered", { n: number })));
}

/** @type {Actions} */
export const disputes = {
  /** The words are kept until they have been sent, also over a failure or a reload. */
  async flag(number) {
    const name = ownPlayers().find((player) => player in (dealInSight()?.water ?? {})) ?? ownPlayers()[0];
    const about = { player: identityOf(name) ?? name, deal: Number(number) };
    const question = say("flagAbout", { n: number });
    const attributes = { maxlength: "200", "aria-label": question, value: stored.complaints[number] };
    const field = /** @type {HTMLInputElement} */ (make("input", attributes));
    field.oninput = () => {
      stored.complaints[number] = field.value;
      save();
    };
    let failure = "";
    const asked = () => box("div.complaint", field, failure && make("p.notice.warning", { role: "alert" }, failure));
    while (
      await ask(
        question,
        [
          ["yes", say("flag"), ".main"],
          ["", say("close")],
        ],
        asked(),
      )
    ) {
      const reply = await call({ method: "POST", path: "api/dispute", body: { ...about, text: field.value } });
      if (reply?.status === 200) {
        delete stored.complaints[number];
        save();
        return goTo(number);
      }
      failure = reply?.body.error ?? say("unreached");
    }
  },
};
