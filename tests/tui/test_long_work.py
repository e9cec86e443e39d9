"""Work that grows with the ledger is off the screen's thread, shows its progress, and keeps typed keys in order."""

import asyncio
import os
import re
import signal
import sqlite3
import threading
import time
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from club.domain.books.club_entries import Kind
from club.ledger.money import books, payments
from club.ledger.players import players
from club.ledger.sessions import sessions
from club.ledger.store.errors import backup_folder
from club.ledger.store.ledger import Ledger
from tests.money import night
from tests.tui.driving import PATIENCE, ToField, ToPanel, drive, in_pty
from tests.tui.playing import DEAL
from tests.web.serving import start_night

BOOKS, SEASON, SUMMARY, ESC = ":books\n", ":season\n", ["f9"], ["escape"]
READ, WRITE, BACKUP, SAVE, COPY = "BEGIN", "BEGIN IMMEDIATE", ".backups", "fsync", "clipboard"
needs_pty = pytest.mark.skipif(os.name != "posix", reason="needs a pty")


@pytest.fixture(autouse=True)
def _session(ledger):
    start_night(ledger)
    players.join(ledger, "Eve")


class SlowMachine:
    """Stands before SQLite, the disk and the clipboard, and can hold up any thread but the screen's."""

    def __init__(self, monkeypatch):
        self.slow_at, self.passes, self.go = None, 0, threading.Event()
        self.is_holding, self.on_screen_thread = False, []
        real_connect, real_fsync = sqlite3.connect, os.fsync

        def connect(path, **options):
            self.meet(str(path))
            connection = real_connect(path, **options)
            connection.set_trace_callback(self.meet)
            return connection

        def fsync(descriptor):
            self.meet(SAVE)
            real_fsync(descriptor)

        monkeypatch.setattr(sqlite3, "connect", connect)
        monkeypatch.setattr(os, "fsync", fsync)
        monkeypatch.setattr("pyperclip.copy", lambda text: self.meet(COPY))

    def meet(self, step):
        if threading.current_thread() is threading.main_thread():
            self.on_screen_thread.append(step)
        elif self.slow_at and self.slow_at in step:
            self.passes -= 1
            if self.passes < 0:
                self.is_holding = True
                self.go.wait(PATIENCE)

    @contextmanager
    def slow(self, at, passes=0):
        """Holds up each step that has `at` in it, but for the first few."""
        self.go, self.is_holding, self.on_screen_thread = threading.Event(), False, []
        self.slow_at, self.passes = at, passes
        try:
            yield
        finally:
            self.slow_at = None
            self.go.set()

    async def holding(self, press):
        """Waits until a thread is held up."""
        deadline = time.monotonic() + PATIENCE
        while not self.is_holding:
            assert time.monotonic() < deadline, press.text
            await asyncio.sleep(0.002)


@pytest.fixture
def machine(monkeypatch):
    return SlowMachine(monkeypatch)


# Each is taken in order, in one app: the way there, the keys that start the work, which of its steps is slow, what the
# bar says, and what is shown in the end.
WORK = {
    "the table": [
        ([], [["f7"]], READ, "Reading the ledger", "Friday"),
        ([ESC, ["f3"]], ["/"], READ, "Reading the ledger", "Find a deal"),
        ([ESC, ":reprice\n20\nslip"], ["\n"], WRITE, "Recording", "repriced"),
        ([ESC], [":cost Ann 40 beer\n"], WRITE, "Recording", "laid out"),
        ([], [["f8"]], READ, "Reading the ledger", "End Friday?"),
        ([], ["y"], BACKUP, "Backing up", "Who pays whom"),
    ],
    "the summary": [
        ([], [SUMMARY], READ, "Reading the ledger", "Ben pays Ann"),
        (["s"], ["\n"], SAVE, "Exporting", "Saved"),
        ([], ["c"], COPY, "Exporting", "clipboard|Copied"),
        ([], ["u"], READ, "Reading the ledger", "Ben pays Ann"),
        ([], ["\ny"], WRITE, "Recording", "Ben paid Ann"),
        ([ESC], ["py"], WRITE, "Recording", "Recorded 1 payment"),
    ],
    "the books": [
        ([], [BOOKS], READ, "Reading the ledger", "Ben pays Ann"),
        ([":statement\n"], ["Ann\n"], READ, "Reading the ledger", "Ann is owed"),
        ([ESC, "\ne"], ["\n"], WRITE, "Recording", "Ben paid Ann"),
        ([ESC], [SEASON], READ, "Reading the sessions", "Head to head"),
        (["s"], ["\n"], READ, "Exporting", "Saved"),
        ([":players\n:merge\nEve", ToField("Into")], ["Ann"], WRITE, "Reading the ledger", "as one"),
    ],
}


