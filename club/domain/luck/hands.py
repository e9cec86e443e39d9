"""The booked hands that can be weighed, and the weighing of one."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from club.domain.luck.habits import Habit, habit_of
from club.domain.reports.review import best_and_laid
from club.domain.sessions.session import Session
from engine import Refusal, Rules
from engine.cards import HAND_SIZE, Card, Hand, Row, Word
from engine.notation.hands import parse_hand
from engine.scoring.scorer import read_hand

_WITH_SUIT = re.compile(r"[2-9TJQKA][shdc]|\*")  # a card of a stored hand; reading them all would double the wait
_A_FOUL = Hand.of([Card(rank) for rank in (14, 13, 7, 9, 9, 8, 8, 2, 12, 11, 5, 4, 3)])


class BookedHand(NamedTuple):
    """One player's line in a deal whose hands were compared."""

    player: str
    text: str
    water: int
    rules: Rules
    players: int
    evening: date
    session: int
    deal: int

    @property
    def has_cards(self) -> bool:
        return "/" in self.text


@dataclass
class SeasonHands:
    """Gathers the hands of some sessions that can be weighed, and counts what cannot."""

    hands: list[BookedHand] = field(default_factory=list)
    deals_left_out: int = 0  # of water alone, or ended by an escape
    surrenders: int = 0
    deals: dict[str, list[tuple[int, date]]] = field(default_factory=dict)  # each player's water in every deal

    def add(self, session: Session) -> Session:
        """Takes a session's deals, and returns the session. The deal in hand is not among them, even after an undo."""
        evening = session.evening
        for booked in session.deals:
            if not (deal := booked.deal):
                continue
            water, is_compared = deal.water, not (deal.unverified or Word.ESCAPE in deal.hands)
            self.deals_left_out += not is_compared
            where = deal.terms.rules, len(deal.players), evening, session.number, booked.number
            for name, text in zip(deal.players, deal.hands, strict=True):
                self.deals.setdefault(name, []).append((water[name], evening))
                if is_compared and text.startswith(Word.SURRENDER):
                    self.surrenders += 1
                elif is_compared:
                    self.hands.append(BookedHand(name, text, water[name], *where))
        return session

    @property
    def with_suits(self) -> bool:
        """Whether suits are weighed. They are only if every hand has them, or whoever typed less would look better."""
        return all(len(_WITH_SUIT.findall(hand.text)) == HAND_SIZE for hand in self.hands if hand.has_cards)


class Weight(NamedTuple):
    """What a hand was worth, and what the way it was laid gave away. The rest of its water is whom it met."""

    cards: float
    play: float  # never above zero
    laid: str  # as it was weighed
    best: str
    habit: Habit | None


def weigh(hand: BookedHand, with_suits: bool) -> Weight | None:
    """Weighs a hand, which takes some milliseconds. Returns None if today's engine refuses it."""
    with suppress(Refusal):
        if not hand.has_cards:
            return _weigh_word(hand)
        typed = parse_hand(hand.text)
        assert isinstance(typed, Hand)
        best, laid = best_and_laid(typed if with_suits else _in_ranks(typed, hand.rules), hand.rules, hand.players)
        cards = max(best.expected_water, laid.expected_water)
        play = laid.expected_water - cards
        return Weight(
            cards, play, str(laid.hand), str(best.hand), habit_of(laid.reading, best.reading) if play else None
        )
    return None


def _weigh_word(hand: BookedHand) -> Weight:
    """Weighs a bare `foul` as average cards laid as a foul, so that it pays nobody to leave the cards out."""
    _, fouled = best_and_laid(_A_FOUL, hand.rules, hand.players)
    return Weight(0, min(fouled.expected_water, 0), Word.FOUL, "", Habit.FOUL)


def _in_ranks(hand: Hand, rules: Rules) -> Hand:
    """Returns the hand as it would be typed in ranks alone. A special that needs its suits keeps them."""
    rows = (Row.of([Card(card.rank) for card in row.cards], row.suited and at > 0) for at, row in enumerate(hand.rows))
    bare = Hand(tuple(rows), hand.claim)
    return bare if read_hand(bare, rules).special == read_hand(hand, rules).special else hand
