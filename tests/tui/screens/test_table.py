"""Scoring at the table."""

import sqlite3
from contextlib import closing

import pytest
from rich.cells import cell_len

from club.ledger.sessions import sessions
from engine import preset
from engine.wording.hands import signed
from tests.dealing import CASES, FRIDAY, KILL, NAMES, PLAIN, SAMPLES, SWEEP
from tests.depth import depth
from tests.tui.driving import drive
from tests.tui.playing import keys
from tests.web.serving import start_night

TWO_PACKS = preset("classic").changed({"deck.packs": 2})


def waters(ledger):
    return [list(booked.water.values()) for booked in sessions.load(ledger, 1).deals]


def test_odd_names_show_as_typed_in_straight_columns(ledger):
    names = ["[/", "สมศักดิ์", "王小明", "[b]❤️"]

    async def script(press):
        for screen in (await press(", ".join(names) + "\n", keys(SWEEP), "\n".join(KILL) + "\n"), await press(["f9"])):
            assert all(name.replace("\ufe0f", "") in screen for name in names)
        rows = (await press(["escape"])).splitlines()
        assert {cell_len(row) for row in rows if row.startswith("│")} == {80}
        assert len({cell_len(row[: row.index("  │ ")]) for row in rows[17:22]}) == 1

    drive(ledger, script)


def test_rows_are_named_as_they_are_typed_and_an_error_shows_on_its_row(ledger):
    start_night(ledger)

    async def script(press):
        assert "two pair" not in await press("AK7 8844")
        assert "two pair" in await press("2")
        rows = (await press(" AQJ9\n")).splitlines()
        error = next(at for at, row in enumerate(rows) if "the back has 4 cards" in row)
        assert error < next(at for at, row in enumerate(rows) if "Ben" in row)

    drive(ledger, script)


@pytest.mark.parametrize("size", [(80, 24), (60, 20), (200, 60)])
def test_eight_players_can_score_a_deal(ledger, size):
    start_night(ledger, NAMES, TWO_PACKS)

    async def script(press):
        screen = await press("\n".join(CASES[-1]["hands"]) + "\n")
        assert all(signed(water) in screen for water in CASES[-1]["water"])
        assert "deal 1 booked" in await press("\n")

    drive(ledger, script, size)
    assert waters(ledger) == [CASES[-1]["water"]]


def test_a_bad_start_holds_what_was_typed_after_it(ledger):
    async def script(press):
        assert "Ann is here twice" in await press("Ann, Ben, Cho, ann\n", keys(KILL))
        assert "KILL" not in await press(["backspace"] * 3, "Dao\n")

    drive(ledger, script)
    assert waters(ledger) == [[135, -43, -47, -45]]


def test_undo_keeps_the_number_the_stake_the_seats_and_the_next_deal_s_hands(ledger):
    start_night(ledger)

    async def script(press):
        await press(":stake 5 THB\n", keys(KILL), ":stake 10 THB\n:seats Ann, Ben, Eve\nAK7")
        assert "Undo deal 1?" in await press(["f4"])
        assert "Q97 / 88554 / AJT62f" in await press("y")
        screen = await press(["ctrl+u"], "foul\n\n")
        assert all(text in screen for text in ("10 THB a water · deal 2", "+675 THB", "Eve", "Ann       AK7"))

    drive(ledger, script)
    assert waters(ledger) == [[135, -38, -40, -57]]


def test_an_outside_change_is_noticed_before_booking(ledger, club):
    start_night(ledger)

    async def script(press):
        await press(keys(SWEEP), "\n".join(KILL) + "\n")
        press.stop_polling()
        club("players", "rename", "Dao", "Dee")
        club("void", 1, 1, "--reason", "misdeal")
        assert "changed elsewhere" in await press("\n", keys(PLAIN))
        assert waters(ledger) == [[]]
        assert "Dee" in await press("\n")

    drive(ledger, script)
    assert waters(ledger) == [[], [135, -43, -47, -45], [1, -1, -2, 2]]
    assert club("players").out.split() == ["Ann", "Ben", "Cho", "Dee"]


def test_a_refused_booking_keeps_the_deal_on_screen(ledger):
    start_night(ledger)

    async def script(press):
        await press("\n".join(KILL) + "\n")
        with closing(sqlite3.connect(ledger.path)) as other:
            other.execute("BEGIN EXCLUSIVE")
            screen = await press("\n")
        assert all(text in " ".join(screen.replace("│", "").split()) for text in ("locked by another program", "+135"))
        assert "deal 1 booked" in await press("\n")

    drive(ledger, script)


def test_a_guest_picks_a_hand_by_mouse_and_arrows(ledger):
    async def script(press):
        await press("Ann, Ben\n", "As3s4h 5s6s7h8h9h TsTcJsJcJd\n", ["f5"])
        await press.click("[♠]")  # Ann holds it
        await press(["down", "down"], *[["enter", "right"]] * 3, ["backspace", "left", "down", " ", "up", "right"])
        assert "Ad Kd Qc" in await press(["escape"])
        await press(["f5", "down", "down"], ["right"] * 4, *[["enter", "right"]] * 9)
        assert "straight flush" in await press(["down"], "\n")
        await press.click("Done", last=True)
        await press("\n")

    drive(ledger, script)
    assert sessions.load(ledger, 1).records[1].versions[0].lines["Ben"] == "Ad Kd Qc / Td 9d 8d 7d 6d / 5d 4d 3d 2d Ac"


