"""The fonts and card art that fetch_material.sh brought. docs/photos.md has the credits.

Training draws on `fonts`, `pips` and `kennard` alone. `whole_pack` is only ever for measuring.
"""

import gzip
import io
import re
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import resvg_py
from PIL import Image, ImageDraw, ImageFont

FOLDER = Path(".venv/photo-material")
RANKS = "23456789TJQKA"
SUITS = "shdc"

_LETTERS = r"(DejaVuS|Liberation|OpenSans|Roboto|texgyre|NotoSerif-|NotoSerifDisplay-Bold)"
_UNLIKE_CARDS = r"(?i)italic|oblique|thin|extralight|math|chorus"
_WITH_PIPS = ("DejaVuSans", "DejaVuSansMono", "DejaVuSerif", "LiberationSerif-Regular", "NotoSansSymbols2-Regular")


def trimmed(ink: np.ndarray) -> np.ndarray:
    x, y, width, height = cv2.boundingRect((ink > 90).astype(np.uint8))
    return ink[y : y + height, x : x + width].copy()


@cache
def printed(font: Path, text: str) -> np.ndarray:
    sheet = Image.new("L", (220, 190))
    ImageDraw.Draw(sheet).text((30, 15), text, font=ImageFont.truetype(font, 100), fill=255)
    return trimmed(np.array(sheet))


@cache
def _every_font() -> list[Path]:
    return sorted((FOLDER / "debian").rglob("*.[ot]tf"))


@cache
def fonts() -> list[Path]:
    """The fonts for ranks. Most packs print them with slab serifs, so those count four times."""
    plain = [
        font for font in _every_font() if re.match(_LETTERS, font.name) and not re.search(_UNLIKE_CARDS, font.name)
    ]
    return plain + 3 * [font for font in plain if re.search("Slab|bonum|schola|DejaVuSerif", font.name)]


@cache
def pips() -> list[dict[str, np.ndarray]]:
    """Sets of the four suits' signs."""
    signs = dict(zip(SUITS, "♠♥♦♣", strict=True))
    sets = [
        {suit: printed(font, sign) for suit, sign in signs.items()} for font in _every_font() if font.stem in _WITH_PIPS
    ]
    drawn = {suit: trimmed(255 - kennard("2" + suit)[70:280, 140:340].min(axis=2)) for suit in SUITS}
    return [*sets, drawn, drawn]


def _rendered(svg: str, width: int) -> np.ndarray:
    png = resvg_py.svg_to_bytes(svg_string=svg, width=width, dpi=96, background="white", skip_system_fonts=True)
    return np.array(Image.open(io.BytesIO(bytes(png))).convert("RGB"))


@cache
def kennard(card: str) -> np.ndarray:
    """A card of Adrian Kennard's pack, 480 pixels wide."""
    name = card[1] + card[0].replace("T", "10")
    return _rendered((FOLDER / "kennard" / f"{name.upper()}.svg").read_text(encoding="utf-8"), 480)


@cache
def whole_pack(name: str) -> dict[str, np.ndarray]:
    """One of Aisleriot's packs, each card 300 pixels wide, with its own glyphs, pips and courts."""
    return {
        rank + suit: _cell(name, row, column)
        for row, suit in enumerate("cdhs")
        for column, rank in enumerate("A23456789TJQK")
    }


def joker(name: str) -> np.ndarray:
    return _cell(name, 4, 1)


@cache
def _sheet(name: str) -> np.ndarray:
    kept = FOLDER / f"{name}.png"
    if not kept.exists():
        svg = gzip.decompress((FOLDER / f"debian/usr/share/aisleriot/cards/{name}.svgz").read_bytes()).decode()
        Image.fromarray(_rendered(svg, 13 * 300)).save(kept)
    return np.array(Image.open(kept))


def _cell(name: str, row: int, column: int) -> np.ndarray:
    sheet = _sheet(name)
    height = sheet.shape[0] / 5
    return sheet[round(row * height) : round((row + 1) * height), column * 300 : (column + 1) * 300]
