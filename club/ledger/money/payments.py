"""Records money between two parties: payments, opening balances, write-offs, spending and prizes."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from club.domain.books import club_entries as c
from club.domain.books.club_entries import Kind, Method
from club.domain.books.transactions import TAKEN_BACK, Split, Transaction
from club.domain.money.amounts import minor_units, parse_currency, split_money
from club.domain.money.plan import after_paying
from club.domain.money.settle import Payment
from club.domain.players.names import clean_reason, clean_text, name_key
from club.language import tr
from club.ledger.balances import plans
from club.ledger.balances.accounts import Accounts
from club.ledger.chains import money_entries
from club.ledger.chains.previews import Stale
from club.ledger.chains.roster import Roster
from club.ledger.players import players
from club.ledger.store.ledger import Ledger
from engine import KITTY, Refusal
from engine.wording.messages import joined, msg


class TypedPayment(NamedTuple):
    """A payment as the user typed it. The amount may name the currency too."""

    payer: str
    payee: str
    amount: str
    currency: str | None = None


class Recorded(NamedTuple):
    """A payment that was recorded, and how it compared with the plan."""

    transaction: Transaction
    was_due: bool  # it paid a line of the plan, or a part of one
    overpays: bool  # it was more than its payer owed


def choose_currency(accounts: Accounts, typed: Iterable[str | None], likely: Iterable[str] = ()) -> str:
    """Returns the currency that was typed, or else the only likely one, or else the club's only one.

    Refuses if that leaves a choice.
    """
    given = {parse_currency(unit) for unit in typed if unit is not None}
    if len(choices := given or set(likely) or {row.currency for row in accounts.rows} or {""}) > 1:
        listed = joined(sorted(choice or "none" for choice in choices), msg(" or "))
        raise Refusal(msg("this could be in more than one currency; add {codes} after the amount", codes=listed))
    return next(iter(choices))


def parse_payment(accounts: Accounts, typed: TypedPayment) -> Payment:
    """Returns a typed payment with the club's names and a whole amount.

    Without a currency, it is the only one in which the two have anything to pay or get, or that the club uses.
    """
    number, named = split_money(typed.amount)
    purses = {name_key(accounts.parties.label(name)): purse[0] for name, purse in accounts.parties.purses.items()}
    if not accounts.roster.find(held := accounts.parties.held_kitty):
        purses |= {name_key(held): KITTY, name_key(tr(held)): KITTY}
    payer, payee = (accounts.roster.party(purses.get(name_key(name), name)).name for name in (typed.payer, typed.payee))
    theirs = {accounts.parties.of(payer), accounts.parties.of(payee)}
    owed = (line.currency for line in accounts.plan.shown if line.payer in theirs or line.payee in theirs)
    unit = choose_currency(accounts, [named, typed.currency], owed)
    return Payment(payer, payee, minor_units(number, unit), unit)


def refuse_future(ledger: Ledger, day: date | None) -> None:
    if day and day > ledger.now().date():
        raise Refusal(msg("{day} is still to come; give the day on which it happened", day=day))


def enter(
    ledger: Ledger,
    kind: Kind,
    typed: TypedPayment,
    reason: str,
    numbers: Sequence[int] = (),
    day: date | None = None,
    method: Method | None = None,
) -> Recorded:
    """Records money between two parties.

    `numbers` only label it with those sessions. An opening balance may name someone who has not played yet.
    """
    refuse_future(ledger, day)
    reason = clean_text(reason, msg("the note")) if kind is Kind.PAYMENT else clean_reason(reason)
    with ledger.writing() as db:
        if kind is Kind.OPENING:
            players.join(ledger, typed.payer)
            players.join(ledger, typed.payee)
        before = Accounts(db)
        line = parse_payment(before, typed)
        if line.payer == line.payee or line.amount <= 0:
            raise Refusal(msg("this moves no money; name two different parties and an amount above zero"))
        pooled = before.parties.pooled_line(line)
        if pooled.payer == pooled.payee:
            raise Refusal(
                msg("this moves no money, since {purse} share a purse", purse=before.parties.label(line.payer))
            )
        if kind is Kind.PAYMENT and not reason:
            _refuse_if_for_the_kitty(before, pooled)
        moved = as_money(before.roster, kind, line, numbers, day or ledger.now().date())
        moved = replace(moved, reason=reason, method=method)
        with plans.paying(ledger, before, [pooled]) if kind.pays_off else plans.netting(ledger):
            (made,) = money_entries.add(ledger, before.roster, [moved])
        assert isinstance(made, Transaction)
        was_due = after_paying(before.plan.shown, pooled) is not None
        is_owed = before.balances[pooled.payer, line.currency] + line.amount > 0
        return Recorded(made, was_due, kind is Kind.PAYMENT and not was_due and is_owed)


def _refuse_if_for_the_kitty(accounts: Accounts, payment: Payment) -> None:
    """Refuses a payment that names the kitty's holder and fits only a line of the kitty's."""
    holder = accounts.parties.of(accounts.parties.holder)
    lines = accounts.plan.shown
    payer, payee = (KITTY if party == holder else party for party in (payment.payer, payment.payee))
    meant = payment._replace(payer=payer, payee=payee)
    if meant != payment and after_paying(lines, payment) is None and after_paying(lines, meant) is not None:
        raise Refusal(
            msg(
                "that line is the kitty's, which {holder} holds; write kitty for {holder}, "
                "or add a note if this is their own money",
                holder=accounts.parties.holder,
            )
        )


def as_money(roster: Roster, kind: Kind, line: Payment, numbers: Sequence[int], day: date) -> c.MoneyMoved:
    """Returns the postings of a line of that kind, ready to be recorded."""
    postings = c.between(kind, roster.party(line.payer).id, roster.party(line.payee).id, line.amount, line.currency)
    return c.MoneyMoved(postings, kind, day, "", tuple(numbers))


def pay_lines(
    ledger: Ledger, lines: Sequence[Payment], numbers: Sequence[int] = (), method: Method | None = None
) -> list[Transaction | Split]:
    """Records lines of the plan as paid today, together. Refuses any that is no longer in it."""
    with ledger.writing() as db:
        before = Accounts(db)
        if not set(lines) <= set(before.plan.shown):
            raise Stale
        today = ledger.now().date()
        paid = [as_money(before.roster, Kind.PAYMENT, line, numbers, today) for line in lines]
        moved = [replace(money, method=method, with_next=at < len(paid)) for at, money in enumerate(paid, 1)]
        with plans.paying(ledger, before, lines):
            return money_entries.add(ledger, before.roster, moved)


def strike(ledger: Ledger, number: int, reason: str) -> Transaction | Split:
    """Takes back the money entry with that number, and returns it."""
    with ledger.writing() as db:
        if not 1 <= number <= money_entries.count(db):
            raise Refusal(msg("there is no payment or cost {number}; club payments lists them", number=number))
        if number in money_entries.struck(db):
            raise Refusal(msg("#{number} is already struck; record it again if it did happen", number=number))
        (entry,) = money_entries.numbered(db, number, number)
        with plans.striking(ledger, number):
            money_entries.strike(ledger, entry, clean_reason(reason))
        return money_entries.described(db, Roster(db), [entry])[0]


def last_together(ledger: Ledger, among: Iterable[Transaction]) -> list[Transaction | Split]:
    """Returns the latest of those payments, with all that were recorded together with it and still stand."""
    if not (number := max((payment.number for payment in among), default=0)):
        raise Refusal(msg("no payment has been recorded here"))
    with ledger.reading() as db:

        def is_with_next(number: int) -> bool:
            return any(entry.money.with_next for entry in money_entries.numbered(db, number, number))

        first = last = number
        while is_with_next(first - 1):
            first -= 1
        while is_with_next(last):
            last += 1
        together = money_entries.numbered(db, first, last)
        return [entry for entry in money_entries.described(db, Roster(db), together) if not entry.struck]


def take_back(ledger: Ledger, numbers: Iterable[int]) -> None:
    """Strikes those money entries, all or none."""
    with ledger.writing():
        for number in numbers:
            strike(ledger, number, TAKEN_BACK)
