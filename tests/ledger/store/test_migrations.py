"""Upgrading the ledgers of released versions, with the drafts beside them."""

import errno
import hashlib
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from club.evening.table.drafts import draft_path
from club.evening.table.live import LiveTable
from club.ledger.sessions import sessions
from club.ledger.store.errors import backup_folder
from club.ledger.store.ledger import SCHEMA, Ledger
from club.ledger.store.migrations.schema_2 import fewest_payments
from tests.dealing import DATA, KILL, ROOT
from tests.ledger.editing import drop_triggers, sql
from tests.money import owed

LEDGER = Path("club.db")
HALF_TYPED = {"Ann": KILL[0], "Ben": "AK8 J"}


def released(release="v1", name=LEDGER):
    return Path(shutil.copyfile(DATA / release / "ledger.db", name))


def test_the_migrations_give_the_schema_of_the_tables(ledger):
    with ledger.reading() as db:
        assert compare_metadata(MigrationContext.configure(db), SQLModel.metadata) == []
        assert db.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() == str(SCHEMA)


@pytest.mark.parametrize("fails", [False, True])
def test_an_upgrade_is_backed_up_and_whole_or_not_at_all(club, fails):
    released()
    if fails:
        sql(LEDGER, "INSERT INTO total VALUES (99, 'Ann', 'water', 1)")  # of no session
    before = LEDGER.read_bytes()
    assert ("upgrading the ledger would break it" in club("verify", code=int(fails)).err) is fails
    assert (LEDGER.read_bytes() == before) is fails
    assert len(list(backup_folder(LEDGER).glob("*before-upgrade.db"))) == 1


def test_a_later_release_can_remake_tables_and_add_a_rule_key(tmp_path):
    """The ledger still only grows, and its stored rule sets keep their digests."""
    for package in ("club", "engine"):
        shutil.copytree(ROOT / package, tmp_path / package)
    additions = {
        "engine/rules/keys.py": 'KEYS["later.key"] = KEYS["escape.pays"]\n',
        "engine/rules/presets/classic.toml": "[later]\nkey = 0\n",
        "club/ledger/store/ledger.py": "SCHEMA += 1\n",
        "club/ledger/store/migrations/versions/later.py": (
            f"from alembic import op\nrevision, down_revision = '{SCHEMA + 1}', '{SCHEMA}'\ndef upgrade():\n"
            "    for table in ('entry', 'session'):\n        with op.batch_alter_table(table, recreate='always'): pass"
        ),
    }
    for name, text in additions.items():
        with (tmp_path / name).open("a", encoding="utf-8") as file:
            file.write(text)

    def digests():
        return sql(LEDGER, "SELECT * FROM rule_set"), sql(LEDGER, "SELECT terms FROM session")

    released()
    before = digests()
    adjustments = [["adjust", session, "Ann +1, kitty -1", "--reason", "fine"] for session in "123"]
    commands = [["rules", "classic"], *adjustments, ["verify"]]
    script = f"from club.cli.app import app\nfor args in {commands}: app(args, standalone_mode=False)"
    printed = subprocess.run([sys.executable, "-c", script], check=True, capture_output=True).stdout
    assert (b"[later]" in printed, b"The ledger is sound" in printed) == (True, True)
    assert (digests(), sql(LEDGER, "PRAGMA user_version")) == (before, [(SCHEMA + 1,)])
    with pytest.raises(sqlite3.IntegrityError, match="only grows"):
        sql(LEDGER, "DELETE FROM entry")


@pytest.mark.parametrize("plan", ["junk", "[[1]]", '[[2, 8, 850, "CNY"], [8, 6, 1300, "CNY"], [7, 6, 1800, "CNY"]]'])
def test_a_spoilt_plan_of_the_first_release_changes_no_answer(club, plan):
    sql(released(), "UPDATE setting SET value = ? WHERE key LIKE 'plan %'", plan)
    assert club("settle").out == club("--db", released(name="clean.db"), "settle").out
    club("verify")


def test_the_lines_of_schema_2_pair_opposites_and_then_make_the_most_groups():
    balances = {"A": 9, "B": -5, "C": -4, "D": 7, "E": -6, "F": -1, "G": 3, "H": -3, "I": 0}
    assert fewest_payments(balances) == [("B", "A", 5), ("C", "A", 4), ("E", "D", 6), ("F", "D", 1), ("H", "G", 3)]


