"""A field that can be typed in, stepped through with ← and →, or chosen from a list."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.suggester import SuggestFromList
from textual.widgets import Input, OptionList


class Choice(Input):
    """An input with choices to suggest. A `Dropdown` shows it with its list."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("alt+down,ctrl+down", "toggle_list"),
        Binding("enter,escape", "close_list"),
        Binding("down", "step(1)"),
        Binding("up", "step(-1)"),
    ]

    def __init__(
        self,
        value: str,
        choices: Sequence[str],
        placeholder: str,
        name: str | None = None,
        captions: Mapping[str, str] = {},
    ) -> None:
        """Makes the field. The list shows a choice by its caption, if it has one."""
        suggester = SuggestFromList(choices, case_sensitive=False)
        super().__init__(value, placeholder, compact=True, suggester=suggester, name=name)
        self.choices = list(choices)
        listed = (captions.get(choice, choice or placeholder) for choice in choices)
        self.options = OptionList(*map(Content, listed), compact=True)
        self.options.can_focus = self.options.display = False

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return self.options.display or action not in ("close_list", "step")

    def choose(self, at: int) -> None:
        if self.options.display:  # a hidden list has no size, and would scroll too far
            self.options.highlighted = at
        self.value = self.choices[at]
        self.select_all()

    def action_step(self, step: int) -> None:
        at = self.choices.index(self.value) + step if self.value in self.choices else min(step, 0)
        self.choose(at % len(self.choices))

    @property
    def _is_whole(self) -> bool:
        """Whether ← and → step through the choices. In half-typed text they move the cursor."""
        return self.value in self.choices or self.selected_text == self.value

    def action_cursor_left(self, select: bool = False) -> None:
        if self._is_whole and not select:
            self.action_step(-1)
        else:
            super().action_cursor_left(select)

    def action_cursor_right(self, select: bool = False) -> None:
        if self._is_whole and not select:
            self.action_step(1)
        else:
            super().action_cursor_right(select)

    def action_toggle_list(self) -> None:
        self.options.display = not self.options.display
        self.options.highlighted = self.choices.index(self.value) if self.value in self.choices else None

    def action_close_list(self) -> None:
        self.options.display = False

    def on_click(self) -> None:
        self.action_toggle_list()

    def on_blur(self) -> None:
        self.action_close_list()


class Dropdown(Vertical):
    """A choice with its list, which lies over whatever is below."""

    def __init__(self, choice: Choice) -> None:
        super().__init__()
        self.choice = choice

    def compose(self) -> ComposeResult:
        yield self.choice
        yield self.choice.options

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.choice.choose(event.option_index)
        self.choice.action_close_list()
