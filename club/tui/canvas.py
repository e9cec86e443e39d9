"""The one widget: it shows lines, repaints only those that changed, and turns clicks into keys."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import zip_longest

from rich.segment import Segment
from textual import events
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from club.tui.palette import style_of
from club.views.text import Line, cells, fit


class Canvas(Widget):
    ALLOW_SELECT = False

    class Pressed(Message):
        def __init__(self, key: str) -> None:
            super().__init__()
            self.key = key

    class Resized(Message):
        pass

    def __init__(self) -> None:
        super().__init__()
        self.lines: Sequence[Line] = ()
        self.look = ""
        self.painted_at: float | None = None  # None until the lines last shown are on the screen

    def show(self, lines: Sequence[Line], look: str) -> None:
        changed = [y for y, (old, new) in enumerate(zip_longest(self.lines, lines)) if old != new or look != self.look]
        self.lines, self.look = lines, look
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))
        for y in changed:  # an input method opens its window at the terminal's cursor
            for at, span in enumerate(lines[y] if y < len(lines) else ()):
                if span.style.startswith("cursor"):
                    self.app.cursor_position = Offset(cells(lines[y][:at]), y)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.painted_at is None:
            self.painted_at = Message().time  # the clock that stamps keys
        lines = (self.lines[y] if y < len(self.lines) else () for y in crop.line_range)
        return [_strip(line, self.size.width, self.look or "plain").crop(crop.x, crop.right) for line in lines]

    def on_resize(self) -> None:
        self.post_message(self.Resized())

    def on_click(self, event: events.Click) -> None:
        line = self.lines[event.y] if event.y < len(self.lines) else ()
        key = next((span.key for at, span in enumerate(line) if cells(line[: at + 1]) > event.x), "")
        if key:
            self.post_message(self.Pressed(key))

    def on_mouse_scroll_down(self) -> None:
        self.post_message(self.Pressed("wheel-down"))

    def on_mouse_scroll_up(self) -> None:
        self.post_message(self.Pressed("wheel-up"))


@lru_cache(maxsize=512)
def _strip(line: Line, width: int, look: str) -> Strip:
    segments = (Segment(span.text, style_of(span.style, look)) for span in fit(line, width))
    return Strip(Segment.simplify(segments), width)
