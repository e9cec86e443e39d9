"""A duel, row against row."""

import pytest

from club.domain.reports.audit import read_again, who_paid_whom
from club.domain.reports.duels import duel, duels
from club.domain.sessions.entries import Terms, score_deal
from engine import preset
from tests.dealing import FOUR, KILL, PLAIN, SWEEP, banked

JOKERS = preset("classic").changed({"deck.jokers": 2})


def scored(hands, rules=JOKERS):
    deal = score_deal(dict(zip(FOUR, hands, strict=False)), Terms(rules, None))
    return deal, read_again(deal)


def lit(side):
    return "".join(str(side.cards[at]) for at in sorted(side.deciding))


@pytest.mark.parametrize(
    ("ann", "ben", "expected"),
    [
        ("KJ4 99753 AAA88", "KT6 QQ442 TJQKA", [("Ann", "J", "T"), ("Ben", "99", "QQ44"), ("Ann", "AAA88", "TJQKA")]),
        ("K42 99A53 QQQ88", "K42 99J76 TTT77", [("", "", ""), ("Ann", "A", "J"), ("Ann", "QQQ", "TTT")]),
        ("432 K*975 6789*", "QJ2 QQ643 9TJQK", [("Ben", "4", "Q"), ("Ann", "K*", "QQ"), ("Ben", "*", "K")]),
    ],
)
def test_the_cards_that_decided_each_row_are_lit(ann, ben, expected):
    found = duel(*scored([ann, ben]), "Ann", "Ben")
    sides = [(row.one, row.other) if found.one == "Ann" else (row.other, row.one) for row in found.rows]
    assert [(row.winner, *map(lit, both)) for row, both in zip(found.rows, sides, strict=True)] == expected


@pytest.mark.parametrize("hands", [SWEEP, KILL, PLAIN, ("foul", *PLAIN[1:]), ("", "escape", "", "")])
def test_each_duel_s_steps_sum_to_what_the_grid_says(hands):
    deal, result = scored(hands)
    grid, found = who_paid_whom([deal]), duels(deal, result)
    assert {(one.one, one.other): one.water for one in found if one.water} == +grid
    assert all(one.water == sum(step.water for step in one.steps) for one in found)


def test_only_the_banker_duels_and_a_foul_s_rows_are_not_compared():
    deal, result = scored(banked(("KJT 33222 A9754", *SWEEP[1:]), "Ben"), preset("banker"))
    found = duels(deal, result)
    assert [{one.one, one.other} - {"Ben"} for one in found] == [{"Ann"}, {"Cho"}, {"Dao"}]
    assert [row.winner for row in found[0].rows] == [""] * 3 and "Ann fouls" in found[0].notes[0]
