"""All 72,072 ways to lay one hand, cut down to those worth simulating."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from engine.advice.tables import (
    FIVE_BITS,
    FIVES,
    FOUL,
    FRONTS,
    MIDDLES,
    THREE_BITS,
    THREES,
    WILD,
    Array,
    front_kind,
    long_kind,
    number,
    rank_of,
    ranking,
    royalties,
    worths,
)
from engine.cards import Card, Hand, Row
from engine.ranking import Category, is_run
from engine.rules.rule_set import Rules

_BACKS = np.arange(len(FIVES)).repeat(MIDDLES.shape[1])
_MIDDLES, _FRONTS = MIDDLES.ravel(), FRONTS.ravel()


@dataclass(frozen=True)
class Arrangements:
    """The ways to lay a hand, each a number below 72,072. A row is suited only where the typed cards prove it."""

    hand: Hand
    rules: Rules

    @cached_property
    def _cards(self) -> list[tuple[Card, str]]:
        """The cards by rank, each with what is known of its suit: the suit, its `f` row, or nothing."""
        known = []
        for at, row in enumerate(self.hand.rows):
            suit = max(card.suit for card in row.cards) or str(at)
            known += [(card, suit if row.marked and card.rank else card.suit) for card in row.cards]
        return sorted(known, key=lambda pair: (rank_of(pair[0]), pair[1]))

    @cached_property
    def _ranks(self) -> Array:
        return np.array([rank_of(card) for card, _ in self._cards])

    def _suited(self, subsets: Array) -> Array:
        suited = np.zeros(len(subsets), bool)
        for suit in {suit for _, suit in self._cards} - {""}:
            off = sum(1 << at for at, (card, other) in enumerate(self._cards) if card.rank and other != suit)
            suited |= (subsets & off) == 0
        return suited

    @cached_property
    def orders(self) -> Array:
        """Each row's order, by row and arrangement. A foul's front is `FOUL`."""
        table = ranking(self.rules.order, int((self._ranks == WILD).sum()))
        longs = long_kind(number(self._ranks[FIVES]), self._suited(FIVE_BITS))
        back = table.best[longs].take(_BACKS)
        middle = table.read(longs.take(_MIDDLES), back)
        return np.stack([table.read(front_kind(number(self._ranks[THREES])).take(_FRONTS), middle), middle, back])

    def unbeaten(self) -> Array:
        """The legal arrangements that no other matches or beats in every row, at no lower prices."""
        legal = np.flatnonzero(self.orders[0] != FOUL)
        rows = self.orders.take(legal, axis=1)
        prices = [worths(self.rules), *([royalties(self.rules)] if self.rules.has_royalties else [])]
        seen = [np.flatnonzero(np.bincount(rows[row])) for row in range(3)]
        if all((np.diff(price[row][seen[row]]) >= 0).all() for price in prices for row in range(3)):
            return np.asarray(legal[_frontier(rows)])  # a stronger row is never cheaper
        alike = np.zeros(len(legal), np.int64)  # the same for arrangements whose prices are all the same
        for price in prices:
            packed = sum(price[row].take(rows[row]) << (16 * row) for row in range(3))
            alike = alike * len(legal) + np.unique(packed, return_inverse=True)[1]
        groups = (np.flatnonzero(alike == kind) for kind in np.unique(alike))
        return np.concatenate([legal[group[_frontier(rows[:, group])]] for group in groups])

    def as_laid_specials(self) -> Iterator[int]:
        """An arrangement, legal if there is one, for each way to be all runs, all suited, or both."""
        if (self._ranks == WILD).any():
            return
        table = ranking(self.rules.order, 0)
        straights = table.categories[table.best[long_kind(number(self._ranks[FIVES]), False)]] == Category.STRAIGHT
        runs = self._all_rows(
            np.array([is_run(tuple(three)) for three in (self._ranks[THREES] + 2).tolist()]),
            straights,
        )
        suited = self._all_rows(self._suited(THREE_BITS), self._suited(FIVE_BITS))
        for fits in (runs & suited, suited, runs):
            if len(found := np.flatnonzero(fits)):
                yield int(found[self.orders[:, found].min(0).argmax()])

    @staticmethod
    def _all_rows(threes: Array, fives: Array) -> Array:
        return np.asarray(threes.take(_FRONTS) & fives.take(_MIDDLES) & fives.take(_BACKS))

    def laid(self, arrangement: int) -> Hand:
        """Returns that arrangement as a hand."""
        rows = (THREES[_FRONTS[arrangement]], FIVES[_MIDDLES[arrangement]], FIVES[_BACKS[arrangement]])
        return Hand(tuple(_row([self._cards[at] for at in row]) for row in rows))


def _row(known: list[tuple[Card, str]]) -> Row:
    ranks = [card.rank for card, _ in known]
    cards = sorted((card for card, _ in known), key=lambda card: (not card.rank, -ranks.count(card.rank), -card.rank))
    if all(card.suit or not card.rank for card in cards):
        return Row.of(cards)
    suits = {suit for card, suit in known if card.rank}
    return Row.of([Card(card.rank) for card in cards], marked=len(suits) == 1 and "" not in suits)


def _frontier(rows: Array) -> Array:
    """The columns that no other matches or beats in all three rows; one of each that are equal."""
    total = rows.sum(0, np.int32)
    left = np.arange(rows.shape[1])
    front, middle, back = rows
    kept = []
    while len(left):
        top = total.argmax()  # nothing that remains can beat the highest total
        kept.append(left[top])
        keep = np.flatnonzero((front > front[top]) | (middle > middle[top]) | (back > back[top]))
        left, total, front, middle, back = (column.take(keep) for column in (left, total, front, middle, back))
    return np.array(kept)
