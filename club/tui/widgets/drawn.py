"""Widgets that paint the views' lines directly, for what changes with each key or deal."""

from collections.abc import Callable, Sequence
from itertools import zip_longest

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from club.tui.widgets.report import rich_style
from club.views.text import BLANK, Line, fit


def strip(text: Line, width: int, base: Style, theme: str) -> Strip:
    """Returns a line as Textual paints it, exactly so wide."""
    segments = (Segment(span.text, rich_style(span.style, theme, base)) for span in fit(text, width))
    return Strip(Segment.simplify(segments), width)


class Drawn(Widget):
    """A widget that shows the lines that it is given."""

    ALLOW_SELECT = False
    lines: Sequence[Line] = ()
    _width, _base = 0, Style()

    def show(self, lines: Sequence[Line]) -> None:
        """Replaces the lines, and repaints those that changed."""
        changed = [y for y, (old, new) in enumerate(zip_longest(self.lines, lines)) if old != new]
        self.lines = lines
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_lines(self, crop: Region) -> list[Strip]:
        self._width, self._base = self.size.width, self.rich_style  # Textual works them out anew at each asking
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        return strip(self.lines[y] if y < len(self.lines) else BLANK, self._width, self._base, self.app.theme)


class Panel(Drawn):
    """A framed part of the table. `draw` is given its width and height, and returns the lines that fill it."""

    def __init__(self, draw: Callable[[int, int], Sequence[Line]], id: str) -> None:
        super().__init__(id=id, classes="panel")
        self._draw = draw
        self._drawn_for = Size()

    def redraw(self) -> None:
        self._drawn_for = Size()
        self.refresh()

    def render_lines(self, crop: Region) -> list[Strip]:
        if self._drawn_for != self.size:
            self.lines = self._draw(max(self.size.width, 20), self.size.height)
            self._drawn_for = self.size
        return super().render_lines(crop)
