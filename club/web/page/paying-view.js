// Settling up: what this phone pays or gets, with a code to save, and everyone's plan.

import { box, make } from "./dom.js";
import { say } from "./words.js";

/** @param {OwnPayment[]} payments */
export function ownPaymentsView(payments) {
  const isSquare = payments.every((payment) => payment.paid);
  return box("section.panel.due", isSquare && box("p", say("square")), ...payments.flatMap(ownPayment));
}

/** @param {OwnPayment} payment */
function ownPayment({ text, money, pays, paid, code }) {
  if (paid) return [box("p.paid", text, tick())];
  const line = box("p", text, box(`b.${pays ? "loss" : "gain"}`, money));
  if (!code) return [line];
  const what = `${text} ${money}`;
  return [
    line,
    box(
      "figure.code",
      make("img", { src: code.picture, alt: say("codeFor", { what }), "data-key": code.picture }),
      box("figcaption", code.to),
      make("a.save", { href: code.picture, download: `${what}.png` }, say("saveCode")),
      box("small", say("saveAbout")),
      box("small", code.advice),
    ),
  ];
}

/** @param {Summary["plan"]} plan */
export function planView(plan) {
  const lines = plan.map(({ text, paid }) => box(paid ? "li.paid" : "li", text, paid && tick()));
  return lines.length > 0 && box("section.panel.plan", box("h2", say("plan")), box("ul", ...lines));
}

function tick() {
  return make("b.gain", { role: "img", "aria-label": say("paid") }, "✓");
}
