import sqlite3
from functools import partial
from pathlib import Path

import pytest


class Unsynced(sqlite3.Connection):
    def executescript(self, script):
        return super().executescript(script.replace("synchronous=EXTRA", "synchronous=OFF"))


@pytest.fixture
def no_waiting_for_the_disk(monkeypatch):
    """For a search that commits hundreds of times, and cuts no power."""
    monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=Unsynced))


@pytest.fixture(scope="module")
def built_once():
    """Gives a function that makes club.db with `build` in a module's first test, and copies it in the others."""
    saved = {}

    def provide(build):
        if build.__qualname__ not in saved:
            build()
            saved[build.__qualname__] = Path("club.db").read_bytes()
        Path("club.db").write_bytes(saved[build.__qualname__])
        return saved[build.__qualname__]

    return provide
