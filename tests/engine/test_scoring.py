import random
import re

import pytest

from engine import DealError, explain, preset, score
from engine.cards import ROW_NAMES
from tests.dealing import CASES, HOUSE_CASES, KILL, NAMES, random_deal, random_rules
from tests.depth import depth

CLASSIC = preset("classic")
SEEDS = range(depth(120, 300))
# These deals hold five 9s, which one pack cannot supply.
FIVE_NINES = ("a mark whose rule is off does nothing", "aces are paid between two fouls")


def play(*hands, **changes):
    rules = CLASSIC.changed({key.replace("__", "."): value for key, value in changes.items()})
    return score(dict(zip(NAMES, hands, strict=False)), rules)


def problems(*hands, **changes):
    with pytest.raises(DealError) as caught:
        play(*hands, **changes)
    return str(caught.value)


@pytest.mark.parametrize("case", CASES + HOUSE_CASES, ids=lambda case: case["shows"])
def test_known_deals(case):
    changes = dict(case["rules"])
    if case["shows"] in FIVE_NINES:
        changes["deck"] = {"packs": 2}
    rules = preset(changes.pop("based_on", "classic")).changed(changes)
    result = score(dict(zip(NAMES, case["hands"], strict=False)), rules)
    assert (list(result.water.values()), result.kitty) == (case["water"], case.get("kitty", 0))


def test_transfers_are_positive_explained_and_sum_to_zero():
    for rng in map(random.Random, SEEDS):
        rules = random_rules(rng)
        result = score(random_deal(rng, rules), rules)
        to_kitty = sum(t.water * ((t.payee == "kitty") - (t.payer == "kitty")) for t in result.transfers)
        assert sum(result.water.values()) + to_kitty == 0
        assert result.kitty == to_kitty
        assert all(t.water > 0 and f"{t.payer} pays {t.payee} {t.water}" in explain(t) for t in result.transfers)


def test_seat_order_changes_nothing():
    for rng in map(random.Random, SEEDS):
        rules = random_rules(rng)
        hands = random_deal(rng, rules)
        moved = dict(rng.sample(list(hands.items()), len(hands)))
        assert score(moved, rules).water == score(hands, rules).water


def test_renaming_suits_changes_nothing():
    for rng in map(random.Random, SEEDS):
        rules = random_rules(rng).changed({"specials.values.one_colour": 0})
        hands = random_deal(rng, rules)
        rename = str.maketrans("shdc", "".join(rng.sample("shdc", 4)))
        renamed = {
            name: re.sub(r"(?<=[2-9TJQKA^])[shdc]", lambda s, rename=rename: s[0].translate(rename), text)
            for name, text in hands.items()
        }
        extra = [suit.translate(rename) for suit in rules.table("deck")["extra_suits"]]
        suits = {
            "horse.card": rules.horse.card.translate(rename),
            "rows.suit_order": rules.rows.suit_order.translate(rename),
        }
        assert score(renamed, rules.changed({"deck.extra_suits": extra, **suits})).water == score(hands, rules).water


def test_duels_give_the_place_table():
    checked = 0
    for rng in map(random.Random, SEEDS):
        rules = random_rules(rng).changed({"rows.paid_at": "table-best", "banker.enabled": False})
        hands = random_deal(rng, rules)
        result = score(hands, rules)
        if len(result.places(0)) < len(hands):
            continue
        checked += 1
        for row, row_name in enumerate(ROW_NAMES):
            places = result.places(row)
            t, _ = rules.worth(row, result.readings[next(iter(places))].rows[row])
            for name, place in places.items():
                average = place + (list(places.values()).count(place) - 1) / 2
                paid = [x for x in result.transfers if x.reason.row == row_name and x.reason.why != "royalty"]
                water = sum(x.water * ((x.payee == name) - (x.payer == name)) for x in paid)
                assert water == (len(hands) + 1 - 2 * average) * t
    assert checked > len(SEEDS) / 6


@pytest.mark.parametrize(
    ("hand", "foul"),
    [
        ("AA9 QQ976 KKK42", True),
        ("QQK QQJ32 99955", True),
        ("QQJ QQJ32 99955", False),
        ("Ah 2s 3c / 8s 8d 4c 4h 9s / Kh Kd Jh Js 3h", False),
        ("234 KK883 KK883", False),
        ("AA* 23457 34568", True),
        ("K2* AQ943 88753", False),
        ("234 AKQ9*f 56789", False),
    ],
)
def test_fouls(hand, foul):
    assert play(hand, "foul", deck__jokers=2).readings["Ann"].foul is foul


