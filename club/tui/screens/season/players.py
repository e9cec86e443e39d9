"""The club's players, and the commands that change one."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widgets import Input

from club.domain.players.player import Merger
from club.domain.progress import Progress
from club.ledger.players import players
from club.tui.base.dialog import FormDialog
from club.tui.base.page import Page
from club.tui.commands import MORE, Command, menu
from club.tui.widgets.form import Field, Form, Values
from club.tui.widgets.job import READING, RECORDING
from club.tui.widgets.report import Report
from club.views import reports
from club.views.text import Line, section
from engine import Refusal
from engine.wording.messages import joined, msg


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


class PlayersScreen(Page):
    """Lists everyone, with the commands that rename, merge and retire a player."""

    MENU = menu(
        Command("rename", "", msg("seals and balances stay true")),
        Command("merge", "", msg("two names of one person")),
        Command("unmerge", "", msg("take a merge back")),
        Command("retire", "", msg("stop offering a name, or bring it back")),
        MORE._replace(label=msg("rename, merge, retire")),
    )

    def __init__(self) -> None:
        super().__init__()
        self.heading = msg("Players")
        self.people = players.people(self.ledger)
        self.report = Report()

    def body(self) -> ComposeResult:
        yield VerticalScroll(self.report, classes="scrolling")

    def load(self) -> None:
        self.people = players.people(self.ledger)
        groups = (
            (msg("Regulars"), [player.name for player in self.people if not player.retired]),
            (msg("Retired"), [player.name for player in self.people if player.retired]),
            (msg("Merged into another"), players.merged_names(self.ledger)),
        )
        told = [(title, [joined(names)]) for title, names in groups if names]
        told.append(
            (
                msg("Commands"),
                [joined((f":{it.word}", it.about), " · ") for it in self.MENU if not it.key and it not in menu()],
            )
        )
        self.report.redraw(lambda width: [row for title, items in told for row in section(title, items, width)][1:])

    def _player(self, key: str = "player", label: str = msg("Player")) -> Field:
        return Field(key, label, choices=[player.name for player in self.people], required=True)

    def _open(self, form: Form) -> None:
        self.app.push_screen(FormDialog(form))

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
