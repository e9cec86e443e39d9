"""A picture dropped on the table."""

import shutil
import sys
from pathlib import Path

import pytest

from club.ledger.sessions import sessions
from club.photo.dropped import dropped_picture
from tests.photo.pictures import DEALS, HANDS, path_of, rows_of
from tests.tui.driving import Paste, drive
from tests.web.serving import start_night


@pytest.mark.skipif(sys.platform == "win32", reason="these are Unix terminals' ways")
@pytest.mark.parametrize(
    "pasted",
    [
        "/tmp/Ann's hand.JPG",
        "/tmp/Ann\\'s\\ hand.JPG ",
        "'/tmp/Ann'\\''s hand.JPG' ",
        '"/tmp/Ann\'s hand.JPG"',
        "file:///tmp/Ann's%20hand.JPG\r\n",
    ],
)
def test_each_terminal_s_way_of_writing_a_path(pasted):
    assert dropped_picture(pasted) == Path("/tmp/Ann's hand.JPG")


@pytest.mark.parametrize("pasted", ["AK2 77773 89TJQf", "# see hand.jpg", "note: see hand.jpg", "Ann: +3\na.jpg", ""])
def test_other_pastes_are_no_pictures(pasted):
    assert dropped_picture(pasted) is None


def test_it_fills_the_seat_waits_for_enter_and_loses_nothing_typed(ledger, tmp_path, sheet):
    start_night(ledger)
    photo = shutil.copy(path_of("spread"), tmp_path / "my hand.jpg")

    async def script(press):
        await press("AK2", Paste(str(sheet("no picture", "hand.png"))))
        assert "not a picture" in press.words
        assert "The seat changed" in await press(Paste(str(path_of("spread"))), "7")
        assert press.app.screen.table.deal.hands["Ann"] == "AK27"
        await press(["ctrl+u"])
        assert "Check Ann's cards" in await press(Paste(f"'{photo}' "))
        screen = press.app.screen
        assert rows_of(screen.table.deal.hands["Ann"]) == rows_of(HANDS["spread"])
        assert screen.keyboard.player == "Ann"
        await press("\n")
        assert "saw 11 cards" in await press(Paste(str(path_of("eleven"))))
        assert rows_of(screen.table.deal.hands["Ben"]) == rows_of(HANDS["eleven"])

    drive(ledger, script)


def test_a_picture_of_the_table_fills_every_seat_and_enter_books_it(ledger):
    start_night(ledger)
    hands = [rows_of(hand) for hand in DEALS["kill"]]

    async def script(press):
        assert "From the picture Enter books deal 1" in " ".join((await press(Paste(str(path_of("kill"))))).split())
        await press(":turn\n", ":reverse\n")
        await press(["left"])
        assert rows_of(press.app.screen.table.deal.hands["Ann"]) == hands[1]
        await press(["end", "ctrl+u"])
        assert "deal 1 booked" in await press("\n")

    drive(ledger, script)
    (booked,) = sessions.load(ledger, 1).deals
    assert [rows_of(booked.deal.lines[name]) for name in ("Ben", "Ann", "Dao", "Cho")] == hands
    assert len(booked.pictures) == 1
