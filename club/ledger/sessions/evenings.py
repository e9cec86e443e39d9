"""Which sessions and money entries belong to one evening, which lasts until 06:00."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from sqlalchemy import Connection, Row, bindparam
from sqlmodel import col, select

from club.domain.books.books import MoneyEntry
from club.domain.books.club_entries import Left, SeatsSet
from club.domain.dates import evening_of, evening_on
from club.domain.players.names import printable
from club.domain.sessions import chain
from club.domain.sessions.session import SessionState
from club.ledger.chains import club_chain, session_chain
from club.ledger.chains.roster import Roster
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import EntryRow, SessionRow
from engine import Refusal
from engine.notation.keyboards import narrow
from engine.wording.messages import msg

_DAY = timedelta(days=1)
_OPENINGS = (
    select(SessionRow.number, SessionRow.day, EntryRow.body)
    .join(EntryRow)
    .where(EntryRow.position == 1)
    .order_by(col(SessionRow.number))
)
_OPENINGS_DATED = _OPENINGS.where(col(SessionRow.day).between(bindparam("first"), bindparam("last")))
_DATED_LATER = select(SessionRow.number, SessionRow.day).where(SessionRow.day > bindparam("day"))


@dataclass(frozen=True)
class Span:
    """The evenings of some sessions."""

    days: set[date]
    sessions: set[int]  # all of those evenings'
    later: set[int]  # the sessions after the last of them

    def has(self, entry: MoneyEntry) -> bool:
        """Whether a money entry is listed with these evenings: by its sessions, or else by when it was made."""
        label = entry.money.sessions
        return not self.sessions.isdisjoint(label) if label else _evening_made(entry) in self.days

    def is_followed_by(self, entry: MoneyEntry) -> bool:
        """Whether a money entry belongs after the last of these evenings."""
        label = entry.money.sessions
        if label and self.later.issuperset(label):
            return True
        return self.sessions.isdisjoint(label) and _evening_made(entry) > max(self.days)


def _evening_made(entry: MoneyEntry) -> date:
    return evening_on(entry.money.day, entry.at)


def span(ledger: Ledger, numbers: Sequence[int]) -> Span:
    """Returns the evenings of those sessions, with every session in or after them."""
    with ledger.reading() as db:
        near: dict[int, date] = {}
        for day in {session_chain.session_row(db, number).day for number in numbers}:
            near |= _evenings_near(db, date.fromisoformat(day))
        days = {near[number] for number in numbers}
        dated_later = db.execute(_DATED_LATER, {"day": str(max(days))}).scalars()
        later = {number for number in dated_later if near.get(number, date.max) > max(days)}
    return Span(days, {number for number, day in near.items() if day in days}, later)


def day_after(ledger: Ledger, evenings: Span) -> date:
    """Returns the date of the first session after those evenings, or `date.max` if there is none."""
    with ledger.reading() as db:
        later = db.execute(_DATED_LATER, {"day": str(max(evenings.days))}).all()
    days = [day for number, day in later if number in evenings.later]
    return date.fromisoformat(min(days)) if days else date.max


def leavers(ledger: Ledger, numbers: Sequence[int]) -> list[str]:
    """Returns those who went home from one of those sessions, and have not sat down again that evening."""
    with ledger.reading() as db:
        leavings = club_chain.entries_of(db, [Left]).items()
        places = [at for at, it in leavings if isinstance(it.change, Left) and it.change.session in numbers]
        if not places:
            return []
        roster = Roster(db)
        tables = span(ledger, numbers).sessions
        # For each leaver, whether each table that has been seated since then last had them. An undo seats them only
        # until its deal is booked again.
        gone: dict[str, dict[int, bool]] = {}
        for entry in club_chain.entries_of(db, [Left, SeatsSet], after=min(places) - 1).values():
            if isinstance(change := entry.change, Left) and change.session in numbers:
                gone[roster[change.player].name] = {}
            elif isinstance(change, SeatsSet) and change.session in tables:
                seated = {roster[player].name for player in (*change.seats, *change.bench)}
                for name, is_at in gone.items():
                    is_at[change.session] = name in seated
    return [name for name, is_at in gone.items() if not any(is_at.values())]


def tonight(ledger: Ledger, number: int) -> tuple[int, ...]:
    """Returns the numbers of the sessions in that session's evening, its own among them."""
    with ledger.reading() as db:
        evenings = _evenings_near(db, date.fromisoformat(session_chain.session_row(db, number).day))
        removed = session_chain.removed(db) - {number}
    return tuple(other for other, day in evenings.items() if day == evenings[number] and other not in removed)


def on_evening(ledger: Ledger, day: date) -> tuple[int, ...]:
    """Returns the numbers of the sessions in the evening of that date."""
    with ledger.reading() as db:
        removed = session_chain.removed(db)
        return tuple(n for n, its_day in _evenings_near(db, day).items() if its_day == day and n not in removed)


def now(ledger: Ledger) -> tuple[int, ...]:
    """Returns the sessions of the evening that a table opened at this moment would belong to."""
    return on_evening(ledger, evening_of(ledger.now()))


def latest(ledger: Ledger) -> tuple[int, ...]:
    """Returns the sessions of the most recent evening, even if older ones were imported since."""
    newest_first = select(SessionRow.number).order_by(col(SessionRow.day).desc(), col(SessionRow.number).desc())
    with ledger.reading() as db:
        number = db.execute(
            newest_first.where(col(SessionRow.number).not_in(session_chain.removed(db))).limit(1)
        ).scalar()
        return tonight(ledger, number) if number else ()


def main_table(ledger: Ledger) -> SessionState | None:
    """Returns the session of the most recent evening that played the most deals; of two that tie, the later.

    One that is in no competition comes before any that is.
    """
    with ledger.reading():
        tables = [sessions.by_number(ledger, number) for number in latest(ledger)]
    return max(tables, key=lambda it: (not it.head.competition, it.head.last_deal, it.number), default=None)


def _evenings_near(db: Connection, day: date) -> dict[int, date]:
    """Returns the evening of each session that is dated within a day of that one."""
    first = max(day, date.min + _DAY) - _DAY
    last = min(day, date.max - _DAY) + _DAY
    return _evenings_of(db, db.execute(_OPENINGS_DATED, {"first": str(first), "last": str(last)}).all())


def count(db: Connection, numbers: Collection[int]) -> int:
    """Returns on how many evenings those sessions were played."""
    openings = db.execute(_OPENINGS.where(col(SessionRow.number).in_(numbers))).all()
    return len(set(_evenings_of(db, openings).values()))


def _evenings_of(db: Connection, openings: Sequence[Row[int, str, str]]) -> dict[int, date]:
    rules = session_chain.rule_sets(db)
    return {n: evening_on(date.fromisoformat(day), chain.decode(body, rules).at) for n, day, body in openings}


def find(ledger: Ledger, reference: str) -> tuple[int, ...]:
    """Returns the sessions that a user means by `3`, `2,3`, `last`, or `tonight` for the most recent evening."""
    if not (parts := re.findall(r"[^\s,、]+", narrow(reference))):
        raise Refusal(msg("'{text}' names no session; write 3, 2,3, last or tonight", text=printable(reference)[:40]))
    numbers = set[int]()
    with ledger.reading():
        for part in parts:
            if part.lower() == "tonight":
                numbers.update(latest(ledger) or [sessions.find(ledger, "last").number])
            else:
                numbers.add(sessions.find(ledger, part).number)
    return tuple(sorted(numbers))
