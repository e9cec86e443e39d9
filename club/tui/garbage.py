"""Collecting garbage without stalling the screen."""

import gc
import time

from club.tui.gate import KeyGate

# Young objects are searched a few at a time. A search of all takes a tenth of a second, so it waits for a lull.
_THRESHOLDS = 5_000, 3, 2_000
LULL = 20.0  # seconds without a key


def collect_in_small_steps() -> None:
    gc.set_threshold(*_THRESHOLDS)


def collect_if_idle(gate: KeyGate) -> None:
    has_aged = gc.get_count()[2] > 0  # a table that nobody touches makes none
    if has_aged and gate.is_idle and time.monotonic() - gate.last_key > LULL:
        gc.collect()
