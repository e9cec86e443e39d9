"""In a real terminal, no single key, stray Enter or typed-ahead hand moves money or removes a deal."""

import os
import time

import pytest

from club.domain.sessions.lost_deals import lost_deals
from club.ledger.sessions import sessions
from tests.dealing import FOUR, KILL, PLAIN, SWEEP
from tests.evening.scorer import Scorer, typed
from tests.tui.driving import in_pty
from tests.tui.test_pty import booked, keys

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pty")
F2, F3, F4, F6, F7, F8, F9 = "\x1bOQ", "\x1bOR", "\x1bOS", "\x1b[17~", "\x1b[18~", "\x1b[19~", "\x1b[20~"
CTRL_B, CTRL_N, CTRL_T, CTRL_U, RIGHT = "\x02", "\x0e", "\x14", "\x15", "\x1b[C"
SWEPT, KILLED, PLAYED = [6, -6, 3, -3], [135, -43, -47, -45], [1, -1, -2, 2]


@pytest.fixture
def table():
    """With one deal booked, at a stake."""
    with in_pty() as terminal:
        terminal.until("Players")
        terminal.send("Ann, Ben, Cho, Dao\tEast\t\t5 THB\n" + keys(SWEEP))
        terminal.until("deal 1 booked")
        yield terminal


def standing(club):
    return [(paid["from"], paid["to"]) for paid in club("payments", "--json").json["payments"] if not paid["struck"]]


def after_all_keys(terminal):
    """Keys are handled in order, so those before this one are done once the help shows."""
    terminal.send("\x1bOP")
    terminal.until("A hand")
    terminal.send("\x1b")


@pytest.mark.parametrize("slip", [F4, F8])
@pytest.mark.parametrize("first_hand", [KILL[0], f"\n{KILL[0]}", f"Ann: {KILL[0]}"])
def test_a_deal_typed_into_a_question_is_booked_and_answers_nothing(table, club, slip, first_hand):
    table.send(slip)
    table.until("n no")
    table.send(first_hand + "\n" + keys(KILL[1:]))
    table.until("deal 2 booked")
    assert booked(club) == [SWEPT, KILLED]


def test_enter_says_which_keys_answer(table, club):
    table.send(F4 + "\n")
    table.until("with y or n")
    assert booked(club) == [SWEPT]


@pytest.mark.parametrize("since", [(), (KILL, PLAIN)])
def test_an_undone_deal_is_named_before_the_night_ends_and_brought_back(table, club, since):
    table.send(F4 + "y" + KILL[0] + CTRL_N)
    table.until("It was undone")
    table.send("y" + keys(*since) + F8)
    assert "Ann +6, Ben -6, Cho +3, Dao -3" in table.until("eal 1 was undone and never booked again")
    assert "deal 1 undone: never booked again" in club("export", 1).out
    table.send("z\n")
    table.until("with y or n")
    assert len(booked(club)) == len(since)
    table.send("y")
    table.until("It counts again")
    assert booked(club) == ([KILLED, PLAYED, SWEPT] if since else [SWEPT])
    table.send(F8)
    assert "undone" not in table.until("End East?").partition("End East?")[2].partition("n no")[0]
    assert "sound" in club("verify").out


def test_an_undone_deal_that_is_still_in_the_seats_is_brought_back_once(table, club):
    table.send(F4 + "y" + F8 + "zy")
    table.until("It counts again")
    table.send(keys(KILL))
    table.until("deal 2 booked")
    assert booked(club) == [SWEPT, KILLED]


@pytest.mark.parametrize("thrown_in", ["", CTRL_N + "y"])
@pytest.mark.parametrize(("first", "order"), [("zy", [SWEPT, KILLED]), ("zzy", [KILLED, SWEPT])])
def test_of_two_undone_deals_either_is_brought_back_first_and_each_once(table, club, thrown_in, first, order):
    table.send(f"{keys(KILL)}{F4}y{F4}y{thrown_in}{F8}{first}{F8}zy")
    table.until("It counts again, as deal 2")
    table.pause()
    table.send("\n\n" + keys(PLAIN))
    table.until("deal 3 booked")
    assert booked(club) == [*order, PLAYED]


def test_a_deal_that_is_brought_back_moves_neither_the_bench_nor_the_deal_in_hand(ledger):
    table = Scorer(ledger, (*FOUR, "Eve"), rotates=True)
    live = table(typed(SWEEP), "\n").table
    live.undo(live.session, live.recent[-1]), live.misdeal()
    before = table(typed(KILL), "\n", typed(PLAIN[:1])).table.session.seating, table.texts
    live.bring_back(live.session, lost_deals(sessions.load(ledger, 1))[0].deal)
    assert (live.session.seating, table.texts) == before
    assert table.booked == [KILLED, SWEPT]


