"""How strong a row is, and how a hand's jokers are read."""

from bisect import bisect_right
from enum import IntEnum
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from engine.cards import ACE, RANKS, Hand, Row


class Category(IntEnum):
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
    """Rows compare as these tuples do. A front's is shorter, so a middle that matches it is stronger."""

    category: Category
    ranks: tuple[int, ...]  # those that make the category, then the others from the top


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
    Category.PAIR: "pair_of_aces",
    Category.TRIPS: "three_aces",
    Category.FULL_HOUSE: "aces_full",
    Category.QUADS: "four_aces",
    Category.STRAIGHT_FLUSH: "royal_flush",
}


@cache
def is_run(ranks: tuple[int, ...]) -> bool:
    """Whether ranks, lowest first, are consecutive. An ace is high or low, and nothing wraps."""
    if ranks[-1] == ACE and ranks[0] == 2:
        ranks = (1, *ranks[:-1])
    return ranks[-1] - ranks[0] == len(ranks) - 1 == len(set(ranks)) - 1


@cache
def strength(ranks: tuple[int, ...], suited: bool, wheel: str) -> Strength:
    """The strength of three or five ranks, lowest first and without jokers."""
    sets = sorted([(ranks.count(rank), rank) for rank in set(ranks)], reverse=True)
    category = _BY_SETS[tuple([count for count, _ in sets if count > 1])]
    if len(sets) == 5 and is_run(ranks):
        order = (5, 4, 3, 2, 1) if ranks == _WHEEL and wheel == "lowest" else ranks[::-1]
        return Strength(Category.STRAIGHT_FLUSH if suited else Category.STRAIGHT, order)
    if suited and len(ranks) == 5 and category < Category.FLUSH:
        return Strength(Category.FLUSH, ranks[::-1])
    return Strength(category, tuple([rank for _, rank in sets]))


@lru_cache(maxsize=4096)
def _joker_readings(ranks: tuple[int, ...], suited: bool, wheel: str) -> tuple[Strength, ...]:
    jokers = ranks.count(0)
    found = {
        strength(tuple(sorted(ranks[jokers:] + chosen)), in_suit, wheel)
        for chosen in combinations_with_replacement(RANKS, jokers)
        for in_suit in {suited, False}
    }
    return tuple(sorted(found))


def read_row(row: Row, wheel: str, ceiling: Strength | None = None) -> Strength:
    """The row's strongest reading that does not beat `ceiling`, or its weakest if they all do."""
    if row.ranks[0]:
        return strength(row.ranks, row.suited, wheel)
    readings = _joker_readings(row.ranks, row.suited, wheel)
    if ceiling is None:
        return readings[-1]
    legal = bisect_right(readings, ceiling)
    return readings[legal - 1] if legal else readings[0]


def read_rows(hand: Hand, wheel: str) -> tuple[Strength, ...]:
    """Front, middle and back. They are out of order only if no reading of the jokers is legal."""
    back = read_row(hand.rows[2], wheel)
    middle = read_row(hand.rows[1], wheel, back)
    return read_row(hand.rows[0], wheel, middle), middle, back


def fouled_row(rows: tuple[Strength, ...]) -> int | None:
    """The row that beats the one behind it, if any."""
    front, middle, back = rows
    if middle > back:
        return 1
    return 0 if front > middle else None


def finer_key(row: Strength) -> str | None:
    """The finer price key that fits this row, if one does."""
    if row.ranks[0] != ACE or (row.category is Category.STRAIGHT_FLUSH and row.ranks[1] != 13):
        return None
    return FINER_KEYS.get(row.category)
