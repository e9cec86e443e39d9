"""The kitty as a cash box."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from club.domain.books.kinds import facts
from club.domain.books.settlement import Settlement
from club.domain.books.transactions import NamedEntry, Split
from club.domain.money.amounts import format_money
from engine import KITTY
from engine.wording.labels import AND
from engine.wording.messages import Message, joined, msg


class CashLine(NamedTuple):
    """Cash that went into the kitty, or out of it."""

    day: date
    what: str
    currency: str
    amount: int  # positive went in


class CashTotals(NamedTuple):
    """The kitty's cash in one currency, and what the plan has still to bring and take."""

    currency: str
    came_in: int
    went_out: int
    to_come: int
    to_pay: int

    @property
    def in_hand(self) -> int:
        return self.came_in - self.went_out


@dataclass(frozen=True)
class CashBox:
    """The kitty's cash so far, and what is due to it and from it."""

    cash: Sequence[CashLine]  # oldest first
    due: Settlement  # the lines in which the kitty pays or is paid

    @property
    def totals(self) -> list[CashTotals]:
        came_in, went_out, to_come, to_pay = Counter[str](), Counter[str](), Counter[str](), Counter[str]()
        for _, _, currency, amount in self.cash:
            side = came_in if amount > 0 else went_out
            side[currency] += abs(amount)
        for payer, _, amount, currency in self.due.lines:
            side = to_pay if payer == KITTY else to_come
            side[currency] += amount
        units = sorted({*came_in, *went_out, *to_come, *to_pay})
        return [CashTotals(unit, came_in[unit], went_out[unit], to_come[unit], to_pay[unit]) for unit in units]

    @property
    def told(self) -> Message:
        """A sentence that says who holds the kitty, and with how much."""
        held = [format_money(total.in_hand, total.currency) for total in self.totals if total.in_hand]
        cash = joined(held, AND) if held else msg("no cash")
        holder = self.due.parties.holder or msg("Nobody")
        return msg("{holder} holds the kitty, with {cash} in hand", holder=holder, cash=cash)


def cash_lines(entries: Sequence[NamedEntry]) -> list[CashLine]:
    """Returns the kitty's cash, oldest first. Dues, prizes and spending move none until they are paid."""
    lines = (CashLine(entry.day, entry.numbered, entry.currency, _cash(entry)) for entry in entries if not entry.struck)
    return sorted((line for line in lines if line.amount), key=lambda line: line.day)


def _cash(entry: NamedEntry) -> int:
    if not facts(entry.kind).moves_cash:
        return 0
    if isinstance(entry, Split):  # only what the kitty laid out has left the box
        return -entry.credits.get(KITTY, 0)
    return -entry.effect[KITTY, entry.currency]
