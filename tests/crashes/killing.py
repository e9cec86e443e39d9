"""Killing a writer a number of times, each at a random moment of its work and in a folder of its own."""

import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from tests.crashes.findings import Fault, Kill
from tests.crashes.moments import draw
from tests.crashes.writers import WRITERS

_FRESH = 16  # tries, after which the length is measured again, since the machine's load changes


@dataclass
class Tally:
    kills: list[Kill] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    too_late: int = 0  # the writer had ended, so these are not counted as kills

    @property
    def count(self):
        return len(self.kills) + len(self.faults)


def rehearse(name, scratch):
    """Runs the writer's twin to the end."""
    writer = WRITERS[name]
    start = scratch / writer.start.__name__
    if not start.exists():
        start.mkdir()
        writer.start(start)
    with tempfile.TemporaryDirectory(dir=scratch) as place:
        return writer.rehearse(start, Path(place, "twin"))


def kill_often(name, times, rng, scratch):
    """Kills a writer so many times, and counts what that left. The folder of each fault stays in `scratch`."""
    tally = Tally()
    while tally.count < times:
        if (tally.count + tally.too_late) % _FRESH == 0:
            rehearsed = rehearse(name, scratch)
        moment, place = draw(rng, rehearsed.lengths), tempfile.mkdtemp(dir=scratch)
        try:
            kill = rehearsed.kill(Path(place, "killed"), moment)
        except Fault as fault:
            tally.faults.append(f"{name}, killed {moment}: {fault} (see {place})")
            continue
        shutil.rmtree(place)
        if kill:
            tally.kills.append(kill)
        else:
            tally.too_late += 1
    return tally
