"""Finds a grid's blocks in a table, and turns each so that a player has a column and a deal or a night has a line."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise

from club.domain.dates import parse_day
from club.domain.players.names import name_key
from club.formats.files import UnknownKind
from club.formats.grids.cells import Cell, Fault, Row, Table, located, refusal_at
from club.formats.grids.figures import is_absent, rough_value, written_figure
from club.formats.grids.labels import COUNTING, HEADS_A_LIST, Label, label_of, may_be_name
from club.formats.grids.lists import as_grid, is_list
from club.formats.grids.options import GridOptions, PlayersIn
from engine import Refusal
from engine.wording.messages import msg

_MOST_ABOVE = 30  # rows above the header
_SAMPLE = 30  # rows, from which a layout is told


@dataclass
class Block:
    """A header and the lines under it. The numbers are places in each of those."""

    header: Row
    lines: Sequence[Row]
    players: list[int] = field(default_factory=list)
    labels: list[int] = field(default_factory=list)  # of a line: its number or name
    day: int | None = None
    sums: list[int] = field(default_factory=list)  # of a line
    notes: list[int] = field(default_factory=list)
    unread: list[Cell] = field(default_factory=list)  # the heading of each


@dataclass(frozen=True)
class Grid:
    """A table's blocks, and how they were laid out."""

    title: str
    players_in: PlayersIn
    blocks: Sequence[Block]
    headings: Sequence[Cell]  # the file's first header, and all above it
    result: Cell | None = None  # in a list with a row for each result, the heading of that column
    dates: Sequence[Cell] = ()  # in a grid with no dates among its labels, those that have a row to themselves

    def date_above(self, cell: Cell) -> Cell | None:
        """Returns the nearest date above a cell, of those that have a row to themselves."""
        at = bisect(self.dates, cell.row, key=lambda date: date.row)
        return self.dates[at - 1] if at else None


def find_grid(table: Table, given: GridOptions) -> Grid:
    """Returns a table's layout. Raises `UnknownKind` if it is no grid or list of results."""
    if (at := header_at(table)) is None:
        raise UnknownKind(msg("{name}:1:1: there is no header here with figures under it", name=table.place))
    title = next((cell.text for row in table.rows[:at] for cell in row if cell.text), "").lstrip("# ")
    rows = table.rows[at:]
    headings = [cell for row in table.rows[: at + 1] for cell in row]
    if not given.players and is_list(rows):
        result, (header, *lines) = as_grid(table, rows, given)
        has_dates = any(line[0].text for line in lines)
        block = Block(header, lines, players=list(range(2, len(header))), labels=[1], day=0 if has_dates else None)
        return Grid(title, PlayersIn.COLUMNS, [block], headings, result)
    rows = _names_first(rows)
    players_in = given.players or _players_in(table, rows)
    parts = [rows] if players_in is PlayersIn.COLUMNS else map(_turned, _stacked(table, rows))
    blocks = [
        _block(table, header, lines) for part in parts for header, lines in _under_each_header(table, part, players_in)
    ]
    if not blocks or len((first := blocks[0]).players) < 2:
        raise UnknownKind(msg("{name}:1:1: the figures here are not those of two or more players", name=table.place))
    unnamed = [first.header[at] for at in first.players if _is_datum(first.header[at])]
    if 2 * len(unnamed) > len(first.players) and not given.players:
        told = msg(
            "there are figures where the players' names should be; add the names, or if these are, pass --players"
        )
        raise UnknownKind(located(table, Fault(unnamed[0], told)))
    dates = [] if any(block.day is not None for block in blocks) else _dates_by_themselves(table, given)
    return Grid(title, players_in, blocks, headings, dates=dates)


def _dates_by_themselves(table: Table, given: GridOptions) -> list[Cell]:
    """Returns the dates that have a row to themselves.

    One alone may be a title such as 2025-2026, so it counts only if it is plainly a date and none was given.
    """
    alone = (cell for row in table.rows if _filled(row) == 1 for cell in row if cell.text)
    if len(dates := [cell for cell in alone if label_of(cell) is Label.DAY and not written_figure(cell)]) != 1:
        return dates
    with suppress(Refusal):
        return dates if parse_day(dates[0].text) and not given.day else []
    return []


