"""A QR code in the terminal.

It is drawn with background colours, which fill their cell. Block glyphs may not, as in Terminal.app.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby, product

from club.formats.qr_pictures import qr_code
from club.views.text import Line, Span

_Modules = tuple[tuple[int, ...], ...]  # by row; 1 is dark

_BACKGROUNDS = ("qr-light", "qr-dark")  # each writes in the other's colour, and is the same in every theme
_MARGINS = (("m", 4), ("l", 4), ("l", 3), ("l", 2))  # the error correction and the border, best first


def qr_within(text: str, width: int, height: int) -> list[Line]:
    """Draws the best code that fits, or nothing if none does.

    The best uses no glyphs; the next is half that size. At either size, it gives up some of its error correction and
    then of its border before it gives up the size.
    """
    for is_large, margins in product((True, False), _MARGINS):
        modules = _modules(text, *margins)
        side = len(modules)
        if is_large and 2 * side <= width and side <= height:
            return [_line(("  ", dark) for dark in row) for row in modules]
        if not is_large and side <= width and (side + 1) // 2 <= height:
            return [_line(_half_block(*column) for column in row) for row in _halves(modules)]
    return []


def qr_text(text: str) -> list[str]:
    """Draws a code in glyphs alone, without colours, for a file or a pipe."""
    return ["".join(" ▄▀█"[2 * top + low] for _, top, low, _ in row) for row in _halves(_modules(text, *_MARGINS[0]))]


@lru_cache(maxsize=16)
def _modules(text: str, error: str, border: int) -> _Modules:
    return tuple(map(tuple, qr_code(text, error).matrix_iter(border=border)))


def _halves(modules: _Modules) -> list[Iterable[tuple[int, ...]]]:
    """Returns, row by row, four modules for each cell: the one above it, its own two, and the one below."""
    light = (0,) * len(modules)
    # A code has an odd number of rows. Its corner squares suffer least from gaps if they start at the top of a cell.
    spare = next(y for y, row in enumerate(modules) if any(row)) % 2
    rows = [*[light] * (1 + spare), *modules, light, light]
    return [zip(*rows[y : y + 4], strict=True) for y in range(0, len(modules), 2)]


def _half_block(above: int, top: int, low: int, below: int) -> tuple[str, int]:
    """A glyph and its background, which shows in the glyph's gap. Beside a module of that colour, no stripe is seen."""
    if top == low:
        return " ", top
    if above == below == low:
        return "▀", low
    return "▄", top  # terminals leave most of their gap above a glyph


def _line(cells: Iterable[tuple[str, int]]) -> Line:
    runs = groupby(cells, key=lambda cell: cell[1])
    return tuple(Span("".join(glyph for glyph, _ in run), _BACKGROUNDS[dark]) for dark, run in runs)
