import os
import random
import shutil
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from club.domain.money.amounts import Stake
from club.domain.sessions.entries import Terms, score_deal
from club.ledger.integrity.verify import verify
from club.ledger.sessions import sessions
from club.ledger.store import backups
from club.ledger.store.errors import Changed, backup_folder
from club.ledger.store.ledger import Ledger
from engine import Refusal, preset
from tests.dealing import FOUR, FRIDAY, KILL, ROOT, SAMPLES, lines

TERMS = Terms(preset("classic"), Stake(500, "THB"))
DEAL = score_deal(dict(zip(FOUR, KILL, strict=True)), TERMS)
CLUB = [sys.executable, "-m", "club"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits, users or signals")


def writer(ledger, deals):
    command = [sys.executable, "-m", "tests.ledger.writer", ledger.path, str(deals)]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)


def sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def test_killed_writers_lose_no_acknowledged_deal_and_leave_no_partial_one(ledger):
    sessions.start(ledger, FOUR, "Crash", TERMS)
    for rng in map(random.Random, range(8)):
        with writer(ledger, 10**6) as process:
            acknowledged = [process.stdout.readline()]
            time.sleep(rng.random() / 20)
            process.kill()
            acknowledged += process.stdout.read().split()
        night = sessions.by_number(ledger, 1)
        assert night.head.last_deal - int(acknowledged[-1]) in (0, 1)
        assert night.tally["Ann", "water"] == 6 * night.head.last_deal
        assert verify(ledger).faults == []


def test_writers_at_once_all_land_with_a_backup_among_them(ledger, club):
    sessions.start(ledger, FOUR, "Crowd", TERMS)
    writers = [writer(ledger, 15) for _ in range(3)]
    adjusters = [subprocess.Popen([*CLUB, "adjust", "1", "Ann +1, Ben -1", "--reason", "fine"]) for _ in range(3)]
    numbers = [writers[0].stdout.readline()]
    club("backup", "copy.db")
    for process in writers:
        with process:
            numbers += process.stdout.read().split()
    assert [process.wait() for process in writers + adjusters] == [0] * 6
    assert sorted(map(int, numbers)) == list(range(1, 46))
    assert sessions.by_number(ledger, 1).tally["Ann", "water"] == 45 * 6 + 3
    club("verify")
    club("--db", "copy.db", "verify")


def test_first_uses_at_once_make_one_ledger_and_import_once(club):
    processes = [subprocess.Popen([*CLUB, "import", FRIDAY]) for _ in range(3)]
    assert [process.wait() for process in processes] == [0] * 3
    assert len(club("sessions", "--json").json["sessions"]) == 1


def test_a_stale_writer_books_nothing(ledger):
    night = sessions.start(ledger, FOUR, "Two", TERMS)
    sessions.book(ledger, night, DEAL)
    with pytest.raises(Changed):
        sessions.book(ledger, night, DEAL)


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        ("UPDATE entry SET body = replace(body, 'QQ5 / JJJ77', 'QQ7 / JJJ57')", "(deal 14) does not match its hash"),
        ("""UPDATE entry SET body = replace(body, '"Ann",1,', '"Ann",2,') WHERE deal = 3""", "deal 3 was booked as"),
        ("UPDATE entry SET body = replace(body, 'misdeal fine', 'gift')", "does not match its hash"),
        ("UPDATE entry SET body = 'junk' WHERE deal = 2", "cannot be read"),
        ("UPDATE entry SET deal = 1 WHERE deal = 2", "filed under the wrong deal"),
        ("DELETE FROM entry WHERE deal = 16", "should end at entry"),
        ("DELETE FROM entry WHERE deal = 5", "the one before it was removed"),
        ("UPDATE total SET amount = 0 WHERE name = 'Ben' AND unit = 'water'", "Ben's stored water is 0, not -59"),
        ("UPDATE balance SET amount = amount + 100 WHERE player = 2", "Ann's stored balance is off by +1 THB"),
        ("""UPDATE rule_set SET body = replace(body, '"kill.bonus":12', '"kill.bonus":2')""", "was edited"),
        ("UPDATE session SET title = 'Other'", "its stored title"),
        ("UPDATE session SET seats = '[99]'", "its seats name someone"),
        ("UPDATE player SET name = 'Eve' WHERE name = 'Ben'", "(Eve) is not as the club's entries say"),
        ("UPDATE session_player SET player = 2 WHERE name = 'Ben'", "Ben is not the player"),
        ("""UPDATE club_entry SET body = replace(body, '"amount":700', '"amount":900')""", "(payment) was edited"),
        ("DELETE FROM club_entry WHERE kind = 'payment'", "last entries were removed"),
        (
            "DELETE FROM entry; DELETE FROM total; DELETE FROM session_player; DELETE FROM session",
            "session 1 was removed",
        ),
    ],
)
def test_an_edit_made_with_sqlite3_is_caught_and_named(club, edit, named):
    club("import", FRIDAY)
    club("pay", "Ben", "Ann", 7)
    with pytest.raises(sqlite3.IntegrityError, match="only grows"):
        sql("club.db", "DELETE FROM entry")
    tables = ("entry", "club_entry", "rule_set")
    sql("club.db", "".join(f"DROP TRIGGER {table}_no_{action};" for table in tables for action in ("update", "delete")))
    club("verify")
    sql("club.db", edit)
    assert named in club("verify", code=1).out


