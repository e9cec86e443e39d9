"""Simulated opponents: dealt from the cards that remain, and laid well, hundreds at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from engine.advice.tables import (
    EIGHTS,
    FIVE_BITS,
    FIVES,
    FRONTS,
    MIDDLES,
    PLACE,
    THREES,
    WILD,
    Array,
    front_kind,
    long_kind,
    multisets,
    others,
    rank_of,
    ranking_for,
    royalties,
    subsets,
    worths,
)
from engine.cards import HAND_SIZE, JOKER, SUITS, Card
from engine.ranking import Category
from engine.rules.rule_set import Rules

SEED = 13
_BATCH = 48  # hands at a time, so that the work stays in the processor's cache

# For front, middle and back: the share of well-laid rows that are below each category, roughly.
_SHARE_BELOW = (
    (0, 0.50, 0.99, 0.99, 1, 1, 1, 1, 1, 1, 1),
    (0, 0.05, 0.50, 0.72, 0.81, 0.92, 0.985, 0.999, 1, 1, 1),
    (0, 0.00, 0.03, 0.17, 0.18, 0.35, 0.64, 0.955, 0.988, 1, 1),
)


@dataclass(frozen=True, eq=False)
class _Taste:
    """What an opponent expects a row to earn. It lays a hand for the highest sum."""

    rows: Array  # by row and order
    rest: Array  # by multiset of eight ranks: the most that they make as middle and front
    rest_middle: Array  # the order of that middle


def deal_opponents(left: Sequence[Card], rules: Rules, opponents: int, tables: int) -> Array:
    """Deals and lays opponents' hands, and returns their orders by table, opponent and row.

    The same cards give the same tables.
    """
    deck = np.array(sorted((rank_of(card), SUITS.find(card.suit)) for card in left), np.int8)
    shuffles = np.random.default_rng(SEED).random((tables, len(deck))).argsort(axis=1)
    hands = deck[np.sort(shuffles[:, : opponents * HAND_SIZE].reshape(-1, HAND_SIZE))]
    return lay_well(hands[..., 0], hands[..., 1], rules).reshape(tables, opponents, 3)


def lay_well(ranks: Array, suits: Array, rules: Rules) -> Array:
    """Lays many hands, never as a foul, and returns their orders by hand and row. Each hand's ranks are sorted."""
    holds = (suits[:, None, :] == np.arange(4)[:, None]) | (ranks == WILD)[:, None, :]
    off_suit = (~holds @ (1 << np.arange(HAND_SIZE))).astype(np.int16)
    batches = range(0, len(ranks), _BATCH)
    return np.concatenate([_lay(ranks[at : at + _BATCH], off_suit[at : at + _BATCH], rules) for at in batches])


def _lay(ranks: Array, off_suit: Array, rules: Rules) -> Array:
    """Picks three promising long rows for each hand, then tries every way to lay the rest."""
    taste, best = _taste(rules), ranking_for(rules).best
    places = PLACE[:, ranks].transpose(1, 0, 2).reshape(len(ranks), -1).astype(np.float32)
    fives, eights, threes = ((places[:, : len(weights)] @ weights).astype(np.intp) for weights in _WEIGHTS)
    suited = np.zeros(fives.shape, bool)
    for suit in range(4):
        suited |= (FIVE_BITS & off_suit[:, suit, None]) == 0
    longs, fronts = best.take(long_kind(fives, suited)), best.take(front_kind(threes))

    # The table of what eight cards make sees no flush, so the best flush is always tried. The strongest
    # row is too, since it always leaves a legal hand.
    promise = taste.rows[2].take(longs) + taste.rest.take(eights)
    legal = taste.rest_middle.take(eights) <= longs
    picks = np.stack([(promise * legal).argmax(1), (promise * suited).argmax(1), longs.argmax(1)], axis=1)

    hand = np.arange(len(ranks))[:, None, None]
    picked, other, front = (
        longs[hand, picks[..., None]],
        longs[hand, MIDDLES[picks]],
        fronts[hand, FRONTS[picks]],
    )
    rows = np.stack([front, np.minimum(picked, other), np.maximum(picked, other)]).reshape(3, len(ranks), -1)
    earns = sum(taste.rows[row].take(rows[row]) for row in range(3)) * (rows[0] <= rows[1])
    return rows[:, np.arange(len(ranks)), earns.argmax(1)].T


def _weights(chosen: Array) -> Array:
    """A matrix that numbers these subsets of many hands in one product."""
    weights = np.zeros((chosen.shape[1], HAND_SIZE, len(chosen)), np.float32)
    for at in range(chosen.shape[1]):
        weights[at, chosen[:, at], np.arange(len(chosen))] = 1
    return weights.reshape(-1, len(chosen))


_WEIGHTS = tuple(_weights(chosen) for chosen in (FIVES, EIGHTS, THREES))


@lru_cache(maxsize=8)
def _taste(rules: Rules) -> _Taste:
    table = ranking_for(rules)
    categories = table.categories
    share = np.zeros(len(categories))  # of its own category, how much each row beats
    for category in Category:
        own = categories == category
        share[own] = np.linspace(0, 1, own.sum())
    below = np.array(_SHARE_BELOW)
    wins = below[:, categories] + np.diff(below)[:, categories] * share
    rows = (1 + 1000 * wins * (np.minimum(worths(rules)[:, :-1], 100) + 1)).astype(np.int32)
    if rules.has_royalties:
        rows += 1000 * np.minimum(royalties(rules)[:, :-1], 100)

    eights = multisets(WILD + 1 if rules.deck[JOKER] else WILD, 8)
    eights = np.ascontiguousarray((eights[-1, 0] - eights)[::-1, ::-1].T)  # now in the order of `number`
    places = PLACE[:5].astype(np.int16).take(eights, axis=1)
    rest, rest_middle = np.zeros(eights.shape[1], np.int32), np.zeros(eights.shape[1], np.int16)
    for five, three in zip(subsets(8, 5), others(subsets(8, 5), 8), strict=True):
        middle = table.best.take(long_kind(places[range(5), five].sum(0, np.int16), False))
        front = table.best.take(front_kind(places[range(3), three].sum(0, np.int16)))
        earns = (rows[1].take(middle) + rows[0].take(front)) * (front <= middle)
        rest_middle += (middle - rest_middle) * (earns > rest)
        np.maximum(rest, earns, out=rest)
    return _Taste(rows, rest, rest_middle)
