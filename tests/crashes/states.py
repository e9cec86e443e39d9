"""What a folder holds, in a form that is equal for two runs of the same work. Looking changes nothing."""

import os
import re
import shutil
import sqlite3
import tempfile
import zipfile
from contextlib import closing
from pathlib import Path

from club.ledger.store.backups import OWED
from tests.crashes.findings import Fault, Traces, need

LEDGER = "club.db"

_TEMPORARY = ".club-"
_HOT = bytes.fromhex("d9d505f920a163d7")  # a journal starts so once SQLite may write to the database itself
_TIME = re.compile(r"\d{4}-\d\d-\d\dT[\d:]{8}[+-][\d:]{5}")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_CHAIN_HASH = re.compile(r"'[0-9a-f]{64}[' ]")  # these follow from the times; `verify` checks them
_IDENTITY = re.compile(r'"identity":"[0-9a-f]+"')
_BACKUP_TIME = re.compile(r"\d{4}-\d\d-\d\d-\d{6}\.\d{6}-")


def files_in(folder):
    """A set of each file's name and content, without journals and temporary files."""
    found = set()
    for path in folder.rglob("*"):
        name = path.relative_to(folder).as_posix()
        if path.is_file() and _TEMPORARY not in name and not name.endswith("-journal"):
            found.add((_BACKUP_TIME.sub("", name), _content(path)))
    return found - {(LEDGER, ())}  # a ledger without tables is one that is yet to be made


def names(files):
    return sorted({name for name, _ in files})


def _content(path):
    try:
        if path.suffix == ".db":
            return rows_of(path)
        if path.suffix == ".xlsx":
            with zipfile.ZipFile(path) as book:  # the part that is left out says when it was made
                return tuple(book.read(part) for part in book.namelist() if part != "docProps/core.xml")
    except zipfile.BadZipFile as error:
        raise Fault(f"{path.name} cannot be read: {error}") from error
    return path.read_bytes()


def rows_of(database):
    """Its schema and every row. Read from a copy, so that it is club that meets any journal first."""
    with tempfile.TemporaryDirectory() as folder:
        for path in database.parent.glob(f"{database.name}*"):
            if path.is_file():
                shutil.copy(path, folder)
        try:
            with closing(sqlite3.connect(Path(folder, database.name))) as db:
                db.execute("PRAGMA synchronous=OFF")
                need(db.execute("PRAGMA integrity_check").fetchall() == [("ok",)], f"{database.name} is damaged")
                lines = [line for line in db.iterdump() if line not in ("BEGIN TRANSACTION;", "COMMIT;")]
                lines = [line for line in lines if OWED not in line]  # the backup that it stands for is compared
                version = db.execute("PRAGMA user_version").fetchone()[0]
        except sqlite3.Error as error:
            raise Fault(f"{database.name} cannot be read: {error}") from error
    rows = tuple(_CHAIN_HASH.sub("", _UUID.sub("", _TIME.sub("", _IDENTITY.sub("", line)))) for line in lines)
    return (version, *rows) if version else rows


def traces_in(folder):
    """Returns the signs of a write in the folder, where the writer may still be at work."""
    temporary = litter_in(folder) > 0
    try:
        with (folder / f"{LEDGER}-journal").open("rb") as journal:
            return Traces(journal=True, hot=journal.read(len(_HOT)) == _HOT, temporary=temporary)
    except FileNotFoundError:
        return Traces(journal=False, hot=False, temporary=temporary)


def litter_in(folder):
    return sum(name.startswith(_TEMPORARY) for _, folders, files in os.walk(folder) for name in folders + files)
