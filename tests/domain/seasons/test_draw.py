"""The draw of a competition's rounds."""

from collections import Counter

import pytest

from club.domain.competitions.draw import Round, draw, meetings, repeats
from tests.depth import depth


def field(count):
    return [f"P{at}" for at in range(count)]


# Four at a table come from three tables, so twelve cannot play a later round without three repeats.
@pytest.mark.parametrize(
    ("players", "rounds", "fewest"), [(16, 5, 0), (12, 2, 3), *depth([], [(20, 5, 0), (12, 3, 6)])]
)
def test_it_finds_the_fewest_repeats_that_there_can_be(players, rounds, fewest):
    assert repeats(draw(field(players), rounds)) == fewest


@pytest.mark.parametrize(
    ("players", "seats", "rounds"), [(3, 4, 2), (5, 4, 5), (7, 4, 9), (7, 3, 2), *depth([], [(14, 4, 7)])]
)
def test_everyone_has_one_place_and_a_fair_turn_out(players, seats, rounds):
    out = Counter(dict.fromkeys(field(players), 0))
    for one in draw(field(players), rounds, seats):
        assert sorted(sum(one.tables, one.sitting_out)) == sorted(field(players))
        assert {len(table) for table in one.tables} == {min(seats, players)} and len(one.sitting_out) < seats
        out.update(one.sitting_out)
        assert max(out.values()) - min(out.values()) <= 1


def test_it_follows_on_from_the_rounds_that_were_played():
    names = field(17)
    played = [Round(tuple(tuple(names[at : at + 4]) for at in range(0, 16, 4)), ("P16",))]
    (second,) = draw(names, 1, 4, played)
    assert max(meetings([*played, second]).values()) == 1 and second.sitting_out != ("P16",)


def test_like_sits_with_like_unless_they_have_met():
    best_first = field(8)[::-1]
    (first,) = draw(field(8), 1, 2, best_first=best_first)
    assert first.tables == (("P7", "P6"), ("P5", "P4"), ("P3", "P2"), ("P1", "P0"))
    (second,) = draw(field(8), 1, 2, [first], best_first)
    assert repeats([second], [first]) == 0 and second.tables[0] in (("P7", "P5"), ("P7", "P4"))
    assert {*second.tables[0], *second.tables[1]} == set(best_first[:4])
