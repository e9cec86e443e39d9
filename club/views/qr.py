"""A QR code in the terminal, two modules to a cell."""

from club.formats.qr_pictures import qr_code
from club.views.text import Line, Span, cells

_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def qr_within(text: str, width: int, height: int) -> list[Line]:
    """For want of room, it has less to spare against errors, and then a thinner border. Empty if it cannot fit."""
    for error, border in (("m", 4), ("l", 4), ("l", 3), ("l", 2)):
        lines = qr_lines(text, error, border)
        if len(lines) <= height and cells(lines[0]) <= width:
            return lines
    return []


def qr_lines(text: str, error: str = "m", border: int = 4) -> list[Line]:
    """With its quiet border. Cameras need it dark on light, so its style is the same in every theme."""
    rows = [list(row) for row in qr_code(text, error).matrix_iter(border=border)]
    rows.append([0] * len(rows))  # a code has an odd number of rows
    return [
        (Span("".join(_HALVES[halves] for halves in zip(upper, lower, strict=True)), "qr"),)
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
