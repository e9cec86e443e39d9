"""The season's standings, and its players."""

from collections.abc import Callable, Sequence
from datetime import date

from textual.widgets import Input

from club.domain.dates import parse_day
from club.domain.players.player import Merger
from club.domain.progress import Progress
from club.domain.reports.standings import Standing, standings
from club.formats.exports.season_workbook import write_season
from club.formats.exports.spreadsheets import standing_rows, write_csv
from club.ledger import summaries
from club.ledger.players import players
from club.ledger.sessions import sessions
from club.tui.base.dialog import FormDialog
from club.tui.base.reading_pages import ReportPage
from club.tui.commands import MORE, Command, menu
from club.tui.dialogs import saving
from club.tui.widgets.form import Field, Form, Values
from club.tui.widgets.job import READING, RECORDING
from club.views import reports
from club.views.text import Line, Part, section, soft
from engine import Refusal
from engine.wording.messages import in_sense, msg


class MergeForm(Form):
    """A form to merge or unmerge players.

    Its preview makes the `change` and takes it back, in a thread, since that may read every session.
    """

    DOING = RECORDING

    def __init__(
        self,
        title: str,
        fields: Sequence[Field],
        submit: Callable[[Values], str],
        change: Callable[[Values], Merger],
        verb: str,
        fingerprint: str,
    ) -> None:
        super().__init__(title, fields, submit, self._draw_trial, verb, fingerprint)
        self._change = change
        self._tried = dict.fromkeys(self.inputs, "")
        self._trial: Merger | Refusal | None = None

    def _draw_trial(self, values: Values, width: int) -> list[Line]:
        if isinstance(self._trial, Refusal):
            raise self._trial
        return reports.merger(self._trial) if self._trial else []

    def on_input_changed(self, event: Input.Changed) -> None:
        if self.values != self._tried:
            self._try()

    def look_again(self) -> None:
        super().look_again()
        self._try()

    def _try(self) -> None:
        def work(progress: Progress) -> Merger | Refusal:
            try:
                with self.app.ledger.writing(commit=False):
                    return self._change(values)
            except Refusal as refusal:
                return refusal

        def show(trial: Merger | Refusal) -> None:
            self._trial = trial
            self.redraw_preview()

        self._trial = None
        self._tried = values = self.values
        if all(values.values()):
            self.jobs.wait_for(READING, work, show)


class SeasonScreen(ReportPage[list[Standing]]):
    """The standings between two dates, and the commands that change a player."""

    DOING = msg("Reading the sessions")
    MENU = menu(
        Command("dates", "slash", msg("the first and last day that count"), msg("dates")),
        Command("rename", "", msg("seals and balances stay true")),
        Command("merge", "", msg("two names of one person")),
        Command("unmerge", "", msg("take a merge back")),
        Command("retire", "", msg("stop offering a name, or bring it back")),
        Command("save", "s", msg("the treasurer's workbook for these dates, or the standings as CSV"), msg("save")),
        MORE._replace(label=msg("rename, merge, retire")),
    )

    def __init__(self) -> None:
        super().__init__()
        self.heading = msg("Season")
        self.first: date | None = None
        self.last: date | None = None
        self.people = players.people(self.ledger)

    def aside(self) -> Part:
        return soft(msg("{first} to {last}", first=self.first or msg("the start"), last=self.last or msg("now")))

    def load(self) -> None:
        self.people = players.people(self.ledger)
        super().load()

    def read(self, progress: Progress) -> list[Standing]:
        return standings(sessions.season(self.ledger, self.first, self.last, progress))

    def draw(self, found: list[Standing], width: int) -> list[Line]:
        retired = section(msg("Retired"), [player.name for player in self.people if player.retired], width)
        return [*reports.standings(found, width, season=True), *reports.head_to_head(found, width), *retired]

    def _player(self, key: str = "player", label: str = msg("Player")) -> Field:
        return Field(key, label, choices=[player.name for player in self.people], required=True)

    def _open(self, form: Form) -> None:
        self.app.push_screen(FormDialog(form))

    def action_dates(self) -> None:
        def submit(values: Values) -> None:
            self.first, self.last = (parse_day(text) if text else None for text in values.values())
            self.reload()

        hint = msg("As 2026-03-06. Empty is no limit.")
        fields = [
            Field("first", in_sense("a date", "From"), str(self.first or ""), hint),
            Field("last", in_sense("a date", "To"), str(self.last or ""), hint),
        ]
        self._open(Form(msg("Dates"), fields, submit, verb=msg("show")))

    def action_rename(self) -> None:
        def submit(values: Values) -> str:
            players.rename(self.ledger, values["player"], values["name"])
            return msg("✓ {player} is now {name}.", player=values["player"], name=values["name"])

        fields = [self._player(), Field("name", msg("New name"), required=True)]
        self._open(Form(msg("Rename a player"), fields, submit, verb=msg("rename"), fingerprint=self.fingerprint))

    def action_merge(self) -> None:
        def merge(values: Values) -> Merger:
            return players.merge(self.ledger, values["player"], values["into"])

        def submit(values: Values) -> str:
            gone, kept, _ = merge(values)
            return msg("✓ {player} is now {name}. :unmerge takes that back.", player=gone.name, name=kept.name)

        fields = [self._player(), self._player("into", msg("Into"))]
        self._open(MergeForm(msg("Merge a player"), fields, submit, merge, msg("merge"), self.fingerprint))

    def action_unmerge(self) -> None:
        def unmerge(values: Values) -> Merger:
            return players.unmerge(self.ledger, values["player"])

        def submit(values: Values) -> str:
            gone, kept, _ = unmerge(values)
            return msg("✓ {one} and {other} are two players again.", one=gone.name, other=kept.name)

        field = Field("player", msg("Name that went"), choices=players.merged_names(self.ledger), required=True)
        self._open(MergeForm(msg("Take a merge back"), [field], submit, unmerge, msg("unmerge"), self.fingerprint))

    def action_retire(self) -> None:
        def submit(values: Values) -> str:
            name = players.party_name(self.ledger, values["player"])
            was_retired = any(player.name == name and player.retired for player in players.people(self.ledger))
            players.retire(self.ledger, name, not was_retired)
            return msg("✓ {name} is back.", name=name) if was_retired else msg("✓ {name} is retired.", name=name)

        self._open(
            Form(msg("Retire a player, or bring one back"), [self._player()], submit, fingerprint=self.fingerprint)
        )

    def action_save(self) -> None:
        def workbook(progress: Progress) -> bytes:
            return write_season(summaries.treasury(self.ledger, self.first, self.last, progress))

        def table(progress: Progress) -> bytes:
            return write_csv(standing_rows(self.contents(progress)))

        self.app.push_screen(
            saving.save("season", {"xlsx": saving.FileKind(".xlsx", workbook), "csv": saving.FileKind(".csv", table)})
        )
