"""Random rules and deals for property tests."""

import json
from collections import Counter
from pathlib import Path

from engine import PRESETS, preset
from engine.cards import Card, Claim, Hand, Row
from engine.ranking import read_row
from engine.rule_keys import KEYS

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
SAMPLES = sorted((ROOT / "sample_sessions").glob("*.txt"))
CASES = json.loads((DATA / "cases.json").read_text("utf-8"))
NAMES = ["Ann", "Ben", "Cho", "Dao", "สมศักดิ์", "王小明", "[/", "Big C (host)"]


def random_rules(rng):
    changes = {}
    for name, key in KEYS.items():
        if rng.random() < (0.5 if name.startswith("deck") else 0.25):
            values = [*key.choices, *(rng.sample(key.numbers[:6], 2) if key.numbers else ())]
            changes[name] = rng.choices("shdc", k=rng.randrange(3)) if key.suits else rng.choice(values)
    return preset(rng.choice(PRESETS)).changed(changes)


def shuffled_hands(rng, rules, players):
    deck = list(Counter(rules.deck).elements())
    rng.shuffle(deck)
    return [deck[at * 13 : at * 13 + 13] for at in range(players)]


def roughly_laid(cards, rules):
    """Sets go to the back, which is legal most of the time."""
    ranks = Counter(card.rank for card in cards)
    cards = sorted(cards, key=lambda card: (ranks[card.rank], card.rank))
    longs = sorted((Row.of(cards[3:8]), Row.of(cards[8:])), key=lambda row: read_row(row, rules.rows.wheel))
    return Hand((Row.of(cards[:3]), *longs))


def ranks_only(hand):
    rows = (Row.of([Card(card.rank) for card in row.cards], row.suited) for row in hand.rows)
    return Hand(tuple(rows), hand.claim)


def random_deal(rng, rules, names=None):
    names = names or NAMES[: rng.randint(2, rules.seats)]
    hands = {}
    for name, cards in zip(names, shuffled_hands(rng, rules, len(names)), strict=True):
        hand = roughly_laid(cards, rules)
        if rng.random() < 0.1:
            hand = Hand.of(cards)
        hand = Hand(hand.rows, rng.choice([*Claim, Claim.NONE, Claim.NONE]))
        hands[name] = rng.choices([str(hand), str(ranks_only(hand)), "foul", "escape"], [30, 30, 2, 1])[0]
    return hands
