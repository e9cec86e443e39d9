"""Fills a template, and draws it as a PNG."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from resvg_py import svg_to_bytes

from club.domain.money.amounts import format_money
from club.domain.reports.words import tell_feats
from club.formats.pictures.lettering import Lettering, without_emoji
from engine.wording.hands import party_name, rank_sign, row_name, row_title, signed
from engine.wording.messages import joined, msg


@dataclass
class Cursor:
    """How far down the picture a template has come."""

    y: float = 0

    def down(self, pixels: float) -> str:
        self.y += pixels
        return ""

    def to(self, y: float) -> str:
        return self.down(y - self.y)


class Drawing(NamedTuple):
    svg: str
    height: float
    fonts: set[Path]

    def png(self) -> bytes:
        return svg_to_bytes(self.svg, skip_system_fonts=True, font_files=sorted(map(str, self.fonts)))


def draw(template: str, **values: object) -> Drawing:
    """Fills one of the templates. Refuses text that no font has."""
    at, pen = Cursor(), Lettering()
    svg = _templates().get_template(f"{template}.svg.jinja").render(at=at, pen=pen, text=pen.line, **values)
    return Drawing(svg, at.y, pen.files)


def tone(amount: int) -> str:
    return "gain" if amount > 0 else "loss" if amount < 0 else "soft"


@cache
def _templates() -> Environment:
    loader = FileSystemLoader(Path(__file__).with_name("templates"))
    templates = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    of_the_engine = msg, joined, signed, party_name, rank_sign, row_name, row_title
    helpers = *of_the_engine, format_money, tell_feats, tone, without_emoji
    templates.globals |= {helper.__name__: helper for helper in helpers}
    return templates
