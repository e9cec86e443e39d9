"""These fail if Textual's private parser or driver changes under `club/tui/terminal.py`."""

import inspect
import os

import pytest
from textual import events

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows keeps the stock driver")


def read(*chunks):
    from club.tui.terminal import KeyReader

    reader = KeyReader()
    found = [*(event for chunk in chunks for event in reader.feed(chunk)), *reader.give_up()]
    return [e.key if isinstance(e, events.Key) else getattr(e, "text", type(e).__name__) for e in found]


@pytest.mark.parametrize(
    ("chunks", "expected"),
    [
        (["\x1b"], ["escape"]),
        (["\x1b\r"], ["escape", "enter"]),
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


def test_the_stock_driver_still_reads_in_the_method_that_is_replaced():
    from textual.drivers.linux_driver import LinuxDriver

    assert "self.run_input_thread()" in inspect.getsource(LinuxDriver._run_input_thread)
    assert "self.process_message(" in inspect.getsource(LinuxDriver.run_input_thread)
