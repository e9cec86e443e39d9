"""What turns card faces into a photograph: a table, cards laid on it, light, a lens and JPEG."""

import string
from functools import cache
from random import choice, choices, randint, random, seed, uniform

import cv2
import numpy as np


def start_from(number: int) -> None:
    """Seeds all that the scenes draw on, and keeps OpenCV to one core."""
    seed(number)
    np.random.seed(number)
    cv2.setNumThreads(1)


def _clouds(size: tuple[int, int], across: int, down: int, channels: int = 1) -> np.ndarray:
    coarse = np.random.rand(down, across, channels).astype(np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_LINEAR).reshape(size[1], size[0], channels)


def table(size: tuple[int, int]) -> np.ndarray:
    """Cloth, wood or plastic of any colour, sometimes with a pattern or print on it."""
    colour = np.random.rand(3).astype(np.float32) * uniform(30, 220) + uniform(0, 70)
    if random() < 0.15:
        colour = np.float32([uniform(200, 255)] * 3)
    patches = choice([3, 8, 30])
    top = colour + (_clouds(size, patches, patches, 3) - 0.5) * uniform(0, 90) * random()
    top += (_clouds(size, choice([20, 80, 200]), choice([6, 80, 200])) - 0.5) * uniform(0, 120) * random()
    picture = top.clip(0, 255).astype(np.uint8)
    for _ in range(choice([0, 0, 4, 14])):
        here, there = ((randint(0, size[0]), randint(0, size[1])) for _ in range(2))
        paint = [uniform(0, 255) for _ in range(3)]
        if random() < 0.5:
            cv2.line(picture, here, there, paint, randint(1, 22), cv2.LINE_AA)
        else:
            words = "".join(choices(string.ascii_letters + string.digits * 2, k=6))
            cv2.putText(picture, words, here, choice([0, 2, 3, 4]), uniform(0.4, 1.5), paint, randint(1, 2))
    return picture


def lay(picture: np.ndarray, pixels: np.ndarray, place: np.ndarray) -> tuple[tuple[slice, slice], np.ndarray]:
    """Draws a card and its shadow where the 3×3 matrix puts it. Returns the part drawn on, and what it covers there."""
    height, width = pixels.shape[:2]
    corners = moved(np.array([0, width, height * 1j, width + height * 1j]), place)
    left, right = np.clip([corners.real.min() - 6, corners.real.max() + 6], 0, picture.shape[1]).astype(int)
    top, bottom = np.clip([corners.imag.min() - 6, corners.imag.max() + 6], 0, picture.shape[0]).astype(int)
    part = (slice(top, bottom), slice(left, right))
    if right == left or bottom == top:
        return part, np.zeros((bottom - top, right - left), bool)
    shifted = np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ place
    card = cv2.warpPerspective(pixels, shifted, (int(right - left), int(bottom - top)), borderValue=(200, 200, 200, 0))
    cover = card[..., 3] / np.float32(255)
    under = (1 - cover) * (1 - cv2.blur(cover, (7, 7)) * uniform(0, 0.6))
    paper = cover * uniform(0.94, 1)
    behind = cv2.multiply(picture[part], cv2.merge([under] * 3), dtype=cv2.CV_8U)
    in_front = cv2.multiply(cv2.cvtColor(card, cv2.COLOR_RGBA2RGB), cv2.merge([paper] * 3), dtype=cv2.CV_8U)
    picture[part] = cv2.add(behind, in_front)
    return part, cover > 0.5


def moved(points: np.ndarray, matrix: np.ndarray) -> np.ndarray:
    x, y, depth = (row[0] * points.real + row[1] * points.imag + row[2] for row in matrix)
    return (x + 1j * y) / depth


def similarity(turn: complex, shift: complex) -> np.ndarray:
    """The matrix that takes a point to `turn * point + shift`."""
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, 1]])


@cache
def _grain(side: int) -> np.ndarray:
    return np.random.default_rng(0).standard_normal((side, side, 3), np.float32)


def photographed(picture: np.ndarray) -> np.ndarray:
    """Adds uneven light, a shadow, a colour cast, glare, shake, blur, grain and JPEG's blocks."""
    height, width = picture.shape[:2]
    size = (width, height)
    light = (1 - uniform(0, 0.5) * _clouds(size, 3, 3)) * uniform(0.7, 1.35)
    if random() < 0.35:
        light *= 1 - uniform(0.2, 0.65) * ((_clouds(size, 4, 4) - 0.5) * uniform(3, 20)).clip(0, 1)
    seen = picture * light * np.float32([uniform(0.82, 1.05), uniform(0.92, 1), uniform(0.75, 1.05)])
    haze = uniform(0, 0.25) * random()
    if random() < 0.3:
        haze = haze + uniform(0.25, 0.65) * ((_clouds(size, 5, 5) - 0.5) * 3).clip(0, 1)
    seen += (255 - seen) * haze
    if random() < 0.2:
        shake = np.zeros((5, 5), np.float32)
        x, y = randint(-2, 2), randint(-2, 2)
        cv2.line(shake, (2 - x, 2 - y), (2 + x, 2 + y), 1)
        seen = cv2.filter2D(seen, -1, shake / shake.sum())
    if random() < 0.15:
        seen *= uniform(0.25, 0.55)
    seen = cv2.GaussianBlur(seen, (0, 0), uniform(0.3, 1.2))
    if random() < 0.25:  # Phones sharpen.
        seen += (seen - cv2.GaussianBlur(seen, (0, 0), 1.5)) * uniform(0.3, 1.2)
    seen += _grain(max(2100, max(size) + 100))[randint(0, 99) :, randint(0, 99) :][:height, :width] * uniform(0, 5)
    bgr = seen.clip(0, 255).astype(np.uint8)[..., ::-1]
    _, jpeg = cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, randint(50, 95)])
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR_RGB)
