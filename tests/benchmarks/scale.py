"""A ledger of 100,000 deals, all in one session, against smaller ones."""

import os
import random
import subprocess
import sys
from functools import partial
from itertools import cycle, islice
from pathlib import Path

from club.domain.sessions.entries import score_deal
from club.ledger.money import books
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from club.views.audit import audit
from tests.benchmarks.measure import medians, report, report_figure, seconds
from tests.benchmarks.scoring import fresh_deals
from tests.benchmarks.screen import start_time
from tests.dealing import FOUR, SWEEP, lines, ranks_only

SIZES = (100, 10_000, 100_000)


def command(db, *args):
    """Its time, and its peak memory in MB."""
    process = subprocess.Popen([sys.executable, "-m", "club", "--db", db, *args], stdout=subprocess.DEVNULL)
    waited = []
    time = seconds(lambda: waited.extend(os.wait4(process.pid, 0)))
    assert waited[1] == 0
    return time, waited[2].ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def book(ledger):
    night = sessions.by_number(ledger, 1)
    sessions.book(ledger, night, score_deal(dict(zip(FOUR, SWEEP, strict=True)), night.head.terms))


def run():
    folder = Path(os.environ["CLUB_HOME"])
    deals = [f"deal\n{lines(map(ranks_only, deal.values()))}" for deal in fresh_deals(random.Random(3), 10_000)]
    runs = {}
    for size in SIZES:
        (sheet := folder / f"{size}.txt").write_text("stake: 5 THB\n" + "".join(islice(cycle(deals), size)))
        runs[size] = command(folder / f"{size}.db", "import", sheet), command(folder / f"{size}.db", "verify")
    for work, (large, memory), (small, _) in zip(("import", "verify"), runs[100_000], runs[10_000], strict=True):
        report(f"{work} 100,000 deals, against 10,000", large, small, 11)
        report_figure(f"{work} 100,000 deals, peak memory", f"{memory:.0f} MB", "500 MB", memory < 500)

    ledgers = [Ledger(folder / f"{size}.db") for size in (100_000, 100)]
    for ledger in ledgers:
        sessions.reopen(ledger, sessions.by_number(ledger, 1).id)
    starts = (partial(start_time, "-m", "club", "--db", str(ledger.path)) for ledger in ledgers)
    report("start, with 100,000 deals against 100", *medians(9, *starts), 1.2)
    works = {
        "book": book,
        "audit": lambda ledger: audit(sessions.booked_deal(ledger, sessions.by_number(ledger, 1), 50), 80),
        "balances": books.balances,
    }
    for name, work in works.items():
        timed = (partial(seconds, partial(work, ledger)) for ledger in ledgers)
        report(f"{name}, with 100,000 deals against 100", *medians(101, *timed), 1.2)
