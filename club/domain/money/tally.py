"""Sums of water and money, by party."""

from collections import Counter
from collections.abc import Iterable, Mapping

from club.domain.money.amounts import Stake

WATER = "water"

# By party and unit. A unit is `WATER` or a currency, so currencies never mix.
Tally = Counter[tuple[str, str]]


def tally(priced: Iterable[tuple[Mapping[str, int], Stake | None]]) -> Tally:
    """Sums water, and its money at each stake. Zeros are kept: to break even is not to be absent."""
    total: Tally = Counter()
    for water, stake in priced:
        for party, amount in water.items():
            total[party, WATER] += amount
            if stake:
                total[party, stake.currency] += amount * stake.amount
    return total


def plus(one: Tally, other: Tally) -> Tally:
    """Returns the sum of two tallies. Unlike `+`, it keeps what is zero or less."""
    total = one.copy()
    total.update(other)
    return total


def minus(one: Tally, other: Tally) -> Tally:
    """Returns the difference of two tallies. Unlike `-`, it keeps what is zero or less."""
    total = one.copy()
    total.subtract(other)
    return total


def in_unit(total: Tally, unit: str) -> dict[str, int]:
    return {party: amount for (party, its_unit), amount in total.items() if its_unit == unit}


def currencies(total: Tally) -> list[str]:
    return sorted({unit for _, unit in total} - {WATER})


def money_of(total: Tally, party: str) -> dict[str, int]:
    return {unit: total[party, unit] for unit in currencies(total) if (party, unit) in total}


def owing(total: Tally) -> Tally:
    """Returns only the money that is not zero."""
    return Counter({key: amount for key, amount in total.items() if amount and key[1] != WATER})


def from_the_top(amounts: Mapping[tuple[str, str], int]) -> Tally:
    """Returns the amounts in order of unit, and then from the highest."""
    return Counter(dict(sorted(amounts.items(), key=lambda item: (item[0][1], -item[1]))))
