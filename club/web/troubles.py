"""Tells the scorer why the laptop failed a phone. The phone itself hears only that it did."""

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
        """Shows why a request failed, unless that was shown a moment ago."""
        now = time.monotonic()
        self._told = {told: at for told, at in self._told.items() if now - at < _AGAIN}
        if why not in self._told:
            self._told[why] = now
            with speaking(None):  # the laptop's language, and not the phone's
                self._show(msg("A phone's request failed: {why}", why=why))
