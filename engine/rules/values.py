"""What a key of a rule set takes: a number, one of a few words, or a value of some other shape."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from engine.cards import CARDS, RANKS, SUITS
from engine.notation.keyboards import tidy
from engine.wording.labels import OR
from engine.wording.messages import Message, joined, msg

Value = bool | int | str | tuple[str, ...] | tuple[int, ...]

AMOUNTS = range(10_001)


class Shape(NamedTuple):
    """A kind of value that is neither a number nor one of a few words."""

    read: Callable[[object], Value | None]  # in its one spelling, or None if it is not of this shape
    takes: Message


@dataclass(frozen=True)
class Key:
    """One key's meaning, and the values that it takes. By default, those are amounts of water."""

    meaning: Message
    numbers: range = AMOUNTS
    choices: tuple[bool | str, ...] = ()
    shape: Shape | None = None
    can_occur: bool = True

    def read(self, value: object) -> Value | None:
        """Returns the value in its one spelling, or None if the key does not take it."""
        if type(value) is int:
            return value if value in self.numbers else None
        if isinstance(value, bool | str) and value in self.choices:
            return value
        return self.shape.read(value) if self.shape else None

    @property
    def takes(self) -> Message:
        """The values that it takes, in words."""
        forms = [str(c).lower() if isinstance(c, bool) else f'"{c}"' for c in self.choices]
        if self.numbers:
            forms.insert(
                0, msg("a whole number from {least} to {most:,}", least=self.numbers[0], most=self.numbers[-1])
            )
        return joined([*forms, self.shape.takes] if self.shape else forms, OR)


def one_of(meaning: Message, *choices: bool | str) -> Key:
    """Returns a key that takes only those choices."""
    return Key(meaning, range(0), choices)


def switch(meaning: Message) -> Key:
    """Returns a key that is true or false."""
    return one_of(meaning, True, False)


def per_opponent(meaning: Message) -> Key:
    """Returns a key that takes an amount, or "opponents" for the number of other players."""
    return Key(msg('{meaning}; "opponents" is the number of other players', meaning=meaning), choices=("opponents",))


def shaped(meaning: Message, shape: Shape) -> Key:
    """Returns a key that takes only values of that shape."""
    return Key(meaning, range(0), shape=shape)


def _suit_list(value: object) -> Value | None:
    if isinstance(value, tuple) and len(value) <= 4 and all(suit in tuple(SUITS) for suit in value):
        return value
    return None


def _letters(value: object) -> str | None:
    if not isinstance(value, str):
        return None
    letters = re.sub("[ ,>]", "", tidy(value))
    return "" if letters == "none" else letters


def _suit_order(value: object) -> Value | None:
    order = _letters(value)
    return order if not order or sorted(order) == sorted(SUITS) else None


def _card(value: object) -> Value | None:
    if not (letters := _letters(value)):
        return letters
    card = CARDS.get(letters)
    return str(card) if card and card.suit else None


def _by_rank(value: object) -> Value | None:
    if isinstance(value, tuple) and len(value) == len(RANKS) and all(type(n) is int and n in AMOUNTS for n in value):
        return value
    return None


SUIT_LIST = Shape(_suit_list, msg('a list of up to four of the suits s, h, d and c, as ["d", "c"]'))
SUIT_ORDER = Shape(_suit_order, msg('all four suits, highest first, as "shdc", or "" for none'))
CARD = Shape(_card, msg('a card with its suit, as "Ah", or "" for none'))
BY_RANK = Shape(_by_rank, msg("a list of 13 of those, from 2 to A"))
