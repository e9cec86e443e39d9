"""A list of rows to choose from."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from club.tui.widgets.drawn import strip
from club.tui.widgets.report import text
from club.views.text import BLANK, Line, cells, line


class Rows(ScrollView, can_focus=True):
    """Rows with a cursor, under a fixed header. The arrows run on from one such list into the screen's next.

    Only the rows in sight are drawn. `OptionList` and `DataTable` first measure them all, which holds the keys for over
    half a second in a club of 5,000 payments.
    """

    COMPONENT_CLASSES: ClassVar[set[str]] = {"rows--cursor"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "choose", show=False),
        Binding("down", "step(1)", show=False),
        Binding("up", "step(-1)", show=False),
        Binding("pagedown", "page(1)", show=False),
        Binding("pageup", "page(-1)", show=False),
        Binding("home,ctrl+home", "first", show=False),
        Binding("end,ctrl+end", "last", show=False),
    ]

    @dataclass
    class Moved(Message):
        """The cursor went to a row."""

        rows: "Rows"
        at: int

    @dataclass
    class Chosen(Message):
        """A row was chosen, by Enter or a click."""

        rows: "Rows"
        at: int

    @dataclass
    class Passed(Message):
        """An arrow found no row beyond, in this list or another."""

        step: int

    def __init__(self, title: str = "", hint: str = "", id: str | None = None) -> None:
        super().__init__(id=id)
        self.lines: Sequence[Line] = ()
        self.cursor = 0
        self._header: list[Line] = []
        if title:
            self.add_class("panel")
            self.border_title = text(title)
            self.border_subtitle = text(hint)

    def fill(self, lines: Sequence[Line], header: Line = BLANK) -> None:
        """Replaces the rows and the header. The cursor keeps its place."""
        self.lines = lines
        self._header = [header] if header else []
        self.cursor = max(min(self.cursor, len(lines) - 1), 0)
        widest = max(map(cells, (header, *lines[:1])))  # they are in columns, so one is as wide as another
        self.virtual_size = Size(widest + 2, len(self._header) + len(lines))
        self.refresh()

    @property
    def _page_size(self) -> int:
        return max(self.size.height - len(self._header), 1)

    def _row_at(self, y: int) -> int | None:
        at = y - len(self._header) + self.scroll_offset.y
        return at if y >= len(self._header) and at < len(self.lines) else None

    def render_line(self, y: int) -> Strip:
        at = self._row_at(y)
        style = self.rich_style
        left = self.scroll_offset.x
        if y < len(self._header):
            shown = self._header[y]
        elif at is None:
            shown = BLANK
        else:
            shown = self.lines[at]
        if at == self.cursor:
            style += self.get_component_rich_style("rows--cursor", partial=True)
        width = max(self.virtual_size.width, self.size.width)
        return strip(line(" ", shown), width, style, self.app.theme).crop(left, left + self.size.width)

    def move_to(self, at: int) -> None:
        """Puts the cursor on a row, or the nearest that there is, and scrolls it into sight."""
        self.cursor = at = max(min(at, len(self.lines) - 1), 0)
        self.scroll_to(y=min(max(self.scroll_offset.y, at - self._page_size + 1), at), animate=False)
        self.refresh()
        self.post_message(self.Moved(self, at))

    def on_click(self, event: events.Click) -> None:
        """Moves the cursor to the row, or chooses it if the cursor is there already."""
        offset = event.get_content_offset(self)
        if offset is not None and (at := self._row_at(offset.y)) is not None:
            if at == self.cursor:
                self.action_choose()
            else:
                self.move_to(at)

    def action_choose(self) -> None:
        if self.lines:
            self.post_message(self.Chosen(self, self.cursor))

    def action_step(self, step: int) -> None:
        lists = list(self.screen.query(Rows))
        if 0 <= self.cursor + step < len(self.lines):
            self.move_to(self.cursor + step)
        elif 0 <= (at := lists.index(self) + step) < len(lists):
            lists[at].focus()
        else:
            self.post_message(self.Passed(step))

    def action_page(self, step: int) -> None:
        self.move_to(self.cursor + step * self._page_size)

    def action_first(self) -> None:
        self.move_to(0)

    def action_last(self) -> None:
        self.move_to(len(self.lines))
