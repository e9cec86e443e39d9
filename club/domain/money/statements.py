"""The books as people read them: by name, with each party's statement."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from club.domain.money.amounts import format_money
from club.domain.money.club_entries import Kind
from club.domain.money.settle import Plan
from club.domain.money.tally import Tally, money_of
from club.domain.money.transactions import BookEntry, Split, Transaction
from engine import KITTY
from engine.messages import Message, joined, msg


@dataclass(frozen=True)
class NightMoney:
    """Where the money of a night, at one table or several, stands in the club's books."""

    due: Plan
    settled: bool  # there was money to pay, and none is due
    paid: tuple[Transaction, ...]  # each as far as it counts toward this night
    splits: tuple[Split, ...]  # its costs, and its result if that is known only in money
    set_off: Tally  # what was neither paid nor is due, because it cancelled against other nights
    in_advance: tuple[Transaction, ...]  # payments by its players that count toward no night, and may be for this
    older: Tally  # its players' balances apart from what is due for this night
    holder: str  # of the kitty
    latest: bool  # whether it is the last night, so that those balances are all older
    guests: tuple[str, ...]  # who pay or are paid for it, though they were not at its tables

    @property
    def remarks(self) -> list[str]:
        if not self.guests:
            return []
        why = msg("Not at this table, but sharing a cost or taking over a debt: {names}.", names=joined(self.guests))
        return [why]


@dataclass(frozen=True)
class ClubMoney:
    """The books at a glance."""

    balances: Tally
    plan: Plan
    latest: list[Transaction | Split]  # newest first, struck ones too
    holder: str  # of the kitty
    kitty: Message


class StatementLine(NamedTuple):
    day: date
    what: str
    currency: str
    amount: int
    balance: int = 0


def statement(party: str, nights: Iterable[StatementLine], transactions: Iterable[BookEntry]) -> list[StatementLine]:
    """Opening balances come first, whenever they were typed. On any one day, the nights come before payments."""
    openings, rest = list[StatementLine](), list(nights)
    for found in transactions:
        if (party, currency := found.currency) in found.effect:
            amount = 0 if found.struck else found.effect[party, currency]
            line = StatementLine(found.day, found.numbered, currency, amount)
            (openings if found.kind is Kind.OPENING else rest).append(line)
    balances: Counter[str] = Counter()
    lines = []
    for line in (*sorted(openings, key=_day), *sorted(rest, key=_day)):
        balances[line.currency] += line.amount
        lines.append(line._replace(balance=balances[line.currency]))
    return lines


def _day(line: StatementLine) -> date:
    return line.day


def tell_kitty(holder: str, cash: Mapping[str, int], balances: Tally) -> Message:
    """The cash that its holder should have, and what is still to come in or go out."""
    told = [msg("{holder} holds the kitty, with {cash} in hand", holder=holder or msg("Nobody"), cash=_cash(cash))]
    for currency, amount in money_of(balances, KITTY).items():
        money = format_money(abs(amount), currency)
        told.append(msg("it is owed {money}", money=money) if amount > 0 else msg("it owes {money}", money=money))
    return msg("{sentence}.", sentence=joined(told, "; "))


def _cash(amounts: Mapping[str, int]) -> Message:
    held = [format_money(amount, currency) for currency, amount in amounts.items() if amount]
    return joined(held, msg(" and ")) if held else msg("no cash")
