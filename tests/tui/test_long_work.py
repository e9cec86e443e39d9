"""Work that grows with the ledger is off the screen's thread, shows its progress, and keeps typed keys in order."""

import asyncio
import re
import signal
import sqlite3
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest
from textual import events

from club.domain.books.club_entries import Kind
from club.ledger import summaries
from club.ledger.money import books, costs, payees, payments
from club.ledger.players import players
from club.ledger.sessions import sessions
from club.ledger.store.errors import backup_folder
from club.ledger.store.ledger import Ledger
from club.tui.base import copying
from club.tui.keys.gate import event_of
from club.tui.screens import sessions as sessions_page
from club.tui.screens.money import summary
from club.views import reports
from engine import Refusal
from tests.dealing import FOUR
from tests.tui.driving import PATIENCE, drive, in_pty, keys_in
from tests.web.serving import start_night

DEAL = "+6\n-6\n+3\n-3\n\n"
BOOKS, SEASON, SUMMARY = ":books\n", ":season\n", ["f9"]


@pytest.fixture(autouse=True)
def _night(ledger):
    start_night(ledger, FOUR)
    players.join(ledger, "Eve")


class Slow:
    """Stands in front of a real function, which goes on only when the test lets it."""

    def __init__(self, monkeypatch, module, name):
        self.real, self.go, self.threads = getattr(module, name), threading.Event(), []
        monkeypatch.setattr(module, name, self)

    def __call__(self, *args, **options):
        self.threads.append(threading.current_thread())
        if self.threads[-1] is not threading.main_thread():
            assert self.go.wait(PATIENCE)
        return self.real(*args, **options)


def send(press, *bursts):
    for key in keys_in(*bursts):
        press.app.post_message(event_of(key))


async def until(press, text):
    async with asyncio.timeout(PATIENCE / 3):
        while text not in press.text:
            await asyncio.sleep(0.01)


WORK = {  # the way there, the keys that start it, what is slow, what the bar says, and what is shown in the end
    "books": ([], [BOOKS], books, "club_money", "Reading the ledger", "Who pays whom"),
    "sessions": ([], [["f7"]], sessions_page, "columns", "Reading the ledger", "Friday"),
    "summary": ([], [SUMMARY], summaries, "summary", "Reading the ledger", "Who pays whom"),
    "settle-up": ([SUMMARY], ["u"], payees, "codes", "Reading the ledger", "Ben pays Ann"),
    "statement": ([BOOKS, ":statement\n"], ["Ann\n"], books, "statement", "Reading the ledger", "Ann is owed"),
    "season": ([], [SEASON], reports, "head_to_head", "Reading the sessions", "Head to head"),
    "find": ([["f3"]], ["/"], sessions, "load", "Reading the ledger", "Find a deal"),
    "end": ([], [["f8"]], sessions, "load", "Reading the ledger", "End Friday?"),
    "backup": ([["f8"]], ["y"], sessions, "back_up", "Backing up", "Who pays whom"),
    "paid": ([SUMMARY], ["py"], payments, "pay_lines", "Recording", "Recorded 2 payments"),
    "a line": ([SUMMARY, "u"], ["\ny"], payments, "pay_lines", "Recording", "Ben paid Ann"),
    "payment": ([BOOKS, "\ne"], ["\n"], payments, "enter", "Recording", "Ben paid Ann"),
    "cost": ([], [":cost Ann 40 beer\n"], costs, "enter", "Recording", "laid out"),
    "reprice": ([["f3"], ":reprice\n20\nslip"], ["\n"], sessions, "add", "Recording", "repriced"),
    "merge": ([SEASON, ":merge\nEve", ["tab"]], ["Ann"], players, "merge", "Reading the ledger", "as one"),
    "save": ([SUMMARY, "s"], ["\n"], summary, "export", "Exporting", "Saved"),
    "copy": ([SUMMARY], ["c"], copying, "copy_text", "Exporting", "clipboard|Copied"),
    "workbook": ([SEASON, "s"], ["\n"], summaries, "treasury", "Exporting", "Saved"),
}


