"""Labelled inputs, with a live preview of what Enter would do."""

import dataclasses
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import ClassVar

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup, Vertical, VerticalGroup, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen, Screen
from textual.widget import Widget
from textual.widgets import Button, Input, Label

from club.domain.progress import Progress, no_progress
from club.evening.table.deal_in_hand import is_whole, typed_rows
from club.language import tr
from club.ledger.chains import previews
from club.tui.app import ClubApp
from club.tui.commands import Commanded
from club.tui.keys.gate import Typed, key_of
from club.tui.widgets.choice import Choice, Dropdown
from club.tui.widgets.job import Jobs
from club.tui.widgets.report import Report, error_lines, text
from club.views.text import Line, cells, line, wrap
from engine import Refusal
from engine.notation.keyboards import us_keys
from engine.wording.messages import msg, plural

Values = dict[str, str]  # by the fields' keys
Preview = Callable[[Values, int], Sequence[Line]]  # given the width; a refusal is shown in its place

_MOST_OF_A_HAND = 9  # cards; so many are no reason, but a hand typed in the wrong place


@dataclass(frozen=True)
class Field:
    """One labelled input of a form. Its text is under `key` in the form's values."""

    key: str
    label: str
    value: str = ""
    hint: str = ""
    choices: Sequence[str] = ()
    required: bool = False
    if_empty: str = ""  # shown in the empty field
    replace: bool = True  # typing replaces the value, until it is edited
    captions: Mapping[str, str] = dataclasses.field(default_factory=dict)  # what users call some of the choices


REASON = Field("reason", msg("Reason"), hint=msg("Why? It stays in the history."), required=True)


def buttons(*keys: tuple[str, str, str]) -> HorizontalGroup:
    """Returns a row of buttons, each from a key's name, a label and an action. They take no focus."""
    row = [
        Button(Content.assemble((key, "bold"), " ", tr(label)), action=run, compact=True) for key, label, run in keys
    ]
    for button in row:
        button.can_focus = False
    row[0].add_class("main")
    return HorizontalGroup(*row, classes="buttons")


