"""Made-up card faces to train on, no two from the same pack."""

from dataclasses import dataclass
from functools import cache
from random import choice, randint, random, uniform

import cv2
import numpy as np

from tools.photo import material
from tools.photo.glyphs import pip_glyph, rank_glyph, resized
from tools.photo.material import RANKS, SUITS

HEIGHT = 260

# Where the pips go, from 0 to 1 across and down.
_FOUR = [(x, y) for x in (0, 1) for y in (0, 1)]
_SIX = [*_FOUR, (0, 0.5), (1, 0.5)]
_EIGHT = [(x, y) for x in (0, 1) for y in (0, 0.33, 0.67, 1)]
_PIPS = {
    "2": [(0.5, 0), (0.5, 1)],
    "3": [(0.5, 0), (0.5, 0.5), (0.5, 1)],
    "4": _FOUR,
    "5": [*_FOUR, (0.5, 0.5)],
    "6": _SIX,
    "7": [*_SIX, (0.5, 0.25)],
    "8": [*_SIX, (0.5, 0.25), (0.5, 0.75)],
    "9": [*_EIGHT, (0.5, 0.5)],
    "T": [*_EIGHT, (0.5, 0.17), (0.5, 0.83)],
    "A": [(0.5, 0.5)],
}


@dataclass(frozen=True)
class Face:
    card: str
    pixels: np.ndarray
    indices: list[tuple[complex, complex]]  # The top of each rank, and the foot of the pip under it.
    margin: float  # How much of the left edge must show for the index to be read.


def made_up_face() -> Face:
    return _joker() if random() < 0.025 else _ranked()


def _joker() -> Face:
    """It has no index, so that the J and K of its name are not taken for one."""
    paper = np.full((HEIGHT, randint(162, 192), 3), 255, np.uint8)
    ink, font, tall = choice([(210, 30, 30), (25, 25, 25)]), choice(material.fonts()), uniform(13, 24)
    _court(paper, pip_glyph(choice(SUITS)), ink, tall + 14)
    for _ in range(2):
        for line, letter in enumerate("JOKER"):
            glyph = resized(material.printed(font, letter), tall * 0.85, tall)
            _stamp(paper, glyph, tall / 2 + 7, 10 + tall / 2 + line * (tall + 3), ink)
        paper = paper[::-1, ::-1].copy()
    return Face("*", cut_out(paper), [], tall + 12)


def _ranked() -> Face:
    rank, suit = choice(RANKS), choice(SUITS)
    width = randint(162, 192)
    paper = np.full((HEIGHT, width, 3), 255, np.uint8)
    red, grey = (uniform(150, 255), uniform(0, 85), uniform(0, 75)), uniform(0, 70)
    ink = red if suit in "hd" else tuple(grey + uniform(0, 18) for _ in range(3))

    tall = uniform(21, 36) if random() < 0.85 else uniform(36, 52)
    wide = tall * uniform(0.42, 0.88)
    stretch = {"T": uniform(1, 1.5), "J": uniform(0.7, 1)}.get(rank, uniform(1, 1.2) if rank in "QKA" else 1)
    letter = resized(rank_glyph(rank), wide * stretch, tall * (uniform(1, 1.15) if rank == "Q" else 1))
    pip = pip_glyph(suit)
    pip_tall = tall * uniform(0.48, 0.95)
    small_pip = resized(pip, pip_tall * uniform(0.68, 1.02), pip_tall)
    half = max(letter.shape[1], small_pip.shape[1]) / 2
    x, top = uniform(2.5, 10) + half, uniform(5, 17)
    foot = top + len(letter) + uniform(1.5, 9) + pip_tall
    margin = x + half + uniform(1, 5)

    if rank in "JQK":
        _court(paper, pip, ink, margin)
    else:
        _pips(paper, rank, pip, ink, margin)
    columns = [x, width - x] if random() < 0.15 else [x]
    for _ in range(2):
        for column in columns:
            _stamp(paper, letter, column, top + len(letter) / 2, ink)
            _stamp(paper, small_pip, column, foot - pip_tall / 2, ink)
        paper = paper[::-1, ::-1].copy()
    upright = [(complex(column - 0.5, top), complex(column - 0.5, foot - 1)) for column in columns]
    corner = complex(width - 1, HEIGHT - 1)
    return Face(rank + suit, cut_out(paper), upright + [(corner - a, corner - b) for a, b in upright], margin)


