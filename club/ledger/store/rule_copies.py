"""Saved house rules, as a backup carries them: in a table that the live ledger does not have."""

import hashlib
import os
import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from club.disk.durable import make_folder, replacing
from club.disk.folders import rules_folder
from club.domain.players.names import name_key, printable
from engine.rules.toml_text import MAX_LENGTH
from engine.wording.messages import msg

# Nothing that any system could read as a folder or a drive.
_FILE_NAME = re.compile(r"[^/\\:\x00-\x1f\ud800-\udfff]+\.toml")


class RuleCopy(NamedTuple):
    """One file of house rules, as a backup holds it."""

    name: str  # of the file
    body: bytes
    digest: str

    @property
    def intact(self) -> bool:
        """Whether it is as it was saved, under a name that is safe to write."""
        return bool(_FILE_NAME.fullmatch(self.name)) and self.digest == _digest(self.name, self.body)


class Outcome(NamedTuple):
    """What to tell the user about one file of rules after a restore."""

    told: str
    failed: bool = False


def carry(backup: sqlite3.Connection) -> None:
    """Copies the saved house rules into a backup. One that cannot be copied must not stop it, and is left out."""
    backup.executescript(
        "BEGIN; DROP TABLE IF EXISTS rule_copy; CREATE TABLE rule_copy (name TEXT, body BLOB, digest TEXT)"
    )
    backup.executemany("INSERT INTO rule_copy VALUES (?, ?, ?)", filter(None, map(_copy_of, _rule_files())))
    backup.commit()


def left_out() -> list[Path]:
    """Returns the rule files that a backup cannot carry."""
    return [path for path in _rule_files() if not _copy_of(path)]


def take_out(backup: sqlite3.Connection) -> list[RuleCopy]:
    """Returns a backup's copies of rules, and removes them from it, which leaves a plain ledger."""
    if not backup.execute("SELECT 1 FROM sqlite_master WHERE name = 'rule_copy'").fetchone():
        return []
    rows = backup.execute("SELECT name, CAST(body AS BLOB), digest FROM rule_copy ORDER BY name").fetchall()
    backup.execute("DROP TABLE rule_copy")
    return [RuleCopy(str(name), body or b"", str(digest)) for name, body, digest in rows]


def write_missing(copies: Sequence[RuleCopy]) -> Iterator[Outcome]:
    """Saves each copy that this computer lacks, and says what happened. It never replaces a file."""
    # Rules are found whatever their case, so Friday.toml would hide friday.toml.
    saved = {name_key(path.name): path for path in _rule_files()}
    for copy in copies:
        if not copy.intact:
            told = msg(
                "The backup's copy of the house rules {name} was edited, so it was not written; try another backup.",
                name=printable(copy.name)[:60],
            )
            yield Outcome(told, failed=True)
            continue
        path = rules_folder() / copy.name
        if not os.path.lexists(path):
            path = saved.get(name_key(copy.name), path)
        if not os.path.lexists(path):
            yield _write(path, copy.body)
        elif _read(path) != copy.body:
            told = msg(
                "The house rules {path} differ from the backup's and were kept; "
                "to get the backup's, move that file away and restore again.",
                path=path,
            )
            yield Outcome(told)


def _write(path: Path, body: bytes) -> Outcome:
    try:
        make_folder(path.parent)
        with replacing(path) as draft:
            draft.write_bytes(body)
    except OSError as error:
        told = msg(
            "The house rules {path} cannot be written ({why}); check the folder and its free space, and restore again.",
            path=path,
            why=error.strerror,
        )
        return Outcome(told, failed=True)
    return Outcome(msg("The house rules {path} were missing, and were written from the backup.", path=path))


def _rule_files() -> list[Path]:
    with suppress(OSError):
        return sorted(rules_folder().glob("*.toml"))
    return []


def _copy_of(path: Path) -> RuleCopy | None:
    body = _read(path)
    if body is None or not _FILE_NAME.fullmatch(path.name):
        return None
    return RuleCopy(path.name, body, _digest(path.name, body))


def _read(path: Path) -> bytes | None:
    with suppress(OSError):
        if path.is_file() and path.stat().st_size <= MAX_LENGTH:
            return path.read_bytes()
    return None


def _digest(name: str, body: bytes) -> str:
    return hashlib.sha256(name.encode() + b"\n" + body).hexdigest()
