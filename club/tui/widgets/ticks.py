"""Boxes to tick that are empty when unticked.

Textual draws an X in every box and hides it by colour, so with `NO_COLOR` all would look ticked.
"""

from rich.segment import Segment
from textual.content import Content
from textual.strip import Strip
from textual.widgets import Checkbox, SelectionList


def _unticked(strip: Strip) -> Strip:
    return Strip(Segment(" ", part.style) if at == 1 else part for at, part in enumerate(strip))


class Tick(Checkbox):
    def render(self) -> Content:
        self.BUTTON_INNER = Checkbox.BUTTON_INNER if self.value else " "
        return super().render()


class Ticks(SelectionList[str]):
    def render_line(self, y: int) -> Strip:
        strip = super().render_line(y)
        at = self.scroll_offset.y + y
        is_off = at < self.option_count and self.get_option_at_index(at).value not in self.selected
        return _unticked(strip) if is_off else strip
