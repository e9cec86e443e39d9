"""The summary as one web page that needs no network and no scripts."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from club.domain.progress import Progress, tracked
from club.domain.reports.audit import marks_in_force, read_again, revisions
from club.domain.reports.duels import duels
from club.domain.reports.standings import Standing, thinned
from club.domain.reports.summary import Summary
from club.domain.reports.words import highlights, tell_entry, tell_feats, tell_money, tell_relaid, tell_when
from club.formats.qr_pictures import qr_svg
from club.language import spoken, tr
from engine import explain
from engine.cards import RANK_LETTERS, SUIT_SIGNS
from engine.wording.hands import key_name, party_name, place_name, row_name, row_title, signed
from engine.wording.labels import FEATS
from engine.wording.messages import joined, msg

_WIDTH, _HEIGHT, _MARGIN = 400, 200, 12
_LEFT, _RIGHT = 40, 22
_MOST_POINTS = 400
_RANKS = ["10" if letter == "T" else letter for letter in RANK_LETTERS]  # as on a real card


class Curve(NamedTuple):
    """One player's line on the chart, in SVG coordinates."""

    points: str
    end: tuple[float, float]


class Chart(NamedTuple):
    """The running water of each player, and the label and height of each level line."""

    curves: list[Curve]
    levels: list[tuple[str, float]]


def write_page(summary: Summary, progress: Progress) -> str:
    from jinja2 import Environment, StrictUndefined  # slow to load, and only this format needs it

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=_in_language
    )
    of_the_engine = msg, joined, signed, explain, party_name, key_name, place_name, row_name, row_title
    of_an_audit = duels, marks_in_force, read_again, revisions
    of_the_words = tr, highlights, tell_entry, tell_feats, tell_money, tell_relaid, tell_when
    environment.globals |= {helper.__name__: helper for helper in (*of_the_engine, *of_an_audit, *of_the_words)}
    template = environment.from_string(Path(__file__).with_name("page.html.jinja").read_text("utf-8"))
    tables = [(session, tracked(session.deals, progress)) for session in summary.sessions]
    codes = [(summary.money.parties.tell_due(line), code, qr_svg(code.payload)) for line, code in summary.codes.items()]
    figures = {"chart": _chart(summary.standings), "codes": codes, "language": spoken()}
    return template.render(summary=summary, tables=tables, ranks=_RANKS, suits=SUIT_SIGNS, feats=FEATS, **figures)


def _in_language(value: object) -> object:
    """Translates a value. All that the template prints passes through here, before it is escaped."""
    return tr(value) if isinstance(value, str) else value


def _chart(standings: Sequence[Standing]) -> Chart:
    trends = [thinned(standing.trend, _MOST_POINTS) for standing in standings]
    low, high = min(map(min, trends), default=0), max(map(max, trends), default=0)

    def y(water: int) -> float:
        return round(_MARGIN + (_HEIGHT - 2 * _MARGIN) * (high - water) / (high - low or 1), 1)

    def points(trend: list[int]) -> Iterator[tuple[float, float]]:
        for at, water in enumerate(trend):
            yield round(_LEFT + (_WIDTH - _LEFT - _RIGHT) * at / max(len(trend) - 1, 1), 1), y(water)

    curves = [list(points(trend)) for trend in trends]
    levels = [0, *(level for level in (high, low) if abs(y(level) - y(0)) > _MARGIN)]
    return Chart(
        [Curve(" ".join(f"{x},{y}" for x, y in curve), curve[-1]) for curve in curves],
        [(signed(level), y(level)) for level in levels],
    )
