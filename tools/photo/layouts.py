"""Synthetic photographs of a hand laid as 3, 5 and 5, for measuring. Training never sees them."""

from cmath import rect
from collections.abc import Mapping
from dataclasses import dataclass
from math import tau
from random import choice, gauss, random, sample, uniform

import cv2
import numpy as np

from tools.photo import camera
from tools.photo.faces import cut_out

# Aisleriot's packs, which training never sees. Thresholds were chosen on the first four, two of which have courts
# much like those trained on. The other four have glyphs, pips and courts all of their own.
PACKS_FOR_TUNING = ("anglo_poker", "plastic", "anglo_modern", "paris")
PACKS_FOR_MEASURING = ("anglo", "neoclassical", "atlasnye", "tigullio")
STYLES = ("spread", "overlapped", "fanned", "rows overlapping", "side by side")

_WIDTH = 0.7  # of a card, whose height is 1
# The corner that a player leaves showing, from the card's middle.
CORNER = np.array([complex(x, y) for x in (-0.33, -0.28, -0.23) for y in (-0.46, -0.35, -0.25)])

Pose = tuple[complex, complex]  # a card's middle, and its turn


@dataclass(frozen=True)
class Layout:
    picture: np.ndarray
    rows: list[list[str]]
    style: str
    packs: int


def layout(pack: Mapping[str, np.ndarray], style: str, packs: int = 1) -> Layout:
    cards = sample(sorted(pack) * packs, 13)
    rows = [cards[:3], cards[3:8], cards[8:]]
    order = rows if random() < 0.7 else rows[::-1]
    return Layout(picture_of(pack, order, style), rows, style, packs)


def picture_of(pack: Mapping[str, np.ndarray], rows: list[list[str]], style: str) -> np.ndarray:
    poses = hand_poses([len(row) for row in rows], style)
    size, view = _view(poses)
    picture = camera.table(size)
    draw_cards(picture, [pack[card] for row in rows for card in row], poses, view)
    return camera.photographed(picture)


def hand_poses(sizes: list[int], style: str) -> list[Pose]:
    """Where the cards of a hand lie, with a corner of each showing."""
    while not _shows_every_corner(poses := _poses(sizes, style)):
        pass
    return poses


def draw_cards(picture: np.ndarray, faces: list[np.ndarray], poses: list[Pose], view: np.ndarray) -> None:
    for face, (middle, turn) in zip(faces, poses, strict=True):
        # Shrunk first, since warping alone would alias.
        height = round(1.2 * abs(np.diff(camera.moved(np.array([middle, middle + turn]), view))[0]))
        width = round(height * _WIDTH)
        pixels = cut_out(cv2.resize(face, (width, height), interpolation=cv2.INTER_AREA))
        place = camera.similarity(turn / height, middle - turn * complex(_WIDTH, 1) / 2)
        camera.lay(picture, pixels, view @ place)


def corners_of(poses: list[Pose]) -> np.ndarray:
    return np.array([m + t * complex(x * _WIDTH, y) for m, t in poses for x in (-0.5, 0.5) for y in (-0.5, 0.5)])


def _row(count: int, step: float, fan: float) -> list[Pose]:
    poses, middle = [], 0j
    for number in range(count):
        angle = fan * (number - (count - 1) / 2)
        poses.append((middle + complex(gauss(0, 0.012), gauss(0, 0.025)), rect(1, angle + gauss(0, 0.035))))
        middle += rect(step * uniform(0.92, 1.12), angle + fan / 2)
    mean = sum(middle for middle, _ in poses) / count
    return [(middle - mean, turn) for middle, turn in poses]


def _poses(sizes: list[int], style: str) -> list[Pose]:
    manner = style if style in STYLES[:3] else choice(STYLES[:3])
    step = {"spread": uniform(0.72, 0.9), "overlapped": uniform(0.17, 0.5), "fanned": uniform(0.09, 0.24)}[manner]
    fan = uniform(0.12, 0.3) if manner == "fanned" else 0
    pitch = uniform(0.38, 0.85) if style == "rows overlapping" else uniform(1.05, 1.45) + fan / 2
    is_flush_left = random() < 0.4
    poses: list[Pose] = []
    edge = 0.0
    for number, count in enumerate(sizes):
        row = _row(count, step * uniform(0.95, 1.1), fan)
        half = max(abs(middle.real) + _WIDTH / 2 + abs(turn.imag) / 2 for middle, turn in row)
        if style == "side by side":
            at = complex(edge + half, gauss(0, 0.08))
            edge += 2 * half + uniform(0.3, 0.7)
        else:
            at = complex((half if is_flush_left else 0) + gauss(0, 0.1), number * pitch)
        slope = rect(1, gauss(0, 0.04))
        poses += [(at + middle * slope, turn * slope) for middle, turn in row]
    return poses


def _shows_every_corner(poses: list[Pose]) -> bool:
    for number, (middle, turn) in enumerate(poses):
        for over, its_turn in poses[number + 1 :]:
            under = (middle + turn * CORNER - over) / its_turn
            if ((abs(under.real) < _WIDTH / 2) & (abs(under.imag) < 0.5)).any():
                return False
    return True


def _view(poses: list[Pose]) -> tuple[tuple[int, int], np.ndarray]:
    """A camera turned any way and tilted up to 30°, with the hand filling 65% to 95% of the frame."""
    corners = corners_of(poses)
    reach, tilt = np.abs(corners - corners.mean()).max(), uniform(0, 0.52)
    slant = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt) / (3 * reach), 1]])
    turn = uniform(0, tau) if random() < 0.5 else choice([0, 1, 2, 3]) * tau / 4 + gauss(0, 0.08)
    towards = rect(1, gauss(0, 0.3))
    view = camera.similarity(rect(1, turn), 0) @ slant @ camera.similarity(towards, -towards * corners.mean())
    seen = camera.moved(corners, view)
    low, high = complex(seen.real.min(), seen.imag.min()), complex(seen.real.max(), seen.imag.max())
    size = (2400, 1800) if (high - low).real > (high - low).imag else (1800, 2400)
    zoom = uniform(0.65, 0.95) * min(size[0] / (high - low).real, size[1] / (high - low).imag)
    return size, camera.similarity(complex(zoom), complex(*size) / 2 - zoom * (low + high) / 2) @ view
