"""All that a ledger holds beside its sessions' entries, and what it has that another lacks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sqlalchemy import Row
from sqlmodel import col, select

from club.domain.books import club_entries as c
from club.domain.books.books import Books, replay
from club.domain.books.settings import by_subject, tell_setting
from club.domain.books.transactions import book_entry
from club.domain.importing import forks
from club.domain.importing.session_file import content
from club.domain.players.player import Player
from club.domain.reports.words import tell_deals
from club.domain.sessions.entries import Opened, shown_title
from club.domain.sessions.session import deal_number
from club.ledger.chains import club_chain
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import SessionRow
from engine.wording.messages import msg, plural


@dataclass(frozen=True)
class Contents:
    """One ledger's club entries, their replay and its sessions' rows, for comparing with another's."""

    ledger: Ledger
    entries: list[c.ClubEntry]
    books: Books
    sessions: Mapping[str, Row[Any]]  # by UUID

    @cached_property
    def _ids(self) -> dict[str, int]:
        """The session that each UUID stands for, with those that other ledgers gave it."""
        changes = (entry.change for entry in self.entries)
        return {it.uuid: it.session for it in changes if isinstance(it, c.SessionOpened | c.SessionRecognised)}

    def counterparts(self, other: "Contents") -> dict[int, Row[Any]]:
        """Returns this ledger's rows for the sessions that both have, by the other's numbers."""
        rows = {row.number: row for row in self.sessions.values()}
        found = {number: rows[self._ids[uuid]] for uuid, number in other._ids.items() if uuid in self._ids}
        return found | {row.number: self.sessions[key] for key, row in other.sessions.items() if key in self.sessions}

    @cached_property
    def first_named(self) -> dict[int, Player]:
        """The players under the names with which they joined."""
        joined = (entry.change for entry in self.entries if isinstance(entry.change, c.Joined))
        return self.books.players | {it.player: Player(it.player, it.name) for it in joined}

    def tell(self, change: c.ClubChange) -> str:
        """Describes a change to a setting, in this ledger's names."""
        return tell_setting(self.first_named if isinstance(change, c.Renamed) else self.books.players, change)

    @property
    def joinings(self) -> dict[int, list[c.ClubEntry]]:
        """Each player's entry for joining this ledger, and then one for each other ledger that they joined."""
        found = defaultdict(list)
        for entry in self.entries:
            if isinstance(entry.change, c.Joined | c.Recognised):
                found[entry.change.player].append(entry)
        return found


def contents(ledger: Ledger) -> Contents:
    with ledger.reading() as db, club_chain.replaying():
        entries = club_chain.every_entry(db)
        rows = db.execute(select(SessionRow).order_by(col(SessionRow.number)))
        return Contents(ledger, entries, replay(entries), {row.uuid: row for row in rows})


def tell_session(row: Row[Any]) -> str:
    """Describes a session by its number, title, date and count of deals."""
    return plural(
        "session {number}, {title}, of {day}, with {n:,} deal",
        "session {number}, {title}, of {day}, with {n:,} deals",
        row.last_deal,
        number=row.number,
        title=shown_title(row.title),
        day=row.day,
    )


def only_in(one: Contents, other: Contents) -> list[str]:
    """Returns a line for each session, money entry and setting that the other lacks."""
    theirs = {entry.identity: entry for entry in other.books.moves}
    known = {entry.identity for entry in other.entries}
    money = [
        book_entry(one.books, entry).numbered
        for entry in one.books.moves
        if not (same := theirs.get(entry.identity))
        or (entry.number in one.books.struck and same.number not in other.books.struck)
    ]
    latest = (entries[-1] for entries in by_subject(one.entries).values())
    settings = [one.tell(entry.change) for entry in latest if entry.identity not in known]
    return [*_play_only_in(one, other), *money, *filter(None, settings)]


def _play_only_in(one: Contents, other: Contents) -> Iterator[str]:
    shared = other.counterparts(one)
    for row in one.sessions.values():
        if (same := shared.get(row.number)) is None:
            if row.entries > 1:
                yield tell_session(row)
        elif same.hash != row.hash and (same.uuid == row.uuid or _deals(one, row) != _deals(other, same)):
            mine = sessions.archive(one.ledger, row.number)
            theirs = set(forks.identities(sessions.archive(other.ledger, same.number)))
            entries = zip(forks.identities(mine), mine.entries(), strict=True)
            if own := [it.change for key, it in entries if key not in theirs and not isinstance(it.change, Opened)]:
                deals = sorted(set(map(deal_number, own)) - {0})
                what = tell_deals(deals) if deals else plural("{n:,} entry", "{n:,} entries", len(own))
                yield msg("{session}: {what}", session=tell_session(row), what=what)


def _deals(of: Contents, row: Row[Any]) -> list[object]:
    return [content(booked.deal) for booked in sessions.load(of.ledger, row.number).deals]


def has_own_play(one: Contents, other: Contents) -> bool:
    """Whether one has any session, correction or cost that the other lacks. Payments do not count."""
    known = {entry.identity for entry in other.books.moves}
    debts = (entry for entry in one.books.moves if not entry.money.kind.pays_off)
    return any(entry.identity not in known for entry in debts) or any(_play_only_in(one, other))
