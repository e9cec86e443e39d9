// The table: who is still to come, the last deal and the totals; and at the end, the summary.

import { dealInSight, dealView, reasonsView } from "./deal-view.js";
import { box, button, make } from "../dom.js";
import { cardName, colour, face } from "../hand/view.js";
import { handOf, ROWS, stored } from "../hand/hands.js";
import { ownPaymentsView, planView } from "./paying-view.js";
import { now, ownSeat, playing } from "../state.js";
import { role, say, water } from "../words.js";

export function tableView() {
  const { table, summary } = now;
  const deal = dealInSight();
  const shown = deal ? dealView(deal) : box("section.panel.deal", box("p.soft", say("noDeals")));
  const reasons = deal && reasonsView(deal);
  const mayJoin = !table.ended || [...table.seats, ...table.bench].some((seat) => !seat.phone);
  const joining = mayJoin && !table.mine.length && !stored.watching && joinView();
  if (table.ended)
    return box("div.board", box("div", joining, summary && summaryView(summary)), box("div", shown, reasons));
  return box("div.board", box("div.wide", joining, inHandView()), box("div", shown), box("div", totalsView(), reasons));
}

function joinView() {
  const names = [...now.table.seats, ...now.table.bench].map(({ player, phone }) =>
    button(phone ? "" : ".key", ["join", player], {}, player, phone && box("small", say("taken"))),
  );
  const watch = button(".wide", ["watch"], {}, say("watch"));
  return box("section.panel.join", box("h2", say("who")), box("div.names", ...names), watch);
}

function inHandView() {
  const { seats, bench, escapes, may_answer, problems, notices } = now.table;
  const chips = seats.map((seat) =>
    make(
      `li.${seat.in ? "in" : ""}`,
      { "aria-label": `${seat.player}: ${say(seat.in ? "in" : "toCome")} ${role(seat)}`.trim() },
      seat.player,
      role(seat) && box("small", role(seat)),
    ),
  );
  const sittingOut = bench
    .filter(({ player }) => ownSeat(player))
    .map(({ player }) => say("sittingOut", { name: player }));
  const answers = [button(".main", ["answer", "yes"], {}, say("agree")), button("", ["answer"], {}, say("no"))];
  return make(
    "section.in-hand",
    { "aria-live": "polite" },
    box("ul.chips", ...chips),
    now.table.asks.length > 0 && suitView(now.table.asks[0]),
    ...problems.map((problem) => box("p.notice.warning", problem)),
    ...escapes.map((name) => box("p.notice.warning", say("escapes", { name }))),
    ...[...notices, ...sittingOut].map((notice) => box("p.notice", notice)),
    may_answer && box("div.keys", ...answers),
    ...playing()
      .filter((seat) => seat.in)
      .map(({ player }) =>
        escapes.includes(player)
          ? button(".wide", ["stay", player], {}, say("stay"))
          : button(
              ".wide",
              ["enter", player],
              {},
              say(ownSeat(player)?.sent ? "change" : "overtype", { name: player }),
            ),
      ),
  );
}

/** Asks for a tied row's suit, showing the row as this phone sent it. @param {Table["asks"][number]} asked */
function suitView({ player, row, text, suits }) {
  const cards = handOf(now.table.key, player).cards.slice(ROWS[row].from, ROWS[row].to);
  const faces = cards.map((card) => box(`span.card.${colour(card.suit)}`, ...face(card)));
  const keys = suits.map(([suit, sign]) =>
    button(
      `.key.${colour(sign)}`,
      ["top", JSON.stringify([player, row, suit])],
      { "aria-label": say(sign) },
      `${sign}\ufe0e`,
    ),
  );
  return box(
    "section.panel.tie",
    box("h3", text),
    make("div.cards", { role: "img", "aria-label": cards.map(cardName).join(", ") }, ...faces),
    box("div.keys", ...keys),
  );
}

function totalsView() {
  const { totals, money, kitty, terms } = now.table;
  const bestFirst = Object.entries(totals).sort(([, one], [, other]) => other - one);
  return box(
    "section.panel.totals",
    box("h2", say("totals")),
    box(
      "ol",
      ...bestFirst.map(([player, total]) => standing(player, total, money[player])),
      kitty !== 0 && standing(say("kitty"), kitty, ""),
    ),
    box("p.soft", terms),
    now.table.horse && box("p.soft", say("horseIs", { card: now.table.horse })),
  );
}

/** @param {string} player @param {number} total @param {string} money */
function standing(player, total, money, feats = "") {
  const name = box("span.name", player, feats && box("small", feats));
  return box(`li.${ownSeat(player) ? "own" : ""}`, name, box("span.soft", money.replace(/-/g, "−")), water(total));
}

/** @param {Summary} summary */
function summaryView({ subtitle, standings, caution, bills, mine, plan, rest, sections, seal }) {
  return box(
    "div",
    caution && box("p.notice.warning", caution),
    (now.table.mine.length > 0 || mine.length > 0) && ownPaymentsView(mine, bills),
    planView(plan, rest),
    box(
      "section.panel.totals",
      box("h2", subtitle),
      box("ol", ...standings.map(({ player, water, money, feats }) => standing(player, water, money, feats))),
    ),
    box(
      "section.panel.reasons",
      ...sections.flatMap(({ heading, lines }) => [
        box("h2", heading),
        box("ul", ...lines.map((line) => box("li", line))),
      ]),
      box("p.soft", say("seal", { seal })),
    ),
  );
}
