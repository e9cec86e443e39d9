"""What the scorer changes on the app's screens reaches the phones."""

import asyncio

from club.domain.sessions.entries import Relaid
from club.ledger.players import players
from tests.dealing import SWEEP
from tests.evening.phones.tables import LAID, ON_A_PHONE, RELAID, TOLD, traces
from tests.tui.driving import Paste, ToField
from tests.web.at_the_app import at_the_table, three_phones
from tests.web.serving import Client


def test_the_scorer_s_second_laying_is_on_the_phones_and_in_the_audit(ledger):
    retyped = [["escape", "ctrl+u"], RELAID, "\n"]
    pasted = [["escape"], Paste(f"Dao: {RELAID}\n")]
    typed_at_the_preview = [RELAID, "\n", "y"]

    async def script(press, night):
        for deal, keys in enumerate([retyped, pasted, typed_at_the_preview], 1):
            await three_phones(night, SWEEP, deal)
            await press(LAID, "\n")
            assert (await night.table())["preview"]["changes"] == []
            for burst in keys:
                await press(burst)
            assert (await night.table())["preview"]["changes"] == [ON_A_PHONE]
            await press("\n")
            assert (await night.table())["last"]["changes"] == [ON_A_PHONE]
        await press(["f3"])
        assert TOLD in press.words

    at_the_table(ledger, script, (110, 70))
    assert traces(ledger) == [Relaid(deal, "Dao", LAID, RELAID) for deal in (1, 2, 3)]


def test_a_hand_changed_in_the_picker_is_traced(ledger):
    async def script(press, night):
        await night.send("Ann", "foul"), await night.send("Ben", "foul"), await night.send("Cho", SWEEP[2])
        await press("foul\n", ["escape", "ctrl+u", "f5"])
        await press(*[["space", "right", "down"]] * 13)
        await press("\n")
        await press("\n")

    at_the_table(ledger, script)
    assert [(one.player, one.before, one.after[:8]) for one in traces(ledger)] == [("Dao", "foul", "As Kh Qd")]


def test_a_rename_on_the_players_page_keeps_the_table_as_it_was(ledger):
    async def script(press, night):
        await night.send("Ben", SWEEP[1])
        await press("QT9 AA8", ["ctrl+p"], "players\n")
        await press(["ctrl+p"], "rename\n")
        await press(["ctrl+u"], "Ben", ToField("New name"), "Bob\n")
        assert "Bob" in [player.name for player in players.people(ledger)]
        await press(["escape"], "65 Q9652f\n")
        assert await asyncio.to_thread(lambda: night.phones["Ben"].who_is_in) == ["Bob", "Dao"]

    at_the_table(ledger, script)


def test_letting_a_phone_in_puts_its_alert_away(ledger):
    async def script(press, night):
        asked = await asyncio.to_thread(lambda: Client(night.link).post("api/ask", json={"player": "Ben"}))
        await press.until("A phone asks for Ben's seat")
        assert "It gets Ben's seat" in await press(":let-in\n", asked.json()["asking"][0])
        assert "That phone now has Ben's seat" in await press("\n") and "A phone asks" not in press.text

    at_the_table(ledger, script)
