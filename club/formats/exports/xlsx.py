"""Rows as an Excel workbook, in the user's language. Text always stays text."""

import io
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from functools import cache
from typing import Any, NamedTuple

from club.formats.exports.column_widths import column_width
from club.formats.exports.spreadsheets import Cell, Rows
from club.language import tr
from engine import Refusal
from engine.wording.messages import msg

_EXCEL_ROWS = 1_048_576
_EXCEL_COLUMNS = 16_384
_LONGEST_NAME = 31
_FIRST_DAY = date(1900, 3, 1)  # that Excel can count
_LOOKS: dict[str, dict[str, object]] = {
    "heading": {"bold": True, "bottom": 1, "bg_color": "#E4EFE9"},
    "total": {"bold": True, "top": 1},
    "struck": {"font_color": "#808080", "italic": True},
    "": {},
}


class Total(tuple[Cell, ...]):
    """A row of totals, which is written in bold."""


class Struck(tuple[Cell, ...]):
    """The row of an entry that was struck, which is written in grey."""


_LOOK_OF: dict[type, str] = {Total: "total", Struck: "struck"}


class Sheet(NamedTuple):
    name: str
    rows: Rows
    labels: int = 0  # columns that stay in view, and on each printed page


def write_workbook(sheets: Iterable[Sheet]) -> bytes:
    from xlsxwriter import Workbook  # slow to load, and only this format needs it

    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:

        @cache
        def style(look: str, number_format: str = "General", align: str = "left") -> object:
            indent = 1 if align == "left" else 0  # or text would touch the figure before it
            return book.add_format({**_LOOKS[look], "num_format": number_format, "align": align, "indent": indent})

        for name, rows, labels in sheets:
            page = book.add_worksheet(tr(name)[:_LONGEST_NAME])
            widths = _fill(page, rows, style)
            for x, width in enumerate(widths):
                page.set_column(x, x, width + 1)
            page.freeze_panes(1, labels)
            page.set_landscape()
            page.set_header("&L&A")  # the sheet's name
            page.fit_to_pages(int(sum(widths)) // 200 + 1, 0)
            page.repeat_rows(0)
            if labels:
                page.repeat_columns(0, labels - 1)
    return output.getvalue()


def _fill(page: Any, rows: Rows, style: Any) -> list[float]:
    """Writes the rows, and returns the columns' widths. The header goes last, to line up with its figures."""
    rest = iter(rows)
    header = _translated(next(rest))
    widths = list(map(column_width, header))
    of_figures: set[int] = set()  # the columns that have a number
    for y, row in enumerate(rest, 1):
        if y == _EXCEL_ROWS or len(header) > _EXCEL_COLUMNS:
            raise Refusal(msg("this has more rows or columns than Excel holds; export less, or use csv"))
        look = _LOOK_OF.get(type(row), "")
        for x, cell in enumerate(_translated(row)):
            widths[x] = max(widths[x], column_width(cell))
            if isinstance(cell, Decimal | int | float):
                of_figures.add(x)
                page.write_number(y, x, float(cell), style(look, _number_format(cell), "right"))
            elif isinstance(cell, date) and cell >= _FIRST_DAY:
                page.write_datetime(y, x, cell, style(look, "yyyy-mm-dd"))
            elif cell or look:
                _write_text(page, y, x, str(cell or ""), style(look))
    for x, cell in enumerate(header):
        _write_text(page, 0, x, str(cell or ""), style("heading", align="right" if x in of_figures else "left"))
    return widths


def _translated(row: Sequence[Cell]) -> list[Cell]:
    return [tr(cell) if isinstance(cell, str) else cell for cell in row]


def _number_format(number: Decimal | float) -> str:
    if isinstance(number, Decimal):
        return f"#,##0.{'0' * -int(number.as_tuple().exponent)}".rstrip(".")
    return "0.00" if isinstance(number, float) else "General"


def _write_text(page: Any, y: int, x: int, text: str, style: object) -> None:
    if not text:
        page.write_blank(y, x, None, style)
    elif text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own markup, and write it unescaped.
        page.write_rich_string(y, x, text[:1], text[1:2], text[2:], style)
    else:
        page.write_string(y, x, text, style)
