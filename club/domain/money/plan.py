"""The club's one list of who pays whom, and how it follows the balances.

Paying a line changes no other line. When anything else moves money, the lines between the parties that it concerns are
netted with it, and everyone else's stay as they were. Each party's lines always sum to their balance.
"""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field, replace

from club.domain.money.settle import Lines, Payment, cleared_by, fewest, netted
from club.domain.money.tally import Tally, minus, owing, plus


@dataclass(frozen=True)
class OpenTable:
    """The lines of a table that is still being played. They are drawn apart, so that no other rests on them."""

    taken: Tally = field(default_factory=Tally)  # its money that is in the club's lines already, as a leaver's is
    lines: Lines = ()  # for the rest; they last until its money next moves


@dataclass(frozen=True)
class Plan:
    """Who pays whom: the club's own lines, and those of each open table."""

    lines: Lines = ()
    tables: Mapping[int, OpenTable] = field(default_factory=dict)  # by session

    @property
    def shown(self) -> Lines:
        """All the lines netted together, as every screen lists them."""
        return netted([*self.lines, *_lines_of(self.tables)]) if self.tables else self.lines


def drawn(
    stored: Plan, balances: Tally, playing: Mapping[int, Tally], dropped: Container[tuple[str, str]] = ()
) -> Plan:
    """Returns the stored plan, brought up to these balances. `playing` has the money of each open table.

    The lines of whoever is `dropped`, by party and currency, are drawn again even if the other party is not concerned.
    """
    apart = {number: _drawn_apart(stored.tables.get(number, OpenTable()), money) for number, money in playing.items()}
    tables = {number: table for number, table in apart.items() if table != OpenTable()}
    certain = minus(balances, cleared_by(_lines_of(tables)))
    if not (concerned := owing(minus(certain, cleared_by(stored.lines)))):
        return Plan(stored.lines, tables)

    def stays(line: Payment) -> bool:
        ends = (line.payer, line.currency), (line.payee, line.currency)
        return not (all(end in concerned for end in ends) or any(end in dropped for end in ends))

    kept = list(filter(stays, stored.lines))
    return Plan(netted([*kept, *fewest(minus(certain, cleared_by(kept)))]), tables)


def _drawn_apart(table: OpenTable, money: Tally) -> OpenTable:
    rest = owing(minus(money, table.taken))
    return table if cleared_by(table.lines) == rest else replace(table, lines=fewest(rest))


def _lines_of(tables: Mapping[int, OpenTable]) -> Iterator[Payment]:
    return (line for table in tables.values() for line in table.lines)


def with_lines_fixed(plan: Plan, parties: Container[str]) -> Plan:
    """Moves those parties' lines from the open tables to the club's plan, where later deals do not change them."""
    tables, lines = {}, list(plan.lines)
    for number, table in plan.tables.items():
        theirs = [line for line in table.lines if line.payer in parties or line.payee in parties]
        others = tuple(line for line in table.lines if line not in theirs)
        tables[number] = OpenTable(owing(plus(table.taken, cleared_by(theirs))), others)
        lines += theirs
    return Plan(netted(lines), tables) if tables else plan


def in_place_of_all(lines: Lines, playing: Mapping[int, Tally]) -> Plan:
    """Returns a plan of just these lines, which takes in the open tables as they stand."""
    return Plan(netted(lines), {number: OpenTable(money) for number, money in playing.items() if money})


def after_paying(lines: Lines, payment: Payment) -> Lines | None:
    """Returns the lines that a payment leaves, or None if it is no line or is more than its line."""
    for at, line in enumerate(lines):
        if line.payer == payment.payer and (line.payee, line.currency) == (payment.payee, payment.currency):
            rest = line._replace(amount=line.amount - payment.amount)
            if rest.amount < 0:
                return None
            return (*lines[:at], rest, *lines[at + 1 :]) if rest.amount else (*lines[:at], *lines[at + 1 :])
    return None
