"""Scenes to train on: close views of overlapping cards, with the place of every index."""

from cmath import rect
from collections.abc import Iterator
from dataclasses import dataclass
from math import tau
from random import choice, random, randrange, uniform

import cv2
import numpy as np

from tools.photo import camera
from tools.photo.faces import Face, made_up_face
from tools.photo.material import RANKS, SUITS

SIDE = 288
_USUAL_INDEX = 55  # pixels long, on a made-up face
# Points over an index, in its own lengths from its centre: along it, and across it.
_OVER_AN_INDEX = np.array(
    [complex(along, across) for along in np.linspace(-0.44, 0.44, 6) for across in (-0.13, 0, 0.13)]
)


@dataclass(frozen=True)
class Scene:
    picture: np.ndarray
    centres: np.ndarray  # Of each index, as complex numbers.
    downs: np.ndarray  # From the top of its rank to the foot of its pip.
    ranks: np.ndarray
    suits: np.ndarray
    showing: np.ndarray  # The share of it that no other card covers.


def scenes(count: int) -> Iterator[Scene]:
    faces = [made_up_face() for _ in range(120)]
    for _ in range(count):
        for _ in range(4):
            faces[randrange(len(faces))] = made_up_face()
        yield _scene(faces)


def _row(faces: list[Face], scale: float) -> Iterator[tuple[Face, np.ndarray]]:
    count, turn = choice([3, 5, 5, 7]), rect(scale, uniform(0, tau))
    fan = choice([0, uniform(0, 0.1), uniform(0.05, 0.25)])
    spacing = choice([uniform(0.7, 1.1), uniform(1, 1.7), uniform(1, 1.7), uniform(1.5, 3.5)])
    slant = np.eye(3)
    slant[:2, :2] += np.random.randn(2, 2) * choice([0.04, 0.09, 0.15])
    middle = complex(uniform(0.2, 0.8), uniform(0.2, 0.8)) * SIDE
    corner = -turn * complex(count * spacing * 16, 35)
    for _ in range(count):
        face = choice(faces)
        yield (
            face,
            camera.similarity(1, middle) @ slant @ camera.similarity(turn * rect(1, uniform(-0.04, 0.04)), corner),
        )
        step = face.margin * spacing
        corner += turn * complex(step * uniform(0.9, 1.1), uniform(-5, 5) * spacing + step * fan / 2)
        turn *= rect(1, fan)


def _scene(faces: list[Face]) -> Scene:
    picture = camera.table((SIDE, SIDE))
    on_top = np.full((SIDE, SIDE), -1)
    scale = uniform(0.4, 0.95)
    laid = [card for _ in range(choice([1, 2, 2, 3])) for card in _row(faces, scale)]
    for number, (face, place) in enumerate(laid):
        part, covered = camera.lay(picture, face.pixels, place)
        on_top[part][covered] = number

    found = []
    for number, (face, place) in enumerate(laid):
        for top, foot in camera.moved(np.array(face.indices, complex), place):
            points = (top + foot) / 2 + (foot - top) * _OVER_AN_INDEX
            x, y = points.real.round().astype(int), points.imag.round().astype(int)
            inside = (x >= 0) & (x < SIDE) & (y >= 0) & (y < SIDE)
            showing = (on_top[y[inside], x[inside]] == number).sum() / len(points)
            if showing > 0.25:
                found.append(
                    ((top + foot) / 2, foot - top, RANKS.index(face.card[0]), SUITS.index(face.card[1]), showing)
                )
    centres, downs, ranks, suits, shares = np.array(found, complex).reshape(-1, 5).T
    seen = _from_afar(picture, _USUAL_INDEX * scale) if random() < 0.45 else camera.photographed(picture)
    return Scene(seen, centres, downs, ranks.real, suits.real, shares.real)


def _from_afar(picture: np.ndarray, index: float) -> np.ndarray:
    """Photographs the scene small and slanted, as a far hand is, and enlarges it again, as flattening does."""
    side = SIDE * min(1, uniform(14, 26) / index)
    small = cv2.resize(picture, (round(side), round(side * uniform(0.65, 1))), interpolation=cv2.INTER_AREA)
    return cv2.resize(camera.photographed(small), (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
