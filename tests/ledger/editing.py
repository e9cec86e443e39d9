"""Doing things to a ledger behind club's back: editing it, and filling its disk."""

import sqlite3
from contextlib import closing, contextmanager


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA synchronous=OFF")
        return db.execute(statement, values).fetchall()


def drop_triggers(path):
    """Lets the tables that only grow be edited."""
    for (trigger,) in sql(path, "SELECT name FROM sqlite_master WHERE type = 'trigger'"):
        sql(path, f"DROP TRIGGER {trigger}")


@contextmanager
def disk_full_at(size):
    """No file of this process can grow past so many bytes. It needs POSIX."""
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))
