"""`club` in a child process, the only kind that is ever killed here. It is forked, so this needs POSIX."""

import gc
import os
import signal
import sys
import traceback
from contextlib import contextmanager
from importlib import import_module

from club.cli import main

_PATIENCE = 120  # seconds, after which a child that hangs, or has lost its parent, ends itself


def load_club():
    """Imports club once, before any fork, or most kills would land among Python's imports."""
    import_module("tests.preloaded")


class Child:
    def __init__(self, pid, output):
        self._pid, self.output, self.code = pid, output, None

    def wait(self):
        """Waits for the child to end, and returns all that it printed."""
        printed = self.output.read()
        if self.code is None:
            self.code = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
        return printed

    def kill(self):
        if self.code is None:  # until it is waited for, no other process can have its id
            os.kill(self._pid, signal.SIGKILL)
        return self.wait()

    @property
    def was_killed(self):
        """Whether the signal ended it, and it had not ended by itself before."""
        return self.code == -signal.SIGKILL


@contextmanager
def club(folder, *args):
    """The running command, whose ledger, data folder and working folder are all in `folder`."""
    reading, writing = os.pipe()
    pid = os.fork()
    if pid == 0:
        _be_club(folder, args, writing)
    os.close(writing)
    with os.fdopen(reading, encoding="utf-8", errors="replace") as output:
        child = Child(pid, output)
        try:
            yield child
        finally:
            child.kill()


def _be_club(folder, args, output):
    """Runs the command in the child. It never returns, since the rest of the parent's work is not the child's to do."""
    code = 1
    try:
        gc.freeze()  # or its first collection would copy every page that it shares with the parent
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        signal.alarm(_PATIENCE)
        os.chdir(folder)
        os.environ.update(CLUB_HOME=str(folder), CLUB_DB=str(folder / "club.db"), CLUB_SCORER="Ann", CLUB_LANG="en")
        os.environ["WAKEPY_FAKE_SUCCESS"] = "1"
        os.environ.update(CLUB_HOST="127.0.0.1", CLUB_PORT="0")
        sys.argv = ["club", *map(str, args)]
        sys.stdout = sys.stderr = os.fdopen(output, "w", buffering=1)  # by the line, as on a terminal
        main()
    except SystemExit as stop:
        code = stop.code or 0
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(code)
