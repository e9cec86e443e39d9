"""One player's page."""

from club.domain.competitions.scope import Scope
from club.domain.luck.player_report import PlayerReport
from club.domain.progress import Progress
from club.ledger.seasons import seasons
from club.ledger.seasons.seasons import Season
from club.tui.base.reading_pages import ReportPage
from club.tui.widgets.job import WEIGHING
from club.views.seasons.luck import player_page
from club.views.text import Line, Part, soft
from engine.wording.messages import msg


class PlayerScreen(ReportPage[Season]):
    """Shows a player's results at once, and their luck and play when their hands have been weighed."""

    DOING = msg("Reading the sessions")

    def __init__(self, player: str, scope: Scope) -> None:
        super().__init__()
        self.player, self.scope = player, scope
        self.heading = player
        self._weighed: tuple[Season, PlayerReport] | None = None

    def aside(self) -> Part:
        return soft(self.scope.title)

    def read(self, progress: Progress) -> Season:
        return seasons.read(self.ledger, self.scope, progress, with_hands=True)

    def draw(self, found: Season, width: int) -> list[Line]:
        return player_page(self._weighed[1] if self._weighed else found.report_of(self.player), width)

    def drawn(self, found: Season) -> None:
        def show(report: PlayerReport) -> None:
            self._weighed = found, report
            self.lay_out()

        if not (self._weighed and self._weighed[0] is found):
            self.jobs.start(
                WEIGHING, lambda progress: seasons.weighed_report(self.ledger, found, self.player, progress), show
            )
