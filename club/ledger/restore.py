"""Putting a backup in the ledger's place."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from club.disk.durable import make_folder, replacing
from club.domain.progress import Progress, no_progress
from club.ledger import rule_copies
from club.ledger.backups import connect, dated, reading_whole, save_backup
from club.ledger.errors import Damaged, backup_folder, need_regular_file, plain_errors, saving_to
from club.ledger.store import Ledger, schema_of
from club.ledger.verify import verify
from engine import Refusal
from engine.messages import joined, msg


class Restored(NamedTuple):
    saved: Path | None  # the ledger that was replaced
    rules: list[rule_copies.Outcome]


def restore(path: Path, source: Path, progress: Progress = no_progress) -> Restored:
    """Checks `source` in full first."""
    need_regular_file(path)
    saved = dated(backup_folder(path), "before-restore")  # nothing is thinned now: `source` may be the oldest
    with saving_to(path), plain_errors(path):
        make_folder(path.parent)
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".club-") as folder:
            rules = _check(source, checked := Path(folder, "checked.db"), progress)
            try:
                _replace(path, checked, saved)
            except Damaged:
                _replace_damaged(path, checked, saved)
    return Restored(saved if saved.exists() else None, list(rule_copies.write_missing(rules)))


def _check(source: Path, copy: Path, progress: Progress) -> list[rule_copies.RuleCopy]:
    """On a copy, so that an older backup is upgraded without being changed. Returns the house rules that it carried."""
    try:
        if not source.is_file() or not schema_of(source):
            raise Refusal(msg("there is no ledger at {source}; give the path of a backup", source=source))
        with reading_whole(source) as origin, closing(connect(copy)) as duplicate:
            origin.backup(duplicate)
            rules = rule_copies.take_out(duplicate)
        faults = verify(Ledger(copy), progress=progress).faults
    except Damaged:
        faults = [msg("it is damaged, or is not a ledger")]
    if faults:
        raise Refusal(
            joined(
                [
                    msg("{source} fails its checks, so nothing was restored; try another backup:", source=source),
                    *faults,
                ],
                "\n",
            )
        )
    return rules


def _replace(path: Path, checked: Path, saved: Path) -> None:
    """Under one lock, so that no deal is booked between the saving and the replacing."""
    has_ledger = schema_of(path)
    with plain_errors(path), closing(connect(path)) as live, closing(connect(checked)) as origin:
        live.executescript("BEGIN EXCLUSIVE; PRAGMA locking_mode=EXCLUSIVE; COMMIT")
        if has_ledger:
            save_backup(live, saved)
        origin.backup(live)


def _replace_damaged(path: Path, checked: Path, saved: Path) -> None:
    """SQLite cannot open it, so it is saved and replaced byte for byte."""
    make_folder(saved.parent)
    with replacing(saved) as draft:
        shutil.copyfile(path, draft)
    real = path.resolve()
    with replacing(real) as draft:
        shutil.copyfile(checked, draft)
        Path(f"{real}-journal").unlink(missing_ok=True)
