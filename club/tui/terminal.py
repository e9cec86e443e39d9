"""Keys as terminals really send them."""

import codecs
import sys
from functools import partial

from textual import events

from club.table.entry_line import pasted_keys

_ALIASES = {"ctrl+j": "enter", "ctrl+m": "enter", "ctrl+h": "backspace"}  # Enter is ctrl+j before the first paint


def keys_of(event: events.Key | events.Paste) -> list[str]:
    """A key is one character, or a name such as `enter`."""
    if isinstance(event, events.Paste):
        return pasted_keys(event.text)
    char = event.character or ""
    typed = len(char) == 1 and char >= " " and char != "\x7f"
    if event.key.startswith("alt+"):  # Esc followed at once by a key
        return ["escape", char if typed else event.key.removeprefix("alt+")]
    return [char if typed else _ALIASES.get(event.key, event.key)]


def harden_input() -> None:
    """Textual's input thread dies on a byte that is not UTF-8, and it has no setting for that."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        lenient = partial(codecs.getincrementaldecoder("utf-8"), errors="replace")
        setattr(linux_driver, "getincrementaldecoder", lambda _: lenient)  # noqa: B010 - it is not exported
