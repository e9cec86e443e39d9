"""Which cards lie in which row. It sees only where they are, never what they are, so it cannot hide a foul.

A row is a chain of cards, each beside the last. Every way of making three chains is priced, and the cheapest wins.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from club.photo.indices import Floats, Points

Sets = NDArray[np.int64]  # each is a set of cards, one bit for each
Row = tuple[int, ...]

_CLOSE_CALL = 0.7  # Another way that costs less than this much more could be the true one.
_FAR_BETTER = 3.0


@dataclass(frozen=True)
class Rows:
    """The likeliest rows of some cards, and what is in doubt about them."""

    rows: tuple[Row, ...]  # front, middle and back, as numbers of the cards given
    unsure: frozenset[int]  # could as well be in another row
    sizes_seen: tuple[int, ...]  # empty, unless the cards plainly lie in rows of other sizes
    is_ordered: bool  # the front is at one end, so the middle is known


def find_rows(centres: Sequence[complex], downs: Sequence[complex]) -> Rows:
    """Parts 3 to 13 cards into rows. `downs` are their heights, pointing either way. With under 13, some are short."""
    places, count = np.array(centres), len(centres)
    ways, fits = _ways(count)
    chains = _chain_costs(_link_costs(places, np.array(downs)))
    costs = chains[ways].sum(axis=1)
    allowed = np.where(fits, costs, np.inf)
    best, freest = int(allowed.argmin()), int(costs.argmin())

    rivals = ways[allowed < allowed[best] + _CLOSE_CALL]
    is_other = costs[freest] < allowed[best] - _FAR_BETTER
    unsure = {card for rival in [*rivals, *([ways[freest]] if is_other else [])] for card in _moved(ways[best], rival)}
    rows, is_ordered = _front_first([_members(row) for row in ways[best]], places / _mean(np.array(downs)))
    if not is_ordered:
        unsure |= {*rows[1], *rows[2]}
    if len(rows[2]) <= 3:  # the back may be the front
        unsure |= {*rows[0], *rows[2]}
    seen = tuple(sorted(int(row).bit_count() for row in ways[freest])) if is_other else ()
    return Rows(_left_to_right(rows, places, np.array(downs)), frozenset(unsure), seen, is_ordered)


def neighbours(centres: Sequence[complex], downs: Sequence[complex]) -> NDArray[np.bool_]:
    """For each two cards, whether they lie as two in one row do: level, alike in size, and turned much the same."""
    rise, run, turn = _steps(np.array(centres), np.array(downs))
    larger = np.abs(np.log(np.abs(np.divide.outer(downs, downs))))
    return np.asarray((run > 0.02) & (run < 1.7) & (rise < 0.2 + 0.25 * run) & (np.abs(turn) < 0.55) & (larger < 0.28))


def gaps(centres: Sequence[complex], downs: Sequence[complex]) -> Floats:
    """For each two cards, roughly how much table lies between them, in cards' heights, and more if their rows cross."""
    places, turns = np.array(centres), np.array(downs)
    rise, run, _ = _steps(places, turns)
    close = np.abs(np.subtract.outer(places, places)) < 0.7 * np.abs(turns)
    _, _, turn = _steps(places, np.sqrt(close @ turns**2))  # a fan's cards all count as its middle one
    between = np.hypot(np.maximum(rise - 1, 0), np.maximum(run - 0.7, 0))
    return np.asarray(between + 0.1 * (rise + run) + 0.6 * np.abs(turn))


def _steps(places: Points, downs: Points) -> tuple[Floats, Floats, Floats]:
    """From each card to each other: how far up or down, how far sideways, both in cards' heights, and the turn."""
    turn = np.angle((downs[None] / downs[:, None]) ** 2) / 2
    between = downs[:, None] * np.exp(0.5j * turn) * np.sqrt(np.abs(downs[None] / downs[:, None]))
    step = (places[None] - places[:, None]) / between
    return np.abs(step.real), np.abs(step.imag), turn


def _link_costs(places: Points, downs: Points) -> Floats:
    """Prices each two cards as neighbours: little for a step sideways, much for a step up or a sharp turn."""
    rise, run, turn = _steps(places, downs)
    return np.asarray(5 * run + 4 * np.log1p((rise / (0.14 + 0.2 * run)) ** 2) + 4 * np.log1p((turn / 0.6) ** 2))


def _chain_costs(links: Floats) -> Floats:
    """For every set of the cards, the cheapest chain through them (Held and Karp)."""
    count = len(links)
    sets = np.arange(1 << count)
    ending = np.full((1 << count, count), np.inf)
    ending[1 << np.arange(count), np.arange(count)] = 0
    for size in range(2, count + 1):
        of_size = sets[np.bitwise_count(sets) == size]
        for last in range(count):
            holding = of_size[(of_size >> last) & 1 == 1]
            ending[holding, last] = (ending[holding ^ (1 << last)] + links[last]).min(axis=1)
    return np.asarray(ending.min(axis=1))


@cache
def _ways(count: int) -> tuple[Sets, NDArray[np.bool_]]:
    """Every way of parting the cards into three rows, once each, and whether it fits 3, 5 and 5."""
    ways = np.array([[1, 0, 0]])
    for card in range(1, count):
        ways = np.concatenate([ways + (row << card) for row in np.eye(3, dtype=np.int64)])
    ways = ways[(ways[:, 1] > ways[:, 2]) & (ways[:, 2] > 0)]
    return ways, np.asarray((np.sort(np.bitwise_count(ways)) <= (3, 5, 5)).all(axis=1))


def _mean(downs: Points) -> complex:
    """The way that the cards lie, to one end or the other."""
    return complex(np.sqrt((downs**2).mean()))


def _members(cards: int) -> Row:
    return tuple(card for card in range(int(cards).bit_length()) if cards >> card & 1)


def _moved(way: Sets, rival: Sets) -> list[int]:
    """The cards that the rival takes away from most of their row."""
    return [card for row in way for card in _members(row & ~max(rival, key=lambda other: int(row & other).bit_count()))]


def _front_first(rows: list[Row], places: Points) -> tuple[list[Row], bool]:
    """Orders the rows, and tells if that is sure. The two farthest apart are the ends; the shorter is the front."""

    def apart(one: Row, other: Row) -> float:
        step = places[list(one)].mean() - places[list(other)].mean()
        return float(np.hypot(step.real, 0.45 * step.imag))  # stacked rows need not be centred

    ends = max(combinations(rows, 2), key=lambda pair: apart(*pair))
    front = min(ends, key=len)
    is_at_an_end = len(front) <= 3
    if not is_at_an_end:
        front = min(rows, key=len)
    middle, back = sorted((row for row in rows if row != front), key=lambda row: apart(front, row))
    return [front, middle, back], is_at_an_end and apart(front, back) > 1.15 * apart(front, middle)


def _left_to_right(rows: list[Row], places: Points, downs: Points) -> tuple[Row, ...]:
    """Sorts each row as its player sees it, with the front farthest away; rows side by side, as the picture does."""
    down = _mean(downs)
    towards = (places[list(rows[2])].mean() - places[list(rows[0])].mean()) / down
    is_stacked = abs(towards.real) > abs(towards.imag)
    if (towards.real if is_stacked else down.imag) < 0:
        down = -down
    return tuple(tuple(sorted(row, key=lambda card: -(places[card] / down).imag)) for row in rows)
