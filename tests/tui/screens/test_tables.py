"""One app running the tables of an evening."""

import re

import pytest

from club.evening.phones.links import is_served, link_path, load_link
from club.ledger.money import books
from club.ledger.sessions import sessions
from tests.dealing import FOUR
from tests.money import plan
from tests.tui.driving import Obey, drive
from tests.web.serving import start_night

NEXT = ["ctrl+t"]


def everyone(ledger):
    return [
        (seating.seats, seating.bench) for number in (1, 2) if (seating := sessions.by_number(ledger, number).seating)
    ]


def test_an_evening_of_two_tables_with_a_cost_is_settled_to_zero(ledger, club):
    start_night(ledger, [*FOUR, "Eve"])

    async def script(press):
        assert "table 2 of 2" in await press("+6\n-6\n+3\n-3\n\n", NEXT, "Eve, Fay, Gus\n")
        await press("+4\n-1\n-3\n\n", "+9\n", NEXT)
        assert "table 1 of 2" in press.text and "deal 2" in press.text
        assert "Cho waits at Friday 2" in await press(Obey("move Cho"))
        assert "+9" in await press("-2\n+1\n+1\n\n", NEXT)
        await press("-4\n-5\n\n", ["f2"], "Eve, Fay, Gus, Cho\n", "-1\n-1\n-1\n+3\n\n")
        await press(Obey("cost Fay 700 beer"))
        assert "Fay laid out 700 THB, for Ann 100" in press.words
        assert "Press t for all of tonight" in await press(["f8"], "y")
        assert "table 1 of" not in await press(["escape"])
        assert "Friday + Friday 2" in await press(["f8"], "yt")
        seen = " ".join(" ".join([await press(["down"] * 4) for _ in range(5)]).split())
        assert "1 Eve +12" in seen and "2 Cho +6" in seen
        await press("u", "\ny" * len(plan(club)))

    drive(ledger, script)
    assert not books.balances(ledger)
    pairs = [frozenset(entry.line[:2]) for entry in books.transactions(ledger)[1:]]
    assert len(pairs) == len(set(pairs))
    assert all("All paid." in club("export", which).out for which in (1, 2, "tonight"))
    club("verify")


def test_a_second_table_starts_on_the_first_one_s_terms_and_may_have_its_own(ledger):
    start_night(ledger, FOUR)

    async def script(press):
        await press(NEXT, "Eve, Fay")
        await press.fill("\n", rules="banker", horse="Ah")

    drive(ledger, script)
    first, second = (sessions.by_number(ledger, number).head.terms for number in (1, 2))
    assert (str(first), str(second)) == ("classic, 10 THB a water", "banker, horse ♥A, 10 THB a water")


def test_the_start_form_is_as_the_latest_evening_s_longest_table_had_it(ledger, club, sheet):
    start_night(ledger, FOUR)
    drive(ledger, lambda press: press("+6\n-6\n+3\n-3\n\n", NEXT, "Eve, Fay\n"))
    for listed in sessions.listing(ledger):
        sessions.close(ledger, listed.id)
    club("import", sheet("title: Last year\ndate: 2020-01-01\n\nOld: +1\nHand: -1\n"))

    async def script(press):
        assert "Ann, Ben, Cho, Dao" in press.text and "10 THB" in press.text
        listed = await press(["f7"])
        assert listed.index("Friday 2") < listed.index("Last year")

    drive(ledger, script)


@pytest.fixture
def two_tables(ledger):
    start_night(ledger, [*FOUR, "Eve"])
    start_night(ledger, ["Fay", "Gus"])


def test_whoever_waits_takes_the_chair_of_one_who_moves(ledger, two_tables):
    drive(ledger, lambda press: press(["down", "enter"], Obey("move Ben")))
    assert everyone(ledger) == [(("Ann", "Eve", "Cho", "Dao"), ()), (("Fay", "Gus", "Ben"), ())]


def test_tonight_is_every_table_so_far(ledger, two_tables):
    assert "sessions 1, 2" in drive(ledger, lambda press: press(["enter"], Obey("tonight")))


@pytest.mark.parametrize("options", [[], ["--money", "THB", "--owing"]])
def test_an_old_session_of_twelve_opens_in_every_page(club, sheet, ledger, options):
    club("import", sheet(f"#,{','.join('ABCDEFGHIJKL')}\n1,11{',-1' * 11}\n", "old.csv"), *options)

    async def script(press):
        await press(["f7", "enter"], "u", ["escape"], "ra", ["escape"] * 4)
        return await press(["f7"], "o")

    assert "sitting out: E, F" in drive(ledger, script)


def test_a_move_that_cannot_be_is_refused_in_its_form_and_changes_no_table(ledger, two_tables):
    before = everyone(ledger)

    async def script(press):
        await press(["down", "enter"], "+1\n")
        for keys, told in [
            (":move Ann\n", "has a hand for Ann; book it first"),
            (":move Zed\n", "there is no player Zed"),
            (":new-table\nDao, Fay\n", "fewer than two players"),
        ]:
            await press(keys)
            assert told in press.words
            await press(["escape"])

    drive(ledger, script)
    assert (everyone(ledger), sessions.last_number(ledger)) == (before, 2)


def test_each_table_has_its_own_link_and_both_come_back_after_a_restart(ledger, two_tables):
    def token(shown):
        return re.search(r"http://\S+/t/(\S+)", shown)[1]

    async def both(press):
        return [token(await press(["enter", "f10"])), token(await press(["escape", "ctrl+t", "f10"]))]

    async def one(press):
        await press(["enter", "f10"])
        return [is_served(link_path(ledger.path, listed.id)) for listed in sessions.listing(ledger)], token(press.text)

    first, second = drive(ledger, both, (120, 40))
    assert first != second
    assert drive(ledger, one, (120, 40)) == ([True, True], first)
    assert second.rstrip("/") in {load_link(link_path(ledger.path, it.id)).token for it in sessions.listing(ledger)}


def test_tonight_is_recorded_as_paid_only_after_a_question_that_names_an_open_table(ledger, two_tables):
    async def script(press):
        await press(["enter"], "+4\n-4\n\n", ["f8"], "y", ["escape"], "+6\n-6\n+3\n-3\n\n", Obey("tonight"), "p")
        assert "Record all of these as paid?" in press.words and "Gus pays Fay" in press.words
        assert "Still being played: session 1. These amounts may change." in press.words
        await press("n")
        assert not books.transactions(ledger)
        assert "Recorded 3 payments" in await press("py")

    drive(ledger, script)
    assert not books.balances(ledger)


def test_totals_that_a_notice_squeezes_keep_their_money(ledger):
    start_night(ledger, [*FOUR, "Eve", "Fay"])
    screen = drive(ledger, lambda press: press("+6\n-6\n+3\n-3\n\n", Obey("cost Fay 600 beer and something to eat")))
    assert re.search(r"Ann +\+6 +\+60 THB +Cho +\+3 +\+30 THB", screen)


def test_who_pays_whom_is_in_sight_on_a_small_screen(ledger):
    start_night(ledger, [*FOUR, "Eve", "Fay"])
    screen = drive(ledger, lambda press: press("+6\n-6\n+3\n-3\n\n" * 3, Obey("cost Fay 600 beer"), ["f8"], "y"))
    assert screen.count(" pays ") - screen.count("Who pays whom") == len(books.club_money(ledger).settlement.lines) == 5
