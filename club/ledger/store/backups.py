"""Copies of the ledger that are safe to take while it is in use."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from club.disk.durable import make_folder, remove_old_temporaries, replacing
from club.ledger.store import rule_copies
from club.ledger.store.errors import Damaged, backup_folder, need_regular_file, plain_errors, refusal_for, saving_to
from club.ledger.store.sqlite_file import connect
from engine import Refusal
from engine.wording.messages import msg

KEEP_LATEST = 10
OWED = "backup_owed"  # a setting, from the end of a session until its backup is made
_AUTOMATIC = re.compile(r"\d{4}-\d\d-\d\d-[\d.]+-(?:session-end|before-upgrade|before-restore)\.db")


@contextmanager
def reading_whole(source: Path, read_only: bool = False) -> Iterator[sqlite3.Connection]:
    """Gives a connection to copy from, which holds a read lock until the block ends."""
    with plain_errors(source), closing(connect(source, read_only=read_only)) as origin:
        origin.executescript("BEGIN; SELECT count(*) FROM sqlite_master")  # or a backup waits for ever on a lock
        yield origin


def save_backup(origin: sqlite3.Connection, target: Path) -> None:
    """Saves the ledger and the house rules in one file.

    SQLite's errors are left to the caller, who knows the ledger's path.
    """
    try:
        make_folder(target.parent)
        _drop_journal(target)
        with replacing(target) as draft, closing(connect(draft)) as copy:
            origin.backup(copy)
            copy.execute("DELETE FROM setting WHERE key = ?", (OWED,))
            rule_copies.carry(copy)
    except OSError as error:
        raise refusal_for(target, error) from error


def _drop_journal(old: Path) -> None:
    """Removes a crashed writer's journal, which SQLite would play into whatever file next has that name."""
    journal = old.with_name(f"{old.name}-journal")
    if journal.exists():
        with suppress(Damaged), reading_whole(old):  # rolls it back, so that the old file stays whole until it goes
            pass
        journal.unlink(missing_ok=True)


def backup(ledger: Path, target: Path | None = None, overwrite: bool = False) -> Path:
    """Saves a backup and returns its path. Given a folder or no target, it picks a dated name."""
    if target is None or target.is_dir():
        target = dated(target or backup_folder(ledger), "manual")
    need_regular_file(target)
    if target.exists() and not overwrite:
        raise Refusal(msg("{path} already exists; choose another name, or pass --force", path=target))
    if target.exists() and target.samefile(ledger):
        raise Refusal(msg("{path} already exists; choose another name", path=target))
    with saving_to(target), reading_whole(ledger) as origin:
        save_backup(origin, target)
    return target


def auto_backup(ledger: Path, why: str) -> Path:
    """Saves a backup, then thins the automatic ones to the latest ten and the last of each month."""
    made = backup(ledger, dated(backup_folder(ledger), why))
    with plain_errors(made.parent):
        automatic = sorted(path for path in made.parent.iterdir() if _AUTOMATIC.fullmatch(path.name))
        monthly = {path.name[:7]: path for path in automatic}
        for path in set(automatic[:-KEEP_LATEST]) - {made, *monthly.values()}:
            path.unlink(missing_ok=True)
        remove_old_temporaries(made.parent)
    return made


def dated(folder: Path, why: str) -> Path:
    """Returns a backup's path in that folder, named for this moment and its cause."""
    return folder / f"{datetime.now():%Y-%m-%d-%H%M%S.%f}-{why}.db"
