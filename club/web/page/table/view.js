// The table: who is still to come, a deal and the totals; and at the end, the summary.

import { box, button } from "../dom.js";
import { plainSigns } from "../hand/cards.js";
import { lateHand, lateView } from "../hand/late.js";
import { keptView, picturedView, shootButton } from "../picture/view.js";
import { playersView } from "../season/player-view.js";
import { arrivalView } from "../season/next-round.js";
import { now, ownPlayers } from "../state.js";
import { say, water, withMinus } from "../words.js";
import { chatPictureButton } from "./chat-picture.js";
import { callsView, dealView } from "./deal-view.js";
import { answersView } from "./disputes.js";
import { gridView } from "./duels.js";
import { inHandView } from "./in-hand.js";
import { listView } from "./list-view.js";
import { dealInSight } from "./pages.js";
import { ownPaymentsView, planView } from "./paying-view.js";
import { seatingView } from "./seats.js";

const MANY = 4; // hands, over which a wide screen sets them in two columns

export function tableView() {
  const { table, summary, list, opened } = now;
  const [deal, late] = [dealInSight(), lateHand()];
  /** @type {import("../dom.js").Child[]} */
  const urgent = [late && lateView(late), arrivalView(), seatingView(), ...answersView()];
  const board = (/** @type {import("../dom.js").Child[][]} */ ...[top, left, right]) =>
    box(
      `div.board.${(deal?.seats.length ?? 0) > MANY ? "many" : ""}`,
      box("div.wide", ...top),
      box("div", ...left),
      box("div", ...right),
    );
  if (list) return board(urgent, [listView(list)], [totalsView()]);
  /** @type {import("../dom.js").Child[]} */
  const shown = deal
    ? [dealView(deal), keptView(deal), gridView(deal), callsView(deal)]
    : [box("section.panel.deal", box("p.soft", say("noDeals")))];
  if (table.ended) return opened ? board(urgent, shown, []) : board(urgent, [summary && summaryView(summary)], shown);
  const leaversDue = summary && ownPaymentsView(summary.mine, summary.bills);
  return board(
    [...urgent, inHandView(), table.pictured ? picturedView(table.pictured) : shootButton(), leaversDue, playersView()],
    shown,
    [totalsView()],
  );
}

function totalsView() {
  const { totals, money, terms, horse } = now.table;
  const bestFirst = Object.entries(totals).sort(([, one], [, other]) => other - one);
  return box(
    "section.panel.totals",
    box("h2", say("totals")),
    standingsView(bestFirst.map(([player, total]) => standing(player, total, money[player]))),
    box("p.soft", plainSigns(terms)),
    horse && box("p.soft", say("horseIs", { card: plainSigns(horse) })),
    !now.list && now.table.last && listButton(),
  );
}

function listButton() {
  return button(".wide", ["list"], {}, say("everyDeal"));
}

/** The kitty follows the players, so that the column sums to zero. @param {HTMLElement[]} players */
function standingsView(players) {
  const { kitty } = now.table;
  return box("ol", ...players, kitty !== 0 && standing(say("kitty"), kitty, ""));
}

/** @param {string} player @param {number} total @param {string} money */
function standing(player, total, money, feats = "") {
  const name = box("span.name", player, feats && box("small", feats));
  const isOwn = ownPlayers().includes(player);
  return box(`li.${isOwn ? "own" : ""}`, name, box("span.soft", withMinus(money)), water(total));
}

/** @param {Summary} summary */
function summaryView({ subtitle, standings, caution, bills, mine, plan, rest, sections, disputed, seal }) {
  return box(
    "div",
    caution && box("p.notice.warning", caution),
    now.table.trusted.length > 0 && ownPaymentsView(mine, bills),
    ...disputed.map((number) => button(".wide.disputed", ["open", `${number}`], {}, say("isDisputed", { n: number }))),
    planView(plan, rest),
    chatPictureButton("api/night.png"),
    playersView(),
    box(
      "section.panel.totals",
      box("h2", subtitle),
      standingsView(standings.map(({ player, water, money, feats }) => standing(player, water, money, feats))),
      box("p.soft", plainSigns(now.table.terms)),
      listButton(),
    ),
    box(
      "section.panel.reasons",
      ...sections.flatMap(({ heading, lines }) => [
        box("h2", heading),
        box("ul", ...lines.map((line) => box("li", withMinus(line)))),
      ]),
      box("p.soft", say("seal", { seal })),
    ),
  );
}
