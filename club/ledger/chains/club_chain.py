"""The club's own chain: players, the state of sessions, and money that moves outside deals."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from secrets import token_hex
from typing import TypeVar

from sqlalchemy import Connection, bindparam
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import col, select

from club.domain.books import club_form
from club.domain.books.books import Books, replay
from club.domain.books.club_entries import ClubChange, ClubEntry
from club.domain.sealing import Unreadable, link_hash
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import ClubEntryRow, SettingRow
from engine.wording.messages import msg

Change = TypeVar("Change", bound=ClubChange)

_HEAD = "club_hash"  # kept apart from the entries, so that cutting off the last one shows
_SETTING = select(SettingRow.value).where(SettingRow.key == bindparam("key"))
_SET_SETTING = insert(SettingRow).prefix_with("OR REPLACE")
_ADD_ENTRY = insert(ClubEntryRow)
_BODIES = select(ClubEntryRow.id, ClubEntryRow.body).order_by(col(ClubEntryRow.id))
_WITH_HASHES = _BODIES.add_columns(col(ClubEntryRow.hash))
_LAST_OF_KIND = (
    _BODIES.where(ClubEntryRow.kind == bindparam("kind")).order_by(None).order_by(col(ClubEntryRow.id).desc()).limit(1)
)
_OF_KINDS = _BODIES.where(col(ClubEntryRow.kind).in_(bindparam("kinds")), col(ClubEntryRow.id) > bindparam("after"))


def record(ledger: Ledger, change: ClubChange) -> ClubEntry:
    return carry(ledger, ClubEntry(change, ledger.now().isoformat(), ledger.by))


def carry(ledger: Ledger, entry: ClubEntry) -> ClubEntry:
    """Adds an entry that may have been made in another ledger. One without an identity is given one."""
    entry = replace(entry, identity=entry.identity or token_hex(club_form.IDENTITY_LENGTH // 2))
    body = club_form.encode(entry)
    with ledger.writing() as db:
        digest = link_hash(last_hash(db), body)
        db.execute(_ADD_ENTRY, {"kind": club_form.kind_of(entry.change), "body": body, "hash": digest})
        db.execute(_SET_SETTING, {"key": _HEAD, "value": digest})
    return entry


def last_hash(db: Connection) -> str:
    return db.execute(_SETTING, {"key": _HEAD}).scalar() or ""


def entries_of(db: Connection, changes: Sequence[type], after: int = 0) -> dict[int, ClubEntry]:
    """By place, which is an entry's id."""
    rows = db.execute(_OF_KINDS, {"kinds": club_form.kinds_of(changes), "after": after}).all()
    entries = {place: club_form.decode(body) for place, body in rows}
    return {place: entry for place, entry in entries.items() if type(entry.change) in changes}


def last_of(db: Connection, change: type[Change], before: int | None = None) -> tuple[int, Change] | None:
    """The place of the latest entry of a kind, and that entry."""
    query = _LAST_OF_KIND if before is None else _LAST_OF_KIND.where(col(ClubEntryRow.id) < before)
    row = db.execute(query, {"kind": club_form.kinds_of([change])[0]}).first()
    found = club_form.decode(row.body).change if row else None
    return (row.id, found) if row and isinstance(found, change) else None


def every_entry(db: Connection) -> list[ClubEntry]:
    """Each with its identity."""
    return [club_form.identified(body, digest) for _, body, digest in db.execute(_WITH_HASHES).all()]


def read_books(db: Connection) -> Books:
    """This replays the whole chain."""
    with replaying():
        return replay(every_entry(db))


def read_part(db: Connection, *changes: type[ClubChange]) -> Books:
    """The books as far as some kinds of entry fill them."""
    with replaying():
        return replay(entries_of(db, changes).values())


def books_from(bodies: Iterable[str]) -> Books:
    with replaying():
        return replay(map(club_form.decode, bodies))


@contextmanager
def replaying() -> Iterator[None]:
    """Raises `Unreadable` for entries that do not fit together."""
    try:
        yield
    except (LookupError, TypeError, ValueError) as error:
        raise Unreadable(msg("the club's entries cannot be replayed")) from error
