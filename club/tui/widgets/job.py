"""The progress of long work."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.widgets import Label, ProgressBar

from club.tui.widgets.report import text


class JobBar(HorizontalGroup):
    def __init__(self, doing: str) -> None:
        super().__init__()
        self.doing, self.bar = doing, ProgressBar(total=1, show_eta=False)

    def compose(self) -> ComposeResult:
        yield Label(text(self.doing))
        yield self.bar

    def advance_to(self, done: int, total: int) -> None:
        self.bar.update(total=total, progress=done)
