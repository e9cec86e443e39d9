"""Nights with a banker, a horse and suits, in the real app."""

import os

import pytest

from club.ledger.sessions import sessions
from engine import preset
from tests.dealing import HORSE_AND_SUITS, KILL, PLAIN, SWEEP, TIED, TIED_IN_FULL, banked, water_of
from tests.evening.scorer import typed
from tests.tui.driving import drive, in_pty

needs_pty = pytest.mark.skipif(os.name != "posix", reason="needs a pty")
BANKER = preset("banker")


def booked(club):
    return [list(deal["water"].values()) for deal in club("export", "last", "--format", "json").json["deals"]]


@needs_pty
def test_a_night_with_a_banker_who_moves_on_each_deal(club):
    deals = (SWEEP, KILL, PLAIN, SWEEP, KILL)
    with in_pty() as terminal:
        terminal.send("Ann, Ben, Cho, Dao\t\tbanker\n")
        terminal.until("^B chooses the banker")
        terminal.send("\x02Ben\t1\t3\n")
        terminal.until("the bank moves on each deal")
        terminal.until("bet 3")
        shown = terminal.until("│   banker").splitlines()
        under = {name: next(shown[y + 1] for y, row in enumerate(shown) if name in row) for name in ("Ann", "Ben")}
        assert ("bet 3" in under["Ann"], "banker" in under["Ben"]) == (True, True)
        terminal.send("".join(typed(hands) + "\n" for hands in deals))
        terminal.until("deal 5 booked")
    bankers = ("Ben", "Cho", "Dao", "Ann", "Ben")
    assert booked(club) == [water_of(banked(*deal, Ann=3), BANKER) for deal in zip(deals, bankers, strict=True)]
    club("verify")


@needs_pty
def test_a_night_with_a_horse_and_suits_in_ranks_only_at_one_key_a_question(club):
    with in_pty() as terminal:
        terminal.send("Ann, Ben, Cho, Dao\t\tsam-kong\t\tAh\n")
        for number in (1, 2):
            terminal.until(f"Deal {number} · horse ♥A")
            terminal.send(typed(TIED))
            for question, key in (("Who holds ♥A?", "3"), ("Ann's top 8?", "h"), ("Dao's top 8?", "d")):
                terminal.until(question)
                terminal.send(key)
            terminal.until(f"books deal {number}")
            terminal.send("\n")
        terminal.until("deal 2 booked")
    assert booked(club) == [water_of(TIED_IN_FULL, HORSE_AND_SUITS)] * 2
    club("verify")


def test_the_banker_s_dialog_refuses_slips_and_a_click_answers(ledger, club):
    async def script(press):
        await press("Ann, Ben, Cho, Dao\n")
        assert "these rules have no banker" in await press(["ctrl+b"])
        await press(["escape", "f6", "tab"], "banker\n")
        assert "one of the seats" in await press(["ctrl+b"], "Eve\n")
        assert "Ann's bet must be" in await press(["ctrl+u"], "2", ["tab", "tab"], "101\n")
        assert "Who is the banker?" in await press(["escape"], typed(SWEEP))
        await press.click(" 3  Cho")
        await press("\n", ":banker dao\n", typed(SWEEP), "\n")

    drive(ledger, script)
    assert booked(club) == [water_of(banked(SWEEP, name), BANKER) for name in ("Cho", "Dao")]


def test_the_picker_surrenders_and_keeps_a_typed_bet(ledger, club, sheet):
    rules = sheet('based_on = "banker"\nsurrender.pays = 3', "shop.toml")

    async def script(press):
        await press("Ann, Ben", ["tab", "tab"], f"{rules}\n", "bet 2", ["f5"], "g")
        await press(f"{SWEEP[1]} bank\n\n")

    drive(ledger, script)
    assert booked(club) == [[-6, 6]]


def test_a_bank_that_stays_steps_to_moving_each_deal(ledger):
    async def script(press):
        await press("Ann, Ben, Cho, Dao\n")
        await press(["f6", "tab"], "banker\n")
        assert "the bank moves on each deal" in await press(["ctrl+b", "tab", "right", "enter"])
        assert "the bank moves" not in await press(["ctrl+b", "tab", "left", "enter"])

    drive(ledger, script)


def test_repricing_keeps_the_horse_until_its_field_is_changed(ledger):
    def rules():
        night = sessions.load(ledger, 1)
        assert night.deals[0].terms == night.head.terms
        return night.head.terms.rules

    async def script(press):
        await press("Ann, Ben\n")
        await press(["f6", "tab", "tab"], "Ah\n")
        await press("AK7 88442 AQJ93f horse\nKQ5 99TT6 77766\n")
        await press("\n")
        assert "♥A" in await press(":audit\n:reprice\n")
        await press(["tab"], "sam-kong", ["tab"] * 3, "slip\n")
        assert rules() == preset("sam-kong").changed({"horse.card": "Ah"})
        assert "the horse is one card" in await press(":reprice\n", ["tab", "tab"], "zz")
        await press(["ctrl+u"], "none")
        assert "the horse, ♥A, goes from deal 1" in press.words and "from the deals to come" in press.words
        await press(["tab", "tab"], "slip\n")
        assert rules() == preset("sam-kong")

    drive(ledger, script)
