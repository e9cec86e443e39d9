"""Saves a table's deals when an older copy of the ledger takes the place of the one that had them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from club.disk.durable import make_folder, replacing
from club.domain.books.books import Books
from club.domain.reports.words import tell_deals
from club.domain.sessions.chain import Archive, Link, seal_of
from club.domain.sessions.session import deal_number, replay
from club.ledger.chains import money_entries, session_chain
from club.ledger.money.books import evening_books
from club.ledger.sessions import sessions
from club.ledger.store.backups import dated
from club.ledger.store.errors import backup_folder, plain_errors
from club.ledger.store.ledger import Ledger
from engine.wording.messages import msg

_READ_BACK = 2000  # entries from before the table opened; more than any night has


class RescuedDeals(NamedTuple):
    """What the ledger has lost, in words, and the file in which it was saved."""

    what: str
    file: Path  # a JSON export

    @property
    def told(self) -> str:
        return msg(
            "An older copy has replaced the ledger, and lacks {what}. club import {file} brings that back.",
            what=self.what,
            file=self.file,
        )


@dataclass(frozen=True)
class SessionCopy:
    """A session's latest entries and its evening's money, kept in memory while its table is open."""

    ledger: Ledger
    session_id: str
    skipped: int = 0  # the entries before `links`
    links: tuple[Link, ...] = ()
    rule_sets: frozenset[Link] = frozenset()
    names: Mapping[str, str] = field(default_factory=dict)
    books: Books = field(default_factory=Books)

    def grown(self, number: int) -> "SessionCopy":
        """Returns the copy with the entries that the session has had since."""
        with self.ledger.reading() as db:
            skipped = self.skipped if self.links else max(session_chain.session_row(db, number).entries - _READ_BACK, 0)
            new = sessions.archive(self.ledger, number, after=skipped + len(self.links))
        links, rule_sets = (*self.links, *new.links), self.rule_sets.union(new.rule_sets)
        return replace(self, skipped=skipped, links=links, rule_sets=rule_sets, names=new.names)

    def with_books(self, number: int) -> "SessionCopy":
        return replace(self, books=evening_books(self.ledger, [number]))

    def _has_its_money(self) -> bool:
        with self.ledger.reading() as db:
            last = self.books.moves[-1:]
            return all(move in money_entries.numbered(db, move.number, move.number) for move in last)

    def save_what_is_gone(self) -> RescuedDeals | None:
        """Saves the copy among the backups, as a JSON export, if the ledger no longer has all of it."""
        if not self.links:
            return None
        stored = Archive((), (), {})
        with suppress(sessions.Gone):
            state = sessions.by_id(self.ledger, self.session_id)
            if sessions.has_had(self.ledger, state.number, seal_of(self.links[-1].hash)) and self._has_its_money():
                return None
            stored = sessions.archive(self.ledger, state.number)
        if len(stored.links) < self.skipped:  # nothing here can be chained to what is left
            return None
        from club.formats.json.export_file import write_lost  # too slow for start-up

        links = (*stored.links[: self.skipped], *self.links)
        whole = Archive(links, sorted(self.rule_sets.union(stored.rule_sets)), self.names)
        session, kept = replay(whole.entries()), set(stored.links)
        gone = {deal_number(it.change) for it, link in zip(session.entries, links, strict=True) if link not in kept}
        session = replace(session, id=self.session_id, seal=seal_of(links[-1].hash))
        file = dated(backup_folder(self.ledger.path), "lost").with_suffix(".json")
        with plain_errors(file):
            make_folder(file.parent)
            with replacing(file) as draft:
                draft.write_bytes(write_lost(session, whole, self.books).encode())
        deals = sorted(number for number in gone if 0 < number <= session.head.last_deal)
        return RescuedDeals(tell_deals(deals) if deals else msg("the latest changes"), file)