def test_a_debt_that_the_first_release_struck_after_a_merge_stays_struck_when_they_are_parted(club):
    """Benn, who owed Ann 5 THB, is merged into Ben. That release gave the 5 THB back to Ben."""
    ((last_hash,),) = sql(released(), "SELECT value FROM setting WHERE key = 'club_hash'")
    body = '{"at":"2026-12-25T05:00:00+00:00","by":"Ann","kind":"struck","number":7,"reason":"slip","v":1}'
    digest = hashlib.sha256(f"{last_hash}\n{body}".encode()).hexdigest()
    sql(LEDGER, "INSERT INTO club_entry (kind, body, hash) VALUES ('struck', ?, ?)", body, digest)
    sql(LEDGER, "UPDATE setting SET value = ? WHERE key = 'club_hash'", digest)
    for name, amount in (("Ben", 500), ("Ann", -500)):
        whose = "currency = 'THB' AND player = (SELECT id FROM player WHERE name = ?)"
        sql(LEDGER, f"UPDATE balance SET amount = amount + ? WHERE {whose}", amount, name)
    together = owed(club)
    club("verify")
    club("players", "unmerge", "Benn")
    assert owed(club) == together
    club("verify")


@pytest.mark.parametrize(
    ("edit", "named"),
    [
        ("UPDATE balance SET amount = amount + 100 WHERE player = 10", "Ben's stored balance is off by +1 THB"),
        ("UPDATE club_entry SET body = 'junk' WHERE kind = 'opening'", "(opening) was edited"),
    ],
)
def test_an_upgrade_hides_no_edit(club, edit, named):
    drop_triggers(released())
    sql(LEDGER, edit)
    assert named in club("verify", code=1).out


def write_list_draft(ledger, hands=HALF_TYPED, deals_ahead=1):
    """Leaves a draft for session 1, as the first release wrote one. Returns the session's id."""
    ((session_id, last_deal),) = sql(ledger, "SELECT uuid, last_deal FROM session WHERE number = 1")
    draft = [{last_deal + deals_ahead: hands}, ["T", "enter"], "Ben"]
    draft_path(ledger, session_id).write_text(json.dumps(draft))
    return session_id


def table_of(path, session_id):
    ledger = Ledger(path)
    sessions.reopen(ledger, session_id)
    return LiveTable(ledger, session_id)


@pytest.mark.parametrize("release", ["v1", "v2"])
def test_a_draft_of_the_first_release_is_offered(release):
    path = released(release, "club [1].db")
    session_id = write_list_draft(path)
    Ledger(path)
    saved = json.loads(draft_path(path, session_id).read_text())
    assert (saved["held"], saved["held_for"]) == (["T", "enter"], "Ben")
    assert HALF_TYPED.items() <= table_of(path, session_id).deal.hands.items()


@pytest.mark.parametrize("release", ["v1", "v2"])
def test_a_draft_of_the_first_release_is_not_offered_if_it_was_booked(release):
    last = sessions.load(Ledger(released(release, "other.db")), 1).deals[-1]
    session_id = write_list_draft(released(release), dict(last.deal.lines), deals_ahead=0)
    assert set(table_of(LEDGER, session_id).deal.hands.values()) == {""}


def test_other_drafts_are_left_alone_and_stop_nothing():
    session_id = write_list_draft(released())
    texts = [b'{"deals": {}, "held": ["T"], "held_for": ""}', b"", b"\xff", b"[1]", b"[1, 2, 3]", b"[" * 100_000]
    others = {draft_path(LEDGER, f"{n:08}"): text for n, text in enumerate(texts)}
    for path, text in others.items():
        path.write_bytes(text)
    draft_path(LEDGER, "00folder").mkdir()
    assert table_of(LEDGER, session_id).deal.hands["Ann"] == KILL[0]
    assert {path: path.read_bytes() for path in others} == others


def test_a_draft_that_cannot_be_saved_stays_whole_and_stops_nothing(club, monkeypatch):
    path = draft_path(LEDGER, write_list_draft(released()))
    before, replace = path.read_bytes(), os.replace

    def full_for_the_draft(old, new):
        if Path(new).name == path.name:
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(old, new)

    monkeypatch.setattr(os, "replace", full_for_the_draft)
    club("verify")
    assert (path.read_bytes(), list(Path().glob(".club-*"))) == (before, [])
