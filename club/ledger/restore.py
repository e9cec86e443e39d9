"""Putting a backup in the ledger's place."""

import tempfile
from pathlib import Path

from club.domain.review import Progress, no_progress
from club.ledger.backups import auto_backup, copy_into
from club.ledger.errors import Damaged, plain_errors
from club.ledger.store import Ledger, schema_of
from club.ledger.verify import verify
from engine import Refusal


def restore(path: Path, source: Path, progress: Progress = no_progress) -> Path | None:
    """Checks `source` in full first. Returns where the ledger that it replaced was saved."""
    if not source.is_file() or not schema_of(source):
        raise Refusal(f"there is no ledger at {source}; give the path of a backup")
    with plain_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".club-") as folder:
            checked = Path(folder, "checked.db")
            _check(source, checked, progress)
            try:
                saved = auto_backup(path, "before-restore") if path.exists() and schema_of(path) else None
                copy_into(checked, path)
            except Damaged:
                saved = auto_backup(path, "before-restore", raw=True)
                Path(f"{path}-journal").unlink(missing_ok=True)
                checked.replace(path)
    return saved


def _check(source: Path, copy: Path, progress: Progress) -> None:
    """On a copy, so that an older backup is upgraded without being changed."""
    try:
        with plain_errors(source):
            copy_into(source, copy)
        faults = verify(Ledger(copy), progress=progress).faults
    except Damaged:
        faults = ["the file is damaged"]
    if faults:
        raise Refusal("\n".join([f"{source} fails its checks, so nothing was restored; try another backup:", *faults]))
