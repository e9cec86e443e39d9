"""The footer."""

from collections.abc import Iterator

from textual import events
from textual.content import Content
from textual.widget import Widget

from club.language import tr
from club.tui.commands import Command, Commanded


class KeyBar(Widget):
    """One line of a page's commands, each of which can be clicked.

    Textual's `Footer` will not do. It presses a key twice for a double click, cannot drop chosen keys to fit a long
    translation, and builds a widget for every key again whenever the focus moves.
    """

    ALLOW_SELECT = False

    def __init__(self, page: Commanded) -> None:
        super().__init__(id="keys")
        self._page = page

    def on_mount(self) -> None:
        self._page.bindings_updated_signal.subscribe(self, lambda _: self.refresh())

    def _keys(self) -> Iterator[tuple[Command, Content]]:
        for command in self._page.footer:
            key = command.key_name, "bold $key"
            yield command, Content.assemble(" ", key, " ", tr(command.label))

    def render(self) -> Content:
        return Content("").join(label for _, label in self._keys())

    def on_click(self, event: events.Click) -> None:
        if event.chain > 1:  # a double click on "cash" would record two people's payments
            return
        right = 0
        for command, label in self._keys():
            right += label.cell_length
            if event.x < right:
                self.app.simulate_key(command.key)
                return
