"""The club's own chain: players, the state of sessions, and money that moves outside deals."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import Connection, bindparam
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import col, select

from club.domain.money import club_form
from club.domain.money.books import Books, replay
from club.domain.money.club_entries import ClubChange, ClubEntry
from club.domain.sealing import Unreadable, link_hash
from club.ledger.store import Ledger
from club.ledger.tables import ClubEntryRow, SettingRow
from engine.messages import msg

_AT_ONCE = 900  # ids in one statement, which any SQLite allows

_HEAD = "club_hash"  # kept apart from the entries, so that cutting off the last one shows
_SETTING = select(SettingRow.value).where(SettingRow.key == bindparam("key"))
_SET_SETTING = insert(SettingRow).prefix_with("OR REPLACE")
_ADD_ENTRY = insert(ClubEntryRow)
_BODIES = select(ClubEntryRow.id, ClubEntryRow.body).order_by(col(ClubEntryRow.id))
_AT = _BODIES.where(col(ClubEntryRow.id).in_(bindparam("places")))
_OF_KINDS = _BODIES.where(col(ClubEntryRow.kind).in_(bindparam("kinds")), col(ClubEntryRow.id) > bindparam("after"))


def record(ledger: Ledger, change: ClubChange) -> None:
    body = club_form.encode(ClubEntry(change, ledger.now().isoformat(), ledger.by))
    with ledger.writing() as db:
        digest = link_hash(last_hash(db), body)
        db.execute(_ADD_ENTRY, {"kind": club_form.kind_of(change), "body": body, "hash": digest})
        set_setting(db, _HEAD, digest)


def setting(db: Connection, key: str) -> str:
    return db.execute(_SETTING, {"key": key}).scalar() or ""


def set_setting(db: Connection, key: str, value: str) -> None:
    db.execute(_SET_SETTING, {"key": key, "value": value})


def last_hash(db: Connection) -> str:
    return setting(db, _HEAD)


def entries_of(db: Connection, changes: Sequence[type], after: int = 0) -> dict[int, ClubEntry]:
    """By place, which is an entry's id."""
    rows = db.execute(_OF_KINDS, {"kinds": club_form.kinds_of(changes), "after": after}).all()
    entries = {place: club_form.decode(body) for place, body in rows}
    return {place: entry for place, entry in entries.items() if type(entry.change) in changes}


def entries_at(db: Connection, places: Sequence[int]) -> list[ClubEntry]:
    bodies: dict[int | None, str] = {}
    for start in range(0, len(places), _AT_ONCE):
        rows = db.execute(_AT, {"places": places[start : start + _AT_ONCE]}).all()
        bodies |= {row.id: row.body for row in rows}
    with replaying():
        return [club_form.decode(bodies[place]) for place in places]


def read_books(db: Connection) -> Books:
    """This replays the whole chain. `read_nights` is the quick way to its money."""
    return books_from(body for _, body in db.execute(_BODIES).all())


def read_part(db: Connection, change: type[ClubChange]) -> Books:
    """The books as far as one kind of entry fills them."""
    return replay(entries_of(db, [change]).values())


def books_from(bodies: Iterable[str]) -> Books:
    with replaying():
        return replay(map(club_form.decode, bodies))


@contextmanager
def replaying() -> Iterator[None]:
    """Raises `Unreadable` for entries that do not fit together."""
    try:
        yield
    except (LookupError, TypeError) as error:
        raise Unreadable(msg("the club's entries cannot be replayed")) from error
