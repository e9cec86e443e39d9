"""The club's own chain: players, the state of sessions, and money that moves outside deals."""

from collections.abc import Iterable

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

_HEAD = "club_hash"  # kept apart from the entries, so that cutting off the last one shows
_SETTING = select(SettingRow.value).where(SettingRow.key == bindparam("key"))
_SET_SETTING = insert(SettingRow).prefix_with("OR REPLACE")
_ADD_ENTRY = insert(ClubEntryRow)


def record(ledger: Ledger, change: ClubChange) -> None:
    body = club_form.encode(ClubEntry(change, ledger.now().isoformat(), ledger.by))
    with ledger.writing() as db:
        digest = link_hash(last_hash(db), body)
        db.execute(_ADD_ENTRY, {"kind": club_form.kind_of(change), "body": body, "hash": digest})
        db.execute(_SET_SETTING, {"key": _HEAD, "value": digest})


def last_hash(db: Connection) -> str:
    return db.execute(_SETTING, {"key": _HEAD}).scalar() or ""


def read_books(db: Connection) -> Books:
    return books_from(db.execute(select(ClubEntryRow.body).order_by(col(ClubEntryRow.id))).scalars().all())


def books_from(bodies: Iterable[str]) -> Books:
    """Raises `Unreadable`."""
    try:
        return replay(map(club_form.decode, bodies))
    except (LookupError, TypeError) as error:
        raise Unreadable(msg("the club's entries cannot be replayed")) from error
