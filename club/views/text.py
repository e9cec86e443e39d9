"""Lines of styled spans, measured in terminal cells. There is no markup, so users' text stays text.

Messages are translated as they become lines, before anything is measured.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len, chop_cells, set_cell_size

from club.language import tr
from engine.wording.hands import signed

_UNSHOWN = re.compile("[\ufe0e\ufe0f\u202a-\u202e\u2066-\u2069]")  # terminals disagree on their width
# Chinese breaks between any two characters, but not before a closing mark.
_HAN = "\u4e00-\u9fff"
_CLOSING = "，。；：、？！）」”"
_CHINESE_BREAK = re.compile(f"(?<=[{_HAN}{_CLOSING}])(?=[{_HAN}（「“])|(?<=[{_CLOSING}])(?=[A-Za-z0-9])")


class Span(NamedTuple):
    """A run of text in one style."""

    text: str
    style: str = ""  # names from the palette, parted by spaces
    key: str = ""  # what a click on it presses


Line = tuple[Span, ...]
Part = str | Span | Line  # whatever `line` can join
BLANK: Line = ()
_ABSENT = Span("·", "soft")


def line(*parts: Part) -> Line:
    """Joins parts into one line, and translates the messages among them."""
    spans: list[Span] = []
    for part in parts:
        if isinstance(part, str):
            part = Span(part)
        if isinstance(part, Span):
            text = tr(part.text)
            text = text if text.isascii() else _UNSHOWN.sub("", text)
            spans.append(part if text is part.text else Span(text, part.style, part.key))
        else:
            spans += part
    return tuple(spans)


def plain(text: Line) -> str:
    """Returns a line's text, without its styles."""
    return "".join(span.text for span in text)


def cells(text: Line) -> int:
    """Returns how wide a line is on a terminal."""
    return sum(cell_len(span.text) for span in text)


def soft(text: str) -> Span:
    return Span(text, "soft")


def bold(text: str) -> Span:
    return Span(text, "bold")


def heading(text: str) -> Line:
    return line(Span(text, "accent bold"))


def tone(amount: float) -> str:
    """Returns the style of a gain, a loss or a zero."""
    if amount > 0:
        return "gain"
    return "loss" if amount < 0 else ""


def water(amount: int | None, style: str = "") -> Span:
    """Draws water with its sign and colour. None is a dot, so that an absence never looks like a zero."""
    return _ABSENT if amount is None else Span(signed(amount), f"{tone(amount)} {style}")


def restyled(text: Line, style: str = "", key: str = "") -> Line:
    """Adds a style to every span of a line, and, if one is given, the key that a click presses."""
    return tuple(Span(span.text, f"{span.style} {style}", key or span.key) for span in text)


def fit(part: Part, width: int, align: str = "<") -> Line:
    """Makes a line exactly so wide, by padding it or cutting it with an ellipsis. `align` is <, > or ^."""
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


@lru_cache(maxsize=256)
def _spaces(width: int) -> Line:
    return (Span(" " * width),) if width else BLANK


def apart(left: Part, right: Part, width: int) -> Line:
    """Puts one part at each edge of a line. The left is cut if both do not fit."""
    end = line(right)
    return line(fit(left, width - cells(end)), end)


def wrap(text: str, width: int, style: str = "", indent: str = "") -> list[Line]:
    """Breaks text into lines no wider than `width`. `indent` starts each line that carries on the one before."""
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
    """Yields the pieces that a line may break before, each after the space, if any, that precedes it.

    Thai has no spaces between words, so its catalogue puts one between phrases that are short enough.
    """
    for spaced in paragraph.split():
        pieces = (piece for word in _CHINESE_BREAK.split(spaced) for piece in chop_cells(word, widest))
        for at, piece in enumerate(pieces):
            yield "" if at else " ", piece


def section(title: str, items: Iterable[str], width: int, style: str = "") -> list[Line]:
    """Draws a blank line, a heading and the wrapped items; or nothing, if there are no items."""
    lines = [row for item in items for row in wrap(item, width, style, "  ")]
    return [BLANK, heading(title), *lines] if lines else []


def columns(rows: Iterable[Sequence[Part]], align: str, header: bool = False, width: int | None = None) -> list[Line]:
    """Draws rows as a table, a line each. To fit `width`, the widest columns of words are cut.

    `align` has < for words or > for figures for each column; its last serves the rest. `tables.fitted` cuts nothing.
    """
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
                spans += [*fit(cell, size, side), *_spaces(2)]
        lines.append(tuple(spans[:-1]))
    return [restyled(lines[0], "soft"), *lines[1:]] if header and lines else lines


def beside(left: Sequence[Line], right: Sequence[Line], left_width: int) -> list[Line]:
    """Sets two blocks of lines side by side."""
    return [line(fit(one, left_width), other) for one, other in zip_longest(left, right, fillvalue=BLANK)]
