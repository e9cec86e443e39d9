"""Who pays whom, in the fewest payments."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from heapq import heappop, heappush
from typing import NamedTuple

from club.domain.money.tally import Tally, currencies, in_unit, owing

EXACT_UP_TO = 16  # the search doubles with each party


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: int
    currency: str


Lines = tuple[Payment, ...]


def fewest(balances: Tally) -> Lines:
    """Returns payments that clear the balances. They are the fewest that can, if `is_exact`."""
    balances = owing(balances)
    lines: list[Payment] = []
    for currency in currencies(balances):
        pairs, rest = _opposites(in_unit(balances, currency))
        groups = pairs + (_most_groups(rest) if len(rest) <= EXACT_UP_TO else [rest])
        lines += sorted(line for group in groups for line in _within(group, currency))
    return tuple(lines)


def is_exact(balances: Tally) -> bool:
    """Whether the parties are few enough to search every plan."""
    return all(len(_opposites(in_unit(owing(balances), unit))[1]) <= EXACT_UP_TO for unit in currencies(balances))


def through(host: str, balances: Tally) -> Lines:
    """Returns payments in which everyone pays the host, who then pays everyone."""
    others = sorted((unit, amount > 0, party) for (party, unit), amount in owing(balances).items() if party != host)
    lines = []
    for unit, is_owed, party in others:
        payer, payee = (host, party) if is_owed else (party, host)
        lines.append(Payment(payer, payee, abs(balances[party, unit]), unit))
    return tuple(lines)


def cleared_by(lines: Iterable[Payment]) -> Tally:
    """Returns the balances that these payments would bring to zero."""
    balances: Tally = Counter()
    for payer, payee, amount, currency in lines:
        balances[payer, currency] -= amount
        balances[payee, currency] += amount
    return balances


def netted(lines: Iterable[tuple[str, str, int, str]]) -> Lines:
    """Nets the lines to at most one between any two parties in a currency, in order of currency and name."""
    owed: dict[tuple[str, str, str], int] = {}
    for payer, payee, amount, currency in lines:
        if payer != payee:
            net = amount + owed.pop((currency, payer, payee), 0) - owed.pop((currency, payee, payer), 0)
            owed[(currency, payer, payee) if net > 0 else (currency, payee, payer)] = abs(net)
    return tuple(Payment(payer, payee, n, unit) for (unit, payer, payee), n in sorted(owed.items()) if n)


def _opposites(amounts: Mapping[str, int]) -> tuple[list[dict[str, int]], dict[str, int]]:
    """Returns the pairs of parties who cancel, and the rest. Some shortest plan always has those pairs."""
    pairs, rest, waiting = [], dict[str, int](), dict[int, list[str]]()
    for party, amount in sorted(amounts.items()):
        if waiting.get(-amount):
            other = waiting[-amount].pop(0)
            pairs.append({party: amount, other: rest.pop(other)})
        else:
            rest[party] = amount
            waiting.setdefault(amount, []).append(party)
    return pairs, rest


def _most_groups(amounts: Mapping[str, int]) -> list[dict[str, int]]:
    """Splits the parties into the most groups that each sum to zero.

    A group of n takes n - 1 payments, so the most groups make the fewest.
    """
    parties = list(amounts)
    sums = [0]
    for amount in amounts.values():
        sums += [total + amount for total in sums]
    bits = [1 << at for at in range(len(parties))]
    most = [0] * len(sums)  # by set of parties: the most groups of zero sum within it
    for subset in range(1, len(sums)):
        most[subset] = max([most[subset ^ bit] for bit in bits if subset & bit])
        if sums[subset] == 0:
            most[subset] += 1
    groups: list[dict[str, int]] = []
    subset = len(sums) - 1
    while subset:
        if sums[subset] == 0:
            groups.append({})
        bit = max((bit for bit in bits if subset & bit), key=lambda bit: most[subset ^ bit])
        party = parties[bits.index(bit)]
        groups[-1][party] = amounts[party]
        subset ^= bit
    return groups


def _within(group: Mapping[str, int], currency: str) -> Iterator[Payment]:
    """Yields payments from the largest debt to the largest credit. Both are kept as heaps, and so below zero."""
    debts = sorted((amount, party) for party, amount in group.items() if amount < 0)
    credits = sorted((-amount, party) for party, amount in group.items() if amount > 0)
    while debts and credits:  # they run out together, unless the balances were edited; `verify` says where
        debt, payer = heappop(debts)
        credit, payee = heappop(credits)
        amount = min(-debt, -credit)
        if debt + amount:
            heappush(debts, (debt + amount, payer))
        if credit + amount:
            heappush(credits, (credit + amount, payee))
        yield Payment(payer, payee, amount, currency)
