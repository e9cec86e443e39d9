"""The night's picture: the ranking, who pays whom, the bills, the chart and the biggest deal."""

from typing import NamedTuple

from club.domain.money.payment_codes import PayCode
from club.domain.reports.audit import read_again
from club.domain.reports.summary import SectionKind, Summary
from club.domain.reports.words import at_most, highlights
from club.domain.sessions.session import BookedDeal
from club.formats.pictures.chart import chart
from club.formats.pictures.deal import Seat, seats
from club.formats.pictures.drawing import draw
from club.formats.qr_pictures import qr_code
from engine import KITTY, Refusal
from engine.wording.messages import joined, msg

_CHAT_SIDE = 1280  # the pixels to which a chat app shrinks a picture's long side
_CODE_SIDE = 312
_AMPLE, _LEAST = 2.8, 2.2  # pixels for each square of a code, once it is shrunk
_TOLD = (SectionKind.RESULT, SectionKind.DISPUTES, SectionKind.UNVERIFIED, SectionKind.REVIEW)
_MOST_LINES = 30
# The parts to show beside who pays whom, in the order in which they are tried.
_LAYOUTS = (("ranking bills chart moment words", _AMPLE), ("ranking bills", _AMPLE), ("names", _AMPLE), ("", _LEAST))


class Code(NamedTuple):
    side: int  # in squares, with its margin
    path: str


class Moment(NamedTuple):
    told: str
    seat: Seat


def night_png(summary: Summary, left_out: str = "") -> bytes:
    """Draws a summary. `left_out` says which lines of the plan it was not given.

    A taller picture is shrunk more, so the other parts give way until its codes will scan.
    """
    codes = {line: _code(code) for line, code in summary.codes.items()}
    parts = {
        "summary": summary,
        "left_out": left_out,
        "codes": codes,
        "code_side": _CODE_SIDE,
        "advice": list(dict.fromkeys(code.advice for code in summary.codes.values())),
        "chart": chart({standing.player: standing.trend for standing in summary.standings}),
        "moment": _best_moment(summary),
        "disputes": joined(it.heading for it in summary.sections if it.kind is SectionKind.DISPUTES),
        "places": [it for it in summary.sections if it.kind is SectionKind.COMPETITION],
        "sections": [(it.heading, at_most(it.lines, _MOST_LINES)) for it in summary.sections if it.kind in _TOLD],
    }
    densest = max((code.side for code in codes.values()), default=0)
    for shown, needed in _LAYOUTS:
        drawing = draw("night", shown=shown.split(), **parts)
        if _CODE_SIDE * min(_CHAT_SIDE / drawing.height, 1) >= needed * densest:
            return drawing.png()
    raise Refusal(msg("so many codes would not scan from one picture; export fewer sessions, or use html"))


def _code(code: PayCode) -> Code:
    rows = [list(row) for row in qr_code(code.payload).matrix_iter()]
    squares = (f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, is_dark in enumerate(row) if is_dark)
    return Code(len(rows), "".join(squares))


def _best_moment(summary: Summary) -> Moment | None:
    """Returns the most that anyone won in one deal, and with which hand."""
    wins: list[tuple[int, str, BookedDeal, int]] = [
        (water, name, booked, session.number)
        for session in summary.sessions
        for booked in session.deals
        for name, water in booked.water.items()
        if name != KITTY and water > 0
    ]
    if not wins:
        return None
    _, name, booked, table = max(wins, key=lambda win: win[0])
    assert booked.deal
    told = joined([msg("Deal {number}", number=booked.number), *highlights(booked)], " · ")
    if len(summary.sessions) > 1:
        told = msg("session {number}: {what}", number=table, what=told)
    return Moment(told, next(seat for seat in seats(booked.deal, read_again(booked.deal)) if seat.player == name))