def _filled(row: Row) -> int:
    return sum(bool(cell.text) for cell in row)


def _is_datum(cell: Cell) -> bool:
    return bool(written_figure(cell)) or label_of(cell) is Label.DAY


def header_at(table: Table) -> int | None:
    """Returns the index of the first row about as wide as the figures under it, which a title is not."""
    wide = [at for at, row in enumerate(table.rows[: 2 * _MOST_ABOVE]) if _filled(row) > 1 or _lone_date(row)]
    for at, below in pairwise(wide[:_MOST_ABOVE]):
        row, under = table.rows[at], table.rows[below]
        has_empty_corner = not under[0].text and _filled(under) > _filled(row)
        if label_of(under[0]) in HEADS_A_LIST or has_empty_corner:  # so that one is the header
            continue
        if any(map(written_figure, under[1:])) and 2 * (_filled(row) + (not row[0].text)) > _filled(under):
            return at
    return None


def _lone_date(row: Row) -> bool:
    """Whether a row is the header of one night, with an empty corner."""
    return len(row) == 2 and label_of(row[1]) in COUNTING


def _names_first(rows: Sequence[Row]) -> Sequence[Row]:
    """Moves the column that is headed as the players' to the front, since it may follow a rank."""
    at = next((at for at, cell in enumerate(rows[0]) if label_of(cell) is Label.PLAYERS), 0)
    return [[row[at], *row[:at], *row[at + 1 :]] for row in rows] if at else rows


def _players_in(table: Table, rows: Sequence[Row]) -> PlayersIn:
    """Finds the side with the names: the one without numbers or dates, or else by the corner, or the sums."""
    across, down = Counter(map(label_of, rows[0][1:])), Counter(label_of(row[0]) for row in rows[1:_SAMPLE])
    if (across[Label.DEALS] or across[Label.DAYS]) and label_of(rows[0][0]) is not Label.PLAYERS:
        return PlayersIn.COLUMNS
    if sum(across[label] for label in COUNTING) > across[Label.OTHER] and down[Label.OTHER]:
        return PlayersIn.ROWS
    if not down[Label.OTHER] or sum(down[label] for label in (*COUNTING, Label.EMPTY)) > down[Label.OTHER]:
        return PlayersIn.COLUMNS
    if (corner := label_of(rows[0][0])) in HEADS_A_LIST:
        return PlayersIn.ROWS if corner is Label.PLAYERS else PlayersIn.COLUMNS
    kept = [row for row in rows if label_of(row[0]) is not Label.TOTAL]
    body = [column[1:] for column in zip(*kept, strict=True) if label_of(column[0]) is not Label.TOTAL]
    columns_balance = not any(map(_sum, body[1:]))
    rows_balance = not any(map(_sum, zip(*body, strict=True)))
    if columns_balance != rows_balance:
        return PlayersIn.ROWS if columns_balance else PlayersIn.COLUMNS
    told = msg("the players could be along the top or down the side; pass --players columns or --players rows")
    told_at = located(table, Fault(rows[0][0], told))
    raise Refusal(told_at) if rows_balance else UnknownKind(told_at)


def _sum(cells: Iterable[Cell]) -> Decimal:
    return sum(map(rough_value, cells), Decimal())


def _stacked(table: Table, rows: Sequence[Row]) -> list[list[Row]]:
    """Splits rows of players into parts, at each row that starts with the header's own corner."""
    parts = [[rows[0]]]
    for row in (row for row in rows[1:] if _filled(row[1:])):
        is_check = all(written_figure(cell) and not rough_value(cell) for cell in row if cell.text)
        if _texts(row[:1]) != _texts(rows[0][:1]) or is_check:
            parts[-1].append(row)
        elif _texts(row) != _texts(parts[-1][0]):  # or it is only repeated, as on a new page
            parts.append([row])
    for header, *under in parts:
        if not under:
            raise refusal_at(table, header[0], msg("a name is missing; type it"))
    return parts


