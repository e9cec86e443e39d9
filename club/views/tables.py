"""Tables that fit a terminal and lose nothing: words wrap, and columns that find no room follow in another block."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest

from club.views.text import BLANK, Line, Part, cells, columns, line, plain, restyled, wrap

_GAP = 2
_NARROWEST = 16  # that words are wrapped to


def fitted(rows: Iterable[Sequence[Part]], align: str, width: int, header: bool = False, labels: int = 1) -> list[Line]:
    """Draws rows as a table no wider than `width`. Every block starts with the first `labels` columns.

    `align` is as for `columns`.
    """
    table = list(zip_longest(*([line(cell) for cell in row] for row in rows), fillvalue=BLANK))  # by column
    aligns = align.ljust(len(table), align[-1])
    least = [_least(column, side) for column, side in zip(table, aligns, strict=False)]
    lines: list[Line] = []
    for block in _blocks(least, width, min(labels, len(table))):
        drawn = _wrapped([table[at] for at in block], "".join(aligns[at] for at in block), width, header)
        lines += [BLANK, *drawn] if lines else drawn
    return lines


def _least(column: Sequence[Line], side: str) -> int:
    """Returns the narrowest that a column can be. A figure is never broken, but a long name above figures may be."""
    sizes = list(map(cells, column))
    return min(max(sizes), _NARROWEST) if side == "<" else max([min(sizes[0], _NARROWEST), *sizes[1:]])


def _room(sizes: Iterable[int]) -> int:
    return sum(size + _GAP for size in sizes if size) - _GAP


def _blocks(least: Sequence[int], width: int, labels: int) -> list[list[int]]:
    """Parts the columns, by their places, into blocks that each fit."""
    blocks = [list(range(labels))]
    for at in range(labels, len(least)):
        if len(blocks[-1]) > labels and _room(least[other] for other in (*blocks[-1], at)) > width:
            blocks.append(list(range(labels)))
        blocks[-1].append(at)
    return blocks


def _wrapped(table: Sequence[Sequence[Line]], aligns: str, width: int, header: bool) -> list[Line]:
    sizes = [max(map(cells, column)) for column in table]
    least = [_least(column, side) for column, side in zip(table, aligns, strict=True)]
    while _room(sizes) > width and (loose := [at for at, size in enumerate(sizes) if size > least[at]]):
        sizes[max(loose, key=sizes.__getitem__)] -= 1
    rows: list[Sequence[Line]] = []
    for y, row in enumerate(zip(*table, strict=True)):
        pieces = zip_longest(*map(_pieces, row, sizes), fillvalue=BLANK)
        if header and y == 0:
            rows += [[restyled(cell, "soft") for cell in piece] for piece in pieces]
        else:
            rows += pieces
    return columns(rows, aligns or "<")


def _pieces(cell: Line, size: int) -> list[Line]:
    return [cell] if cells(cell) <= size else wrap(plain(cell), size, cell[0].style)