def test_suits_never_break_a_tie():
    assert play("As 2c Kc / 99543 / QQQ83", "Ad 2d Kh / TT543 / JJJ87").places(0) == {"Ann": 1, "Ben": 1}


def test_a_front_of_ace_two_three_is_ace_high():
    result = play("Ah 2s 3c / 99543 / QQQ87", "A42 / TT543 / JJJ87")
    assert result.places(0) == {"Ben": 1, "Ann": 2}


@pytest.mark.parametrize(
    ("hand", "special"),
    [
        ("2s3s4s 5s6s7s8s9s TsJsQsKsAs", "suited_dragon"),
        ("234f 56789f TJQKAf", "dragon"),
        ("JJJ QQQKK KKAAA", "all_court"),
        ("QKAf 23456f 45678f", "three_straight_flushes"),
        ("222 22999 9KKKK", "three_quads"),
        ("889 9TTJQ QKKAJ", "all_high"),
        ("223 34556 67784", "all_low"),
        ("2h5d9h 3h3d7hJdKh 4d4h8dThAd", "one_colour"),
        ("222 2555K 999KK", "four_trips"),
        ("222 22559 9JJKK", "five_pairs_and_trips"),
        ("222 25599 JJKKA", "six_pairs"),
        ("AK9f 23468f 2579Jf", "three_flushes"),
        ("A23 A2345 9TJQK", "three_straights"),
        ("KA2 A2345 9TJQK", None),
        ("23* 56789 TJQKA", None),
        ("222 55599 9JJKA", None),
    ],
)
def test_specials(hand, special):
    assert play(hand, "foul", deck__packs=2, deck__jokers=1).readings["Ann"].special == special


def test_a_finer_key_fits_only_its_own_category():
    hands = ("234 AAKK2 99955", "235 QQ764 88876")
    middle = [t.water for t in play(*hands, rows__middle__pair_of_aces=9).transfers if t.reason.row == "middle"]
    assert middle == [1]
    assert play("AA3 KKQQ2 99955", "235 88764 JJJT9", rows__front__pair_of_aces=9).water["Ann"] == 23


def test_the_kitty_makes_up_a_generous_escape():
    result = play("escape", "", "", "", escape__others_get=7)
    assert (list(result.water.values()), result.kitty) == ([-18, 7, 7, 7], -3)


def test_reasons_show_their_arithmetic():
    assert "kill: (3 + 12) × 3 = 45, so Ben pays Ann 42 on top of the 3" in map(explain, play(*KILL).transfers)
    told = map(explain, play("AK2 77773 89TJQf", "QQ2 KK654 AAA53").transfers)
    assert "middle: Ben pays Ann 8, the row is priced by Ann's quads" in told


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        (["+6", "-2", "-1"], "off by 3"),
        (["+6", "foul"], "give every seat a number"),
        (["foul"], "at least two players"),
        (["foul"] * 5, "this deck seats 4"),
        (["foul", ""], "Ben: no hand"),
        (["AKx 88442 AQJ93", "foul"], "type the real card"),
        (["AK7 88442 AQJJ3f", "foul"], "it repeats a rank"),
        (["AhKh7h 88442 AhQhJh9h3h", "foul"], "Ah is here 2 times (Ann 2)"),
        (["Ah2d4c 88442 A9753f", "AdAs6c 55662 Kh9c7s3d3s"], "other rows hold cards that it needs"),
    ],
)
def test_deals_that_cannot_be(hands, message):
    assert message in problems(*hands)


def test_a_miscount_says_which_rank_is_short():
    told = problems(*KILL[:3], "Q97 98554 AJT62f")
    assert told == "Dao: five 9s (Ann 1, Ben 2, Dao 2) and only three 8s: is one of the 9s an 8?"


def test_flushes_that_fit_alone_may_not_fit_together():
    # Both need an ace, and only the ace of diamonds is free of the typed king and queen of clubs.
    hands = ("AsAh4c 88442 AK975f", "KcQc3s 55662 AQJT7f")
    assert "Ben: the back AQJT7f cannot be of one suit" in problems(*hands)
    assert play(hands[0], hands[1].replace("Qc", "Qh")).kitty == 0
