"""A spreadsheet as rows of cells that know their place, and how CSV or TSV becomes one."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from club.domain.reports.words import at_most
from club.formats.files import at_place, too_large
from engine import Refusal
from engine.notation.keyboards import INVISIBLE
from engine.wording.messages import joined, msg

MAX_BYTES = 5_000_000
MAX_CELLS = 200_000

_MOST_FAULTS = 50
_SAMPLE = 40  # lines, from which the delimiter is told
_DELIMITERS = "\t;|,，"  # of two that fit equally well, the earlier: commas may be decimal marks
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t]*\r?\n', re.IGNORECASE)  # a first line that Excel obeys
_AS_TEXT = re.compile(r"""="(.*)"|'([-+=@].*)""")  # ways to keep a spreadsheet from changing a cell
_DASHES = re.compile(r":?[-–—−=_·.]+:?")


class Cell(NamedTuple):
    text: str
    row: int  # from 1, as the user sees them
    column: int
    is_number: bool = False  # stored as one, so its point is surely a decimal mark


Row = Sequence[Cell]


class Fault(NamedTuple):
    """What is wrong, and at which cell."""

    cell: Cell
    what: str


class Table(NamedTuple):
    """One sheet or CSV file, as rows of cells."""

    place: str  # the file, with the sheet if it has several
    rows: Sequence[Row]  # all as long, and none empty
    faults: Sequence[Fault] = ()  # cells whose value was lost; whoever reads the table must refuse them


def located(table: Table, fault: Fault) -> str:
    """Returns a fault's message, after its file, row and column."""
    return at_place(table.place, fault.cell.row, fault.cell.column, fault.what)


def refusal(table: Table, faults: Iterable[Fault]) -> Refusal:
    """Returns one refusal that lists the faults in the file's order."""
    in_order = sorted(faults, key=lambda fault: (fault.cell.row, fault.cell.column))
    return Refusal(joined(at_most([located(table, fault) for fault in in_order], _MOST_FAULTS), "\n"))


def refusal_at(table: Table, cell: Cell, what: str) -> Refusal:
    return Refusal(located(table, Fault(cell, what)))


def too_many_cells(name: str) -> Refusal:
    return Refusal(
        msg(
            "{name}:1:1: it spans more than {most:,} cells, which is the limit; "
            "remove any stray cell far from the rest, or split it",
            name=name,
            most=MAX_CELLS,
        )
    )


def tidy(text: str) -> str:
    """Returns a cell's text without spare spaces or a spreadsheet's quoting. A dash alone is an empty cell."""
    text = " ".join(text.split())
    if kept := _AS_TEXT.fullmatch(text):
        text = kept[1] or kept[2] or ""
    return "" if _DASHES.fullmatch(text) or not INVISIBLE.sub("", text) else text


def table_of(place: str, rows: Iterable[Row]) -> Table:
    """Returns the rows as a table, without empty rows and columns."""
    kept = [row for row in rows if any(cell.text for cell in row)]
    used = sorted({at for row in kept for at, cell in enumerate(row) if cell.text})
    if len(kept) * len(used) > MAX_CELLS:
        raise too_many_cells(place)
    return Table(place, [[row[at] if at < len(row) else Cell("", row[0].row, at + 1) for at in used] for row in kept])


def delimiter_of(text: str) -> str | None:
    """Returns the delimiter that splits the most of the first lines alike, or None."""
    if declared := _DECLARED.match(text):
        return declared[1]
    lines = list(islice(filter(str.strip, text[:200_000].splitlines()), _SAMPLE))

    def alike(delimiter: str) -> tuple[int, int]:
        try:
            widths = Counter(len(row) for row in csv.reader(lines, delimiter=delimiter) if len(row) > 1)
        except csv.Error:
            return 0, 0
        return widths.total(), max(widths.values(), default=0)

    best = max(_DELIMITERS, key=alike)
    return best if alike(best)[0] else None


def read_delimited(text: str, name: str, delimiter: str) -> Table:
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise too_large(name, MAX_BYTES)
    text = _DECLARED.sub("\n", text, count=1) if _DECLARED.match(text) else text
    lines = io.StringIO(text.replace("\r\r\n", "\n"), newline=None)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    count = last_line = 0
    try:
        for row in reader:
            count += max(len(row), 1)
            if count > MAX_CELLS:
                raise too_many_cells(name)
            rows.append([Cell(tidy(cell), last_line + 1, column) for column, cell in enumerate(row, 1)])
            last_line = reader.line_num
    except csv.Error:
        raise Refusal(
            msg("{name}:{line}:1: a cell here never ends; check its quotation marks", name=name, line=last_line + 1)
        ) from None
    return table_of(name, rows)
