"""Reads a season or a competition: its standings, its luck and play, and one player's part in it."""

from dataclasses import dataclass

from club.domain.competitions.ranking import Ranking
from club.domain.competitions.scope import SEASON, Scope
from club.domain.luck.hands import SeasonHands
from club.domain.luck.parts import Luck, luck
from club.domain.luck.player_report import PlayerReport
from club.domain.progress import Progress, no_progress
from club.domain.reports.standings import Standing, standings
from club.ledger.seasons import competitions, weights
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from engine import Refusal
from engine.wording.messages import joined, msg


@dataclass(frozen=True)
class Season:
    """The standings of the sessions that count."""

    scope: Scope
    ranking: Ranking
    standings: list[Standing]
    counted_apart: list[str]  # the competitions of the same days
    hands: SeasonHands  # empty unless they were asked for

    @property
    def notes(self) -> list[str]:
        """Says how it is ranked, and what it leaves out."""
        apart = [msg("Counted apart: {names}.", names=joined(self.counted_apart))] if self.counted_apart else []
        return [*self.ranking.told, *apart]

    def report_of(self, player: str) -> PlayerReport:
        """Returns a player's results, which need no weighing. Refuses one who has none."""
        for standing in self.standings:
            if standing.player == player:
                return PlayerReport(standing, self.hands.deals.get(player, []))
        raise Refusal(msg("{name} has played no deal that counts here", name=player))


def read(
    ledger: Ledger,
    scope: Scope,
    progress: Progress = no_progress,
    ranking: Ranking | None = None,
    with_hands: bool = False,
) -> Season:
    """Reads the standings, ranked as the competition is unless a `ranking` is given. Luck needs them `with_hands`."""
    ranking, hands = ranking or competitions.ranking_of(ledger, scope.competition), SeasonHands()
    each = sessions.season(ledger, scope, progress)
    table = standings(map(hands.add, each) if with_hands else each, ranking=ranking)
    return Season(
        scope, ranking, table, competitions.names(ledger, scope) if scope.competition == SEASON else [], hands
    )


def luck_of(ledger: Ledger, season: Season, progress: Progress = no_progress) -> Luck:
    """Returns everyone's luck and play, after weighing the hands that are new."""
    found = season.hands
    weighed = weights.weighed(ledger, found.hands, found.with_suits, progress)
    return luck(found, weighed, found.surrenders + len(found.hands) - len(weighed))


def weighed_report(ledger: Ledger, season: Season, player: str, progress: Progress = no_progress) -> PlayerReport:
    """Returns a player's results with their luck and play. Only their own hands are weighed."""
    report, own = season.report_of(player), [hand for hand in season.hands.hands if hand.player == player]
    weighed = weights.weighed(ledger, own, season.hands.with_suits, progress)
    return PlayerReport(report.standing, report.deals, luck(season.hands, weighed), weighed)
