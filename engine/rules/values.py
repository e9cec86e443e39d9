"""The values of a rule set that are neither a number nor one of a few words."""

import re
from collections.abc import Callable
from typing import NamedTuple

from engine.cards import RANKS, SUITS
from engine.notation.keyboards import tidy
from engine.notation.rows import CARDS
from engine.wording.messages import Message, msg

Value = bool | int | str | tuple[str, ...] | tuple[int, ...]

AMOUNTS = range(10_001)


class Shape(NamedTuple):
    read: Callable[[object], Value | None]  # in its one spelling, or None if it is not of this shape
    takes: Message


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
