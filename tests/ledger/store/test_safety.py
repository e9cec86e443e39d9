import os
import random
import shutil
import signal
import sqlite3
import tempfile
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest

from club.domain.money.amounts import Stake
from club.domain.sessions.entries import Terms, score_deal
from club.ledger.integrity.verify import verify
from club.ledger.sessions import sessions
from club.ledger.store import backups
from club.ledger.store.errors import Changed, Locked, backup_folder
from club.ledger.store.ledger import Ledger
from engine import Refusal, preset
from tests.dealing import FOUR, FRIDAY, KILL, ROOT, SAMPLES, lines
from tests.depth import depth
from tests.ledger.editing import disk_full_at, sql
from tests.processes import python

TERMS = Terms(preset("classic"), Stake(500, "THB"))
DEAL = score_deal(dict(zip(FOUR, KILL, strict=True)), TERMS)
CLUB = ["-m", "club"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits, users or signals")


def writer(ledger, deals):
    return python("-m", "tests.ledger.writer", ledger.path, deals, cwd=ROOT)


def test_killed_writers_lose_no_acknowledged_deal_and_leave_no_partial_one(ledger):
    sessions.start(ledger, FOUR, "Crash", TERMS)
    for rng in map(random.Random, range(depth(2, 8))):
        with writer(ledger, 10**6) as process:
            acknowledged = [process.stdout.readline()]
            time.sleep(rng.random() / 20)  # picks the moment of the kill
            process.kill()
            acknowledged += process.stdout.read().split()
        session = sessions.by_number(ledger, 1)
        assert session.head.last_deal - int(acknowledged[-1]) in (0, 1)
        assert session.tally["Ann", "water"] == 6 * session.head.last_deal
        assert verify(ledger).faults == []


def test_writers_at_once_all_land_with_a_backup_among_them(ledger, club):
    sessions.start(ledger, FOUR, "Crowd", TERMS)
    count = depth(2, 3)
    writers = [writer(ledger, 15) for _ in range(count)]
    adjusters = [python(*CLUB, "adjust", "1", "Ann +1, Ben -1", "--reason", "fine") for _ in range(depth(1, 3))]
    numbers = [writers[0].stdout.readline()]
    club("backup", "copy.db")
    for process in writers:
        with process:
            numbers += process.stdout.read().split()
    assert {process.wait() for process in writers + adjusters} == {0}
    assert sorted(map(int, numbers)) == list(range(1, 15 * count + 1))
    assert sessions.by_number(ledger, 1).tally["Ann", "water"] == 15 * 6 * count + len(adjusters)
    club("verify")
    club("--db", "copy.db", "verify")


def test_first_uses_at_once_make_one_ledger_and_import_once(club):
    processes = [python(*CLUB, "import", FRIDAY) for _ in range(depth(2, 3))]
    assert {process.wait() for process in processes} == {0}
    assert len(club("sessions", "--json").json["sessions"]) == 1


def test_a_stale_writer_books_nothing(ledger):
    session = sessions.start(ledger, FOUR, "Two", TERMS)
    sessions.book(ledger, session, DEAL)
    with pytest.raises(Changed):
        sessions.book(ledger, session, DEAL)


@pytest.mark.parametrize(
    ("spoil", "cure"),
    [
        (lambda path: path.write_bytes(b"not a ledger" * 100), "club restore"),
        (lambda path: path.write_bytes(b"x"), "club restore"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "club restore"),
        (lambda path: path.unlink() or sql(path, "CREATE TABLE recipes (name)"), "another program's database"),
        (lambda path: sql(path, "PRAGMA user_version = 99"), "Upgrade club"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_as_it_was(club, tmp_path, spoil, cure):
    club("import", FRIDAY)
    spoil(path := tmp_path / "club.db")
    before = path.read_bytes()
    for command in (["sessions"], ["import", SAMPLES[0]], ["verify"]):
        assert cure in club(*command, code=1).err
    assert path.read_bytes() == before


def test_a_lock_held_too_long(ledger):
    session = sessions.start(ledger, FOUR, "Locked", TERMS)
    with closing(sqlite3.connect(ledger.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Refusal, match="locked by another program"):
            sessions.book(ledger, session, DEAL)
    assert sessions.book(ledger, session, DEAL)[1].number == 1


def test_a_lock_is_waited_for_except_while_impatient(ledger):
    ledger.wait = 600
    with closing(sqlite3.connect(ledger.path, check_same_thread=False)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with ledger.impatient(), pytest.raises(Locked):
            sessions.last_number(ledger)
        release = threading.Timer(0.1, other.rollback)
        release.start()
        assert sessions.last_number(ledger) == 0
        release.join()


@pytest.mark.parametrize("put_in_place", [shutil.copyfile, shutil.move])
def test_a_file_that_is_put_in_the_ledger_s_place_is_the_one_that_is_booked_in(ledger, tmp_path, put_in_place):
    sessions.start(Ledger(shutil.copy(ledger.path, tmp_path / "other.db")), FOUR, "Other", TERMS)
    sessions.start(ledger, FOUR, "First", TERMS)
    put_in_place(tmp_path / "other.db", ledger.path)
    sessions.book(ledger, sessions.by_number(ledger, 1), DEAL)
    head = sessions.by_number(ledger, 1).head
    assert (head.title, head.last_deal, verify(ledger).faults) == ("Other", 1, [])


def test_a_dry_run_or_a_failure_books_nothing(ledger):
    session = sessions.start(ledger, FOUR, "Dry", TERMS)
    with ledger.writing(commit=False):
        sessions.book(ledger, session, DEAL)
    with pytest.raises(KeyError), ledger.writing():
        sessions.book(ledger, session, DEAL)
        raise KeyError
    assert sessions.book(ledger, session, DEAL)[1].number == 1


@posix
def test_a_full_disk(club, tmp_path):
    club("import", SAMPLES[0])
    before = (tmp_path / "club.db").read_bytes()
    with disk_full_at(len(before)):
        assert "free some space" in club("import", FRIDAY, code=1).err
    assert (tmp_path / "club.db").read_bytes() == before


@posix
def test_a_read_only_folder():
    with tempfile.TemporaryDirectory() as folder:
        ledger = Ledger(Path(folder, "club.db"))
        session, _ = sessions.book(ledger, sessions.start(ledger, FOUR, "Read only", TERMS), DEAL)
        before, user = ledger.path.read_bytes(), os.geteuid()
        Path(folder).chmod(0o555)
        os.seteuid(user or 65534)  # permissions do not bind root
        try:
            assert sessions.by_number(ledger, 1) == session
            with pytest.raises(Refusal, match="read-only"):
                sessions.book(ledger, session, DEAL)
        finally:
            os.seteuid(user)
        assert ledger.path.read_bytes() == before


@posix
def test_ctrl_c_in_an_import_leaves_the_ledger_whole(club, sheet, tmp_path):
    club("import", FRIDAY)
    process = python(*CLUB, "import", sheet(f"deal\n{lines(KILL)}" * 8000))
    while not (tmp_path / "club.db-journal").exists():
        assert process.poll() is None
        time.sleep(0.005)
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.stderr.read()
    # Interrupted inside a library's exec(), `python -m` ends by the signal itself. A shell shows both as 130.
    assert process.wait() in (130, -signal.SIGINT)
    assert len(club("sessions", "--json").json["sessions"]) == 1
    club("verify")


def test_a_restore_checks_the_file_and_saves_what_it_replaces(club, tmp_path):
    club("import", SAMPLES[0])
    club("backup", "good.db")
    assert "--force" in club("backup", "good.db", code=1).err
    club("import", FRIDAY)
    shutil.copy("good.db", "edited.db")
    sql("edited.db", "UPDATE total SET amount = 1")
    for bad in ("edited.db", FRIDAY, "missing.db"):
        club("restore", bad, code=1)
    assert len(club("sessions", "--json").json["sessions"]) == 2
    saved = club("restore", "good.db").out.split("saved as ")[1].strip()
    assert [len(club("--db", db, "sessions", "--json").json["sessions"]) for db in ("club.db", saved)] == [1, 2]
    (tmp_path / "club.db").write_bytes(b"ruined" * 999)
    assert Path(club("restore", saved).out.split("saved as ")[1].strip()).read_bytes() == b"ruined" * 999
    assert "2 sessions" in club("verify").out


def test_ending_a_session_backs_up_and_thins_old_backups(ledger):
    sessions.start(ledger, FOUR, "End", TERMS)
    manual = backups.backup(ledger.path)
    old = [f"2020-{month:02}-{day:02}-120000.0-session-end.db" for month in (1, 2) for day in range(1, 13)]
    for name in old:
        (backup_folder(ledger.path) / name).touch()
    made = ended(ledger)
    assert {path.name for path in made.parent.iterdir()} == {old[11], *old[-9:], made.name, manual.name}
    assert sessions.by_number(Ledger(made), 1).ended


def test_any_path_names_its_own_file(club, tmp_path):
    name = "a#b %41 ส.db" if os.name == "nt" else "a?b#c %41 ส.db"
    club("--db", name, "import", FRIDAY)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_restoring_the_oldest_backup_keeps_it(ledger, club):
    sessions.start(ledger, FOUR, "End", TERMS)
    oldest, *_ = (ended(ledger) for _ in range(backups.KEEP_LATEST))
    club("restore", oldest)
    assert oldest.exists()


def ended(ledger):
    sessions.close(ledger, sessions.by_number(ledger, 1).id)
    return sessions.back_up(ledger)
