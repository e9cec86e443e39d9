"""The start form: who plays, and on what terms."""

from collections.abc import Mapping
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Center, HorizontalGroup, Vertical
from textual.widgets import Button

from club.domain.players.names import parse_names
from club.domain.sessions.entries import DEFAULT_TITLE
from club.language import LANGUAGES, after, spoken
from club.ledger.players import players
from club.tui.base.page import Page
from club.tui.commands import BOOKS, LANGUAGE, PLAYERS, ROUND, RULES, SEASON, SESSIONS, menu
from club.tui.dialogs.terms import competition_field, horse_text, places, terms_fields, typed_terms
from club.tui.keys.gate import Typed, key_of
from club.tui.widgets.form import Field, Values
from club.tui.widgets.players_form import PlayersForm
from club.tui.widgets.report import Report
from club.views.cards import face
from club.views.text import BLANK, Line, Span, fit, line, soft
from engine import Rules
from engine.cards import Card
from engine.wording.messages import joined, msg

_FAN = (Card(14, "s"), Card(13, "h"), Card(12, "c"), Card(11, "d"), Card(10, "s"))


class StartScreen(Page):
    """The form that starts a session. `typed` is what it held before the language was switched."""

    AUTO_FOCUS = ""  # the form chooses
    MENU = menu(
        LANGUAGE._replace(key="f3", label=msg("language")),
        RULES._replace(key="f6"),
        SESSIONS,
        ROUND,
        BOOKS,
        SEASON,
        PLAYERS,
    )
    OTHER_KEYS = (("F2", msg("tick the players in the list of regulars")), ("Enter", msg("start")))

    def __init__(self, typed: Mapping[str, str]) -> None:
        super().__init__()
        seating, last_title, self.terms = self.app.evening.usual()
        self.heading = "club"
        self.rules = self.terms.rules
        people = players.people(self.ledger)
        title = Field("title", msg("Title"), last_title, msg("It heads the summary."), if_empty=DEFAULT_TITLE)
        more = [title, *terms_fields(self.terms), competition_field(self.ledger)]
        seats = partial(places, self.terms)
        self.form = PlayersForm(msg("New session"), seating, people, seats, self._start, more, msg("start"))
        self._typed = typed
        self.banner = Report(_banner)

    def on_mount(self) -> None:
        for key, value in self._typed.items():
            self.form.inputs[key].value = value

    def on_resize(self, event: events.Resize) -> None:
        height = self.app.size.height
        self.banner.display = height >= 24
        self.banner.redraw(partial(_banner, is_roomy=height >= 28))

    def body(self) -> ComposeResult:
        with Vertical(id="start"):
            yield self.banner
            with HorizontalGroup(id="languages"):
                for code, name in LANGUAGES.items():
                    button = Button(name, action=f"screen.speak('{code}')", compact=True)
                    button.can_focus = False
                    yield button.set_class(code == spoken(), "main")
            yield Center(self.form)

    def action_language(self) -> None:
        self.action_speak(after(spoken()))

    def action_speak(self, language: str) -> None:
        self.app.speak(language)
        self.app.go.start(self.form.values)

    def action_round(self) -> None:
        from club.tui.dialogs import rounds

        values = self.form.values
        names, terms = parse_names(values["players"]), typed_terms(values, self.terms)
        self.app.push_screen(rounds.next_round(self, names, values["competition"], terms))

    def load(self) -> None:
        if (people := players.people(self.ledger)) != self.form.people:
            self.form.offer(people)

    def take(self, event: Typed) -> bool:
        """Opens the palette for a colon among the players, since no name has one."""
        if self.form.take_early(event):
            return True
        if isinstance(event, events.Key) and key_of(event) == ":" and self.focused is self.form.inputs["players"]:
            self.app.action_command_palette()
            return True
        return super().take(event)

    def refuse(self, why: str) -> None:
        self.form.refuse(why)

    def use_rules(self, rules: Rules) -> None:
        self.form.inputs["rules"].value = rules.name
        self.form.inputs["horse"].value = horse_text(rules)

    def _start(self, values: Values) -> None:
        names = parse_names(values["players"])
        terms = typed_terms(values, self.terms)
        hints = self.form.hints()
        started = self.app.evening.start(names, values["title"], terms, self.form.rotates.value, values["competition"])
        self.app.go.table(started.id)
        if hints:
            self.app.say(joined([*hints, msg("F2 changes the seats.")], " "), "warning")


def _banner(width: int, is_roomy: bool = False) -> list[Line]:
    faces = [face(card, False, "tall") for card in _FAN]
    fan = [line(*(line(span, " ") for span in row))[:-1] for row in zip(*faces, strict=True)]
    name = line(Span("club", "accent bold"), "  ", soft(msg("Thirteen Water · 十三水 · ไพ่สิบสามใบ")))
    return [fit(row, width, "^") for row in ((*fan, BLANK, name, BLANK) if is_roomy else (*fan, name))]
