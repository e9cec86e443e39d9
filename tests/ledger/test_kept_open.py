"""A ledger that is kept open, as it is while phones are on, behaves as one that is opened each time."""

import shutil
import sqlite3
import threading
from contextlib import closing

import pytest

from club.domain.money.amounts import Stake
from club.domain.sessions.entries import Terms, score_deal
from club.ledger.integrity.verify import verify
from club.ledger.sessions import sessions
from club.ledger.store.errors import Locked
from club.ledger.store.ledger import Ledger
from engine import preset
from tests.dealing import FOUR, KILL

TERMS = Terms(preset("classic"), Stake(500, "THB"))
DEAL = score_deal(dict(zip(FOUR, KILL, strict=True)), TERMS)


def driver(ledger):
    with ledger.reading() as db:
        return db.connection.driver_connection


def is_open(connection):
    try:
        return bool(connection.execute("SELECT 1").fetchone())
    except sqlite3.ProgrammingError:
        return False


def test_one_connection_serves_until_the_last_keeper_lets_go(ledger):
    assert not is_open(driver(ledger))
    with ledger.kept_open():
        with ledger.kept_open():
            kept = driver(ledger)
            sessions.start(ledger, FOUR, "Kept", TERMS)
            assert driver(ledger) is kept
        kept = driver(ledger)
        assert is_open(kept)
    assert not is_open(kept)


def test_it_holds_no_lock_and_sees_what_others_write(ledger):
    other = Ledger(ledger.path, wait=0)
    with ledger.kept_open():
        night = sessions.start(ledger, FOUR, "Kept", TERMS)
        assert sessions.by_number(ledger, 1) == night
        night, _ = sessions.book(other, night, DEAL)
        assert sessions.by_number(ledger, 1) == night


@pytest.mark.parametrize("put_in_place", [shutil.copyfile, shutil.move])
def test_a_file_that_is_put_in_its_place_is_the_one_that_is_booked_in(ledger, tmp_path, put_in_place):
    """Both files have had as many writes, so SQLite's own counter cannot tell them apart."""
    sessions.start(Ledger(tmp_path / "other.db"), FOUR, "Other", TERMS)
    with ledger.kept_open():
        sessions.start(ledger, FOUR, "First", TERMS)
        put_in_place(tmp_path / "other.db", ledger.path)
        sessions.book(ledger, sessions.by_number(ledger, 1), DEAL)
    head = sessions.by_number(ledger, 1).head
    assert (head.title, head.last_deal, verify(ledger).faults) == ("Other", 1, [])


def test_what_is_not_committed_is_not_carried_into_the_next_transaction(ledger):
    with ledger.kept_open():
        night = sessions.start(ledger, FOUR, "Kept", TERMS)
        with ledger.writing(commit=False):
            sessions.book(ledger, night, DEAL)
        with pytest.raises(KeyError), ledger.writing():
            sessions.book(ledger, night, DEAL)
            raise KeyError
        assert sessions.book(ledger, night, DEAL)[1].number == 1


def test_it_waits_for_a_lock_though_it_was_opened_impatiently(ledger):
    ledger.wait = 30
    with ledger.kept_open(), closing(sqlite3.connect(ledger.path, check_same_thread=False)) as other:
        with ledger.impatient():
            driver(ledger)
        other.execute("BEGIN EXCLUSIVE")
        threading.Timer(0.1, other.rollback).start()
        assert sessions.last_number(ledger) == 0
        other.execute("BEGIN EXCLUSIVE")
        with ledger.impatient(), pytest.raises(Locked):
            sessions.last_number(ledger)
