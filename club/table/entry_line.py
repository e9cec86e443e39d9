"""One line of text being edited. A key is one character, or a name such as `left`."""

import re
from typing import NamedTuple

from club.domain.players.names import printable

MAX_LENGTH = 1000


class Typed(NamedTuple):
    text: str = ""
    cursor: int = 0

    @classmethod
    def of(cls, text: str) -> "Typed":
        return cls(text, len(text))


def edit(typed: Typed, key: str) -> Typed | None:
    """The text after a key, or None if that key does not edit."""
    before, after = typed.text[: typed.cursor], typed.text[typed.cursor :]
    match key:
        case "left":
            before, after = before[:-1], before[-1:] + after
        case "right":
            before, after = before + after[:1], after[1:]
        case "home" | "ctrl+a":
            before, after = "", typed.text
        case "end" | "ctrl+e":
            before, after = typed.text, ""
        case "backspace":
            before = before[:-1]
        case "delete" | "ctrl+d":
            after = after[1:]
        case "ctrl+w":
            before = re.sub(r"\S*\s*$", "", before, count=1)
        case "ctrl+k":
            after = ""
        case "ctrl+u":
            before = after = ""
        case _ if len(key) == 1:
            before += printable(key) if len(typed.text) < MAX_LENGTH else ""
        case _:
            return None
    return Typed(before + after, len(before))


def pasted_keys(text: str) -> list[str]:
    """A paste as the keys that would type it."""
    return ["enter" if char == "\n" else char for char in re.sub(r"\r\n?", "\n", text).replace("\t", " ")]
