"""The club's money outside the deals: payments and debts, and each party's statement."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from club.domain.money.amounts import format_money
from club.domain.money.settle import Payment, Plan
from club.domain.money.tally import Tally, money_of
from engine import KITTY


class Kind(StrEnum):
    PAYMENT = "payment"
    WRITE_OFF = "write-off"
    OPENING = "opening"  # a debt from before this ledger
    SPENDING = "spending"  # the kitty owes whoever bought something for the club


@dataclass(frozen=True)
class Move:
    """A debt from `line.payer` to `line.payee`: made, or paid off."""

    kind: Kind
    line: Payment
    reason: str = ""
    number: int = 0
    at: str = ""
    nights: Mapping[int, int] = field(default_factory=dict)  # by session, how much of it pays for that night
    struck: str = ""  # why

    @property
    def effect(self) -> Tally:
        """On the balances, while it is not struck. A positive balance is owed to that party."""
        payer, payee, amount, currency = self.line
        paid = amount if self.kind in (Kind.PAYMENT, Kind.WRITE_OFF) else -amount
        return Counter({(payer, currency): paid, (payee, currency): -paid})

    def __str__(self) -> str:
        payer, payee, amount, currency = self.line
        money = format_money(amount, currency)
        told = {
            Kind.PAYMENT: f"{payer} paid {payee} {money}",
            Kind.WRITE_OFF: f"{payee} wrote off {money} owed by {payer}",
            Kind.OPENING: f"opening balance: {payer} owes {payee} {money}",
            Kind.SPENDING: f"{payee} spent {money} for the kitty",
        }[self.kind]
        return told + (f" ({self.reason})" if self.reason else "") + (f", struck: {self.struck}" if self.struck else "")


@dataclass(frozen=True)
class NightMoney:
    """Where one night's money stands in the club's books."""

    due: Plan
    settled: bool  # there was money to pay, and none is due
    paid: tuple[Payment, ...]
    unassigned: tuple[Move, ...]  # payments by its players since it began that count toward no night
    older: Tally  # its players' balances apart from what is due for this night
    holder: str  # of the kitty
    latest: bool  # whether it is the last night, so that those balances are all older


class StatementLine(NamedTuple):
    day: date
    what: str
    currency: str
    amount: int
    balance: int


def statement(party: str, nights: Iterable[tuple[date, str, str, int]], moves: Iterable[Move]) -> list[StatementLine]:
    """`nights` are (day, title, currency, amount). Opening balances come first, whenever they were typed."""
    rows = [(1, day, 0, title, currency, amount) for day, title, currency, amount in nights]
    for move in moves:
        if party in move.line[:2]:
            amount = 0 if move.struck or move.line.payer == move.line.payee else move.effect[party, move.line.currency]
            day = date.fromisoformat(move.at[:10])
            rows.append((move.kind is not Kind.OPENING, day, 1, f"#{move.number} {move}", move.line.currency, amount))
    balances: Counter[str] = Counter()
    lines = []
    for _, day, _, what, currency, amount in sorted(rows, key=lambda row: row[:3]):
        balances[currency] += amount
        lines.append(StatementLine(day, what, currency, amount, balances[currency]))
    return lines


def tell_kitty(holder: str, moves: Iterable[Move], balances: Tally) -> str:
    """The cash that its holder should have, and what is still to come in or go out."""
    cash: Counter[str] = Counter()
    for move in moves:
        if move.kind is Kind.PAYMENT and not move.struck and KITTY in move.line[:2]:
            cash[move.line.currency] -= move.effect[KITTY, move.line.currency]
    held = " and ".join(format_money(amount, unit) for unit, amount in cash.items() if amount) or "no cash"
    owed = money_of(balances, KITTY).items()
    due = "".join(f"; it {'is owed' if n > 0 else 'owes'} {format_money(abs(n), unit)}" for unit, n in owed)
    return f"{holder or 'Nobody'} holds the kitty, with {held} in hand{due}."


def person(party: str, holder: str) -> str:
    """Someone to hand cash to."""
    return f"{holder} (kitty)" if party == KITTY and holder else party


def tell_payment(payment: Payment, holder: str, verb: str = "pays") -> str:
    payer, payee, amount, currency = payment
    return f"{person(payer, holder)} {verb} {person(payee, holder)} {format_money(amount, currency)}"
