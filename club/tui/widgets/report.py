"""Shows the views' lines of spans. They never pass through markup, so a name such as `[/` is only text."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from rich.style import Style
from rich.text import Text
from textual.content import Content
from textual.geometry import Size
from textual.markup import parse_style
from textual.widgets import Static

from club.language import tr
from club.tui.theme import ink
from club.views.text import Line, Part, line, wrap
from engine.wording.messages import msg

Draw = Callable[[int], Sequence[Line]]  # given the width


def text(message: str) -> Content:
    """Returns a message in the user's language, safe to give to any widget."""
    return Content(tr(message))


def content(part: Part, theme: str) -> Content:
    """Returns styled spans in a theme's colours, safe to give to any widget."""
    return Content.assemble(*((span.text, ink(span.style, theme)) for span in line(part)))


def rich_text(part: Part, theme: str) -> Text:
    """Returns styled spans as Rich's text, for the palette, which takes no `Content`."""
    return Text.assemble(*((span.text, rich_style(span.style, theme)) for span in line(part)))


@lru_cache(maxsize=512)
def rich_style(names: str, theme: str, base: Style | None = None) -> Style:
    """Returns the Rich style for a span's style names, over any `base`. `theme` must be the running app's."""
    return (base or Style()) + (parse_style(ink(names, theme)).rich_style if ink(names, theme) else None)


def error_lines(why: str, width: int) -> list[Line]:
    return wrap(msg("✗ {why}", why=why), width, "error", "  ")


class Report(Static):
    """A widget that calls `draw` for its lines, again whenever its width changes."""

    def __init__(self, draw: Draw = lambda width: (), id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self._draw = draw
        self._drawn: dict[int, Sequence[Line]] = {}

    def redraw(self, draw: Draw | None = None) -> None:
        """Draws the lines again, with a new `draw` if one is given."""
        self._draw = draw or self._draw
        self._drawn = {}
        self._layout_updates += 1  # Textual keeps the old height if a layout was already asked for
        self.refresh(layout=bool(self.styles.height and self.styles.height.is_auto))

    def lines(self, width: int) -> Sequence[Line]:
        if width not in self._drawn:
            self._drawn = {width: self._draw(max(width, 20))}
        return self._drawn[width]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines(width))

    def render(self) -> Content:
        return Content("\n").join(content(row, self.app.theme) for row in self.lines(self.size.width))
