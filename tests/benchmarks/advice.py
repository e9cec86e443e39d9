"""How fast advice is, and what it gains over a greedy player."""

import random
import subprocess
import sys
from itertools import combinations
from statistics import mean, stdev

import treys

from engine import preset
from engine.advice import advise
from engine.cards import Hand, Row
from engine.ranking import strength
from engine.scoring.scorer import score_plays
from tests.benchmarks.measure import medians, report, report_figure, seconds
from tests.dealing import FOUR, shuffled_hands

CLASSIC = preset("classic")
DEALS = 2000


def treys_loop(evaluator, hand):
    """Lists the arrangements whose back is no weaker than their middle. It does not even look at fronts."""
    cards = [treys.Card.new(str(card)) for card in hand.cards]
    ranks = {five: evaluator.evaluate(list(five), []) for five in combinations(cards, 5)}
    return [
        (back, middle)
        for back in ranks
        for middle in combinations([card for card in cards if card not in back], 5)
        if ranks[back] <= ranks[middle]
    ]


def _strength(cards):
    return strength(tuple([card.rank for card in cards]), len({card.suit for card in cards}) == 1, CLASSIC.order)


def greedy(cards):
    """The best category and lead rank for the back, then the middle, with the lowest cards that make it."""

    def choices(cards):
        rows = {five: _strength(five) for five in combinations(cards, 5)}
        return sorted(rows, key=lambda five: (-rows[five].category, -rows[five].ranks[0], rows[five].ranks))

    cards = sorted(cards)
    for back in choices(cards):
        for middle in choices(rest := [card for card in cards if card not in back]):
            front = [card for card in rest if card not in middle]
            rows = (front, *sorted((middle, back), key=_strength))
            if _strength(front) <= _strength(rows[1]):
                return Hand(tuple(map(Row.of, rows)))
    raise AssertionError("every hand has a legal arrangement")


def run():
    rng, evaluator = random.Random(2), treys.Evaluator()
    hands = [Hand.of(shuffled_hands(rng, CLASSIC, 1)[0]) for _ in range(101)]
    advise(hands.pop(), CLASSIC, 4)
    ours, theirs = iter(hands), iter(hands)
    warm, loop = medians(
        len(hands),
        lambda: seconds(lambda: advise(next(ours), CLASSIC, 4)),
        lambda: seconds(lambda: treys_loop(evaluator, next(theirs))),
    )
    report("advise a hand, against a plain treys loop", warm, loop, 1)
    report_figure("advise a hand, warm", f"{warm * 1e3:.1f} ms", "30 ms", warm < 0.03)
    command = [sys.executable, "-m", "club", "advise", *map(str, hands[0].cards)]
    (cold,) = medians(5, lambda: seconds(lambda: subprocess.run(command, capture_output=True, check=True)))
    report_figure("`club advise`, from a cold start", f"{cold:.2f} s", "1 s", cold < 1)

    gains = []
    for _ in range(DEALS):
        table = dict(zip(FOUR, map(greedy, shuffled_hands(rng, CLASSIC, 4)), strict=True))
        advised = table | {"Ann": advise(table["Ann"], CLASSIC, 4).options[0].hand}
        gains.append(score_plays(advised, CLASSIC).water["Ann"] - score_plays(table, CLASSIC).water["Ann"])
    figure = f"{mean(gains):.2f} ± {stdev(gains) / DEALS**0.5:.2f}"
    report_figure(f"water a deal gained over greedy, {DEALS:,} deals", figure, "3.5", mean(gains) >= 3.5)
