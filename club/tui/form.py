"""A dialog of fields, with a live preview of what it would do. With no fields, it is a confirmation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from club.ledger import previews
from club.table.entry_line import Typed, edit
from club.tui.page import Action, Page
from club.views.text import BLANK, Line, Span, bold, box, cells, field, fit, line, restyled, soft, wrap
from engine import Refusal
from engine.keyboard import tidy, us_keys

if TYPE_CHECKING:
    from club.tui.app import ClubApp

Values = dict[str, str]
Preview = Callable[[Values, int], Sequence[Line]]  # given the width; a refusal is shown in its place

_WIDEST = 100
_MOVES = {"tab": 1, "down": 1, "wheel-down": 1, "shift+tab": -1, "up": -1, "wheel-up": -1, "pagedown": 8, "pageup": -8}


@dataclass(frozen=True)
class Field:
    label: str
    value: str = ""
    hint: str = ""
    choices: Sequence[str] = ()  # ← and → step through them
    required: bool = False
    if_empty: str = ""
    replace: bool = True  # typing replaces the value, until it is edited


REASON = Field("Reason", hint="Why? It stays in the history.", required=True)


def nothing(values: Values, width: int) -> list[Line]:
    return []


class Form(Page):
    def __init__(
        self,
        app: "ClubApp",
        title: str,
        fields: Sequence[Field],
        submit: Callable[[Values], str | None],
        preview: Preview = nothing,
        verb: str = "save",
    ) -> None:
        """`submit` may return a notice for the page below."""
        super().__init__(app)
        self.heading, self.fields, self.submit, self.preview, self.verb = title, fields, submit, preview, verb
        self.title = app.pages[-1].title if app.pages else ""
        self.typed = {field.label: Typed.of(field.value) for field in fields}
        self.at, self.untouched = 0, True
        self.stopped, self.held = False, list[str]()
        self.mark = app.pages[-1].mark if app.pages else None
        self._previewed: tuple[object, Sequence[Line]] = (None, ())

    @property
    def values(self) -> Values:
        return {label: typed.text.strip() for label, typed in self.typed.items()}

    def actions(self) -> list[Action]:
        if self.fields:
            return [
                Action("enter", self.verb, self._enter),
                *[Action("tab", "next", lambda: self._move(1))] * (len(self.fields) > 1),
            ]
        yes = [Action(key, self.verb, self._enter, in_footer=key == "y") for key in ("y", "enter")]
        return [*yes, Action("n", "no", self.app.close)]

    def refuse(self, why: str) -> None:
        super().refuse(why)
        self.stopped = True
        self.app.stop()

    def press(self, key: str) -> None:
        if self.stopped and self.app.key_is_early:  # type-ahead must not land in a field
            self.held.append(key)
            return
        self.stopped, self.notice = False, Span("")
        if key == "escape" and self.held:
            self.held = []
        elif not self.fields:
            self.act(tidy(key))
        elif key in _MOVES:
            self._move(_MOVES[key])
        elif key.startswith("field:"):
            self._move(int(key[6:]) - self.at)
        elif not self._edit(key):
            self.act(key)

    def _move(self, step: int) -> None:
        self.at, self.untouched = (self.at + step) % len(self.fields), True

    def _edit(self, key: str) -> bool:
        here = self.fields[self.at]
        typed = self.typed[here.label]
        if self.untouched and here.replace and (len(key) == 1 or key == "backspace"):
            typed = Typed()
        if here.choices and key in ("left", "right") and (typed.text in here.choices or self.untouched):
            at = here.choices.index(typed.text) if typed.text in here.choices else -1
            self.set(here.label, here.choices[(at + (1 if key == "right" else -1)) % len(here.choices)])
        elif (edited := edit(typed, key)) is not None:
            self.typed[here.label], self.untouched = edited, False
        else:
            return False
        self.edited(here.label)
        return True

    def set(self, label: str, text: str) -> None:
        self.typed[label] = Typed.of(text)

    def edited(self, label: str) -> None:
        """A field has changed."""

    def _enter(self) -> None:
        values = self.values
        here = self.fields[self.at] if self.fields else None
        if here and (command := us_keys(values[here.label])).startswith(":") and command[1:].isalpha():
            self.set(here.label, here.value)
            self.untouched = True
            self.obey(command[1:])
        elif missing := [at for at, field in enumerate(self.fields) if field.required and not values[field.label]]:
            self._move(missing[0] - self.at)
        else:
            told = self._submit(values)
            if self.app.pages[-1] is self:
                self.app.close()
            if told:
                self.app.pages[-1].say(told)
            self.app.type_next(self.held)

    def _submit(self, values: Values) -> str | None:
        if self.mark is None:
            return self.submit(values)
        try:
            with previews.as_previewed(self.ledger, self.mark):
                return self.submit(values)
        except previews.Stale:
            self.app.pages[-2].resume()
            self.mark = self.app.pages[-2].mark
            raise

    def notices(self, width: int) -> list[Line]:
        held = f" {len(self.held)} keys typed ahead are held until this is put right. Esc drops them."
        return [*super().notices(width), *([line(Span(held, "warning"))] if self.held else [])]

    def draw(self, width: int, height: int) -> list[Line]:
        dialog = self.dialog(min(width - 2, _WIDEST), height)
        below = self.app.pages[-2].draw(width, height) if len(self.app.pages) > 1 else []
        lines = [restyled(row, "faded", "none") for row in [*below, *[BLANK] * height][:height]]
        top = max((height - len(dialog)) // 3, 0)
        lines[top : top + len(dialog)] = [fit(row, width, "^") for row in dialog]
        return lines

    def dialog(self, width: int, height: int) -> list[Line]:
        inside = width - 4
        hint = wrap(self.fields[self.at].hint, inside, "soft") if any(field.hint for field in self.fields) else []
        hint += [BLANK] * (len(self.fields) > height and len(hint) < 2)  # so that a long form does not jump
        preview = [*[BLANK] * bool(self.fields), *self._preview(inside)] if self._preview(inside) else []
        room = max(height - 2 - len(hint) - len(preview), min(len(self.fields), 5))
        first = max(min(self.at - room // 2, len(self.fields) - room), 0)
        label_width = max((cells(line(field.label)) for field in self.fields), default=0) + 4
        rows = [self._row(at, label_width, inside) for at in range(len(self.fields))[first : first + room]]
        more = soft(f"{self.at + 1} of {len(self.fields)}" if room < len(self.fields) else "")
        return box(bold(self.heading), [*rows, *hint, *preview][: height - 2], width, "accent", more)

    def _row(self, at: int, label_width: int, width: int) -> Line:
        here, typed = self.fields[at], self.typed[self.fields[at].label]
        label = Span(f"› {here.label}", "accent bold") if at == self.at else soft(f"  {here.label}")
        room = width - label_width
        if at != self.at:
            value = fit(typed.text or soft(here.if_empty), room)
        elif self.untouched and here.replace and typed.text:
            value = line(Span(typed.text, "selected bold"), Span(" ", "cursor"), soft("  ← →" * bool(here.choices)))
            value = fit(value, room)
        else:
            value = field(*typed, room, "field")
        return restyled(line(fit(label, label_width), value), key=f"field:{at}")

    def _preview(self, width: int) -> Sequence[Line]:
        asked = (self.values, width, self.notice)
        if self._previewed[0] != asked:
            try:
                self._previewed = asked, self.preview(self.values, width)
            except Refusal as refusal:
                self._previewed = (
                    asked,
                    [] if str(refusal) in self.notice.text else wrap(str(refusal), width, "warning", "  "),
                )
        return self._previewed[1]


def confirm(
    app: "ClubApp", question: str, lines: Callable[[int], Sequence[Line]], then: Callable[[], str | None]
) -> None:
    app.open(Form(app, question, [], lambda _: then(), lambda _, width: lines(width), "yes"))
