"""The books' page."""

from typing import NamedTuple

from club.domain.money.amounts import format_money
from club.domain.money.statements import ClubMoney
from club.domain.money.transactions import people
from club.views.reports import Rows, money
from club.views.text import Line, Span, bold, columns, line, soft
from engine.messages import joined, msg, plural
from engine.words import party_name


class BooksLines(NamedTuple):
    """A line for each item, or one that says that there are none."""

    plan: list[Line]
    balances: list[Line]
    payments: list[Line]  # a last one counts any that are older
    notes: str


def books_lines(books: ClubMoney, width: int) -> BooksLines:
    due: Rows = []
    for payment in books.plan.payments:
        payer, payee = people(payment, books.holder)
        due.append((payer, soft("→"), payee, bold(format_money(payment.amount, payment.currency))))
    owed: Rows = [(party_name(party), money(amount, unit)) for (party, unit), amount in books.balances.items()]
    paid: Rows = [
        (soft(f"#{t.number}"), soft(str(t.day)), Span(t.told, "soft" if t.struck else "")) for t in books.latest
    ]
    if books.latest and (older := books.latest[-1].number - 1):
        paid.append(("", "", soft(plural("and {n} more", "and {n} more", older))))
    return BooksLines(
        columns(due, "<<<>") or [line(soft(msg("Nothing to pay.")))],
        columns(owed, "<>") or [line(soft(msg("Nobody owes anything.")))],
        columns(paid, "><<", width=width - 1) or [line(soft(msg("No payments yet.")))],
        joined([*books.plan.caveats, books.kitty], " "),
    )
