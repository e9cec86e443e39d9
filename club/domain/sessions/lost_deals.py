"""Deals that were undone and never booked again, though another deal may since have taken the number."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from club.domain.sessions.corrections import BROUGHT_BACK
from club.domain.sessions.entries import Amended, Booked, Deal, Entry, Undone, Voided
from club.domain.sessions.session import Session
from engine.cards import HAND_SIZE, Hand
from engine.errors import HandError
from engine.notation.hands import parse_hand
from engine.wording.hands import tell_water
from engine.wording.messages import Message, msg

_SLIP = 1  # cards by which a hand may differ, and still be the same one


class LostDeal(NamedTuple):
    """A deal that was undone and never booked again, with the entry that undid it."""

    number: int  # that it had
    deal: Deal
    undo: Entry

    def told(self, session: Session) -> Message:
        water = tell_water(self.deal.water)
        if self.number <= session.head.last_deal:
            return msg("An earlier deal {n} was undone and never booked again:\n{water}", n=self.number, water=water)
        return msg("Deal {n} was undone and never booked again:\n{water}", n=self.number, water=water)


def lost_deals(session: Session) -> list[LostDeal]:
    """Returns a session's lost deals, in the order of their numbers."""
    counting, lost = dict[int, Deal](), list[LostDeal]()
    for entry in session.entries:
        match entry.change:
            case Booked(number, deal):
                counting[number] = deal
                if found := next((one for one in reversed(lost) if _is_made_good(one, number, deal, entry)), None):
                    lost.remove(found)
            case Amended(number, deal):
                counting[number] = deal
            case Voided(number):
                counting.pop(number, None)
            case Undone(number) if number in counting:
                lost.append(LostDeal(number, counting.pop(number), entry))
    return sorted(lost, key=lambda one: one.number)


def _is_made_good(lost: LostDeal, number: int, deal: Deal, booking: Entry) -> bool:
    """Whether a booking is the lost deal again.

    Deals without cards repeat by chance, so one counts only in the lost one's place, or if it was brought back.
    """
    is_in_its_place = number == lost.number or booking.reason == BROUGHT_BACK
    return has_its_cards(deal.hands, lost.deal) or (is_in_its_place and deal.hands == lost.deal.hands)


def has_its_cards(hands: Iterable[str], deal: Deal) -> bool:
    """Whether these hands, in any seats, hold at least half of that deal's. Two shuffles rarely come so close."""
    typed, own = list(map(_ranks, hands)), list(filter(None, map(_ranks, deal.hands)))
    kept = [ranks for ranks in own if any((ranks & other).total() >= HAND_SIZE - _SLIP for other in typed)]
    return bool(kept) and 2 * len(kept) >= len(own)


def _ranks(hand: str) -> Counter[int]:
    with suppress(HandError):
        if isinstance(play := parse_hand(hand), Hand):
            return Counter(card.rank for card in play.cards)
    return Counter()
