"""A connection for each transaction, to the file that is there now."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, Engine

FileStatus = tuple[int, int, int]


def file_status(path: Path) -> FileStatus:
    """Changes when anyone writes to the file, or puts another in its place. Costs no lock."""
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_mtime_ns, status.st_size
    return 0, 0, 0


class Connections(threading.local):
    """Each thread has its own. None is kept unless asked for, since Windows cannot move a file that is open."""

    def __init__(self, engine: Engine, path: Path) -> None:
        self._engine, self._path = engine, path
        self._keepers = 0
        self._kept: Connection | None = None
        self._kept_at: FileStatus | None = None

    @contextmanager
    def keeping(self) -> Iterator[None]:
        self._keepers += 1
        try:
            yield
        finally:
            self._keepers -= 1
            self._drop()

    @contextmanager
    def one(self) -> Iterator[Connection]:
        """What the block leaves uncommitted is rolled back."""
        if self._kept and self._kept_at != file_status(self._path):  # what it remembers may be of another file
            self._drop()
        connection, self._kept = self._kept or self._engine.connect(), None
        try:
            yield connection
            if self._keepers:
                connection.rollback()
                self._kept, self._kept_at = connection, file_status(self._path)
        finally:
            if connection is not self._kept:
                connection.close()

    def _drop(self) -> None:
        if self._kept:
            self._kept.close()
        self._kept = None
