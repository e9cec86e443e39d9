"""`make crashes`, or `make crashes KILLS=100 SEED=7 ONLY="pay 'last hand'"`.

It kills club's writers with SIGKILL, and checks that nothing acknowledged is lost and nothing is partial. That is no
test of a power cut: the system still holds all that was written, synced or not. The seed gives the same draws, but
where they land also depends on the machine.
"""

import argparse
import gc
import os
import random
import shutil
import sys
import tempfile
import time
from pathlib import Path

from tests.crashes.children import load_club
from tests.crashes.findings import Fell
from tests.crashes.killing import Tally, kill_often
from tests.crashes.writers import WRITERS

HEADINGS = ("kills", *Fell, "journal", "hot", "temporary", "faults")
KEY = """\
between: one of the work's files was written whole, and another not yet. done: but not acknowledged.
journal: killed inside a transaction. hot: of those, inside its commit. temporary: killed while saving a file."""


def figures(tally):
    fell, traces = [kill.fell for kill in tally.kills], [kill.traces for kill in tally.kills]
    inside = sum(t.journal for t in traces), sum(t.hot for t in traces), sum(t.temporary for t in traces)
    return tally.count, *map(fell.count, Fell), *inside, len(tally.faults)


def show(name, cells):
    columns = (f"{cell:>{len(heading) + 2}}" for cell, heading in zip(cells, HEADINGS, strict=True))
    print(f"{name:16}", *columns, sep="", flush=True)


def arguments():
    parser = argparse.ArgumentParser(prog="python -m tests.crashes", description=__doc__)
    parser.add_argument("--kills", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    parser.add_argument("writers", nargs="*", default=list(WRITERS), help=", ".join(WRITERS))
    given = parser.parse_args()
    if unknown := set(given.writers) - set(WRITERS):
        parser.error(f"there is no writer {min(unknown)!r}; choose from {', '.join(WRITERS)}")
    if given.kills < 1:
        parser.error("--kills must be 1 or more")
    if not hasattr(os, "fork"):
        parser.error("this needs fork and SIGKILL; run it on Linux or macOS")
    return given


def main():
    given, total, began = arguments(), Tally(), time.monotonic()
    rng, scratch = random.Random(given.seed), Path(tempfile.mkdtemp(prefix="club-crashes-"))
    load_club()
    gc.freeze()  # or each child's collector would copy all of the parent's memory
    print(f"seed {given.seed}")
    show("writer", HEADINGS)
    for at, name in enumerate(given.writers):
        share = len(range(at, given.kills, len(given.writers)))
        tally = kill_often(name, share, rng, scratch)
        show(name, figures(tally))
        total = Tally(total.kills + tally.kills, total.faults + tally.faults, total.too_late + tally.too_late)
    show("all", figures(total))
    cpu = sum(os.times()[:4])
    print(KEY)
    print(f"Not counted: {total.too_late} writers ended before their kill.")
    print(f"{sum(kill.litter > 0 for kill in total.kills)} kills left temporary files that later work did not remove.")
    print(f"{time.monotonic() - began:.0f} s, and {cpu:.0f} s of CPU: {cpu / total.count:.2f} s a kill.")
    if total.faults:
        sys.exit("\n".join(total.faults))
    shutil.rmtree(scratch)
    print("Nothing acknowledged was lost, and nothing was partial. A kill does not test a power cut.")


if __name__ == "__main__":
    main()
