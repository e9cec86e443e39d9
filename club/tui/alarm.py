"""Warns of a trouble that no key caused, such as a fault in the phones' server."""

from typing import Any

from textual.app import App
from textual.message import Message

from club.language import tr

TO_READ = 5.0  # seconds in which typing does not clear it
_ALL_NIGHT = 24 * 60 * 60  # seconds; nobody may be at the laptop


class Alarm:
    """An error shown over any screen or dialog, until the scorer has had time to read it."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._shown_at: float | None = None

    def show(self, text: str) -> None:
        """Shows a message, in place of any earlier one."""
        self._app.clear_notifications()
        self._app.notify(tr(text), severity="error", timeout=_ALL_NIGHT, markup=False)
        self._shown_at = Message().time  # by the clock with which Textual stamps keys

    def clear_if_seen(self, typed_at: float) -> None:
        """Clears the message if it had been up long enough to read when a key was typed. Each key calls this."""
        if self._shown_at is not None and typed_at - self._shown_at >= TO_READ:
            self.clear()

    def clear(self) -> None:
        self._shown_at = None
        self._app.clear_notifications()
