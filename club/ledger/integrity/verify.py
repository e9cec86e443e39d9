"""Checks the file, and each session's chain, stored totals and scores."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any

from sqlalchemy import Row

from club.domain.books.books import Balances
from club.domain.money.tally import WATER, Tally, tally
from club.domain.players.names import printable_message
from club.domain.progress import Progress, no_progress
from club.domain.reports.audit import read_again, scores_as_booked
from club.domain.reports.words import tell_signed_entry
from club.domain.sealing import link_hash
from club.domain.sessions import chain
from club.domain.sessions.entries import Adjusted, Entry
from club.domain.sessions.session import Session, deal_number, replay
from club.ledger.chains import session_chain
from club.ledger.integrity.club_faults import club_faults
from club.ledger.integrity.snapshot import Snapshot, entry_rows, take_snapshot
from club.ledger.store.ledger import Ledger
from engine import Refusal
from engine.wording.hands import party_name, tell_water
from engine.wording.messages import msg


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
            return Report(faults=[msg("file: {fault}", fault=fault) for fault in broken])
        orphans = {(row[0], row[2]) for row in db.exec_driver_sql("PRAGMA foreign_key_check")}
        stored = take_snapshot(db)
    report = Report(
        len(stored.sessions),
        [msg("file: a row of {child} has lost its {parent}", child=child, parent=parent) for child, parent in orphans],
    )
    steps, work = count(1), 2 * sum(stored.entries.values())  # each entry is read, then scored

    def step() -> None:
        progress(next(steps), work)

    money: defaultdict[int, Balances] = defaultdict(Counter)
    for row in stored.sessions:
        if session := _check_session(ledger, stored, row, digits, report, step):
            for (name, unit), amount in _every_total(session).items():
                if unit != WATER:
                    money[row.number][stored.session_players.get((row.number, name), 0), unit] += amount
    report.faults += club_faults(stored, money)
    if digits and not report.sealed_session:
        report.faults.append(
            msg("this ledger never had the seal {seal}; check it for a slip", seal=chain.seal_of(digits))
        )
    report.faults = list(map(printable_message, report.faults))
    return report


def _check_session(
    ledger: Ledger, stored: Snapshot, row: Row[Any], seal: str | None, report: Report, step: Callable[[], None]
) -> Session | None:
    faults, entries, sealed = list[str](), [], False
    for digest, entry in _read_chain(ledger, stored, row, faults.append):
        step()
        entries.append(entry)
        if sealed:
            report.since_seal.append(tell_signed_entry(entry))
        elif seal and digest.startswith(seal):
            sealed, report.sealed_session = True, row.number
    session = None
    try:
        session = replay(entries)
    except Refusal as error:
        faults.append(msg("its entries cannot be replayed ({problem})", problem=error.message))
    else:
        faults += _stored_faults(stored, row, session)
        scores = list(_other_scores(session, step))
        if not faults:
            report.worth_amending += [
                msg("session {number}, {fault}", number=row.number, fault=told) for told in scores
            ]
        else:
            faults += scores
    report.faults += [msg("session {number}: {fault}", number=row.number, fault=fault) for fault in faults]
    return session


def _read_chain(
    ledger: Ledger, stored: Snapshot, row: Row[Any], fault: Callable[[str], None]
) -> Iterator[tuple[str, Entry]]:
    previous, position, rows = row.uuid, 0, stored.entries.get(row.number, 0)
    last_id = 0
    for link in entry_rows(ledger, row.number, rows):
        if link.position != position + 1 or link_hash(previous, link.body) != link.hash:
            fault(
                msg(
                    "{entry} does not match its hash: it was edited, or the one before it was removed",
                    entry=_entry_name(link),
                )
            )
        if link.id <= last_id:
            fault(msg("{entry} is out of order: an entry's id was edited", entry=_entry_name(link)))
        previous, position, last_id = link.hash, link.position, link.id
        try:
            entry = chain.decode(link.body, stored.rules)
        except Refusal as error:
            fault(msg("{entry}: {problem}", entry=_entry_name(link), problem=error.message))
            continue
        if deal_number(entry.change) != link.deal:
            fault(msg("{entry} is filed under the wrong deal", entry=_entry_name(link)))
        yield str(link.hash), entry
    if (previous, rows) != (row.hash, row.entries):
        fault(msg("it should end at entry {position}: entries were removed, added or replaced", position=row.entries))


def _entry_name(link: Row[Any]) -> str:
    if link.deal:
        return msg("entry {position} (deal {deal})", position=link.position, deal=link.deal)
    return msg("entry {position}", position=link.position)


def _stored_faults(stored: Snapshot, row: Row[Any], session: Session) -> Iterator[str]:
    if not session_chain.head_columns(session.head).items() <= row._asdict().items():
        yield msg("its stored title, date, terms or last deal is not what its entries give")
    kept, right = stored.totals.get(row.number, {}), _every_total(session)
    for name, unit in {**kept, **right}:
        if kept.get((name, unit)) != right.get((name, unit)):
            yield msg(
                "{name}'s stored {unit} is {kept}, not {right}",
                name=party_name(name),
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
        if not (deal := record.deal) or scores_as_booked(result := read_again(deal), deal):
            continue
        booked = tell_water(deal.water)
        if result:
            yield msg(
                "deal {number} was booked as {booked}, but its hands score {water}",
                number=record.number,
                booked=booked,
                water=tell_water(result.water),
            )
        else:
            yield msg(
                "deal {number} was booked as {booked}, but its hands are not a valid deal",
                number=record.number,
                booked=booked,
            )
