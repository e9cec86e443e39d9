"""Cards, rows, and what a seat can show for a deal. Each prints in the notation that reads it back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

ACE = 14
RANKS = range(2, ACE + 1)
SUITS = "shdc"
SUIT_SIGNS = dict(zip(SUITS, "♠♥♦♣", strict=True))
RANK_LETTERS = "*A23456789TJQKA"  # 0 is a joker, and 1 the ace of a low straight
ROW_NAMES = ("front", "middle", "back")
ROW_SIZES = (3, 5, 5)
HAND_SIZE = 13


class Card(NamedTuple):
    """`rank` is 2 to 14, or 0 for a joker. `suit` is empty unless it was typed."""

    rank: int
    suit: str = ""

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank] + self.suit


JOKER = Card(0)


class Row(NamedTuple):
    cards: tuple[Card, ...]
    marked: bool  # it ended in `f`
    ranks: tuple[int, ...]  # lowest first, so jokers lead
    suited: bool

    @classmethod
    def of(cls, cards: Iterable[Card], marked: bool = False) -> "Row":
        laid = tuple(cards)
        suits = {suit for rank, suit in laid if rank}
        suited = marked or (len(suits) == 1 and "" not in suits)
        return cls(laid, marked, tuple(sorted([rank for rank, _ in laid])), suited)

    def __str__(self) -> str:
        gap = " " if any(card.suit for card in self.cards) else ""
        return gap.join(map(str, self.cards)) + ("f" if self.marked else "")


class Claim(StrEnum):
    NONE = ""
    DECLARED = "!"
    PLAIN = "plain"


@dataclass(frozen=True, slots=True)
class Hand:
    """Thirteen cards as laid: front, middle, back."""

    rows: tuple[Row, ...]
    claim: Claim = Claim.NONE

    @classmethod
    def of(cls, cards: Sequence[Card]) -> "Hand":
        return cls((Row.of(cards[:3]), Row.of(cards[3:8]), Row.of(cards[8:])))

    @property
    def cards(self) -> tuple[Card, ...]:
        front, middle, back = self.rows
        return front.cards + middle.cards + back.cards

    @property
    def has_all_suits(self) -> bool:
        return all(card.suit or not card.rank for card in self.cards)

    def __str__(self) -> str:
        return f"{' / '.join(map(str, self.rows))} {self.claim}".rstrip()


class Word(StrEnum):
    """A seat without cards."""

    FOUL = "foul"
    ESCAPE = "escape"
    STAYED = ""  # while another player escaped


@dataclass(frozen=True, slots=True)
class Water:
    """A seat's result, for a deal whose cards are gone."""

    amount: int

    def __str__(self) -> str:
        return f"{self.amount:+}" if self.amount else "0"


Play = Hand | Word | Water
