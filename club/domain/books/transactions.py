"""The numbered entries of the books, by name and in words."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date

from club.domain.books.books import MoneyEntry, PlayersAndStrikes
from club.domain.books.club_entries import Kind, Method, Posting
from club.domain.books.kinds import facts, tell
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
        remarks: list[str] = [METHODS[self.method]] if self.method else []
        if self.reason:
            remarks.append(self.reason)
        return msg("{what} ({reason})", what=what, reason=joined(remarks)) if remarks else what

    @property
    def what(self) -> Message:
        payer, payee, amount, currency = self.line
        money = format_money(amount, currency)
        return self.with_remarks(tell(self.kind, party_name(payer), money, payee=party_name(payee)))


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
            won = {party: amount for (party, _), amount in self.effect.items()}
            parts = _tell_amounts(won, self.currency, sign=True)
        else:
            parts = _tell_amounts(self.parts, self.currency)
        payers = joined(map(party_name, self.credits), AND)
        money = format_money(self.amount, self.currency)
        return tell(self.kind, payers, money, parts=parts, reason=self.reason, session=self.session)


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
    return split(legend, move) if facts(move.money.kind).is_split else transaction(legend, move)


def _common(legend: PlayersAndStrikes, move: MoneyEntry) -> BookEntry:
    money = move.money
    effect = by_name(legend, money.postings)
    currency = money.postings[0].currency
    struck = legend.struck.get(move.number, "")
    return BookEntry(move.number, money.kind, effect, currency, money.day, move.at, money.reason, struck)


def transaction(legend: PlayersAndStrikes, move: MoneyEntry) -> Transaction:
    debtor, creditor = move.money.postings
    line = Payment(legend.name(debtor.party), legend.name(creditor.party), abs(debtor.amount), debtor.currency)
    return Transaction(**vars(_common(legend, move)), line=line, method=move.money.method)


def split(legend: PlayersAndStrikes, move: MoneyEntry) -> Split:
    credits, parts = Counter[str](), Counter[str]()
    for party, _, amount in move.money.postings:
        side = credits if amount > 0 else parts
        side[legend.name(party)] += abs(amount)
    session = next(iter(move.money.sessions), None)
    return Split(**vars(_common(legend, move)), credits=credits, parts=parts, session=session)
