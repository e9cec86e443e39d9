"""A little of `make crashes`, and faults planted in club that it must catch. A forked child inherits each patch."""

import os
import random
import time
from contextlib import contextmanager

import pytest

from club.evening.table.drafts import sync_draft
from club.ledger.chains import session_chain
from tests.crashes.children import load_club
from tests.crashes.killing import kill_often, rehearse
from tests.crashes.writers import WRITERS

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork and SIGKILL")

ONE_OF_EACH_KIND = ("upgrade", "pay", "end", "restore", "phone joins", "phone's hand", "last hand")
GAP = 0.2  # seconds that a planted fault lies open, so that a kill soon finds it


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    load_club()
    return tmp_path_factory.mktemp("crashes")


def first_fault(name, folder):
    load_club()
    rng = random.Random(1)
    faults = (fault for _ in range(20) for fault in kill_often(name, 2, rng, folder).faults)
    return next(faults, "none was found")


@pytest.mark.parametrize("name", [name for name in WRITERS if name not in ONE_OF_EACH_KIND])
def test_a_writer_still_has_work_to_do(name, scratch):
    twin = rehearse(name, scratch)
    assert twin.before != twin.after


@pytest.mark.parametrize("name", ONE_OF_EACH_KIND)
def test_a_killed_writer_loses_nothing_and_leaves_nothing_partial(name, scratch):
    tally = kill_often(name, 2, random.Random(name), scratch)
    assert (tally.faults, len(tally.kills)) == ([], 2)


def test_an_entry_committed_before_its_balances_is_caught(monkeypatch, tmp_path):
    add_balances = session_chain.add_balances

    def in_a_second_transaction(db, postings):
        db.exec_driver_sql("COMMIT")
        time.sleep(GAP)
        db.exec_driver_sql("BEGIN IMMEDIATE")
        add_balances(db, postings)

    monkeypatch.setattr(session_chain, "add_balances", in_a_second_transaction)
    assert "partial: ['club.db']" in first_fault("adjust", tmp_path)


def test_an_export_written_in_place_is_caught(monkeypatch, tmp_path):
    @contextmanager
    def in_place(target):
        target.write_bytes(b"")
        time.sleep(GAP)
        yield target

    monkeypatch.setattr("club.formats.files.replacing", in_place)
    assert "partial: ['old.html']" in first_fault("export over", tmp_path)


def test_a_hand_that_is_answered_but_not_saved_is_caught(monkeypatch, tmp_path):
    def all_but_the_third(path, draft):
        if [len(deal.phones.hands) for deal in draft.deals.values()] != [3]:
            sync_draft(path, draft)

    monkeypatch.setattr("club.evening.table.live.sync_draft", all_but_the_third)
    assert "lost: it was acknowledged" in first_fault("phone's hand", tmp_path)
