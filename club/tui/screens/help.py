"""Help for the screen below: the notation, its keys, and the rules in force."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from club.tui.base.page import Page
from club.tui.commands import HELP, Commanded
from club.tui.widgets.report import Report, text
from club.views.text import Line, Part, Span, bold, cells, columns, fit, line, soft, wrap
from engine import Rules
from engine.rules.keys import KEYS
from engine.rules.toml_text import toml_value
from engine.wording.messages import msg

_NOTATION = (
    ("AK7 88442 AQJ93f", msg("front, middle, back; f ends a row of one suit")),
    ("AsKd7h 8s8d4c4h2s …", msg("full cards, for disputes; / may part the rows")),
    ("T  10  0", msg("a ten")),
    ("*  x", msg("a joker")),
    ("… !     … plain", msg("declares a special; plays one as an ordinary hand")),
    ("foul", msg("a foul whose cards nobody typed")),
    ("escape", msg("walked out; the other seats need nothing")),
    ("surrender", msg("gave up before the show, where the rules allow it")),
    ("… bank  bet 3  horse", msg("the banker; a bet against the banker; holds the horse")),
    ("QJT98^s", msg("the suit of a row's top card, where suits break ties")),
    ("+12  -4  0", msg("water only, in every seat; unverified, and marked ?")),
)
_SETTING_WIDTH = 38


class HelpScreen(Page):
    def __init__(self, below: Commanded) -> None:
        super().__init__()
        self.heading = msg("Help")
        self.below = below
        pages = (screen for screen in reversed(self.app.screen_stack) if isinstance(screen, Page))
        self.rules = next((page.rules for page in pages if page.rules), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != HELP.action and super().check_action(action, parameters)

    def aside(self) -> Part:
        return soft(msg("↓ for more keys and the rules in force"))

    def body(self) -> ComposeResult:
        panels = [(msg("A hand"), _notation), (msg("Keys, and what to type where a terminal takes them"), self._keys)]
        if rules := self.rules:
            panels.append((msg("Rules in force: {rules}", rules=rules.label), lambda width: _settings(rules, width)))
        with VerticalScroll():
            for title, draw in panels:
                panel = Report(draw, classes="panel")
                panel.border_title = text(title)
                yield panel

    def _keys(self, width: int) -> list[Line]:
        keys = [(Span(c.key_name, "accent"), f":{c.word}", soft(c.about)) for c in self.below.commands.values()]
        keys += [(Span(key, "accent"), "", soft(about)) for key, about in self.below.OTHER_KEYS]
        return columns(keys, "<<<", width=width)


def _notation(width: int) -> list[Line]:
    return columns([(bold(typed), means) for typed, means in _NOTATION], "<<", width=width)


def _settings(rules: Rules, width: int) -> list[Line]:
    lines = []
    for key, value in rules.settings:
        setting = line(Span(f"{key} = {toml_value(value)}", "accent" if key in rules.changes else ""))
        beside = line(fit(setting, _SETTING_WIDTH), "  ", soft(KEYS[key].meaning))
        if cells(setting) <= _SETTING_WIDTH and cells(beside) <= width:
            lines.append(beside)
        else:
            lines += [setting, *(line("    ", row) for row in wrap(KEYS[key].meaning, width - 4, "soft"))]
    return lines
