"""A Splitwise export: after five columns, what each row does to each person's balance."""

import re
from collections import Counter
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple
from uuid import NAMESPACE_OID, uuid5

from club.domain.date_lists import BadDate, looks_like_day, parse_days
from club.domain.money.amounts import decimals, format_money, parse_currency
from club.domain.money.club_entries import Kind
from club.domain.money.currencies import DIGITS
from club.domain.old_records import OldMove, Records, Shape
from club.domain.players.names import clean_party, clean_text, distinct, name_key
from club.formats.grids.cells import Fault, Row, Table, refusal
from club.formats.grids.figures import decimal_mark, is_absent, parse_figure, written
from club.formats.grids.labels import Label, label_of
from club.formats.grids.options import DecimalMark, GridOptions
from engine import Refusal
from engine.messages import joined, msg, plural

_HEADINGS = ("date", "description", "category", "cost", "currency")
_PAYMENT = {"payment", "zahlung", "paiement", "pago", "pagamento", "betaling", "betalning", "pembayaran", "การชำระเงิน"}
_LEFT_THE_GROUP = re.compile(r"\s*\(removed\)$", re.IGNORECASE)
_MOST_ABOVE = 30


class Columns(NamedTuple):
    header: int  # its row
    day: int
    description: int
    category: int
    cost: int
    currency: int


def find_columns(table: Table) -> Columns | None:
    """By their English headings, or in another language by what is under them."""
    for at, row in enumerate(table.rows[:_MOST_ABOVE]):
        words = [name_key(cell.text) for cell in row]
        if set(_HEADINGS) <= set(words):
            return Columns(at, *map(words.index, _HEADINGS))
        if at and len(row) > 6 and looks_like_day(row[0].text) and written(row[3]) and row[4].text in DIGITS:
            return Columns(at - 1, *range(len(_HEADINGS)))
    return None


class _Expense(NamedTuple):
    row: Row
    currency: str
    cost: int
    changes: dict[str, int]


def read_splitwise(table: Table, columns: Columns, today: date, given: GridOptions) -> Records:
    header = table.rows[columns.header]
    texts = [cell.text for cell in header]
    rows = [row for row in table.rows[columns.header + 1 :] if [cell.text for cell in row] != texts]
    places = [at for at in range(len(header)) if at not in columns[1:] and not _is_notes(header, rows, at)]
    try:
        people = dict(
            zip(places, distinct(clean_party(_LEFT_THE_GROUP.sub("", texts[at])) for at in places), strict=True)
        )
    except Refusal as error:
        raise refusal(table, [Fault(header[0], error.message)]) from None
    mark = given.decimal or decimal_mark(row[at] for row in rows for at in (columns.cost, *people))
    expenses, totals, faults = list[_Expense](), list[_Expense](), list[Fault]()
    for row in rows:
        if any(not is_absent(row[at]) for at in people):
            found = _expense(row, columns, people, mark, faults)
            is_total = not (row[columns.cost].text or row[columns.category].text)
            (totals if is_total else expenses).extend([found] if found else [])
    try:
        days = parse_days([expense.row[columns.day].text for expense in expenses], today, given.order, given.year)
    except BadDate as error:
        faults.append(Fault(expenses[error.at].row[columns.day], error.message))
    if not (faults or expenses):
        faults.append(Fault(header[0], msg("this Splitwise export has no expenses")))
    if faults := faults or _wrong_totals(totals, expenses, people):
        raise refusal(table, faults)
    moves, seen = list[OldMove](), Counter[str]()
    for day, expense in zip(days, expenses, strict=True):
        if any(expense.changes.values()):
            try:
                moves.append(_move(expense, columns, day, seen))
            except Refusal as error:
                raise refusal(table, [Fault(expense.row[columns.description], error.message)]) from None
    return Records(
        Shape.SPLITWISE, moves=moves, understood=_understood(people, len(expenses) - len(moves), bool(totals))
    )


def _is_notes(header: Row, rows: list[Row], at: int) -> bool:
    """Note is also a nickname."""
    cells = [row[at] for row in rows if not is_absent(row[at])]
    return label_of(header[at]) is Label.NOTES and not (cells and all(map(written, cells)))


def _expense(
    row: Row, columns: Columns, people: Mapping[int, str], mark: DecimalMark | None, faults: list[Fault]
) -> _Expense | None:
    cell, amounts = row[columns.currency], dict[int, int]()
    try:
        if not (currency := parse_currency(cell.text)):
            raise Refusal(msg("the currency is missing; write one such as THB"))
        for at in (columns.cost, *people):
            cell = row[at]
            amounts[at] = (
                0 if is_absent(cell) else parse_figure(cell, mark, decimals(currency)).in_minor_units(currency)
            )
    except Refusal as error:
        faults.append(Fault(cell, error.message))
        return None
    expense = _Expense(row, currency, amounts[columns.cost], {name: amounts[at] for at, name in people.items()})
    if off := sum(expense.changes.values()):
        line = msg(
            "{what} ({reason})", what=msg("row {number}", number=cell.row), reason=row[columns.description].text[:40]
        )
        told = msg("{line} sums to {total}, and must sum to 0", line=line, total=format_money(off, currency, sign=True))
        faults.append(Fault(row[0], told))
    return expense


def _wrong_totals(totals: list[_Expense], expenses: list[_Expense], people: Mapping[int, str]) -> list[Fault]:
    sums: Counter[tuple[str, str]] = Counter()
    for expense in expenses:
        sums.update({(name, expense.currency): change for name, change in expense.changes.items()})
    return [
        Fault(
            total.row[at],
            msg(
                "{name}'s total is {text}, and the figures sum to {total}; correct one or the other",
                name=name,
                text=format_money(total.changes[name], total.currency, sign=True),
                total=format_money(sums[name, total.currency], total.currency, sign=True),
            ),
        )
        for total in totals
        for at, name in people.items()
        if total.changes[name] != sums[name, total.currency]
    ]


def _move(expense: _Expense, columns: Columns, day: date, seen: Counter[str]) -> OldMove:
    """`seen` tells rows that are alike apart. Only a lone payer's own part can be worked out."""
    row, currency, cost, changes = expense
    reason = clean_text(row[columns.description].text or row[columns.category].text, msg("the reason"))
    credits = {name: change for name, change in changes.items() if change > 0}
    parts = {name: -change for name, change in changes.items() if change < 0}
    content = repr((str(day), currency, sorted((name_key(name), n) for name, n in changes.items() if n)))
    seen[content] += 1
    source = str(uuid5(NAMESPACE_OID, f"club splitwise {content} {seen[content]}"))
    if name_key(row[columns.category].text) in _PAYMENT and len(credits) == len(parts) == 1:
        says_nothing = name_key(reason) in _PAYMENT or re.fullmatch(r"\S.* paid \S.*", reason)
        return OldMove(Kind.PAYMENT, day, "" if says_nothing else reason, currency, credits, parts, source)
    if len(credits) == 1 and (own_part := cost - sum(parts.values())) > 0:
        (payer,) = credits
        credits, parts = {payer: cost}, {payer: own_part, **parts}
    return OldMove(Kind.COST, day, reason, currency, credits, parts, source)


def _understood(people: Mapping[int, str], idle: int, totals_checked: bool) -> list[str]:
    told = [msg("A Splitwise export, as costs and payments."), msg("Players: {names}.", names=joined(people.values()))]
    if idle:
        told.append(
            plural("{n:,} row moves no money, and is left out.", "{n:,} rows move no money, and are left out.", idle)
        )
    return [*told, *([msg("Its totals are right, and are not imported.")] if totals_checked else [])]
