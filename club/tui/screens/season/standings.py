"""The season's page: the ranking, and on its other side, luck and play."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from club.domain.competitions.ranking import RANKS_BY, RankBy
from club.domain.competitions.scope import ALL, NONE, Scope
from club.domain.dates import parse_period
from club.domain.luck.parts import Luck
from club.domain.progress import Progress
from club.formats.exports.season_workbook import write_season
from club.formats.exports.spreadsheets import standing_rows, write_csv
from club.ledger import summaries
from club.ledger.seasons import competitions, seasons
from club.ledger.seasons.seasons import Season
from club.tui.base.dialog import FormDialog
from club.tui.base.reading_pages import ReportPage
from club.tui.commands import PLAYERS, Command, menu
from club.tui.dialogs import saving
from club.tui.widgets.form import Field, Form, Values
from club.tui.widgets.job import WEIGHING
from club.tui.widgets.rows import Rows
from club.views.seasons.luck import luck_and_play
from club.views.seasons.ranking import one_line_each, under_the_ranking
from club.views.text import BLANK, Line, Part, soft
from engine.wording.messages import in_sense, joined, msg


class SeasonScreen(ReportPage[Season]):
    """The standings of the season or a competition, between two dates."""

    DOING = msg("Reading the sessions")
    MENU = menu(
        Command("luck", "tab", msg("luck and play, or back to the ranking"), msg("luck/ranking")),
        Command("dates", "slash", msg("the competition, and the first and last day that count"), msg("dates, cups")),
        Command("ranking", "f6", msg("by water, water a deal or points, and the least nights"), msg("rank by")),
        PLAYERS._replace(key="f2"),
        Command(
            "save",
            "s",
            msg("the treasurer's workbook for these dates, or the standings as CSV or a picture"),
            msg("save"),
        ),
    )
    GIVE_WAY = ("ranking", "save")
    OTHER_KEYS = (("Enter", msg("that player's page")),)
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "page(1)", priority=True),
        Binding("pageup", "page(-1)", priority=True),
    ]

    def __init__(self, competition: str) -> None:
        super().__init__()
        self.scope = Scope(competition=competition)
        self.shows_luck = False
        self._is_charted = False  # whether the chart has every trend, so that the ranking needs none
        self.rows = Rows(msg("Standings"), msg("Enter opens a player's page"), id="ranking")
        self.rows.display = False
        self._luck: tuple[Season, Luck] | None = None

    def body(self) -> ComposeResult:
        yield self.rows
        yield self.report

    def aside(self) -> Part:
        first, last, _ = self.scope
        return soft(msg("{first} to {last}", first=first or msg("the start"), last=last or msg("now")))

    def load(self) -> None:
        self._name_the_page()
        super().load()

    def _name_the_page(self) -> None:
        self.heading = joined((self.scope.title, msg("Luck and play")), " · ") if self.shows_luck else self.scope.title
        self.bar.redraw()

    def read(self, progress: Progress) -> Season:
        return seasons.read(self.ledger, self.scope, progress, with_hands=True)

    def draw(self, found: Season, width: int) -> list[Line]:
        if not self.shows_luck:
            height = self.app.size.height - len(found.standings) - 5  # less the bars and the ranking
            lines, self._is_charted = under_the_ranking(found, width + 2, height)  # frames need no padding
            return lines
        return luck_and_play(self._luck[1], width) if self._luck else []

    def _show_side(self) -> None:
        self.rows.display = bool(self.rows.lines) and not self.shows_luck
        self.report.set_class(self.shows_luck, "scrolling")
        self.set_focus(self.rows if self.rows.display else self.report)

    def drawn(self, found: Season) -> None:
        """Fills the ranking, and if luck is shown, starts weighing what was just read."""
        width = self.app.size.width - 6
        header, *lines = one_line_each(found.standings, width, not self._is_charted) if found.standings else [BLANK]
        self.rows.fill(lines, header)
        self.rows.styles.height = len(lines) + 3
        self._show_side()
        if self.shows_luck and not (self._luck and self._luck[0] is found):

            def show(luck: Luck) -> None:
                self._luck = found, luck
                self.lay_out()

            self.jobs.start(WEIGHING, lambda progress: seasons.luck_of(self.ledger, found, progress), show)

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        if self.found:
            self.app.go.player(self.found.standings[event.at].player, self.scope)

    def on_rows_passed(self, event: Rows.Passed) -> None:
        self.report.scroll_relative(y=event.step, animate=False)

    def action_page(self, step: int) -> None:
        """Pages through a ranking that is longer than the screen, and from its end, through what is under it."""
        at_edge = self.rows.cursor == len(self.rows.lines) - 1 if step > 0 else self.report.scroll_offset.y > 0
        if self.rows.display and self.rows.max_scroll_y and not at_edge:
            self.rows.action_page(step)
        else:
            self.report.scroll_relative(y=step * self.report.size.height, animate=False)

    def action_luck(self) -> None:
        self.shows_luck = not self.shows_luck
        self._name_the_page()
        self._show_side()
        self.report.show(())
        self.lay_out()

    def action_dates(self) -> None:
        def submit(values: Values) -> None:
            first, last = parse_period(values["first"], values["last"])
            self.scope = Scope(first, last, competitions.find(self.ledger, values["competition"]))
            self._luck = None
            self.reload()

        hint, (first, last, competition) = msg("As 2026-03-06, or a year. Empty is no limit."), self.scope
        choices = [*competitions.names(self.ledger), NONE, ALL]
        fields = [
            Field("first", in_sense("a date", "From"), str(first or ""), hint),
            Field("last", in_sense("a date", "To"), str(last or ""), hint),
            Field("competition", msg("Competition"), competition, choices=choices, if_empty=Scope().title),
        ]
        self.app.push_screen(FormDialog(Form(msg("What counts"), fields, submit, verb=msg("show"))))

    def action_ranking(self) -> None:
        def submit(values: Values) -> None:
            competitions.set_ranking(
                self.ledger, competition, now.changed(values["by"], values["points"], values["least"])
            )

        competition = self.scope.competition
        now = competitions.ranking_of(self.ledger, competition)
        fields = [
            Field(
                "by",
                msg("Rank by"),
                now.by,
                choices=list(RankBy),
                captions={by.value: it for by, it in RANKS_BY.items()},
            ),
            Field(
                "points",
                msg("Points"),
                ", ".join(map(str, now.points)),
                msg("For each table's places, from the first."),
            ),
            Field("least", msg("Least nights"), str(now.least_nights or ""), msg("With fewer, a player has no place.")),
        ]
        self.app.push_screen(FormDialog(Form(msg("How {title} is ranked", title=self.scope.title), fields, submit)))

    def action_save(self) -> None:
        def workbook(progress: Progress) -> bytes:
            return write_season(summaries.treasury(self.ledger, self.scope, progress))

        def table(progress: Progress) -> bytes:
            season = self.contents(progress)
            luck = seasons.luck_of(self.ledger, season, progress) if self.shows_luck else None
            return write_csv(standing_rows(season.standings, luck))

        def picture(progress: Progress) -> bytes:
            from club.formats.pictures.season import season_png  # slow to load

            season = self.contents(progress)
            return season_png(season.scope, season.standings, season.notes)

        writers = {"xlsx": workbook, "csv": table, "png": picture}
        kinds = {name: saving.FileKind(f".{name}", write) for name, write in writers.items()}
        self.app.push_screen(saving.save("season", kinds))
