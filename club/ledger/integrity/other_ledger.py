"""Reading someone else's ledger or backup. The file is never written to, and nothing in it is run."""

import re
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from club.disk.durable import make_folder
from club.domain.progress import Progress
from club.ledger.integrity.verify import verify
from club.ledger.store import rule_copies
from club.ledger.store.backups import reading_whole
from club.ledger.store.errors import Damaged, plain_errors
from club.ledger.store.ledger import Ledger, schema_in
from club.ledger.store.sqlite_file import connect
from engine import Refusal
from engine.wording.messages import joined, msg

_SQLITE = b"SQLite format 3\0"
# The words by which a table's definition can hold an expression or name a module.
_COMPUTES = re.compile(r"\b(?:VIRTUAL|CHECK|AS|COLLATE|ON\W+CONFLICT)\b|\bDEFAULT\b(?! '[\[\]0]*')", re.IGNORECASE)
_OUR_OWN = re.compile(
    r"CREATE (?:UNIQUE )?INDEX \w+ ON \w+ \([\w, ]+\)"
    r"|CREATE TRIGGER \w+ BEFORE \w+ ON \w+ BEGIN SELECT RAISE\(ABORT, 'the ledger only grows'\); END"
)


class Checked(NamedTuple):
    """A copy of a ledger that has passed `verify`."""

    ledger: Ledger
    rules: list[rule_copies.RuleCopy]  # the house rules that it carried


def is_ledger(path: Path) -> bool:
    """Whether the file is meant as a ledger, sound or not."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return path.suffix.lower() == ".db" or file.read(len(_SQLITE)) == _SQLITE
    return False


@contextmanager
def checked_copy(source: Path, beside: Path, progress: Progress) -> Iterator[Checked]:
    """Gives an upgraded copy of `source`, in a temporary folder beside that ledger. Refuses one that fails `verify`."""
    with plain_errors(beside):
        make_folder(beside.parent)
        folder = tempfile.TemporaryDirectory(dir=beside.parent, prefix=".club-")
    with folder:
        try:
            copy = Path(folder.name, "checked.db")
            rules = _copy(source, copy)
            ledger = Ledger(copy)
            faults = verify(ledger, progress=progress).faults
        except Damaged:
            faults = [msg("it is damaged, or is not a ledger")]
        if faults:
            told = msg("{source} fails its checks, so nothing was changed; try another copy:", source=source)
            raise Refusal(joined([told, *faults], "\n"))
        yield Checked(ledger, rules)


def _copy(source: Path, copy: Path) -> list[rule_copies.RuleCopy]:
    missing = Refusal(msg("there is no ledger at {source}; give the path of a backup", source=source))
    if not source.is_file():
        raise missing
    with reading_whole(source, read_only=True) as origin, closing(connect(copy)) as duplicate:
        if not schema_in(origin, source):
            raise missing
        origin.backup(duplicate)
        _keep_only_data(duplicate, source)
        return rule_copies.take_out(duplicate)


def _keep_only_data(copy: sqlite3.Connection, source: Path) -> None:
    """Drops the views, triggers and indexes that club did not make, and refuses a table that computes."""
    made = copy.execute("SELECT type, name, sql FROM sqlite_master WHERE sql IS NOT NULL").fetchall()
    for kind, name, sql in made:
        if kind not in ("table", "view", "trigger", "index") or (kind == "table" and _COMPUTES.search(sql)):
            raise Damaged(source, name)
    for kind, name, sql in made:
        if kind != "table" and not _OUR_OWN.fullmatch(sql):
            quoted = name.replace('"', '""')
            copy.execute(f'DROP {kind} IF EXISTS "{quoted}"')
