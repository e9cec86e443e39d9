"""Dialogs, which dim the screen behind them: a form, and a question of yes or no."""

from collections.abc import Callable
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from club.tui.app import Refused
from club.tui.commands import Commanded, bindings
from club.tui.gate import TakesKeys, Typed
from club.tui.widgets.form import Form, buttons
from club.tui.widgets.report import Draw, Report, text
from engine.messages import msg


class Dialog(Commanded, ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = bindings(Commanded.MENU)


class FormDialog(Dialog, TakesKeys):
    AUTO_FOCUS = ""  # the form chooses

    def __init__(self, form: Form) -> None:
        super().__init__()
        self.form = form

    def compose(self) -> ComposeResult:
        yield self.form

    def take(self, event: Typed) -> bool:
        return self.form.hold(event)

    def take_argument(self, text: str) -> None:
        self.form.enter_first(text)

    def on_refused(self, refused: Refused) -> None:
        self.form.refuse(refused.why)


class Confirm(Dialog):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("y,enter", "yes"), Binding("n", "back")]

    def __init__(self, question: str, details: Draw, then: Callable[[], str | None]) -> None:
        """`then` runs once the dialog has closed, and may return a notice."""
        super().__init__()
        self.question, self.details, self.then = question, details, then

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as box:
            box.border_title = text(self.question)
            yield Report(self.details, classes="details")
            yield buttons(("y", msg("yes"), "screen.yes"), ("n", msg("no"), "screen.back"))

    def take_argument(self, text: str) -> None:
        if text.lower() in ("y", "yes"):
            self.call_later(self.run_action, "yes")

    def action_yes(self) -> None:
        self.dismiss()
        if told := self.then():
            self.app.say(told)
