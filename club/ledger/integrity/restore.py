"""Putting a backup in the ledger's place."""

import shutil
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from club.disk.durable import make_folder, replacing
from club.domain.progress import Progress, no_progress
from club.domain.reports.words import at_most
from club.ledger.chains.previews import Stale
from club.ledger.integrity.contents import contents, only_in
from club.ledger.integrity.other_ledger import checked_copy
from club.ledger.store import rule_copies
from club.ledger.store.backups import dated, save_backup
from club.ledger.store.errors import Damaged, backup_folder, need_regular_file, plain_errors, saving_to
from club.ledger.store.ledger import Ledger, schema_of
from club.ledger.store.sqlite_file import FileStatus, connect, file_status
from engine import Refusal
from engine.wording.messages import joined, msg

_MOST_LISTED = 20


class Restored(NamedTuple):
    """What a restore did."""

    saved: Path | None  # the ledger that was replaced
    taken_back: list[str]  # what only that one has
    rules: list[rule_copies.Outcome]


class _Comparison(NamedTuple):
    seen: FileStatus  # of the ledger, as it was compared
    only_in_ledger: list[str]
    only_in_backup: list[str]


def restore(path: Path, source: Path, force: bool = False, progress: Progress = no_progress) -> Restored:
    """Replaces the ledger with a backup that passes its checks, and saves the one that it replaces.

    Unless forced, it refuses where each file has something that the other lacks.
    """
    need_regular_file(path)
    saved = dated(backup_folder(path), "before-restore")  # nothing is thinned now: `source` may be the oldest
    with saving_to(path), plain_errors(path), checked_copy(source, path, progress) as (backup, rules):
        seen, taken_back, gained = _compare(path, backup)
        if taken_back and gained and not force:
            told = msg(
                "each file has something that the other lacks, so nothing was restored. club import {source} "
                "keeps both; restore --force would take back:",
                source=source,
            )
            raise Refusal(joined((told, *at_most(taken_back, _MOST_LISTED)), "\n  "))
        try:
            _replace(path, backup.path, saved, seen)
        except Damaged:
            _replace_damaged(path, backup.path, saved)
    return Restored(saved if saved.exists() else None, taken_back, list(rule_copies.write_missing(rules)))


def _compare(path: Path, backup: Ledger) -> _Comparison:
    """Compares the ledger with the backup. A damaged ledger cannot be compared, and shows no differences."""
    with suppress(Damaged, LookupError):
        if schema_of(path):
            with (ledger := Ledger(path)).reading():
                here, there = contents(ledger), contents(backup)
                return _Comparison(ledger.file_status(), only_in(here, there), only_in(there, here))
    return _Comparison(file_status(path), [], [])


def _replace(path: Path, checked: Path, saved: Path, seen: FileStatus) -> None:
    """Saves the ledger and replaces it under one lock, so that no deal is booked in between."""
    has_ledger = schema_of(path)
    with plain_errors(path), closing(connect(path)) as live, closing(connect(checked)) as origin:
        live.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode=EXCLUSIVE; COMMIT")
        if has_ledger:
            if file_status(path) != seen:
                raise Stale
            save_backup(live, saved)
        origin.backup(live)


def _replace_damaged(path: Path, checked: Path, saved: Path) -> None:
    """Saves and replaces, byte for byte, a file that SQLite cannot open."""
    make_folder(saved.parent)
    with replacing(saved) as draft:
        shutil.copyfile(path, draft)
    real = path.resolve()
    with replacing(real) as draft:
        shutil.copyfile(checked, draft)
        Path(f"{real}-journal").unlink(missing_ok=True)
