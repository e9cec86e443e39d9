"""Luck and play: everyone's as a table and a picture, and one player's page."""

from collections.abc import Mapping
from statistics import fmean

from club.domain.luck.parts import Luck, Parts
from club.domain.luck.player_report import CARDS_ARE, MEETINGS_ARE, PLAY_IS, PlayerReport
from club.views.cards import card_lines, hand_width, under_rows
from club.views.chart import chart
from club.views.money import Rows
from club.views.tables import fitted
from club.views.text import (
    BLANK,
    Line,
    Part,
    Span,
    apart,
    beside,
    bold,
    cells,
    fit,
    heading,
    line,
    section,
    soft,
    tone,
    wrap,
)
from engine.wording.messages import in_sense, msg

_PICTURE = (78, 12)  # at its widest, and its height
_LETTERS = 8  # cells of a name in the picture
_TREND = 6  # lines


def luck_and_play(found: Luck, width: int) -> list[Line]:
    """Draws the table, what it can tell, the picture and how to read them. A wide screen has the picture beside."""
    notes = [
        row for note in (CARDS_ARE, PLAY_IS, MEETINGS_ARE, *found.notes) for row in wrap(note, width, "soft", "  ")
    ]
    if not found.players:
        return [line(soft(msg("No typed hands to review."))), BLANK, *notes]
    table = _table(found, width)
    verdict = [row for told in found.verdict for row in wrap(told, width, "accent", "  ")]
    left = max(map(cells, table)) + 4
    if width - left >= 50:
        return [*beside(table, _picture(found.players, width - left), left), *verdict, BLANK, *notes]
    return [*table, *verdict, BLANK, *_picture(found.players, width), BLANK, *notes]


def _table(found: Luck, width: int) -> list[Line]:
    def figure(water: float) -> Span:
        return Span(f"{round(water, 1) + 0:+.1f}", tone(round(water, 1)))

    parts_named = in_sense("a part of the water", "cards"), in_sense("a part of the water", "play"), "", msg("meetings")
    rows: Rows = [["", "", msg("hands"), msg("a deal"), *parts_named, ""]]
    shared = list(found.places.values())
    for name, parts in found.players.items():
        place = found.places.get(name)
        shown = "·" if place is None else f"={place}" if shared.count(place) > 1 else str(place)
        error = soft("" if parts.play_error is None else f"±{parts.play_error:.1f}")
        split = figure(parts.cards), bold(figure(parts.play).text), error, figure(parts.meetings)
        rows.append(
            [
                soft(shown),
                bold(name),
                str(parts.hands),
                figure(parts.water),
                *split,
                soft("" if place else msg("too few")),
            ]
        )
    return fitted(rows, "><>", width, header=True, labels=2)


def _picture(players: Mapping[str, Parts], width: int) -> list[Line]:
    """Draws each player as a dot: luck across, and play up. A name that finds no room by its dot is listed below."""
    height, axis = _PICTURE[1], 7
    across = min(width, _PICTURE[0]) - axis
    # Everyone gains by the others' mistakes, so luck is measured from the average.
    average = fmean([it.luck for it in players.values()], [it.hands for it in players.values()])
    luck = {name: parts.luck - average for name, parts in players.items()}
    luckiest = max(map(abs, luck.values())) or 1
    worst = min(-1, *(parts.play for parts in players.values()))
    middle = across // 2
    dots = {
        name: (middle + round(luck[name] / luckiest * (middle - 1)), round(parts.play / worst * (height - 1)))
        for name, parts in players.items()
    }
    grid: list[list[Part]] = [[Span("┊" if x == middle else " ", "edge") for x in range(across)] for _ in range(height)]
    taken, crowded = set(dots.values()), []
    for colour, (name, (x, y)) in enumerate(dots.items()):
        style = f"line{colour % 8}"
        label = fit(Span(name, style), size := min(cells(line(name)), _LETTERS))
        grid[y][x] = Span("●", style)
        for start in (x + 1, x - size):
            room = {(at, y) for at in range(start, start + size)}
            if 0 <= start <= across - size and not room & taken:
                grid[y][start : start + size] = [label, *[""] * (size - 1)]
                taken |= room | {(start - 1, y), (start + size, y)}
                break
        else:
            crowded.append(f"{name} ({luck[name]:+.1f}, {players[name].play:+.1f})")
    levels = {0: "0", height - 1: f"{worst:.1f}"}
    unlucky, lucky = line(f"{-luckiest:+.1f} ", msg("unlucky")), line(msg("lucky"), f" {luckiest:+.1f}")
    return [
        line(soft(msg("↑ better play   → better cards and meetings than the average"))),
        *(line(fit(soft(levels.get(y, "")), axis - 1, ">"), Span("│", "edge"), *row) for y, row in enumerate(grid)),
        line(" " * (axis - 1), Span("└" + "─" * across, "edge")),
        line(" " * axis, apart(unlucky, lucky, across)),
        *(wrap(", ".join(crowded), across + axis, "soft") if crowded else []),
    ]


def player_page(report: PlayerReport, width: int) -> list[Line]:
    """Draws a player's trend and results, and once their hands are weighed, their play and costliest hands."""
    lines = [line(bold(report.headline)), *chart({report.standing.player: report.standing.trend}, width, _TREND)]
    for title, told in (*report.play, *report.results):
        lines += section(title, told, width)
    if costliest := report.costliest:
        lines += [BLANK, heading(msg("Costliest hands"))]
    labels = line(soft(msg("laid"))), line(soft(msg("best")))
    left = max(map(cells, labels)) + 2
    size = "small" if left + hand_width("small") <= width else "tight"
    for told_of, *hands in costliest:
        lines += wrap(told_of, width, "", "  ")
        for label, hand in zip(labels, hands, strict=True):
            lines.append(line(fit(label, left), *card_lines(hand.rows, size)))
            if any(row.marked for row in hand.rows):  # without suits, only a colour would show it
                lines.append(
                    line(" " * left, under_rows([soft(msg("flush") if row.marked else "") for row in hand.rows], size))
                )
        lines.append(BLANK)
    notes = [row for note in report.notes for row in wrap(note, width, "soft", "  ")]
    return [*lines, *([] if costliest else [BLANK]), *notes]
