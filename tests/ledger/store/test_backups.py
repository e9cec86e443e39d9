import hashlib
import os
import shutil
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from club.ledger.store.backups import auto_backup
from tests.dealing import DATA, FRIDAY
from tests.ledger.editing import disk_full_at, sql

posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX limits, modes or pipes")
HOUSE = b'based_on = "classic"\r\n[kill]\r\nbonus = 5\r\n'


@pytest.fixture
def rules(club, tmp_path, built_once):
    (folder := tmp_path / "home" / "rules").mkdir(parents=True)
    for name in ("friday", "same", "ศุกร์"):
        (folder / f"{name}.toml").write_bytes(HOUSE)
    built_once(lambda: club("import", FRIDAY))
    return folder


def test_every_connection_commits_to_the_disk_itself(club, monkeypatch):
    settings = []

    class Watched(sqlite3.Connection):
        def close(self):
            settings.append([self.execute(f"PRAGMA {name}").fetchone()[0] for name in ("synchronous", "fullfsync")])
            super().close()

    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *args, **options: connect(*args, factory=Watched, **options))
    for command in (["import", FRIDAY], ["backup", "copy.db"], ["restore", "copy.db"]):
        settings.clear()
        club(*command)
        assert set(map(tuple, settings)) == {(3, 1)}


@posix
@pytest.mark.parametrize(
    ("command", "saved"),
    [
        ("backup new/copy.db", "new/copy.db"),
        ("export 1 -o night.csv", "night.csv"),
        ("--db ruined.db restore good.db", "ruined.db"),
        ("restore good.db", "home/rules/friday.toml"),
    ],
)
def test_a_saved_file_is_synced_then_its_folder_and_is_an_ordinary_file(club, rules, monkeypatch, command, saved):
    club("backup", "good.db")
    Path("ruined.db").write_bytes(b"ruined" * 999)
    shutil.rmtree(rules)
    saved, steps, fsync, replace = Path(saved).absolute(), [], os.fsync, os.replace
    monkeypatch.setattr(os, "fsync", lambda file: steps.append(os.fstat(file).st_ino) or fsync(file))
    monkeypatch.setattr(os, "replace", lambda old, new: steps.append(Path(old).absolute().parent) or replace(old, new))
    club(*command.split())
    at = steps.index(saved.stat().st_ino)
    # Renamed within its own folder, it has that folder's permissions on Windows too.
    assert steps[at + 1 : at + 3] == [saved.parent, saved.parent.stat().st_ino]
    (ordinary := Path("ordinary")).touch()
    assert saved.stat().st_mode == ordinary.stat().st_mode
    assert list(Path().rglob(".club-*")) == []


@pytest.mark.parametrize("kind", ["manual", "session-end", "before-restore"])
def test_house_rules_reach_a_new_laptop(club, rules, tmp_path, monkeypatch, kind):
    shutil.copy("club.db", "plain.db")
    club(*{"manual": ["backup"], "session-end": ["reopen", 1], "before-restore": ["restore", "plain.db"]}[kind])
    if kind == "session-end":
        club("end", 1)
    (backup,) = tmp_path.glob(f"club.db.backups/*-{kind}.db")
    club("--db", backup, "verify")
    before = club("score", FRIDAY, "--rules", "ศุกร์", "--json").json
    monkeypatch.setenv("CLUB_HOME", str(tmp_path / "laptop"))
    monkeypatch.delenv("CLUB_DB")
    assert club("restore", backup).out.count("were written from the backup") == 3
    assert (tmp_path / "laptop/rules/friday.toml").read_bytes() == HOUSE
    assert club("score", FRIDAY, "--rules", "ศุกร์", "--json").json == before
    tables = "SELECT name FROM sqlite_master"
    assert sql("laptop/club.db", tables) == sql("plain.db", tables)


def test_a_restore_keeps_the_rules_that_are_there(club, rules):
    club("backup", "copy.db")
    (rules / "friday.toml").unlink()
    (rules / "Friday.toml").write_text("# mine")
    told = club("restore", "copy.db").out.splitlines()[1:]
    assert len(told) == 1
    assert "riday.toml differ from the backup's and were kept" in told[0]
    assert [path.read_text() for path in rules.glob("?riday.toml")] == ["# mine"]


