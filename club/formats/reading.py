"""Opens a file of any kind that club reads: a sheet, a JSON export, a grid or a Splitwise export."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from itertools import islice
from pathlib import Path

from club.domain.importing.imported_file import ImportedFile, ImportedNight, Shape
from club.domain.importing.session_file import SessionFile
from club.domain.players.names import DEAL_LINE, name_key, printable
from club.domain.sessions.entries import Deal
from club.formats.chats.lines import is_chat_heading, is_like_a_message
from club.formats.files import UnknownKind, decode, label, read_bytes
from club.formats.grids import cells, splitwise
from club.formats.grids.cells import Table
from club.formats.grids.layout import header_at
from club.formats.grids.nights import read_grid
from club.formats.grids.options import GridOptions
from club.formats.grids.xlsx_cells import ZIP_START, read_xlsx
from club.formats.json import export_file, limits
from club.formats.sheets import lines
from club.formats.sheets.lines import MAX_LINE
from club.formats.sheets.reader import Options, read_nights, read_sheet
from engine import Refusal
from engine.wording.messages import joined, msg

SHAPES = msg(
    "club reads its own sheets and JSON exports; and as CSV, TSV or xlsx, a grid of players against deals or "
    "dates, either way round, a list of results, or a Splitwise or Spliit export"
)

_NO_GRID = GridOptions()
_JSON_START = re.compile(r'\s*+(?:\{\s*+(?:"[^"\n]*+"\s*+:|\}\s*+$|$)|\[\s*+[\[{"])')
_SHEET_LINE = re.compile(r"[^,;\t|]*?(?:[^\d,;\t|][:：]|[:：](?!\d\d))")  # its first colon is not that of a time


class _Like(Enum):
    SHEET = auto()
    MOSTLY_SHEET = auto()  # it is tried as a table, but gets a sheet's errors
    TABLE = auto()


def read_file(path: Path, options: Options, given: GridOptions = _NO_GRID) -> ImportedFile:
    """Returns what a file holds, whatever its kind. `given` are the options that only a grid takes."""
    with suppress(MemoryError):  # refused only after this block, when what was read has been freed
        try:
            return _read_any(path, options, given)
        except UnknownKind as error:
            raise Refusal(joined((error.message, SHAPES), "\n")) from None
    raise Refusal(
        msg(
            "{name}:1:1: there is too little memory to read this; check that it is a sheet or an export, "
            "or close other programs",
            name=label(path),
        )
    )


def _read_any(path: Path, options: Options, given: GridOptions) -> ImportedFile:
    name = label(path)

    def is_json(text: str) -> bool:
        return path.suffix.lower() == ".json" or bool(_JSON_START.match(text))

    def limit(start: str) -> int:
        if start.startswith(ZIP_START.decode()):
            return cells.MAX_BYTES
        return limits.MAX_BYTES if is_json(start) else lines.MAX_BYTES

    data = read_bytes(path, limit)
    if data.startswith(ZIP_START):
        return _workbook(read_xlsx(data, name), name, options, given)
    text = decode(data, name, options.encoding)
    del data  # a large export needs the room
    if is_json(text):
        if options.rules:
            raise Refusal(msg("{file}: a JSON export keeps its own rules; export a sheet to try others", file=name))
        return _no_grid(export_file.read_json(text, name, options.progress), name, given)
    likeness = _likeness(text)
    if likeness is _Like.SHEET or not (delimiter := cells.delimiter_of(text)):
        return _sheet(text, path, options, given)
    try:
        return _table(cells.read_delimited(text, name, delimiter), options, given)
    except UnknownKind:
        if likeness is _Like.MOSTLY_SHEET:
            return _sheet(text, path, options, given)
        with suppress(Refusal):  # a short sheet, under title lines with commas
            return _sheet(text, path, options, given)
        raise


def _likeness(text: str) -> _Like:
    """Tells whether the first lines are mostly messages and `Name: hand`, or rows of cells."""
    lines = (line.strip()[:MAX_LINE] for line in text[:100_000].splitlines())
    said = list(islice((line for line in lines if re.search(r"\w", line) and line[0] not in "#＃"), 40))
    as_sheet = [line for line in said if _SHEET_LINE.match(line) or DEAL_LINE.fullmatch(line.lower())]
    as_cells = [line for line in said if line not in as_sheet and re.search(r"[,;\t|，].*\d", line)]
    if not as_cells or (len(as_sheet) > len(as_cells) and said[-1] in as_sheet):
        return _Like.SHEET
    messages = [line for line in said if is_like_a_message(line)]
    as_cells = [line for line in as_cells if line not in messages and not is_chat_heading(line)]
    if len(messages) > len(as_cells):
        return _Like.SHEET
    return _Like.MOSTLY_SHEET if len({*as_sheet, *messages}) >= max(len(as_cells), 1) else _Like.TABLE


def _sheet(text: str, path: Path, options: Options, given: GridOptions) -> ImportedFile:
    files = read_nights(text, label(path), path.parent, options, given.order, given.year)
    imported = ImportedFile(Shape.SESSIONS, list(map(ImportedNight, files)), warnings=files[0].warnings)
    return _no_grid(imported, label(path), replace(given, order=None, year=None))


def _no_grid(imported: ImportedFile, name: str, given: GridOptions) -> ImportedFile:
    if given != _NO_GRID:
        raise Refusal(
            msg(
                "{file}: this is no grid, and has its own title, date and stake; leave out the options for grids",
                file=name,
            )
        )
    return imported


def _table(table: Table, options: Options, given: GridOptions) -> ImportedFile:
    if not (columns := splitwise.find_columns(table)):
        return read_grid(table, options, given)
    if given.stake or given.title or given.day or given.cents or given.money is not None:
        raise Refusal(
            msg(
                "{file}: a Splitwise export has its own dates and currencies; "
                "leave out --stake, --money, --cents, --title and --date",
                file=table.place,
            )
        )
    return splitwise.read_splitwise(table, columns, options.today, given)


def _workbook(sheets: Mapping[str, Table], name: str, options: Options, given: GridOptions) -> ImportedFile:
    """Reads a workbook's one sheet with figures, or the one that was asked for."""
    if given.sheet is None:
        found = {sheet: table for sheet, table in sheets.items() if table.faults or header_at(table) is not None}
        if not found:
            raise UnknownKind(msg("{name}:1:1: there is no header here with figures under it", name=name))
    else:
        found = {sheet: table for sheet, table in sheets.items() if name_key(sheet) == name_key(given.sheet)}
    if len(found) != 1:
        choices = joined(map(printable, found or sheets))
        raise Refusal(
            msg("{file}: say which sheet to read, with --sheet and one of {sheets}", file=name, sheets=choices)
        )
    ((sheet, table),) = found.items()
    imported = _table(table, options, given)
    return replace(imported, understood=[msg("The sheet {name}.", name=printable(sheet)), *imported.understood])


def read_session(path: Path, options: Options) -> SessionFile:
    """Reads a sheet that club itself wrote or ships, in UTF-8 and of one night."""
    return read_sheet(path.read_text("utf-8"), label(path), path.parent, options)


def read_deal(path: Path, options: Options) -> Deal:
    """Returns the deal of a file that holds just one."""
    nights = read_file(path, replace(options, needs_dates=False)).nights
    deals = [deal for night in nights for deal in night.file.session.played]
    if len(deals) != 1:
        raise Refusal(msg("{file} holds {count} deals; give the hands of one", file=label(path), count=len(deals)))
    return deals[0]
