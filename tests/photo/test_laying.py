"""From indices to rows, with no nets: the indices are put where a card has them."""

from cmath import rect

import numpy as np
import pytest

pytest.importorskip("onnxruntime")

from club.photo.names import ONE_PACK, TWO_PACKS
from club.photo.reading import hand_among
from tests.photo.laid import BOTTOM_LEFT, BOTTOM_RIGHT, HAND, TOP_LEFT, TOP_RIGHT, index, laid


def marked(reading):
    return sorted(map(str, reading.doubtful))


@pytest.mark.parametrize("degrees", range(0, 360, 45))
@pytest.mark.parametrize("starts", [(0, 120j, 240j), (30, 40j, 80j), (240j, 120j, 0), (0, 170, 400), (460, 230, 0)])
def test_rows_go_by_position(starts, degrees):
    reading = hand_among(laid(starts=starts, turn=rect(1, np.radians(degrees))), ONE_PACK)
    assert [sorted(row.split()) for row in reading.hand.split("/")] == [sorted(row.split()) for row in HAND.split("/")]
    assert not reading.trouble and not reading.doubtful


def test_a_foul_is_not_mended():
    foul = "As Kd 7h / Qs Js 8s 6s 4s / 9c 9d 5h 3c 2d"
    assert hand_among(laid(foul), ONE_PACK).hand == foul


@pytest.mark.parametrize("deck", [ONE_PACK, TWO_PACKS, None])
def test_a_card_with_four_indices_is_one_card(deck):
    every = (TOP_LEFT, BOTTOM_RIGHT, TOP_RIGHT, BOTTOM_LEFT)
    assert hand_among(laid(step=80, corners=every, last=every), deck).hand == HAND
    assert hand_among(laid(corners=(BOTTOM_LEFT, TOP_LEFT), last=every), deck).hand == HAND


def test_twins_side_by_side_stay_two():
    hand = "As As 7h / 9c 9c 5h 3c 3c / 5h Js 8s 6s 4s"
    both = (TOP_LEFT, BOTTOM_RIGHT)
    assert hand_among(laid(hand, step=75, corners=both), TWO_PACKS).hand == hand


def test_the_deck_settles_a_misreading_and_it_is_marked():
    found = [*laid(HAND.replace("3c", "-")), index(90 + 120j + TOP_LEFT[0], **{"5h": 0.7, "3h": 0.3})]
    reading = hand_among(found, ONE_PACK)
    assert (reading.hand, marked(reading)) == (HAND.replace("3c", "3h"), ["3h"])


def test_eleven_cards_keep_their_rows_and_a_phantom_fills_no_place():
    found = [*laid(HAND.replace("5h", "-").replace("Js", "-")), index(100 + 170j, 22, sure=0.6, Qh=1)]
    reading = hand_among(found, ONE_PACK)
    assert reading.hand == "As Kd 7h / 9c 9d 3c 2d / Qs 8s 6s 4s" and "saw 11 cards" in reading.trouble


def test_rows_with_no_gap_between_them_are_doubtful():
    assert len(hand_among(laid(starts=(0, 90, 240)), ONE_PACK).doubtful) >= 4


def test_a_front_between_the_others_is_refused():
    reading = hand_among(laid(starts=(120j, 0, 240j)), ONE_PACK)
    assert "row of three at one end" in reading.trouble and len(reading.doubtful) == 10


def test_opposite_corners_that_are_read_differently_are_one_doubtful_card():
    found = [*laid(last=(TOP_LEFT,)), index(60 + BOTTOM_RIGHT[0], -22j, sure=0.9, **{"7d": 1})]
    reading = hand_among(found, ONE_PACK)
    assert (reading.hand, reading.trouble, marked(reading)) == (HAND, "", ["7h"])


def test_overlapping_rows_need_not_be_centred():
    reading = hand_among(laid(starts=(0, 40j, 80j), step=85, last=(TOP_LEFT,)), ONE_PACK)
    assert (reading.hand, reading.trouble) == (HAND, "")
