"""The start form."""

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
