"""From indices to a whole deal, with no nets."""

from cmath import rect
from dataclasses import replace
from itertools import permutations
from math import tau
from random import Random

import numpy as np
import pytest

pytest.importorskip("onnxruntime")

from club.photo.deals import deal_on
from club.photo.flat import Flat
from club.photo.names import ONE_PACK, TWO_PACKS, cheapest_pairing
from engine.cards import CARDS, JOKER
from tests.photo.laid import NAMES, TOP_LEFT, index, laid

STACKED, SIDE_BY_SIDE = (-30 - 240j, -60 - 120j, -60), (-300, -110, 140)


def dealt(players, packs=1):
    cards = Random(players).sample(NAMES * packs, 13 * players)
    rows = [(cards[at : at + 3], cards[at + 3 : at + 8], cards[at + 8 : at + 13]) for at in range(0, len(cards), 13)]
    return [" / ".join(map(" ".join, hand)) for hand in rows]


FOUR = dealt(4)
FIRST, SECOND = FOUR[0].split()[0], FOUR[1].split()[5]  # in a front, and in a middle


def table(hands, starts=STACKED, radius=480, **more):
    """The first hand is at the picture's foot, and the rest follow clockwise."""
    indices = []
    for seat, hand in enumerate(hands):
        turn = rect(1, seat * tau / len(hands))
        indices += laid(hand, [start + radius * 1j for start in starts], turn=turn, last=(TOP_LEFT,))
    return Flat(indices, np.array([[1, 0, 1000], [0, 1, 1000], [0, 0, 2000]]), **more)


def without(*cards, hands=FOUR):
    return [" ".join("-" if word in cards else word for word in hand.split()) for hand in hands]


def misread(flat, card, **odds):
    indices = [index(i.centre, i.down, **odds) if NAMES[i.odds.argmax()] == card else i for i in flat.indices]
    return replace(flat, indices=indices)


def marked(reading):
    return sorted(str(card) for hand in reading.hands for card in hand.doubtful)


def rows(hands):
    return [[sorted(row.split()) for row in hand.split("/")] for hand in hands]


def read_rows(reading):
    return [[sorted(str(place.card or "-") for place in row) for row in hand.rows] for hand in reading.hands]


@pytest.mark.parametrize(("players", "packs"), [(1, 1), (2, 1), (3, 1), (4, 1), (5, 2), (8, 2)])
def test_the_nearest_hand_is_first_and_the_rest_follow_clockwise(players, packs):
    hands = dealt(players, packs)
    reading = deal_on(table(hands, radius=max(480, 90 * players)), TWO_PACKS if packs == 2 else ONE_PACK)
    assert [hand.hand for hand in reading.hands] == hands
    assert not reading.trouble and not marked(reading)


def test_a_tilt_tells_which_side_is_nearest_however_the_picture_is_turned():
    reading = deal_on(table(FOUR, tilt=-0.5), ONE_PACK)
    assert [hand.hand for hand in reading.hands] == FOUR[1:] + FOUR[:1]


def test_hands_are_parted_where_they_lie_closer_than_their_own_rows():
    reading = deal_on(table(FOUR, SIDE_BY_SIDE, radius=410), ONE_PACK)
    assert read_rows(reading) == rows(FOUR) and not reading.trouble


def test_a_place_is_where_its_index_is():
    near = deal_on(table(FOUR), ONE_PACK).hands[0]
    assert near.rows[0][0].at == pytest.approx(((1000 - 30 - 27) / 2000, (1000 + 240 - 35) / 2000))
    assert near.centre == pytest.approx((0.5, 0.69), abs=0.01)


@pytest.mark.parametrize("covered", [[SECOND], FOUR[1].split()[5:7]])
def test_what_is_covered_in_one_row_is_known_by_elimination_and_marked(covered):
    reading = deal_on(table(without(*covered)), ONE_PACK)
    assert (read_rows(reading), reading.trouble, marked(reading)) == (rows(FOUR), "", sorted(covered))


@pytest.mark.parametrize("hands", [without(FIRST, SECOND), without(FIRST)[:3]])
def test_nothing_is_guessed_where_the_deck_leaves_a_choice(hands):
    reading = deal_on(table(hands), ONE_PACK)
    assert read_rows(reading) == rows(hands) and reading.hands[0].hand is None
    assert "read 12 of 13 cards; show a corner" in reading.trouble


def test_a_name_that_the_deck_forced_is_marked():
    reading = deal_on(misread(table(FOUR), SECOND, **{FIRST: 0.9, SECOND: 0.1}), ONE_PACK)
    assert ([hand.hand for hand in reading.hands], marked(reading)) == (FOUR, [SECOND])


def test_of_two_that_look_the_same_both_are_marked():
    reading = deal_on(misread(table(FOUR), SECOND, **{FIRST: 1}), ONE_PACK)
    assert marked(reading) == sorted([FIRST, SECOND])


def test_a_card_too_often_for_the_deck_is_named_and_without_a_deck_is_marked():
    hands = ["Th Th 7h / 9c 9d 5h 3c 2d / Qs Js 8s 6s 4s", "As Ad Ac / Ks Kd Kc 2s 2c / 3s 3d 4d 4c 5c"]
    assert "saw 10♥ more often than the deck has it" in deal_on(table(hands), ONE_PACK).trouble
    guessed = deal_on(table(hands), None)
    assert ([hand.hand for hand in guessed.hands], marked(guessed)) == (hands, ["Th", "Th"])


@pytest.mark.parametrize(("players", "pack"), [(4, ONE_PACK), (6, TWO_PACKS)])
def test_a_joker_is_left_a_place(players, pack):
    hands = dealt(players, pack[CARDS["as"]])
    hands = without(hands[1].split()[5], hands=hands)
    reading = deal_on(table(hands, radius=560), pack | {JOKER: 2})
    assert read_rows(reading) == rows(hands) and "a joker is not read" in reading.trouble


def test_a_stray_card_away_from_the_hands_is_passed_over_and_one_in_a_row_is_not():
    flat, spare = table(FOUR[:2]), FOUR[2].split()[0]
    away = deal_on(replace(flat, indices=[*flat.indices, index(700, **{spare: 1})]), ONE_PACK)
    assert [hand.hand for hand in away.hands] == FOUR[:2] and not away.trouble
    beside = deal_on(replace(flat, indices=[*flat.indices, index(90 + 480j + TOP_LEFT[0], **{spare: 1})]), ONE_PACK)
    assert "more than 13 cards" in beside.trouble


@pytest.mark.parametrize(("how", "told"), [({"is_dark": True}, "more light"), ({"tilt": 0.8j}, "more over the table")])
def test_the_advice_suits_the_picture(how, told):
    assert told in deal_on(table(without(FIRST)[:2], **how), ONE_PACK).trouble


def test_the_pairing_is_the_cheapest_of_all():
    for costs in np.random.default_rng(1).integers(0, 9, (100, 4, 6)).astype(float):
        chosen = cheapest_pairing(costs)
        least = min(costs[range(4), way].sum() for way in permutations(range(6), 4))
        assert len(set(chosen)) == 4 and costs[range(4), chosen].sum() == least
