"""The table screen: this deal, the totals and the last deals, laid out for the room there is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import accumulate

from club.domain.money.tally import WATER, in_unit, money_of
from club.domain.reports.words import highlights, tell_money
from club.domain.sessions.session import Record, SessionState
from club.table.deal_in_hand import Pad
from club.views.cards import card_height, hand_width
from club.views.chart import chart
from club.views.seats import seat_blocks, status
from club.views.sparkline import sparkline
from club.views.text import (
    BLANK,
    Line,
    Part,
    Span,
    beside,
    bold,
    box,
    cells,
    columns,
    fit,
    line,
    soft,
    tone,
    water,
    wrap,
)
from engine import KITTY
from engine.transfers import Feat
from engine.words import signed

RECENT = 60  # deals that the trend and the chart go back
_SIDE = 46
_KILL = (
    "██  ██  ██  ██      ██    ",
    "██ ██   ██  ██      ██    ",
    "████    ██  ██      ██    ",
    "██ ██   ██  ██      ██    ",
    "██  ██  ██  ██████  ██████",
)


@dataclass(frozen=True, eq=False)
class Board:
    """What changes only when the ledger does."""

    night: SessionState
    recent: Sequence[Record]  # oldest first

    @cached_property
    def waters(self) -> list[dict[str, int]]:
        return [record.water for record in self.recent]

    @cached_property
    def trends(self) -> dict[str, list[int]]:
        """Best first, each counted back from the player's total."""
        totals = dict.fromkeys(self.night.seats, 0) | in_unit(self.night.tally, WATER)
        shown = [
            name
            for name in totals
            if name != KITTY and (totals[name] or name in self.night.seats or any(name in w for w in self.waters))
        ]
        return {
            name: list(accumulate((-water.get(name, 0) for water in reversed(self.waters)), initial=totals[name]))[::-1]
            for name in sorted(shown, key=lambda name: -totals[name])
        }


def table(pad: Pad, board: Board, width: int, height: int, celebrate: bool, note: Part) -> list[Line]:
    seats = len(pad.seats)
    side = _SIDE if width >= hand_width("tall") + 20 + _SIDE else 0
    main, totals_height = width - side, len(board.trends) + 2
    tall = main >= hand_width("tall") + 20 and height >= seats * (card_height("tall") + 2) + 3 + totals_height
    size = "tall" if tall else "small" if main >= 76 else "tight"
    under = 2 if tall else max(min((height - 3 - min(totals_height, seats + 3)) // seats - 1, 2), 0)
    blocks = seat_blocks(pad, main - 4, size, under)
    notes = status(pad, board.night.head.last_deal + 1, main - 4, roomy=under == 2)
    body = [row for block in blocks for row in block]
    if celebrate and board.recent:
        body = _kill(board.recent[-1], main - 4, len(body))
    if (excess := len(body) + len(notes) + 2 - height) > 0:  # keep the seat with the cursor in sight
        seat = pad.seats.index(pad.asking[0].player) if pad.asking else pad.seat
        first = min(excess, sum(map(len, blocks[:seat])))
        body = body[first : len(body) - excess + first]
    kill = celebrate or (pad.previewing and pad.result and any(e.feat is Feat.KILL for e in pad.result.events))
    title = bold(f"Deal {board.night.head.last_deal + 1}")
    lines = box(title, [*body, *notes], main, "accent" if kill else "edge", note)
    lines += _below(board, main, height - len(lines))
    return beside(lines, _last_deals(board, side, height), main) if side else lines


def _kill(record: Record, width: int, height: int) -> list[Line]:
    killer = next(event.player for event in (record.deal.events if record.deal else ()) if event.feat is Feat.KILL)
    caption = line(Span(f" ★ 通杀 ★  {killer} {signed(record.water[killer])} ", "kill"))
    rows = [*(line(Span(row, "accent")) for row in _KILL), BLANK, caption][-height:]
    top = (height - len(rows)) // 2
    return [*[BLANK] * top, *(fit(row, width, "^") for row in rows), *[BLANK] * (height - top - len(rows))]


@lru_cache(maxsize=4)
def _below(board: Board, width: int, height: int) -> list[Line]:
    if height < 3:
        return []
    rows = _totals(board, width - 4, header=height > len(board.trends) + 2)
    if len(rows) > height - 1:  # the frame's last line may go
        rows = _bare_totals(board, width - 4, height - 2)
    kitty = board.night.tally[KITTY, WATER]
    title = line(
        bold("Totals"), soft(" and last deals, newest first" if board.recent and len(rows) == len(board.trends) else "")
    )
    lines = box(title, rows, width, note=line(soft("kitty "), water(kitty)) if kitty else "")
    spare = height - len(lines) - 2
    if spare >= max(5, len(board.trends)) and (plot := chart(board.trends, width - 4, spare)):
        lines += box(bold("Running totals"), plot, width)
    return lines


def _totals(board: Board, width: int, header: bool) -> list[Line]:
    """Each player's total and trend, then as many of the last deals as fit, newest first."""
    rows: list[list[Part]] = [["", "water", "", ""]]
    for name, trend in board.trends.items():
        money = Span(tell_money(money_of(board.night.tally, name)), tone(trend[-1]))
        spark = Span(sparkline(trend[-(width // 7) :], width // 7) if board.recent else "", "spark")
        rows.append([Span(name, "" if name in board.night.seats else "soft"), water(trend[-1], "bold"), money, spark])
    lines = columns(rows, "<>><", header=True, width=width * 2 // 3)
    for at, (record, waters) in enumerate(zip(reversed(board.recent), reversed(board.waters), strict=True)):
        mark = "?" if record.deal and record.deal.unverified else ""
        cells_ = [
            line(water(waters.get(name)), soft(mark * (name in waters))) if record.deal else line(soft("void"))
            for name in board.trends
        ]
        column = [line(soft(f"#{record.number}")), *cells_]
        size = max(4, *map(cells, column)) + 1
        start = Span("  │", "edge") if at == 0 else Span("")
        if cells(lines[0]) + len(start.text) + size > width:
            break
        lines = [line(row, start, fit(cell, size, ">")) for row, cell in zip(lines, column, strict=True)]
    return lines if header else lines[1:]


def _bare_totals(board: Board, width: int, height: int) -> list[Line]:
    """Side by side, for when there are more players than lines."""
    totals = [(name, water(trend[-1], "bold"), "  ") for name, trend in board.trends.items()]
    across = -(-len(totals) // height)
    rows = [[cell for total in totals[at::height] for cell in total] for at in range(min(height, len(totals)))]
    return columns(rows, "<><" * across, width=width)


@lru_cache(maxsize=2)
def _last_deals(board: Board, width: int, height: int) -> list[Line]:
    lines = []
    for record in reversed(board.recent):
        winners = sorted((pair for pair in record.water.items() if pair[1] > 0), key=lambda pair: -pair[1])
        lines.append(
            line(soft(f"#{record.number} ".ljust(5)), *(line(f"{name} ", water(n), "  ") for name, n in winners))
        )
        told = wrap(" · ".join(highlights(record)), width - 9, "accent")
        lines += [line(" " * 5, row) for row in told if cells(row)]
    lines = lines or [line(soft("No deals yet"))]
    return box(bold("Last deals"), [*lines, *[BLANK] * height][: height - 2], width)
