"""The season's picture: the ranking, and each player's water from night to night."""

from collections.abc import Sequence
from itertools import accumulate

from club.domain.competitions.scope import Scope
from club.domain.reports.standings import Standing
from club.formats.pictures.chart import chart
from club.formats.pictures.drawing import draw
from engine.wording.messages import joined, msg

_MOST_LINES = 12


def season_png(scope: Scope, standings: Sequence[Standing], notes: Sequence[str]) -> bytes:
    """Draws the standings. The chart has only the leaders, where there are many players."""
    nights = sorted({night for standing in standings for night in standing.by_night})
    trends = {
        standing.player: list(accumulate((standing.by_night.get(night, 0) for night in nights), initial=0))
        for standing in standings[:_MOST_LINES]
    }
    return draw(
        "season",
        title=scope.title,
        days=msg("{first} to {last}", first=nights[0], last=nights[-1]) if nights else msg("No deals."),
        standings=standings,
        details=list(map(_detail, standings)),
        notes=notes,
        chart=chart(trends),
    ).png()


def _detail(standing: Standing) -> str:
    points = [] if standing.points is None else [(msg("points"), f"{standing.points:g}")]
    figures = [
        *points,
        (msg("nights"), str(standing.nights)),
        (msg("a deal"), f"{standing.water_a_deal:+.1f}".replace("-", "−")),
    ]
    return joined((joined(figure, " ") for figure in figures), " · ")
