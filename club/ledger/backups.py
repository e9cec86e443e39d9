"""Copies of the ledger that are safe to take while it is in use."""

import re
import shutil
import sqlite3
import tempfile
from contextlib import closing
from datetime import datetime
from pathlib import Path

from club.ledger.errors import backup_folder, plain_errors
from engine import Refusal

KEEP_LATEST = 10
_AUTOMATIC = re.compile(r"\d{4}-\d\d-\d\d-[\d.]+-(?:session-end|before-upgrade|before-restore)\.db")
_WAIT = 10.0


def copy_into(source: Path, target: Path) -> None:
    """Through SQLite, which takes the locks on both."""
    with (
        closing(sqlite3.connect(source.absolute(), timeout=_WAIT, isolation_level=None)) as origin,
        closing(sqlite3.connect(target.absolute(), timeout=_WAIT)) as copy,
    ):
        origin.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        origin.backup(copy, progress=_give_up_if_locked)


def _give_up_if_locked(status: int, remaining: int, total: int) -> None:
    """The driver would otherwise try for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        error = sqlite3.OperationalError("database is locked")
        error.sqlite_errorcode = status
        raise error


def backup(ledger: Path, target: Path | None = None, overwrite: bool = False, raw: bool = False) -> Path:
    """A whole copy or none. `raw` copies the bytes, for a file that SQLite cannot read."""
    if target is None or target.is_dir():
        target = _dated(target or backup_folder(ledger), "manual")
    if target.exists() and (not overwrite or target.samefile(ledger)):
        raise Refusal(f"{target} already exists; choose another name" + ", or pass --force" * (not overwrite))
    with plain_errors(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".club-") as folder:
            draft = Path(folder, "draft.db")
            with plain_errors(ledger):
                (shutil.copyfile if raw else copy_into)(ledger, draft)
            draft.replace(target)
    return target


def auto_backup(ledger: Path, why: str, raw: bool = False) -> Path:
    """Then thins the automatic ones to the latest ten and the last of each month."""
    made = backup(ledger, _dated(backup_folder(ledger), why), raw=raw)
    with plain_errors(made.parent):
        automatic = sorted(path for path in made.parent.iterdir() if _AUTOMATIC.fullmatch(path.name))
        monthly = {path.name[:7]: path for path in automatic}
        for path in set(automatic[:-KEEP_LATEST]) - {made, *monthly.values()}:
            path.unlink(missing_ok=True)
    return made


def _dated(folder: Path, why: str) -> Path:
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S.%f}-{why}.db"