@pytest.mark.parametrize("place", WORK)
def test_long_work_is_off_the_screen_s_thread_and_shows_progress(ledger, machine, place):
    async def script(press):
        await press(DEAL)
        for way, start, step, doing, result in WORK[place]:
            await press(*way)
            with machine.slow(at=step):
                press.send(*start)
                await machine.holding(press)
                assert "━" in await press.until(doing)
            assert re.search(result, " ".join((await press.settled()).split())) and "━" not in press.text
            if step in (WRITE, BACKUP, COPY):  # the screen itself reads a little, and saves its draft
                assert not [done for done in machine.on_screen_thread if step in done]

    drive(ledger, script)


def test_the_bar_says_how_much_is_done(ledger, machine, club, sheet):
    club("import", *(sheet(night(day, Ann=day, Ben=-day), f"{day}.txt") for day in (1, 2, 3)))

    async def script(press):
        await press(SEASON, "s")
        with machine.slow(at=READ, passes=4):  # the ledger's state, the ranking, the sessions, and the first of four
            press.send("\n")
            await press.until(" 25%")
        assert "Saved" in await press.settled()

    drive(ledger, script)


def test_keys_typed_meanwhile_wait_their_turn_and_a_click_records_nothing_twice(ledger, machine):
    async def script(press):
        await press(DEAL, BOOKS, "\ne")
        button = press.place_of("Enter record ", last=True)
        with machine.slow(at=WRITE):
            # Typed ahead, into a form that is not yet there to look at.
            press.send("10\n", "+Dao", ["tab"], "Cho", ["tab"], "5\n", ESC, DEAL)
            await machine.holding(press)
            press.send_click(button)
            await press.until("Recording")
            assert "Esc cancel" not in press.text and re.search(r"Amount +10 ", press.text)
        assert "deal 3" in await press.settled()

    drive(ledger, script)
    assert [entry.told for entry in books.transactions(ledger)] == ["Ben paid Ann 10 THB", "Dao paid Cho 5 THB"]
    assert [booked.water["Ann"] for booked in sessions.load(ledger, 1).deals] == [6, 6]


def test_paid_pressed_twice_records_the_session_once(ledger):
    assert "Nothing is due." in drive(ledger, lambda press: press(DEAL, SUMMARY, "pyp"))
    assert len(books.transactions(ledger)) == 2


def test_the_season_can_be_left_while_it_is_read(ledger, machine):
    async def script(press):
        with machine.slow(at=READ):
            press.send(DEAL, SEASON)
            await press.until("Reading the sessions")
            press.send(ESC, DEAL)
            await press.until("deal 3")

    drive(ledger, script)
    assert sessions.by_number(ledger, 1).head.last_deal == 2


def test_the_summary_is_shown_before_the_backup_and_quitting_waits_for_that(ledger, machine):
    async def script(press):
        await press(DEAL, ["f8"])
        with machine.slow(at=BACKUP):
            press.send("y", ["ctrl+q"])
            assert "Who pays whom" in await press.until("Backing up") and press.app.return_code is None
        async with asyncio.timeout(PATIENCE):
            while press.app.return_code is None:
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


