"""The season's standings, and its players."""

from collections.abc import Callable
from datetime import date
from typing import TYPE_CHECKING

from club.domain.dates import parse_day
from club.domain.reports.standings import Standing, standings
from club.formats.spreadsheets import standing_rows
from club.ledger import players, sessions
from club.tui.form import Field, Form, Values
from club.tui.jobs import start_job
from club.tui.page import Action, Item, ScrollPage, shown
from club.tui.saving import save_csv
from club.views import reports
from club.views.text import Part, section, soft

if TYPE_CHECKING:
    from club.tui.app import ClubApp


class SeasonPage(ScrollPage):
    title = "Season"

    def __init__(self, app: "ClubApp") -> None:
        super().__init__(app)
        self.first: date | None = None
        self.last: date | None = None
        self.table: list[Standing] | None = None
        self.resume()

    def resume(self) -> None:
        def show(table: list[Standing]) -> None:
            self.table = table
            self.changed()

        self.people, days = players.people(self.ledger), (self.first, self.last)
        start_job(
            self, "Reading the sessions", lambda report: standings(sessions.season(self.ledger, *days, report)), show
        )

    def actions(self) -> list[Action]:
        return [
            Action("d", "dates", self._dates, "the first and last day that count"),
            Action(
                "r",
                "rename",
                lambda: self._change("Rename", "New name", players.rename),
                "seals and balances stay true",
            ),
            Action("m", "merge", lambda: self._change("Merge", "Into", players.merge), "two names of one person"),
            Action("t", "retire", self._retire, "stop offering a name, or bring it back"),
            Action(
                "x",
                "csv",
                lambda: save_csv(self.app, "standings", lambda: standing_rows(self.table or [])),
                "save them",
            ),
        ]

    def _player(self, label: str = "Player") -> Field:
        return Field(label, "", "← → steps through the names.", [player.name for player in self.people], required=True)

    def _dates(self) -> None:
        def submit(values: Values) -> None:
            self.first, self.last = (parse_day(text) if text else None for text in values.values())

        fields = [
            Field(label, str(day or ""), "As 2026-03-06. Empty is no limit.")
            for label, day in (("From", self.first), ("To", self.last))
        ]
        self.app.open(Form(self.app, "Dates", fields, submit, verb="show"))

    def _change(self, verb: str, label: str, change: Callable[..., object]) -> None:
        def submit(values: Values) -> str:
            change(self.ledger, *values.values())
            return f"✓ {values['Player']} is now {values[label]}."

        self.app.open(
            Form(self.app, f"{verb} a player", [self._player(), self._player(label)], submit, verb=verb.lower())
        )

    def _retire(self) -> None:
        def submit(values: Values) -> str:
            name = players.party_name(self.ledger, values["Player"])
            back = any(player.name == name and player.retired for player in self.people)
            players.retire(self.ledger, name, not back)
            return f"✓ {name} is {'back' if back else 'retired'}."

        self.app.open(Form(self.app, "Retire a player, or bring one back", [self._player()], submit))

    def aside(self) -> Part:
        return soft(f"{self.first or 'the start'} to {self.last or 'now'}")

    def items(self, width: int) -> list[Item]:
        if self.table is None:
            return []
        retired = section("Retired", [player.name for player in self.people if player.retired], width)
        return shown(
            [*reports.standings(self.table, width, season=True), *reports.head_to_head(self.table, width), *retired]
        )
