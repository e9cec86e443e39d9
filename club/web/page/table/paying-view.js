// Settling up: what this phone pays or gets, with a code to save, and everyone's plan.

import { box, button, make } from "../dom.js";
import { say, withMinus } from "../words.js";

// Its downloads go to Files, where no bank's app looks for a picture.
const IS_IPHONE = /iPhone|iPad/.test(navigator.userAgent);

/** @param {OwnPayment[]} payments @param {string[]} bills */
export function ownPaymentsView(payments, bills) {
  const isSquare = payments.every((payment) => payment.paid);
  return box(
    "section.panel.due",
    isSquare && box("p", say("square")),
    ...payments.flatMap(ownPayment),
    ...bills.map((bill) => box("p.bill", withMinus(bill))),
  );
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
      !IS_IPHONE && make("a.save", { href: code.picture, download: `${what}.png` }, say("saveCode")),
      box(IS_IPHONE ? "p" : "small", say("holdCode")),
      box("small", say("saveAbout")),
      box("small", code.advice),
    ),
  ];
}

/** @param {Summary["plan"]} plan @param {string} rest */
export function planView(plan, rest) {
  const lines = plan.map(({ text, paid }) => box(paid ? "li.paid" : "li", text, paid && tick()));
  const copy = plan.some(({ paid }) => !paid) && button(".wide", ["copy"], {}, say("copy"));
  if (!lines.length && !rest) return false;
  return box("section.panel.plan", box("h2", say("plan")), box("ul", ...lines), rest && box("p.soft", rest), copy);
}

/** Copies the plan as a selection, since plain http has no clipboard API. @param {Summary} summary */
export function copyPlan({ plan, rest }) {
  const field = document.createElement("textarea");
  const due = plan.filter(({ paid }) => !paid).map(({ text }) => text);
  field.value = [say("plan"), ...due, rest].join("\n").trim();
  field.readOnly = true;
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  return isCopied ? say("copied") : field.value;
}

function tick() {
  return make("b.gain", { role: "img", "aria-label": say("paid") }, "✓");
}
