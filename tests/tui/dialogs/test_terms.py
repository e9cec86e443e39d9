"""Sessions with a banker, a horse and suits, in the real app."""

from club.ledger.sessions import sessions
from engine import preset
from tests.dealing import HORSE_AND_SUITS, KILL, PLAIN, SWEEP, TIED, TIED_IN_FULL, banked, water_of
from tests.evening.scorer import typed
from tests.tui.driving import Obey, drive
from tests.tui.playing import booked
from tests.web.serving import start_night

BANKER = preset("banker")


def test_a_banker_moves_on_each_deal(ledger, club):
    deals = (SWEEP, KILL, PLAIN, SWEEP, KILL)
    start_night(ledger, rules=BANKER)

    async def script(press):
        assert "^B chooses the banker" in press.text
        await press(["ctrl+b"])
        assert "the bank moves on each deal" in await press.fill("\n", banker="Ben", deals_until="1", ann_bets="3")
        shown = press.text.splitlines()
        under = {name: next(shown[y + 1] for y, row in enumerate(shown) if name in row) for name in ("Ann", "Ben")}
        assert ("bet 3" in under["Ann"], "banker" in under["Ben"]) == (True, True)
        assert "deal 5 booked" in await press(*(typed(hands) + "\n" for hands in deals))

    drive(ledger, script)
    bankers = ("Ben", "Cho", "Dao", "Ann", "Ben")
    assert booked(club) == [water_of(banked(*deal, Ann=3), BANKER) for deal in zip(deals, bankers, strict=True)]
    club("verify")


def test_a_horse_and_suits_in_ranks_only_take_one_key_a_question(ledger, club):
    async def script(press):
        await press("Ann, Ben, Cho, Dao")
        await press.fill("\n", rules="sam-kong", horse="Ah")
        for number in (1, 2):
            assert f"Deal {number} · horse ♥A" in press.text
            await press(typed(TIED))
            for question, key in (("Who holds ♥A?", "3"), ("Ann's top 8?", "h"), ("Dao's top 8?", "d")):
                assert question in press.text
                await press(key)
            assert f"books deal {number}" in press.text
            await press("\n")

    drive(ledger, script)
    assert booked(club) == [water_of(TIED_IN_FULL, HORSE_AND_SUITS)] * 2
    club("verify")


def test_the_banker_s_dialog_refuses_slips_and_a_click_answers(ledger, club):
    start_night(ledger)

    async def script(press):
        assert "these rules have no banker" in await press(["ctrl+b"])
        await press(["escape", "f6"])
        await press.fill("\n", rules="banker")
        assert "one of the seats" in await press(["ctrl+b"], "Eve\n")
        assert "Ann's bet must be" in await press.fill("\n", banker="2", ann_bets="101")
        assert "Who is the banker?" in await press(["escape"], typed(SWEEP))
        await press.click(" 3  Cho")
        await press("\n", Obey("banker dao"), typed(SWEEP), "\n")

    drive(ledger, script)
    assert booked(club) == [water_of(banked(SWEEP, name), BANKER) for name in ("Cho", "Dao")]


def test_the_picker_surrenders_and_keeps_a_typed_bet(ledger, club, sheet):
    rules = sheet('based_on = "banker"\nsurrender.pays = 3', "shop.toml")

    async def script(press):
        await press("Ann, Ben")
        await press.fill("\n", "bet 2", ["f5"], "g", rules=str(rules))
        await press(f"{SWEEP[1]} bank\n\n")

    drive(ledger, script)
    assert booked(club) == [[-6, 6]]


def test_a_bank_that_stays_steps_to_moving_each_deal(ledger):
    start_night(ledger, rules=BANKER)

    async def script(press):
        for arrow, moves in (("right", True), ("left", False)):
            await press(["ctrl+b"])
            await press.focus("Deals until it moves")
            assert ("the bank moves on each deal" in await press([arrow, "enter"])) == moves

    drive(ledger, script)


def test_repricing_keeps_the_horse_until_its_field_is_changed(ledger):
    def rules():
        session = sessions.load(ledger, 1)
        assert session.deals[0].terms == session.head.terms
        return session.head.terms.rules

    async def script(press):
        await press("Ann, Ben\n", ["f6"])
        await press.fill("\n", horse="Ah")
        await press("AK7 88442 AQJ93f horse\nKQ5 99TT6 77766\n")
        await press("\n")
        assert "♥A" in await press(Obey("audit"), Obey("reprice"))
        await press.fill("\n", rules="sam-kong", reason="slip")
        assert rules() == preset("sam-kong").changed({"horse.card": "Ah"})
        await press(Obey("reprice"))
        assert "the horse is one card" in await press.fill(horse="zz")
        await press(["ctrl+u"], "none")
        assert "the horse, ♥A, goes from deal 1" in press.words and "from the deals to come" in press.words
        await press.fill("\n", reason="slip")
        assert rules() == preset("sam-kong")

    drive(ledger, script)
