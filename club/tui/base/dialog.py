"""Dialogs, which dim the screen behind them: a form, and a question of yes or no."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical, VerticalScroll
from textual.screen import ModalScreen

from club.domain.players.names import name_key
from club.tui.app import Refused
from club.tui.commands import Commanded
from club.tui.keys.gate import TakesKeys, Typed, key_of
from club.tui.widgets.form import Form, buttons
from club.tui.widgets.report import Draw, Report, text
from club.views.text import wrap
from engine.notation.keyboards import tidy
from engine.wording.messages import msg

_NEXT_LETTER = 0.8  # seconds


class Dialog(Commanded, ModalScreen[None]):
    """A box over the screen, which Esc closes."""


class FormDialog(Dialog, TakesKeys):
    """A dialog that holds one `Form`."""

    AUTO_FOCUS = ""  # the form chooses

    def __init__(self, form: Form) -> None:
        super().__init__()
        self.form = form

    def compose(self) -> ComposeResult:
        yield self.form

    def take(self, event: Typed) -> bool:
        return self.form.take_early(event)

    def take_argument(self, text: str) -> None:
        self.form.enter_first(text)

    def on_refused(self, refused: Refused) -> None:
        self.form.refuse(refused.why)


class OtherAnswer(NamedTuple):
    """Another answer to a `Confirm`, beside yes and no. It must move no money by itself."""

    key: str
    label: str
    then: Callable[[], object]


class Confirm(Dialog, TakesKeys):
    """A question of yes or no.

    Only y, or a click on it, says yes. Other typing closes the question, and goes to the screen that it was meant for.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "yes"),
        Binding("n", "back"),
        Binding("enter", "remind"),
        Binding("down", "scroll(1)"),
        Binding("up", "scroll(-1)"),
        Binding("pagedown", "scroll(10)"),
        Binding("pageup", "scroll(-10)"),
    ]
    NO: ClassVar[str] = "screen.back"  # the action of its second button

    def __init__(self, question: str, details: Draw, then: Callable[[], str | None], *others: OtherAnswer) -> None:
        """Asks `question`. After a yes, `then` runs once the dialog has closed, and may return a notice."""
        super().__init__()
        self.question, self.then, self.others = question, then, {other.key: other for other in others}
        self.details = Report(details, classes="details")
        self._reminder = Report()
        self._pending_y: events.Key | None = None  # while it may yet be the start of `Yui: AK7…`

    def compose(self) -> ComposeResult:
        other = [(key, other.label, f"screen.other('{key}')") for key, other in self.others.items()]
        with Vertical(classes="dialog") as box:
            box.border_title = text(self.question)
            yield VerticalScroll(self.details, can_focus=False)
            yield self._reminder
            yield buttons(("y", msg("yes"), "screen.yes"), ("n", msg("no"), self.NO), *other)

    def take(self, event: Typed) -> bool:
        """Tells an answer from typing. A y that could start a player's name waits for the next letter."""
        key = key_of(event) if isinstance(event, events.Key) else ""
        if first := self._pending_y:
            self._pending_y = None
            if len(key) == 1 and self._starts_a_name(key_of(first) + key):
                return self._close_and_pass_on(first, event)
            self.call_later(self.run_action, "yes")
            self.app.gate.put_first([event])
            return True
        if isinstance(event, events.Key) and tidy(key) == "y" and self._starts_a_name(key):
            self._pending_y = event
            self.set_timer(_NEXT_LETTER, lambda: self.run_action("yes") if self._pending_y else None)
            return True
        if len(key) > 1 or tidy(key) in ("y", "n"):
            return False
        if tidy(key) in self.others:
            self.call_later(self.run_action, f"other('{tidy(key)}')")
            return True
        return self._close_and_pass_on(event)

    def _starts_a_name(self, typed: str) -> bool:
        below = self.app.screen_stack[-2]
        names = below.typed_names if isinstance(below, Commanded) else ()
        return any(name_key(name).startswith(name_key(typed)) for name in names) and not typed[-1].isspace()

    def _close_and_pass_on(self, *typed: Typed) -> bool:
        self.dismiss()
        self.app.say(msg("{question} Nothing was done, since only y says yes.", question=self.question), "warning")
        self.app.gate.put_first(typed)
        return True

    def take_argument(self, text: str) -> None:
        if text.lower() in ("y", "yes"):
            self.call_later(self.run_action, "yes")

    def action_remind(self) -> None:
        self._reminder.redraw(lambda width: wrap(msg("answer the question first, with y or n"), width, "warning"))

    def action_scroll(self, lines: int) -> None:
        self.query_one(VerticalScroll).scroll_relative(y=lines, animate=False, immediate=True)

    def action_other(self, key: str) -> None:
        if self.is_active:
            self.dismiss()
            self.others[key].then()

    def action_yes(self) -> None:
        if self.is_active:  # a double click presses the button twice
            self.dismiss()
            if told := self.then():
                self.app.say(told)
