"""The real app in a pty, against a bare one."""

import os
import time
from pathlib import Path
from statistics import median, quantiles

from sqlalchemy import URL
from sqlmodel import Session, create_engine, select

from club.domain.money.amounts import Stake
from club.domain.sessions.entries import Terms
from club.ledger.sessions import sessions
from club.ledger.store import backups
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import BalanceRow, EntryRow, SessionRow, TotalRow
from engine import preset
from tests.benchmarks.measure import medians, report, seconds
from tests.dealing import FOUR, PLAIN, SWEEP
from tests.tui.driving import in_pty

BARE = str(Path(__file__).with_name("bare_app.py"))
_QUIET = 0.04


def start_time(*args, ready=b"Totals"):
    start = time.perf_counter()
    with in_pty(*args) as terminal:
        while ready not in terminal.raw:
            assert terminal.read(30)
        return time.perf_counter() - start


def paint_time(terminal, key):
    """From a key to the last byte that it paints."""
    while terminal.read(_QUIET):
        pass
    start = time.perf_counter()
    terminal.send(key)
    assert terminal.read(5), key
    end = time.perf_counter()
    while terminal.read(_QUIET):
        end = time.perf_counter()
    return end - start


def bare_commit(engine):
    """The rows that a deal writes, through a plain SQLModel session on a copy of the ledger."""
    with Session(engine) as db:
        session = db.get(SessionRow, 1)
        session.entries += 1
        db.add(EntryRow(session=1, position=session.entries, deal=session.entries, body="x" * 1300, hash="0" * 64))
        for row in (*db.exec(select(TotalRow)), *db.exec(select(BalanceRow))):
            row.amount += 1
        db.commit()


def run():
    ledger = Ledger(Path(os.environ["CLUB_DB"]))
    sessions.start(ledger, FOUR, "Bench", Terms(preset("classic"), Stake(500, "THB")))
    report("start to a usable table", *medians(21, start_time, lambda: start_time(BARE, ready=b"ready")), 1.4)

    ours, theirs, bookings, commits, engine = [], [], [], [], None
    with in_pty() as club, in_pty(BARE) as bare:
        club.until("Totals")
        bare.until("ready")
        for number, hands in enumerate([SWEEP, PLAIN] * 8):
            text = "\n".join(hands) + "\n"
            if number < 4:
                for key in text:
                    ours.append(paint_time(club, key))
                    theirs.append(paint_time(bare, key))
            else:
                paint_time(club, text)
            bookings.append(paint_time(club, "\n"))
            engine = engine or create_engine(URL.create("sqlite", database=str(backups.backup(ledger.path))))
            commits.append(seconds(lambda engine=engine: bare_commit(engine)))
    assert sessions.by_number(ledger, 1).head.last_deal == len(bookings)
    report("key to paint, 95th percentile", quantiles(ours, n=20)[-1], quantiles(theirs, n=20)[-1], 2)
    report("Enter to booked and repainted", median(bookings), median(commits) + median(theirs), 2.5)
