import gc
import io
import json
import os
import shutil
import signal
import sys
import time
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from club.cli import main
from club.language import use
from club.ledger.store.ledger import Ledger
from tests.shortcuts import take_shortcuts

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # even if club should stop setting it, which tests/offline finds

os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process that a test starts would compile club again

signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores Ctrl+C, and so would its children

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")

take_shortcuts()

gc.set_threshold(50_000)  # tests make many small objects, and searching them for garbage took a tenth of the time


def pytest_configure():
    """Keeps the tests' files in memory where there is room, since they sync thousands, and cut no power."""
    memory = Path("/dev/shm")
    if memory.is_dir() and shutil.disk_usage(memory).free > 4 * 2**30 and not os.statvfs(memory).f_flag & os.ST_NOEXEC:
        os.environ.setdefault("PYTEST_DEBUG_TEMPROOT", str(memory))


def pytest_collection_modifyitems(items):
    """Starts with the tests that fork, while that is cheap, and then the longest, so that none is left for the end."""
    long = ("tests/web/page/", "tests/offline/", "tests/tui/test_ways_in", "tests/photo/")
    items.sort(key=lambda item: (not item.nodeid.startswith("tests/crashes/"), not item.nodeid.startswith(long)))


def pytest_collection_finish():
    gc.freeze()  # all that is loaded by now stays


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    """No test touches the user's ledger, rules or log, or reaches beyond this machine."""
    monkeypatch.setenv("CLUB_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CLUB_DB", str(tmp_path / "club.db"))
    monkeypatch.setenv("CLUB_SCORER", "Ann")
    monkeypatch.setenv("CLUB_HOST", "127.0.0.1")
    monkeypatch.setenv("CLUB_PORT", "0")
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.setenv("CLUB_LANG", "en")
    use("en")
    for name in ("NO_COLOR", "COLORFGBG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def empty_ledger(tmp_path_factory):
    """A file to copy, since making one runs every migration."""
    return Ledger(tmp_path_factory.mktemp("template") / "club.db").path


@pytest.fixture
def ledger(tmp_path, empty_ledger):
    if not (tmp_path / "club.db").exists():
        shutil.copy(empty_ledger, tmp_path / "club.db")
    return Ledger(tmp_path / "club.db", "Ann", wait=0.2)


class Ran(NamedTuple):
    code: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()

    @property
    def json(self):
        return json.loads(self.data)


class _Terminal(io.TextIOWrapper):
    def isatty(self):
        return True


@pytest.fixture
def club(monkeypatch, tmp_path, empty_ledger):
    """Runs the real command in this process, and checks its exit code unless that is None.

    It prints to a pipe, or, given `columns`, to a terminal that is so wide and has no colours.
    Most tests begin by importing a file, so that finds a copy of the empty ledger. Any other command makes its own.
    """

    def run(*args, code=0, columns=None):
        imports_a_file = len(args) > 1 and args[0] == "import" and os.path.isfile(str(args[1]))  # noqa: PTH113
        if imports_a_file and not os.path.lexists(tmp_path / "club.db"):
            shutil.copy(empty_ledger, tmp_path / "club.db")
        out = (_Terminal if columns else io.TextIOWrapper)(io.BytesIO(), newline="\n", write_through=True)
        err = io.TextIOWrapper(io.BytesIO(), newline="\n", write_through=True)
        if columns:
            monkeypatch.setenv("COLUMNS", str(columns))
            monkeypatch.setenv("NO_COLOR", "1")
        monkeypatch.setattr(sys, "argv", ["club", *map(str, args)])
        with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as stopped:
            main()
        ran = Ran(stopped.value.code or 0, out.buffer.getvalue(), err.buffer.getvalue().decode())
        assert code in (ran.code, None), ran
        assert "unexpected fault" not in ran.err
        return ran

    return run


@pytest.fixture
def sheet(tmp_path):
    def write(text, name="night.txt"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return tmp_path / name

    return write


@pytest.fixture
def viewer(tmp_path, monkeypatch):
    """The only programs on the path. They note the file that they were given."""
    (tmp_path / "bin").mkdir()
    for name in ("open", "xdg-open"):
        (tmp_path / "bin" / name).write_text(f'#!/bin/sh\necho noise; echo "$1" >> "{tmp_path}/opened"\n')
        (tmp_path / "bin" / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    (tmp_path / "opened").touch()

    def opened(count):
        deadline = time.monotonic() + 60
        while len(paths := (tmp_path / "opened").read_text().splitlines()) < count:
            assert time.monotonic() < deadline
            time.sleep(0.01)
        return Path(paths[count - 1])

    return opened
