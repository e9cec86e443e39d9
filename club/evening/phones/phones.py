"""What a phone may do in the deal in hand. `seats.py` says which seats it has, and `disputes.py` has booked deals.

A phone is known by its secret. A step is on disk before it returns; one that is refused changes nothing.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

from club.evening.phones import sent_hands
from club.evening.phones.hand_checks import checked_hand
from club.evening.phones.seats import NotYours, Seats
from club.evening.phones.sent_hands import OtherDeal, TooLate
from club.evening.table import pictured
from club.evening.table.checks import checked
from club.evening.table.deal_in_hand import DealInHand, Ready
from club.evening.table.live import LiveTable
from engine.cards import Card
from engine.wording.messages import msg


class MeantDeal(NamedTuple):
    """The deal that a phone believes to be in hand."""

    number: int
    key: str | None = None


class Phones:
    """One table's phones. Until it is closed, no other process can serve the table."""

    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self.seats = Seats(table)
        self.next_round: Sequence[Phones] = ()  # the tables that its players were moved to
        self.pictures: dict[str, dict[str, bytes]] = {}  # by phone and digest, those of the table not yet offered

    def close(self) -> None:
        self.seats.close()

    def hear_from(self, phone: str) -> None:
        """Opens the hands that this phone sealed before a restart, so that they count again."""
        if any(deal.phones.asleep for deal in self.table.draft.deals.values()):
            players = self.seats.held_by(phone)
            self.table.change_set_aside(partial(sent_hands.opened, players=players, phone=phone))
            self.take(sent_hands.with_opened(self.table.deal, players, phone))

    def send(self, phone: str, name: str, hand: str, meant: MeantDeal, revision: int | None, confirmed: bool) -> None:
        """Puts a hand face down in its seat. The last one books the deal, unless a check or a question is open."""
        player = self.seats.own_player(phone, name)
        self.need_deal(meant)
        hand = checked_hand(player, hand, self.table.deal.rules, confirmed)
        self.take(sent_hands.with_hand(self.table.deal, player, phone, hand, revision))

    def take_back(self, phone: str, name: str, meant: MeantDeal, revision: int | None) -> None:
        """Withdraws the hand that was sent for a seat."""
        player = self.seats.own_player(phone, name)
        self.need_deal(meant)
        self.table.receive(sent_hands.with_hand(self.table.deal, player, phone, None, revision))

    def take(self, deal: DealInHand) -> None:
        """Takes the deal as a phone has changed it, and books it if that leaves nothing to wait for."""
        deal = pictured.seated_if_agreed(deal)
        if deal != self.table.deal and isinstance(deal.stage, Ready) and not deal.has_escape:
            self.table.book(deal)
        else:
            self.table.receive(deal)

    def give_suit(self, phone: str, name: str, meant: MeantDeal, row: int, suit: str) -> None:
        """Answers a question about a tied row's suit.

        With the last answer the deal is booked, unless the scorer typed a hand and so has a preview to see.
        """
        player = self.seats.own_player(phone, name)
        self.need_deal(meant)
        deal = sent_hands.with_suit(self.table.deal, player, row, suit)
        if isinstance(deal.stage, Ready) and len(deal.senders) == len(deal.seats):
            self.table.book(deal)
        else:
            self.table.receive(deal)

    def answer_escape(self, phone: str, meant: MeantDeal, yes: bool, about: list[str] | None) -> None:
        """Books another player's escape, or throws it away. `about` is whom the phone saw escaping."""
        self.table.poll()
        self.need_deal(meant)
        deal = self.table.deal
        if not sent_hands.escapers(deal) or about not in (None, sent_hands.escapers(deal)):
            raise TooLate(msg("that escape was taken back, or has been answered"))
        if not self.may_answer_escape(phone):
            raise NotYours(msg("an escape needs the scorer, or another player's phone"))
        if yes:
            self.table.book(checked(deal))
        else:
            self.table.receive(sent_hands.without_escapes(deal))

    def may_answer_escape(self, phone: str) -> bool:
        """Whether someone is escaping, and this phone has a seat in the deal but none of theirs."""
        seats, escapers = set(self.seats.held_by(phone)), sent_hands.escapers(self.table.deal)
        return bool(escapers) and seats.isdisjoint(escapers) and not seats.isdisjoint(self.table.deal.seats)

    def deck_for_picture(self, phone: str) -> Mapping[Card, int]:
        """Returns the cards that a seated phone's picture may show: all of them, since other hands are hidden."""
        if not self.seats.held_by(phone):
            raise NotYours(msg("take a seat before you send a picture"))
        return self.table.deal.rules.deck

    def need_deal(self, meant: MeantDeal) -> None:
        """Refuses a request that is for another deal than the one in hand."""
        if self.table.session.ended:
            raise TooLate(msg("the night has ended"))
        if meant.number != self.table.number or meant.key not in (None, self.table.key):
            raise OtherDeal(self.table.number)
