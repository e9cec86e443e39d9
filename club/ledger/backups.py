"""Copies of the ledger that are safe to take while it is in use."""

import re
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path

from club.ledger.errors import backup_folder, plain_errors
from engine import Refusal

KEEP_LATEST = 10
LOCK_WAIT = 10.0  # seconds
_AUTOMATIC = re.compile(r"\d{4}-\d\d-\d\d-[\d.]+-(?:session-end|before-upgrade|before-restore)\.db")


def connect(path: Path, wait: float = LOCK_WAIT) -> sqlite3.Connection:
    # The driver's own transactions begin too late to stop two writers taking one deal number.
    return sqlite3.connect(path.absolute(), timeout=wait, isolation_level=None)


def copy_database(source: Path, target: Path) -> None:
    """Into a new file."""
    with closing(connect(source)) as origin:
        origin.executescript("BEGIN; SELECT count(*) FROM sqlite_master")  # or a backup waits for ever on a lock
        copy_open(origin, target)


def copy_open(origin: sqlite3.Connection, target: Path) -> None:
    with closing(connect(target)) as copy:
        origin.backup(copy)


def save_whole(target: Path, write: Callable[[Path], object]) -> Path:
    with plain_errors(target):
        target.parent.mkdir(parents=True, exist_ok=True)
        folder = tempfile.TemporaryDirectory(dir=target.parent, prefix=".club-")
    with folder:
        write(draft := Path(folder.name, "draft.db"))
        draft.replace(target)
    return target


def backup(ledger: Path, target: Path | None = None, overwrite: bool = False) -> Path:
    if target is None or target.is_dir():
        target = dated(target or backup_folder(ledger), "manual")
    if target.exists() and (not overwrite or target.samefile(ledger)):
        raise Refusal(f"{target} already exists; choose another name" + ", or pass --force" * (not overwrite))
    with plain_errors(ledger):
        return save_whole(target, partial(copy_database, ledger))


def auto_backup(ledger: Path, why: str) -> Path:
    """Then thins the automatic ones to the latest ten and the last of each month."""
    made = backup(ledger, dated(backup_folder(ledger), why))
    with plain_errors(made.parent):
        automatic = sorted(path for path in made.parent.iterdir() if _AUTOMATIC.fullmatch(path.name))
        monthly = {path.name[:7]: path for path in automatic}
        for path in set(automatic[:-KEEP_LATEST]) - {made, *monthly.values()}:
            path.unlink(missing_ok=True)
    return made


def dated(folder: Path, why: str) -> Path:
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S.%f}-{why}.db"
