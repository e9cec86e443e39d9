"""How strong a row is, and how a hand's jokers are read."""

from bisect import bisect_right
from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from engine.cards import ACE, RANKS, Hand, Row


class Category(IntEnum):
    """The kinds of row, from the weakest."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    TRIPS = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    QUADS = 7
    STRAIGHT_FLUSH = 8
    FIVE_OF_A_KIND = 9

    @property
    def key(self) -> str:
        """Its name in a rules file."""
        return self.name.lower()


class Strength(NamedTuple):
    """How strong a row is.

    Rows compare as these tuples do. A front's is shorter, so a middle that matches it is stronger.
    """

    category: Category
    ranks: tuple[int, ...]  # those that make the category, then the others from the top


class Order(NamedTuple):
    """The house rules that decide which of two rows is stronger."""

    wheel: str
    paired_flush: bool = False


_WHEEL = (2, 3, 4, 5, ACE)
_BY_SETS = {
    (5,): Category.FIVE_OF_A_KIND,
    (4,): Category.QUADS,
    (3, 2): Category.FULL_HOUSE,
    (3,): Category.TRIPS,
    (2, 2): Category.TWO_PAIR,
    (2,): Category.PAIR,
    (): Category.HIGH_CARD,
}
FINER_KEYS = {
    "pair_of_aces": Category.PAIR,
    "three_aces": Category.TRIPS,
    "aces_full": Category.FULL_HOUSE,
    "four_aces": Category.QUADS,
    "wheel_flush": Category.STRAIGHT_FLUSH,
    "royal_flush": Category.STRAIGHT_FLUSH,
}
_OF_ACES = {category: key for key, category in FINER_KEYS.items() if category is not Category.STRAIGHT_FLUSH}
_BY_RUN: dict[tuple[int, ...], str] = {(ACE, 13): "royal_flush", (ACE, 5): "wheel_flush", (5, 4): "wheel_flush"}


@cache
def is_run(ranks: tuple[int, ...]) -> bool:
    """Whether ranks, lowest first, are consecutive. An ace is high or low, and nothing wraps."""
    if ranks[-1] == ACE and ranks[0] == 2:
        ranks = (1, *ranks[:-1])
    return ranks[-1] - ranks[0] == len(ranks) - 1 == len(set(ranks)) - 1


@cache
def strength(ranks: tuple[int, ...], suited: bool, order: Order) -> Strength:
    """The strength of three or five ranks, lowest first and without jokers."""
    sets = sorted([(ranks.count(rank), rank) for rank in set(ranks)], reverse=True)
    category = _BY_SETS[tuple([count for count, _ in sets if count > 1])]
    if len(sets) == 5 and is_run(ranks):
        run = (5, 4, 3, 2, 1) if ranks == _WHEEL and order.wheel == "lowest" else ranks[::-1]
        return Strength(Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT, run)
    by_sets = tuple([rank for _, rank in sets])
    if suited and len(ranks) == 5 and category < Category.FLUSH:
        if order.paired_flush and category > Category.HIGH_CARD:
            return Strength(Category.FLUSH, (ACE + category, *by_sets))  # led by more than any card: see `sets_in`
        return Strength(Category.FLUSH, ranks[::-1])
    return Strength(category, by_sets)


def sets_in(row: Strength) -> Strength | None:
    """Returns what a flush whose pairs or trips count would be without suits, or None for any other row."""
    return Strength(Category(row.ranks[0] - ACE), row.ranks[1:]) if row.ranks[0] > ACE else None


@lru_cache(maxsize=4096)
def _joker_readings(ranks: tuple[int, ...], suited: bool, order: Order) -> tuple[Strength, ...]:
    jokers = ranks.count(0)
    found = {
        strength(tuple(sorted(ranks[jokers:] + chosen)), in_suit, order)
        for chosen in combinations_with_replacement(RANKS, jokers)
        for in_suit in {suited, False}
    }
    return tuple(sorted(found))


def read_row(row: Row, order: Order, ceiling: Strength | None = None) -> Strength:
    """The row's strongest reading that does not beat `ceiling`, or its weakest if they all do."""
    if row.ranks[0]:
        return strength(row.ranks, row.suited, order)
    readings = _joker_readings(row.ranks, row.suited, order)
    if ceiling is None:
        return readings[-1]
    legal = bisect_right(readings, ceiling)
    return readings[legal - 1] if legal else readings[0]


def read_rows(hand: Hand, order: Order) -> tuple[Strength, ...]:
    """Returns the strengths of front, middle and back.

    They are out of order only if no reading of the jokers is legal.
    """
    first, second, third = hand.rows
    if first.ranks[0] and second.ranks[0] and third.ranks[0]:  # no jokers
        return (
            strength(first.ranks, first.suited, order),
            strength(second.ranks, second.suited, order),
            strength(third.ranks, third.suited, order),
        )
    back = read_row(third, order)
    middle = read_row(second, order, back)
    return read_row(first, order, middle), middle, back


def fouled_row(rows: tuple[Strength, ...]) -> int | None:
    """The row that beats the one behind it, if any."""
    front, middle, back = rows
    if middle > back:
        return 1
    return 0 if front > middle else None


def finer_key(row: Strength) -> str | None:
    """The finer price key that fits this row, if one does."""
    if row.ranks[0] not in (ACE, 5):  # most rows, and quickly
        return None
    if row.category is Category.STRAIGHT_FLUSH:
        return _BY_RUN.get(row.ranks[:2])
    return _OF_ACES.get(row.category) if row.ranks[0] == ACE else None
