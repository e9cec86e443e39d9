"""The numbered entries of the books, by name and in words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from club.domain.books.books import MoneyEntry, PlayersAndStrikes
from club.domain.books.club_entries import Kind, Method, Posting
from club.domain.money.amounts import format_figure, format_money
from club.domain.money.settle import Payment
from club.domain.money.tally import Tally
from engine.wording.hands import party_name
from engine.wording.labels import AND
from engine.wording.messages import Message, joined, msg

METHODS = {Method.CASH: msg("cash"), Method.TRANSFER: msg("transfer")}
# Why club struck an entry. Ledgers hold this English, so it must not be reworded.
TAKEN_BACK, TWICE = msg("taken back"), msg("recorded twice")


@dataclass(frozen=True)
class BookEntry:
    """Money that moved outside any deal, as it stands in the books."""

    number: int
    kind: Kind
    effect: Tally  # on the balances, while it is not struck
    currency: str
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
    def what(self) -> Message:
        raise NotImplementedError

    @property
    def told(self) -> Message:
        reason = next((own for own in (TAKEN_BACK, TWICE) if own == self.struck), self.struck)
        return msg("{what}, struck: {reason}", what=self.what, reason=reason) if reason else self.what

    @property
    def numbered(self) -> Message:
        return msg("#{number} {what}", number=self.number, what=self.told)


@dataclass(frozen=True)
class Transaction(BookEntry):
    """A debt from `line.payer` to `line.payee`, made or paid off."""

    line: Payment
    method: Method | None

    def with_remarks(self, what: Message) -> Message:
        remarks = [*([METHODS[self.method]] if self.method else []), *filter(None, [self.reason])]
        return msg("{what} ({reason})", what=what, reason=joined(remarks)) if remarks else what

    @property
    def what(self) -> Message:
        payer, payee, amount, currency = self.line
        payer, payee, money = party_name(payer), party_name(payee), format_money(amount, currency)
        match self.kind:
            case Kind.WRITE_OFF:
                told = msg("{payee} wrote off {money} owed by {payer}", payer=payer, payee=payee, money=money)
            case Kind.OPENING:
                told = msg("opening balance: {payer} owes {payee} {money}", payer=payer, payee=payee, money=money)
            case Kind.SPENDING:
                told = msg("{payee} spent {money} for the kitty", payee=payee, money=money)
            case Kind.PRIZE:
                told = msg("prize: the kitty owes {payee} {money}", payee=payee, money=money)
            case Kind.HANDOVER:
                told = msg(
                    "purse parted: {payee}'s balance rose by {money}, and {payer}'s fell",
                    payer=payer,
                    payee=payee,
                    money=money,
                )
            case _:
                told = msg("{payer} paid {payee} {money}", payer=payer, payee=payee, money=money)
        return self.with_remarks(told)


@dataclass(frozen=True)
class Split(BookEntry):
    """A shared cost, dues, or the result of an old night that is known only in money."""

    credits: Mapping[str, int]  # what each laid out, or won
    parts: Mapping[str, int]  # what each bears, or lost
    session: int | None

    @property
    def amount(self) -> int:
        return sum(self.credits.values())

    @property
    def what(self) -> Message:
        if self.kind is Kind.RESULT:
            signed = {party: amount for (party, _), amount in self.effect.items()}
            return msg(
                "result of session {number}: {amounts}",
                number=self.session,
                amounts=_tell_amounts(signed, self.currency, sign=True),
            )
        if self.kind is Kind.DUES:
            parts = _tell_amounts(self.parts, self.currency)
            total = format_money(self.amount, self.currency)
            return msg("{reason}: {money} owed to the kitty, by {parts}", reason=self.reason, money=total, parts=parts)
        return msg(
            "{reason}: {payer} laid out {money}, for {parts}",
            reason=self.reason,
            payer=joined(map(party_name, self.credits), AND),
            money=format_money(self.amount, self.currency),
            parts=_tell_amounts(self.parts, self.currency),
        )


def _tell_amounts(amounts: Mapping[str, int], currency: str, sign: bool = False) -> Message:
    """`Ann 100, Ben 200`, since the currency is the same throughout."""
    figures = {party: format_figure(amount, currency, sign) for party, amount in amounts.items()}
    return joined(joined((party_name(party), figure), " ") for party, figure in figures.items())


def by_name(legend: PlayersAndStrikes, postings: Iterable[Posting]) -> Tally:
    total: Tally = Counter()
    for party, currency, amount in postings:
        total[legend.name(party), currency] += amount
    return total


def book_entry(legend: PlayersAndStrikes, move: MoneyEntry) -> Transaction | Split:
    return split(legend, move) if move.money.kind.is_split else transaction(legend, move)


def _common(legend: PlayersAndStrikes, move: MoneyEntry) -> BookEntry:
    money, struck = move.money, legend.struck.get(move.number, "")
    effect, currency = by_name(legend, money.postings), money.postings[0].currency
    return BookEntry(move.number, money.kind, effect, currency, money.day, move.at, money.reason, struck)


def transaction(legend: PlayersAndStrikes, move: MoneyEntry) -> Transaction:
    debtor, creditor = move.money.postings
    line = Payment(legend.name(debtor.party), legend.name(creditor.party), abs(debtor.amount), debtor.currency)
    return Transaction(**vars(_common(legend, move)), line=line, method=move.money.method)


def split(legend: PlayersAndStrikes, move: MoneyEntry) -> Split:
    credits, parts = Counter[str](), Counter[str]()
    for party, _, amount in move.money.postings:
        (credits if amount > 0 else parts)[legend.name(party)] += abs(amount)
    session = next(iter(move.money.sessions), None)
    return Split(**vars(_common(legend, move)), credits=credits, parts=parts, session=session)
