"""Opening the file, and its transactions."""

import getpass
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine

from club.disk.durable import make_folder
from club.domain.players.names import clean_text
from club.ledger.store.backups import auto_backup
from club.ledger.store.errors import Damaged, plain_errors
from club.ledger.store.sqlite_file import LOCK_WAIT, FileStatus, connect, file_status
from engine import Refusal
from engine.wording.messages import msg

APPLICATION_ID = int.from_bytes(b"13wt")
SCHEMA = 3


class _ThreadState(threading.local):
    """What one thread is doing with a ledger."""

    connection: Connection | None = None  # of the transaction that is open
    is_writing = False
    is_impatient = False


class Ledger:
    """A ledger file, created or upgraded on opening. `by` is recorded as who made each entry."""

    def __init__(self, path: Path, by: str = "", wait: float = LOCK_WAIT) -> None:
        self.path = path
        self.by = clean_text(by or _user(), msg("the scorer's name"), 80)
        self.wait = wait
        # A connection for each transaction, since the file may be replaced, and Windows cannot move one that is open.
        self._engine = create_engine("sqlite://", creator=self._connect, poolclass=NullPool)
        self._thread = _ThreadState()
        with plain_errors(path):
            make_folder(path.parent)
            if schema_of(path, wait) < SCHEMA:
                self._upgrade()

    def _connect(self) -> sqlite3.Connection:
        connection = connect(self.path, 0 if self._thread.is_impatient else self.wait)
        connection.executescript("PRAGMA foreign_keys=ON; PRAGMA recursive_triggers=ON")
        return connection

    def reading(self) -> AbstractContextManager[Connection]:
        """Opens a read transaction, or joins the one that is open. Keep it short: a reader blocks writers."""
        return self._transaction(writes=False, commit=False)

    def writing(self, commit: bool = True) -> AbstractContextManager[Connection]:
        """Opens a write transaction, which every call inside it joins. Without `commit`, it is a dry run."""
        return self._transaction(writes=True, commit=commit)

    @contextmanager
    def impatient(self) -> Iterator[None]:
        """Makes this thread refuse at once where it would wait for a lock. Other threads still wait."""
        before = self._thread.is_impatient
        self._thread.is_impatient = True
        try:
            yield
        finally:
            self._thread.is_impatient = before

    def now(self) -> datetime:
        """Returns the local time, to the second, as entries record it."""
        return datetime.now().astimezone().replace(microsecond=0)

    def file_status(self) -> FileStatus:
        """Returns a value that changes whenever the file does. It takes no lock."""
        return file_status(self.path)

    @contextmanager
    def _transaction(self, writes: bool, commit: bool) -> Iterator[Connection]:
        if outer := self._thread.connection:
            assert self._thread.is_writing or not writes, "a write cannot join a read"
            yield outer
            return
        with plain_errors(self.path), self._engine.connect() as connection:
            driver = connection.connection.driver_connection
            assert driver is not None
            driver.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            if schema_in(driver, self.path) != SCHEMA:
                raise Damaged(self.path, msg("it was emptied or replaced while open"))
            connection.begin()
            self._thread.connection = connection
            self._thread.is_writing = writes
            try:
                yield connection
            finally:
                self._thread.connection = None
            if commit:
                connection.commit()

    def _upgrade(self) -> None:
        from club.ledger.store.migrate import migrate

        with self._engine.connect() as connection:
            # People copy the file, and a copy of one in WAL mode lacks the latest deals.
            connection.exec_driver_sql("PRAGMA journal_mode=DELETE")
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")  # a migration may drop a table and make it anew
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            version = connection.exec_driver_sql("PRAGMA user_version").scalar_one()
            if version >= SCHEMA:  # another process got there first
                return
            if version:
                auto_backup(self.path, "before-upgrade")
            migrate(connection, self.path)
            connection.exec_driver_sql(f"PRAGMA application_id={APPLICATION_ID}")
            connection.exec_driver_sql(f"PRAGMA user_version={SCHEMA}")
            connection.commit()


def schema_of(path: Path, wait: float = LOCK_WAIT) -> int:
    """Returns the file's schema, or 0 if it is missing or empty. Refuses one that this release must not touch."""
    with plain_errors(path):
        if path.is_file() and path.stat().st_size == 1:  # SQLite would take it for empty
            raise Damaged(path, msg("file is not a database"))
        with closing(connect(path, wait)) as connection:
            return schema_in(connection, path)


def schema_in(connection: sqlite3.Connection, path: Path) -> int:
    """Returns what `schema_of` does, for a file that is already open."""
    owner, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if owner != APPLICATION_ID and (owner or version or tables):
        raise Refusal(
            msg(
                "{path} is another program's database, not a club ledger; it was left as it was. Pick another file",
                path=path,
            )
        )
    if version > SCHEMA:
        raise Refusal(
            msg(
                "{path} was written by a newer release of club; it was left as it was. Upgrade club to open it",
                path=path,
            )
        )
    return int(version)


def _user() -> str:
    with suppress(OSError, KeyError, ImportError):
        return getpass.getuser()
    return ""
