"""Collecting garbage without stalling the screen."""

import gc
import time
from typing import Any

from textual.app import App

# Young objects are searched a few at a time. A search of all takes a tenth of a second, so it waits for a lull.
_THRESHOLDS = 5_000, 3, 1_000_000
_WORTH_IT = 20  # searches of the middle-aged since the last of all: a dozen pages opened and closed
START = 0.5  # seconds, by when the first screen is shown
LULL = 20.0  # seconds without a key


def collect_in_small_steps() -> None:
    """From now on. What the start has made is no garbage, so it is never searched."""
    gc.freeze()
    gc.set_threshold(*_THRESHOLDS)
    gc.enable()


def collect_young() -> None:
    """For each step of long work. What it frees hides what it makes from Python's count, so a long search piles up."""
    gc.collect(1)


def collect_in_a_lull(app: App[Any], last_key: float) -> None:
    is_at_work = any(worker.group == "job" for worker in app.workers)
    if gc.get_count()[2] >= _WORTH_IT and not is_at_work and time.monotonic() - last_key > LULL:
        gc.collect()
