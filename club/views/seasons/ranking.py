"""The standings of a season or a competition, and a competition's draw."""

from collections.abc import Sequence

from club.domain.reports.standings import FEAT_HEADINGS, Standing
from club.evening.rounds import Drawn
from club.ledger.seasons.seasons import Season
from club.views.money import Rows
from club.views.reports import feat_cells, head_to_head, standing_start
from club.views.sparkline import sparkline
from club.views.tables import fitted
from club.views.text import BLANK, Line, Span, cells, columns, heading, line, soft, wrap
from engine.wording.messages import joined, msg, plural


def _rows(table: Sequence[Standing]) -> Rows:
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
            msg("trend"),
            *FEAT_HEADINGS,
        ]
    ]
    for it in table:
        place, name, *won = standing_start(it)
        counts = str(it.nights), str(it.deals), f"{it.water_a_deal:+.1f}"
        trend = Span(sparkline(it.trend, 8), "spark")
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


def one_line_each(table: Sequence[Standing], width: int) -> list[Line]:
    """Draws a header and a line for each player. The last columns give way, and the place and the money never do."""
    rows = _rows(table)
    for kept in (len(rows[0]), 9, 8, 6, 5):
        if cells((lines := columns([row[:kept] for row in rows], "><>", header=True))[0]) <= width:
            return lines
    return columns([row[:5] for row in rows], "><>", header=True, width=width)


def under_the_ranking(season: Season, width: int) -> list[Line]:
    """Draws how the players are ranked, and head to head."""
    notes = [row for note in season.notes for row in wrap(note, width, "soft")]
    return (
        [*notes, *head_to_head(season.standings, width)] if season.standings else [line(soft(msg("No deals."))), *notes]
    )


def whole(season: Season, width: int) -> list[Line]:
    """Draws the standings with every column."""
    table = fitted(_rows(season.standings), "><>", width, header=True, labels=2) if season.standings else []
    return [*table, *under_the_ranking(season, width)]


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
