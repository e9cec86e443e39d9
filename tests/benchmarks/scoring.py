"""Reading, verifying and scoring a deal, against treys ranking its eight long rows from text."""

import random
import re
import subprocess
import sys
from collections import Counter
from functools import partial

import treys

from club.domain.money.settle import plan
from engine import preset, score
from tests.benchmarks.measure import medians, report, report_figure, seconds
from tests.dealing import FOUR, FRIDAY, ranks_only, roughly_laid, shuffled_hands

CLASSIC = preset("classic")


def fresh_deals(rng, count):
    for _ in range(count):
        yield {
            name: roughly_laid(cards, CLASSIC)
            for name, cards in zip(FOUR, shuffled_hands(rng, CLASSIC, 4), strict=True)
        }


def score_all(deals):
    for deal in deals:
        score(deal, CLASSIC).water  # noqa: B018 - the sum is part of the work


def rank_all(evaluator, deals):
    for deal in deals:
        for hand in deal.values():
            for row in hand.split(" / ")[1:]:
                evaluator.evaluate([treys.Card.new(card) for card in row.split()], [])


def each_deal(work, batches, spell):
    """Times `work` on the next batch at each call, so that no deal is seen twice."""
    texts = iter([[{name: str(spell(hand)) for name, hand in deal.items()} for deal in batch] for batch in batches])
    return lambda: seconds(lambda: work(next(texts))) / len(batches[0])


def run():
    rng = random.Random(1)
    batches = [list(fresh_deals(rng, 400)) for _ in range(25)]
    full, ranks, baseline = medians(
        len(batches),
        each_deal(score_all, batches, str),
        each_deal(score_all, batches, ranks_only),
        each_deal(partial(rank_all, treys.Evaluator()), batches, str),
    )
    report("parse, verify and score a deal in full cards", full, baseline, 5)
    report("the same deal in ranks only", ranks, baseline, 5)

    amounts = [rng.randint(-(10**6), 10**6) for _ in range(15)]
    time = seconds(lambda: plan(Counter({(str(at), ""): n for at, n in enumerate([*amounts, -sum(amounts)])})))
    report_figure("fewest payments for 16 parties", f"{time:.2f} s", "1 s", time < 1)

    for args in (["score", str(FRIDAY)], ["rules"], ["--help"]):
        imports = subprocess.run(
            [sys.executable, "-X", "importtime", "-m", "club", *args], capture_output=True, check=True
        )
        heavy = set(re.findall(r"\| +(textual|sqlmodel|numpy)\b", imports.stderr.decode()))
        report_figure(f"heavy libraries that `club {args[0]}` loads", ", ".join(heavy) or "none", "none", not heavy)
