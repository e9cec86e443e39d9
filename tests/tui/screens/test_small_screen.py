"""What the pages and their forms say at 80x24."""

from club.domain.sessions.banking import swapped
from club.domain.sessions.entries import Terms
from club.evening.corrections import Corrector
from club.evening.evening import Evening
from club.ledger.sessions import sessions
from engine import preset
from tests.dealing import DATA, FOUR
from tests.money import night
from tests.tui.driving import Obey, Paste, ToPanel, drive
from tests.tui.playing import booked
from tests.web.serving import start_night


def test_the_books_and_their_forms_say_everything_once(club, sheet, ledger):
    names = [*FOUR, "Eve", "Fay", "Gus", "Hoa"]
    club("import", sheet(night(6, **dict(zip(names, [7, *[-1] * 7], strict=True)))))
    (
        club("cost", "Ann", 800, "--reason", "beer", "--session", 1),
        club("players", "pay-to", "Ann", "promptpay", "0812345678"),
    )

    async def script(press):
        assert "beer: Ann laid out 800 THB, for 8 players" in await press(Obey("books"))
        assert "Hoa 100" in await press(ToPanel("Payments"))
        await press(Obey("dues"), "5\n", "Ben, cho")
        assert "2 players will each owe the kitty 5 THB, or 10 THB in all: Ben, Cho" in press.words
        bar, *rest = (await press(["escape"], "u")).splitlines()
        assert len(bar) == 79 and bar.endswith("the whole club") and "▄" in "".join(rest)
        await press("i", "12345\n")
        assert press.words.count("081-234-5678") == 1 and "is no promptpay id" in press.words

    drive(ledger, script)


def test_a_cup_is_ended_at_once_and_a_mistaken_table_is_removed(ledger):
    for table, names in enumerate((["Ann", "Ben"], ["Cho", "Dao"]), 1):
        sessions.start(ledger, names, f"Cup, table {table}", Terms(preset("classic"), None), competition="Cup")

    async def script(press):
        assert "2 tables open" in await press("\n")
        await press(["f8"], "t")
        assert "End these 2 tables?" in press.text
        assert "b books" in await press("y") and not sessions.listing(ledger, only_open=True)
        await press(["escape", "f7", "delete"])
        assert "session 2 is removed" in await press("y") and "table 2" not in press.text

    drive(ledger, script)


def test_swapped_hands_leave_the_bank_and_the_bet_and_take_the_horse():
    assert swapped({"Ann": "foul bank horse", "Ben": "surrender bet 2"}, "Ann", "Ben") == {
        "Ann": "surrender bank",
        "Ben": "foul bet 2 horse",
    }


def test_an_import_speaks_of_its_own_fields_and_fills_the_start_form(ledger):
    grid = DATA / "inputs" / "grid-running-totals.csv"

    async def script(press):
        assert "drop one at a time" in await press(["f7"], Paste(f"'{grid}' '{grid}' "))
        await press(Paste(grid))
        assert "--" not in await press.until("set “Running totals: yes” if they are, or “Running totals: no” if")
        await press.fill(running_totals="yes")
        assert (await press.until("Every player is new.")).count("Ann, Ben") == 1
        await press("\n")
        await press(["escape"])
        assert "Players Ann, Ben, Cho" in press.words

    drive(ledger, script)


def test_a_table_with_a_hand_is_not_removed_and_booked_hands_are_swapped(club, sheet, ledger):
    evening, session = Evening(ledger), start_night(ledger)
    evening.table(session.id).write("Ann", "+1")
    assert "is not booked" in club("remove", 1, code=1).err
    club("import", sheet(night(6, Ann=6, Ben=-4, Cho=-2)))
    corrector = Corrector(ledger, sessions.by_number(ledger, 2).id)
    corrector.book(corrector.swap(1, "ann 2", "wrong seats"))
    assert booked(club) == [[-4, 6, -2]]