@pytest.mark.parametrize("name", ["friday.toml", "../out.toml", "..\\out.toml", "C:out.toml", "{}/out.toml", "out.py"])
def test_an_edited_copy_of_rules_is_never_written(club, rules, tmp_path, name):
    club("backup", "copy.db")
    shutil.rmtree(rules)
    name = name.format(tmp_path)
    digest = "wrong" if name == "friday.toml" else hashlib.sha256(f"{name}\n".encode() + HOUSE).hexdigest()
    sql("copy.db", "UPDATE rule_copy SET name = ?, digest = ? WHERE name = 'friday.toml'", name, digest)
    ran = club("restore", "copy.db", code=1)
    assert ("was edited" in ran.out, "The ledger is restored" in ran.err) == (True, True)
    assert {path.name for path in rules.iterdir()} == {"same.toml", "ศุกร์.toml"}
    assert list(tmp_path.rglob("*out.*")) == []


def test_rules_that_cannot_be_copied_or_written_are_named(club, rules):
    (rules / "folder.toml").mkdir()
    assert "folder.toml are not in the backup" in club("backup", "copy.db").err
    shutil.rmtree(rules)
    rules.touch()
    assert "friday.toml cannot be written" in club("restore", "copy.db", code=1).out


def test_a_released_ledger_restores(club):
    club("restore", shutil.copy(DATA / "v1" / "ledger.db", "old.db"))
    club("verify")


@posix
@pytest.mark.parametrize(
    ("command", "named"), [("restore good.db", "club.db"), ("backup copy.db", "copy.db")], ids=["restore", "backup"]
)
def test_a_full_disk_names_the_file_being_written(club, tmp_path, command, named):
    club("import", FRIDAY)
    club("backup", "good.db")
    before = Path("club.db").read_bytes()
    with disk_full_at(20_000):
        ran = club(*command.split(), code=1)
    assert ran.err.replace(f"{tmp_path}/", "").startswith(f"the disk is full or failing, so {named} was left")
    assert Path("club.db").read_bytes() == before
    assert {path.name for path in tmp_path.iterdir()} == {"club.db", "good.db", "home"}


@posix
@pytest.mark.parametrize("linked", [False, True])
@pytest.mark.parametrize("kind", ["folder", "pipe", "terminal"])
def test_a_ledger_that_is_no_regular_file_never_reaches_sqlite(club, monkeypatch, request, kind, linked):
    club("backup", "good.db")
    path = Path("odd")
    if kind == "folder":
        path.mkdir()
    elif kind == "pipe":
        os.mkfifo(path)
    else:
        ends = os.openpty()
        request.addfinalizer(lambda: list(map(os.close, ends)))
        path = Path(os.ttyname(ends[1]))
    if linked:
        Path("link").symlink_to(path)
        path = Path("link")
    monkeypatch.setattr(sqlite3, "connect", lambda *_, **__: pytest.fail("SQLite was asked to open it"))
    for command in (["sessions"], ["verify"], ["import", FRIDAY], ["backup"], ["restore", "good.db"]):
        assert f"{path} is a folder, pipe or device" in club("--db", path, *command, code=1).err


@posix
def test_a_backup_never_replaces_a_pipe(club):
    os.mkfifo("pipe")
    assert "pipe or device" in club("backup", "pipe", "--force", code=1).err
    assert stat.S_ISFIFO(Path("pipe").stat().st_mode)


def test_a_backup_over_a_file_that_crashed_in_mid_write_is_whole(club, tmp_path):
    club("import", FRIDAY)
    with closing(sqlite3.connect("other.db", isolation_level=None)) as db:
        db.executescript("CREATE TABLE t (x); INSERT INTO t VALUES (zeroblob(90000)); PRAGMA cache_size=1")
        db.executescript("BEGIN; UPDATE t SET x = randomblob(900000)")
        for ending in ("", "-journal"):
            shutil.copy(f"other.db{ending}", f"copy.db{ending}")
    club("backup", "copy.db", "--force")
    assert "1 session" in club("--db", "copy.db", "verify").out


def test_ending_a_night_clears_away_the_drafts_of_backups_that_were_killed(club, ledger):
    club("import", FRIDAY)
    folder = auto_backup(ledger.path, "session-end").parent
    old, new, mine = (folder / name for name in (f".club-{'a' * 16}", f".club-{'b' * 16}", ".club-notes"))
    for path in (old, new, mine):
        path.touch()
    for path in (old, mine):
        os.utime(path, (0, 0))
    auto_backup(ledger.path, "session-end")
    assert [path.exists() for path in (old, new, mine)] == [False, True, True]
