"""Phones as a way into the live table: which of them holds each seat, and what a holder may do.

A phone is known by a string of its own. A step is on disk before it returns; one that is refused changes nothing.
"""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import replace
from typing import NamedTuple

from club.domain.players.names import clean_text, name_key, printable
from club.domain.sessions.corrections import remark
from club.domain.sessions.entries import Disputed
from club.evening.phones import sent_hands
from club.evening.phones.links import PhoneLink, link_path, load_link, new_secret, save_link, serving_lock
from club.evening.phones.sent_hands import TooLate
from club.evening.table.checks import checked
from club.evening.table.deal_in_hand import Ready
from club.evening.table.live import LiveTable
from club.ledger.sessions import sessions
from club.ledger.store.errors import plain_errors
from engine import DealError, Problem, Refusal
from engine.cards import Card
from engine.wording.messages import msg


class NotYours(Refusal):
    """The phone does not have the seat that this needs."""


class Taken(Refusal):
    """Another phone has that seat."""


class MeantDeal(NamedTuple):
    """The deal that a phone believes to be in hand."""

    number: int
    key: str | None = None


class Phones:
    """One table's phones. Until it is closed, no other process can serve the table."""

    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self._path = link_path(table.ledger.path, table.session.id)
        self._held = ExitStack()
        try:
            with plain_errors(self._path):
                self._held.enter_context(serving_lock(self._path))
        except Refusal as refusal:
            if isinstance(refusal.__cause__, TimeoutError):
                raise Refusal(msg("another club is serving this table; stop it, or use its link")) from None
            raise
        self._use(load_link(self._path))

    @property
    def link(self) -> PhoneLink:
        """The table's link, with its holders under the names that they have now."""
        identities = self.table.identities
        holders = identities.since(self._saved.players).keys(self._saved.holders)
        return replace(self._saved, holders=holders, players=identities.of(holders))

    def close(self) -> None:
        """Stops serving the table. Its link and seats stay on disk for the next time."""
        self._held.close()
        self.table.on_phones = frozenset()
        self.table.tell_listeners()

    @property
    def holders(self) -> dict[str, str]:
        """The phone that has each seat, by player, for those who are at the table."""
        holders = self.link.holders
        return {name: holders[name] for name in self.table.session.seating.everyone if holders.get(name)}

    def seats_of(self, phone: str) -> list[str]:
        """Returns the players at the table whose seats this phone has."""
        return [name for name, holder in self.holders.items() if holder == phone]

    def players_of(self, phone: str) -> list[str]:
        """Returns this phone's players, with those who have left the table and may still have to pay."""
        return [name for name, holder in self.link.holders.items() if holder == phone]

    # The scorer.

    def served_at(self, host: str, port: int) -> None:
        """Records where the link is served. A new host frees every seat, since no phone has a cookie for it."""
        holders = self.link.holders if host == self.link.host else {}
        self._save(replace(self.link, host=host, port=port, holders=holders))

    def renew(self) -> None:
        """Shuts out the old link. Every seat is freed, and with it any hidden hand."""
        for player in self.table.session.seating.everyone:  # first, so that no crash leaves a hand in a free seat
            self.table.discard(player)
        self._save(replace(self.link, token=new_secret(), holders={}))

    def free(self, player: str) -> None:
        """Frees a seat from its phone, and throws away any hand that was sent for it."""
        self.table.discard(player)
        self._save(replace(self.link, holders={name: by for name, by in self.link.holders.items() if name != player}))

    # A phone.

    def join(self, phone: str, name: str) -> None:
        """Gives the phone a seat. Refuses one that another phone has."""
        player = self._player(name)
        if self.holders.get(player, phone) != phone:
            raise Taken(msg("another phone has {name}'s seat; the scorer can free it", name=player))
        self._save(replace(self.link, holders={**self.link.holders, player: phone}))

    def leave(self, phone: str, name: str) -> None:
        """Frees a seat, if this phone has it."""
        player = self._player(name)
        if self.holders.get(player) == phone:
            self.free(player)

    def send(self, phone: str, name: str, hand: str, meant: MeantDeal, revision: int | None, confirmed: bool) -> None:
        """Puts a hand face down in its seat. The last one books the deal, unless a check or a question is open."""
        player = self._own_player(phone, name)
        self._need_deal(meant)
        hand = sent_hands.checked_hand(player, hand, self.table.deal.rules, confirmed)
        deal = sent_hands.with_hand(self.table.deal, player, hand, revision)
        if isinstance(deal.stage, Ready) and not deal.has_escape:
            self.table.book(deal)
        else:
            self.table.receive(deal)

    def take_back(self, phone: str, name: str, meant: MeantDeal, revision: int | None) -> None:
        """Withdraws the hand that was sent for a seat."""
        player = self._own_player(phone, name)
        self._need_deal(meant)
        self.table.receive(sent_hands.with_hand(self.table.deal, player, None, revision))

    def give_suit(self, phone: str, name: str, meant: MeantDeal, row: int, suit: str) -> None:
        """Answers a question about a tied row's suit.

        With the last answer the deal is booked, unless the scorer typed a hand and so has a preview to see.
        """
        player = self._own_player(phone, name)
        self._need_deal(meant)
        deal = sent_hands.with_suit(self.table.deal, player, row, suit)
        if isinstance(deal.stage, Ready) and len(deal.senders) == len(deal.seats):
            self.table.book(deal)
        else:
            self.table.receive(deal)

    def answer_escape(self, phone: str, meant: MeantDeal, yes: bool, about: list[str] | None) -> None:
        """Books another player's escape, or throws it away. `about` is whom the phone saw escaping."""
        self.table.poll()
        self._need_deal(meant)
        deal = self.table.deal
        if not sent_hands.leavers(deal) or about not in (None, sent_hands.leavers(deal)):
            raise TooLate(msg("that escape was taken back, or has been answered"))
        if not self.may_answer_escape(phone):
            raise NotYours(msg("an escape needs the scorer, or another player's phone"))
        if yes:
            self.table.book(checked(deal))
        else:
            self.table.receive(sent_hands.without_escapes(deal))

    def may_answer_escape(self, phone: str) -> bool:
        """Whether someone is escaping, and this phone has a seat in the deal but none of theirs."""
        seats, leavers = set(self.seats_of(phone)), sent_hands.leavers(self.table.deal)
        return bool(leavers) and seats.isdisjoint(leavers) and not seats.isdisjoint(self.table.deal.seats)

    def dispute(self, phone: str, name: str, number: int, text: str) -> None:
        """Flags a booked deal as disputed. A repeat of the open dispute changes nothing, and any other is refused."""
        try:
            text = clean_text(text, msg("the note")) or "?"
        except Refusal as refusal:
            raise DealError([Problem(refusal.message)]) from None
        entry = replace(remark(Disputed, number, text), by=self._own_player(phone, name))
        table = self.table
        booked = sessions.booked_deal(table.ledger, table.session, number)
        is_repeat = any(replace(made, at="") == entry for made in booked.history)
        if is_repeat and booked.dispute is not None:
            return
        if is_repeat or booked.dispute is not None:  # so a phone cannot fill the history, nor reopen by a late copy
            raise TooLate(msg("deal {n} has been flagged already; tell the scorer", n=number))
        sessions.add(table.ledger, table.session, [entry])
        table.refresh()

    def deck_for_picture(self, phone: str) -> Mapping[Card, int]:
        """Returns the cards that a seated phone's picture may show: all of them, since other hands are hidden."""
        if not self.seats_of(phone):
            raise NotYours(msg("take a seat before you send a picture"))
        return self.table.deal.rules.deck

    def _player(self, name: str) -> str:
        """Finds a player at the table by name, or by identity, which the page gives since it outlasts a rename."""
        self.table.poll()
        name = self.table.identities.now.get(name, name)
        for player in self.table.session.seating.everyone:
            if name_key(player) == name_key(name):
                return player
        raise NotYours(msg("{name} is not at this table; the scorer can add a player", name=printable(name)[:40]))

    def _own_player(self, phone: str, name: str) -> str:
        player = self._player(name)
        if self.holders.get(player) != phone:
            raise NotYours(msg("this phone does not have {name}'s seat; tap the name first", name=player))
        return player

    def _need_deal(self, meant: MeantDeal) -> None:
        if self.table.session.ended:
            raise TooLate(msg("the night has ended"))
        if meant.number != self.table.number or meant.key not in (None, self.table.key):
            raise TooLate(msg("that is not the deal in hand; the table is on deal {n}", n=self.table.number))

    def _save(self, link: PhoneLink) -> None:
        link = replace(link, players=self.table.identities.of(link.holders))
        if link != self._saved:
            with plain_errors(self._path):
                save_link(self._path, link)
            self._use(link)

    def _use(self, link: PhoneLink) -> None:
        self._saved = link
        self.table.on_phones = frozenset(self.link.holders)
        self.table.tell_listeners()
