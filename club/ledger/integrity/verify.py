"""Checking a whole ledger: the file, each session, and then the club's own chain."""

from dataclasses import dataclass, field
from itertools import count

from club.domain.books.books import Balances
from club.domain.money.tally import WATER
from club.domain.players.names import printable_message
from club.domain.progress import Progress, no_progress
from club.domain.sessions import chain
from club.ledger.integrity.club_faults import club_faults
from club.ledger.integrity.session_faults import SessionCheck, check_session
from club.ledger.integrity.snapshot import take_snapshot
from club.ledger.store.ledger import Ledger
from engine.wording.messages import msg


@dataclass
class Report:
    """What `verify` found. The ledger is sound if there are no faults."""

    sessions: int = 0
    faults: list[str] = field(default_factory=list)
    worth_amending: list[str] = field(default_factory=list)  # intact, but this engine scores them otherwise
    sealed_session: int = 0  # the one that had the seal
    since_seal: list[str] = field(default_factory=list)

    def add(self, number: int, found: SessionCheck) -> None:
        """Adds one session's findings. Another score is a fault only where the session is also damaged."""
        if found.faults:
            for fault in (*found.faults, *found.other_scores):
                self.faults.append(msg("session {number}: {fault}", number=number, fault=fault))
        else:
            for fault in found.other_scores:
                self.worth_amending.append(msg("session {number}, {fault}", number=number, fault=fault))
        if found.had_seal:
            self.sealed_session = number
            self.since_seal += found.since_seal


def verify(ledger: Ledger, seal: str | None = None, progress: Progress = no_progress) -> Report:
    """Checks everything that is stored. Given a seal, it also lists the entries that came after it."""
    digits = chain.parse_seal(seal) if seal is not None else None
    with ledger.reading() as db:
        if broken := [fault for fault in db.exec_driver_sql("PRAGMA integrity_check").scalars() if fault != "ok"]:
            return Report(faults=[msg("file: {fault}", fault=fault) for fault in broken])
        orphans = {(row[0], row[2]) for row in db.exec_driver_sql("PRAGMA foreign_key_check")}
        stored = take_snapshot(db)
    report = Report(
        len(stored.sessions),
        [msg("file: a row of {child} has lost its {parent}", child=child, parent=parent) for child, parent in orphans],
    )
    steps = count(1)
    work = 2 * sum(stored.entries.values())  # each entry is read, then scored

    def step() -> None:
        progress(next(steps), work)

    money = Balances()
    for row in stored.sessions:
        found = check_session(ledger, stored, row, digits, step)
        report.add(row.number, found)
        for (name, unit), amount in found.totals.items():
            if unit != WATER:
                money[stored.session_players.get((row.number, name), 0), unit] += amount
    report.faults += club_faults(stored, money)
    if digits and not report.sealed_session:
        report.faults.append(
            msg("this ledger never had the seal {seal}; check it for a slip", seal=chain.seal_of(digits))
        )
    report.faults = list(map(printable_message, report.faults))
    return report
