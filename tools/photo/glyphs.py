"""Ranks and pips in endless variety: from fonts, or drawn with a pen in the manner of card makers."""

from random import choice, randint, random, uniform

import cv2
import numpy as np

from tools.photo import material
from tools.photo.material import trimmed

Line = list[tuple[float, float]]


def resized(ink: np.ndarray, width: float, height: float) -> np.ndarray:
    return cv2.resize(ink, (max(1, round(width)), max(1, round(height))), interpolation=cv2.INTER_AREA)


def rank_glyph(rank: str) -> np.ndarray:
    return _bent(_penned(rank) if random() < 0.5 else _typeset(rank))


def pip_glyph(suit: str) -> np.ndarray:
    return _bent(_inked(_drawn_pip(suit) if random() < 0.6 else choice(material.pips())[suit]))


def _inked(ink: np.ndarray) -> np.ndarray:
    """Rounds the glyph's points and fills its notches a little, as a press does."""
    if random() < 0.6:
        return ink
    soft = cv2.GaussianBlur(np.pad(ink, 12), (0, 0), len(ink) * uniform(0.01, 0.04))
    return trimmed(np.where(soft > uniform(90, 165), 255, 0).astype(np.uint8))


def _bent(ink: np.ndarray) -> np.ndarray:
    """Moves the glyph's waist up or down a little."""
    height, width = ink.shape
    down = np.linspace(0, 1, height)
    rows = (down + uniform(-0.07, 0.07) * np.sin(np.pi * down)) * (height - 1)
    return ink[rows.round().astype(int)].reshape(height, width)


def _typeset(rank: str) -> np.ndarray:
    font = choice(material.fonts())
    if rank == "T":
        zero = material.printed(font, "0")
        bar = np.full((len(zero), randint(7, 15)), 255, np.uint8)
        one = bar if random() < 0.5 else resized(material.printed(font, "1"), uniform(18, 40), len(zero))
        ink = np.hstack([one, np.zeros((len(zero), randint(4, 14)), np.uint8), zero])
    else:
        ink = material.printed(font, rank)
    if random() < 0.5:
        ink = trimmed(cv2.dilate(np.pad(ink, 4), np.ones((randint(1, 4), randint(2, 7)), np.uint8)))
    return ink


def _penned(rank: str) -> np.ndarray:
    sheet = np.zeros((160, 130), np.uint8)
    lines = [(np.array(line) * (62 if rank == "T" else 52, 92) + 28).astype(np.int32) for line in _lines(rank)]
    cv2.polylines(sheet, lines, False, 255, randint(3, 8), cv2.LINE_AA)
    nib = cv2.getStructuringElement(choice([cv2.MORPH_RECT, cv2.MORPH_ELLIPSE]), (randint(4, 10), randint(3, 8)))
    return trimmed(cv2.dilate(sheet, nib))


