"""A form whose first field is who plays, beside a list of the club's regulars to tick."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, SelectionList

from club.domain.players.names import BETWEEN_NAMES, name_key, parse_names
from club.domain.players.player import Player
from club.domain.sessions.seating import Seating
from club.ledger.players import players
from club.tui.keys.gate import Typed, key_of
from club.tui.widgets.form import Field, Form, Values
from club.tui.widgets.report import text
from club.tui.widgets.ticks import Tick, Ticks
from club.views.text import Line, wrap
from engine import Refusal
from engine.wording.messages import joined, msg


class PlayersForm(Form):
    """A form for who plays, with `more` fields under that. `places` tells how many can sit, given the values."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("f2", "regulars")]

    def __init__(
        self,
        title: str,
        seating: Seating,
        people: Sequence[Player],
        places: Callable[[Values], int],
        submit: Callable[[Values], str | None],
        more: Sequence[Field] = (),
        verb: str = msg("save"),
        hint: str = msg("In seat order, as Ann, Ben, Cho, Dao. Any more sit out."),
    ) -> None:
        who = Field("players", msg("Players"), ", ".join(seating.everyone), hint, required=True)
        super().__init__(title, [who, *more], submit, self._who_sits, verb)
        self.people, self.places = people, places
        self.rotates = Tick(text(msg("Rotate who sits out after each deal")), seating.rotates, compact=True)
        self.regulars = Ticks(compact=True)
        self.regulars.border_title = text(msg("Regulars"))
        self.regulars.border_subtitle = text(msg("F2, Space"))
        self.offer(people)

    def take_early(self, event: Typed) -> bool:
        """Makes a leading comma add to the selected names, which other typing replaces."""
        if super().take_early(event):
            return True
        field = self.inputs["players"]
        typed = event.text if isinstance(event, events.Paste) else key_of(event)
        if field.has_focus and field.value and field.selected_text == field.value:
            if typed.isspace():
                return True
            if typed.lstrip().startswith(BETWEEN_NAMES):
                field.action_end()
        return False

    def under_fields(self) -> Sequence[Widget]:
        return [self.rotates]

    def beside_fields(self) -> Sequence[Widget]:
        return [self.regulars]

    def offer(self, people: Sequence[Player]) -> None:
        """Lists these people as the regulars to tick, without those who have retired."""
        self.people = people
        named = set(map(name_key, self._names()))
        regulars = [player.name for player in people if not player.retired]
        self.regulars.clear_options().add_options((Content(name), name, name_key(name) in named) for name in regulars)
        self.regulars.display = bool(regulars)

    def _names(self) -> tuple[str, ...]:
        with suppress(Refusal):
            return parse_names(self.inputs["players"].value)
        return ()

    def on_input_changed(self, event: Input.Changed) -> None:
        names = self._names()
        named = set(map(name_key, names))
        for player in self.people:
            if name_key(player.name) in named and not player.retired:
                self.regulars.select(player.name)
            else:
                self.regulars.deselect(player.name)
        with suppress(Refusal):
            self.rotates.display = len(names) > self.places(self.values)

    def on_selection_list_selection_toggled(self, event: SelectionList.SelectionToggled[str]) -> None:
        """Adds a ticked regular after the other names, or removes an unticked one."""
        ticked = event.selection.value
        others = [name for name in self._names() if name_key(name) != name_key(ticked)]
        self.inputs["players"].value = ", ".join([*others, ticked] if ticked in self.regulars.selected else others)

    def action_regulars(self) -> None:
        if self.regulars.has_focus or not self.regulars.display:
            self.inputs["players"].focus()
        else:
            self.regulars.highlighted = self.regulars.highlighted or 0
            self.regulars.focus()

    def hints(self) -> list[str]:
        """Returns warnings of names that are close to a known player's. They stop nothing, since one may be new."""
        return players.slips(self.app.ledger, self._names())

    def _who_sits(self, values: Values, width: int) -> list[Line]:
        lines = [row for hint in self.hints() for row in wrap(hint, width, "warning")]
        if bench := parse_names(values["players"])[self.places(values) :]:
            lines += wrap(msg("Sitting out first: {names}. Ctrl+R rotates.", names=joined(bench)), width, "accent")
        return lines
