"""The engine's ranking as arrays. Every entry comes from `engine.ranking`, so the two cannot drift apart.

A *kind* numbers a row by its ranks and whether it is suited. An *order* numbers a strength, so that
rows compare as integers.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import chain, combinations, combinations_with_replacement
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.cards import HAND_SIZE, JOKER, Card
from engine.ranking import Order, Strength, strength
from engine.rules.rule_set import Rules

Array = NDArray[Any]

WILD = 13  # ranks are 0 to 12 here, and a joker sorts after them
FOUL = -1  # the order of each row of a foul

# Summed over sorted ranks, PLACE[position, rank] numbers every multiset without gaps.
PLACE = np.array([[comb(rank + at, at + 1) for rank in range(WILD + 1)] for at in range(8)], np.int32)
_FRONT_KINDS = 2 * comb(WILD + 5, 5)


def rank_of(card: Card) -> int:
    """Returns a card's rank as these arrays number it."""
    return card.rank - 2 if card.rank else WILD


def subsets(cards: int, size: int) -> Array:
    """Returns every way to choose `size` positions among so many cards."""
    return np.array(list(combinations(range(cards), size)))


def others(chosen: Array, cards: int) -> Array:
    """Returns, for each subset, the positions that it leaves."""
    left = np.ones((len(chosen), cards), bool)
    np.put_along_axis(left, chosen, False, axis=1)
    return left.nonzero()[1].reshape(len(chosen), -1)


def bits(positions: Array) -> Array:
    """Returns each subset of positions as a number, with one bit for each."""
    return np.asarray((1 << positions).sum(axis=-1), np.int16)


def multisets(ranks: int, size: int) -> Array:
    """Returns every sorted choice of `size` ranks, which may repeat."""
    every = chain.from_iterable(combinations_with_replacement(range(ranks), size))
    return np.fromiter(every, np.int8).reshape(comb(ranks + size - 1, size), size)


def number(ranks: Array) -> Array:
    """The number of each sorted multiset along the last axis."""
    return np.asarray(sum(PLACE[at].take(ranks[..., at]) for at in range(ranks.shape[-1])))


def long_kind(multiset: Array, suited: Array | bool) -> Array:
    """Returns the kinds of five-card rows, from the `number` of their ranks."""
    return np.asarray(multiset * 2 + suited)


def front_kind(multiset: Array) -> Array:
    """Returns the kinds of fronts, from the `number` of their ranks."""
    return multiset + _FRONT_KINDS


FIVES, THREES = subsets(HAND_SIZE, 5), subsets(HAND_SIZE, 3)
EIGHTS = others(FIVES, HAND_SIZE)
FIVE_BITS, THREE_BITS = bits(FIVES), bits(THREES)
SUBSET_OF_BITS = np.zeros(1 << HAND_SIZE, np.intp)
SUBSET_OF_BITS[FIVE_BITS], SUBSET_OF_BITS[THREE_BITS] = np.arange(len(FIVES)), np.arange(len(THREES))
# All 72,072 arrangements: for each of the 1,287 backs, the 56 ways to split the other eight cards.
MIDDLES = SUBSET_OF_BITS[bits(EIGHTS[:, subsets(8, 5)])]
FRONTS = SUBSET_OF_BITS[((1 << HAND_SIZE) - 1) ^ FIVE_BITS[:, None] ^ FIVE_BITS[MIDDLES]]


@dataclass(frozen=True, eq=False)
class Ranking:
    """The order of every kind of row, under one rule set's way of comparing them."""

    strengths: list[Strength]  # by order
    order: dict[Strength, int]
    best: Array  # by kind: the order of its strongest reading
    readings: Array  # every `kind * len(strengths) + order` that can be read, sorted

    @cached_property
    def categories(self) -> Array:
        """The category of each order."""
        return np.array([row.category for row in self.strengths])

    def read(self, kinds: Array, ceilings: Array) -> Array:
        """Each row's strongest reading that does not beat its ceiling, or `FOUL`."""
        orders = self.best[kinds]
        over = orders > ceilings
        found = np.where(over, FOUL, orders)
        if len(self.readings):
            base = kinds[over] * len(self.strengths)
            below = self.readings[self.readings.searchsorted(base + ceilings[over], "right") - 1] - base
            found[over] = np.where((below >= 0) & (below <= ceilings[over]), below, FOUL)
        return found


@cache
def _plain_ranking(by: Order) -> Ranking:
    fives, threes = multisets(WILD, 5), multisets(WILD, 3)
    kinds = np.concatenate(
        [long_kind(number(fives), False), long_kind(number(fives), True), front_kind(number(threes))]
    )
    found = [
        strength(tuple(ranks), suited, by)
        for group, suited in ((fives, False), (fives, True), (threes, False))
        for ranks in (group + 2).tolist()
    ]
    strengths = sorted(set(found))
    order = {row: at for at, row in enumerate(strengths)}
    best = np.zeros(_FRONT_KINDS + comb(WILD + 3, 3), np.int16)
    best[kinds] = [order[row] for row in found]
    return Ranking(strengths, order, best, np.empty(0, np.int64))


@cache
def ranking(by: Order, jokers: int) -> Ranking:
    """Returns the ranking of rows that have up to so many jokers."""
    plain = _plain_ranking(by)
    if not jokers:
        return plain
    kinds, orders = [], []
    for size in (3, 5):
        for wild in range(1, min(jokers, size) + 1):
            real, stand_ins = multisets(WILD, size - wild), multisets(WILD, wild)
            real, stand_ins = real.repeat(len(stand_ins), 0), np.tile(stand_ins, (len(real), 1))
            held = number(np.hstack([real, np.full_like(stand_ins, WILD)]))
            read = number(np.sort(np.hstack([real, stand_ins])))
            if size == 3:
                kinds.append(front_kind(held))
                orders.append(plain.best[front_kind(read)])
                continue
            for suited, read_suited in ((False, False), (True, False), (True, True)):
                kinds.append(long_kind(held, suited))
                orders.append(plain.best[long_kind(read, read_suited)])
    kind, order = np.concatenate(kinds), np.concatenate(orders)
    best = plain.best.copy()
    np.maximum.at(best, kind, order)
    return Ranking(plain.strengths, plain.order, best, np.sort(kind.astype(np.int64) * len(plain.strengths) + order))


def ranking_for(rules: Rules) -> Ranking:
    return ranking(rules.order, rules.deck[JOKER])


@lru_cache(maxsize=16)
def worths(rules: Rules) -> Array:
    """Returns what a row is worth, by row and order. The last column is for `FOUL`, which prices nothing."""
    return _by_row_and_order(rules.worth, rules)


@lru_cache(maxsize=16)
def royalties(rules: Rules) -> Array:
    """Returns what a row collects, by row and order. A foul collects nothing."""
    return _by_row_and_order(rules.royalty, rules)


def _by_row_and_order(price: Callable[[int, Strength], tuple[int, str]], rules: Rules) -> Array:
    strengths = _plain_ranking(rules.order).strengths
    # A price depends on no more than the category and the two leading ranks.
    leads = [(row.category, row.ranks[:2]) for row in strengths]
    prices = {lead: [price(row, Strength(*lead))[0] for row in range(3)] for lead in set(leads)}
    return np.array([*map(prices.__getitem__, leads), [0, 0, 0]], np.int64).T.copy()
