"""Reading and editing a ledger behind club's back."""

import sqlite3
from contextlib import closing


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA synchronous=OFF")
        return db.execute(statement, values).fetchall()


def drop_triggers(path):
    """Lets the tables that only grow be edited."""
    for (trigger,) in sql(path, "SELECT name FROM sqlite_master WHERE type = 'trigger'"):
        sql(path, f"DROP TRIGGER {trigger}")
