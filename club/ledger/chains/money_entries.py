"""The numbered entries of the books: reading some without the rest, and the one place that adds to them."""

from collections.abc import Sequence
from datetime import date

from sqlalchemy import ColumnElement, Connection, func, true
from sqlmodel import col, or_, select

from club.domain.books import club_form
from club.domain.books.books import MoneyEntry, PlayersAndStrikes
from club.domain.books.club_entries import ClubEntry, Kind, MoneyMoved, SessionOpened, Struck
from club.domain.books.transactions import Split, Transaction, book_entry
from club.domain.players.player import KITTY_ID
from club.ledger.chains import club_chain, session_chain
from club.ledger.chains.roster import Roster
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import ClubEntryRow

_ID, _BODY = col(ClubEntryRow.id), col(ClubEntryRow.body)
_IS_MOVE = col(ClubEntryRow.kind).in_(club_form.kinds_of([MoneyMoved]))
_IDS = select(_ID).where(_IS_MOVE).order_by(_ID)
_COUNT = select(func.count()).where(_IS_MOVE)
_OPENINGS = select(_ID).where(col(ClubEntryRow.kind).in_(club_form.kinds_of([SessionOpened]))).order_by(_ID)
_IS_FORM_1 = _BODY.endswith('"v":1}')  # which has no day, and names its parties otherwise


def count(db: Connection) -> int:
    return db.execute(_COUNT).scalar_one()


def _where(db: Connection, condition: ColumnElement[bool]) -> list[MoneyEntry]:
    """A move's number is its place among all of them."""
    if not (rows := db.execute(select(_ID, _BODY, ClubEntryRow.hash).where(_IS_MOVE, condition).order_by(_ID)).all()):
        return []
    first = db.execute(_COUNT.where(rows[0].id >= _ID)).scalar_one()
    numbers = {place: n for n, place in enumerate(db.execute(_IDS.where(rows[0].id <= _ID)).scalars(), first)}
    entries = ((numbers[place], club_form.identified(body, digest)) for place, body, digest in rows)
    return [MoneyEntry.of(n, entry) for n, entry in entries if isinstance(entry.change, MoneyMoved)]


def every(db: Connection) -> list[MoneyEntry]:
    return _where(db, true())


def numbered(db: Connection, first: int, last: int) -> list[MoneyEntry]:
    """Both are included."""
    return _where(db, _ID.in_(_IDS.offset(max(first, 1) - 1).limit(max(last - max(first, 1) + 1, 0))))


def place_of(db: Connection, number: int) -> int:
    """Where that move is in the club's chain."""
    return db.execute(_IDS.offset(number - 1).limit(1)).scalar_one() or 0


def after(db: Connection, place: int) -> list[MoneyEntry]:
    """Those that follow that entry of the club's chain."""
    return _where(db, place < _ID)


def from_evening_on(db: Connection, day: date, session: int) -> list[MoneyEntry]:
    """The moves of that day or later, and those entered since that session opened. Older ones may come too."""
    opened = db.execute(_OPENINGS.offset(session - 1).limit(1)).scalar() or 0
    its_day = func.substr(_BODY, func.instr(_BODY, '"day":"') + 7, 10)
    return _where(db, or_(opened < _ID, its_day >= day.isoformat(), _IS_FORM_1))


def of_kind(db: Connection, kind: Kind) -> list[MoneyEntry]:
    return _where(db, col(ClubEntryRow.kind) == kind)


def of_the_kitty(db: Connection) -> list[MoneyEntry]:
    """The moves in which the kitty has a part. Others may come too."""
    return _where(db, or_(_BODY.contains(f'"party":{KITTY_ID}}}'), _IS_FORM_1))


def struck(db: Connection) -> dict[int, str]:
    """Why each was, by number."""
    return club_chain.read_part(db, Struck).struck


def in_words(db: Connection, roster: Roster, found: Sequence[MoneyEntry]) -> list[Transaction | Split]:
    legend = PlayersAndStrikes(roster.players, struck(db))
    return [book_entry(legend, move) for move in found]


def add(ledger: Ledger, roster: Roster, moved: Sequence[MoneyMoved]) -> list[Transaction | Split]:
    """The caller sees to the plan."""
    made = carry(ledger, [MoneyEntry(0, money, ledger.now().isoformat(), ledger.by) for money in moved])
    return [book_entry(PlayersAndStrikes(roster.players), move) for move in made]


def carry(ledger: Ledger, arriving: Sequence[MoneyEntry]) -> list[MoneyEntry]:
    """Adds moves with their own times and identities, under this ledger's next numbers."""
    with ledger.writing() as db:
        made = []
        for number, move in enumerate(arriving, count(db) + 1):
            entry = club_chain.carry(ledger, ClubEntry(move.money, move.at, move.by, move.identity))
            session_chain.add_balances(db, move.money.postings)
            made.append(MoneyEntry.of(number, entry))
        return made


def strike(ledger: Ledger, move: MoneyEntry, reason: str) -> None:
    """The caller knows that it still stands, and sees to the plan."""
    with ledger.writing() as db:
        session_chain.add_balances(db, [posting._replace(amount=-posting.amount) for posting in move.money.postings])
        club_chain.record(ledger, Struck(move.number, reason))
