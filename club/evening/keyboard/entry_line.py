"""The line on which a hand is typed. A key is one character, or a name such as `left`."""

import re
from typing import NamedTuple

from club.domain.players.names import printable
from engine.notation.hands import MAX_LENGTH


class EntryLine(NamedTuple):
    """A line of text, and the cursor's place in it."""

    text: str = ""
    cursor: int = 0

    def inserted(self, text: str) -> "EntryLine":
        """Returns the line with text put in at the cursor, as far as a hand has room."""
        text = printable(text)[: MAX_LENGTH - len(self.text)]
        return EntryLine(self.text[: self.cursor] + text + self.text[self.cursor :], self.cursor + len(text))

    def edited(self, key: str) -> "EntryLine | None":
        """Returns the line after a key, or None if that key does not edit."""
        text, at = self
        word_start = len(re.sub(r"\S*\s*$", "", text[:at], count=1))
        word_end = len(text) - len(re.sub(r"^\s*\S*", "", text[at:], count=1))
        match key:
            case "left":
                return EntryLine(text, max(at - 1, 0))
            case "right":
                return EntryLine(text, min(at + 1, len(text)))
            case "ctrl+left":
                return EntryLine(text, word_start)
            case "ctrl+right":
                return EntryLine(text, word_end)
            case "home" | "ctrl+a":
                return EntryLine(text, 0)
            case "end" | "ctrl+e":
                return EntryLine(text, len(text))
            case "backspace":
                return self._without(max(at - 1, 0), at)
            case "delete" | "ctrl+d":
                return self._without(at, at + 1)
            case "ctrl+w":
                return self._without(word_start, at)
            case "ctrl+k":
                return self._without(at, len(text))
            case "ctrl+u":
                return EntryLine()
        return self.inserted(key) if len(key) == 1 else None

    def _without(self, start: int, end: int) -> "EntryLine":
        return EntryLine(self.text[:start] + self.text[end:], start)
