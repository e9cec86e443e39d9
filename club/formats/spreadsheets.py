"""Tables for the treasurer, as CSV or as an Excel workbook. Text always stays text."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal

from club.domain.money.amounts import Stake, major
from club.domain.money.statements import StatementLine, person
from club.domain.money.tally import WATER, Tally, currencies
from club.domain.progress import Progress, tracked
from club.domain.reports.standings import FEATS, Standing
from club.domain.reports.summary import Summary
from club.domain.sessions.session import Record, Session
from club.formats.column_widths import column_width
from engine import KITTY, Refusal, explain

Cell = str | int | float | Decimal | None
Rows = Iterable[Sequence[Cell]]  # the first is the header

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")
_EXCEL_ROWS = 1_048_576


def write_csv(rows: Rows) -> bytes:
    """With a byte-order mark, without which Excel garbles Thai and Chinese."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _money(water: int, stake: Stake | None) -> tuple[Cell, Cell]:
    return (major(water * stake.amount, stake.currency), stake.currency) if stake else (None, None)


def deal_rows(session: Session) -> Iterator[Sequence[Cell]]:
    """A row for each party and deal, then for each adjustment. Whoever sat a deal out has no row."""
    yield "date", "title", "deal", "player", "hand", "water", "money", "currency", "status", "note"
    night = session.head.day.isoformat(), session.head.title
    for record in session.deals:
        if not (deal := record.deal):
            continue
        flags = {
            "unverified": deal.unverified,
            "corrected": record.corrected,
            "disputed": record.dispute is not None,
        }
        status, note = " ".join(filter(flags.get, flags)), "; ".join(record.notes)
        for party, water in deal.water.items():
            hand = "" if deal.unverified else deal.lines.get(party, "")
            yield *night, record.number, party, hand, water, *_money(water, deal.terms.stake), status, note
    for change, reason, *_ in session.adjustments:
        for party, water in change.water.items():
            yield *night, None, party, "", water, *_money(water, change.stake), "adjustment", reason


def balance_rows(balances: Tally) -> Iterator[Sequence[Cell]]:
    yield "player", "currency", "amount"
    yield from ((party, currency, major(amount, currency)) for (party, currency), amount in balances.items())


def statement_rows(lines: Iterable[StatementLine]) -> Iterator[Sequence[Cell]]:
    yield "date", "what", "currency", "amount", "balance"
    for day, what, currency, amount, balance in lines:
        yield day.isoformat(), what, currency, major(amount, currency), major(balance, currency)


def standing_rows(standings: Sequence[Standing]) -> Iterator[Sequence[Cell]]:
    units = sorted({unit for standing in standings for unit in standing.money})
    feats, money = [f"{feat}s" for feat in FEATS], [f"money {unit}".strip() for unit in units]
    yield (
        "place",
        "player",
        "nights",
        "deals",
        "water",
        "water a deal",
        *feats,
        *money,
        *(f"against {s.player}" for s in standings),
    )
    for s in standings:
        yield (
            *(s.place, s.player, s.nights, s.deals, s.water, s.water_a_deal),
            *(s.feats[feat] for feat in FEATS),
            *(major(s.money[unit], unit) if unit in s.money else None for unit in units),
            *(s.against.get(other.player) for other in standings),
        )


def _total_rows(summary: Summary) -> Iterator[Sequence[Cell]]:
    total = summary.session.tally
    units = currencies(total)

    def money(party: str) -> list[Cell]:
        return [major(total[party, unit], unit) if (party, unit) in total else None for unit in units]

    yield (
        "player",
        "water",
        *(f"money {unit}".strip() for unit in units),
        "deals",
        *(f"{feat}s" for feat in FEATS),
    )
    for s in summary.standings:
        yield s.player, s.water, *money(s.player), s.deals, *(s.feats[feat] for feat in FEATS)
    if summary.kitty:
        yield KITTY, total[KITTY, WATER], *money(KITTY)


def _transfer_rows(records: Iterable[Record]) -> Iterator[Sequence[Cell]]:
    yield "deal", "from", "to", "water", "money", "currency", "reason"
    for record in records:
        for t in record.deal.transfers if record.deal else ():
            yield record.number, t.payer, t.payee, t.water, *_money(t.water, record.terms.stake), explain(t)


def _payment_rows(summary: Summary) -> Iterator[Sequence[Cell]]:
    yield "from", "to", "amount", "currency", "status"
    money = summary.money
    for status, payments in (("due", money.due.payments), ("paid", money.paid)):
        for payer, payee, amount, currency in payments:
            yield (
                person(payer, money.holder),
                person(payee, money.holder),
                major(amount, currency),
                currency,
                status,
            )


def _about_rows(summary: Summary) -> Iterator[Sequence[Cell]]:
    session = summary.session
    yield from (
        ("about", "this night"),
        ("Title", session.head.title),
        ("Date", session.head.day.isoformat()),
        ("Seal", session.seal),
    )
    yield from ((heading, line) for heading, lines in summary.sections.items() for line in lines)


def write_xlsx(summary: Summary, progress: Progress) -> bytes:
    session = summary.session
    return _workbook(
        {
            "Totals": _total_rows(summary),
            "Deals": (row[2:] for row in deal_rows(session)),
            "Transfers": _transfer_rows(tracked(session.deals, progress)),
            "Payments": _payment_rows(summary),
            "About": _about_rows(summary),
        }
    )


def _workbook(sheets: Mapping[str, Rows]) -> bytes:
    from xlsxwriter import Workbook  # slow to load, and only this format needs it

    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#E4EFE9"})
        money = [book.add_format({"num_format": f"#,##0.{'0' * places}".rstrip(".")}) for places in range(5)]
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            widths: dict[int, float] = {}
            for y, row in enumerate(rows):
                if y == _EXCEL_ROWS:
                    raise Refusal("this session has more rows than Excel holds; export it as csv")
                for x, cell in enumerate(row):
                    widths[x] = max(widths.get(x, 0), column_width(cell))
                    if isinstance(cell, Decimal):
                        sheet.write_number(y, x, float(cell), money[-int(cell.as_tuple().exponent)])
                    elif isinstance(cell, int | float):
                        sheet.write_number(y, x, cell)
                    elif cell and cell.startswith("<r>") and cell.endswith("</r>"):
                        # XlsxWriter would take this for its own markup, and write it unescaped.
                        sheet.write_rich_string(y, x, cell[:1], cell[1:2], cell[2:])
                    elif cell:
                        sheet.write_string(y, x, cell, None if y else heading)
            for x, width in widths.items():
                sheet.set_column(x, x, width)
    return output.getvalue()
