"""A table of rows to choose from."""

from collections.abc import Sequence

from rich.text import Text
from textual.widgets import DataTable

from club.tui.widgets.report import rich_text, text
from club.views.text import Part


class Rows(DataTable[Text]):
    """Where a screen has several, the arrows run on from one into the next."""

    def __init__(self, title: str = "", hint: str = "", id: str | None = None) -> None:
        super().__init__(id=id, cursor_type="row", cursor_foreground_priority="renderable")
        if title:
            self.add_class("panel")
            self.border_title, self.border_subtitle = text(title), text(hint)

    def fill(self, header: Sequence[Part], rows: Sequence[Sequence[Part]], align: str) -> None:
        """`align` has < or > for each column. An empty header is not shown. The cursor keeps its place."""
        at, sides = self.cursor_row, ["left" if side == "<" else "right" for side in align]
        self.clear(columns=True)
        self.show_header = bool(header)
        for label, side in zip(header or [""] * len(sides), sides, strict=True):
            self.add_column(rich_text(label, self.app, side))
        self.add_rows([rich_text(cell, self.app, side) for cell, side in zip(row, sides, strict=True)] for row in rows)
        self.move_cursor(row=at)

    def action_cursor_down(self) -> None:
        if self.cursor_row < self.row_count - 1:
            super().action_cursor_down()
        else:
            self._run_on(1)

    def action_cursor_up(self) -> None:
        if self.cursor_row > 0:
            super().action_cursor_up()
        else:
            self._run_on(-1)

    def _run_on(self, step: int) -> None:
        tables = list(self.screen.query(Rows))
        if 0 <= (at := tables.index(self) + step) < len(tables):
            tables[at].focus()
