"""What can go wrong with the file, in plain words and with the cure."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import StatementError

from club.domain.sealing import Unreadable
from engine import Refusal
from engine.wording.messages import msg

_NO_ROOM = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)


class Damaged(Refusal):
    """The file is not a ledger, or cannot be read as one."""

    def __init__(self, path: Path, detail: str) -> None:
        super().__init__(
            msg(
                "{path} is damaged or is not a ledger ({detail}); it was left as it was. "
                "Bring back a copy with club restore: backups are in {folder}",
                path=path,
                detail=detail,
                folder=backup_folder(path),
            )
        )


class Changed(Refusal):
    """Someone else wrote to the session after it was read."""

    def __init__(self) -> None:
        super().__init__(msg("this session was changed elsewhere, so nothing was booked; check it, then try again"))


class Locked(Refusal):
    """Another program held the ledger for longer than this one would wait."""

    def __init__(self, path: Path) -> None:
        super().__init__(
            msg("{path} is locked by another program, so nothing changed; close it or wait, then try again", path=path)
        )


class DiskFull(Refusal):
    def __init__(self, path: Path) -> None:
        super().__init__(
            msg("the disk is full or failing, so {path} was left as it was; free some space, then try again", path=path)
        )


def need_regular_file(path: Path) -> None:
    """Refuses a folder, pipe or device. SQLite would wait for ever on a pipe, and write over a device."""
    if os.path.exists(path) and not os.path.isfile(path):  # noqa: PTH110, PTH113 - these never raise
        raise Refusal(
            msg(
                "{path} is a folder, pipe or device, so it cannot hold a ledger; name a file, such as club.db",
                path=path,
            )
        )


def backup_folder(ledger: Path) -> Path:
    """Returns the folder beside the ledger that holds its backups."""
    return ledger.with_name(f"{ledger.name}.backups")


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    """Turns a failure of SQLite or the disk into a refusal that names `path`."""
    try:
        yield
    except (sqlite3.Error, StatementError, OSError, OverflowError, Unreadable) as error:
        cause = error.orig if isinstance(error, StatementError) and error.orig else error
        raise refusal_for(path, cause) from error


@contextmanager
def saving_to(path: Path) -> Iterator[None]:
    """Blames a full disk on `path`, and not on the file being copied or a temporary one."""
    try:
        yield
    except DiskFull as error:
        raise DiskFull(path) from error


def refusal_for(path: Path, error: BaseException) -> Refusal:
    """Returns the refusal that tells the user this error's cause and cure."""
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if isinstance(error, OverflowError):
        return Refusal(
            msg("an amount is too large for the ledger, so nothing was booked; check the stake and the rules")
        )
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return Locked(path)
    if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_IOERR_READ:
        return Refusal(msg("{path} cannot be read, so nothing changed; check its disk, or use a backup", path=path))
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR) or getattr(error, "errno", 0) in _NO_ROOM:
        return DiskFull(path)
    if code in (sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM) or isinstance(error, OSError):
        return Refusal(
            msg(
                "{path} or its folder is read-only or cannot be opened, so nothing changed; "
                "check the path and its permissions, or pick another ledger with --db",
                path=path,
            )
        )
    return Damaged(path, error.message if isinstance(error, Refusal) else str(error))
