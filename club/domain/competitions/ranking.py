"""How a season or a competition ranks its players."""

import re
from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from club.domain.players.names import latin_digits, printable
from engine import Refusal
from engine.notation.keyboards import narrow
from engine.wording.messages import joined, msg, plural


class RankBy(StrEnum):
    WATER = "water"
    DEAL = "deal"
    POINTS = "points"


RANKS_BY = {
    RankBy.WATER: msg("water"),
    RankBy.DEAL: msg("water a deal"),
    RankBy.POINTS: msg("points for each table's places"),
}


class Ranking(NamedTuple):
    """What players are ranked by. Whoever has played fewer than `least_nights` is listed without a place."""

    by: RankBy = RankBy.WATER
    points: tuple[int, ...] = (3, 2, 1, 0)  # for a table's places, from the first; any later place gets none
    least_nights: int = 0

    @property
    def told(self) -> list[str]:
        """The sentences that explain it. Plain water needs none."""
        told: list[str] = []
        if self.by is RankBy.POINTS:
            told.append(
                msg("Ranked by points for each table's places: {points}.", points=joined(map(str, self.points)))
            )
        elif self.by is RankBy.DEAL:
            told.append(msg("Ranked by water a deal."))
        if self.least_nights:
            told.append(plural("A place takes {n} night.", "A place takes {n} nights.", self.least_nights))
        return told

    def changed(self, by: str | None, points: str | None, least_nights: str | None) -> "Ranking":
        """Returns it with whatever was typed in place of its own. Points alone mean ranking by them."""
        ranking = self
        if points is not None:
            ranking = ranking._replace(by=RankBy.POINTS, points=_points(points))
        if by is not None:
            if by.lower() not in RANKS_BY:
                raise Refusal(msg("players are ranked by one of {ways}", ways=joined(RankBy)))
            ranking = ranking._replace(by=RankBy(by.lower()))
        if least_nights is not None:
            if not re.fullmatch(r"\d{0,4}", least_nights):
                raise Refusal(msg("the least number of nights is a whole number, as 3"))
            ranking = ranking._replace(least_nights=int(least_nights or 0))
        return ranking

    def points_at(self, water: Mapping[str, int]) -> dict[str, Fraction]:
        """Returns each player's points for one table. Those who tie share the points of their places."""
        best_first = sorted(water.values(), reverse=True)
        points = {}
        for name, won in water.items():
            above, tied = best_first.index(won), best_first.count(won)
            points[name] = Fraction(sum(self.points[above : above + tied]), tied)
        return points


BY_WATER = Ranking()


def _points(text: str) -> tuple[int, ...]:
    words = latin_digits(narrow(text)).replace(",", " ").split()
    if words and all(re.fullmatch(r"[0-9]{1,4}", word) for word in words):
        points = tuple(map(int, words))
        if points[0] and list(points) == sorted(points, reverse=True):
            return points
    raise Refusal(
        msg("'{text}' are no points; give them from the first place down, as 4,2,1,0", text=printable(text)[:40])
    )
