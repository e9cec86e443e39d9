"""Putting a backup in the ledger's place."""

import shutil
import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path

from club.domain.progress import Progress, no_progress
from club.ledger.backups import connect, copy_database, copy_open, dated, save_whole
from club.ledger.errors import Damaged, backup_folder, plain_errors
from club.ledger.store import Ledger, schema_of
from club.ledger.verify import verify
from engine import Refusal


def restore(path: Path, source: Path, progress: Progress = no_progress) -> Path | None:
    """Checks `source` in full first. Returns where the ledger that it replaced was saved."""
    saved = dated(backup_folder(path), "before-restore")  # nothing is thinned now: `source` may be the oldest
    with plain_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".club-") as folder:
            _check(source, checked := Path(folder, "checked.db"), progress)
            try:
                _replace(path, checked, saved)
            except Damaged:
                save_whole(saved, partial(shutil.copyfile, path))
                Path(f"{path}-journal").unlink(missing_ok=True)
                checked.replace(path)
    return saved if saved.exists() else None


def _check(source: Path, copy: Path, progress: Progress) -> None:
    """On a copy, so that an older backup is upgraded without being changed."""
    try:
        if not source.is_file() or not schema_of(source):
            raise Refusal(f"there is no ledger at {source}; give the path of a backup")
        with plain_errors(source):
            copy_database(source, copy)
        faults = verify(Ledger(copy), progress=progress).faults
    except Damaged:
        faults = ["it is damaged, or is not a ledger"]
    if faults:
        raise Refusal("\n".join([f"{source} fails its checks, so nothing was restored; try another backup:", *faults]))


def _replace(path: Path, checked: Path, saved: Path) -> None:
    """Under one lock, so that no deal is booked between the saving and the replacing."""
    has_ledger = schema_of(path)
    with plain_errors(path), closing(connect(path)) as live, closing(connect(checked)) as origin:
        live.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode=EXCLUSIVE; COMMIT")
        if has_ledger:
            save_whole(saved, partial(copy_open, live))
        origin.backup(live)
