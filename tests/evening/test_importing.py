"""The import's workflow, without a command or a screen."""

import pytest

from club.domain.progress import no_progress
from club.evening.importing import DoubtfulFouls, ImportAnswers, Importer
from club.formats.grids.options import GridOptions
from club.ledger.chains import previews
from club.ledger.money import books
from engine import Refusal
from tests.money import night

GRID = "date,Ann,Dao\n2026-03-08,-250,250\n"


def book(ledger, file, seen=None, **answers):
    importer = Importer(ledger, file, ImportAnswers(**answers))
    with importer.read(no_progress) as source:
        return importer.book(source, no_progress, seen)


def rehearse(ledger, file, **answers):
    importer = Importer(ledger, file, ImportAnswers(**answers))
    with importer.read(no_progress) as source:
        return importer.rehearse(source, no_progress)


def test_a_rehearsal_tells_what_booking_does_and_holds_only_for_an_unchanged_ledger(ledger, sheet):
    file = sheet(night(6, Ann=5, Ben=-5))
    seen = previews.fingerprint(ledger)
    rehearsed = rehearse(ledger, file)
    assert rehearsed.summary == ["added as session 1, with 1 deal"]
    assert book(ledger, file, seen) == rehearsed
    with pytest.raises(previews.Stale):
        book(ledger, sheet(night(7, Ann=1, Ben=-1)), seen)
    assert books.balances(ledger) == {("Ann", "THB"): 500, ("Ben", "THB"): -500}


def test_a_grid_s_money_is_not_booked_until_it_is_said_to_be_paid_or_owed(ledger, sheet):
    file, in_yen = sheet(GRID, "old.csv"), GridOptions(money="JPY")
    assert "--owing" in rehearse(ledger, file, grid=in_yen).cautions[0]
    with pytest.raises(Refusal, match="--owing"):
        book(ledger, file, grid=in_yen)
    book(ledger, file, grid=in_yen, settled=False)
    assert books.balances(ledger) == {("Ann", "JPY"): -250, ("Dao", "JPY"): 250}


def test_a_doubtful_foul_is_booked_only_as_laid(ledger, sheet):
    file = sheet("Ann: 432 KK877 AJ953\nBen: 664 QQ522 TTT98")
    for step in (rehearse, book):
        with pytest.raises(DoubtfulFouls, match=r"night\.txt:1"):
            step(ledger, file)
    assert book(ledger, file, as_laid=True).summary == ["added as session 1, with 1 deal"]
