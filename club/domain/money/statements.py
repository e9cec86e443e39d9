"""The books as people read them: by name, with each party's statement."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from club.domain.money.amounts import format_money
from club.domain.money.books import Books, Move
from club.domain.money.club_entries import Kind, Posting
from club.domain.money.settle import Payment, Plan
from club.domain.money.tally import Tally, money_of
from engine import KITTY
from engine.messages import Message, joined, msg
from engine.words import party_name


@dataclass(frozen=True)
class Transaction:
    """A debt from `line.payer` to `line.payee`, made or paid off, as it stands in the books."""

    number: int
    kind: Kind
    line: Payment
    effect: Tally  # on the balances, while it is not struck
    day: date
    entered: str  # ISO 8601
    reason: str
    struck: str  # why

    @property
    def at(self) -> str:
        """When it happened. Of one entered on another day, only the date is known."""
        on_the_day = self.entered.startswith(self.day.isoformat())
        return self.entered if on_the_day else f"{self.day}T00:00:00{self.entered[19:]}"

    @property
    def told(self) -> Message:
        payer, payee, amount, currency = self.line
        payer, payee, money = party_name(payer), party_name(payee), format_money(amount, currency)
        match self.kind:
            case Kind.PAYMENT:
                told = msg("{payer} paid {payee} {money}", payer=payer, payee=payee, money=money)
            case Kind.WRITE_OFF:
                told = msg("{payee} wrote off {money} owed by {payer}", payer=payer, payee=payee, money=money)
            case Kind.OPENING:
                told = msg("opening balance: {payer} owes {payee} {money}", payer=payer, payee=payee, money=money)
            case Kind.SPENDING:
                told = msg("{payee} spent {money} for the kitty", payee=payee, money=money)
        if self.reason:
            told = msg("{what} ({reason})", what=told, reason=self.reason)
        return msg("{what}, struck: {reason}", what=told, reason=self.struck) if self.struck else told

    @property
    def numbered(self) -> Message:
        return msg("#{number} {what}", number=self.number, what=self.told)


def by_name(books: Books, postings: Iterable[Posting]) -> Tally:
    total: Tally = Counter()
    for party, currency, amount in postings:
        total[books.name(party), currency] += amount
    return total


def transaction(books: Books, move: Move) -> Transaction:
    money = move.money
    debtor, creditor = money.postings
    line = Payment(books.name(debtor.party), books.name(creditor.party), abs(debtor.amount), debtor.currency)
    effect, struck = by_name(books, money.postings), books.struck.get(move.number, "")
    return Transaction(move.number, money.kind, line, effect, money.day, move.at, money.reason, struck)


@dataclass(frozen=True)
class NightMoney:
    """Where one night's money stands in the club's books."""

    due: Plan
    settled: bool  # there was money to pay, and none is due
    paid: tuple[Payment, ...]
    set_off: Tally  # what was neither paid nor is due, because it cancelled against other nights
    in_advance: tuple[Transaction, ...]  # payments by its players that count toward no night, and may be for this
    older: Tally  # its players' balances apart from what is due for this night
    holder: str  # of the kitty
    latest: bool  # whether it is the last night, so that those balances are all older


class StatementLine(NamedTuple):
    day: date
    what: str
    currency: str
    amount: int
    balance: int = 0


def statement(party: str, nights: Iterable[StatementLine], transactions: Iterable[Transaction]) -> list[StatementLine]:
    """Opening balances come first, whenever they were typed. On any one day, the nights come before payments."""
    openings, rest = list[StatementLine](), list(nights)
    for found in transactions:
        if (party, currency := found.line.currency) in found.effect:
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


def tell_kitty(holder: str, transactions: Iterable[Transaction], balances: Tally) -> Message:
    """The cash that its holder should have, and what is still to come in or go out."""
    cash: Counter[str] = Counter()
    for found in transactions:
        if found.kind is Kind.PAYMENT and not found.struck:
            cash[found.line.currency] -= found.effect[KITTY, found.line.currency]
    told = [msg("{holder} holds the kitty, with {cash} in hand", holder=holder or msg("Nobody"), cash=_cash(cash))]
    for currency, amount in money_of(balances, KITTY).items():
        money = format_money(abs(amount), currency)
        told.append(msg("it is owed {money}", money=money) if amount > 0 else msg("it owes {money}", money=money))
    return msg("{sentence}.", sentence=joined(told, "; "))


def _cash(amounts: Mapping[str, int]) -> Message:
    held = [format_money(amount, currency) for currency, amount in amounts.items() if amount]
    return joined(held, msg(" and ")) if held else msg("no cash")


def person(party: str, holder: str) -> str:
    """Someone to hand cash to."""
    return msg("{holder} (kitty)", holder=holder) if party == KITTY and holder else party_name(party)


def tell_due(payment: Payment, holder: str) -> Message:
    payer, payee, money = _words(payment, holder)
    return msg("{payer} pays {payee} {money}", payer=payer, payee=payee, money=money)


def tell_paid(payment: Payment, holder: str) -> Message:
    payer, payee, money = _words(payment, holder)
    return msg("{payer} paid {payee} {money}", payer=payer, payee=payee, money=money)


def _words(payment: Payment, holder: str) -> tuple[str, str, str]:
    return person(payment.payer, holder), person(payment.payee, holder), format_money(payment.amount, payment.currency)
