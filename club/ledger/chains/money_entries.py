"""The numbered entries of the books: reading some without the rest, and the one place that adds to them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from sqlalchemy import ColumnElement, Connection, bindparam, func, true
from sqlmodel import col, or_, select

from club.domain.books import club_form
from club.domain.books.books import MoneyEntry, PlayersAndStrikes
from club.domain.books.club_entries import ClubEntry, Kind, MoneyMoved, SessionOpened, Struck
from club.domain.books.transactions import Split, Transaction, book_entry
from club.domain.dates import day_after_redating
from club.domain.players.player import KITTY_ID
from club.ledger.chains import club_chain, session_chain
from club.ledger.chains.roster import Roster
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import ClubEntryRow

_ID, _BODY = col(ClubEntryRow.id), col(ClubEntryRow.body)
_IS_MONEY = col(ClubEntryRow.kind).in_(club_form.kinds_of([MoneyMoved]))
_IDS = select(_ID).where(_IS_MONEY).order_by(_ID)
_COUNT = select(func.count()).where(_IS_MONEY)
_ROWS = select(_ID, _BODY, ClubEntryRow.hash).where(_IS_MONEY).order_by(_ID)
_COUNT_TO, _IDS_FROM = _COUNT.where(bindparam("place") >= _ID), _IDS.where(bindparam("place") <= _ID)
_IS_FORM_1 = _BODY.endswith('"v":1}')  # which has no day, and names its parties otherwise
_DAY_KEY = '"day":"'


def count(db: Connection) -> int:
    """Returns how many money entries there are, which is also the last one's number."""
    return db.execute(_COUNT).scalar_one()


def _where(db: Connection, condition: ColumnElement[bool]) -> list[MoneyEntry]:
    """Returns the money entries that meet a condition. Each one's number is its rank among all of them."""
    if not (rows := db.execute(_ROWS.where(condition)).all()):
        return []
    first = db.execute(_COUNT_TO, {"place": rows[0].id}).scalar_one()
    numbers = {place: n for n, place in enumerate(db.execute(_IDS_FROM, {"place": rows[0].id}).scalars(), first)}
    entries = ((numbers[place], club_form.identified(body, digest)) for place, body, digest in rows)
    return [MoneyEntry.of(n, entry) for n, entry in entries if isinstance(entry.change, MoneyMoved)]


def every(db: Connection) -> list[MoneyEntry]:
    """Returns every money entry, struck or not."""
    return _where(db, true())


def numbered(db: Connection, first: int, last: int) -> list[MoneyEntry]:
    """Returns the money entries from one number to another, both included."""
    skipped = max(first - 1, 0)
    return _where(db, _ID.in_(_IDS.offset(skipped).limit(max(last - skipped, 0))))


def place_of(db: Connection, number: int) -> int:
    """Returns the place in the club's chain of the money entry with that number."""
    return db.execute(_IDS.offset(number - 1).limit(1)).scalar_one() or 0


def after(db: Connection, place: int) -> list[MoneyEntry]:
    """Returns the money entries that follow that place in the club's chain."""
    return _where(db, place < _ID)


def from_evening_on(db: Connection, day: date, session: int) -> list[MoneyEntry]:
    """Returns the money entries of that day or later, or made since that session opened. Others may come too."""
    openings = select(_ID).where(col(ClubEntryRow.kind).in_(club_form.kinds_of([SessionOpened]))).order_by(_ID)
    opened = db.execute(openings.offset(session - 1).limit(1)).scalar() or 0
    its_day = func.substr(_BODY, func.instr(_BODY, _DAY_KEY) + len(_DAY_KEY), len("yyyy-mm-dd"))
    return _where(db, or_(opened < _ID, its_day >= day.isoformat(), _IS_FORM_1))


def of_kind(db: Connection, kind: Kind) -> list[MoneyEntry]:
    return _where(db, col(ClubEntryRow.kind) == kind)


def of_the_kitty(db: Connection) -> list[MoneyEntry]:
    """Returns the money entries in which the kitty has a part. Others may come too."""
    return _where(db, or_(_BODY.contains(f'"party":{KITTY_ID}}}'), _IS_FORM_1))


def struck(db: Connection) -> dict[int, str]:
    """Returns the reason for each strike, by the number of the entry that was struck."""
    return club_chain.read_part(db, Struck).struck


def described(db: Connection, roster: Roster, found: Sequence[MoneyEntry]) -> list[Transaction | Split]:
    """Returns those entries as users see them: with today's names, any strike, and their night's present date."""
    names = PlayersAndStrikes(roster.players, struck(db))
    return [book_entry(names, entry) for entry in with_their_nights(db, found)]


def with_their_nights(db: Connection, found: Sequence[MoneyEntry]) -> Sequence[MoneyEntry]:
    """Moves entries with their redated sessions. One that is labelled with several goes with the latest.

    Nothing is stored for this, so that every ledger which has the session's entries agrees.
    """
    labels = {number for entry in found for number in entry.money.sessions}
    if not (changes := session_chain.redatings(db, labels) if labels else {}):
        return found
    removed = session_chain.removed(db)

    def moved(entry: MoneyEntry) -> MoneyEntry:
        money = entry.money
        days = (day_after_redating(money.day, entry.at, changes.get(n, ())) for n in set(money.sessions) - removed)
        return replace(entry, money=replace(money, day=max(days, default=money.day)))

    return list(map(moved, found))


def add(ledger: Ledger, roster: Roster, moved: Sequence[MoneyMoved]) -> list[Transaction | Split]:
    """Records new money entries and updates the balances. The caller keeps the plan current."""
    made = carry(ledger, [MoneyEntry(0, money, ledger.now().isoformat(), ledger.by) for money in moved])
    return [book_entry(PlayersAndStrikes(roster.players), entry) for entry in made]


def carry(ledger: Ledger, arriving: Sequence[MoneyEntry]) -> list[MoneyEntry]:
    """Adds money entries that keep their own times and identities, under this ledger's next numbers."""
    with ledger.writing() as db:
        made = []
        for number, entry in enumerate(arriving, count(db) + 1):
            stored = club_chain.carry(ledger, ClubEntry(entry.money, entry.at, entry.by, entry.identity))
            session_chain.add_balances(db, entry.money.postings)
            made.append(MoneyEntry.of(number, stored))
        return made


def strike(ledger: Ledger, entry: MoneyEntry, reason: str) -> None:
    """Takes back a money entry. The caller checks that it still stands, and keeps the plan current."""
    with ledger.writing() as db:
        session_chain.add_balances(db, [posting._replace(amount=-posting.amount) for posting in entry.money.postings])
        club_chain.record(ledger, Struck(entry.number, reason))
