from datetime import date

import pytest

from club.domain.sessions.corrections import BROUGHT_BACK
from club.domain.sessions.entries import Booked, Entry, Opened, Terms, Undone, Voided, score_deal
from club.domain.sessions.lost_deals import lost_deals
from club.domain.sessions.session import replay
from engine import preset
from tests.dealing import FOUR, KILL, PLAIN, SWEEP

TERMS = Terms(preset("classic"), None)
SIX, SEVEN = ("+6", "-6"), ("+7", "-7")


def book(number, hands, reason=""):
    return Entry(Booked(number, score_deal(dict(zip(FOUR, hands, strict=False)), TERMS)), reason)


def undo(number):
    return Entry(Undone(number, TERMS))


@pytest.mark.parametrize(
    ("entries", "lost"),
    [
        ([book(1, KILL), undo(1)], [1]),
        ([book(1, KILL), undo(1), book(1, SWEEP)], [1]),
        ([book(1, KILL), undo(1), book(1, KILL[::-1])], []),
        ([book(1, KILL), undo(1), book(1, ("foul", "foul", *KILL[2:]))], []),
        ([book(1, KILL), undo(1), book(1, SWEEP), book(2, KILL)], []),
        ([book(1, KILL), book(2, PLAIN), undo(2), undo(1), book(1, KILL)], [2]),
        ([book(1, ("foul", KILL[0])), undo(1), book(1, ("foul", SWEEP[0]))], [1]),
        ([book(1, SIX), undo(1), book(1, SIX)], []),
        ([book(1, SIX), undo(1), book(1, SEVEN), book(2, SIX)], [1]),
        ([book(1, SIX), undo(1), book(1, SEVEN), book(2, SIX, BROUGHT_BACK)], []),
        ([book(1, KILL), Entry(Voided(1, TERMS)), Entry(Undone(1, Terms(preset("fujian"), None)))], []),
    ],
)
def test_which_undone_deals_were_never_booked_again(entries, lost):
    session = replay([Entry(Opened("Friday", date(2026, 3, 6), TERMS)), *entries])
    assert [one.number for one in lost_deals(session)] == lost
