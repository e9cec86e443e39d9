"""A seeded season of players of known strength. `make bench ONLY=luck` plays a longer one, with closer players."""

import random
from datetime import date
from statistics import fmean

import pytest

from club.domain.luck.habits import Habit, habit_of
from club.domain.luck.hands import BookedHand, weigh
from club.domain.luck.parts import LEAST_HANDS, MISTAKEN, Parts, luck, parts_of, places_by_play, plays_better
from engine import preset
from engine.notation.hands import parse_hand
from engine.scoring.scorer import read_hand
from tests.depth import depth
from tests.seasons import CLASSIC, careful_deal, weighed_season

CARE = {"Ann": 1, "Ben": 0.5, "Cho": 0}


@pytest.fixture(scope="module")
def played():
    rng = random.Random(28)
    return weighed_season([careful_deal(rng, CARE) for _ in range(depth(LEAST_HANDS, 300))])


def test_the_parts_sum_to_the_water_and_players_are_in_their_true_order(played):
    season, weighed = played
    found = luck(season, weighed)
    assert all(weight.play <= 0 and bool(weight.habit) == (weight.play < 0) for _, weight in weighed)
    for name, parts in found.players.items():
        assert sum(parts.rounded) == pytest.approx(round(fmean(water for water, _ in season.deals[name]), 2))
    ann, ben, cho = (found.players[name].play for name in CARE)
    assert 0 == ann > ben > cho
    assert "Cho" in found.better["Ann"] and found.better["Cho"] == []
    assert [found.places[name] for name in CARE] == [1, 2, 3]


@pytest.mark.parametrize("counts", [[40, 40], [30, 200], [30, 60] * 6])
def test_equal_players_are_told_apart_no_more_often_than_is_stated(played, counts):
    rng, trials = random.Random(1), depth(300, 5000)
    seasons = ({at: parts_of(rng.choices(played[1], k=n)) for at, n in enumerate(counts)} for _ in range(trials))
    told_apart = fmean(any(plays_better(players).values()) for players in seasons)
    assert told_apart <= MISTAKEN + 2 * (MISTAKEN / trials) ** 0.5  # with the trial's own error


def test_places_part_only_those_whom_the_figures_tell_apart():
    plays = {"Ann": 0, "Ben": -1.5, "Cho": -3, "Dao": -9}
    players = {name: Parts(100, 0, 0, play, 36) for name, play in plays.items()}
    players["Eve"] = Parts(LEAST_HANDS - 1, 0, 0, 0, 0)
    better = plays_better(players)
    assert better == {"Ann": ["Cho", "Dao"], "Ben": ["Dao"], "Cho": ["Dao"], "Dao": []}
    assert places_by_play(players, better) == {"Ann": 1, "Ben": 1, "Cho": 1, "Dao": 4}


@pytest.mark.parametrize(
    ("laid", "best", "habit"),
    [
        ("442 99J76 AAAKK", "J72 99446 AAAKK", Habit.SPLIT_TWO_PAIR),
        ("J72 99446 AAAKK", "442 99J76 AAAKK", Habit.KEPT_TWO_PAIR),
        ("AAK 99442 QJ763", "QJ7 99442 AAK63", Habit.FOUL),
        ("K92 3345J QQ677", "K92 QQJ73 34567", Habit.MISSED_STRAIGHT),
        ("432 AK997 QQJJ8", "AK7 99432 QQJJ8", Habit.WEAK_FRONT),
    ],
)
def test_a_habit_is_the_plainest_difference(laid, best, habit):
    assert habit_of(*(read_hand(parse_hand(hand), CLASSIC) for hand in (laid, best))) is habit


def test_a_bare_foul_costs_about_what_a_typed_one_does_whatever_it_happened_to_pay():
    def play(text, water):
        return weigh(BookedHand("Ann", text, water, preset("classic"), 4, date(2026, 3, 6), 1, 1), False).play

    assert play("foul", -3) == play("foul", -90) == pytest.approx(play("AK7 / QQ886 / JJ543", -3), rel=0.4)
