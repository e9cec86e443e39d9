"""The start form."""

from string import ascii_uppercase

import pytest

from club.ledger.players import players
from club.ledger.sessions import sessions
from engine import preset
from tests.tui.driving import drive


def test_a_session_starts_with_a_preset_by_its_players_name_and_a_horse(ledger):
    async def script(press):
        await press("Ann, Ben")
        await press.focus("Rules")
        await press(["alt+down"])
        assert "Sam kong ไพ่สามกอง" in await press.click("Sam kong")
        assert "one card with its suit" in await press.fill("\n", horse="A")
        await press(["ctrl+u", "right", "right"], "\n")
        assert sessions.by_number(ledger, 1).head.terms.rules == preset("sam-kong").changed({"horse.card": "Ah"})
        await press(["f8"], "y", ["escape"])
        assert "Rules sam-kong" in press.words and "Horse ♥A" in press.words

    drive(ledger, script)


def test_a_choice_can_be_stepped_through_or_picked_from_its_list(ledger):
    async def script(press):
        await press("Ann, Ben")
        await press.focus("Rules")
        assert "fujian" in await press(["right"])
        await press(["alt+down"])
        await press.click("Mậu binh")
        assert "mau-binh · no stake" in await press("\n")

    drive(ledger, script)


@pytest.mark.parametrize("no_color", ["", "1"])
def test_a_long_list_opens_at_its_choice_and_marks_it(ledger, monkeypatch, no_color):
    monkeypatch.setenv("NO_COLOR", no_color)
    for letter in ascii_uppercase:
        players.join(ledger, f"{letter}oe")

    async def script(press):
        await press(["f7"], "b+", ["left"])
        await press(["alt+down"])
        rows = press.app.screen._compositor.render_strips()
        looks = {part.text.strip(): (part.style.bgcolor, part.style.underline) for row in rows for part in row}
        assert "Aoe" not in looks and looks["Zoe"] != looks["Yoe"]

    drive(ledger, script)
