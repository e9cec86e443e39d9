"""The views' lines of spans, on the screen. They never pass through markup, so a name such as `[/` is only text."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from rich.style import Style
from rich.text import Text
from textual.app import App
from textual.content import Content
from textual.geometry import Size
from textual.widgets import Static

from club.language import tr
from club.tui.theme import ink
from club.views.text import Line, Part, line

Draw = Callable[[int], Sequence[Line]]  # given the width


def text(message: str) -> Content:
    return Content(tr(message))


def content(part: Part, theme: str) -> Content:
    return Content.assemble(*((span.text, ink(span.style, theme)) for span in line(part)))


def rich_text(part: Part, app: App[Any]) -> Text:
    """For the palette, which takes no `Content`."""
    return Text.assemble(*((span.text, rich_style(span.style, app, app.theme)) for span in line(part)))


@lru_cache(maxsize=512)
def rich_style(names: str, app: App[Any], theme: str) -> Style:
    return app.stylesheet.parse_style(ink(names, theme)).rich_style if ink(names, theme) else Style()


class Report(Static):
    """Lines that are laid out afresh for its width."""

    def __init__(self, draw: Draw = lambda width: (), id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._draw, self._drawn = draw, dict[int, Sequence[Line]]()

    def redraw(self, draw: Draw | None = None) -> None:
        self._draw, self._drawn = draw or self._draw, {}
        self.refresh(layout=bool(self.styles.height and self.styles.height.is_auto))

    def lines(self, width: int) -> Sequence[Line]:
        if width not in self._drawn:
            self._drawn = {width: self._draw(max(width, 20))}
        return self._drawn[width]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines(width))

    def render(self) -> Content:
        return Content("\n").join(content(row, self.app.theme) for row in self.lines(self.size.width))
