"""The laptop stays awake and keeps listening, and shows why it failed a phone."""

import asyncio
import logging
import re
import sys
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest
import wakepy

from club.evening.table.drafts import draft_path
from club.ledger.sessions import sessions
from club.web.server.server import MOST_SOCKETS
from tests.dealing import SWEEP
from tests.tui.driving import PATIENCE, drive, in_pty
from tests.web.serving import Client, serving, start_night
from tests.web.test_fair_play import at_the_table
from tests.web.test_limits import connect

LIKE_WINDOWS = str(Path(__file__).with_name("like_windows.py"))


async def until(is_so):
    async with asyncio.timeout(PATIENCE):
        while not is_so():
            await asyncio.sleep(0.01)


def none_keeps_awake():
    return not any(thread.name == "awake" for thread in threading.enumerate())


def modes():
    return [(mode.name, mode.active_method.name) for mode in wakepy.global_modes()]


def test_the_laptop_is_kept_awake_only_while_phones_are_on(ledger):
    start_night(ledger)

    async def script(press):
        await until(none_keeps_awake)
        for _ in range(2):
            await press(["f10", "escape", "f10"])
            await until(modes)
            assert modes() == [("keep.presenting", "WakepyFakeSuccess")]
            await press(["ctrl+o"])
            await until(none_keeps_awake)
            assert modes() == []

    drive(ledger, script)


def test_club_serve_keeps_the_laptop_awake(ledger):
    start_night(ledger)
    mock = "wakepy.keep.presenting = lambda **_: print('awake', file=sys.stderr) or contextlib.nullcontext()"
    with serving(program=("-c", f"import contextlib, sys, wakepy, club.cli; {mock}; club.cli.main()")) as server:
        assert "awake" in server.stderr.readline() + server.stderr.readline()


def test_a_system_that_is_slow_to_refuse_holds_up_no_key_and_shows_nothing(ledger, monkeypatch, caplog):
    asked, answer, raised = threading.Event(), threading.Event(), []

    @contextmanager
    def refuses(**options):
        asked.set()
        answer.wait()
        logging.getLogger("wakepy.core").warning("no bus")
        raise RuntimeError("no bus")
        yield

    async def script(press, night):
        await until(asked.is_set)
        assert await night.send("Ann", SWEEP[0]) == 200
        before = await press()
        answer.set()
        await until(none_keeps_awake)
        assert await press() == before

    monkeypatch.setattr(wakepy.keep, "presenting", refuses)
    monkeypatch.setattr(threading, "excepthook", raised.append)
    at_the_table(ledger, script)
    assert (raised, caplog.text) == ([], "")


def outlives_a_failed_accept(link):
    with pytest.raises(httpx.TransportError):
        Client(link, "Ann")
    assert Client(link, "Ann").hand("Ann", SWEEP[0]).status_code == 200


def test_club_serve_outlives_a_failed_accept(ledger):
    start_night(ledger)
    with serving(program=[LIKE_WINDOWS]) as server:
        outlives_a_failed_accept(server.link)
        server.kill()
        assert server.stderr.read() == "Serving Friday. Ctrl+C stops.\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
def test_the_app_outlives_a_failed_accept(ledger):
    start_night(ledger)
    with in_pty(LIKE_WINDOWS, "--phones") as terminal:
        outlives_a_failed_accept(re.search(r"http://\S+", terminal.watch().until("Scan, and tap"))[0])
        assert "network name" not in terminal.until("hand is in")


def test_too_many_connections_are_told_and_never_more_than_windows_can_watch(ledger):
    start_night(ledger)
    patient = "import club.cli, club.web.server.server; club.web.server.server.STALL = 999; club.cli.main()"
    with serving(program=("-c", patient)) as server, ExitStack() as held:
        idle = [held.enter_context(connect(server.link)) for _ in range(MOST_SOCKETS + 1)]
        assert idle[-1].recv(1) == b""
        server.kill()
        assert server.stderr.read().count("over 64 connections are open") == 1


def spoil_the_draft(ledger):
    """Not even root can write a file where a folder is."""
    path = draft_path(ledger.path, sessions.by_number(ledger, 1).id)
    path.unlink(missing_ok=True)
    path.mkdir()
    return path


def test_club_serve_says_once_and_in_its_own_language_why_a_phone_was_failed(ledger, server, clients):
    path = spoil_the_draft(ledger)
    clients[0].headers["Accept-Language"] = "th"
    assert [clients[0].hand("Ann", SWEEP[0]).status_code for _ in range(3)] == [503] * 3
    server.kill()
    _, told = server.stderr.read().splitlines()
    assert told.startswith(f"A phone's request failed: {path} or its folder is read-only")


@pytest.mark.parametrize("keys", [[], ["f10"], ["f1"], ["f2"], ["f7"], ["f10", "ctrl+l"], [":"]], ids=str)
def test_any_screen_shows_why_a_phone_was_failed(ledger, keys):
    async def script(press, night):
        await press(keys)
        spoil_the_draft(ledger)
        assert await night.send("Ann", SWEEP[0]) == 503
        await until(lambda: "A phone's request failed" in press.text)
        assert "read-only" in press.text

    at_the_table(ledger, script)


def test_a_fault_is_shown_without_its_text_and_outlasts_typing_until_it_could_be_read(ledger, monkeypatch):
    def faulty(phones, phone, name, hand, *more):
        raise KeyError(hand)

    async def script(press, night):
        monkeypatch.setattr("club.evening.phones.phones.Phones.send", faulty)
        monkeypatch.setattr("club.tui.alarm.TO_READ", 999)
        assert await night.send("Ann", SWEEP[0]) == 500
        await until(lambda: "KeyError" in press.text)
        await press("Q", ["f7"])
        await until(lambda: "KeyError" in press.text)
        assert SWEEP[0] not in press.words
        monkeypatch.setattr("club.tui.alarm.TO_READ", 0)
        await press(["down"])
        await until(lambda: "KeyError" not in press.text)

    at_the_table(ledger, script)
