"""What the nets are shown, cut from the scenes, and what they should answer."""

from cmath import exp, log, rect
from math import pi, tau
from random import choice, gauss, random, uniform

import cv2
import numpy as np

from tools.photo.camera import similarity
from tools.photo.scenes import SIDE, Scene

# club/photo/indices.py runs the nets with the same figures.
TILE, STRIDE, USUAL_SIZE = 80, 4, 25
CROP, INDEX_IN_CROP = (32, 48), 36
WHOLE = 0.85  # An index that shows this much must be found.
PART = 0.55  # One that shows less than this must not be.

Place = tuple[Scene, complex, complex]
_CELLS = STRIDE * (np.arange(TILE // STRIDE) + 1j * np.arange(TILE // STRIDE)[:, None])


def _view(scene: Scene, turn: complex, origin: complex, size: tuple[int, int]) -> np.ndarray:
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(scene.picture, similarity(turn, origin)[:2], size, flags=flags, borderValue=(110, 110, 110))


def tile(scene: Scene, number: int) -> tuple[np.ndarray, np.ndarray]:
    """For the finder. Its planes: heat, the five figures, where those count, and where the heat counts."""
    size = uniform(17, 35) if random() < 0.9 else uniform(45, 80)
    turn = rect(abs(scene.downs[number]) / size, uniform(0, tau))
    about = scene.centres[number] if random() < 0.75 else complex(uniform(0.2, 0.8), uniform(0.2, 0.8)) * SIDE
    origin = about - turn * complex(uniform(0.15, 0.85), uniform(0.15, 0.85)) * TILE
    wanted = np.zeros((8, *_CELLS.shape), np.float32)
    wanted[7] = 1
    for centre, down, showing in zip((scene.centres - origin) / turn, scene.downs / turn, scene.showing, strict=True):
        if not (-6 < centre.real < TILE + 4 and -6 < centre.imag < TILE + 4):
            continue
        away = np.abs(_CELLS - centre)
        cut_off = not (4 < centre.real < TILE - 6 and 4 < centre.imag < TILE - 6)
        if showing < 0.75 or cut_off or not 15 < abs(down) < 40:
            wanted[7][away < 8] = 0
            continue
        wanted[0] = np.maximum(wanted[0], np.where(away == away.min(), 1, np.exp(-(away**2) / 24)))
        near = away < 5
        offset, direction = (centre - _CELLS[near]) / STRIDE, down / abs(down)
        figures = (offset.real, offset.imag, direction.real, direction.imag, 2 * np.log(abs(down) / USUAL_SIZE), 1)
        for plane, figure in zip(wanted[1:7], figures, strict=True):
            plane[near] = figure
    return _view(scene, turn, origin, (TILE, TILE)), wanted


def crop(scene: Scene, centre: complex, down: complex) -> np.ndarray:
    turn = down / (INDEX_IN_CROP * 1j)
    return _view(scene, turn, centre - turn * complex(CROP[0] - 1, CROP[1] - 1) / 2, CROP)


def is_near_an_index(scene: Scene, centre: complex, down: complex) -> bool:
    ratio = scene.downs / down
    close = np.abs(scene.centres - centre) < 0.27 * np.abs(scene.downs)
    alike = (np.abs(np.angle(ratio)) < 1) & (np.abs(np.log(np.abs(ratio))) < 0.55)
    return bool((close & alike & (scene.showing > PART)).any())


def true_crop(scene: Scene, number: int) -> tuple[np.ndarray, list[float]]:
    """For the reader: an index, a little out of place. Its figures: rank, suit, 1, and the four corrections."""
    centre, down = scene.centres[number], scene.downs[number]
    slack = choice([1, 0.35])
    seen_at = centre + down * complex(gauss(0, 0.08), gauss(0, 0.06)) * slack
    seen_down = down * exp(complex(gauss(0, 0.15), gauss(0, 0.22)) * slack)
    move, turn = 8 * (centre - seen_at) / seen_down, 4 * log(down / seen_down)
    figures = [scene.ranks[number], scene.suits[number], 1, move.real, move.imag, turn.real, turn.imag]
    return crop(scene, seen_at, seen_down), figures


def false_crop(scene: Scene, number: int, phantoms: list[Place]) -> tuple[np.ndarray, list[float]]:
    """For the reader: what is no upright index. Most are the nets' own mistakes."""
    while True:
        source, centre, down = scene, scene.centres[number], scene.downs[number]
        kind = random()
        if kind < 0.65:
            source, centre, down = choice(phantoms)
            centre += down * complex(gauss(0, 0.04), gauss(0, 0.04))
            down *= exp(complex(gauss(0, 0.08), gauss(0, 0.08)))
        elif kind < 0.8:
            centre += down * complex(gauss(0, 0.15), gauss(0, 0.05))
            down *= rect(1, choice([gauss(pi, 0.15), uniform(1.2, tau - 1.2)]))
        else:
            centre += down * complex(uniform(-0.8, 2.5), uniform(-2, 2)) * choice([1, 0.4])
            down *= exp(complex(gauss(0.1, 0.35), choice([0, pi, uniform(0, tau)])))
        if not is_near_an_index(source, centre, down):
            return crop(source, centre, down), [0] * 7