def _turned(rows: Sequence[Row]) -> Sequence[Row]:
    return list(zip(*rows, strict=True))


def _texts(row: Row) -> list[str]:
    return [name_key(cell.text) for cell in row]


def _under_each_header(table: Table, rows: Sequence[Row], players_in: PlayersIn) -> Iterator[tuple[Row, list[Row]]]:
    """Yields each header with the lines under it. A title or a footer is passed over."""
    header, lines = rows[0], list[Row]()
    last = max((at for at, row in enumerate(rows) if any(map(_is_datum, row))), default=0)
    for at, row in enumerate(rows[1:], 1):
        words = [cell for cell in row if not is_absent(cell)]
        if any(map(_is_datum, row)) or label_of(row[0]) in (*COUNTING, Label.TOTAL):
            lines.append(row)
        elif len(words) > 1 and _is_header(row, rows[0]):
            if lines:
                yield header, lines
            header, lines = row, []
        elif at < last and len(words) > 1 and players_in is PlayersIn.COLUMNS:
            told = msg("this may be a new header or a remark; start it as the first header does, or remove it")
            raise refusal_at(table, words[0], told)
        elif any(at < last or re.search(r"\d", cell.text) for cell in words if cell is not row[0]):
            lines.append(row)  # whoever reads the figures refuses it, unless it is only a note
    if lines:
        yield header, lines


def _is_header(row: Row, first: Row) -> bool:
    """Whether a row has the first header's corner, or in a grid without one, some of its names."""
    corners = [cell for cell in (row[0], first[0]) if label_of(cell) in (*HEADS_A_LIST, Label.EMPTY)]
    has_names = bool(set(filter(None, _texts(row))) & set(_texts(first)))
    return (has_names and len(corners) != 1) or bool(row[0].text and _texts(row[:1]) == _texts(first[:1]))


def _block(table: Table, header: Row, lines: Sequence[Row]) -> Block:
    """Returns the block, with what each of its columns is."""
    block = Block(header, lines)
    for at, heading in enumerate(header):
        if not (cells := [line[at] for line in lines if not is_absent(line[at])]):
            continue
        label = label_of(heading)
        figures = [rough_value(cell) for cell in cells if written_figure(cell)]
        is_dates = 2 * sum(label_of(cell) is Label.DAY and not written_figure(cell) for cell in cells) >= len(cells)
        if may_be_name(heading) and min(figures, default=0) < 0:  # no label is negative, so Net or Best is a nickname
            block.players.append(at)
        elif label is Label.DAYS or ((at == 0 or label in HEADS_A_LIST) and (is_dates or _are_serials(cells))):
            if block.day is not None:
                raise refusal_at(table, heading, msg("these are dates too; keep one run of dates in a grid"))
            block.day = at
        elif label in HEADS_A_LIST or (at == 0 and not _is_first_player(block, label, cells)):
            block.labels.append(at)
        elif label is Label.TOTAL and may_be_name(heading) and any(figures):
            block.unread.append(heading)
        elif label is Label.TOTAL or (label is Label.EMPTY and figures and not any(figures)):
            block.sums.append(at)
        elif label is Label.NOTES and len(figures) < len(cells):
            block.notes.append(at)
        elif label in (Label.DERIVED, Label.NOTES) or not figures:
            block.unread.append(heading if heading.text else cells[0])
        else:
            block.players.append(at)
    return block


def _are_serials(cells: Sequence[Cell]) -> bool:
    return (
        all(label_of(cell) in (Label.DAY, Label.TOTAL) for cell in cells[:_SAMPLE]) and label_of(cells[0]) is Label.DAY
    )


def _is_first_player(block: Block, heading: Label, cells: Sequence[Cell]) -> bool:
    """Whether the first column is a player's, as it is if the first line sums to zero only with it."""
    first = next((line for line in block.lines if rough_value(line[0])), ())
    named = [cell for cell, above in zip(first, block.header, strict=False) if label_of(above) is Label.OTHER]
    return heading is Label.OTHER and sum(not written_figure(cell) for cell in cells) <= 1 and not _sum(named)
