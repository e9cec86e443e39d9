"""Codes in terminals whose glyphs do not fill their cells, and as pictures."""

import os
import re
import sys

import pytest
from PIL import Image

from club.disk.folders import home
from club.disk.pictures import save_picture
from club.views.qr import qr_text, qr_within
from club.views.text import cells, plain
from club.web.server.server import PhoneServer
from tests.depth import depth
from tests.money import night
from tests.scanning import GAPS, scanned, scanned_from_app, scanned_from_cells, scanned_from_pty
from tests.tui.driving import drive, in_pty
from tests.web.serving import start_night

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs a pty or a shell")
IN_A_BROWSER = "?openExternalBrowser=1"
LONGEST = "http://192.168.100.200:54321/t/abcdefghijklmnopqrstuv/"


def link_in(text):
    return re.search(r"http://\S+", text)[0]


def test_the_simulated_gaps_spoil_a_code_of_glyphs():
    rows = [[(glyph, 0, 255) for glyph in row] for row in qr_text(LONGEST)]
    assert [gap for gap in GAPS if scanned_from_cells(rows, gap)] == ["none"]


def test_a_code_has_no_glyph_where_there_is_room_and_never_overflows():
    for width, height, glyphs in [(82, 41, " "), (74, 37, " "), (73, 50, " ▄▀"), (200, 21, " ▄▀"), (37, 19, " ▄▀")]:
        lines = qr_within(LONGEST, width, height)
        assert set("".join(map(plain, lines))) == set(glyphs)
        assert len(lines) <= height and max(map(cells, lines)) <= width
    assert qr_within(LONGEST, 36, 50) == qr_within(LONGEST, 200, 18) == []


@pytest.mark.parametrize("no_color", ["", "1"])
def test_the_phones_code_scans_at_any_size_of_window(ledger, monkeypatch, no_color):
    class WithTheLongestLink(PhoneServer):
        def link(self, phones):
            return LONGEST

    if no_color:
        monkeypatch.setenv("NO_COLOR", no_color)
    start_night(ledger)

    async def script(press):
        await press(["f10"])
        for size, has_glyphs in [((80, 24), True), ((120, 24), True), ((120, 44), False), ((50, 24), True)]:
            await press.resize(*size)
            assert ("▄" in await press()) == has_glyphs
            assert [scanned_from_app(press.app, gap) for gap in GAPS] == [[LONGEST + IN_A_BROWSER]] * len(GAPS), size
        await press.resize(80, 16)
        assert "Press q for a picture" in await press()

    drive(ledger, script, new_server=lambda evening: WithTheLongestLink(evening, "127.0.0.1", 0))


@posix
@pytest.mark.parametrize(("size", "no_color"), [((80, 24), "1"), ((100, 50), ""), *depth([], [((80, 24), "")])])
def test_the_commands_codes_scan_in_a_terminal(ledger, club, sheet, monkeypatch, size, no_color):
    club("import", sheet(night(6, "10 THB", Ann=6, Ben=-6)))
    club("players", "pay-to", "Ann", "promptpay", "081-234-5678")
    (due,) = club("settle", "--json").json["payments"]
    start_night(ledger)
    monkeypatch.setenv("NO_COLOR", no_color)
    with in_pty("-m", "club", "serve", size=size) as terminal:
        assert ("▄" in terminal.until("Ctrl+C stops")) == (size == (80, 24))
        link = link_in(terminal.raw.decode())
        assert [scanned_from_pty(terminal, gap) for gap in GAPS] == [[link + IN_A_BROWSER]] * len(GAPS)
    with in_pty("-m", "club", "settle", "--codes", size=size) as terminal:
        terminal.until("check the name")
        assert [scanned_from_pty(terminal, gap) for gap in GAPS] == [[due["code"]]] * len(GAPS)


def pictures():
    return list(home().glob("*.png"))


@posix
def test_q_opens_a_private_picture_that_goes_when_it_is_not_needed(ledger, viewer, capfd):
    start_night(ledger)
    save_picture(b"left by a crash")

    async def script(press):
        assert pictures() == []
        link = link_in(await press(["f10"], "q"))
        first = viewer(1)
        assert (scanned(Image.open(first)), first.stat().st_mode & 0o777, pictures()) == (
            [link + IN_A_BROWSER],
            0o600,
            [first],
        )
        await press("q")
        assert pictures() == [viewer(2)] != [first]
        await press(["escape"])
        assert pictures() == []
        save_picture(b"of another screen")

    drive(ledger, script)
    assert pictures() == []
    assert "noise" not in capfd.readouterr().out


@posix
def test_q_says_why_no_picture_opens(ledger, tmp_path, monkeypatch):
    start_night(ledger)
    monkeypatch.setenv("PATH", os.devnull)

    async def script(press):
        assert "no picture viewer was found" in await press(["f10"], "q")
        monkeypatch.setenv("CLUB_HOME", str(ledger.path / "home"))
        await press("q")
        assert "the picture cannot be saved in" in press.words and "Not a directory" in press.words

    drive(ledger, script)
