"""Laying a hand by picking cards from a grid of the deck."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import repeat

from engine import Rules
from engine.cards import HAND_SIZE, JOKER, RANKS, ROW_SIZES, SUITS, Card, Hand, Row

PLACES = (range(3), range(3, 8), range(8, 13))  # front, middle, back


@dataclass(frozen=True)
class Picker:
    """A hand as far as it is picked, and the cursor in the grid."""

    rules: Rules
    others: tuple[Card, ...]  # typed in the other seats
    laid: tuple[Card | None, ...] = (None,) * HAND_SIZE  # front, middle, back
    x: int = 0
    y: int = 0

    @property
    def grid(self) -> list[list[Card]]:
        """The deck, with a line for each suit, and one for any joker."""
        jokers = [[JOKER]] if self.rules.deck[JOKER] else []
        return [[Card(rank, suit) for rank in reversed(RANKS)] for suit in SUITS] + jokers

    @property
    def under_cursor(self) -> Card:
        row = self.grid[self.y]
        return row[min(self.x, len(row) - 1)]

    @property
    def hand(self) -> Hand | None:
        """The hand, once all thirteen cards are laid."""
        cards = [card for card in self.laid if card]
        return Hand.of(cards) if len(cards) == HAND_SIZE else None

    @property
    def rows(self) -> list[Row]:
        """The front, middle and back, as far as they are laid."""
        return [Row.of(card for card in self.laid[places.start : places.stop] if card) for places in PLACES]

    def is_free(self, card: Card) -> bool:
        """Whether the deck still has that card. Hands typed without suits use up their ranks too."""
        out = [*self.others, *filter(None, self.laid)]
        ranks = Counter(other.rank for other in out)
        return out.count(card) < self.rules.deck[card] and (card == JOKER or ranks[card.rank] < self.rules.of_each_rank)


def new_picker(rules: Rules, mine: Iterable[Row], others: Iterable[Row]) -> Picker:
    """Returns a picker that starts from the seat's own cards, if they have their suits."""
    picker = Picker(rules, tuple(card for row in others for card in row.cards))
    laid: list[Card | None] = []
    for row, places in zip(mine, ROW_SIZES, strict=False):
        laid += [*row.cards, *repeat(None, places - len(row.cards))]
    fits = len(laid) == HAND_SIZE and all(card is None or card in rules.deck for card in laid)
    return replace(picker, laid=tuple(laid)) if fits else picker


def move(picker: Picker, across: int, down: int) -> Picker:
    """Moves the cursor, which wraps round the grid's edges."""
    return replace(picker, x=(picker.x + across) % len(RANKS), y=(picker.y + down) % len(picker.grid))


def pick(picker: Picker) -> Picker:
    """Lays the card under the cursor in the first empty place, or takes it back if it is laid."""
    card = picker.under_cursor
    if picker.is_free(card) and None in picker.laid:
        return _put(picker, picker.laid.index(None), card)
    return take_back(picker, picker.laid.index(card)) if card in picker.laid else picker


def take_back(picker: Picker, place: int | None = None) -> Picker:
    """Empties that place, or by default the last that has a card."""
    if place is None:
        place = max((at for at, card in enumerate(picker.laid) if card), default=0)
    return _put(picker, place, None)


def _put(picker: Picker, place: int, card: Card | None) -> Picker:
    return replace(picker, laid=(*picker.laid[:place], card, *picker.laid[place + 1 :]))
