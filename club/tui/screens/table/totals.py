"""Draws the session so far for the table: each player's total and trend, and the last deals."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from club.domain.money.tally import WATER, in_unit, money_of
from club.domain.reports.words import highlights, tell_money
from club.domain.sessions.session import BookedDeal, SessionState
from club.views.sparkline import sparkline
from club.views.text import Line, Part, Span, cells, columns, fit, line, soft, tone, water, wrap
from engine import KITTY
from engine.wording.hands import party_name
from engine.wording.messages import joined, msg

_NARROWEST_COLUMN = 6


@dataclass(frozen=True, eq=False)
class Board:
    """A session's figures as the table shows them. They change only when the ledger does."""

    session: SessionState
    recent: Sequence[BookedDeal]  # oldest first

    @cached_property
    def waters(self) -> list[dict[str, int]]:
        """Each recent deal's water, by player."""
        return [booked.water for booked in self.recent]

    @cached_property
    def disputes(self) -> dict[int, str]:
        """What is disputed in the recent deals, by their numbers."""
        return {booked.number: about for booked in self.recent if (about := booked.dispute) is not None}

    @cached_property
    def trends(self) -> dict[str, list[int]]:
        """Each player's running total over the recent deals, the leader first."""
        present = self.session.seating.everyone
        totals = dict.fromkeys(present, 0) | in_unit(self.session.tally, WATER)
        playing = {*present, *(name for waters in self.waters for name in waters)}
        trends = {}
        for name in sorted(totals, key=lambda name: -totals[name]):
            if name != KITTY and (totals[name] or name in playing):
                steps_back = (-waters.get(name, 0) for waters in reversed(self.waters))
                trends[name] = list(accumulate(steps_back, initial=totals[name]))[::-1]
        return trends


def totals(board: Board, width: int, height: int, with_trend: bool, with_deals: bool) -> list[Line]:
    """Returns each player's total. Their trend, and the last deals that fit, are for a table with no panel of those."""
    if height < len(board.trends):
        return _totals_abreast(board, width, max(height, 1))
    rows: list[list[Part]] = [["", msg("water"), "", ""]]
    for name, trend in board.trends.items():
        money = _money(board, name)
        spark = Span(sparkline(trend[-(width // 7) :], width // 7) if board.recent and with_trend else "", "spark")
        rows.append([Span(name, "" if name in board.session.seats else "soft"), water(trend[-1], "bold"), money, spark])
    if not with_deals:
        return columns(rows, "<>><", header=True, width=width)
    lines = columns(rows, "<>><", header=True, width=width * 2 // 3)
    rule = Span("  │", "edge")
    for booked, waters in zip(reversed(board.recent), reversed(board.waters), strict=True):
        column = [line(soft(f"#{booked.number}")), *(_cell(booked, waters, name) for name in board.trends)]
        size = max(4, *map(cells, column)) + 1
        if cells(lines[0]) + len(rule.text) + size > width:
            break
        lines = [line(row, rule, fit(cell, size, ">")) for row, cell in zip(lines, column, strict=True)]
        rule = Span("")
    return lines if height > len(board.trends) else lines[1:]


def _cell(booked: BookedDeal, waters: dict[str, int], name: str) -> Line:
    if not booked.deal:
        return line(soft(msg("void")))
    return line(water(waters.get(name)), soft("?") if booked.deal.unverified and name in waters else "")


def _totals_abreast(board: Board, width: int, height: int) -> list[Line]:
    """Returns the totals side by side, for more players than lines. The money is shown where it fits."""
    each = [(name, water(trend[-1], "bold"), _money(board, name), "  ") for name, trend in board.trends.items()]
    with_money = _in_columns(each, "<>><", height)
    if cells(with_money[0]) <= width:
        return with_money
    return _in_columns([(name, total, gap) for name, total, _, gap in each], "<><", height, width)


def _in_columns(each: Sequence[Sequence[Part]], align: str, height: int, width: int | None = None) -> list[Line]:
    across = math.ceil(len(each) / height)
    rows = [[cell for one in each[at : at + across] for cell in one] for at in range(0, len(each), across)]
    return columns(rows, align * across, width=width)


def _money(board: Board, name: str) -> Span:
    money = money_of(board.session.tally, name)
    return Span(tell_money(money), tone(sum(money.values())))


def last_deals(board: Board, width: int, height: int) -> list[Line]:
    """Returns as many deals as fit, newest first, with their highlights.

    Each player has a column. Where there are too many players for that, only the winners are named.
    """
    if not board.recent:
        return [line(soft(msg("No deals yet")))]
    margin = max(len(str(board.recent[-1].number)) + 2, 5)
    size = min((width - margin) // max(len(board.trends), 1), 9)
    has_columns = size >= _NARROWEST_COLUMN
    names = (line(" ", fit(soft(name), size - 1, ">")) for name in board.trends)
    lines = [line(" " * margin, *names)] if has_columns else []
    for booked in board.recent[: -height - 1 : -1]:
        waters = booked.water
        if has_columns:
            figures = [fit(_cell(booked, waters, name), size, ">") for name in board.trends]
        else:
            winners = sorted((pair for pair in waters.items() if pair[1] > 0), key=lambda pair: -pair[1])
            figures = [line(party_name(name), " ", water(amount), "  ") for name, amount in winners]
        number = fit(soft(f"#{booked.number}"), margin)
        told = highlights(booked)
        rows = [line(*figures)] if booked.deal else []
        rows += wrap(joined(told, " · "), width - margin, "soft") if told else []
        lines += [line(" " * margin if y else number, row) for y, row in enumerate(rows)]
    return lines[:height]