def test_five_at_the_start_and_one_key_each_for_a_rotation_and_a_misdeal(ledger):
    async def script(press):
        assert "sitting out: Eve" in await press("Ann, Ben, Cho, Dao, Eve\n", keys(KILL))
        assert "sitting out: Ann" in await press(["ctrl+r"], KILL[0], "\nAK8", ["ctrl+n"], keys(SWEEP))
        assert "sitting out: Ben" in await press(["ctrl+r"])
        assert "sitting out: Ann" in await press(["f4"], "y")

    drive(ledger, script)
    assert sessions.load(ledger, 1).records[2].versions[0].lines["Eve"] == "KJT / A9754 / 33222"


def test_seats_are_ticked_among_the_regulars(ledger, club):
    club("import", SAMPLES[1])

    async def script(press):
        await press(["ctrl+u", "f2", "down", " ", "up", " "])
        await press.click("มะลิ")
        await press("\n")

    drive(ledger, script)
    assert sessions.by_number(ledger, 2).seats == ("王小明", "สมศักดิ์", "มะลิ")


def test_another_ledger_restored_under_the_app_gets_none_of_its_deals(ledger, club):
    start_night(ledger)
    club("--db", "other.db", "import", FRIDAY)

    async def script(press):
        await press("\n".join(KILL) + "\n")
        press.stop_polling()
        club("backup", "mine.db")
        club("restore", "other.db")
        await press("\n")
        assert "no longer in the ledger" in press.words
        assert len(waters(ledger)) == 16
        club("restore", "mine.db")
        assert "deal 1 booked" in await press("\n")

    drive(ledger, script)
    assert waters(ledger) == [[135, -43, -47, -45]]


def test_the_palette_lists_and_completes_the_commands(ledger):
    start_night(ledger)

    async def script(press):
        assert "clear every hand" in await press(keys(KILL), ["ctrl+p"])
        assert "deal 1 noted: late" in await press("no", ["tab"], "late\n")

    drive(ledger, script)


@pytest.mark.parametrize("players", depth([2, 8], [2, 4, 8]))
def test_no_box_loses_its_border(ledger, players):
    start_night(ledger, NAMES[:players], TWO_PACKS)

    async def script(press):
        for size in [(80, 24), (60, 20), (120, 35), (200, 60)]:
            await press.resize(*size)
            for screen in (
                await press("AK7 88\nAK"),
                await press(["ctrl+n", "escape"], "foul\n" * players),
                await press("\n"),
            ):
                assert screen.count("╭") == screen.count("╮") == screen.count("╯") >= 2, screen

    drive(ledger, script)
    assert len(waters(ledger)) == 4


def test_an_old_open_session_is_offered_for_ending_and_several_are_asked_about(ledger, club):
    club("import", FRIDAY, SAMPLES[0])
    club("reopen", 1)
    assert "left open on 2026-03-06. F8 or :end" in drive(ledger, lambda press: press())
    club("reopen", 2)

    async def script(press):
        assert "Which one?" in press.text
        assert "Jokers night" in await press(["down", "enter"]) and "deal 9" in press.text

    drive(ledger, script)


def test_the_start_form_remembers_and_hints(ledger, club):
    club("import", FRIDAY)

    async def script(press):
        assert all(text in press.text for text in ("Friday at the shop", "10 THB", "Ann, Ben, Cho, Dao"))
        assert "did you mean Ann?" in await press("Anne, Ben\n")
        assert "deal 1 booked" in await press("foul\nfoul\n\n")
        assert "kill.bonus = 12" in "".join([await press(":help\n"), *[await press(["pagedown"]) for _ in range(5)]])

    drive(ledger, script)


def test_a_stake_keeps_its_currency_and_holds_even_after_an_undo(ledger):
    async def script(press):
        await press("Ann, Ben, Cho, Dao")
        await press.fill("\n", keys(SWEEP), stake="5 THB")
        assert "10 THB a water" in await press(":stake 10\n")
        await press(["f4"], "y:stake 5\n")
        assert "5 THB a water · deal 2" in await press("\n\n")
        await press(":stake 10\n", keys(SWEEP), ["f3"], ":reprice\n10")
        await press.fill("\n", deals="1", reason="raised earlier")
        assert "+120 THB" in await press(["escape"])

    drive(ledger, script)


def test_the_footer_can_be_clicked(ledger):
    start_night(ledger)
    assert "Regulars" in drive(ledger, lambda press: press.click("seats", last=True))


def test_the_picker_keeps_its_picks_and_a_double_click_picks_once(ledger):
    start_night(ledger)

    async def script(press):
        await press(["f5"])
        await press.click("[♠]", times=2)
        assert "As Ah" in await press(["down", "enter", "escape"])

    drive(ledger, script)


def test_lost_money_is_coloured_as_a_loss_beside_won_water(demo):
    async def script(press):
        rows = press.app.screen._compositor.render_strips()
        return {part.text.strip(): part.style.color for row in rows for part in row}

    colours = drive(demo, script)  # Dao is 13 water up, but lost while the stake was higher
    assert colours["-35 THB"] == colours["-590 THB"] != colours["+1,000 THB"]
