"""A list with a row for each result, as `Date, Player, Won`, and the grid that it comes to."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from club.domain.players.names import name_key
from club.formats.files import UnknownKind
from club.formats.grids.cells import MAX_CELLS, Cell, Fault, Row, Table, located, refusal, refusal_at, too_many_cells
from club.formats.grids.figures import is_absent, rough_value, written_figure
from club.formats.grids.labels import COUNTING, Label, label_of, may_be_name
from club.formats.grids.options import GridOptions
from engine.wording.messages import joined, msg

Groups = dict[tuple[str, str], list[Row]]  # by date and deal


def is_list(rows: Sequence[Row]) -> bool:
    """Whether each name has its own date or deal beside it, and rows do not sum to zero as a grid's do."""
    header, results = rows[0], _results(rows)
    if any(label_of(cell) in COUNTING for cell in header) or not _name_columns(header, results):
        return False
    keys = [at for at in _key_columns(header, results) if at is not None]
    figures = [[rough_value(cell) for at, cell in enumerate(row) if at not in keys] for row in results]
    return bool(keys) and 2 * sum(any(row) and not sum(row) for row in figures) < len(results)


def as_grid(table: Table, rows: Sequence[Row], given: GridOptions) -> tuple[Cell, list[Row]]:
    """Returns the heading of the results, and a grid's rows, header first, which start with a date and a deal."""
    header, results = rows[0], _results(rows)
    day, deal = _key_columns(header, results)
    groups: Groups = {}
    its_day = its_deal = ""
    for row in results:  # an empty cell is as the one above, as where cells are merged
        if day is not None and row[day].text:
            its_day = row[day].text
        if deal is not None and row[deal].text:
            its_deal = row[deal].text
        groups.setdefault((its_day, its_deal), []).append(row)
    name = _name_column(table, header, groups)
    result = _result_column(table, header, groups, (day, deal), given)
    if sums := [row[result] for row in results if _is_a_sum(row[name]) and rough_value(row[result])]:
        raise refusal_at(table, sums[0], msg("the total here is {text}, and the figures sum to 0", text=sums[0].text))
    results = [row for row in results if not _is_a_sum(row[name])]
    for at in (at for at in (day, deal) if at is not None):
        _refuse_gaps(table, [row[at] for row in results])
    names = {name_key(row[name].text): row[name] for row in reversed(results)}
    players = sorted(names.values(), key=lambda cell: cell.row)
    if len(groups) * len(players) > 10 * MAX_CELLS:
        raise too_many_cells(table.place)
    lines: list[Row] = [[header[0], header[0], *players]]
    for (its_day, its_deal), group in groups.items():
        blank = group[0][result]._replace(text="")
        cells = {name_key(row[name].text): row[result] for row in group}
        labels = group[0][day or 0]._replace(text=its_day), group[0][deal or 0]._replace(text=its_deal)
        lines.append([*labels, *(cells.get(name_key(player.text), blank) for player in players)])
    return header[result], lines


def _refuse_gaps(table: Table, cells: Sequence[Cell]) -> None:
    """Refuses a row without a date or deal where the others each have one, since it may be a summary."""
    is_repeated = any(one.text and one.text == other.text for one, other in pairwise(cells))
    if is_repeated and (gaps := [cell for cell in cells if not cell.text]):
        raise refusal_at(table, gaps[0], msg("this row has no date or deal; fill it in, or remove the row"))


def _results(rows: Sequence[Row]) -> list[Row]:
    """Returns the rows that have a digit, and more than a title."""
    filled = (row for row in rows[1:] if sum(bool(cell.text) for cell in row) > 1)
    return [row for row in filled if any(re.search(r"\d", cell.text) for cell in row)]


def _is_a_sum(name: Cell) -> bool:
    return not name.text or (label_of(name) is Label.TOTAL and not may_be_name(name))


def _name_columns(header: Row, results: Sequence[Row]) -> list[int]:
    def is_word(cell: Cell) -> bool:
        return not (is_absent(cell) or written_figure(cell) or label_of(cell) in COUNTING)

    headed = [at for at, cell in enumerate(header) if label_of(cell) is Label.PLAYERS]
    others = (at for at, cell in enumerate(header) if label_of(cell) in (Label.OTHER, Label.EMPTY))
    return headed or [at for at in others if 4 * sum(is_word(row[at]) for row in results) > 3 * len(results)]


def _key_columns(header: Row, results: Sequence[Row]) -> tuple[int | None, int | None]:
    """Returns the places of the date column and the deal column. One that only counts the rows is neither."""
    day = deal = None
    for at, heading in enumerate(header):
        cells = [row[at] for row in results if row[at].text]
        days = sum(label_of(cell) is Label.DAY and not written_figure(cell) for cell in cells)
        if day is None and cells and (label_of(heading) is Label.DAYS or 2 * days > len(cells)):
            day = at
        elif deal is None and label_of(heading) is Label.DEALS and len({cell.text for cell in cells}) < len(results):
            deal = at
    return day, deal


def _name_column(table: Table, header: Row, groups: Groups) -> int:
    """Finds the column of names: one of words, in which nobody is twice in a night."""
    faults = []
    for at in _name_columns(header, [row for group in groups.values() for row in group]):
        twice = []
        for group in groups.values():
            seen = Counter[str]()
            for cell in (row[at] for row in group):
                seen[name_key(cell.text)] += 1
                if not _is_a_sum(cell) and seen[name_key(cell.text)] > 1:
                    twice.append(cell)
        if not twice:
            return at
        faults.append(
            Fault(twice[0], msg("{name} has two results here; keep one, or add a Deal column", name=twice[0].text))
        )
    raise refusal(table, faults[:1])


def _result_column(table: Table, header: Row, groups: Groups, keys: Sequence[int | None], given: GridOptions) -> int:
    """Finds the column that sums to zero for each date, or else the only one with a loss in it."""
    columns = {
        at: [[rough_value(row[at]) for row in group] for group in groups.values()]
        for at in range(len(header))
        if at not in keys
    }
    if given.column is None:
        losing = [at for at, figures in columns.items() if min(map(min, figures)) < 0]
        found = [at for at in losing if not any(map(sum, columns[at]))] or losing
    else:
        losing = [at for at, figures in columns.items() if any(map(any, figures))]
        found = [at for at in losing if name_key(header[at].text) == name_key(given.column)]
    if len(found) == 1:
        return found[0]
    if not losing:
        told = msg("no column of this list sums to 0 for each date; add one with what each player won or lost")
        raise UnknownKind(located(table, Fault(header[0], told)))
    told = msg(
        "say which column is the result, with --column and one of {columns}",
        columns=joined(header[at].text for at in found or losing),
    )
    raise refusal_at(table, header[losing[0]], told)
