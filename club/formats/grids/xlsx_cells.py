"""The sheets of an xlsx file.

Their XML is scanned first, since calamine holds each as one block in memory, and reads a broken formula as empty.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from xml.parsers import expat

from club.formats.files import UnknownKind, size_words
from club.formats.grids.cells import MAX_CELLS, Cell, Fault, Table, table_of, tidy, too_many_cells
from engine import Refusal
from engine.wording.messages import msg

ZIP_START = b"PK\x03\x04"
MAX_UNZIPPED = 20_000_000
MAX_PARTS = 1000

_MOST_ELEMENTS = 5 * MAX_CELLS  # a cell is up to four, and empty ones that have a colour count too
_MOST_TEXT = 200_000_000  # characters, were every cell to hold the longest text
_DRAWINGS = (".vml", ".svg")  # they need not be strict XML
_DAMAGE = (zipfile.BadZipFile, zlib.error, expat.ExpatError, EOFError, RuntimeError, ValueError, OSError, LookupError)
_REFERENCE = re.compile(r"\$?([A-Za-z]{1,3})\$?([0-9]{1,7})")
_UNSAVED = "=?"  # stands for a formula with no saved value

_Broken = dict[tuple[int, int], str]  # by row and column: an error's text, or _UNSAVED


def read_xlsx(data: bytes, name: str) -> dict[str, Table]:
    """Returns a workbook's visible sheets that are not empty, by name."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum  # only xlsx needs it

    tables = {}
    try:
        scan = _scan(data, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            sheet.name
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
        ]
        for sheet in sheets:
            place = msg("{file}[{sheet}]", file=name, sheet=tidy(sheet)) if len(sheets) > 1 else name
            values = book.get_sheet_by_name(sheet).to_python(skip_empty_area=False)
            tables[sheet] = _table(place, values, scan.broken_in(sheet))
    except (CalamineError, *_DAMAGE) as error:
        raise Refusal(
            msg(
                "{name}:1:1: this is not plain text, and as a workbook it is damaged; save it as CSV",
                name=name,
            )
        ) from error
    return {sheet: table for sheet, table in tables.items() if table.rows}


def _table(place: str, values: Sequence[Sequence[object]], broken: _Broken) -> Table:
    found = {(y, x): value for y, row in enumerate(values, 1) for x, value in enumerate(row, 1)} | broken
    height, width = (max((at[axis] for at in found), default=0) for axis in (0, 1))
    rows = ([_cell(found.get((y, x), ""), y, x) for x in range(1, width + 1)] for y in range(1, height + 1))
    return table_of(place, rows)._replace(faults=[_fault(Cell(text, *at)) for at, text in broken.items()])


def _fault(cell: Cell) -> Fault:
    from xlsxwriter.utility import xl_rowcol_to_cell

    at = xl_rowcol_to_cell(cell.row - 1, cell.column - 1)
    if cell.text == _UNSAVED:
        told = msg("{cell} is a formula with no saved value; open the file in a spreadsheet, and save it", cell=at)
    else:
        told = msg("{cell} holds the error {error}; correct it, or empty the cell", cell=at, error=cell.text)
    return Fault(cell, told)


def _cell(value: object, row: int, column: int) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        # A formula's result may be off in its last places.
        return Cell(f"{Decimal(repr(round(value, 6))).normalize():f}", row, column, is_number=True)
    if isinstance(value, date):
        return Cell((value.date() if isinstance(value, datetime) else value).isoformat(), row, column)
    return Cell(tidy(str(value)), row, column)


def _scan(data: bytes, name: str) -> "_Scan":
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if "xl/workbook.xml" not in (part.filename.replace("\\", "/").lower() for part in parts):
            raise UnknownKind(msg("{name}:1:1: this is a document or archive, and no xlsx workbook", name=name))
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNZIPPED:
            raise Refusal(
                msg(
                    "{name}:1:1: unzipped, it is over the limit of {size} or {parts:,} parts; save one sheet as CSV",
                    name=name,
                    size=size_words(MAX_UNZIPPED),
                    parts=MAX_PARTS,
                )
            )
        scan = _Scan(name)
        for part in parts:
            with archive.open(part) as file:
                content = file.read(part.file_size + 1)  # it fails if the part is longer than it claims
            is_xml = content.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
            if is_xml and not part.filename.endswith(_DRAWINGS):
                scan.take(_part_key(part.filename), content)
    return scan