def cut_out(paper: np.ndarray) -> np.ndarray:
    """Adds round corners as transparency, and the grey line of a card's edge."""
    shape, edge = _outline(*paper.shape[:2])
    pixels = np.dstack([paper, shape])
    pixels[edge, :3] = randint(110, 230)
    return pixels


@cache
def _outline(height: int, width: int) -> tuple[np.ndarray, np.ndarray]:
    radius = height // 26
    shape = np.zeros((height, width), np.uint8)
    shape[radius:-radius, radius:-radius] = 255
    shape = cv2.dilate(shape, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1, 2 * radius + 1)))
    return shape, cv2.erode(shape, np.ones((3, 3), np.uint8), borderValue=0) == 0


def _stamp(paper: np.ndarray, glyph: np.ndarray, x: float, y: float, ink: tuple[float, ...]) -> None:
    left, top = max(0, round(x - glyph.shape[1] / 2)), max(0, round(y - len(glyph) / 2))
    under = paper[top : top + len(glyph), left : left + glyph.shape[1]]
    cover = glyph[: len(under), : under.shape[1], None] / np.float32(255)
    under[:] = under * (1 - cover) + np.float32(ink) * cover


def _pips(paper: np.ndarray, rank: str, pip: np.ndarray, ink: tuple[float, ...], margin: float) -> None:
    width = paper.shape[1]
    wide = uniform(30, 90) if rank == "A" else min(uniform(28, 48), (width - 2 * margin) / 2.4)
    large = resized(pip, wide, wide * uniform(1, 1.35))
    left, top = margin + wide / 2 + uniform(-5, 7), uniform(34, 60)
    for across, down in _PIPS[rank]:
        glyph = large[::-1] if down > 0.5 else large
        _stamp(paper, glyph, left + (width - 2 * left) * across, top + (HEIGHT - 2 * top) * down, ink)


@cache
def _court_art(card: str) -> np.ndarray:
    return resized(material.kennard(card)[108:-108, 82:-82], 190, 274)


def _court(paper: np.ndarray, pip: np.ndarray, ink: tuple[float, ...], margin: float) -> None:
    """One pack's art must stand for all, so it is mirrored, cropped, recoloured and darkened at random."""
    width, left, top = paper.shape[1], int(margin), randint(8, 32)
    art = _court_art(choice("JQK") + choice(SUITS))[:, :: choice([1, -1])]
    if random() < 0.4:
        art = art[randint(0, 40) : -randint(1, 40), randint(0, 45) : -randint(1, 45)]
    if random() < 0.4:
        art = art[..., np.random.permutation(3)]
    if random() < 0.5:  # The outlines are pale blue, where most packs' are black.
        art = np.where((art[..., 2] > art[..., 0].astype(int) + 30)[..., None], art.min(2, keepdims=True), art)
    if random() < 0.5:
        art = cv2.erode(np.ascontiguousarray(art), np.ones((2, 2), np.uint8))
    paper[top:-top, left:-left] = resized(np.ascontiguousarray(art), width - 2 * left, HEIGHT - 2 * top)
    if random() < 0.75:
        edge = choice([(30, 30, 30), (40, 80, 160), ink])
        frame = int(margin / 2) if random() < 0.15 else left
        cv2.rectangle(paper, (left, top), (width - left, HEIGHT - top), edge, choice([1, 1, 2]))
        for y in (top, HEIGHT - top):
            cv2.line(paper, (frame + left // 2, y), (width - frame - left // 2, y), edge)
    if random() < 0.7:
        wide = uniform(22, 38)
        large = resized(pip, wide, wide * uniform(1, 1.3))
        x, y = left + wide / 2 + uniform(1, 7), top + len(large) / 2 + uniform(1, 9)
        for glyph, at in ((large, (x, y)), (large[::-1], (width - x, HEIGHT - y))):
            _stamp(paper, np.full((len(large) + 4, large.shape[1] + 4), 255, np.uint8), *at, (255, 255, 255))
            _stamp(paper, glyph, *at, ink)
