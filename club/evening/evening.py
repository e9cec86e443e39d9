"""Starts, seats and ends an evening's tables, and records its costs and payments, with no terminal.

Screens, commands and the phones' server call these, which make the checks. Phones play on while a dialog is open, so a
method that acts on something shown earlier takes the session as it was `seen`, and refuses if that has changed.
"""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from club.domain.books.club_entries import Kind, Method
from club.domain.books.transactions import Split
from club.domain.competitions.scope import SEASON, is_same
from club.domain.money.tally import Tally
from club.domain.players.names import name_key
from club.domain.sessions.entries import DEFAULT_TITLE, Terms
from club.domain.sessions.seating import Seating, seated
from club.domain.sessions.session import SessionListing, SessionState
from club.evening.phones.links import is_served, link_path, load_link
from club.evening.phones.phones import Phones
from club.evening.table.live import LiveTable
from club.ledger.balances import plans
from club.ledger.money import costs, payments
from club.ledger.players import players
from club.ledger.sessions import evenings, sessions
from club.ledger.store import pictures
from club.ledger.store.ledger import Ledger
from engine import Refusal, preset
from engine.wording.messages import joined, msg


class Usual(NamedTuple):
    """What a new table starts from: the last evening's players, title and terms."""

    seating: Seating
    title: str
    terms: Terms


