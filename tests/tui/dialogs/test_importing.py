"""Importing old records from the sessions page."""

from tests.dealing import DATA
from tests.money import night, owed
from tests.tui.driving import Paste, drive

INPUTS = DATA / "inputs"


def test_a_dropped_grid_is_shown_asked_about_and_booked(club, sheet, ledger):
    club("import", sheet(night(1, Ann=1, Ben=-1)), "--settled")

    async def script(press):
        await press(["f7"], Paste(f"'{INPUTS / 'grid-running-totals.csv'}'"))
        await press.until("these look like running totals")
        assert "Running totals" in press.words and "Year" not in press.words
        assert "nothing was added" in await press("\n")
        await press.fill(running_totals="yes")
        await press.until("New players: Cho.")
        await press.fill(stake="5 THB")
        await press.until("Paid already")
        await press("\n")
        assert owed(club) == {} and press.field == "Paid already"
        await press("no")
        await press.until("It is still owed.")
        assert "added as session 2, with 4 deals" in " ".join((await press("\n")).split())

    drive(ledger, script)
    assert owed(club) == {("Ann", "THB"): 4500, ("Ben", "THB"): -500, ("Cho", "THB"): -4000}


def test_a_session_with_other_totals_shows_the_difference_and_books_nothing(club, ledger):
    club("import", INPUTS / "same-night.txt")

    async def script(press):
        await press(["f7"], ["ctrl+o"], f"{INPUTS / 'same-night-one-off.csv'}\n")
        await press.until("Another night")
        await press("\n")
        assert "Ben has -5 in the file and -6 in the ledger" in press.words

    drive(ledger, script)
    assert len(club("sessions", "--json").json["sessions"]) == 1
