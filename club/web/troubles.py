"""Tells the scorer that a phone asks for a seat, or why the laptop failed one. The phone hears only that it did."""

import time
from collections.abc import Callable

from club.disk.log import log_failure
from club.language import speaking
from engine import Refusal
from engine.wording.messages import msg

_AGAIN = 15.0  # seconds before the same trouble is told again, since phones keep trying


class Troubles:
    """Shows the scorer each trouble, but not the same one again and again."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self._told: dict[str, float] = {}

    def report(self, error: Exception) -> None:
        """Logs an error and shows it. Of a fault only the kind is shown, since its text may hold a hidden hand."""
        details = log_failure(error)
        if isinstance(error, Refusal):
            self.tell(error.message)
        else:
            self.tell(msg("an unexpected fault ({kind}). {details}", kind=type(error).__name__, details=details))

    def tell(self, why: str) -> None:
        """Shows why a request failed."""
        self._show_once(msg("A phone's request failed: {why}", why=why))

    def phone_asks(self, player: str) -> None:
        """Shows that a phone waits for the scorer's yes."""
        told = msg("A phone asks for {name}'s seat. Look at its number, and type :let-in, or club let-in.", name=player)
        self._show_once(told)

    def _show_once(self, text: str) -> None:
        now = time.monotonic()
        self._told = {told: at for told, at in self._told.items() if now - at < _AGAIN}
        if text not in self._told:
            self._told[text] = now
            with speaking(None):  # the laptop's language, and not the phone's
                self._show(text)
