"""The stored reckoning. It only saves time: one that is missing, damaged or behind is worked out from the entries."""

from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, func
from sqlmodel import col, select

from club.domain.money import reckoning
from club.domain.money.reckoning import RECKONED, TAKES_BACK, Reckoning
from club.domain.players.player import Player
from club.domain.sealing import link_hash
from club.ledger import club_chain
from club.ledger.tables import ClubEntryRow, EntryRow

_KEY = "reckoning"
_HASH = select(ClubEntryRow.hash).where(ClubEntryRow.id == bindparam("place"))
_LAST_ID = select(func.max(EntryRow.id))
_SINCE = select(EntryRow.session).where(col(EntryRow.id) > bindparam("after"))


class Kept(NamedTuple):
    reckoning: Reckoning
    place: int = 0  # of the last of the club's entries that it takes in
    posted_to: int = 0  # the sessions' entries up to this id have been posted


def stored(db: Connection) -> Kept:
    seal, _, text = str(club_chain.setting(db, _KEY)).partition(" ")
    place = text.partition(" ")[0]
    if place.isdecimal() and len(place) < 16 and seal == _seal(db, int(place), text):
        return _decoded(text)
    return Kept(Reckoning())


def _seal(db: Connection, place: int, text: str) -> str:
    """It holds only for this form, and only beside the chain that it was made from."""
    digest = db.execute(_HASH, {"place": place}).scalar()
    return link_hash(f"{reckoning.VERSION} {digest}", text)


@lru_cache(maxsize=1)  # a page may read it several times
def _decoded(text: str) -> Kept:
    place, posted_to, body = text.split(" ", 2)
    return Kept(reckoning.decode(body), int(place), int(posted_to))


def up_to_date(db: Connection, kept: Kept, players: Mapping[int, Player]) -> Kept:
    before, entries = kept.reckoning, club_chain.entries_of(db, RECKONED, after=kept.place)
    if kept.place and any(isinstance(entry.change, TAKES_BACK) for entry in entries.values()):
        before, entries = Reckoning(), club_chain.entries_of(db, RECKONED)
    with club_chain.replaying():
        return Kept(reckoning.carried_on(before, entries, players), max(entries, default=kept.place), kept.posted_to)


def keep(db: Connection, kept: Kept, all_posted: bool) -> None:
    posted_to = (db.execute(_LAST_ID).scalar() or 0) if all_posted else kept.posted_to
    text = f"{kept.place} {posted_to} {reckoning.encode(kept.reckoning)}"
    club_chain.set_setting(db, _KEY, f"{_seal(db, kept.place, text)} {text}")


def sessions_since(db: Connection, kept: Kept) -> set[int]:
    """Those that may have money still to post."""
    return set(db.execute(_SINCE, {"after": kept.posted_to}).scalars().all())
