"""The start form: who plays, and on what terms."""

from typing import TYPE_CHECKING

from club.domain.players.names import guesses, parse_names
from club.domain.sessions.entries import DEFAULT_TITLE, Terms
from club.ledger import players, sessions
from club.tui.form import Field, Form, Values
from club.tui.navigation import club_action
from club.tui.page import Action
from club.tui.table import TablePage
from club.tui.terms import name_hints, terms_fields, typed_terms
from club.views.cards import face
from club.views.text import BLANK, Line, Span, fit, line, soft
from engine import Rules, preset
from engine.cards import Card

if TYPE_CHECKING:
    from club.tui.app import ClubApp

_FAN = (Card(14, "s"), Card(13, "h"), Card(12, "c"), Card(11, "d"), Card(10, "s"))


class StartPage(Form):
    def __init__(self, app: "ClubApp") -> None:
        number = sessions.last_number(app.ledger)
        last = sessions.night(app.ledger, number) if number else None
        self.terms = last.head.terms if last else Terms(preset("classic"), None)
        self.people = players.people(app.ledger)
        seats = [
            p.name for name in (last.seats if last else ()) for p in self.people if p.name == name and not p.retired
        ]
        fields = [
            Field(
                "Players",
                ", ".join(seats),
                "As Ann, Ben, Cho, Dao. For five or more, F6 makes a bigger deck.",
                required=True,
            ),
            Field("Title", last.head.title if last else DEFAULT_TITLE, "It heads the summary."),
            *terms_fields(self.terms),
        ]
        super().__init__(
            app,
            "New session",
            fields,
            self._start,
            lambda v, width: name_hints(v["Players"], self.people, width),
            "start",
        )
        self.title, self.rules = "club", self.terms.rules

    def actions(self) -> list[Action]:
        ways = (("rules", "f6"), ("sessions", "f7"), ("books", ""), ("season", ""))
        return [*super().actions(), *(club_action(self.app, *way) for way in ways)]

    def resume(self) -> None:
        self.people = players.people(self.ledger)

    def use_rules(self, rules: Rules) -> None:
        self.set("Rules", rules.name)

    def _start(self, values: Values) -> None:
        seats = parse_names(values["Players"])
        night = sessions.start(self.ledger, seats, values["Title"], typed_terms(values, self.terms))
        self.app.go_home(table := TablePage(self.app, night.number))
        table.hint_at(guesses(seats, (player.name for player in self.people)))

    def draw(self, width: int, height: int) -> list[Line]:
        fan = [line(*(line(face(card, False, "tall")[at], " ") for card in _FAN))[:-1] for at in range(3)]
        name = line(Span("club", "accent bold"), soft("  Thirteen Water · 十三水 · ไพ่สิบสามใบ"))
        lines = [*fan, BLANK, name, BLANK] if height >= 18 else []
        lines += self.dialog(min(width - 4, 72), height - len(lines))
        return [*[BLANK] * max((height - 16) // 3, 0), *(fit(row, width, "^") for row in lines)]
