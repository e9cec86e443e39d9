"""Importing old records from the sessions page."""

import asyncio
from contextlib import suppress

from tests.dealing import DATA
from tests.money import night, owed
from tests.tui.driving import PATIENCE, Paste, drive

INPUTS = DATA / "inputs"


async def until(press, text):
    """The preview follows a field after a pause."""
    with suppress(TimeoutError):
        async with asyncio.timeout(PATIENCE):
            while text not in " ".join((await press()).split()):
                await asyncio.sleep(0.02)
    assert text in press.words


async def answer(press, key, typed):
    control = press.app.screen.form.inputs[key]
    for _ in range(20):
        if not control.has_focus:
            await press(["tab"])
    await press(["ctrl+u"], typed)


def test_a_dropped_grid_is_shown_asked_about_and_booked(club, sheet, ledger):
    club("import", sheet(night(1, Ann=1, Ben=-1)), "--settled")

    async def script(press):
        await press(["f7"], Paste(f"'{INPUTS / 'grid-running-totals.csv'}'"))
        await until(press, "these look like running totals")
        assert "Running totals" in press.words and "Year" not in press.words
        assert "nothing was added" in await press("\n")
        await answer(press, "running", "yes")
        await until(press, "New players: Cho.")
        await answer(press, "stake", "5 THB")
        await until(press, "Paid already")
        await press("\n")
        assert owed(club) == {} and press.app.screen.form.inputs["settled"].has_focus
        await press("no")
        await until(press, "It is still owed.")
        assert "added as session 2, with 4 deals" in " ".join((await press("\n")).split())

    drive(ledger, script)
    assert owed(club) == {("Ann", "THB"): 4500, ("Ben", "THB"): -500, ("Cho", "THB"): -4000}


def test_a_night_with_other_totals_shows_the_difference_and_books_nothing(club, ledger):
    club("import", INPUTS / "same-night.txt")

    async def script(press):
        await press(["f7"], ["ctrl+o"], f"{INPUTS / 'same-night-one-off.csv'}\n")
        await until(press, "Another night")
        await press("\n")
        assert "Ben has -5 in the file and -6 in the ledger" in press.words

    drive(ledger, script)
    assert len(club("sessions", "--json").json["sessions"]) == 1
