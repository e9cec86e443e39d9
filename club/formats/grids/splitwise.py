"""An export of Splitwise or Spliit: a row for each expense, and a column for each person."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import date
from decimal import Decimal
from enum import Enum, auto
from typing import NamedTuple
from uuid import NAMESPACE_OID, uuid5

from club.domain.books.kinds import Kind
from club.domain.importing.date_lists import BadDate, looks_like_day, parse_days
from club.domain.importing.imported_file import ImportedFile, ImportedMoney, Shape
from club.domain.money.amounts import decimals, format_money, parse_currency
from club.domain.money.currencies import DIGITS
from club.domain.players.names import clean_party, clean_text, distinct, name_key
from club.formats.grids import spliit
from club.formats.grids.cells import Cell, Fault, Row, Table, refusal, refusal_at
from club.formats.grids.figures import decimal_mark, is_absent, parse_figure, written_figure
from club.formats.grids.labels import Label, label_of
from club.formats.grids.options import DecimalMark, GridOptions
from engine import Refusal
from engine.wording.messages import joined, msg, plural

_HEADINGS = ("date", "description", "category", "cost", "currency")
_SETTLE_UP = {"who paid", "for whom", "split amounts"}
_PAYMENT = {"payment", "zahlung", "paiement", "pago", "pagamento", "betaling", "betalning", "pembayaran", "การชำระเงิน"}
_LEFT_THE_GROUP = re.compile(r"\s*\(removed\)$", re.IGNORECASE)
_MOST_ABOVE = 30


class App(Enum):
    SPLITWISE = auto()
    SPLIIT = auto()
    SETTLE_UP = auto()


class Columns(NamedTuple):
    """Which app made an export, and where its header and its fixed columns are."""

    app: App
    header: int  # its row
    day: int = 0
    description: int = 1
    category: int = 2
    cost: int = 3
    currency: int = 4


def find_columns(table: Table) -> Columns | None:
    """Finds an export's columns by their English headings, or by what is under them. None if it is no export."""
    for at, row in enumerate(table.rows[:_MOST_ABOVE]):
        words = [name_key(cell.text) for cell in row]
        if set(_HEADINGS) <= set(words):
            app = App.SPLIIT if spliit.REIMBURSEMENT in words else App.SPLITWISE
            return Columns(app, at, *map(words.index, _HEADINGS))
        if set(words) >= _SETTLE_UP:
            return Columns(App.SETTLE_UP, at)
        if at and len(row) > 6 and looks_like_day(row[0].text) and written_figure(row[3]) and row[4].text in DIGITS:
            return Columns(App.SPLITWISE, at - 1)
    return None


class _Expense(NamedTuple):
    row: Row
    currency: str
    cost: Decimal  # in minor units, with any fraction of one
    changes: dict[str, Decimal]
    is_payment: bool


def read_splitwise(table: Table, columns: Columns, today: date, given: GridOptions) -> ImportedFile:
    """Returns an export's costs and payments. Raises `Refusal` with every fault, by its cell."""
    header = table.rows[columns.header]
    if columns.app is App.SETTLE_UP:
        told = msg("this is a Settle Up export, which club does not read; record what is still owed with club opening")
        raise refusal_at(table, header[0], told)
    if table.faults:
        raise refusal(table, table.faults)
    texts = [cell.text for cell in header]
    rows = [row for row in table.rows[columns.header + 1 :] if [cell.text for cell in row] != texts]
    no_people = {*columns[2:], *(at for at, text in enumerate(texts) if name_key(text) in spliit.HEADINGS)}
    places = [at for at in range(len(header)) if at not in no_people and not _is_notes(header, rows, at)]
    try:
        names = distinct(clean_party(_LEFT_THE_GROUP.sub("", texts[at])) for at in places)
    except Refusal as error:
        raise refusal_at(table, header[0], error.message) from None
    people = dict(zip(places, names, strict=True))
    mark = given.decimal or decimal_mark(row[at] for row in rows for at in (columns.cost, *people))
    expenses, totals, faults = list[_Expense](), list[_Expense](), list[Fault]()
    for row in rows:
        has_figures = any(not is_absent(row[at]) for at in people)
        if has_figures and (found := _expense(header, row, columns, people, mark, faults)):
            if row[columns.cost].text or row[columns.category].text:
                expenses.append(found)
            else:
                totals.append(found)
    try:
        days = parse_days([expense.row[columns.day].text for expense in expenses], today, given.order, given.year)
    except BadDate as error:
        faults.append(Fault(expenses[error.at].row[columns.day], error.message))
    if not (faults or expenses):
        faults.append(Fault(header[0], msg("this export has no expenses")))
    if faults := faults or _wrong_totals(totals, expenses, people):
        raise refusal(table, faults)
    entries, seen = list[ImportedMoney](), Counter[str]()
    for day, expense in zip(days, expenses, strict=True):
        if any(_rounded(expense.changes).values()):
            try:
                entries.append(_imported_money(expense, columns, day, seen))
            except Refusal as error:
                raise refusal_at(table, expense.row[columns.description], error.message) from None
    understood = _understood(columns.app, people, len(expenses) - len(entries), bool(totals))
    return ImportedFile(Shape.SPLITWISE, moves=entries, understood=understood, warnings=_told_rounding(expenses))


def _is_notes(header: Row, rows: list[Row], at: int) -> bool:
    """Whether a column holds notes, and not the figures of a player called Note."""
    cells = [row[at] for row in rows if not is_absent(row[at])]
    return label_of(header[at]) is Label.NOTES and not (cells and all(map(written_figure, cells)))


