"""Checks one session: its chain, its stored header and totals, and each deal's score."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Row

from club.domain.money.tally import WATER, Tally, tally
from club.domain.reports.audit import read_again, scores_as_booked
from club.domain.reports.words import tell_signed_entry
from club.domain.sealing import link_hash
from club.domain.sessions import chain
from club.domain.sessions.entries import Adjusted, Entry
from club.domain.sessions.session import Session, SessionHeader, deal_number, replay
from club.ledger.chains import session_chain
from club.ledger.integrity.snapshot import Snapshot, entry_rows
from club.ledger.store.ledger import Ledger
from engine import Refusal
from engine.wording.hands import party_name, tell_water
from engine.wording.messages import msg


@dataclass
class SessionCheck:
    """What checking one session found."""

    faults: list[str] = field(default_factory=list)
    other_scores: list[str] = field(default_factory=list)  # the deals that this engine scores otherwise
    totals: Tally = field(default_factory=Tally)  # as its entries give them, by the names in those
    had_seal: bool = False
    since_seal: list[str] = field(default_factory=list)


def check_session(
    ledger: Ledger, stored: Snapshot, row: Row[Any], seal: str | None, step: Callable[[], None]
) -> SessionCheck:
    """Checks a session, and looks for a seal in it. `step` is called for each entry read and each deal scored."""
    found = SessionCheck()
    entries = []
    for digest, entry in _read_chain(ledger, stored, row, found.faults.append):
        step()
        entries.append(entry)
        if found.had_seal:
            found.since_seal.append(tell_signed_entry(entry))
        elif seal and digest.startswith(seal):
            found.had_seal = True
    try:
        session = replay(entries)
    except Refusal as error:
        found.faults.append(msg("its entries cannot be replayed ({problem})", problem=error.message))
        return found
    found.totals = _every_total(session)
    found.faults += _stored_faults(stored, row, session.head, found.totals)
    found.other_scores += _other_scores(session, step)
    return found


def _read_chain(
    ledger: Ledger, stored: Snapshot, row: Row[Any], fault: Callable[[str], None]
) -> Iterator[tuple[str, Entry]]:
    """Yields each entry that can be read, with its hash, and calls `fault` for each break in the chain."""
    rows = stored.entries.get(row.number, 0)
    previous, position, last_id = row.uuid, 0, 0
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


def _stored_faults(stored: Snapshot, row: Row[Any], head: SessionHeader, right: Tally) -> Iterator[str]:
    if not session_chain.header_columns(head).items() <= row._asdict().items():
        yield msg("its stored title, date, competition, terms or last deal is not what its entries give")
    kept = stored.totals.get(row.number, {})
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
    """Returns the totals that should be stored, with the zeros that corrections leave: they decide who is listed."""
    deals = (deal for booked in session.records.values() if booked.corrected for deal in booked.versions)
    adjustments = (entry.change for entry in session.entries if isinstance(entry.change, Adjusted))
    once = tally([*((deal.water, deal.terms.stake) for deal in deals), *((a.water, a.stake) for a in adjustments)])
    return Counter({**dict.fromkeys(once, 0), **session.tally})


def _other_scores(session: Session, step: Callable[[], None]) -> Iterator[str]:
    for booked in session.deals:
        step()
        if not (deal := booked.deal) or scores_as_booked(result := read_again(deal), deal):
            continue
        water = tell_water(deal.water)
        if result:
            yield msg(
                "deal {number} was booked as {booked}, but its hands score {water}",
                number=booked.number,
                booked=water,
                water=tell_water(result.water),
            )
        else:
            yield msg(
                "deal {number} was booked as {booked}, but its hands are not a valid deal",
                number=booked.number,
                booked=water,
            )
