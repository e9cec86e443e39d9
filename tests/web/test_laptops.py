"""The app keeps the laptop awake, and shows why it failed a phone."""

import logging
import os
import threading
from contextlib import contextmanager

import wakepy

from tests.dealing import SWEEP
from tests.tui.driving import drive
from tests.web.at_the_app import at_the_table, until
from tests.web.serving import spoil_the_draft, start_night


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


def test_any_screen_shows_why_a_phone_was_failed(ledger):
    async def script(press, night):
        spoil_the_draft(ledger)
        assert await night.send("Ann", SWEEP[0]) == 503
        await until(lambda: "A phone's request failed" in press.text)
        assert "read-only" in press.text
        for keys in [["f10"], ["f1"], ["f2"], ["f7"], ["f10", "ctrl+l"], [":"]]:
            await press(keys)
            told = f"a trouble after {' '.join(keys)}"  # the server tells the same one only once
            press.app.phone_server().tell_scorer(told)
            await until(lambda told=told: told in press.text)
            await press(["escape"] * len(keys))

    at_the_table(ledger, script)


def test_a_fault_is_shown_without_its_text_and_outlasts_typing_until_it_could_be_read(ledger, monkeypatch):
    def faulty(descriptor):
        raise KeyError(SWEEP[0])

    async def script(press, night):
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", faulty)
            assert await night.send("Ann", SWEEP[0]) == 500
        await until(lambda: "KeyError" in press.text)
        await press("Q", ["f7"])
        await until(lambda: "KeyError" in press.text)
        assert SWEEP[0] not in press.words
        await press(["down"], after=60)
        await until(lambda: "KeyError" not in press.text)

    at_the_table(ledger, script)
