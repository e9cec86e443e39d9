"""Money entries with names in place of ids, and in words."""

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
from engine.wording.messages import Message, joined, msg, plural

METHODS = {Method.CASH: msg("cash"), Method.TRANSFER: msg("transfer")}
# Why club struck an entry. Ledgers hold this English, so it must not be reworded.
TAKEN_BACK, TWICE = msg("taken back"), msg("recorded twice")


@dataclass(frozen=True)
class NamedEntry:
    """A `MoneyEntry` with its parties' names in place of their ids, to show. It is a `Transaction` or a `Split`."""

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
        """The sentence for what happened."""
        raise NotImplementedError

    @property
    def told(self) -> Message:
        """The same sentence, with why it was struck if it was."""
        return self._with_strike(self.what)

    @property
    def brief(self) -> Message:
        """The same for a narrow list, where those who share it are only counted."""
        return self.told

    def _with_strike(self, what: Message) -> Message:
        reason = next((own for own in (TAKEN_BACK, TWICE) if own == self.struck), self.struck)
        return msg("{what}, struck: {reason}", what=what, reason=reason) if reason else what

    @property
    def numbered(self) -> Message:
        """The entry's number, and then its sentence."""
        return msg("#{number} {what}", number=self.number, what=self.told)


@dataclass(frozen=True)
class Transaction(NamedEntry):
    """A money entry between two parties: a debt from `line.payer` to `line.payee`, made or paid off."""

    line: Payment
    method: Method | None

    def with_remarks(self, what: Message) -> Message:
        """Adds the method and the reason to a sentence, in brackets."""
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
class Split(NamedEntry):
    """A money entry among several parties: a shared cost, dues, or a result that is known only in money."""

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
        return self._sentence(parts)

    @property
    def brief(self) -> Message:
        count = len(self.effect if self.kind is Kind.RESULT else self.parts)
        return self._with_strike(self._sentence(plural("{n} player", "{n} players", count)))

    def _sentence(self, parts: str) -> Message:
        payers = joined(map(party_name, self.credits), AND)
        money = format_money(self.amount, self.currency)
        return tell(self.kind, payers, money, parts=parts, reason=self.reason, session=self.session)


def _tell_amounts(amounts: Mapping[str, int], currency: str, sign: bool = False) -> Message:
    """Returns `Ann 100, Ben 200`, without the currency, which is the same throughout."""
    figures = {party: format_figure(amount, currency, sign) for party, amount in amounts.items()}
    return joined(joined((party_name(party), figure), " ") for party, figure in figures.items())


def by_name(books: PlayersAndStrikes, postings: Iterable[Posting]) -> Tally:
    """Returns the sum of some postings, by each party's name today."""
    total: Tally = Counter()
    for party, currency, amount in postings:
        total[books.name(party), currency] += amount
    return total


def book_entry(books: PlayersAndStrikes, entry: MoneyEntry) -> Transaction | Split:
    """Returns a money entry by name, as whichever its kind is."""
    return split(books, entry) if facts(entry.money.kind).is_split else transaction(books, entry)


def _shared_fields(books: PlayersAndStrikes, entry: MoneyEntry) -> NamedEntry:
    money = entry.money
    effect = by_name(books, money.postings)
    currency = money.postings[0].currency
    struck = books.struck.get(entry.number, "")
    return NamedEntry(entry.number, money.kind, effect, currency, money.day, entry.at, money.reason, struck)


def transaction(books: PlayersAndStrikes, entry: MoneyEntry) -> Transaction:
    """Returns a money entry between two parties, by name."""
    debtor, creditor = entry.money.postings
    line = Payment(books.name(debtor.party), books.name(creditor.party), abs(debtor.amount), debtor.currency)
    return Transaction(**vars(_shared_fields(books, entry)), line=line, method=entry.money.method)


def split(books: PlayersAndStrikes, entry: MoneyEntry) -> Split:
    """Returns a money entry among several parties, by name."""
    credits, parts = Counter[str](), Counter[str]()
    for party, _, amount in entry.money.postings:
        side = credits if amount > 0 else parts
        side[books.name(party)] += abs(amount)
    session = next(iter(entry.money.sessions), None)
    return Split(**vars(_shared_fields(books, entry)), credits=credits, parts=parts, session=session)
