"""Finds a grid in a table, and turns it so that each player has a column and each deal or night a line."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import combinations, pairwise

from club.formats.files import UnknownKind
from club.formats.grids.cells import Cell, Fault, Row, Table, located
from club.formats.grids.figures import is_absent, parse_figure, written
from club.formats.grids.labels import Label, label_of, may_be_name
from club.formats.grids.options import PlayersIn
from engine import Refusal
from engine.messages import msg

_MOST_ABOVE = 30  # rows above the header
_SAMPLE = 30  # rows, from which a layout is told
_MOST_DOUBTFUL = 8  # columns, of which every choice is tried
_CORNERS = (Label.PLAYERS, Label.DEALS, Label.DAYS)
_COUNTING = (Label.NUMBER, Label.DAY)


@dataclass
class Grid:
    """The numbers are places in `header`, and in each of `lines`."""

    title: str
    players_in: PlayersIn
    header: Row
    lines: Sequence[Row]
    headings: Sequence[Cell]  # the file's own header, and all above it
    nicknames: Sequence[int] = ()  # those of the players whose names are also labels
    players: list[int] = field(default_factory=list)
    labels: list[int] = field(default_factory=list)  # of a line: its number or name
    day: int | None = None
    sums: list[int] = field(default_factory=list)  # of a line
    notes: list[int] = field(default_factory=list)
    unread: list[Cell] = field(default_factory=list)  # the heading of each


def find_grid(table: Table, players_in: PlayersIn | None) -> Grid:
    at = header_at(table)
    if at is None:
        raise UnknownKind(msg("{name}:1:1: there is no header here with figures under it", name=table.place))
    title = next((cell.text for row in table.rows[:at] for cell in row if cell.text), "").lstrip("# ")
    rows = _names_first(table.rows[at:])
    is_told, players_in = players_in is not None, players_in or _way_round(table, rows)
    if players_in is PlayersIn.ROWS and _is_list(rows):
        told = msg("this is a list with a row for each result; give each player one column, or one row")
        raise UnknownKind(located(table, Fault(table.rows[at][0], told)))
    header, *lines = rows if players_in is PlayersIn.COLUMNS else list(zip(*_without_footer(rows), strict=True))
    lines = [line for line in lines if _texts(line) != _texts(header)]
    headings = [cell for row in table.rows[: at + 1] for cell in row]
    grid = _sorted(Grid(title, players_in, header, lines, headings))
    if nicknames := _nicknames(table, grid):
        grid = _sorted(Grid(title, players_in, header, lines, headings, nicknames))
    if len(grid.players) < 2:
        raise UnknownKind(msg("{name}:1:1: the figures here are not those of two or more players", name=table.place))
    unnamed = [header[at] for at in grid.players if written(header[at]) or label_of(header[at]) is Label.DAY]
    if 2 * len(unnamed) > len(grid.players) and not is_told:
        told = msg(
            "there are figures where the players' names should be; add the names, or if these are, pass --players"
        )
        raise UnknownKind(located(table, Fault(unnamed[0], told)))
    return grid


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row]


def _filled(row: Row) -> int:
    return sum(bool(cell.text) for cell in row)


def _figures(cells: Iterable[Cell]) -> int:
    return sum(written(cell) is not None for cell in cells)


def header_at(table: Table) -> int | None:
    """The first row that is about as wide as the figures under it. A title, or `Stake, 5 THB`, is not."""
    wide = [at for at, row in enumerate(table.rows[: 2 * _MOST_ABOVE]) if _filled(row) > 1 or _lone_date(row)]
    for at, below in pairwise(wide[:_MOST_ABOVE]):
        row, under = table.rows[at], table.rows[below]
        has_empty_corner = not under[0].text and _filled(under) > _filled(row)
        if label_of(under[0]) in _CORNERS or has_empty_corner:  # so that one is the header
            continue
        if _figures(under[1:]) and 2 * (_filled(row) + (not row[0].text)) > _filled(under):
            return at
    return None


def _lone_date(row: Row) -> bool:
    """The header of one night, whose corner is empty."""
    return len(row) == 2 and label_of(row[1]) in _COUNTING


def _names_first(rows: Sequence[Row]) -> Sequence[Row]:
    """Players may follow a rank, or stand anywhere else that is headed as theirs."""
    at = next((at for at, cell in enumerate(rows[0]) if label_of(cell) is Label.PLAYERS), 0)
    return [[row[at], *row[:at], *row[at + 1 :]] for row in rows] if at else rows


def _is_list(rows: Sequence[Row]) -> bool:
    """Beside each name stands its own date or deal, so those do not run along the top."""
    if any(label_of(cell) in _COUNTING for cell in rows[0]):
        return False
    for heading, *column in zip(*_without_footer(rows)[:_SAMPLE], strict=True):
        label, cells = label_of(heading), [cell for cell in column if cell.text]
        days = sum(label_of(cell) is Label.DAY and not written(cell) for cell in cells)
        repeats = len(set(_texts(cells))) < len(cells)
        if label is Label.DAYS or 2 * days > len(cells) or (label in _CORNERS and repeats):
            return True
    return False


def _without_footer(rows: Sequence[Row]) -> list[Row]:
    """Nor a header that is repeated."""
    return [rows[0], *(row for row in rows[1:] if _filled(row[1:]) and _texts(row) != _texts(rows[0]))]


def _way_round(table: Table, rows: Sequence[Row]) -> PlayersIn:
    """By the labels, or else by the way in which the figures sum to zero."""
    across, down = Counter(map(label_of, rows[0][1:])), Counter(label_of(row[0]) for row in rows[1:_SAMPLE])
    if (across[Label.DEALS] or across[Label.DAYS]) and label_of(rows[0][0]) is not Label.PLAYERS:
        return PlayersIn.COLUMNS
    if sum(across[label] for label in _COUNTING) > across[Label.OTHER] and down[Label.OTHER]:
        return PlayersIn.ROWS
    if not down[Label.OTHER] or sum(down[label] for label in _COUNTING) > down[Label.OTHER]:
        return PlayersIn.COLUMNS
    if (corner := label_of(rows[0][0])) in _CORNERS:
        return PlayersIn.ROWS if corner is Label.PLAYERS else PlayersIn.COLUMNS
    kept = [row for row in rows if label_of(row[0]) is not Label.TOTAL]
    body = [column[1:] for column in zip(*kept, strict=True) if label_of(column[0]) is not Label.TOTAL]
    columns_balance = not any(map(_sum, body[1:]))
    rows_balance = not any(map(_sum, zip(*body, strict=True)))
    if columns_balance != rows_balance:
        return PlayersIn.ROWS if columns_balance else PlayersIn.COLUMNS
    told = msg("the players could be along the top or down the side; pass --players columns or --players rows")
    raise (Refusal if rows_balance else UnknownKind)(located(table, Fault(rows[0][0], told)))


def _sum(cells: Iterable[Cell]) -> Decimal:
    total = Decimal()
    for cell in cells:
        try:
            total += parse_figure(cell, None, 0).value
        except Refusal:
            continue
    return total


def _sorted(grid: Grid) -> Grid:
    for at in range(len(grid.header)):
        _sort_column(grid, at)
    return grid


def _nicknames(table: Table, grid: Grid) -> tuple[int, ...]:
    """The fewest columns, of those that were taken for labels, with which the most lines sum to zero."""
    others = [at for at in range(len(grid.header)) if at not in grid.players and may_be_name(grid.header[at])]
    figures = {at: [_sum([line[at]]) for line in grid.lines] for at in others}
    doubtful = [at for at in others if any(figures[at]) and not _is_numbering(grid.header[at], figures[at])]
    if not (doubtful := doubtful[:_MOST_DOUBTFUL]):
        return ()
    sums = [_sum(line[at] for at in grid.players) for line in grid.lines]
    choices = [choice for size in range(len(doubtful) + 1) for choice in combinations(doubtful, size)]
    added = {choice: list(map(sum, zip(sums, *(figures[at] for at in choice), strict=True))) for choice in choices}
    best = max(choices, key=lambda choice: added[choice].count(0))
    for choice in choices:
        if set(choice) > set(best) and added[choice] == added[best]:  # they only ever played each other
            heading = grid.header[min(set(choice) - set(best))]
            told = msg("'{text}' may be a player or a label; add an initial, or remove it", text=heading.text)
            raise Refusal(located(table, Fault(heading, told)))
    return best


def _is_numbering(heading: Cell, figures: Sequence[Decimal]) -> bool:
    return label_of(heading) in (*_CORNERS, Label.OTHER) and min(figures) >= 0 and 1 in figures


def _sort_column(grid: Grid, at: int) -> None:
    heading, cells = grid.header[at], [line[at] for line in grid.lines if not is_absent(line[at])]
    label, sample = label_of(heading), cells[:_SAMPLE]
    days = sum(label_of(cell) is Label.DAY for cell in sample)
    is_label = label in _CORNERS or (at == 0 and not _first_is_player(grid, label, sample))
    if not cells:
        return
    if at in grid.nicknames:
        grid.players.append(at)
    elif grid.day is None and (label is Label.DAYS or (is_label and 2 * days >= len(sample))):
        grid.day = at
    elif is_label and label is not Label.NOTES:
        grid.labels.append(at)
        if label not in (*_CORNERS, Label.EMPTY) and any(_sum([cell]) < 0 for cell in sample):
            grid.unread.append(heading)
    elif label is Label.TOTAL:
        grid.sums.append(at)
    elif label is Label.NOTES and not all(map(written, cells)):
        grid.notes.append(at)
    elif label in (Label.DERIVED, Label.NOTES) or not any(map(written, cells)):
        grid.unread.append(heading if heading.text else cells[0])
    elif label is Label.EMPTY and not _sum(cells):
        grid.sums.append(at)
    else:
        grid.players.append(at)


def _first_is_player(grid: Grid, heading: Label, sample: Sequence[Cell]) -> bool:
    """A grid may have no labels. Its first column is then one without which the lines do not sum to zero."""
    if heading is not Label.OTHER or _figures(sample) < len(sample) - 1 or not _figures(sample):
        return False
    named = [at for at, cell in enumerate(grid.header) if label_of(cell) is Label.OTHER]
    lines = [[line[at] for at in named] for line in grid.lines[:_SAMPLE]]
    with_it, without = (sum(not _sum(line[start:]) for line in lines) for start in (0, 1))
    counts_up = _texts(sample) == [str(number) for number in range(1, len(sample) + 1)]
    return with_it > without or (with_it == without and not counts_up)
