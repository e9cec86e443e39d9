"""House rules: start from a preset, change any key, watch the sample deals, and save under a name."""

from collections.abc import Callable, Iterator
from itertools import starmap
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, HorizontalGroup, Vertical, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Label, Select, Switch, TabbedContent, TabPane, Tabs

from club.formats.house_rules import is_preset, load_rules, name_of, rule_names, save_rules, saved_rules
from club.language import tr
from club.tui.base.dialog import Confirm
from club.tui.base.page import Page
from club.tui.commands import Command, menu
from club.tui.screens.rules import controls
from club.tui.screens.rules.samples import sample_water
from club.tui.screens.rules.sections import BY_RANK_LABELS, SECTIONS
from club.tui.widgets.choice import Choice, Dropdown
from club.tui.widgets.report import Report, text
from club.views.text import Line, wrap
from engine import Refusal, Rules, preset
from engine.cards import ROW_NAMES
from engine.rules.keys import KEYS
from engine.wording.labels import HANDS, ROWS
from engine.wording.messages import msg


def _can_occur(name: str) -> bool:
    return name in KEYS and KEYS[name].can_occur


def _line(*cells: Widget) -> HorizontalGroup:
    return HorizontalGroup(*cells, classes="rule")


class RulesScreen(Page):
    """The form for house rules. It begins with the rules `start`, and gives those that it saves to `then`."""

    AUTO_FOCUS = "#base"
    MENU = menu(
        Command("save", "ctrl+s", msg("under the name given; Enter in a field does too"), msg("save")),
        Command("next", "pagedown", msg("the next section"), msg("next section")),
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "next", priority=True),
        Binding("pageup", "next(-1)", priority=True),
        Binding("down", "move(1)", priority=True),
        Binding("up", "move(-1)", priority=True),
    ]
    OTHER_KEYS = (("↑ ↓", msg("another rule")), ("Space", msg("turn a switch, or open a list")))

    def __init__(self, start: Rules | None, then: Callable[[Rules], None]) -> None:
        super().__init__()
        self.heading = msg("House rules")
        self.then = then
        self.start = self.rules = start or preset("classic")
        label = name_of(self.start)
        self.controls: dict[str, controls.Control] = {}  # those of the sections that have been opened
        self._unbuilt: dict[TabPane, Iterator[Widget]] = {}
        bases = [(Content(name), name) for name in dict.fromkeys([*rule_names(), label])]
        self.base = Select(bases, value=label, allow_blank=False, compact=True, id="base")
        self.title_field = Input(self._saved_name(), tr(msg("a name, as friday")), compact=True)
        self.samples = Report(self._samples, "samples", "panel")
        self.about = Report(id="about")
        self.samples.border_title = text(msg("Sample deals"))
        self._based_on = label

    def _saved_name(self) -> str:
        """Returns the name of the house rules being edited, or nothing for a preset."""
        return self.start.name if self.start.name in saved_rules() and not is_preset(self.start) else ""

    def body(self) -> ComposeResult:
        with Horizontal():
            with Vertical(id="rules", classes="panel"):
                yield _line(Label(text(msg("Start from"))), self.base)
                yield _line(Label(text(msg("Save as"))), self.title_field)
                with TabbedContent():
                    for at, (title, labels) in enumerate(SECTIONS.items()):
                        yield self._section(title, starmap(self._row, labels.items()))
                        if at == 0:
                            yield self._section(msg("Rows"), self._grid("rows", msg("Won with")), "prices")
                    royalties = self._grid("royalties", msg("Held, win or lose"))
                    yield self._section(msg("Royalties"), royalties, "prices")
            yield self.samples
        yield self.about

    def _section(self, title: str, lines: Iterator[Widget], classes: str = "") -> TabPane:
        pane = TabPane(text(title), VerticalScroll(can_focus=False, classes=classes))
        self._unbuilt[pane] = lines
        return pane

    def on_tabbed_content_tab_activated(self, event: TabbedContent.TabActivated) -> None:
        """Builds a section when it is first opened, a line at a time. All at once, they take over a second."""

        async def build() -> None:
            for row in self._unbuilt.pop(event.pane, ()):
                await event.pane.query_one(VerticalScroll).mount(row)
            if self.is_active:
                await self.wait_for_refresh()  # the arrows go by where each line is, which only a layout tells

        self.app.gate.hold_for(build)

    def _control(self, name: str) -> controls.Control:
        self.controls[name] = controls.control_for(name, dict(self.start.settings).get(name))
        return self.controls[name]

    def _row(self, name: str, label: str) -> HorizontalGroup:
        control = self._control(name)
        if isinstance(control, Switch):
            state = Label(classes="state")
            self.watch(control, "value", lambda is_on: state.update(text(msg("yes") if is_on else msg("no"))))
            return _line(Label(text(label)), control, state)
        return _line(Label(text(label)), Dropdown(control) if isinstance(control, Choice) else control)

    def _grid(self, table: str, heading: str) -> Iterator[Widget]:
        """Yields a table of prices, with a line for each hand and a column for each row."""
        yield _line(Label(text(heading)), *(Label(text(ROWS[row]), classes="cell") for row in ROW_NAMES))
        for hand, label in HANDS.items():
            if _can_occur(f"{table}.back.{hand}"):
                yield _line(Label(text(label)), *(self._cell(f"{table}.{row}.{hand}") for row in ROW_NAMES))
        for name, label in BY_RANK_LABELS.items():
            if name.startswith(table):
                yield _line(Label(text(label)))
                yield _line(self._control(name)).add_class("by-rank")

    def _cell(self, name: str) -> Widget:
        if name in BY_RANK_LABELS:  # thirteen amounts need a line of their own
            return Label(text(msg("below")), classes="cell")
        return self._control(name) if _can_occur(name) else Label(classes="cell")

    def _rules(self) -> Rules:
        """Returns the rules as the form now has them, or refuses a value that cannot be used."""
        base = preset(self.start.based_on)
        shown = {name: it for name, it in self.controls.items() if it.is_mounted}  # until then, a list has no value
        changes: dict[str, object] = {name: value for name, value in self.start.settings if name not in shown}
        for name, control in shown.items():
            if (value := controls.chosen(name, control)) is not None:
                changes[name] = value
            elif name in dict(base.settings):  # a preset's key cannot be taken away, only changed
                raise Refusal(msg("{key} needs a value: it takes {takes}", key=name, takes=KEYS[name].takes))
        return base.changed(changes)

    def _samples(self, width: int) -> list[Line]:
        try:
            return sample_water(self.start, self._rules(), width)
        except Refusal as refusal:
            return wrap(refusal.message, width, "warning")

    @on(Input.Changed)
    @on(Switch.Changed)
    @on(Select.Changed)
    def _changed(self) -> None:
        if self.base.value != self._based_on:
            with self.attempt():
                self._start_from(str(self.base.value))
        self.samples.redraw()

    def _start_from(self, label: str) -> None:
        """Fills every control from the rules of this name."""
        self._based_on = label
        self.start = self.rules if self.rules and name_of(self.rules) == label else load_rules(label)
        self.title_field.value = self._saved_name()
        settings = dict(self.start.settings)
        for name, control in self.controls.items():
            controls.show(control, settings.get(name))

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if (name := event.widget.name or "") in KEYS:
            told = msg("{meaning} ({key})", meaning=KEYS[name].meaning, key=name)
            if name.startswith("rows.") and name.count(".") == 2:
                told = msg("{meaning}. Empty is 1, or the price of the plainer hand.", meaning=KEYS[name].meaning)
            elif name in BY_RANK_LABELS:
                told = msg("{meaning}. One amount, or 13 with spaces between.", meaning=KEYS[name].meaning)
            elif name.startswith("royalties."):
                told = msg("{meaning}. Empty is 0, or as the plainer hand.", meaning=KEYS[name].meaning)
            self.about.redraw(lambda width: wrap(told, width, "soft"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Leaves the arrows to a list while it is open."""
        return not (action == "move" and self._is_in_list) and super().check_action(action, parameters)

    @property
    def _is_in_list(self) -> bool:
        if isinstance(self.focused, Choice):
            return self.focused.options.display
        return any(isinstance(it, Select) and it.expanded for it in (self.base, *self.controls.values()))

    def action_move(self, step: int) -> None:
        if step > 0:
            self.focus_next()
        else:
            self.focus_previous()

    def action_next(self, step: int = 1) -> None:
        tabs = self.query_one(Tabs)
        self.set_focus(tabs)
        if step > 0:
            tabs.action_next_tab()
        else:
            tabs.action_previous_tab()

    def _has_changes(self) -> bool:
        try:
            return self._rules() != self.start
        except Refusal:
            return True

    def action_back(self) -> None:
        def leave() -> None:
            self.dismiss()

        if self._has_changes():
            told = msg("Ctrl+S saves them under a name.")
            self.app.push_screen(Confirm(msg("Drop these changes?"), lambda width: wrap(told, width), leave))
        else:
            leave()

    def on_input_submitted(self) -> None:
        with self.attempt():
            self.action_save()

    def action_save(self) -> None:
        rules = self._rules()
        name = self.title_field.value.strip()
        if not name:
            self.title_field.focus()
            self.say(msg("Give these rules a name, and press Enter."), "accent")
            return
        rules = save_rules(rules, name, overwrite=name == self._saved_name())
        self.dismiss()
        self.app.say(msg("✓ Saved the rules as {name}.", name=rules.name))
        self.then(rules)
