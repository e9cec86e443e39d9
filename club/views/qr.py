"""A QR code in the terminal, two modules to a cell."""

from club.views.text import Line, Span

_HALVES = {(0, 0): " ", (1, 0): "▀", (0, 1): "▄", (1, 1): "█"}


def qr_lines(text: str) -> list[Line]:
    """With its quiet border. Cameras need it dark on light, so its style is the same in every theme."""
    import segno

    rows = [list(row) for row in segno.make_qr(text, error="m", encoding="utf-8").matrix_iter(border=4)]
    rows.append([0] * len(rows))  # a code has an odd number of rows
    return [
        (Span("".join(_HALVES[halves] for halves in zip(upper, lower, strict=True)), "qr"),)
        for upper, lower in zip(rows[::2], rows[1::2], strict=True)
    ]
