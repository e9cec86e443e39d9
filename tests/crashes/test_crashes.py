"""A little of `make crashes`, and planted faults that it must catch. A forked child inherits each patch."""

import json
import os
import random
import sqlite3
import time
from functools import partial
from pathlib import Path

import pytest

from tests.crashes.children import load_club
from tests.crashes.findings import Fault
from tests.crashes.killing import kill_often, rehearse
from tests.crashes.moments import Cue, Moment
from tests.crashes.writers import WRITERS
from tests.depth import depth

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")

ONE_OF_EACH_KIND = ("upgrade", "pay", "end", "restore", "phone joins", "phone's hand", "last hand")
KILLS = depth(1, 2)
GAP = 0.2  # seconds that a planted fault lies open, so that a kill soon finds it


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    load_club()
    return tmp_path_factory.mktemp("crashes")


def first_fault(name, folder):
    rng = random.Random(1)
    faults = (fault for _ in range(20) for fault in kill_often(name, 2, rng, folder).faults)
    return next(faults, "none was found")


@pytest.mark.parametrize("name", [name for name in WRITERS if name not in ONE_OF_EACH_KIND])
def test_a_writer_still_has_work_to_do(name, scratch):
    twin = rehearse(name, scratch)
    assert twin.before != twin.after


@pytest.mark.parametrize("name", ONE_OF_EACH_KIND)
def test_a_killed_writer_loses_nothing_and_leaves_nothing_partial(name, scratch):
    tally = kill_often(name, KILLS, random.Random(name), scratch)
    assert (tally.faults, len(tally.kills)) == ([], KILLS)


def test_an_entry_committed_before_its_balances_is_caught(monkeypatch, scratch):
    class Hasty(sqlite3.Cursor):
        def executemany(self, statement, rows):
            if statement.startswith("INSERT INTO balance"):
                self.execute("COMMIT")
                time.sleep(GAP)
                self.execute("BEGIN IMMEDIATE")
            return super().executemany(statement, rows)

    class WithHastyCursors(sqlite3.Connection):
        def cursor(self):
            return super().cursor(Hasty)

    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=WithHastyCursors))
    assert "partial: ['club.db']" in first_fault("adjust", scratch)


def test_an_export_written_in_place_is_caught(monkeypatch, scratch):
    replace = os.replace

    def emptying_first(old, new):
        Path(new).write_bytes(b"")
        time.sleep(GAP)
        replace(old, new)

    monkeypatch.setattr(os, "replace", emptying_first)
    assert "partial: ['old.html']" in first_fault("export over", scratch)


def test_a_hand_that_is_answered_but_not_saved_is_caught(monkeypatch, scratch):
    replace = os.replace

    def all_but_the_third_hand(old, new):
        deals = json.loads(Path(old).read_bytes())["deals"].values() if ".draft-" in Path(new).name else []
        if [len(deal["phones"]["sealed"]) for deal in deals] != [3]:
            replace(old, new)

    monkeypatch.setattr(os, "replace", all_but_the_third_hand)
    once_answered = Moment(Cue.COMMIT, 0)  # a hand commits nothing, so the wait ends only with its answer
    with pytest.raises(Fault, match="lost: it was acknowledged"):
        rehearse("phone's hand", scratch).kill(scratch / "answered", once_answered)
