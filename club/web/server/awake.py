"""Keeps the laptop awake while phones are on, since nobody may touch it for hours."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress


def keep_awake() -> Callable[[], None]:
    """Keeps the laptop awake until the returned function is called. Neither waits for the system, which may be slow."""
    done = threading.Event()
    threading.Thread(target=_stay_awake_until, args=(done,), name="awake", daemon=True).start()
    return done.set


def _stay_awake_until(done: threading.Event) -> None:
    log = logging.getLogger("wakepy")
    log.handlers, log.propagate = [logging.NullHandler()], False
    with suppress(Exception):  # a laptop that cannot be kept awake still serves
        from wakepy import keep

        # The screen stays on too: it shows the score, and many Windows laptops go to standby when it turns off.
        with keep.presenting(on_fail="pass"):
            done.wait()