@pytest.mark.parametrize("name", WORK)
def test_long_work_is_off_the_screen_s_thread_and_shows_progress(ledger, monkeypatch, name):
    way, start, module, function, doing, result = WORK[name]

    async def script(press):
        await press(DEAL, *way)
        await press.look()
        slow = Slow(monkeypatch, module, function)
        send(press, *start)
        try:
            await until(press, doing)  # on a slow machine, the work before it shows a bar too
            assert "━" in press.text
        finally:
            slow.go.set()
        assert re.search(result, await press()) and "━" not in press.text
        assert slow.threads and threading.main_thread() not in slow.threads

    drive(ledger, script)


def test_the_bar_says_how_much_is_done(ledger, monkeypatch):
    go, real = threading.Event(), summaries.treasury

    def treasury(ledger, first, last, progress):
        progress(1, 4)
        assert go.wait(PATIENCE)
        return real(ledger, first, last, progress)

    async def script(press):
        await press(DEAL, SEASON, "s")
        send(press, "\n")
        try:
            await until(press, " 25%")
        finally:
            go.set()
        assert "Saved" in await press()

    monkeypatch.setattr(summaries, "treasury", treasury)
    drive(ledger, script)


def test_keys_typed_meanwhile_wait_their_turn_and_a_click_records_nothing_twice(ledger, monkeypatch):
    async def script(press):
        await press(DEAL, BOOKS, "\ne")
        slow = Slow(monkeypatch, payments, "enter")
        y, x = next(
            (y, row.index("Enter record ")) for y, row in enumerate(press.text.splitlines()) if "Esc cancel" in row
        )
        send(press, "10\n", "+Dao", ["tab"], "Cho", ["tab"], "5\n", ["escape"], DEAL)
        try:
            async with asyncio.timeout(PATIENCE):
                while not slow.threads:
                    await asyncio.sleep(0)
            for kind in (events.MouseDown, events.MouseUp):
                press.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
            await until(press, "Recording")
            assert "Esc cancel" not in press.text
            assert press.app.screen.form.values["amount"] == "10"
        finally:
            slow.go.set()
        assert "deal 3" in await press()

    drive(ledger, script)
    assert [made.told for made in books.transactions(ledger)] == ["Ben paid Ann 10 THB", "Dao paid Cho 5 THB"]
    assert [record.water["Ann"] for record in sessions.load(ledger, 1).deals] == [6, 6]


def test_paid_pressed_twice_records_the_night_once(ledger):
    assert "Nothing is due." in drive(ledger, lambda press: press(DEAL, SUMMARY, "pyp"))
    assert len(books.transactions(ledger)) == 2


def test_the_season_can_be_left_while_it_is_read(ledger, monkeypatch):
    async def script(press):
        slow = Slow(monkeypatch, sessions, "season")
        send(press, DEAL, SEASON)
        try:
            await until(press, "Reading the sessions")
            send(press, ["escape"], DEAL)
            await until(press, "deal 3")
        finally:
            slow.go.set()

    drive(ledger, script)
    assert sessions.by_number(ledger, 1).head.last_deal == 2


def test_the_summary_is_shown_before_the_backup_and_quitting_waits_for_that(ledger, monkeypatch):
    async def script(press):
        await press(DEAL, ["f8"])
        slow = Slow(monkeypatch, sessions, "back_up")
        send(press, "y", ["ctrl+q"])
        try:
            await until(press, "Backing up")
            assert "Who pays whom" in press.text and not press.app._exit
        finally:
            slow.go.set()
        async with asyncio.timeout(PATIENCE):
            while not press.app._exit:
                await asyncio.sleep(0.01)
        (made,) = backup_folder(ledger.path).iterdir()
        assert sessions.by_number(Ledger(made), 1).ended

    drive(ledger, script)


def test_a_backup_that_fails_is_reported_under_the_summary(ledger, club):
    backup_folder(ledger.path).touch()  # a file, where the folder should be

    async def script(press):
        await press(DEAL, ["f8"], "y")
        assert "Who pays whom" in press.words and "ended and safe, but its backup failed" in press.words

    drive(ledger, script)
    assert sessions.by_number(ledger, 1).ended
    ran = club("end", 1, code=1)
    assert "Ben pays Ann" in ran.out and "its backup failed" in ran.err


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pty")
def test_a_backup_that_fails_is_told_on_leaving_when_the_key_to_quit_was_typed_ahead(ledger):
    backup_folder(ledger.path).touch()
    with in_pty() as terminal:
        terminal.until("Totals")
        terminal.send(f"{DEAL}:end\ny\x11")
        assert terminal.exit_code() == 1
    assert b"its backup failed" in terminal.raw.rpartition(b"\x1b[?1049l")[2]  # once the app's screen has gone