def _expense(
    header: Row, row: Row, columns: Columns, people: Mapping[int, str], mark: DecimalMark | None, faults: list[Fault]
) -> _Expense | None:
    cell = row[columns.currency]  # the one to blame, if what follows is refused
    amounts = {}
    try:
        if not (currency := parse_currency(cell.text)):
            raise Refusal(msg("the currency is missing; write one such as THB"))
        for at in (columns.cost, *people):
            cell = row[at]
            amounts[at] = _amount(cell, mark, currency)
        cell = row[0]
        cost = amounts[columns.cost]
        changes = {name: amounts[at] for at, name in people.items()}
        is_payment = name_key(row[columns.category].text) in _PAYMENT
        if columns.app is App.SPLIIT:
            said = {name_key(heading.text): name_key(under.text) for heading, under in zip(header, row, strict=True)}
            changes = spliit.changes(cost, changes, said)
            is_payment = said[spliit.REIMBURSEMENT] == "yes"
    except Refusal as error:
        faults.append(Fault(cell, error.message))
        return None
    if off := sum(changes.values()):
        line = msg(
            "{what} ({reason})", what=msg("row {number}", number=cell.row), reason=row[columns.description].text[:40]
        )
        told = msg("{line} sums to {total}, and must sum to 0", line=line, total=_signed(off, currency))
        faults.append(Fault(row[0], told))
    return _Expense(row, currency, cost, changes, is_payment)


def _amount(cell: Cell, mark: DecimalMark | None, currency: str) -> Decimal:
    """Reads a cell in minor units. These apps split to hundredths even in a currency that has none, as dong."""
    if is_absent(cell):
        return Decimal(0)
    figure = parse_figure(cell, mark, decimals(currency))
    fraction = Decimal(0) if decimals(currency) or figure.value * 100 % 1 else figure.value % 1
    return figure._replace(value=figure.value - fraction).in_minor_units(currency) + fraction


def _rounded(changes: Mapping[str, Decimal]) -> dict[str, int]:
    """Rounds to whole units that still sum to 0. The odd ones go to those who were cut most, and then by name."""
    whole = {name: math.floor(change) for name, change in changes.items()}
    most_cut = sorted(whole, key=lambda name: (whole[name] - changes[name], name_key(name)))
    for name in most_cut[: -sum(whole.values())]:
        whole[name] += 1
    return whole


def _told_rounding(expenses: list[_Expense]) -> list[str]:
    counts = Counter(expense.currency for expense in expenses if _rounded(expense.changes) != expense.changes)
    return [
        plural(
            "{n:,} row is rounded to whole {currency}, and still sums to 0.",
            "{n:,} rows are rounded to whole {currency}, and each still sums to 0.",
            count,
            currency=currency,
        )
        for currency, count in counts.items()
    ]


def _signed(amount: Decimal, currency: str) -> str:
    return f"{amount:+,} {currency}" if amount % 1 else format_money(int(amount), currency, sign=True)


def _wrong_totals(totals: list[_Expense], expenses: list[_Expense], people: Mapping[int, str]) -> list[Fault]:
    sums = defaultdict[tuple[str, str], Decimal](Decimal)
    for expense in expenses:
        for name, change in expense.changes.items():
            sums[name, expense.currency] += change
    return [
        Fault(
            total.row[at],
            msg(
                "{name}'s total is {text}, and the figures sum to {total}; correct one or the other",
                name=name,
                text=_signed(total.changes[name], total.currency),
                total=_signed(sums[name, total.currency], total.currency),
            ),
        )
        for total in totals
        for at, name in people.items()
        if total.changes[name] != sums[name, total.currency]
    ]


def _imported_money(expense: _Expense, columns: Columns, day: date, seen: Counter[str]) -> ImportedMoney:
    """Returns a row as a cost or a payment. Only a lone payer's own part can be worked out.

    `seen` counts the rows so far, to tell those that are alike apart.
    """
    row, currency = expense.row, expense.currency
    cost, changes = round(expense.cost), _rounded(expense.changes)
    reason = clean_text(row[columns.description].text or row[columns.category].text, msg("the reason"))
    credits = {name: change for name, change in changes.items() if change > 0}
    parts = {name: -change for name, change in changes.items() if change < 0}
    content = repr((str(day), currency, sorted((name_key(name), n) for name, n in changes.items() if n)))
    seen[content] += 1
    source = str(uuid5(NAMESPACE_OID, f"club splitwise {content} {seen[content]}"))
    if expense.is_payment and len(credits) == len(parts) == 1:
        says_nothing = name_key(reason) in _PAYMENT or re.fullmatch(r"\S.* paid \S.*", reason)
        return ImportedMoney(Kind.PAYMENT, day, "" if says_nothing else reason, currency, credits, parts, source)
    if len(credits) == 1 and (own_part := cost - sum(parts.values())) > 0:
        (payer,) = credits
        credits, parts = {payer: cost}, {payer: own_part, **parts}
    return ImportedMoney(Kind.COST, day, reason, currency, credits, parts, source)


def _understood(app: App, people: Mapping[int, str], idle: int, totals_checked: bool) -> list[str]:
    what = msg("A {app} export, as costs and payments.", app=app.name.title())
    told: list[str] = [what, msg("Players: {names}.", names=joined(people.values()))]
    if idle:
        told.append(
            plural("{n:,} row moves no money, and is left out.", "{n:,} rows move no money, and are left out.", idle)
        )
    if totals_checked:
        told.append(msg("Its totals are right, and are not imported."))
    return told