def test_a_hand_after_a_name_that_starts_with_y_is_no_yes(table, club):
    table.send(f"{F2}Yui, Ben, Cho, Dao\n{F4}Yui: " + keys(KILL))
    table.until("deal 2 booked")
    table.send(F4 + "y")
    table.until("Deal 2 is back in the seats")
    table.send(F4 + "y" + F8)
    table.until("End East?")
    assert booked(club) == []


def test_a_hand_typed_in_the_audit_is_no_dispute(table, club):
    table.send(F3 + "Kd Jh Tc / As 9h 7c 5c 4c / 3s 3h 2s 2h 2c\n")
    table.until("that is a hand, and no reason")
    assert club("audit", 1, 1, "--json").json["dispute"] is None


def test_the_command_that_ends_a_night_names_an_undone_deal(table, club):
    table.send(F4 + "y")
    table.until("back in the seats")
    assert "Deal 1 was undone and never booked again" in club("end", 1).err


def test_a_whole_deal_is_not_thrown_in_by_one_key(table, club):
    table.send(keys(KILL)[:-1] + CTRL_N)
    table.until("Throw deal 2 in?")
    table.send("n\n")
    after_all_keys(table)
    assert booked(club) == [SWEPT]
    table.until("books deal 2")


def test_paying_the_whole_night_asks_and_is_taken_back_as_one(table, club):
    table.send(F9 + "p\n")
    table.until("with y or n")
    assert standing(club) == []
    table.send("y")
    table.until("Recorded 2 payments")
    assert standing(club) == [("Ben", "Ann"), ("Dao", "Cho")]
    table.send("zy")
    table.until("Took back 2 payments")
    assert standing(club) == []


@pytest.mark.parametrize("way_in", [F9, F9 + "u", F7 + "b"])
def test_a_line_is_ticked_only_by_y(table, club, way_in):
    table.send(way_in + "r\n\n\n")
    table.until("with y or n")
    assert standing(club) == []
    table.send(RIGHT + "y")
    table.until("Ben paid Ann 30 THB (cash)")


@pytest.mark.parametrize("gap", [0, 0.1])
@pytest.mark.parametrize("form", [CTRL_B + "Ben", F2, F6, ":note late", ":cost Ann 100 beer"])
def test_a_doubled_enter_on_a_form_does_not_book_the_preview(table, club, form, gap):
    table.send(F6 + "\tbanker\n" + keys(KILL)[:-1])
    table.until("Who is the banker?")
    table.send("1")
    table.until("books deal 2")
    table.send(form + "\n")
    time.sleep(gap)
    table.send("\n")
    after_all_keys(table)
    assert len(booked(club)) == 1
    table.until("books deal 2")
    table.pause()
    table.send("\n")
    table.until("deal 2 booked")


def test_a_hand_typed_on_another_page_is_no_reason_to_void_the_night(table, club):
    table.send(f"{F7}Vic: {KILL[0]}\n")
    table.until("that is a hand, and no reason")
    assert booked(club) == [SWEPT]


@pytest.mark.parametrize("more", [", Fay", " ,Fay", "，Fay"])
def test_a_late_arrival_is_added_to_the_names(table, more):
    table.send(f"{F2}{more}\n")
    assert "Dao" in table.until("sitting out: Fay")


def test_nobody_is_seated_at_two_tables(table):
    table.send(f"{CTRL_T}Eve, Fay\n{F2}, ann\n")
    table.until("Ann is at East, which is still open")
    table.send(f"\x1b{F7}+Gus, Eve\n")
    table.until("Eve is at East 2, which is still open")


def test_a_table_is_not_reopened_while_its_players_are_at_another(table):
    table.send(f"{F8}y\x1b\x1bAnn, Eve\tWest\n{F7}\x1b[Bo")
    table.until("Ann is at West, which is still open")


@pytest.mark.parametrize(("key", "water"), [("y", 19), ("n", 4)])
def test_a_special_that_pays_less_than_its_rows_is_asked_about(club, key, water):
    with in_pty() as terminal:
        terminal.send("Ann, Ben\nQQ2 KKKJJ AAAAK\n432 88753 99T86\n")
        screen = terminal.until("Play them plain?")
        assert "y  plain, +19" in screen and "n  special, +4" in screen
        terminal.send("\n")
        after_all_keys(terminal)
        assert booked(club) == []
        terminal.until("Play them plain?")
        terminal.send(key + "\n")
        terminal.until("deal 1 booked")
    assert booked(club) == [[water, -water]]