class Form(Vertical):
    """Fields above a preview of what Enter would do. A refusal is shown, and leaves the form open."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", priority=True),
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
    ]
    DEFAULT_CLASSES = "dialog"
    DOING: ClassVar[str] = ""  # set it to run `carry_out` in a thread, with these words beside the progress bar
    app = getters.app(ClubApp)

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Callable[[Values], str | None] = lambda values: None,
        preview: Preview = lambda values, width: (),
        verb: str = msg("save"),
        fingerprint: str | None = None,
        first: int = 0,
    ) -> None:
        """Makes the form, with the focus in the field at `first`.

        Enter calls `submit`, which may return a notice. Given the ledger's `fingerprint`, it does so only if nothing
        was written since.
        """
        super().__init__()
        self.border_title = text(title)
        self.fields, self.submit, self.preview = fields, submit, preview
        self.verb, self.fingerprint, self.first = verb, fingerprint, first
        self.inputs = {field.key: _input(field) for field in fields}
        self._captions = {field.key: Label(classes="caption") for field in fields if field.captions}
        self._held_keys: list[Typed] = []
        self._was_refused = False
        self._error = ""
        self._hint = Report(classes="hint")
        self._outcome = Report(self._outcome_lines, classes="details")

    @property
    def values(self) -> Values:
        return {key: field.value.strip() for key, field in self.inputs.items()}

    def compose(self) -> ComposeResult:
        widest = max(cells(line(field.label)) for field in self.fields)
        with VerticalScroll(can_focus=False), HorizontalGroup():
            with VerticalGroup(classes="fields"):
                for field in self.fields:
                    label = Label(text(field.label))
                    control = self.inputs[field.key]
                    label.styles.width = widest + 2
                    yield HorizontalGroup(
                        label, Dropdown(control) if isinstance(control, Choice) else control, classes="field"
                    )
                    if caption := self._captions.get(field.key):
                        caption.styles.padding = (0, 0, 0, widest + 3)
                        yield caption
                yield from self.under_fields()
                if any(field.hint or field.choices for field in self.fields):
                    yield self._hint
                yield self._outcome
            yield from self.beside_fields()
        cancel = [("Esc", msg("cancel"), "screen.back")] if isinstance(self.screen, ModalScreen) else []
        row = buttons(("Enter", self.verb, "app.simulate_key('enter')"), *cancel)
        self.jobs = Jobs(self.app, above=row, hides_it=True)
        yield row

    def under_fields(self) -> Sequence[Widget]:
        """Returns any widgets that a subclass puts under the fields."""
        return ()

    def beside_fields(self) -> Sequence[Widget]:
        """Returns any widgets that a subclass puts to the right of the fields."""
        return ()

    def on_mount(self) -> None:
        self.screen.set_focus(self.inputs[self.fields[self.first].key])
        self._show_captions()

    def _show_captions(self) -> None:
        for field in self.fields:
            if caption := self._captions.get(field.key):
                caption.update(text(field.captions.get(self.values[field.key], "")))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Leaves Enter and the arrows to a field's list while that is open."""
        return not (isinstance(focused := self.screen.focused, Choice) and focused.options.display)

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        field = next((field for field in self.fields if self.inputs[field.key] is event.widget), None)
        hints = [field.hint] if field and field.hint else []
        if field and field.choices:
            hints.append(msg("← → steps through the choices, and Alt+↓ or a click lists them."))
        self._hint.redraw(lambda width: [row for hint in hints for row in wrap(hint, width, "soft")])

    def on_input_changed(self, event: Input.Changed) -> None:
        self._error = ""
        self._show_captions()
        self._outcome.redraw()

    def redraw_preview(self) -> None:
        self._outcome.redraw()

    def _outcome_lines(self, width: int) -> list[Line]:
        try:
            lines = list(self.preview(self.values, width))
        except Refusal as refusal:
            lines = [] if refusal.message == self._error else wrap(refusal.message, width, "warning", "  ")
        if self._held_keys:
            held = plural(
                "{n} key typed ahead is held until this is put right. Esc drops it.",
                "{n} keys typed ahead are held until this is put right. Esc drops them.",
                len(self._held_keys),
            )
            lines = wrap(held, width, "warning") + lines
        return error_lines(self._error, width) + lines if self._error else lines

    def action_move(self, step: int) -> None:
        inputs = [control for control in self.inputs.values() if control.query_ancestor(".field").display]
        at = inputs.index(focused) if (focused := self.screen.focused) in inputs else -step
        inputs[(at + step) % len(inputs)].focus()

    def enter_first(self, value: str) -> None:
        """Puts a value in the first field and submits the form, as for `:leave Cho`."""
        self.inputs[self.fields[self.first].key].value = value
        self.call_later(self.run_action, "submit")

    async def action_submit(self) -> None:
        if await self._obey_typed_command():
            return
        values = self.values
        if missing := [field for field in self.fields if field.required and not values[field.key]]:
            self._ask_for(missing[0])
            return
        if _is_stray_hand(values.get(REASON.key, "")):
            raise Refusal(msg("that is a hand, and no reason; Esc goes back"))
        if self.DOING:
            self.jobs.wait_for(self.DOING, partial(self._attempt, values), partial(self._finish, self.screen))
        else:
            self._finish(self.screen, self._attempt(values, no_progress))

    def _ask_for(self, field: Field) -> None:
        """Moves to a field that must be filled, or says so if the focus is already there."""
        if self.inputs[field.key].has_focus:
            self._error = msg("fill in {field} first", field=field.label)
            self.redraw_preview()
        self.inputs[field.key].focus()

    def carry_out(self, values: Values, progress: Progress) -> str | None:
        """Does the form's work, and may return a notice. Under `DOING` it must leave the screen alone."""
        return self.submit(values)

    def _attempt(self, values: Values, progress: Progress) -> str | previews.Stale | None:
        """Carries the form out. A stale preview is returned, for `_finish` to mend on the screen's thread."""
        try:
            if self.fingerprint is None:
                return self.carry_out(values, progress)
            with previews.as_previewed(self.app.ledger, self.fingerprint):
                return self.carry_out(values, progress)
        except previews.Stale as stale:
            return stale

    def _finish(self, screen: Screen[object], told: str | previews.Stale | None) -> None:
        if isinstance(told, previews.Stale):
            self.look_again()
            raise told
        if isinstance(screen, ModalScreen) and screen in self.app.screen_stack:
            self.app.pop_screen()
        if told:
            self.app.say(told)
        self.app.gate.put_first(self._held_keys)

    def look_again(self) -> None:
        """Takes the ledger as it is now, after it has changed under the preview."""
        self.fingerprint = previews.fingerprint(self.app.ledger)

    async def _obey_typed_command(self) -> bool:
        """Runs a `:command` that was typed in a field, and returns whether there was one.

        Only a known word counts, since the Thai layout's colon is a letter.
        """
        screen = self.screen
        for field in self.fields:
            typed = us_keys(self.inputs[field.key].value.strip())
            if isinstance(screen, Commanded) and typed.startswith(":") and typed[1:] in screen.commands:
                self.inputs[field.key].value = field.value
                await screen.obey(typed[1:])
                return True
        return False

    def refuse(self, why: str) -> None:
        """Shows why the form was not accepted, once typing has paused."""

        def show() -> None:
            self._error = why
            self._outcome.redraw()

        self._was_refused = True
        self.app.gate.stop(show)

    def take_early(self, event: Typed) -> bool:
        """Drops a doubled Enter, and holds keys that were typed ahead of an error until it is mended."""
        if self.app.gate.key_is_doubled:
            return True
        if self._was_refused and self.app.gate.key_is_early:
            self._held_keys.append(event)
            return True
        self._was_refused = False
        if self._held_keys and isinstance(event, events.Key) and key_of(event) == "escape":
            self._held_keys = []
            self._outcome.redraw()
            return True
        return False


def _is_stray_hand(typed: str) -> bool:
    """Whether a hand, perhaps after a name, was typed on into a form that one of its letters had opened."""
    rest = re.split("[:：]", typed)[-1]
    cards = sum(len(row.cards) for row in typed_rows(rest))
    return any(map(str.isdigit, rest)) and (is_whole(rest) or cards >= _MOST_OF_A_HAND)


def _input(field: Field) -> Input:
    if field.choices:
        captions = {choice: tr(caption) for choice, caption in field.captions.items()}
        control: Input = Choice(field.value, field.choices, tr(field.if_empty), captions=captions)
    else:
        control = Input(field.value, tr(field.if_empty), compact=True, select_on_focus=field.replace)
    control.cursor_blink = False
    return control