class Evening:
    """One ledger's open tables, their phones, and the money that moves beside them."""

    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger
        self.phones: dict[str, Phones] = {}  # by session id, for the tables that this process serves

    # Tables

    def open_sessions(self) -> list[SessionListing]:
        """Lists the sessions that have not ended, of whatever date."""
        return sessions.listing(self.ledger, only_open=True)

    def table(self, session_id: str) -> LiveTable:
        """Returns a session's live table: the one that its phones are at, or else one read from its draft."""
        return self.phones[session_id].table if session_id in self.phones else LiveTable(self.ledger, session_id)

    def tables(self, here: LiveTable) -> list[LiveTable]:
        """Returns `here`, and then every other open table."""
        return [here, *(self.table(other.id) for other in self.open_sessions() if other.id != here.session.id)]

    def usual(self) -> Usual:
        """Suggests a new table from the last evening's main one, without those who have retired."""
        if not (last := evenings.main_table(self.ledger)):
            return Usual(Seating(()), "", Terms(preset("classic"), None))
        retired = {player.name for player in players.people(self.ledger) if player.retired}
        seats = tuple(name for name in last.seating.everyone if name not in retired)
        title = "" if last.head.title == DEFAULT_TITLE or last.head.competition else last.head.title
        return Usual(replace(last.seating, seats=seats, bench=()), title, last.head.terms)

    def start(
        self, names: Sequence[str], title: str, terms: Terms, rotates: bool = False, competition: str = SEASON
    ) -> SessionState:
        """Starts a session. Refuses a player who is at another of tonight's tables."""
        self.refuse_seated_elsewhere(names)
        return sessions.start(self.ledger, names, title, terms, rotates, competition)

    def start_beside(
        self,
        here: LiveTable,
        names: Sequence[str],
        title: str,
        terms: Terms,
        rotates: bool = False,
        competition: str = SEASON,
    ) -> SessionState:
        """Starts another table, whose players leave the tables that they were at."""
        tables, known = self.tables(here), players.known_names(self.ledger, names)
        with self.together(tables):
            for table in tables:
                if leavers := [name for name in table.session.seating.everyone if name in known]:
                    self._unseat(table, leavers)
            return sessions.start(self.ledger, names, title, terms, rotates, competition)

    def title_beside(self, here: LiveTable) -> str:
        """Suggests another table's title: that of the first, with the next free number."""
        tonight = evenings.tonight(self.ledger, here.session.number)
        taken = {listed.title for listed in sessions.listing(self.ledger) if listed.number in tonight}
        title = here.session.head.title
        unnumbered = re.sub(r" \d+$", "", title)
        first = unnumbered if taken & {unnumbered, f"{unnumbered} 1"} else title  # its number may be a year
        return next(it for number in range(2, len(taken) + 3) if (it := f"{first} {number}") not in taken)

    def end(self, session_id: str) -> SessionListing | None:
        """Ends a session, and returns a table of its evening that still plays. The caller then calls `back_up`."""
        sessions.close(self.ledger, session_id)
        return next(iter(self._open_beside(sessions.by_id(self.ledger, session_id))), None)

    def end_together(self, tables: Sequence[LiveTable]) -> SessionListing | None:
        """Ends several tables, all or none, and returns as `end` does."""
        with self.ledger.writing():
            return [self.end(table.session.id) for table in tables][-1]

    def alike(self, here: LiveTable) -> list[LiveTable]:
        """Returns `here`, and the other open tables of its evening and competition that this process can end."""
        others = (
            it.id for it in self._open_beside(here.session) if is_same(it.competition, here.session.head.competition)
        )
        return [here, *(self.table(other) for other in others if not self.is_served_elsewhere(other))]

    def check_removable(self, session_id: str) -> None:
        """Refuses to remove a session that has anything in it, even a hand that is not booked."""
        session = sessions.by_id(self.ledger, session_id)
        sessions.check_empty(self.ledger, session.number)
        if self.is_served_elsewhere(session_id):
            raise Refusal(msg("another club is serving this table; stop it, or use its link"))
        if not (session.ended or self.table(session_id).deal.is_empty):
            raise Refusal(
                msg("deal {n} at {title} is not booked; book it, or throw it in", n=1, title=session.head.title)
            )

    def remove(self, session_id: str) -> str:
        """Removes a session that was started by mistake, and returns a line that says so."""
        self.check_removable(session_id)
        sessions.remove(self.ledger, session_id)
        number = sessions.by_id(self.ledger, session_id).number
        return msg("session {number} is removed; club reopen {number} brings it back", number=number)

    def back_up(self) -> Path:
        """Takes the backup that an ended session is owed. It copies the whole file, so show the summary first."""
        return sessions.back_up(self.ledger)

    def remove_old_pictures(self) -> None:
        """Removes the deals' pictures that have had their time, but for those of deals that are disputed."""
        for session_id, digests in pictures.past_their_time(self.ledger.path).items():
            disputed: set[str] = set()
            with suppress(sessions.Gone):
                deals = sessions.load(self.ledger, sessions.by_id(self.ledger, session_id).number).records.values()
                disputed = {digest for booked in deals if booked.open_disputes for digest in booked.pictures}
            for digest in set(digests) - disputed:
                pictures.remove(self.ledger.path, session_id, digest)

    def reopen(self, session_id: str) -> SessionState:
        """Opens an ended session again, with nobody yet sitting down to it."""
        return sessions.reopen(self.ledger, session_id)

    def resume(self, session_id: str) -> SessionState:
        """Plays on in a session. Refuses an ended one whose players are now at another table."""
        if (session := sessions.by_id(self.ledger, session_id)).ended:
            self.refuse_seated_elsewhere(session.seating.everyone, session)
        return self.reopen(session_id)

    # Seats

    def reseat(self, table: LiveTable, seen: SessionState, names: Sequence[str], rotates: bool = False) -> None:
        """Seats these players in this order. Whoever is no longer named has gone home."""
        with self.together([table]):
            before = table.session.seating
            if before != seen.seating:  # phones may book a deal, and so rotate the bench
                raise Refusal(msg("the seats have changed since this opened; press Esc, and look again"))
            self.refuse_seated_elsewhere((name for name in names if name not in before.everyone), table.session)
            seating = replace(seated(names, table.terms.rules.seats, before), rotates=rotates)
            staying = sessions.arrange(self.ledger, table.session, seating).seating.everyone
            if gone := [name for name in before.everyone if name not in staying]:
                plans.record_leavers(self.ledger, table.session.number, gone)

    def move(self, here: LiveTable, player: str, to: str = "") -> tuple[str, LiveTable]:
        """Moves a player to another table, and returns their name and that table.

        `to` is a table's title, number or label; between two tables it may be empty. The player keeps their water at
        the table where they won it, and waits if the new one has no chair or is in the middle of a deal.
        """
        tables, name = self.tables(here), players.party_name(self.ledger, player)
        if not (source := _table_of(name, tables)):
            raise _at_no_table(name)
        if to:
            found = [table for table in tables if name_key(to) in _names_of(table)]
        else:
            found = tables[1:] if source is here else [here]
        if len(found) != 1:
            raise Refusal(msg("say which table: {tables}", tables=joined(table.label for table in tables)))
        target = found[0]
        with self.together([source, target]):
            if name in (seating := target.session.seating).everyone:
                raise Refusal(msg("{name} is at {title} already", name=name, title=target.session.head.title))
            self._unseat(source, [name])
            if target.deal.is_empty and not seating.bench and len(seating.seats) < target.terms.rules.seats:
                seating = replace(seating, seats=(*seating.seats, name))
            else:
                seating = replace(seating, bench=(*seating.bench, name))
            sessions.arrange(self.ledger, target.session, seating)
        return name, target

    def leave(self, here: LiveTable, player: str) -> tuple[str, tuple[int, ...]]:
        """Sends a player home from any table, and returns their name and the sessions of their evening.

        Their lines are settled apart from the deals to come. For someone who has left already, nothing changes.
        """
        name = players.party_name(self.ledger, player)
        table = _table_of(name, self.tables(here))
        tonight = evenings.tonight(self.ledger, (table or here).session.number)
        if table:
            with self.together([table]):
                self._unseat(table, [name])
                plans.record_leavers(self.ledger, table.session.number, [name])
        elif name not in evenings.leavers(self.ledger, tonight):
            raise _at_no_table(name)
        return name, tonight

    # Money

    def sessions_for_cost(
        self, cost: costs.TypedCost, at: int | None = None, day: date | None = None
    ) -> tuple[int, ...]:
        """Chooses a cost's evening: that of the session `at` which it is entered, or of its day, or the latest."""
        if at:
            return evenings.tonight(self.ledger, at)
        return costs.likely_evening(self.ledger, day, for_players=cost.sharers is None)

    def cost_effect(self, cost: costs.TypedCost, numbers: Sequence[int]) -> Tally:
        """Returns what `share_cost` would do to each player's money."""
        return costs.preview(self.ledger, cost, numbers)

    def share_cost(self, cost: costs.TypedCost, reason: str, numbers: Sequence[int], day: date | None = None) -> Split:
        """Records a cost of those sessions, shared by default among those who played there and have not left."""
        return costs.enter(self.ledger, cost, reason, numbers, day)

    def pay(
        self,
        payment: payments.TypedPayment,
        kind: Kind = Kind.PAYMENT,
        reason: str = "",
        numbers: Sequence[int] = (),
        day: date | None = None,
        method: Method | None = None,
    ) -> payments.Recorded:
        """Records money between two parties: a payment, or any other `kind` that has a payer and a payee."""
        return payments.enter(self.ledger, kind, payment, reason, numbers, day, method)

    # Phones

    def open_phones(self, table: LiveTable) -> Phones:
        """Lets phones at a table, until `close_phones`. Refuses one that another process serves."""
        self.phones[table.session.id] = phones = Phones(table)
        return phones

    def close_phones(self, session_id: str) -> None:
        self.phones.pop(session_id).close()

    def is_served_elsewhere(self, session_id: str) -> bool:
        """Whether another process has this session's deal in hand, which its phones may change at any time."""
        return session_id not in self.phones and is_served(link_path(self.ledger.path, session_id))

    def has_stranded_phones(self, session_id: str) -> bool:
        """Whether phones hold seats at a table that nobody serves, as after a restart."""
        link = link_path(self.ledger.path, session_id)
        return session_id not in self.phones and bool(load_link(link).holders) and not is_served(link)

    def had_phones_beside(self, here: LiveTable) -> list[LiveTable]:
        """Returns the evening's other open tables that have had phones, and are not served from here."""
        others = (other.id for other in self._open_beside(here.session) if other.id not in self.phones)
        return [self.table(other) for other in others if link_path(self.ledger.path, other).exists()]

    def _open_beside(self, session: SessionState | None) -> list[SessionListing]:
        """The other open sessions of that session's evening, or else of the present one."""
        tonight = evenings.tonight(self.ledger, session.number) if session else evenings.now(self.ledger)
        return [it for it in self.open_sessions() if it.number in tonight and not (session and session.id == it.id)]

    def refuse_seated_elsewhere(
        self, names: Iterable[str], here: SessionState | None = None, but: Container[str] = ()
    ) -> None:
        """Refuses a player who sits at another open table of the evening, since both would book their deals.

        `but` has the ids of sessions that are about to end.
        """
        with self.ledger.reading():
            others = [sessions.by_number(self.ledger, it.number) for it in self._open_beside(here) if it.id not in but]
            known = players.known_names(self.ledger, names)
        for other in others:
            if there := [name for name in known if name in other.seating.everyone]:
                raise Refusal(
                    msg(
                        "{name} is at {title}, which is still open; :move at a table moves a player, and F8 ends one",
                        name=there[0],
                        title=other.head.title,
                    )
                )

    @contextmanager
    def together(self, tables: Sequence[LiveTable]) -> Iterator[None]:
        """Opens one transaction over several tables. They are refreshed only once it has been committed."""
        for table in tables:
            table.refresh()
        with self.ledger.writing():
            yield
        for table in tables:
            table.refresh()

    def _unseat(self, table: LiveTable, leavers: Sequence[str]) -> None:
        """Takes players off a table. Whoever has waited longest takes each chair."""
        seating, deal, title = table.session.seating, table.deal, table.session.head.title
        if in_play := [name for name in leavers if deal.hands.get(name) or name in deal.face_down]:
            told = msg(
                "deal {n} at {title} has a hand for {names}; book it first",
                n=table.number,
                title=title,
                names=joined(in_play),
            )
            raise Refusal(told)
        waiting = (name for name in seating.bench if name not in leavers)
        chairs = [next(waiting, "") if name in leavers else name for name in seating.seats]
        staying = [*filter(None, chairs), *waiting]
        if len(staying) < 2:
            raise Refusal(msg("{title} would have fewer than two players; end it first, with F8", title=title))
        sessions.arrange(self.ledger, table.session, seated(staying, len(seating.seats), seating))


def _table_of(player: str, tables: Sequence[LiveTable]) -> LiveTable | None:
    return next((table for table in tables if player in table.session.seating.everyone), None)


def _names_of(table: LiveTable) -> tuple[str, ...]:
    return name_key(table.label), name_key(table.session.head.title), str(table.session.number)


def _at_no_table(name: str) -> Refusal:
    return Refusal(msg("{name} is at no table; F2 seats a player", name=name))
