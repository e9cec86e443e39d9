"""What can go wrong with the file, in plain words and with the cure."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import StatementError

from club.domain.sessions.chain import Unreadable
from engine import Refusal


class Damaged(Refusal):
    def __init__(self, path: Path, detail: str) -> None:
        super().__init__(
            f"{path} is damaged or is not a ledger ({detail}); it was left as it was. "
            f"Bring back a copy with club restore: backups are in {backup_folder(path)}"
        )


class Changed(Refusal):
    """Someone else wrote to the session after it was read."""

    def __init__(self) -> None:
        super().__init__("this session was changed elsewhere, so nothing was booked; check it, then try again")


def backup_folder(ledger: Path) -> Path:
    return ledger.with_name(f"{ledger.name}.backups")


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, StatementError, OSError, OverflowError, Unreadable) as error:
        cause = error.orig if isinstance(error, StatementError) and error.orig else error
        raise _refusal(path, cause) from error


def _refusal(path: Path, error: BaseException) -> Refusal:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if isinstance(error, OverflowError):
        return Refusal("an amount is too large for the ledger, so nothing was booked; check the stake and the rules")
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return Refusal(f"{path} is locked by another program, so nothing changed; close it or wait, then try again")
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) or getattr(error, "errno", 0) in (
        errno.ENOSPC,
        errno.EFBIG,
    ):
        return Refusal(f"the disk is full or failing, so {path} was left as it was; free some space, then try again")
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM) or isinstance(error, OSError):
        return Refusal(
            f"{path} or its folder is read-only or cannot be opened, so nothing changed; "
            "check the path and its permissions, or pick another ledger with --db"
        )
    return Damaged(path, str(error))
