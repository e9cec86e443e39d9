"""Seats a field of players at tables, round after round, with few repeated meetings and fair turns at sitting out."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from engine import Refusal
from engine.wording.messages import msg

MOST_PLAYERS, MOST_ROUNDS = 200, 50
_TRIES = 2000  # swaps, for each seat of each round
_MOST_TRIES = 600_000
_HOT, _COOL, _COLD = 0.4, 0.12, 0.002  # a swap that adds this much to the cost is made about one time in three


class Round(NamedTuple):
    """Who sits at each table, and who sits out."""

    tables: tuple[tuple[str, ...], ...]
    sitting_out: tuple[str, ...] = ()


def draw(
    names: Sequence[str], rounds: int, seats: int = 4, played: Sequence[Round] = (), best_first: Sequence[str] = ()
) -> list[Round]:
    """Draws rounds to follow those `played`. The same arguments give the same draw.

    Given the standings, `best_first`, like sits with like as far as that repeats no more meetings, and the leader is at
    the first table. Whoever is not in the standings counts as last.
    """
    if not 2 <= len(names) <= MOST_PLAYERS:
        raise Refusal(msg("a draw takes 2 to {most} players; name them as Ann, Ben, Cho, Dao", most=MOST_PLAYERS))
    rng, seats = random.Random(13), min(seats, len(names))
    order = [*(name for name in best_first if name in names), *(name for name in names if name not in best_first)]
    drawn: list[Round] = []
    for _ in range(rounds):
        out = _sitting_out(order, len(names) % seats, [*played, *drawn], rng)
        playing = [name for name in order if name not in out]
        drawn.append(Round(tuple(tuple(playing[at : at + seats]) for at in range(0, len(playing), seats)), out))
    if len(names) < 2 * seats:
        return drawn
    tries = min(_TRIES * len(names) * rounds, _MOST_TRIES)
    if not best_first:
        return _improved(drawn, order, meetings(played), False, tries, rng)
    for at in range(rounds):  # one by one, since the standings are those of the next round
        (drawn[at],) = _improved([drawn[at]], order, meetings([*played, *drawn[:at]]), True, tries // rounds, rng)
    return drawn


def meetings(rounds: Iterable[Round]) -> Counter[frozenset[str]]:
    """Counts how often each two players share a table."""
    return Counter(frozenset(two) for one in rounds for table in one.tables for two in combinations(table, 2))


def repeats(drawn: Sequence[Round], played: Sequence[Round] = ()) -> int:
    """Counts the meetings of a draw that are not the first of those two players."""
    return meetings(drawn).total() - len(meetings(drawn).keys() - meetings(played).keys())


def _sitting_out(names: Sequence[str], count: int, before: Sequence[Round], rng: random.Random) -> tuple[str, ...]:
    """Chooses those who have sat out least, and if it can, not who did so last."""
    turns = Counter(name for one in before for name in one.sitting_out)
    last = before[-1].sitting_out if before else ()
    return tuple(sorted(names, key=lambda name: (turns[name], name in last, rng.random()))[:count])


def _improved(
    rounds: Sequence[Round],
    order: Sequence[str],
    before: Mapping[frozenset[str], int],
    by_order: bool,
    tries: int,
    rng: random.Random,
) -> list[Round]:
    """Swaps players between a round's tables, by simulated annealing, and returns the best seating that it saw."""
    tables = [[[order.index(name) for name in table] for table in one.tables] for one in rounds]
    counts = Counter(before) + meetings(rounds)
    met = [[counts[frozenset((one, other))] for other in order] for one in order]
    # A first meeting is free, and each later one costs a little more, so that repeats are spread about.
    again = [0.0, *(1 + times / 20 for times in range(max(counts.values()) + len(rounds)))]
    seats = len(tables[0][0])
    a_place = 0.2 / (seats * len(order)) if by_order else 0  # all the places apart in a swap cost less than one repeat

    def cost(player: int, table: list[int], chair: int, has_met: int) -> float:
        """What it costs that a player is in that chair. `has_met` is 1 if they are already."""
        times = met[player]
        return sum(
            [again[times[it] - has_met] + a_place * abs(player - it) for at, it in enumerate(table) if at != chair]
        )

    def sit(player: int, table: list[int], chair: int) -> None:
        gone = table[chair]
        for other in table:
            if other != gone:
                met[gone][other] = met[other][gone] = met[gone][other] - 1
                met[player][other] = met[other][player] = met[player][other] + 1
        table[chair] = player

    # Without an order, the cost starts as that of the repeats, and nothing is better than none.
    total = least = sum(sum(again[before.get(two, 0) : times]) for two, times in counts.items())
    best = None  # while the present seating is the best
    for step in range(tries):
        if total < 0.5 and not by_order:
            break
        one, other = rng.sample(rng.choice(tables), 2)
        here, there = rng.randrange(seats), rng.randrange(seats)
        going, coming = one[here], other[there]
        more = cost(going, other, there, 0) + cost(coming, one, here, 0)
        more -= cost(going, one, here, 1) + cost(coming, other, there, 1)
        heat = _HOT * ((_COLD if by_order else _COOL) / _HOT) ** (step / tries)
        if more <= 0 or rng.random() < math.exp(-more / heat):
            total += more
            if total < least + 1e-9:
                best, least = None, total
            elif best is None:
                best = [[table.copy() for table in its_tables] for its_tables in tables]
            sit(coming, one, here)
            sit(going, other, there)
    named = ([tuple(order[it] for it in table) for table in sorted(map(sorted, one))] for one in best or tables)
    return [one._replace(tables=tuple(new)) for one, new in zip(rounds, named, strict=True)]
