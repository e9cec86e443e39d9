"""The ledger as a file: connecting to it, and telling whether it has changed."""

import os
import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from club.ledger.store.errors import need_regular_file

LOCK_WAIT = 10.0  # seconds


class FileStatus(NamedTuple):
    inode: int = 0
    modified: int = 0
    size: int = 0


def file_status(path: Path) -> FileStatus:
    """Returns a value that changes when anyone writes to the file, or puts another in its place. It takes no lock."""
    with suppress(OSError):
        status = path.stat()
        return FileStatus(status.st_ino, status.st_mtime_ns, status.st_size)
    return FileStatus()


def connect(path: Path, wait: float = LOCK_WAIT, read_only: bool = False) -> sqlite3.Connection:
    """Opens the file so that each commit reaches the disk. Every connection is made here."""
    need_regular_file(path)
    name = f"file:{quote(os.fsencode(path.absolute()), safe='')}?mode=ro" if read_only else path.absolute()
    # The driver's own transactions begin too late to stop two writers taking one deal number.
    connection = sqlite3.connect(name, timeout=wait, isolation_level=None, uri=read_only)
    try:
        # Deleting the journal is the commit, and only EXTRA syncs that. On macOS only fullfsync reaches the disk.
        connection.executescript("PRAGMA fullfsync=ON; PRAGMA synchronous=EXTRA")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
