// A picture of the table: as its photographer looks it over, as the others are asked about it, and beside its deal.

import { box, button, make } from "../dom.js";
import { cardName, cardsIn, cardsView, isWhole, plainSigns, ROWS } from "../hand/cards.js";
import { nothingLaid } from "../hand/hands.js";
import { currentShot, now, ownSeat } from "../state.js";
import { say, water } from "../words.js";

/** @param {string} digest @param {import("../dom.js").Child[]} over */
function pictureView(digest, ...over) {
  const source = `api/pictures/${digest}.jpg`;
  const picture = make("img", { src: source, alt: say("tablePicture"), "data-key": digest });
  return box("div.picture", over.length ? picture : make("a", { href: source }, picture), ...over);
}

/** Sets something over a place in the picture. @param {HTMLElement} element @param {Point} place */
function over(element, [x, y]) {
  const percent = (/** @type {number} */ part) => `${Math.round(Math.min(Math.max(part, 0.06), 0.94) * 100)}%`;
  Object.assign(element.style, { left: percent(x), top: percent(y) });
  return element;
}

/** @param {Laid} hand */
function laidView(hand) {
  if (hand.word) return box("p", say(hand.word));
  const empty = { rank: "", suit: "", doubtful: true };
  const rows = ROWS.map(({ from, to }, row) =>
    Array.from({ length: to - from }, (_, at) => cardsIn(hand, row)[at] ?? empty),
  );
  return box("div.laid", ...rows.map((cards) => box("div", cardsView(cards))));
}

/** The pictures from which a deal was booked. @param {Deal} deal */
export function keptView({ pictures }) {
  return pictures.length > 0 && box("section.panel.kept", ...pictures.map((digest) => pictureView(digest)));
}

export function shootButton() {
  const { offers, mine, shown, locked } = now.table;
  const label = say(now.photographing ? "photographing" : "shootTable");
  return (
    offers.photo &&
    mine.length > 0 &&
    button(".wide.shoot", ["shoot"], { disabled: now.photographing || shown || locked }, label)
  );
}

/** Whether this phone has a picture to look over, and so shows nothing else. */
export function isLookingOver() {
  const { pictured, seats, problems } = now.table;
  const isSeated = currentShot()?.id && seats.every((seat) => seat.in) && !problems.length;
  return Boolean(currentShot()) && !pictured && !isSeated;
}

/** @param {Shot} shot */
export function shotView({ picture, hands, trouble }) {
  const names = hands.map(
    (hand, at) => hand.at && over(button(".name", ["nameHand", `${at}`], {}, hand.player), hand.at),
  );
  const marks = hands.flatMap((hand, at) =>
    hand.cards.map((card, place) => {
      const label = `${hand.player}: ${say("doubtful", { card: card.rank ? cardName(card) : say("empty") })}`;
      return (
        card.doubtful && card.at && over(button(".mark", ["mend", `${at} ${place}`], { "aria-label": label }), card.at)
      );
    }),
  );
  const isShort = hands.some((hand) => hand.cards.length && !isWhole(hand));
  const hasDoubts = hands.some((hand) => hand.cards.some((card) => card.doubtful));
  const warnings = [...now.table.notices, ...now.table.problems, isShort && trouble, hasDoubts && say("checkMarked")];
  return box(
    "div.board.shot",
    box(
      "div",
      pictureView(picture, ...names, ...marks),
      box(
        "div.keys",
        button("", ["turnNames"], {}, say("turnNames")),
        button("", ["reverseNames"], {}, say("reverseNames")),
      ),
      ...warnings.map((warning) => warning && box("p.notice.warning", plainSigns(warning))),
    ),
    box(
      "div",
      ...hands.map(seatView),
      box("div.keys", button("", ["shoot"], {}, say("again")), button("", ["dropShot"], {}, say("dropShot"))),
    ),
  );
}

/** @param {Hand} hand @param {number} at */
function seatView(hand, at) {
  const name = hand.player;
  if (hand.cards.length || hand.word) {
    return button(
      ".wide.seen",
      ["mend", `${at}`],
      { "aria-label": say("change", { name }) },
      box("b", name),
      laidView(hand),
    );
  }
  const ways = [
    button("", ["shootSeat", `${at}`], { disabled: now.photographing }, say("camera")),
    button("", ["mend", `${at}`], {}, say("tapIn")),
  ];
  return box("div.panel.unseen", box("p", say("notSeen", { name })), box("div.keys", ...ways));
}

/** @param {Shot} shot */
export function offerButton({ hands }) {
  const isReady = hands.every((hand) => isWhole(hand) || !hand.cards.length) && hands.filter(isWhole).length > 1;
  return button(
    ".main.wide",
    ["offer"],
    { disabled: !isReady || now.photographing },
    say(now.photographing ? "photographing" : "offer"),
  );
}

/** The picture that waits to be agreed, with this phone's question first. @param {Pictured} pictured */
export function picturedView({ id, by, pictures, hands, missing, awaited, on_left, is_agreed }) {
  const seat = (/** @type {Pictured["hands"][number]} */ hand) =>
    box(
      "div.seat",
      box("div.who", box("h3", hand.player), hand.water !== null && water(hand.water)),
      laidView({ ...nothingLaid(), ...hand.laid }),
    );
  const answer = (/** @type {string} */ player, /** @type {boolean} */ yes, /** @type {string} */ label) =>
    button("", ["agree", JSON.stringify([id, player, yes])], {}, say(label));
  const [name, differs] = now.table.asked_of_picture[0] ?? [];
  const asked = hands.find((hand) => hand.player === name);
  const sent = name && differs && ownSeat(name)?.hand;
  const left = new Map(on_left).get(name) ?? "";
  const question = asked && [
    box("h2", say(differs ? "sentAnother" : "isYours", { name: asked.player })),
    left && box("h2", say("isOnLeft", { name: left })),
    seat(asked),
    sent && box("div.seat", box("h3", say("youSent")), laidView({ ...nothingLaid(), ...sent.laid })),
    box("div.keys", answer(asked.player, true, differs ? "useSeen" : "yes"), answer(asked.player, false, "no")),
  ];
  let waits = say(by && !is_agreed ? "waitsForYes" : "waitsForTable");
  if (awaited.length) waits = say("waitsForObjector", { names: awaited.join(", ") });
  if (missing.length) waits = say("waitsFor", { names: missing.join(", ") });
  const own = now.table.mine[0]?.player;
  const waiting = [
    box("h2", waits),
    own && box("div.keys", answer(own, false, currentShot()?.id === id ? "changeShot" : "objection")),
  ];
  return make(
    "section.panel.pictured",
    { role: "status", "data-key": id },
    ...(question || waiting),
    pictureView(pictures[0], ...hands.map((hand) => hand.at && over(box("span.name", hand.player), hand.at))),
    ...hands.filter((hand) => hand !== asked).map(seat),
  );
}
