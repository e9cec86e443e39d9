"""Lending the ledger from the sessions page."""

import shutil
from functools import partial

from club.ledger.money import books
from club.ledger.sessions import sessions
from club.ledger.store.backups import backup
from tests.money import night, owed
from tests.tui.driving import drive
from tests.tui.playing import DEAL
from tests.web.serving import start_night


def test_a_copy_is_lent_and_comes_home_after_a_question(club, sheet, ledger):
    club("import", sheet(night(6, Ann=6, Ben=-4, Cho=-2)))
    away = partial(club, "--db", "lent.db")

    async def script(press):
        await press(["f7"], "s", "lent.db\n")
        assert "Saved" in press.words
        away("import", sheet(night(13, Ann=-5, Benn=8, Eve=-3)))
        away("pay", "Cho", "Ann", 2), club("pay", "Cho", "Ann", 2)
        before = owed(club)
        assert "there is no file" in await press(["ctrl+o"], "lnet.db\n")
        assert "Benn is new here. Is that Ben?" in await press(["ctrl+u"], "lent.db\n")
        assert "Cho paid Ann 2 THB" in await press("y")
        assert "Add these?" in await press("n") and "Eve is a new player" in press.words
        assert owed(club) == before
        assert "Benn is merged into Ben" in press.words
        assert "Brought in lent.db" in await press("y") and "Benn" not in press.words
        assert "Nights" in press.words and "2026-03-13" in press.words
        await press(["ctrl+o"], "lent.db\n")
        assert "nothing added" in press.words

    drive(ledger, script)
    assert owed(club) == {("Ben", "THB"): 400, ("Cho", "THB"): 200, ("Ann", "THB"): -300, ("Eve", "THB"): -300}


def test_the_table_names_the_deals_that_an_older_copy_lacks_and_brings_them_back(ledger):
    start_night(ledger)

    async def script(press):
        await press(DEAL)
        older = backup(ledger.path)
        await press(DEAL, DEAL)
        whole = books.balances(ledger)
        shutil.copyfile(older, ledger.path)
        await press.poll()
        assert "Bring back deals 2-3" in press.words and "up to date" not in press.words
        await press("y")
        assert "deal 4" in await press("y")
        assert books.balances(ledger) == whole and not sessions.by_number(ledger, 1).ended

    drive(ledger, script)
