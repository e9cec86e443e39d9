"""Writing in the books: payments, opening balances, write-offs and kitty spending."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from sqlmodel import select

from club.domain.money import club_entries as c
from club.domain.money import settle
from club.domain.money.amounts import minor_units, parse_currency, split_money
from club.domain.money.club_entries import Kind
from club.domain.money.settle import Payment
from club.domain.money.statements import Transaction, transaction
from club.domain.money.tally import Tally
from club.domain.players.names import clean_reason, clean_text
from club.ledger import club_chain, journal, money, players, sessions
from club.ledger.nights import CLUB, Nights, read_nights
from club.ledger.roster import Roster
from club.ledger.store import Ledger
from club.ledger.tables import BalanceRow
from engine import Refusal
from engine.messages import joined, msg


class TypedPayment(NamedTuple):
    """The amount may name the currency too."""

    payer: str
    payee: str
    amount: str
    currency: str | None = None


class Recorded(NamedTuple):
    transaction: Transaction
    nights: list[int]  # the sessions that it counts toward


def parse_payment(ledger: Ledger, typed: TypedPayment) -> Payment:
    """Without a currency, it is the only one in which the two have a balance, or that the club uses."""
    number, named = split_money(typed.amount)
    with ledger.reading() as db:
        payer, payee = (Roster(db).party(name).name for name in (typed.payer, typed.payee))
        used = set(db.execute(select(BalanceRow.currency)).scalars())
        owed = {unit for party, unit in money.balances(ledger) if party in (payer, payee)}
    given = {parse_currency(unit) for unit in (named, typed.currency) if unit is not None}
    if len(choices := given or owed or used or {""}) > 1:
        listed = joined(sorted(choice or "none" for choice in choices), msg(" or "))
        raise Refusal(msg("this could be in more than one currency; add {codes} after the amount", codes=listed))
    (unit,) = choices
    return Payment(payer, payee, minor_units(number, unit), unit)


def enter(
    ledger: Ledger, kind: Kind, typed: TypedPayment, reason: str, session: int | None = None, day: date | None = None
) -> Recorded:
    """An opening balance may name someone who has not played yet. `day` is by default today."""
    today = ledger.now().date()
    if day and day > today:
        raise Refusal(msg("{day} is still to come; give the day on which it happened", day=day))
    with ledger.writing():
        if kind is Kind.OPENING:
            players.join(ledger, typed.payer)
            players.join(ledger, typed.payee)
        return _record(ledger, kind, parse_payment(ledger, typed), reason, session, day or today)


def _record(
    ledger: Ledger, kind: Kind, line: Payment, reason: str, session: int | None, day: date, with_next: bool = False
) -> Recorded:
    reason = clean_text(reason, msg("the note")) if kind is Kind.PAYMENT else clean_reason(reason)
    if line.payer == line.payee or line.amount <= 0:
        raise Refusal(msg("this moves no money; name two different parties and an amount above zero"))
    with ledger.writing() as db:
        roster, before, balances = Roster(db), read_nights(db), money.balances(ledger)
        postings = c.between(kind, roster.party(line.payer).id, roster.party(line.payee).id, line.amount, line.currency)
        moved = c.MoneyMoved(postings, kind, day, reason, {session: line.amount} if session else {}, with_next)
        nights = before.paid_by(moved)
        for posted in before.unposted:
            club_chain.record(ledger, posted)
        if kind.pays_off:
            _keep_plan(ledger, roster, before, CLUB, balances)
        for night in nights:
            _keep_plan(ledger, roster, before, night, before.due(night))
        club_chain.record(ledger, moved)
        journal.add_balances(db, postings)
        books = club_chain.read_books(db)
        return Recorded(transaction(books, books.moves[-1]), nights)


def _keep_plan(ledger: Ledger, roster: Roster, before: Nights, session: int, owed: Tally) -> None:
    """Several plans can be equally short, and paying one line must not change the others."""
    agreed = before.agreed(session)
    shown = settle.plan(owed, agreed).payments
    if len(shown) > 1 and set(shown) != set(agreed):
        lines = (c.PlanLine(roster.party(p.payer).id, roster.party(p.payee).id, p.amount, p.currency) for p in shown)
        club_chain.record(ledger, c.PlanAgreed(session, tuple(lines), before.books.next_number))


def pay_night(ledger: Ledger, number: int) -> list[Transaction]:
    """All that is due, today."""
    with ledger.writing():
        return _pay_lines(ledger, number, money.plan(ledger, number).payments, ledger.now().date())


def settle_old_night(ledger: Ledger, number: int) -> list[Transaction]:
    """On the night's own date. Nobody is watching, so it refuses where other payments may cover it."""
    with ledger.writing():
        night = money.night_money(ledger, number)
        if night.in_advance:
            covered = joined((payment.told for payment in night.in_advance), "; ")
            raise Refusal(
                msg(
                    "session {number} may be partly paid ({payments}); record the rest with club pay",
                    number=number,
                    payments=covered,
                )
            )
        return _pay_lines(ledger, number, night.due.payments, sessions.night(ledger, number).head.day)


def _pay_lines(ledger: Ledger, session: int, lines: Sequence[Payment], day: date) -> list[Transaction]:
    return [
        _record(ledger, Kind.PAYMENT, line, "", session, day, with_next=at < len(lines)).transaction
        for at, line in enumerate(lines, 1)
    ]


def strike(ledger: Ledger, number: int, reason: str) -> Transaction:
    with ledger.writing() as db:
        books = club_chain.read_books(db)
        if not 1 <= number <= len(books.moves):
            raise Refusal(msg("there is no payment {number}; club payments lists them", number=number))
        if number in books.struck:
            raise Refusal(msg("payment {number} is already struck; record it again if it did happen", number=number))
        postings = books.moves[number - 1].money.postings
        journal.add_balances(db, [posting._replace(amount=-posting.amount) for posting in postings])
        club_chain.record(ledger, c.Struck(number, clean_reason(reason)))
        return money.transactions(ledger)[number - 1]
