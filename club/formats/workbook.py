"""A night as an Excel workbook, in the user's language. Text always stays text."""

import io
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from club.domain.money.amounts import major
from club.domain.money.statements import person
from club.domain.money.tally import WATER, currencies
from club.domain.progress import Progress, tracked
from club.domain.reports.standings import FEAT_HEADINGS, FEATS
from club.domain.reports.summary import Summary
from club.domain.sessions.session import Record
from club.formats.column_widths import column_width
from club.formats.spreadsheets import Cell, Rows, deal_rows, money_cells, money_heading
from club.language import tr
from engine import KITTY, Refusal, explain
from engine.messages import msg
from engine.words import party_name

_EXCEL_ROWS = 1_048_576


def _total_rows(summary: Summary) -> Iterator[Sequence[Cell]]:
    total = summary.session.tally
    units = currencies(total)

    def money(party: str) -> list[Cell]:
        return [major(total[party, unit], unit) if (party, unit) in total else None for unit in units]

    yield msg("player"), msg("water"), *map(money_heading, units), msg("deals"), *FEAT_HEADINGS
    for s in summary.standings:
        yield s.player, s.water, *money(s.player), s.deals, *(s.feats[feat] for feat in FEATS)
    if summary.kitty:
        yield party_name(KITTY), total[KITTY, WATER], *money(KITTY)


def _transfer_rows(records: Iterable[Record]) -> Iterator[Sequence[Cell]]:
    yield msg("deal"), msg("from"), msg("to"), msg("water"), msg("money"), msg("currency"), msg("reason")
    for record in records:
        for t in record.deal.transfers if record.deal else ():
            yield (
                record.number,
                party_name(t.payer),
                party_name(t.payee),
                t.water,
                *money_cells(t.water, record.terms.stake),
                explain(t),
            )


def _payment_rows(summary: Summary) -> Iterator[Sequence[Cell]]:
    yield msg("from"), msg("to"), msg("amount"), msg("currency"), msg("status")
    money = summary.money
    for status, payments in ((msg("due"), money.due.payments), (msg("paid"), money.paid)):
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
        (msg("about"), msg("this night")),
        (msg("Title"), session.head.title),
        (msg("Date"), session.head.day.isoformat()),
        (msg("Seal"), session.seal),
    )
    yield from ((heading, line) for _, heading, lines in summary.sections for line in lines)


def write_xlsx(summary: Summary, progress: Progress) -> bytes:
    session = summary.session
    return _workbook(
        [
            (msg("Totals"), _total_rows(summary)),
            (msg("Deals"), (row[2:] for row in deal_rows(session))),  # without the date and title
            (msg("Transfers"), _transfer_rows(tracked(session.deals, progress))),
            (msg("Payments"), _payment_rows(summary)),
            (msg("About"), _about_rows(summary)),
        ]
    )


def _workbook(sheets: Iterable[tuple[str, Rows]]) -> bytes:
    from xlsxwriter import Workbook  # slow to load, and only this format needs it

    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        heading = book.add_format({"bold": True, "bottom": 1, "bg_color": "#E4EFE9"})
        money = [book.add_format({"num_format": f"#,##0.{'0' * places}".rstrip(".")}) for places in range(5)]
        for name, rows in sheets:
            sheet = book.add_worksheet(tr(name))
            sheet.freeze_panes(1, 0)
            widths: dict[int, float] = {}
            for y, row in enumerate(rows):
                if y == _EXCEL_ROWS:
                    raise Refusal(msg("this session has more rows than Excel holds; export it as csv"))
                for x, value in enumerate(row):
                    cell = tr(value) if isinstance(value, str) else value
                    widths[x] = max(widths.get(x, 0), column_width(cell))
                    if isinstance(cell, Decimal):
                        sheet.write_number(y, x, float(cell), money[-int(cell.as_tuple().exponent)])
                    elif isinstance(cell, int | float):
                        sheet.write_number(y, x, cell)
                    elif cell and cell.startswith("<r>") and cell.endswith("</r>"):
                        # XlsxWriter would take this for its own markup, and write it unescaped.
                        sheet.write_rich_string(y, x, cell[:1], cell[1:2], cell[2:])
                    elif cell:
                        sheet.write_string(y, x, cell, heading if y == 0 else None)
            for x, width in widths.items():
                sheet.set_column(x, x, width)
    return output.getvalue()