def _lines(rank: str) -> list[Line]:
    """The pen's path for a rank, in a box from 0 to 1."""
    roundness, waist, cap, serif = uniform(0.5, 1), uniform(0.4, 0.52), uniform(0.17, 0.32), uniform(0.13, 0.24)
    with_serifs = random() < 0.75

    def arc(x: float, y: float, across: float, down: float, start: float, end: float) -> Line:
        turn = np.radians(np.linspace(start, end, 24))
        cos, sin = (np.sign(wave) * np.abs(wave) ** roundness for wave in (np.cos(turn), np.sin(turn)))
        return list(zip(x + across * cos, y + down * sin, strict=True))

    def serifs(*at: tuple[float, float]) -> list[Line]:
        return [[(x - serif, y), (x + serif, y)] for x, y in at] if with_serifs else []

    def tick(x: float, start: float, end: float) -> list[Line]:
        return [[(x, start), (x, end)]] if with_serifs else []

    def oval(x: float, across: float) -> Line:
        return [*arc(x, cap, across, cap, 180, 360), *arc(x, 1 - cap, across, cap, 0, 180), (x - across, cap)]

    bowl = uniform(0.28, 0.35)
    belly = arc(0.5, 1 - bowl, 0.5, bowl, -100, uniform(140, 180))
    match rank:
        case "2":
            swan = choice([[(0, 1)], [(0, 0.88), (0, 1)], [*arc(0.5, 0.9, 0.5, 0.3, 255, 180), (0, 1)]])
            return [[*arc(0.5, cap, 0.48, cap, uniform(150, 200), uniform(380, 410)), *swan, (1, 1)], *tick(1, 0.83, 1)]
        case "3" if random() < 0.6:
            return [[(0.03, 0), (0.95, 0), *belly], *tick(0.03, 0, 0.16)]
        case "3":
            return [arc(0.5, 0.5 - bowl + 0.02, 0.45, 0.5 - bowl + 0.02, uniform(175, 215), 455), belly]
        case "4":
            bar, stem = uniform(0.64, 0.78), uniform(0.68, 0.8)
            return [[(stem, 1), (stem, 0), (0, bar), (1.05, bar)], *serifs((stem, 1))]
        case "5":
            return [[(0.93, 0), (uniform(0.03, 0.18), 0), (0.04, 1.08 - 2 * bowl), *belly], *tick(0.93, 0, cap / 3)]
        case "6" | "9":
            hood = (
                arc(0.5, cap, 0.5, cap, 180, uniform(285, 350)) if random() < 0.7 else arc(0.8, 0.6, 0.8, 0.6, 180, 268)
            )
            six = [arc(0.5, 1 - bowl, 0.5, bowl, 0, 360), [(0, 1 - bowl), *hood]]
            return six if rank == "6" else [[(1 - x, 1 - y) for x, y in line] for line in six]
        case "7":
            foot = uniform(0.25, 0.45)
            stem = [(0, 0), (1, 0), (uniform(0.5, 0.7), 0.45), (foot + 0.06, 0.78), (foot, 1)]
            return [stem, *tick(0, 0, 0.18), *(serifs((foot, 1)) if random() < 0.2 else [])]
        case "8":
            upper = arc(0.5, waist / 2, uniform(0.38, 0.48), waist / 2, 0, 360)
            return [upper, arc(0.5, (1 + waist) / 2, 0.5, (1 - waist) / 2, 0, 360)]
        case "T":
            flag = [(-0.12, 0.12)] if random() < 0.25 else []
            return [[*flag, (0, 0), (0, 1)], oval(uniform(0.65, 0.78), uniform(0.26, 0.36))]
        case "J":
            return [[(0.8, 0), *arc(0.4, 1 - cap, 0.4, cap, 0, 180), (0, uniform(0.62, 0.8))], *serifs((0.8, 0))]
        case "Q":
            tails: list[Line] = [
                [(uniform(0.4, 0.6), uniform(0.62, 0.8)), (uniform(0.95, 1.1), uniform(0.98, 1.12))],
                [(-0.1, 0.72), (0.28, uniform(0.6, 0.72)), (0.6, 0.8), (0.85, 1.02), (1.12, 1)],
                [(0.5, 0.85), (0.7, 1.12), (1, 1.12)],
                [(0.05, 0.82), (0.35, 0.72), (0.6, 0.85), (0.72, 1.1), (1, 1.12), (1.05, 1)],
            ]
            return [oval(0.47, 0.45), choice(tails)]
        case "K":
            arms = [[(0.85, 0), (0.12, uniform(0.55, 0.68))], [(0.4, 0.4), (0.87, 1)]]
            return [[(0.12, 0), (0.12, 1)], *arms, *serifs((0.12, 0), (0.12, 1), (0.83, 0), (0.85, 1))]
        case _:
            bar, flat = uniform(0.62, 0.76), choice([0, 0.06])
            legs = [(0.06, 1), (0.5 - flat, 0), (0.5 + flat, 0), (0.94, 1)]
            return [legs, [(0.2, bar), (0.8, bar)], *serifs((0.08, 1), (0.92, 1))]


def _drawn_pip(suit: str) -> np.ndarray:
    """Draws the right half, in a box from 0 to 1 with the axis at 0.5, and mirrors it."""
    sheet = np.zeros((121, 121), np.uint8)
    along = np.linspace(0, 1, 16)

    def fill(xs: np.ndarray, ys: np.ndarray) -> None:
        outline = np.column_stack([[0.5, *xs, 0.5], [ys[0], *ys, ys[-1]]])
        cv2.fillPoly(sheet, [(outline * 100 + 10).round().astype(np.int32)], 255, cv2.LINE_AA)

    def lobe(x: float, y: float, radius: float) -> None:
        cv2.circle(sheet, (round(x * 100 + 10), round(y * 100 + 10)), round(radius * 100), 255, -1, cv2.LINE_AA)

    def point(tip: float, base: float) -> None:
        swell = uniform(-0.03, 0.08) * np.sin(np.pi * along**2)
        fill(0.5 + 0.47 * along ** uniform(0.85, 1.45) + swell, tip + (base - tip) * along)

    radius = uniform(0.22, 0.26)
    if suit == "d":
        side = 0.5 + 0.5 * along ** uniform(0.95, 1.45)
        fill(np.r_[side, side[::-1]], np.r_[along / 2, 0.5 + along / 2])
    elif suit == "h":
        lobe(0.745, 0.255, 0.255)
        point(1, 0.33)
    elif suit == "s":
        level = uniform(0.52, 0.68)
        lobe(1 - radius, level, radius)
        point(0, level - 0.08)
    else:
        level = uniform(0.54, 0.63)
        lobe(0.5, radius, radius)
        lobe(1 - radius, level, radius)
        lobe(0.5, 0.5, uniform(0.06, 0.14))
    if suit in "sc":
        fill(0.52 + uniform(0.06, 0.28) * along ** uniform(1.5, 4), 0.5 + along / 2)
    return trimmed(np.maximum(sheet, sheet[:, ::-1]))
