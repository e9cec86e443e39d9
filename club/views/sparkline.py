"""A trend as a row of bars."""

from collections.abc import Sequence

from club.domain.reports.standings import thinned

_BARS = "▁▂▃▄▅▆▇"  # a full block would run into the line above


def sparkline(values: Sequence[int], width: int) -> str:
    """Draws values as at most `width` bars, scaled from their lowest to their highest."""
    values = thinned(values, width)
    low, high = min(values, default=0), max(values, default=0)
    if low == high:
        return _BARS[len(_BARS) // 2] * len(values)
    tallest = len(_BARS) - 1
    return "".join(_BARS[(value - low) * tallest // (high - low)] for value in values)
