"""Reads keys as terminals really send them. This is the one file that uses Textual's private parser.

Textual waits 100 ms after Esc and then loses it if a key came, so a cancel becomes a confirm. It also reads Alt+← as
Esc, lets colour codes in a paste press keys, and dies on a byte that is not UTF-8.
"""

import codecs
import os
import re
import select
import sys
from collections.abc import Iterator
from time import perf_counter

from textual import events
from textual._xterm_parser import XTermParser
from textual.driver import Driver
from textual.message import Message

_ESC, _PASTE_START, _PASTE_END = "\x1b", "\x1b[200~", "\x1b[201~"
_CSI = r"\x1b\[[0-?]*[ -/]*[@-~]"
_SEQUENCE = re.compile(rf"\x1b\[\[[A-E]|\x1b\[\d\$|{_CSI}|\x1bO\d?[A-Za-z]")
_UNFINISHED = re.compile(r"\x1b(?:\[\[|\[[0-?]*[ -/]*|O\d?)?")
_ALT_KEYS = {"b": "ctrl+left", "f": "ctrl+right", "\x1b[D": "ctrl+left", "\x1b[C": "ctrl+right", "\x7f": "ctrl+w"}
_ESC_WAIT, _SEQUENCE_WAIT, _PASTE_WAIT = 0.01, 0.1, 2.0  # seconds for the rest of each to come


class KeyReader:
    """Splits what a terminal sends into Esc, pastes and whole sequences. Textual's parser names the sequences.

    It is made, fed and ticked as that parser is, so that it can take its place.
    """

    def __init__(self, debug: bool = False) -> None:
        self._parser = XTermParser(debug)
        self._unread = ""
        self._last_read = perf_counter()

    @property
    def patience(self) -> float | None:
        """The seconds to wait for the rest of an unfinished sequence, or None if there is none."""
        if self._unread.startswith(_PASTE_START):
            return _PASTE_WAIT
        if self._unread == _ESC:
            return _ESC_WAIT
        return _SEQUENCE_WAIT if self._unread else None

    def feed(self, text: str) -> Iterator[Message]:
        """Yields the events in what came in one read, and keeps an unfinished sequence for the next."""
        self._last_read = perf_counter()
        if not self._unread and text[:1] == _ESC and (alt := _with_alt(text[1:])):
            yield events.Key(alt, None)
            return
        text = self._unread + text
        self._unread = ""
        while text:
            if text.startswith(_PASTE_START) and _PASTE_END in text:
                pasted, _, text = text.removeprefix(_PASTE_START).partition(_PASTE_END)
                yield _paste(pasted)
            elif text.startswith(_PASTE_START) or _UNFINISHED.fullmatch(text):
                self._unread = text
                return
            elif sequence := _SEQUENCE.match(text):
                yield from self._named(sequence[0])
                text = text[sequence.end() :]
            elif text.startswith(_ESC):
                yield events.Key("escape", _ESC)
                text = text[1:]
            else:
                keys = text.partition(_ESC)[0]
                yield from self._parser.feed(keys)
                text = text[len(keys) :]

    def tick(self) -> Iterator[Message]:
        """Gives up on what is unfinished, if its rest has not come in time."""
        if (patience := self.patience) and perf_counter() - self._last_read >= patience:
            yield from self.give_up()

    def give_up(self) -> Iterator[Message]:
        """Yields an unfinished paste or a lone Esc as it stands, and drops any other unfinished sequence."""
        unread = self._unread
        self._unread = ""
        if unread.startswith(_PASTE_START):
            yield _paste(unread.removeprefix(_PASTE_START))
        elif unread == _ESC:
            yield events.Key("escape", _ESC)

    def _named(self, sequence: str) -> Iterator[Message]:
        match list(self._parser.feed(sequence)):
            case [events.Key(key="alt+left" | "alt+right" as key)]:
                yield events.Key(key.replace("alt", "ctrl"), None)
            case [events.Key(key="escape"), events.Key(key=key)]:
                yield events.Key({"left": "ctrl+left", "right": "ctrl+right"}.get(key, f"alt+{key}"), None)
            case []:  # unknown: a focus report ends the parser's wait, and all that it then types is dropped
                list(self._parser.feed("\x1b[I"))
            case found:
                yield from found


def _with_alt(rest: str) -> str | None:
    """Returns the Alt key that Esc and `rest` spell, if any. No hand is so quick as to type both in one read."""
    if len(rest) == 1 and rest.isprintable() and rest not in "[O":
        return _ALT_KEYS.get(rest, f"alt+{rest}")
    return _ALT_KEYS.get(rest)


def _paste(text: str) -> events.Paste:
    return events.Paste(re.sub(f"{_CSI}|[\x00\x1b]", "", text))


def keys_driver() -> type[Driver]:
    """Returns this platform's driver, made to read its keys with a `KeyReader`."""
    if sys.platform == "win32":
        from textual.drivers import win32, windows_driver

        win32.XTermParser = KeyReader  # type: ignore[attr-defined, assignment, misc]
        return windows_driver.WindowsDriver

    from textual.drivers.linux_driver import LinuxDriver

    class KeysDriver(LinuxDriver):
        def run_input_thread(self) -> None:
            reader = KeyReader()
            decode = codecs.getincrementaldecoder("utf-8")("replace").decode
            while not self.exit_event.is_set():
                if not select.select([self.fileno], [], [], min(reader.patience or 0.1, 0.1))[0]:
                    found = list(reader.tick())
                elif data := os.read(self.fileno, 1 << 16):
                    found = list(reader.feed(decode(data)))
                else:
                    return
                for message in found:  # all are stamped before any is handled, so a burst is never taken for an answer
                    self.process_message(message)

    return KeysDriver
