"""Every kind of money entry, so that a new one is tried as soon as it is named."""

import re
from datetime import date
from pathlib import Path

import pytest

from club.domain import books
from club.domain.books import club_form
from club.domain.books.bills import term_of
from club.domain.books.books import replay
from club.domain.books.club_entries import ClubEntry, Joined, MoneyMoved, between
from club.domain.books.kinds import Kind, facts
from club.domain.books.transactions import book_entry

AT = "2026-03-06T21:00:00+07:00"


@pytest.mark.parametrize("kind", Kind)
def test_a_kind_is_stored_told_and_billed(kind):
    entry = ClubEntry(MoneyMoved(between(kind, 2, 3, 500, "THB"), kind, date(2026, 3, 6), "beer", (1,)), AT, "Ann")
    assert club_form.decode(club_form.encode(entry)) == entry, "another club entry is stored under this value"
    replayed = replay([ClubEntry(Joined(2, "Ann"), AT, ""), ClubEntry(Joined(3, "Ben"), AT, ""), entry])
    (standing,) = replayed.standing()
    found = book_entry(replayed, standing)
    assert re.search(r"\b5\b", found.what) and re.search("Ann|Ben", found.what)
    assert term_of(found).label
    assert facts(kind).is_split or facts(kind).name, "the workbook's sheet of payments needs its name"


def test_the_files_that_a_new_kind_touches_are_where_the_guide_says():
    root = Path(books.__file__).parents[3]
    named = re.findall(r"`(club/\S+\.py)`", books.__doc__)
    assert named and [path for path in named if not (root / path).is_file()] == []
