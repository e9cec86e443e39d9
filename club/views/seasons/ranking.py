"""The standings of a season or a competition, and a competition's draw."""

from collections.abc import Sequence
from itertools import accumulate

from club.domain.reports.standings import FEAT_HEADINGS, Standing
from club.evening.rounds import Drawn
from club.ledger.seasons.seasons import Season
from club.views.chart import chart
from club.views.frames import FRAME, Box, abreast, lines_of, spaced, stacked
from club.views.money import Rows
from club.views.reports import feat_cells, head_to_head, standing_start
from club.views.sparkline import sparkline
from club.views.tables import fitted
from club.views.text import BLANK, Line, Span, cells, columns, heading, line, soft, wrap
from engine.wording.messages import joined, msg, plural

_MOST_LINES = 8  # in the chart: those of the first and the last players
_NARROWEST_CHART = 50
_LOWEST_CHART = 8


def _rows(table: Sequence[Standing], with_trend: bool = True) -> Rows:
    """Returns a header and each player's cells, with those that matter least at the end."""
    points = msg("points") if table[0].points is not None else ""
    rows: Rows = [
        [
            "",
            "",
            points,
            msg("water"),
            msg("money") if any(it.money for it in table) else "",
            msg("nights"),
            msg("deals"),
            msg("a deal"),
            msg("trend") if with_trend else "",
            *FEAT_HEADINGS,
        ]
    ]
    for it in table:
        place, name, *won = standing_start(it)
        counts = str(it.nights), str(it.deals), f"{it.water_a_deal:+.1f}"
        trend = Span(sparkline(it.trend, 8), "spark") if with_trend else ""
        rows.append(
            [
                place,
                name,
                Span(f"{it.points:g}", "accent bold") if points else "",
                *won,
                *counts,
                trend,
                *feat_cells(it),
            ]
        )
    return rows


def one_line_each(table: Sequence[Standing], width: int, with_trend: bool) -> list[Line]:
    """Draws a header and a line for each player. The last columns give way, and the place and the money never do."""
    rows = _rows(table, with_trend)
    if (spare := (width - cells(columns(rows, "><>")[0])) // len(rows[0])) > 0:  # spread over a wide screen
        rows = [[*row[:2], *(line(" " * spare, cell) if cell else "" for cell in row[2:])] for row in rows]
    for kept in (len(rows[0]), 9, 8, 6, 5):
        if cells((lines := columns([row[:kept] for row in rows], "><>", header=True))[0]) <= width:
            return lines
    return columns([row[:5] for row in rows], "><>", header=True, width=width)


def _notes(season: Season, width: int) -> list[Line]:
    notes = [row for note in season.notes for row in wrap(note, width, "soft")]
    return notes if season.standings else [line(soft(msg("No deals."))), *notes]


def under_the_ranking(season: Season, width: int, height: int) -> tuple[list[Line], bool]:
    """Draws how the players are ranked, and then head to head and the chart, in panels that fill that room.

    Also returns whether the chart shows every player's trend.
    """
    table, notes = season.standings, _notes(season, width)
    if not table:
        return notes, False
    height -= len(notes)
    grid = head_to_head(table, width - FRAME)
    used = max(map(cells, grid)) + FRAME
    is_beside = width - used >= _NARROWEST_CHART
    against = Box(msg("Head to head"), spaced(grid) if is_beside and height >= 2 * len(grid) + 3 else grid)
    chart_height = height - 2 if is_beside else height - lines_of([against]) - 2
    if chart_height < _LOWEST_CHART:
        return notes + stacked([against], width, height), False
    plot = Box(msg("Running totals"), chart(_trends(table), width - FRAME - (used if is_beside else 0), chart_height))
    lines = abreast([against], [plot], used, width, height) if is_beside else stacked([against, plot], width, height)
    return notes + lines, len(table) <= _MOST_LINES


def _trends(table: Sequence[Standing]) -> dict[str, list[int]]:
    """Returns running totals with a step for each of the season's nights, which is level for whoever missed it."""
    nights = sorted({night for standing in table for night in standing.by_night})
    ends = table if len(table) <= _MOST_LINES else [*table[: _MOST_LINES // 2], *table[-_MOST_LINES // 2 :]]
    return {it.player: list(accumulate((it.by_night.get(night, 0) for night in nights), initial=0)) for it in ends}


def whole(season: Season, width: int) -> list[Line]:
    """Draws the standings with every column, and head to head."""
    if not (table := season.standings):
        return _notes(season, width)
    ranking = fitted(_rows(table), "><>", width, header=True, labels=2)
    return [*ranking, *_notes(season, width), BLANK, heading(msg("Head to head")), *head_to_head(table, width)]


def drawn_rounds(drawn: Drawn, width: int) -> list[Line]:
    """Draws who sits where in each round."""
    lines: list[Line] = []
    for number, one in enumerate(drawn.rounds, drawn.first_number):
        told: list[str] = [msg("Table {n}: {names}", n=n, names=joined(table)) for n, table in enumerate(one.tables, 1)]
        if one.sitting_out:
            told.append(msg("Sitting out: {names}", names=joined(one.sitting_out)))
        lines += [
            heading(msg("Round {n}", n=number)),
            *(row for it in told for row in wrap(it, width, "", "  ")),
            BLANK,
        ]
    if not drawn.repeats:
        return lines + wrap(msg("No two players meet again."), width, "soft")
    return lines + wrap(
        plural("{n:,} meeting is a repeat.", "{n:,} meetings are repeats.", drawn.repeats), width, "soft"
    )
