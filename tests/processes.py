"""Starts Python as a process of its own, without paying each time for the second or two of its imports."""

import gc
import multiprocessing.connection
import os
import runpy
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing.connection import Connection

from tests.depth import IS_DEEP

LOADED = [
    "tests.preloaded",
    "tests.warmed",
    "pytest",  # since a child imports its parent's main module
]


def python(*args, pty=None, cwd=None, env=None, fresh=False):
    """Runs `python *args` in a pty, or else with pipes for its output, and returns it as `subprocess.Popen` does.

    It is forked from a server that has club loaded. It starts from nothing if `fresh`, in the deep run, outside pytest
    and on Windows.
    """
    args, env = list(map(str, args)), dict(env or os.environ)
    if not (fresh or IS_DEEP or sys.platform == "win32") and "PYTEST_CURRENT_TEST" in os.environ:
        return _Forked(args, pty, cwd, env)
    if pty is None:
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    else:
        streams = {"stdin": pty, "stdout": pty, "stderr": pty, "preexec_fn": _take_the_terminal}
    return subprocess.Popen([sys.executable, *args], cwd=cwd, env=env, **streams)


def _take_the_terminal():
    import fcntl
    import termios

    os.setsid()
    fcntl.ioctl(0, termios.TIOCSCTTY, 0)


class _Forked:
    """As much of a `Popen` as the tests use."""

    def __init__(self, args, pty, cwd, env):
        if pty is None:
            (output, to_output), (errors, to_errors) = os.pipe(), os.pipe()
            self.stdout, self.stderr = (os.fdopen(pipe, encoding="utf-8") for pipe in (output, errors))
            ends = [os.open(os.devnull, os.O_RDONLY), to_output, to_errors]
        else:
            ends = [os.dup(pty) for _ in range(3)]
        streams = list(map(Connection, ends))  # which multiprocessing can hand to a child
        server = multiprocessing.get_context("forkserver")
        server.set_forkserver_preload(LOADED)
        self._process = server.Process(target=_be_python, args=(args, streams, cwd, env), daemon=True)
        self._process.start()
        self._polling = threading.Lock()  # the exit code can be read only once
        for stream in streams:
            stream.close()

    def poll(self):
        with self._polling:
            return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout=None):
        if not multiprocessing.connection.wait([self._process.sentinel], timeout):
            raise subprocess.TimeoutExpired("python", timeout)
        return self.poll()

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):  # it has just ended
                os.kill(self._process.pid, number)

    def kill(self):
        self.send_signal(signal.SIGKILL)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stdout.close()
        self.stderr.close()
        self.wait()


def _be_python(args, streams, cwd, env):
    gc.freeze()  # or its first collection would copy every page that it shares with the server
    for number, stream in enumerate(streams):
        os.dup2(stream.fileno(), number)
        stream.close()
    sys.stdin = sys.__stdin__ = os.fdopen(0, encoding="utf-8", closefd=False)
    sys.stdout = sys.__stdout__ = os.fdopen(1, "w", encoding="utf-8", closefd=False)
    sys.stderr = sys.__stderr__ = os.fdopen(2, "w", 1, encoding="utf-8", closefd=False)
    if os.isatty(0):
        _take_the_terminal()
    os.chdir(cwd or os.curdir)
    os.environ.clear()
    os.environ.update(env)
    match args:
        case ["-m", module, *rest]:
            sys.argv = [module, *rest]
            runpy.run_module(module, run_name="__main__", alter_sys=True)
        case ["-c", program, *rest]:
            sys.argv = ["-c", *rest]
            exec(program, {"__name__": "__main__"})
        case _:
            sys.argv = args
            runpy.run_path(args[0], run_name="__main__")
