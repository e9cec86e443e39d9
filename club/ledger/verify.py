"""Checks the file, and each session's chain, stored totals and scores."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from sqlalchemy import Row

from club.domain.money.books import Balances
from club.domain.money.tally import WATER, Tally, tally
from club.domain.players.names import printable
from club.domain.progress import Progress, no_progress
from club.domain.reports.audit import read_again, scores_as_booked
from club.domain.reports.words import tell_entry, tell_water, tell_when
from club.domain.sessions import chain
from club.domain.sessions.entries import Adjusted, Entry
from club.domain.sessions.session import Session, deal_number, replay
from club.ledger import journal
from club.ledger.snapshot import Snapshot, entry_rows, take_snapshot
from club.ledger.store import Ledger
from club.ledger.verify_club import club_faults
from engine import Refusal
from engine.messages import msg


@dataclass
class Report:
    sessions: int = 0
    faults: list[str] = field(default_factory=list)
    worth_amending: list[str] = field(default_factory=list)  # intact, but this engine scores them otherwise
    sealed_session: int = 0  # the one that had the seal
    since_seal: list[str] = field(default_factory=list)


def verify(ledger: Ledger, seal: str | None = None, progress: Progress = no_progress) -> Report:
    digits = chain.parse_seal(seal) if seal is not None else None
    with ledger.reading() as db:
        if broken := [fault for fault in db.exec_driver_sql("PRAGMA integrity_check").scalars() if fault != "ok"]:
            return Report(faults=[f"file: {fault}" for fault in broken])
        orphans = {(row[0], row[2]) for row in db.exec_driver_sql("PRAGMA foreign_key_check")}
        stored = take_snapshot(db)
    report = Report(
        len(stored.sessions), [f"file: a row of {child} has lost its {parent}" for child, parent in orphans]
    )
    steps, work = count(1), 2 * sum(stored.entries.values())  # each entry is read, then scored

    def step() -> None:
        progress(next(steps), work)

    money: Balances = Counter()
    for row in stored.sessions:
        if session := _check_session(ledger, stored, row, digits, report, step):
            for (name, unit), amount in _every_total(session).items():
                if unit != WATER:
                    money[stored.cast.get((row.number, name), 0), unit] += amount
    report.faults += club_faults(stored, money)
    if digits and not report.sealed_session:
        report.faults.append(f"this ledger never had the seal {chain.seal_of(digits)}; check it for a slip")
    report.faults = list(map(printable, report.faults))
    return report


def _check_session(
    ledger: Ledger, stored: Snapshot, row: Row[Any], seal: str | None, report: Report, step: Callable[[], None]
) -> Session | None:
    faults, entries, sealed = list[str](), [], False
    for digest, entry in _read_chain(ledger, stored, row, faults.append):
        step()
        entries.append(entry)
        if sealed:
            report.since_seal.append(f"{tell_when(entry.at)} {entry.by}: {tell_entry(entry)}")
        elif seal and digest.startswith(seal):
            sealed, report.sealed_session = True, row.number
    session = None
    try:
        session = replay(entries)
    except Refusal as error:
        faults.append(f"its entries cannot be replayed ({error})")
    else:
        faults += _stored_faults(stored, row, session)
        scores = list(_other_scores(session, step))
        if not faults:
            report.worth_amending += [f"session {row.number}, {told}" for told in scores]
        faults += scores if faults else []
    report.faults += [f"session {row.number}: {fault}" for fault in faults]
    return session


def _read_chain(
    ledger: Ledger, stored: Snapshot, row: Row[Any], fault: Callable[[str], None]
) -> Iterator[tuple[str, Entry]]:
    previous, position, rows = row.uuid, 0, stored.entries.get(row.number, 0)
    last_id = 0
    for link in entry_rows(ledger, row.number, rows):
        where = f"entry {link.position}" + (f" (deal {link.deal})" if link.deal else "")
        if link.position != position + 1 or chain.link_hash(previous, link.body) != link.hash:
            fault(f"{where} does not match its hash: it was edited, or the one before it was removed")
        if link.id <= last_id:
            fault(msg("{entry} is out of order: an entry's id was edited", entry=where))
        previous, position, last_id = link.hash, link.position, link.id
        try:
            entry = chain.decode(link.body, stored.rules)
        except Refusal as error:
            fault(f"{where}: {error}")
            continue
        if deal_number(entry.change) != link.deal:
            fault(f"{where} is filed under the wrong deal")
        yield str(link.hash), entry
    if (previous, rows) != (row.hash, row.entries):
        fault(f"it should end at entry {row.entries}: entries were removed, added or replaced")


def _stored_faults(stored: Snapshot, row: Row[Any], session: Session) -> Iterator[str]:
    head = None
    with suppress(Refusal):
        head = journal.head_of(row, stored.rules)
    if head is None or journal.head_columns(head) != journal.head_columns(session.head):
        yield "its stored title, date, terms or last deal is not what its entries give"
    kept, right = stored.totals.get(row.number, {}), _every_total(session)
    for name, unit in {**kept, **right}:
        if kept.get((name, unit)) != right.get((name, unit)):
            yield msg(
                "{name}'s stored {unit} is {kept}, not {right}",
                name=name,
                unit=msg("water") if unit == WATER else unit or msg("money"),
                kept=kept.get((name, unit), msg("missing")),
                right=right.get((name, unit), msg("absent")),
            )


def _every_total(session: Session) -> Tally:
    """With the zeros that corrections leave behind, since those decide who is listed."""
    deals = (deal for record in session.records.values() if record.corrected for deal in record.versions)
    adjustments = (entry.change for entry in session.entries if isinstance(entry.change, Adjusted))
    once = tally([*((deal.water, deal.terms.stake) for deal in deals), *((a.water, a.stake) for a in adjustments)])
    return Counter({**dict.fromkeys(once, 0), **session.tally})


def _other_scores(session: Session, step: Callable[[], None]) -> Iterator[str]:
    for record in session.deals:
        step()
        if (deal := record.deal) and not scores_as_booked(result := read_again(deal), deal):
            now = f"score {tell_water(result.water)}" if result else "are not a valid deal"
            yield f"deal {record.number} was booked as {tell_water(deal.water)}, but its hands {now}"