def test_a_deal_that_a_newer_engine_scores_otherwise_is_worth_amending(ledger, club):
    night = sessions.start(ledger, FOUR, "Old", TERMS)
    older = score_deal(DEAL.lines, TERMS._replace(rules=preset("fujian")))
    sessions.book(ledger, night, replace(older, terms=TERMS))
    assert "worth amending: session 1, deal 1 was booked as Ann +36" in club("verify").out


def test_a_seal_lists_what_came_after_it(club):
    club("import", FRIDAY)
    seal = club("export", 1, "--format", "json").json["seal"]
    assert "No entry has been made since" in club("verify", "--seal", seal.upper()).out
    club("void", 1, 3, "--reason", "a card was missing")
    assert "Ann: deal 3 voided: a card was missing" in club("verify", "--seal", seal).out
    assert "never had the seal" in club("verify", "--seal", "0000-0000-0000", code=1).out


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
    night = sessions.start(ledger, FOUR, "Locked", TERMS)
    with closing(sqlite3.connect(ledger.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(Refusal, match="locked by another program"):
            sessions.book(ledger, night, DEAL)
    assert sessions.book(ledger, night, DEAL)[1].number == 1


@posix
def test_a_full_disk(club, tmp_path):
    import resource

    club("import", SAMPLES[0])
    before = (tmp_path / "club.db").read_bytes()
    ran = subprocess.run(
        [*CLUB, "import", FRIDAY],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (len(before), len(before))),
    )
    assert (ran.returncode, "free some space" in ran.stderr) == (1, True)
    assert (tmp_path / "club.db").read_bytes() == before


@posix
def test_a_read_only_folder():
    with tempfile.TemporaryDirectory() as folder:
        ledger = Ledger(Path(folder, "club.db"))
        night, _ = sessions.book(ledger, sessions.start(ledger, FOUR, "Read only", TERMS), DEAL)
        before, user = ledger.path.read_bytes(), os.geteuid()
        Path(folder).chmod(0o555)
        os.seteuid(user or 65534)  # permissions do not bind root
        try:
            assert sessions.by_number(ledger, 1) == night
            with pytest.raises(Refusal, match="read-only"):
                sessions.book(ledger, night, DEAL)
        finally:
            os.seteuid(user)
        assert ledger.path.read_bytes() == before


@posix
def test_ctrl_c_in_an_import_leaves_the_ledger_whole(club, sheet, tmp_path):
    club("import", FRIDAY)
    process = subprocess.Popen(
        [*CLUB, "import", sheet(f"deal\n{lines(KILL)}" * 8000)], stderr=subprocess.PIPE, text=True
    )
    while not (tmp_path / "club.db-journal").exists():
        assert process.poll() is None
        time.sleep(0.005)
    process.send_signal(signal.SIGINT)
    assert "Traceback" not in process.communicate()[1]
    # Interrupted inside a library's exec(), `python -m` ends by the signal itself. A shell shows both as 130.
    assert process.returncode in (130, -signal.SIGINT)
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
