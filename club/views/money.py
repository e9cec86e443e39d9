"""Who pays whom, bills, balances, statements and the kitty's cash box."""

from collections.abc import Iterable, Sequence

from club.domain.books.bills import Bill
from club.domain.books.kitty import CashBox
from club.domain.books.parties import Parties
from club.domain.books.settlement import Settlement
from club.domain.books.statements import Statement
from club.domain.books.transactions import NamedEntry
from club.domain.money.amounts import format_money
from club.domain.money.settle import Payment
from club.domain.money.tally import Tally
from club.domain.reports.words import tell_when
from club.views.tables import fitted
from club.views.text import BLANK, Line, Part, Span, bold, cells, columns, fit, heading, line, soft, tone, wrap
from engine.wording.labels import AND
from engine.wording.messages import in_sense, joined, msg, plural

Rows = list[Sequence[Part]]


def money(amount: int, currency: str) -> Span:
    """Draws an amount of money with its sign and colour."""
    return Span(format_money(amount, currency, sign=True), tone(amount))


def balances(owed: Tally, parties: Parties) -> list[Line]:
    """Draws what each party owes or is owed."""
    rows = [
        (parties.label(party), money(amount, unit), soft(parties.tell_side(party, amount)))
        for (party, unit), amount in owed.items()
    ]
    return columns(rows, "<><") or [line(soft(msg("Nobody owes anything.")))]


def _due_row(due: Payment, parties: Parties, verb: str = "") -> list[Part]:
    verb = verb or plural("pays", "pay", parties.count(due.payer))
    payer, payee = parties.people(due)
    return [payer, soft(verb), payee, bold(format_money(due.amount, due.currency))]


def plan(due: Settlement, width: int) -> list[Line]:
    """Draws who pays whom. Cash that only moves between the holder and their kitty comes last, in words."""
    parties = due.parties
    rows = [_due_row(one, parties) for one in due.lines if not parties.is_own_kitty(one)]
    own = [row for one in due.lines if parties.is_own_kitty(one) for row in wrap(parties.tell_due(one), width)]
    return [*fitted(rows, "<<<>", width), *own] or [line(soft(due.if_no_lines))]


def due_and_paid(due: Settlement, width: int) -> list[Line]:
    """Draws exactly one line for each payment that is due, and then one, ticked, for each that has been paid."""
    parties = due.parties
    rows = columns((_due_row(one, parties) for one in due.lines), "<<<>")
    if rows and cells(rows[0]) > width:
        rows = columns((_due_row(one, parties, "→") for one in due.lines), "<<<>", width=width)
    paid = [fit(line(Span("✓ ", "gain"), soft(parties.tell_paid(one))), width) for one in due.paid]
    return [*rows, *paid]


def bills(due: Settlement, width: int) -> list[Line]:
    """Draws each party's bill: as a table with a column for each term if that fits, and else in words."""
    terms = sorted({term for bill in due.bills for term in bill.terms})

    def row(bill: Bill) -> list[Part]:
        parts: list[Part] = [bold(due.parties.label(bill.party))]
        for term in terms:
            parts.append(line(soft(term.label), " ", bill.figure(term)) if term in bill.terms else "")
        return [*parts, soft("="), money(bill.balance, bill.currency)]

    table = columns(map(row, due.bills), "<" * (len(terms) + 2) + ">")
    if all(cells(one) <= width for one in table):
        return table
    return [one for told in due.told_bills for one in wrap(told, width, indent="  ")]


def cautions(due: Settlement, width: int) -> list[Line]:
    """Draws the warnings that go with a plan."""
    return [row for told in due.cautions for row in wrap(told, width, "warning")]


def statement(found: Statement, width: int) -> list[Line]:
    """Draws a party's statement, and then their last bill, their balance and whom to pay."""
    if not found.rows:
        n = found.settlement.parties.count(found.party)
        return [
            line(
                soft(
                    plural(
                        "{name} has no money in the books.", "{name} have no money in the books.", n, name=found.name
                    )
                )
            )
        ]
    table: Rows = [[msg("date"), "", "", msg("amount"), msg("balance")]]
    for row in found.rows:
        whose = row.player if found.is_shared else ""
        figures = money(row.amount, row.currency), money(row.balance, row.currency)
        table.append([soft(str(row.day)), whose, row.what, *figures])
    due = found.settlement
    bill = [BLANK, heading(msg("The last bill")), *bills(due, width)] if due.bills else []
    lines = [*cautions(due, width), *plan(due, width)] if due.lines else []
    return [*fitted(table, "<<<>", width, header=True), *bill, BLANK, line(bold(_tell_balance(found))), *lines]


def _tell_balance(found: Statement) -> str:
    name, n = found.name, found.settlement.parties.count(found.party)
    ends = {row.currency: row.balance for row in found.rows}
    debts = [(amount, format_money(abs(amount), unit)) for unit, amount in ends.items() if amount]
    match debts:
        case []:
            return plural("{name} is square.", "{name} are square.", n, name=name)
        case [(amount, owed)] if amount > 0:
            return plural("{name} is owed {money}.", "{name} are owed {money}.", n, name=name, money=owed)
        case [(_, owed)]:
            return plural("{name} owes {money}.", "{name} owe {money}.", n, name=name, money=owed)
    # Several currencies, which may each go either way.
    each = [
        plural("is owed {money}", "are owed {money}", n, money=owed)
        if amount > 0
        else plural("owes {money}", "owe {money}", n, money=owed)
        for amount, owed in debts
    ]
    return msg("{name} {debts}.", name=name, debts=joined(each, AND))


def transactions(found: Iterable[NamedEntry], width: int) -> list[Line]:
    """Draws a list of money entries."""
    rows = [entry_row(entry, _when(entry), entry.told) for entry in found]
    return fitted(rows, "><", width) or [line(soft(msg("No payments yet.")))]


def entry_row(entry: NamedEntry, when: str, told: str) -> list[Part]:
    """Returns the cells of a money entry: its number, its time and what it was, dimmed if it is struck."""
    return [soft(f"#{entry.number}"), soft(when), Span(told, "soft" if entry.struck else "")]


def _when(entry: NamedEntry) -> str:
    return tell_when(entry.at) if entry.at == entry.entered else str(entry.day)


def cash_box(box: CashBox, width: int) -> list[Line]:
    """Draws the kitty: who holds it, its totals, its lines of the plan, and its cash in and out."""
    totals: Rows = [
        [in_sense("money", "in"), msg("out"), msg("in hand"), in_sense("money", "still to come"), msg("still to pay")]
    ]
    for total in box.totals:
        figures = total.came_in, total.went_out, total.in_hand, total.to_come, total.to_pay
        totals.append([bold(format_money(amount, total.currency)) for amount in figures])
    lines = wrap(msg("{sentence}.", sentence=box.told), width)
    if box.totals:
        lines += [BLANK, *fitted(totals, ">", width, header=True)]
    if box.due.lines:
        lines += [BLANK, heading(msg("Who pays whom")), *plan(box.due, width)]
    if cash := [(soft(str(it.day)), it.what, money(it.amount, it.currency)) for it in reversed(box.cash)]:
        lines += [BLANK, heading(msg("Cash in and out, newest first")), *fitted(cash, "<<>", width)]
    return lines
