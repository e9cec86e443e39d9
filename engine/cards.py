"""Cards, rows, and what a seat can show for a deal. Each prints in the notation that reads it back."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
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
MAX_BET = 100


class Card(NamedTuple):
    """One card. `rank` is 2 to 14, or 0 for a joker. `suit` is empty unless it was typed."""

    rank: int
    suit: str = ""

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank] + self.suit


JOKER = Card(0)
PACK = frozenset(Card(rank, suit) for rank in RANKS for suit in SUITS)
# Each card, by every lower-case spelling that is read.
CARDS = {"*": JOKER, "x": JOKER} | {
    spelling: Card(rank, suit)
    for rank in RANKS
    for letter in (("t", "0", "10") if rank == 10 else (RANK_LETTERS[rank].lower(),))
    for suit in ("", *SUITS)
    for spelling in (letter + suit, suit + letter)
}
_SPELT = {card: str(card) for card in (JOKER, *PACK, *map(Card, RANKS))}  # quicker than `str` for each card


class Row(NamedTuple):
    """The cards of a front, middle or back, with what ranking needs to know of them."""

    cards: tuple[Card, ...]
    marked: bool  # it ended in `f`
    ranks: tuple[int, ...]  # lowest first, so jokers lead
    suited: bool
    top: str = ""  # the suit of its top card, where that was given with `^`

    @classmethod
    def of(cls, cards: Iterable[Card], marked: bool = False) -> "Row":
        """Returns the row of those cards, working out its ranks and whether it is suited."""
        laid = tuple(cards)
        suits = {suit for rank, suit in laid if rank}
        suited = marked or (len(suits) == 1 and "" not in suits)
        return cls(laid, marked, tuple(sorted([rank for rank, _ in laid])), suited)

    @property
    def top_rank(self) -> int:
        """The highest rank. An ace is high, and jokers are left aside, so it is 0 for a row of them."""
        return self.ranks[-1]

    @property
    def typed_top_suits(self) -> set[str]:
        """The suits that its cards show for the top rank. In an `f` row, any card shows it."""
        return {card.suit for card in self.cards if card.suit and (self.marked or card.rank == self.top_rank)}

    @property
    def shown(self) -> tuple[Card, ...]:
        """Its cards, with the suit of a `^` on the top one."""
        if not (self.top and any(self.ranks) and Card(self.top_rank) in self.cards):
            return self.cards
        at = self.cards.index(Card(self.top_rank))
        return (*self.cards[:at], Card(self.top_rank, self.top), *self.cards[at + 1 :])

    def __str__(self) -> str:
        cards = [_SPELT[card] for card in self.cards]
        text = "".join(cards)
        if len(text) > len(cards):  # some have suits
            text = " ".join(cards)
        return text + ("f" if self.marked else "") + (f"^{self.top}" if self.top else "")


class Claim(StrEnum):
    """What a hand says of its special: nothing, that it is declared, or that it is given up."""

    NONE = ""
    DECLARED = "!"
    PLAIN = "plain"


class Marks(NamedTuple):
    """What a seat adds to its line."""

    bank: bool = False
    bet: int = 0  # none was typed, which plays as 1
    horse: bool = False

    def __str__(self) -> str:
        words = {"bank": self.bank, f"bet {self.bet}": self.bet, "horse": self.horse}
        return " ".join(word for word, is_there in words.items() if is_there)

    def after(self, text: str) -> str:
        """Returns the text followed by these marks, if there are any."""
        return text if self == NO_MARKS else f"{text} {self}"


NO_MARKS = Marks()


@dataclass(frozen=True, slots=True)
class Hand:
    """Thirteen cards as laid: front, middle, back."""

    rows: tuple[Row, ...]
    claim: Claim = Claim.NONE
    marks: Marks = NO_MARKS

    @classmethod
    def of(cls, cards: Sequence[Card]) -> "Hand":
        """Returns the hand of thirteen cards that are in the order front, middle, back."""
        return cls((Row.of(cards[:3]), Row.of(cards[3:8]), Row.of(cards[8:])))

    @property
    def cards(self) -> tuple[Card, ...]:
        front, middle, back = self.rows
        return front.cards + middle.cards + back.cards

    @property
    def has_all_suits(self) -> bool:
        return all(card.suit or not card.rank for card in self.cards)

    @property
    def has_top_suits(self) -> bool:
        """Whether any row was given a `^`."""
        front, middle, back = self.rows
        return bool(front.top or middle.top or back.top)

    def __str__(self) -> str:
        rows = " / ".join([str(row) for row in self.rows])
        return self.marks.after(f"{rows} {self.claim}" if self.claim else rows)


class Word(StrEnum):
    """A seat without cards."""

    FOUL = "foul"
    ESCAPE = "escape"
    SURRENDER = "surrender"
    STAYED = ""  # while another player escaped


@dataclass(frozen=True, slots=True)
class Marked:
    """A `foul` or a `surrender` that has marks."""

    word: Word
    marks: Marks

    def __str__(self) -> str:
        return self.marks.after(self.word)


@dataclass(frozen=True, slots=True)
class Water:
    """A seat's result, for a deal whose cards are gone."""

    amount: int

    def __str__(self) -> str:
        return f"{self.amount:+}" if self.amount else "0"


Play = Hand | Word | Marked | Water


def marks_of(play: Play) -> Marks:
    """Returns the play's marks. Water and a bare word have none."""
    return play.marks if isinstance(play, (Hand, Marked)) else NO_MARKS


def word_of(play: Play) -> Word | None:
    """Returns the word of a seat without cards, with or without marks, or None for any other play."""
    if isinstance(play, Marked):
        return play.word
    return play if isinstance(play, Word) else None


def with_marks(play: Play, marks: Marks) -> Play:
    """Returns the play with these marks in place of its own. An escape, those who stayed, and water take none."""
    if isinstance(play, Hand):
        return replace(play, marks=marks)
    word = word_of(play)
    if word is Word.FOUL or word is Word.SURRENDER:
        return word if marks == NO_MARKS else Marked(word, marks)
    return play


def bare(play: Play) -> Play:
    """Returns the play without its marks or any ^."""
    if isinstance(play, Hand):
        return Hand(tuple(row._replace(top="") for row in play.rows), play.claim)
    return with_marks(play, NO_MARKS)


def with_top(hand: Hand, row: int, suit: str) -> Hand:
    """Returns the hand with that suit as the ^ of one row."""
    return replace(hand, rows=(*hand.rows[:row], hand.rows[row]._replace(top=suit), *hand.rows[row + 1 :]))
