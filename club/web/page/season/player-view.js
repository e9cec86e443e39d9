// A player's own page, which opens under its button once they have stopped playing.

import { box, button, make } from "../dom.js";
import { cardsView } from "../hand/cards.js";
import { call } from "../net.js";
import { changed, now } from "../state.js";
import { say, withMinus } from "../words.js";

const PATIENCE = 60000; // ms; the laptop weighs for one phone at a time

/** @type {{ player: string, page?: PlayerPage, error?: string } | null} */
let opened = null;

export function playersView() {
  const { trusted, ended, left } = now.table;
  const panels = trusted
    .filter((player) => ended || left.includes(player))
    .map((player) => {
      const own = opened?.player === player ? opened : null;
      return box(
        "section.panel.reasons.player",
        button(".wide", ["ownPage", player], { "aria-expanded": `${Boolean(own)}` }, say("ownPage", { name: player })),
        own && make("p.soft", { role: "status" }, own.error ?? own.page?.weighing ?? "…"),
        ...(own?.page ? pageView(own.page) : []),
      );
    });
  return box("div", ...panels);
}

/** @param {PlayerPage} page */
function pageView({ headline, trend, sections, costliest, notes }) {
  const list = (/** @type {string[]} */ lines) => box("ul", ...lines.map((line) => box("li", withMinus(line))));
  return [
    box("h2", withMinus(headline)),
    trendView(trend),
    ...sections.flatMap(({ heading, lines }) => [box("h2", heading), list(lines)]),
    costliest.length > 0 && box("h2", say("costliest")),
    ...costliest.map(({ told, ways }) => box("div.costly", box("p", withMinus(told)), ...ways.flatMap(wayView))),
    list(notes),
  ];
}

/** @param {PlayerPage["costliest"][number]["ways"][number]} way */
function wayView({ label, rows }) {
  const laid = rows.map(({ cards, flush }) => box(`div.${flush && "suited"}`, cardsView(cards), box("p", flush)));
  return [box("small", label), box("div.laid", ...laid)];
}

/** Draws the running water as a line, over a line at zero. @param {number[]} trend */
function trendView(trend) {
  const [low, high] = [Math.min(...trend), Math.max(...trend)];
  const chart = svg("svg", { viewBox: `0 ${-high} ${trend.length - 1} ${high - low || 1}`, role: "img" });
  chart.setAttribute("preserveAspectRatio", "none");
  chart.setAttribute("aria-label", say("trend"));
  for (const line of [trend.map(() => 0), trend]) {
    chart.append(svg("polyline", { points: line.map((water, night) => `${night},${-water}`).join(" ") }));
  }
  return chart;
}

/** @param {string} tag @param {Record<string, string>} attributes */
function svg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Opens or closes the page. It asks again for as long as the laptop gets on with weighing. @param {string} player */
export async function ownPage(player) {
  const own = (opened = opened?.player === player ? null : /** @type {typeof opened} */ ({ player }));
  for (let left = Infinity; own && own === opened && left; changed()) {
    const reply = await call({ method: "GET", path: `api/player?name=${encodeURIComponent(player)}` }, PATIENCE);
    if (reply?.status !== 200) {
      own.error = reply?.body.error ?? say("unreached");
      return;
    }
    own.page = /** @type {PlayerPage} */ (/** @type {unknown} */ (reply.body));
    left = own.page.to_weigh < left ? own.page.to_weigh : 0;
  }
}
