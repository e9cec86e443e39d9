"""These fail if Textual's private parser or driver changes under `club/tui/keys/terminal.py`."""

import inspect
import os
import subprocess
import sys

import pytest
from textual import events

from club.tui.keys.terminal import KeyReader


def read(*chunks):
    reader = KeyReader()
    found = [*(event for chunk in chunks for event in reader.feed(chunk)), *reader.give_up()]
    return [e.key if isinstance(e, events.Key) else getattr(e, "text", type(e).__name__) for e in found]


@pytest.mark.parametrize(
    ("chunks", "expected"),
    [
        (["\x1b"], ["escape"]),
        (["\x1b\r"], ["escape", "enter"]),
        (["\x1b", "\r"], ["escape", "enter"]),
        (["\x1bb", "\x1b\x1b[D"], ["ctrl+left", "ctrl+left"]),
        (["\x1b", "y"], ["escape", "y"]),
        (["\x1b\x1bOSy"], ["escape", "f4", "y"]),
        (["\x1b[", "15~"], ["f5"]),
        (["\x1b[1;3D\x1b[1;3B"], ["ctrl+left", "alt+down"]),
        (["\x1bx"], ["alt+x"]),
        (["\x1b[999zA"], ["A"]),
        (["\x1b[<0;3;4M"], ["MouseDown"]),
        (["a\x1b[200~\x1b[1mb\r", "c\x1b[2", "01~d"], ["a", "b\rc", "d"]),
        (["\x1b[200~never ended"], ["never ended"]),
    ],
)
def test_what_a_terminal_sends(chunks, expected):
    assert read(*chunks) == expected


@pytest.mark.skipif(os.name != "posix", reason="it is the driver of Linux and macOS")
def test_the_stock_driver_still_reads_in_the_method_that_is_replaced():
    from textual.drivers.linux_driver import LinuxDriver

    assert "self.run_input_thread()" in inspect.getsource(LinuxDriver._run_input_thread)
    assert "self.process_message(" in inspect.getsource(LinuxDriver.run_input_thread)


# Textual's own Windows input thread, over a made-up console that gives one key to each read.
ON_WINDOWS = """
import ctypes, sys, threading
from unittest.mock import MagicMock
from club.tui.keys.terminal import keys_driver

sys.platform, sys.modules["msvcrt"], ctypes.WinDLL = "win32", MagicMock(), MagicMock()
keys_driver()
from textual.drivers import win32

keys, done = list("\\x1b\\r"), threading.Event()

def read_console(handle, records, most, count):
    record, count._obj.value = records._obj[0], 1
    record.EventType, record.Event.KeyEvent.bKeyDown = 1, True
    record.Event.KeyEvent.uChar.UnicodeChar = keys.pop(0)
    if not keys:
        done.set()

win32.KERNEL32.ReadConsoleInputW, win32.wait_for_handles = read_console, lambda handles, timeout: handles[0]
win32.EventMonitor(None, MagicMock(), done, lambda event: print(event.key)).run()
"""


def test_on_windows_an_enter_just_after_esc_does_not_take_its_place():
    ran = subprocess.run([sys.executable, "-c", ON_WINDOWS], capture_output=True, text=True)
    assert (ran.stdout.split(), ran.stderr) == (["escape", "enter"], "")
