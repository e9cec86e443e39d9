"""Running totals as a line chart in braille dots. Each line ends at its name and total, so colour is not needed."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

from club.domain.reports.standings import thinned
from club.views.text import Line, Span, cells, fit, line, soft
from engine.wording.hands import signed

_BRAILLE = 0x2800  # the empty pattern
_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # by column and row within a cell


def chart(trends: Mapping[str, Sequence[int]], width: int, height: int) -> list[Line]:
    """Draws each player's running total. It is empty if there are not two points, or two lines, to draw in."""
    steps = max(map(len, trends.values()), default=0)
    if steps < 2 or height < 2:
        return []
    low, high = min(0, *map(min, trends.values())), max(0, *map(max, trends.values()))
    axis = max(len(signed(low)), len(signed(high))) + 1

    def dot_row(water: float) -> int:
        return round((high - water) / (high - low or 1) * (height * 4 - 1))

    labels = _labels(trends, lambda water: dot_row(water) // 4, width // 3)
    names = max(map(cells, labels.values()))
    across = max(width - axis - names, 2) * 2

    raised: dict[tuple[int, int], int] = defaultdict(int)  # the dots of each cell, as bits
    styles: dict[tuple[int, int], str] = {}  # that of the last line through each cell
    for colour, trend in enumerate(trends.values()):
        points = thinned(trend, across)
        dots = [(round(at * (across - 1) / (len(points) - 1)), dot_row(water)) for at, water in enumerate(points)]
        for (x0, y0), (x1, y1) in pairwise(dots):
            length = max(x1 - x0, abs(y1 - y0), 1)
            for step in range(length + 1):
                x = round(x0 + (x1 - x0) * step / length)
                y = round(y0 + (y1 - y0) * step / length)
                raised[x // 2, y // 4] |= _DOTS[x % 2][y % 4]
                styles[x // 2, y // 4] = _style(colour)

    zero = dot_row(0) // 4
    levels = {0: signed(high), height - 1: signed(low), zero: "0"}

    def cell(x: int, y: int) -> Span:
        if (x, y) in raised:
            return Span(chr(_BRAILLE + raised[x, y]), styles[x, y])
        return Span("┄" if y == zero else " ", "edge")

    return [
        line(
            fit(soft(levels.get(y, "") + " "), axis, ">"),
            *(cell(x, y) for x in range(across // 2)),
            labels.get(y, ""),
        )
        for y in range(height)
    ]


def _style(colour: int) -> str:
    return f"line{colour % 8}"


def _labels(trends: Mapping[str, Sequence[int]], row_of: Callable[[int], int], width: int) -> dict[int, Line]:
    """Returns the names and totals, by the row on which their lines end. Those that share a row come best first."""
    rows: dict[int, list[tuple[str, int, str]]] = {}
    for colour, (name, trend) in enumerate(trends.items()):
        rows.setdefault(row_of(trend[-1]), []).append((name, trend[-1], _style(colour)))
    labels = {}
    for y, ends in rows.items():
        ends.sort(key=lambda end: -end[1])
        told = [line(" ", Span(name, style), " ", Span(signed(total), style)) for name, total, style in ends]
        if sum(map(cells, told)) > width:
            told = [
                fit(Span(f" {name}", style), min(cells(line(name)) + 1, width // len(ends))) for name, _, style in ends
            ]
        labels[y] = line(*told)
    return labels
