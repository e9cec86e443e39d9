"""A party's statement: each session and money entry with a running balance, and then whom to pay."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from club.domain.books.kinds import Kind
from club.domain.books.settlement import Settlement
from club.domain.books.transactions import NamedEntry


class StatementLine(NamedTuple):
    day: date
    what: str
    currency: str
    amount: int
    player: str  # whose it was, of those who share a purse
    balance: int = 0


class Statement(NamedTuple):
    party: str
    rows: Sequence[StatementLine]
    settlement: Settlement  # the party's lines, and their bill for their last evening

    @property
    def name(self) -> str:
        return self.settlement.parties.label(self.party)

    @property
    def is_shared(self) -> bool:
        return self.party in self.settlement.parties.purses


def statement_lines(
    players: Sequence[str], sessions: Iterable[StatementLine], entries: Iterable[NamedEntry]
) -> list[StatementLine]:
    """Returns the sessions' lines and those players' entries by day, each with its running balance.

    Opening balances come first, whenever they were typed. On any one day, the sessions come before the entries.
    """
    openings, rest = list[StatementLine](), list(sessions)
    for found in entries:
        for player in players:
            if (player, found.currency) in found.effect:
                amount = 0 if found.struck else found.effect[player, found.currency]
                line = StatementLine(found.day, found.numbered, found.currency, amount, player)
                group = openings if found.kind is Kind.OPENING else rest
                group.append(line)
    balances: Counter[str] = Counter()
    lines = []
    by_day = attrgetter("day")
    for line in sorted(openings, key=by_day) + sorted(rest, key=by_day):
        balances[line.currency] += line.amount
        lines.append(line._replace(balance=balances[line.currency]))
    return lines
