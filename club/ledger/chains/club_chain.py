"""The club's own chain: players, the state of sessions, and money that moves outside deals."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from secrets import token_hex
from typing import TypeVar

from sqlalchemy import Connection, bindparam, insert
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
_PLACE, _KIND = col(ClubEntryRow.id), col(ClubEntryRow.kind)
_BODIES = select(_PLACE, ClubEntryRow.body)
_OF_KINDS = _BODIES.where(_KIND.in_(bindparam("kinds")), bindparam("after") < _PLACE).order_by(_PLACE)
_LAST = _BODIES.where(bindparam("kind") == _KIND, bindparam("before") > _PLACE).order_by(_PLACE.desc()).limit(1)
_ADD, _SET = insert(ClubEntryRow), insert(SettingRow).prefix_with("OR REPLACE")


def record(ledger: Ledger, change: ClubChange) -> ClubEntry:
    """Adds a change to the chain, signed with the time and the scorer."""
    return carry(ledger, ClubEntry(change, ledger.now().isoformat(), ledger.by))


def carry(ledger: Ledger, entry: ClubEntry) -> ClubEntry:
    """Adds an entry that may have been made in another ledger. One without an identity is given one."""
    entry = replace(entry, identity=entry.identity or token_hex(club_form.IDENTITY_LENGTH // 2))
    body = club_form.encode(entry)
    with ledger.writing() as db:
        digest = link_hash(last_hash(db), body)
        db.execute(_ADD, {"kind": club_form.kind_of(entry.change), "body": body, "hash": digest})
        db.execute(_SET, {"key": _HEAD, "value": digest})
    return entry


def last_hash(db: Connection) -> str:
    """Returns the hash of the chain's last entry, which is empty for a new ledger."""
    return db.exec_driver_sql("SELECT value FROM setting WHERE key = ?", (_HEAD,)).scalar() or ""


def entries_of(db: Connection, changes: Sequence[type], after: int = 0) -> dict[int, ClubEntry]:
    """Returns the entries with those kinds of change, by place in the chain. `after` is such a place."""
    rows = db.execute(_OF_KINDS, {"kinds": club_form.kinds_of(changes), "after": after}).all()
    entries = {row.id: club_form.decode(row.body) for row in rows}
    return {place: entry for place, entry in entries.items() if type(entry.change) in changes}


def last_of(db: Connection, change: type[Change], before: int | None = None) -> tuple[int, Change] | None:
    """Returns the place and the change of the latest entry of a kind, or of the latest before that place."""
    kind = club_form.kinds_of([change])[0]
    row = db.execute(_LAST, {"kind": kind, "before": sys.maxsize if before is None else before}).first()
    found = club_form.decode(row.body).change if row else None
    return (row.id, found) if row and isinstance(found, change) else None


def every_entry(db: Connection) -> list[ClubEntry]:
    """Returns the whole chain, with an identity for each entry, even one that was stored without."""
    rows = db.execute(select(ClubEntryRow.body, ClubEntryRow.hash).order_by(_PLACE)).all()
    return [club_form.identified(body, digest) for body, digest in rows]


def read_books(db: Connection) -> Books:
    """Returns the books, by replaying the whole chain."""
    with replaying():
        return replay(every_entry(db))


def read_part(db: Connection, *changes: type[ClubChange]) -> Books:
    """Returns the books as far as those kinds of entry fill them, which is quicker than `read_books`."""
    with replaying():
        return replay(entries_of(db, changes).values())


@contextmanager
def replaying() -> Iterator[None]:
    """Raises `Unreadable` for entries that do not fit together."""
    try:
        yield
    except (LookupError, TypeError, ValueError) as error:
        raise Unreadable(msg("the club's entries cannot be replayed")) from error
