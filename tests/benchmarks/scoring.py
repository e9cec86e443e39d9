"""Reading, verifying and scoring a deal, against treys ranking its eight long rows from text."""

import random
import re
import subprocess
import sys
from collections import Counter

import treys

from club.domain.settle import plan
from engine import preset, score
from tests.benchmarks.measure import medians, report, report_figure, seconds
from tests.dealing import FOUR, FRIDAY, roughly_laid, shuffled_hands

CLASSIC = preset("classic")


def fresh_deals(rng, count):
    for _ in range(count):
        yield {
            name: roughly_laid(cards, CLASSIC)
            for name, cards in zip(FOUR, shuffled_hands(rng, CLASSIC, 4), strict=True)
        }


def run():
    evaluator, rng = treys.Evaluator(), random.Random(1)
    batches = [[{name: str(hand) for name, hand in deal.items()} for deal in fresh_deals(rng, 400)] for _ in range(25)]
    ours, theirs = iter(batches), iter(batches)

    def score_batch():
        for deal in next(ours):
            score(deal, CLASSIC).water  # noqa: B018 - the sum is part of the work

    def rank_batch():
        for deal in next(theirs):
            for hand in deal.values():
                for row in hand.split(" / ")[1:]:
                    evaluator.evaluate([treys.Card.new(card) for card in row.split()], [])

    times = medians(len(batches), lambda: seconds(score_batch) / 400, lambda: seconds(rank_batch) / 400)
    report("parse, verify and score a deal", *times, 5)

    amounts = [rng.randint(-(10**6), 10**6) for _ in range(15)]
    time = seconds(lambda: plan(Counter({(str(at), ""): n for at, n in enumerate([*amounts, -sum(amounts)])})))
    report_figure("fewest payments for 16 parties", f"{time:.2f} s", "1 s", time < 1)

    for args in (["score", str(FRIDAY)], ["rules"], ["--help"]):
        imports = subprocess.run(
            [sys.executable, "-X", "importtime", "-m", "club", *args], capture_output=True, check=True
        )
        heavy = set(re.findall(r"\| +(textual|sqlmodel|numpy)\b", imports.stderr.decode()))
        report_figure(f"heavy libraries that `club {args[0]}` loads", ", ".join(heavy) or "none", "none", not heavy)