@needs_pty
def test_a_backup_that_fails_is_told_on_leaving_when_the_key_to_quit_was_typed_ahead(ledger):
    backup_folder(ledger.path).touch()
    with in_pty() as terminal:
        terminal.until("Totals")
        terminal.send(f"{DEAL}:end\ny\x11")
        assert terminal.exit_code() == 1
    assert b"its backup failed" in terminal.raw.rpartition(b"\x1b[?1049l")[2]  # once the app's screen has gone


def test_the_books_read_older_payments_when_the_cursor_comes_to_them(ledger):
    with ledger.writing():
        for amount in range(1, books.LATEST + 4):
            payments.enter(ledger, Kind.PAYMENT, payments.TypedPayment("Ben", "Ann", f"{amount} THB"), "")

    async def script(press):
        assert "#53" in await press(BOOKS)
        assert "#4 " in await press(ToPanel("Payments"), ["end"]) and "and 3 more" not in press.text
        assert "Strike #1 " in await press(["end"], "\n")

    drive(ledger, script)


@pytest.mark.parametrize(("way", "keys"), [("u", "\ny"), ("", "py")])
def test_a_key_meant_for_outdated_figures_records_nothing(ledger, machine, way, keys):
    async def script(press):
        await press(DEAL, SUMMARY, way)
        with machine.slow(at=READ):
            payments.enter(Ledger(ledger.path), Kind.PAYMENT, payments.TypedPayment("Ben", "Ann", "60"), "")
            await press.until("━")  # the page has noticed by itself
            press.send(keys)
        assert "changed elsewhere" in await press.settled()
        assert len(books.transactions(ledger)) == 1
        await press(keys)
        assert len(books.transactions(ledger)) == 2

    drive(ledger, script)


@pytest.mark.parametrize(("way", "shown"), [(SEASON, "Head to head"), (BOOKS, "Ben")])
def test_a_page_that_met_a_lock_is_read_again(ledger, machine, way, shown):
    async def script(press):
        await press(DEAL)
        with closing(sqlite3.connect(ledger.path, isolation_level=None)) as other:
            with machine.slow(at=READ):
                press.send(way)
                await press.until("━")
                other.execute("BEGIN EXCLUSIVE")
            assert shown not in await press.settled()
        assert shown in await press.poll()

    drive(ledger, script)


def test_a_page_that_cannot_be_read_is_not_tried_again_until_the_ledger_changes(ledger):
    async def script(press):
        await press(DEAL)
        with closing(sqlite3.connect(ledger.path, isolation_level=None)) as other:
            other.execute("ALTER TABLE balance RENAME TO lost")
        assert "✗" in await press(BOOKS)
        await press(["down"])  # which wipes the notice
        assert "✗" not in await press.poll()
        players.join(ledger, "Zed")
        assert "✗" in await press.poll()

    drive(ledger, script)


# The app, whose threads wait to read the ledger while there is a file called "slow".
ON_A_SLOW_DISK = """
import os, sqlite3, threading, time
from club.cli import main

def wait(statement):
    while threading.current_thread() is not threading.main_thread() and os.path.exists("slow"):
        time.sleep(0.01)

def connect(*args, real=sqlite3.connect, **options):
    connection = real(*args, **options)
    connection.set_trace_callback(wait)
    return connection

sqlite3.connect = connect
main()
"""


@needs_pty
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_as_the_session_ends_waits_for_its_backup(ledger, name):
    with in_pty("-c", ON_A_SLOW_DISK) as terminal:
        terminal.send(f"{DEAL}:end\n")
        terminal.until("End Friday?")
        Path("slow").touch()
        terminal.send("y")
        terminal.until("━")  # the summary is being read, and the backup waits its turn
        terminal.process.send_signal(getattr(signal, name))
        Path("slow").unlink()
        terminal.exit_code()
    assert len(list(backup_folder(ledger.path).glob("*-session-end.db"))) == 1


def test_a_command_s_argument_reaches_a_dialog_that_opens_after_reading(ledger):
    drive(ledger, lambda press: press(DEAL, ":end y\n"))
    assert sessions.by_number(ledger, 1).ended
