"""Framed panels, drawn as lines, so that a page of them scrolls as one."""

from collections.abc import Sequence
from typing import NamedTuple

from club.views.text import BLANK, Line, Part, Span, beside, bold, cells, fit, line, soft

FRAME = 4  # the width of a frame and its padding


class Box(NamedTuple):
    """What one panel holds. Its lines are `FRAME` narrower than it is."""

    title: str
    lines: Sequence[Line]
    hint: str = ""


def stacked(boxes: Sequence[Box], width: int, height: int = 0) -> list[Line]:
    """Draws panels one under another. The last grows, so that together they are at least `height` lines."""
    left, right = Span("│ ", "edge"), Span(" │", "edge")
    lines: list[Line] = []
    for box in boxes:
        spare = height - len(lines) - len(box.lines) - 2 if box is boxes[-1] else 0
        lines.append(_edge("╭╮", bold(box.title), width, "<"))
        lines += [(left, *fit(row, width - FRAME), right) for row in (*box.lines, *[BLANK] * spare)]
        lines.append(_edge("╰╯", soft(box.hint), width, ">"))
    return lines


def abreast(left: Sequence[Box], right: Sequence[Box], left_width: int, width: int, height: int = 0) -> list[Line]:
    """Draws two stacks of panels side by side, equally tall."""
    height = max(height, lines_of(left), lines_of(right))
    return beside(stacked(left, left_width, height), stacked(right, width - left_width, height), left_width)


def spaced(lines: Sequence[Line]) -> list[Line]:
    """Puts a blank line before each line, and after the last, for a panel with room to spare."""
    return [*(row for one in lines for row in (BLANK, one)), BLANK]


def lines_of(boxes: Sequence[Box]) -> int:
    """Returns how tall a stack of panels is."""
    return sum(len(box.lines) + 2 for box in boxes)


def _edge(corners: str, label: Part, width: int, align: str) -> Line:
    size = min(cells(line(label)), width - 6)
    told = line(" ", fit(label, size), " ") if size else BLANK
    rule = "─" * (width - 3 - cells(told))
    before, after = ("─", rule) if align == "<" else (rule, "─")
    return line(Span(corners[0] + before, "edge"), told, Span(after + corners[1], "edge"))
