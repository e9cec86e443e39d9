import random
from itertools import combinations

import numpy as np
import pytest

from club.domain.reports.review import left_out
from engine import DealError, preset
from engine.advice import advise
from engine.advice.arrangements import Arrangements
from engine.advice.opponents import deal_opponents
from engine.advice.tables import FOUL, ranking
from engine.advice.water import fast_water
from engine.cards import Hand, Row
from engine.notation.hands import parse_cards, parse_hand
from engine.scoring.scorer import read_hand, score_plays
from tests.dealing import NAMES, random_rules, roughly_laid, shuffled_hands
from tests.depth import depth

CLASSIC = preset("classic")


def orders(hand, rules):
    reading = read_hand(hand, rules)
    return [FOUL if reading.foul else ranking(rules.order, 0).order[row] for row in reading.rows]


def test_fast_scoring_equals_the_engine():
    feats = set()
    for rng in map(random.Random, range(depth(40, 120))):
        rules = random_rules(rng).changed({"specials.enabled": False})
        rules = rules.changed({key: dict(CLASSIC.settings)[key] for key in left_out(rules)})
        for _ in range(12):
            dealt = shuffled_hands(rng, rules, rng.randint(2, rules.seats))
            mine, *others = (roughly_laid(cards, rules) for cards in dealt)
            if not (others := [hand for hand in others if read_hand(hand, rules).sound]):
                continue
            tries = [mine, Hand((mine.rows[0], mine.rows[2], mine.rows[1]))]
            theirs = np.array([[orders(hand, rules) for hand in others]], np.int16)
            fast = fast_water(np.array([orders(hand, rules) for hand in tries], np.int16), theirs, rules)
            for hand, water in zip(tries, fast[:, 0], strict=True):
                result = score_plays(dict(zip(NAMES, [hand, *others], strict=False)), rules)
                assert water == result.water["Ann"], f"engine/advice/water.py misses a rule among {rules.changes}"
                feats |= {(event.feat, event.player == "Ann") for event in result.events}
    assert feats >= {
        ("kill", True),
        ("kill", False),
        ("sweep", True),
        ("foul", True),
        ("swept_by_all", True),
        ("swept_by_all", False),
    }


@pytest.mark.parametrize("jokers", range(5))
def test_arrangements_rank_as_the_engine_does(jokers):
    rng = random.Random(jokers)
    changes = {
        "deck.jokers": 4,
        "deck.packs": 2,
        "rows.paired_flush": jokers % 2 == 0,
        "rows.wheel": rng.choice(["second", "lowest"]),
    }
    rules = CLASSIC.changed(changes | {"specials.enabled": False})
    cards = rng.sample([rank + suit for rank in "2345789TJQKA" for suit in "shh"], 13 - jokers)
    ways = Arrangements(parse_cards(" ".join(cards + ["*"] * jokers)), rules)
    assert ways.orders.shape == (3, 72_072)
    for way in rng.sample(range(72_072), 400):
        expected, found = orders(ways.laid(way), rules), ways.orders[:, way].tolist()
        assert found == expected or found[0] == expected[0] == FOUL


def test_nothing_legal_is_better_than_every_unbeaten_arrangement():
    hand = parse_cards("As Ks 9s 4s 2s Ah Kd 9c 9d 5h 3c Qd Jh")
    ways = Arrangements(hand, CLASSIC)
    unbeaten = ways.orders[:, ways.unbeaten()].T
    for back in random.Random(1).sample(list(combinations(hand.cards, 5)), 60):
        rest = [card for card in hand.cards if card not in back]
        for middle in combinations(rest, 5):
            front = [card for card in rest if card not in middle]
            laid = orders(Hand(tuple(map(Row.of, (front, middle, back)))), CLASSIC)
            assert (unbeaten >= laid).all(1).any()


def test_opponents_never_foul():
    rules = CLASSIC.changed({"deck.jokers": 4, "deck.packs": 2})
    left = [card for card, copies in rules.deck.items() for _ in range(copies)]
    rows = deal_opponents(left, rules, 7, 100)
    assert (np.diff(rows) >= 0).all()


def test_the_same_cards_give_the_same_advice_in_any_order():
    cards = ["3c", "3d", "3s", "9c", "9d", "9s", "Qh", "5h", "As", "Js", "8s", "6s", "4s"]
    first, second = (advise(parse_cards(" ".join(order)), CLASSIC, 4) for order in (cards, cards[::-1]))
    assert first.options == second.options
    assert [len(set(row.ranks)) for row in first.options[0].hand.rows] == [1, 3, 5]
    water = [option.expected_water for option in first.options]
    assert water == sorted(water, reverse=True)
    assert len({tuple(row.category for row in option.reading.rows) for option in first.options}) == 3


def test_a_special_is_found_and_weighed_against_playing_plain():
    dragon = advise(parse_cards("2s 3h 4d 5c 6s 7h 8d 9c Ts Jh Qd Kc As"), preset("zhejiang"), 4).options[0]
    assert (dragon.reading.special, dragon.expected_water, str(dragon.hand)[-1]) == ("dragon", 78, "!")
    flushes = advise(parse_cards("2h 5h 9h 3d 4d 8d Td Kd 2c 6c 7c Jc Qc"), CLASSIC, 4)
    assert flushes.options[0].reading.special == "three_flushes"
    strong = advise(parse_cards("AAAAKKKKQQJJ2"), CLASSIC, 4)
    assert strong.special.reading.special == "six_pairs"
    assert str(strong.options[0].hand).endswith("plain")


def test_without_suits_only_proven_flushes_are_used():
    assert all("f" not in str(option.hand) for option in advise(parse_cards("AK788442AQJ93"), CLASSIC, 4).options)
    assert str(advise(parse_hand("AK7 88442 AQJ93f"), CLASSIC, 4).options[0].hand).endswith("AQJ93f")


def test_a_foul_is_weighed_as_a_foul():
    advice = advise(parse_hand("AA9 QQ976 KKK42"), CLASSIC, 4)
    assert advice.as_laid.expected_water <= -18
    assert advice.options[0].reading.sound


@pytest.mark.parametrize(("cards", "players"), [("AAAAAKKQQJJ23", 4), ("AK788442AQJ93", 5), ("AK788442AQJ9*", 4)])
def test_cards_or_tables_that_the_deck_cannot_supply(cards, players):
    with pytest.raises(DealError):
        advise(parse_cards(cards), CLASSIC, players)