def test_the_books_read_older_payments_when_the_cursor_comes_to_them(ledger, monkeypatch):
    monkeypatch.setattr(books, "LATEST", 2)
    for amount in range(1, 24):
        payments.enter(ledger, Kind.PAYMENT, payments.TypedPayment("Ben", "Ann", f"{amount} THB"), "")

    async def script(press):
        assert "and 21 more" in await press(BOOKS)
        assert "and 3 more" not in await press(["tab", "tab", "end"]) and "#21" in press.text
        assert "Strike #1 " in await press(["end", "end"], "\n")

    drive(ledger, script)


def test_the_footer_can_be_clicked(ledger):
    async def script(press):
        assert "Regulars" in await press.click("seats", last=True)

    drive(ledger, script)


@pytest.mark.parametrize(
    ("way", "module", "function", "key"), [("u", payees, "codes", "\ny"), ("", summaries, "summary", "py")]
)
def test_a_key_meant_for_outdated_figures_records_nothing(ledger, monkeypatch, way, module, function, key):
    async def script(press):
        await press(DEAL, SUMMARY, way)
        slow = Slow(monkeypatch, module, function)
        payments.enter(Ledger(ledger.path), Kind.PAYMENT, payments.TypedPayment("Ben", "Ann", "60"), "")
        try:
            await until(press, "━")
            send(press, key)
        finally:
            slow.go.set()
        assert "changed elsewhere" in await press()
        assert len(books.transactions(ledger)) == 1
        await press(key)
        assert len(books.transactions(ledger)) == 2

    drive(ledger, script)


@pytest.mark.parametrize(
    ("way", "module", "function", "shown"),
    [(SEASON, sessions, "season", "Head to head"), (BOOKS, books, "club_money", "Ben")],
)
def test_a_page_that_met_a_lock_is_read_again(ledger, monkeypatch, way, module, function, shown):
    async def script(press):
        await press(DEAL)
        ledger.wait, slow = 0.01, Slow(monkeypatch, module, function)
        send(press, way)
        await until(press, "━")
        with closing(sqlite3.connect(ledger.path, isolation_level=None)) as db:
            db.execute("BEGIN EXCLUSIVE")
            slow.go.set()
            assert shown not in await press()
        await until(press, shown)

    drive(ledger, script)


def test_a_page_that_cannot_be_read_is_not_tried_again_until_the_ledger_changes(ledger, monkeypatch):
    def fail(*args):
        tries.append(args)
        raise Refusal("it is damaged")

    async def script(press):
        assert "it is damaged" in await press(BOOKS)
        for expected in (1, 2):
            press.app.screen.poll()
            await press()
            assert len(tries) == expected
            players.join(ledger, f"Zed {expected}")

    tries = []
    monkeypatch.setattr(books, "club_money", fail)
    drive(ledger, script)


SLOW_SUMMARY = """
import pathlib, time
from club.cli import main
from club.ledger import summaries
real = summaries.summary
summaries.summary = lambda *args, **more: pathlib.Path("began").touch() or time.sleep(0.5) or real(*args, **more)
main()
"""


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_as_the_night_ends_waits_for_its_backup(ledger, name):
    with in_pty("-c", SLOW_SUMMARY) as terminal:
        terminal.until("Totals")
        terminal.send(f"{DEAL}:end y\n")
        while not Path("began").exists():
            assert terminal.process.poll() is None
            terminal.read(0.02)
        terminal.process.send_signal(getattr(signal, name))
        terminal.exit_code()
    assert len(list(backup_folder(ledger.path).glob("*-session-end.db"))) == 1


def test_a_command_s_argument_reaches_a_dialog_that_opens_after_reading(ledger):
    drive(ledger, lambda press: press(DEAL, ":end y\n"))
    assert sessions.by_number(ledger, 1).ended
