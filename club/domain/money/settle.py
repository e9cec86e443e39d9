"""Who pays whom, in the fewest payments."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from typing import NamedTuple

from club.domain.money.tally import Tally, currencies, in_unit, owing
from engine.messages import msg

EXACT_UP_TO = 16  # the search doubles with each party


class Payment(NamedTuple):
    payer: str
    payee: str
    amount: int
    currency: str


class Plan(NamedTuple):
    payments: tuple[Payment, ...]
    fewest: bool = True  # False when there are too many parties to be sure

    @property
    def caveats(self) -> list[str]:
        if self.fewest:
            return []
        return [
            msg("With more than {most} parties this plan is only good, and may not be the shortest.", most=EXACT_UP_TO)
        ]


def plan(balances: Tally, agreed: Sequence[Payment] = (), via: str | None = None) -> Plan:
    """Payments that clear the balances.

    `agreed` is what is left of a plan that people have begun to pay. In each currency that it still
    clears exactly, it stands, since several plans can be equally short.
    """
    balances = owing(balances)
    payments, fewest = list[Payment](), True
    for currency in currencies(balances):
        amounts = in_unit(balances, currency)
        kept = [payment for payment in agreed if payment.currency == currency]
        if via is not None:
            payments += _through(via, amounts, currency)
            continue
        pairs, rest = _opposites(amounts)
        exact = len(rest) <= EXACT_UP_TO
        fewest &= exact
        if in_unit(owing(cleared_by(kept)), currency) != amounts:
            groups = pairs + (_most_groups(rest) if exact else [rest])
            kept = sorted(payment for group in groups for payment in _within(group, currency))
        payments += kept
    return Plan(tuple(payments), fewest)


def cleared_by(payments: Iterable[Payment]) -> Tally:
    """The balances that these payments would bring to zero."""
    balances: Tally = Counter()
    for payer, payee, amount, currency in payments:
        balances[payer, currency] -= amount
        balances[payee, currency] += amount
    return balances


def after_paying(payments: Iterable[Payment], paid: Iterable[Payment]) -> list[Payment]:
    """The plan with some lines paid, in whole or in part."""
    sums: Counter[tuple[str, str, str]] = Counter()
    for payer, payee, amount, currency in paid:
        sums[payer, payee, currency] += amount
    left = (Payment(payer, payee, n - sums[payer, payee, unit], unit) for payer, payee, n, unit in payments)
    return [payment for payment in left if payment.amount > 0]


def _through(host: str, amounts: Mapping[str, int], currency: str) -> Iterator[Payment]:
    for party, amount in sorted(amounts.items(), key=lambda pair: (pair[1] > 0, pair[0])):
        if party != host:
            yield (Payment(party, host, -amount, currency) if amount < 0 else Payment(host, party, amount, currency))


def _opposites(amounts: Mapping[str, int]) -> tuple[list[dict[str, int]], dict[str, int]]:
    """Two parties who cancel can always be paired in some shortest plan."""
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
    """A group of n that sums to zero takes n - 1 payments, so the most groups make the fewest."""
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
    """The largest debt goes to the largest credit, again and again. Both are kept as heaps, and so below zero."""
    debts = sorted((amount, party) for party, amount in group.items() if amount < 0)
    credits = sorted((-amount, party) for party, amount in group.items() if amount > 0)
    while debts and credits:  # they run out together, unless the balances were edited; `verify` says where
        (debt, payer), (credit, payee) = heappop(debts), heappop(credits)
        amount = min(-debt, -credit)
        if debt + amount:
            heappush(debts, (debt + amount, payer))
        if credit + amount:
            heappush(credits, (credit + amount, payee))
        yield Payment(payer, payee, amount, currency)
