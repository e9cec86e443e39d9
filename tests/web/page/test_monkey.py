"""A seeded monkey taps, reloads and drops the network on the phones."""

import random

import pytest

from club.ledger.sessions import sessions
from engine.cards import Hand
from engine.notation.hands import parse_hand
from engine.wording.hands import rank_sign
from tests.dealing import FOUR, KILL, PLAIN, SWEEP
from tests.depth import depth
from tests.web.browser import Phone, expect
from tests.web.serving import served, start_night

# Notes, by deal, the hand that stood over "Sent" or "Sending", and each warning. It outlasts reloads in window.name.
WITNESS = """addEventListener("DOMContentLoaded", () => new MutationObserver(() => {
  const seen = JSON.parse(window.name || '{"sent": {}, "warned": []}');
  const text = (selector) => [...document.querySelectorAll(selector)].map((found) => found.textContent).join(" ");
  const deal = text("header p").match(/Deal (\\d+)/)?.[1];
  const hand = text(".word h2") ? "foul" : text(".hand .rank");
  if (/^(Sent|Sending)/.test(text(".send"))) seen.sent[deal] = hand;
  const warned = text(".late h2").match(/Deal (\\d+) was booked with another hand/)?.[1];
  if (warned && !seen.warned.includes(warned)) seen.warned.push(warned);
  window.name = JSON.stringify(seen);
}).observe(document.body, { subtree: true, childList: true, characterData: true }));"""
# Each plays a move in the page, as a thumb would, if the buttons for it are there.
MOVES = """([move, ranks, flushes, pick]) => {
  const all = (selector) => [...document.querySelectorAll(selector)].filter((button) => !button.disabled);
  const press = (selector, at = 0) => all(selector).at(at % all(selector).length)?.click();
  const laid = () => all(".hand .rank").map((rank) => rank.textContent);
  const key = (rank) => press(`[data-do=rank][data-with="${rank}"]`);
  if (all("dialog[open] button").length) {
    const answers = all("dialog[open] button").filter((button) => button.innerText !== "Escape");
    return (move === "finish" ? answers.at(-1) : answers[pick % answers.length]).click();
  }
  if (all(".late").length) return press(".late button", pick);
  if (move === "any") return press("button:not([data-do=camera], [data-do=language], [data-do=seats])", pick);
  if (!all(".hand").length) press("[data-do=table]"), press("[data-do=enter]");
  if (move === "foul") return press("[data-do=more]");
  if (move === "swap" && laid().length === 13) {
    const [one, other] = [pick % 3, 3 + (pick % 10)].map((place) => [place, laid()[place]]);
    for (const [[place], [, rank]] of [[one, other], [other, one]]) press("[data-do=choose]", place), key(rank);
  } else if (all(".hand").length && (move === "finish" || all(".send").length || laid().length < 13)) {
    if (move === "finish" && laid().join() === ranks.join() && !all(".send").length) return press("[data-do=table]");
    for (let left = 16; left--; ) press("[data-do=erase]");
    ranks.forEach(key);
    all(".flush").forEach((flush, row) => flush.ariaChecked !== `${flushes[row]}` && flush.click());
  }
  press(".send");
}"""

NAMES = depth(FOUR[:2], FOUR)


@pytest.fixture
def server(ledger):
    start_night(ledger, NAMES)
    with served(ledger) as running:
        yield running


def move(phone, kind, hand, rng):
    rows = parse_hand(hand).rows
    ranks = [rank_sign(card.rank) for row in rows for card in row.cards]
    phone.page.evaluate(MOVES, [kind, ranks, [row.marked for row in rows], rng.randrange(1000)])


def as_shown(text):
    play = parse_hand(text)
    return " ".join(rank_sign(card.rank) for card in play.cards) if isinstance(play, Hand) else text


@pytest.mark.parametrize("seed", range(depth(1, 12)))
def test_what_a_phone_last_showed_as_sent_is_what_the_ledger_has_or_it_says_otherwise(browser, server, ledger, seed):
    rng, offline, deals = random.Random(seed), set(), depth(2, 6)
    phones = [Phone(browser, server.link, name, script=WITNESS) for name in NAMES]

    def booked():
        return sessions.by_number(ledger, 1).head.last_deal

    def set_offline(phone, is_offline):
        phone.context.set_offline(is_offline)
        (offline.add if is_offline else offline.discard)(phone)

    for _ in range(5000):
        if (number := booked()) >= deals:
            break
        seat = rng.randrange(len(NAMES))
        phone, hand = phones[seat], (SWEEP, KILL, PLAIN)[number % 3][seat]
        kind = rng.choices(["finish", "swap", "foul", "any", "network", "reload"], [8, 4, 1, 3, 3, 0.4])[0]
        if kind == "network":
            set_offline(phone, phone not in offline and rng.random() < 0.6)
        elif kind != "reload":
            move(phone, kind, hand, rng)
        elif phone not in offline:
            phone.reload()
    assert booked() >= deals

    for name, phone in zip(NAMES, phones, strict=True):
        set_offline(phone, False)
        for deal in sessions.load(ledger, 1).deals[:deals]:
            shown = phone.page.evaluate("JSON.parse(window.name).sent")[str(deal.number)]
            if shown != as_shown(deal.deal.lines[name]):
                while not phone.page.evaluate(f"JSON.parse(window.name).warned.includes('{deal.number}')"):
                    expect(phone.page.locator(".late")).to_be_attached()  # perhaps of an earlier deal
                    phone.page.evaluate("document.querySelector('[data-do=acceptLate]')?.click()")
        assert phone.faults == []
