"""Lines of styled spans, measured in terminal cells. There is no markup, so users' text stays text.

Messages are translated as they become lines, before anything is measured.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

from club.language import tr
from engine.wording.hands import signed

_UNSHOWN = re.compile("[\ufe0e\ufe0f\u202a-\u202e\u2066-\u2069]")  # terminals disagree on their width
# Chinese breaks between any two characters, but not before a closing mark.
_HAN, _CLOSING = "\u4e00-\u9fff", "，。；：、？！）」”"
_CHINESE_BREAK = re.compile(f"(?<=[{_HAN}{_CLOSING}])(?=[{_HAN}（「“])|(?<=[{_CLOSING}])(?=[A-Za-z0-9])")


class Span(NamedTuple):
    text: str
    style: str = ""  # names from the palette, parted by spaces
    key: str = ""  # what a click on it presses


Line = tuple[Span, ...]
Part = str | Span | Line
BLANK: Line = ()


def line(*parts: Part) -> Line:
    spans: list[Span] = []
    for part in parts:
        if isinstance(part, str):
            part = Span(part)
        if isinstance(part, Span):
            text = tr(part.text)
            spans.append(Span(text if text.isascii() else _UNSHOWN.sub("", text), part.style, part.key))
        else:
            spans += part
    return tuple(spans)


def plain(text: Line) -> str:
    return "".join([span.text for span in text])


def cells(text: Line) -> int:
    return sum([cell_len(span.text) for span in text])


def soft(text: str) -> Span:
    return Span(text, "soft")


def bold(text: str) -> Span:
    return Span(text, "bold")


def heading(text: str) -> Line:
    return line(Span(text, "accent bold"))


def tone(amount: float) -> str:
    return "gain" if amount > 0 else "loss" if amount < 0 else ""


def water(amount: int | None, style: str = "") -> Span:
    """None is an absence, which never looks like a zero."""
    return soft("·") if amount is None else Span(signed(amount), f"{tone(amount)} {style}")


def restyled(text: Line, style: str = "", key: str = "") -> Line:
    return tuple(Span(span.text, f"{span.style} {style}", key or span.key) for span in text)


def fit(part: Part, width: int, align: str = "<") -> Line:
    """Exactly so wide: padded, or cut with an ellipsis."""
    text = line(part)
    spare = width - cells(text)
    if spare >= 0:
        left = {"<": 0, ">": spare, "^": spare // 2}[align]
        return (*_spaces(left), *text, *_spaces(spare - left))
    kept = []
    for span in text if width > 0 else ():
        if cell_len(span.text) >= width:
            kept.append(span._replace(text=set_cell_size(span.text, width - 1) + "…"))
            break
        kept.append(span)
        width -= cell_len(span.text)
    return tuple(kept)


def _spaces(width: int) -> Line:
    return (Span(" " * width),) if width else BLANK


def apart(left: Part, right: Part, width: int) -> Line:
    """One at each edge. The left gives way."""
    end = line(right)
    return line(fit(left, width - cells(end)), end)


def wrap(text: str, width: int, style: str = "", indent: str = "") -> list[Line]:
    """`indent` starts each line that carries on the one before."""
    rows: list[str] = []
    for paragraph in _UNSHOWN.sub("", tr(text)).split("\n"):
        row = ""
        for gap, word in _words(paragraph, max(width - len(indent), 2)):
            if row and cell_len(row + gap + word) > width:
                rows.append(row)
                row = indent + word
            else:
                row = row + gap + word if row else word
        rows.append(row)
    return [(Span(row, style),) for row in rows]


def _words(paragraph: str, widest: int) -> Iterator[tuple[str, str]]:
    """What a line may break before, each with the space, if any, that precedes it.

    Thai has no spaces between words, so its catalogue puts one between phrases that are short enough.
    """
    for spaced in paragraph.split():
        pieces = (piece for word in _CHINESE_BREAK.split(spaced) for piece in chop_cells(word, widest))
        for at, piece in enumerate(pieces):
            yield "" if at else " ", piece


def section(title: str, items: Iterable[str], width: int, style: str = "") -> list[Line]:
    """Nothing, if there are no items."""
    lines = [row for item in items for row in wrap(item, width, style, "  ")]
    return [BLANK, heading(title), *lines] if lines else []


def columns(rows: Iterable[Sequence[Part]], align: str, header: bool = False, width: int | None = None) -> list[Line]:
    """`align` has < or > for each column; its last serves the rest. The widest give way to fit `width`."""
    table = [[line(cell) for cell in row] for row in rows]
    sizes = [max(map(cells, column)) for column in zip_longest(*table, fillvalue=BLANK)]
    aligns = align.ljust(len(sizes), align[-1])
    words = [at for at in range(len(sizes)) if aligns[at] == "<"]  # never a number
    while width and words and sum(size + 2 for size in sizes if size) - 2 > width:
        widest = max(words, key=sizes.__getitem__)
        if sizes[widest] <= 6:
            break
        sizes[widest] -= 1
    lines = []
    for row in table:
        spans: list[Span] = []
        for cell, size, side in zip(row, sizes, aligns, strict=False):
            if size:  # an empty column takes no room
                spans += [*fit(cell, size, side), Span("  ")]
        lines.append(tuple(spans[:-1]))
    return [restyled(lines[0], "soft"), *lines[1:]] if header and lines else lines


def beside(left: Sequence[Line], right: Sequence[Line], left_width: int) -> list[Line]:
    return [line(fit(one, left_width), other) for one, other in zip_longest(left, right, fillvalue=BLANK)]
