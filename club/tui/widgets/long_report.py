"""A report of any length, to scroll through."""

from collections.abc import Sequence

from textual.geometry import Offset, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from club.tui.widgets.drawn import strip
from club.views.text import BLANK, Line, cells


class LongReport(ScrollView, can_focus=True):
    """Lines of which only those in sight are drawn.

    A `Static` in a scroller draws them all, and holds the keys for two seconds over 5,000 lines of a statement.
    """

    lines: Sequence[Line] = ()
    starts_at_end = False

    def show(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.virtual_size = Size(0, len(lines))
        self.refresh()
        if self.starts_at_end:
            self.scroll_end()

    def key_at(self, offset: Offset) -> str:
        """Returns the key of the span that is shown at that place, if it has one."""
        at = offset.y + self.scroll_offset.y
        row = self.lines[at] if at < len(self.lines) else BLANK
        return next((span.key for n, span in enumerate(row, 1) if cells(row[:n]) > offset.x), "")

    def render_line(self, y: int) -> Strip:
        at = y + self.scroll_offset.y
        return strip(
            self.lines[at] if at < len(self.lines) else BLANK, self.size.width, self.rich_style, self.app.theme
        )
