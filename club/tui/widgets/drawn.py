"""The base of the widgets that change with each key. It repaints only the lines that changed."""

from collections.abc import Sequence
from itertools import zip_longest

from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from club.tui.widgets.report import rich_style
from club.views.text import BLANK, Line, fit


class Drawn(Widget):
    ALLOW_SELECT = False
    lines: Sequence[Line] = ()

    def show(self, lines: Sequence[Line]) -> None:
        changed = [y for y, (old, new) in enumerate(zip_longest(self.lines, lines)) if old != new]
        self.lines = lines
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        app, base, width = self.app, self.rich_style, self.size.width
        spans = fit(self.lines[y] if y < len(self.lines) else BLANK, width)
        return Strip(
            Segment.simplify(Segment(s.text, base + rich_style(s.style, app, app.theme)) for s in spans), width
        )