def _part_key(path: str) -> str:
    return path.replace("\\", "/").lower().lstrip("/").removeprefix("xl/")


@dataclass
class _Scan:
    """Counts the cells from A1 to each sheet's last value, and notes the broken ones, as they are parsed."""

    name: str
    elements: int = 0
    spanned: int = 0  # by the parts before this one
    values: int = 0
    text: int = 0  # of the shared string in hand
    longest_text: int = 0
    row: int = 0
    column: int = 0
    last_row: int = 0
    last_column: int = 0
    part: str = ""
    tag: str = ""  # the last that was opened
    kind: str = ""  # of the cell in hand
    sheet_ids: dict[str, str] = field(default_factory=dict)  # by the sheet's name
    parts: dict[str, str] = field(default_factory=dict)  # by id
    broken: dict[str, _Broken] = field(default_factory=dict)  # by part

    def broken_in(self, sheet: str) -> _Broken:
        return self.broken[self.parts[self.sheet_ids[sheet]]]

    def take(self, part: str, xml: bytes) -> None:
        self.part = part
        self.broken[part] = {}
        self.row = self.column = self.last_row = self.last_column = 0
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.CharacterDataHandler = self._start, self._characters
        parser.StartDoctypeDeclHandler = self._doctype
        parser.Parse(xml, True)
        self.spanned += self.last_row * self.last_column
        if self.longest_text * self.values > _MOST_TEXT:
            raise too_many_cells(self.name)

    def _doctype(self, *_: object) -> None:
        raise ValueError("no workbook declares entities")

    def _characters(self, text: str) -> None:
        self.text += len(text)
        self.longest_text = max(self.longest_text, self.text)
        if self.tag == "v" and text.strip():
            self._note(text.strip()[:20] if self.kind == "e" else None)

    def _note(self, broken: str | None) -> None:
        if broken:
            self.broken[self.part][self.row, self.column] = broken
        else:
            self.broken[self.part].pop((self.row, self.column), None)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        self.elements += 1
        before = self.tag
        self.tag = tag.rpartition(":")[2]
        match self.tag:
            case "sheet" if self.part == "workbook.xml":
                (self.sheet_ids[attributes["name"]],) = (value for key, value in attributes.items() if ":id" in key)
            case "Relationship" if self.part == "_rels/workbook.xml.rels":
                self.parts[attributes["Id"]] = _part_key(attributes["Target"])
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "c":
                self._move_to(attributes.get("r"))
                self.kind = attributes.get("t", "")
            case "v" | "is" | "f":
                self.values += 1
                self.last_row, self.last_column = max(self.last_row, self.row), max(self.last_column, self.column)
                if (before, self.tag) == ("c", "f"):
                    self._note(_UNSAVED)  # until its value comes
                elif before == "f" and self.kind in ("str", "inlineStr"):
                    self._note(None)  # text may be empty
            case "si":
                self.text = 0
            case "sst" if int(attributes.get("uniqueCount", 0)) > _MOST_ELEMENTS:
                raise too_many_cells(self.name)
        if self.elements > _MOST_ELEMENTS or self.spanned + self.last_row * self.last_column > MAX_CELLS:
            raise too_many_cells(self.name)

    def _move_to(self, reference: str | None) -> None:
        self.text = 0
        if reference is None:
            self.column += 1
            return
        if not (found := _REFERENCE.fullmatch(reference)):
            raise ValueError(reference)
        self.row, self.column = int(found[2]), 0
        for letter in found[1].upper():
            self.column = self.column * 26 + ord(letter) - ord("A") + 1
