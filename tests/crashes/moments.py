"""When to kill. Most of a writer's time goes on reading, so many kills wait for a sign on disk that it is writing."""

import select
import time
from enum import StrEnum
from typing import NamedTuple

from tests.crashes.states import traces_in

_GLANCE = 0.0002  # seconds between looks at the folder
_BEYOND = 1.1  # of the measured length, so that kills reach the last moments of a slow run too


class Cue(StrEnum):
    START = "its start"
    WRITE = "its first write"
    COMMIT = "its commit began"


class Moment(NamedTuple):
    cue: Cue
    delay: float

    def __str__(self):
        return f"{self.delay * 1000:.1f} ms after {self.cue}"

    def wait(self, folder, reply):
        for cue in _cues(folder, reply):
            if cue is self.cue:
                break
        time.sleep(self.delay)


def watch(folder, reply):
    """The time of each cue that shows before the writer replies."""
    seen = {}
    for cue in _cues(folder, reply):
        seen.setdefault(cue, time.perf_counter())
    return seen


def lengths_since(seen):
    now = time.perf_counter()
    return {cue: now - then for cue, then in seen.items()}


def draw(rng, lengths):
    """Picks a moment to kill. `lengths` has the seconds that a twin worked on after each cue."""
    cue = rng.choices(list(Cue), [1 if cue in lengths else 0 for cue in Cue])[0]
    share = rng.random() ** 2 if cue is Cue.COMMIT else rng.random()  # a commit is short beside what follows it
    return Moment(cue, share * lengths[cue] * _BEYOND)


def _cues(folder, reply):
    """Yields the cues that show, again and again, until there is something to read from the pipe or socket `reply`."""
    yield Cue.START
    while not select.select([reply], [], [], _GLANCE)[0]:
        traces = traces_in(folder)
        if traces.journal or traces.temporary:
            yield Cue.WRITE
        if traces.hot:
            yield Cue.COMMIT
