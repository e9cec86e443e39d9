import json
from datetime import date
from typing import get_args

import pytest

from club.domain.books import club_entries as c
from club.domain.books.club_form import decode, encode
from club.domain.competitions.ranking import RankBy
from club.domain.money.pay_to import Scheme
from club.domain.sealing import Unreadable

POSTINGS = (c.Posting(2, "THB", 500), c.Posting(3, "THB", -500))
LINES = (c.PlanLine(2, 3, 500, "THB"),)
PAYMENT = c.MoneyMoved(POSTINGS, c.Kind.PAYMENT, date(2026, 3, 6), "เบียร์", (1,), True, c.Method.CASH)
CHANGES = [
    PAYMENT,
    c.Struck(1, "twice"),
    c.PlanStored(LINES, (c.TableLines(1, POSTINGS, LINES),)),
    c.PurseSet((2, 3), True),
    c.HolderNamed(2),
    c.PayToSet(2, Scheme.PROMPTPAY, "0812345678"),
    c.Left(1, 2),
    c.Joined(2, "Ann"),
    c.Recognised(2),
    c.Renamed(2, "Anna"),
    c.Retired(2, True),
    c.Merged(2, 3),
    c.Unmerged(2),
    c.SessionOpened(1, "a"),
    c.RankingSet("Cup", RankBy.POINTS, (4, 2, 1, 0), 2),
    c.SessionRecognised(1, "b"),
    c.Seated(1, "Ann", 2),
    c.OriginSet(1, "friday\n"),
    c.SeatsSet(1, (2, 3), (4,), 1, True),
    c.BankSet(1, 2, 3, ((2, 3),), 4, 1),
    c.EndedSet(1, True),
    c.SessionRemoved(1, 1),
]


def stored(change):
    return encode(c.ClubEntry(change, "2026-03-06T21:00:00+07:00", "Ann", "0123"))


def test_every_change_is_read_back_as_it_was():
    assert {type(change) for change in CHANGES} == set(get_args(c.ClubChange)) - {c.Outdated}
    assert [repr(decode(stored(change)).change) for change in CHANGES] == list(map(repr, CHANGES))


def test_the_bytes_of_a_payment_and_a_plan():
    assert stored(PAYMENT) == (
        '{"at":"2026-03-06T21:00:00+07:00","by":"Ann","day":"2026-03-06","identity":"0123","kind":"payment",'
        '"method":"cash","postings":[{"amount":500,"currency":"THB","party":2},'
        '{"amount":-500,"currency":"THB","party":3}],'
        '"reason":"เบียร์","sessions":[1],"source":"","v":3,"with_next":true}'
    )
    assert '"tables":[[1,[[2,"THB",500],[3,"THB",-500]],[[2,3,500,"THB"]]]]' in stored(CHANGES[2])


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ({"postings": [{"party": 2, "currency": "THB", "amount": 500}]}, "do not sum to zero"),
        ({"postings": [{"party": 2, "currency": "THB", "amount": "0"}]}, "postings: 0: amount"),
        ({"postings": [{"party": 2, "currency": "THB", "amount": 0, "tip": 1}]}, "postings: 0: tip"),
        ({"day": "Friday"}, "day"),
        ({"method": "cheque"}, "method"),
        ({"with_next": 1}, "with_next"),
        ({"tip": 1}, "tip"),
        ({"kind": "gift"}, "gift"),
        ({"kind": "joined"}, "player"),
    ],
)
def test_damage_is_refused_in_one_line(damage, cause):
    with pytest.raises(Unreadable, match=rf"^a club entry cannot be read \(.*{cause}.*\)$"):
        decode(json.dumps(json.loads(stored(PAYMENT)) | damage))
