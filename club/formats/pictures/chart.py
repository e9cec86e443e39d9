"""Lays out the chart of running water: a line of its own for each player, with their name at its end."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from club.domain.reports.standings import thinned

_COLOURS = (
    *("#f0c060", "#8cc4ff", "#6fdc9a", "#ff8f85", "#c9a2ff", "#f5f1e6"),
    *("#3fd6d6", "#ff9a3c", "#ff8ad8", "#c3e04a", "#7d8cff", "#b99a7c"),
)
_WIDTH, _LEAST_HEIGHT, _LABEL, _MOST_POINTS = 600, 340, 42, 120


class Curve(NamedTuple):
    player: str
    colour: str
    dashes: str  # once the colours have run out
    points: Sequence[tuple[float, float]]
    label: float  # how far down the name is


class Chart(NamedTuple):
    curves: Sequence[Curve]
    levels: Mapping[int, float]  # how far down some amounts of water are
    width: int
    height: int


def chart(trends: Mapping[str, Sequence[int]]) -> Chart | None:
    """Returns the chart of trends of one length, or None if they have too few steps to show a course."""
    if not trends or max(map(len, trends.values())) < 3:
        return None
    low, high = min(map(min, trends.values())), max(map(max, trends.values()))
    height = max(_LEAST_HEIGHT, _LABEL * len(trends))

    def y(water: int) -> float:
        return round(height * (high - water) / (high - low or 1), 1)

    names = sorted(trends, key=lambda name: -trends[name][-1])
    labels = dict(zip(names, _spread([y(trends[name][-1]) for name in names], height), strict=True))
    curves = []
    for at, (name, trend) in enumerate(trends.items()):
        lap, colour = divmod(at, len(_COLOURS))
        steps = thinned(trend, _MOST_POINTS)
        points = [(round(_WIDTH * step / (len(steps) - 1), 1), y(water)) for step, water in enumerate(steps)]
        curves.append(Curve(name, _COLOURS[colour], f"{lap * 8} 12" if lap else "none", points, labels[name]))
    levels = [0, *(level for level in (high, low) if abs(y(level) - y(0)) > _LABEL)]
    return Chart(curves, {level: y(level) for level in levels}, _WIDTH, height)


def _spread(wanted: Sequence[float], height: float) -> list[float]:
    """Moves labels, given from the top, until none touches another."""
    placed: list[float] = []
    for at, y in enumerate(wanted):
        lowest = height - _LABEL * (len(wanted) - 1 - at)
        placed.append(min(max(y, placed[-1] + _LABEL if placed else 0), lowest))
    return placed
