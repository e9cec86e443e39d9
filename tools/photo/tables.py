"""Synthetic photographs of a whole deal on a table, for measuring. Training never sees them.

Lengths are in cards' heights, of 88 mm. The photographer sits at the first hand, on the side where y is greatest.
"""

from cmath import rect
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import hypot, radians, tau
from random import choice, gauss, randint, random, randrange, sample, uniform

import cv2
import numpy as np

from tools.photo import camera, layouts
from tools.photo.layouts import Pose

_SIZE = (4000, 3000)  # as a phone sends it
_LEAST_GAP = 0.5  # between two hands
_ROUND = np.exp(1j * np.linspace(0, tau, 32, endpoint=False))


@dataclass(frozen=True)
class Table:
    picture: np.ndarray
    hands: list[list[list[str]]]  # the photographer's first, and then clockwise
    styles: list[str]
    is_covered: bool  # a finger lies on a card's index


def deck_for(players: int, jokers: int = 0) -> Counter[str]:
    """One pack; for five, an extra suit; and for more, two packs."""
    copies = {suit: 2 if players > 5 or (players, suit) == (5, "s") else 1 for suit in "shdc"}
    return Counter({rank + suit: copies[suit] for rank in "23456789TJQKA" for suit in "shdc"} | {"*": jokers})


def dealt(pack: Mapping[str, np.ndarray], deck: Counter[str], players: int, degrees: float) -> Table:
    """A deal from that deck, with chips, glasses, fingers and glare, seen at that tilt from straight down."""
    cards = sample(sorted(deck.elements()), 13 * players)
    hands = [[cards[at : at + 3], cards[at + 3 : at + 8], cards[at + 8 : at + 13]] for at in range(0, len(cards), 13)]
    return laid_out(pack, hands, degrees, is_whole_deck=deck.total() == len(cards))


def laid_out(
    pack: Mapping[str, np.ndarray], hands: list[list[list[str]]], degrees: float, is_whole_deck: bool
) -> Table:
    """Does the work of `dealt`, for hands that are given."""
    players = len(hands)
    styles, laid, poses = _seated(hands)
    size, view = _view(layouts.corners_of([pose for hand in poses for pose in hand]), degrees, players)
    picture = camera.table(size)
    for hand, its_poses in zip(laid, poses, strict=True):
        layouts.draw_cards(picture, [pack[card] for card in hand], its_poses, view)
    _clutter(picture, poses, view, degrees)
    # A card that cannot be seen can be known only if the whole deck was dealt.
    is_covered = is_whole_deck and random() < 0.25
    _fingers(picture, poses, view, is_covered)
    if random() < 0.5:
        _glare(picture, choice(choice(poses))[0], view)
    return Table(camera.photographed(picture), hands, styles, is_covered)


def _seated(hands: list[list[list[str]]]) -> tuple[list[str], list[list[str]], list[list[Pose]]]:
    """Lays the hands, each in a style of its own, until all fit on the table with gaps between them."""
    count = len(hands)
    half_table = (90 if count <= 4 else 120 if count <= 6 else 150) / 8.8 / 2
    seats = sorted([0, *sample([1, 2, 3], count - 1)]) if count < 4 else range(count)
    step = tau / max(4, count)
    while True:
        styles = [choice(layouts.STYLES) for _ in hands]
        laid = [rows if random() < 0.7 else rows[::-1] for rows in hands]
        poses = []
        for seat, style, rows in zip(seats, styles, laid, strict=True):
            own = layouts.hand_poses([len(row) for row in rows], style)
            corners = layouts.corners_of(own)
            foot = complex((corners.real.min() + corners.real.max()) / 2, corners.imag.max())
            at = complex(gauss(0, 0.3), half_table - uniform(0.2, 1.2))
            side, askew = rect(1, seat * step), rect(1, gauss(0, 0.1))
            poses.append([(side * (at + askew * (middle - foot)), side * askew * turn) for middle, turn in own])
        corners = layouts.corners_of([pose for hand in poses for pose in hand])
        is_on_table = max(np.abs(corners.real).max(), np.abs(corners.imag).max()) < half_table
        if is_on_table and all(_are_apart(a, b) for a, b in combinations(poses, 2)):
            return styles, [[card for row in rows for card in row] for rows in laid], poses


def _outline(poses: list[Pose], margin: float) -> np.ndarray:
    points = (layouts.corners_of(poses)[:, None] + margin * _ROUND).ravel()
    return cv2.convexHull(np.c_[points.real, points.imag].astype(np.float32))


def _are_apart(one: list[Pose], other: list[Pose]) -> bool:
    return cv2.intersectConvexConvex(_outline(one, _LEAST_GAP), _outline(other, 0))[0] <= 0


def _view(corners: np.ndarray, degrees: float, players: int) -> tuple[tuple[int, int], np.ndarray]:
    """A lens of 24 to 28 mm, drawn back until the cards reach 80% to 97% of the way to the frame's edge."""
    tilt, focal, reach = radians(degrees), uniform(24, 28) / 43.3 * hypot(*_SIZE), uniform(0.8, 0.97)
    size = _SIZE if random() < 0.75 else _SIZE[::-1]
    towards = rect(1, uniform(-0.2, 0.2) * tau / max(4, players))
    aim = complex(corners.real.min() + corners.real.max(), corners.imag.min() + corners.imag.max()) / 2
    lens = camera.similarity(rect(focal, gauss(0, 0.05)), complex(*size) / 2)
    for distance in np.arange(6, 60, 0.1):
        slant = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt), distance]])
        # Aimed a little short, since the near side looks larger.
        view = lens @ slant @ camera.similarity(towards, -towards * aim - 2j * np.sin(tilt))
        seen = camera.moved(corners, view) - complex(*size) / 2
        if max(np.abs(seen.real).max() / size[0], np.abs(seen.imag).max() / size[1]) < reach / 2:
            break
    return size, view


def _paint(picture: np.ndarray, outline: np.ndarray, colour: Sequence[float], cover: float = 1) -> None:
    points = np.c_[outline.real, outline.imag].clip(-9999, 9999).astype(np.int32)
    x, y, width, height = cv2.boundingRect(points.clip(0, picture.shape[1::-1]).astype(np.int32))
    if (part := picture[y : y + height, x : x + width]).size:
        painted = cv2.fillConvexPoly(part.copy(), cv2.convexHull(points - np.int32([x, y])), colour, cv2.LINE_AA)
        part[:] = cv2.addWeighted(painted, cover, part, 1 - cover, 0)


def _clutter(picture: np.ndarray, poses: list[list[Pose]], view: np.ndarray, degrees: float) -> None:
    """Chips with figures on them, and glasses. They stand clear of the cards, and a glass may lean over some."""
    outlines = [_outline(hand, 0) for hand in poses]
    for is_glass in [False] * randint(4, 24) + [True] * randint(1, len(poses)):
        at = choice(choice(poses))[0] + rect(uniform(1, 4), uniform(0, tau))
        radius = 0.4 if is_glass else 0.22
        if any(cv2.pointPolygonTest(outline, (at.real, at.imag), True) > -radius for outline in outlines):
            continue
        rim, middle = camera.moved(at + radius * _ROUND, view), camera.moved(np.array(at), view)
        wide, colour = np.abs(rim - middle).max(), [uniform(0, 255) for _ in range(3)]
        up = wide * (
            -1j * np.sin(radians(degrees)) + (middle - complex(*picture.shape[1::-1]) / 2) / min(picture.shape[:2])
        )
        if is_glass:
            _paint(picture, np.r_[rim, rim + 3 * up], (235, 240, 245), 0.3)
            _paint(picture, np.r_[rim, rim + uniform(0, 2) * up], (150, 90, 20), 0.5)
            _paint(picture, rim + 3 * up, (255, 255, 255), 0.25)
            continue
        top = uniform(0.1, 1.2) * up
        _paint(picture, np.r_[rim, rim + top], [0.7 * part for part in colour])
        _paint(picture, rim + top, colour)
        for spot in range(0, 32, 5):
            edge = rim[spot : spot + 3]
            _paint(picture, np.r_[edge, middle + 0.75 * (edge - middle)] + top, (240, 240, 240))
        _paint(picture, middle + 0.6 * (rim - middle) + top, (240, 240, 240))
        start = middle + top + wide * (-0.45 + 0.25j)
        cv2.putText(
            picture, choice(["5", "10", "25", "50"]), (int(start.real), int(start.imag)), 2, wide / 45, (20, 20, 20), 2
        )


def _fingers(picture: np.ndarray, poses: list[list[Pose]], view: np.ndarray, is_covering: bool) -> None:
    """Players' fingers rest on their cards, and hide any corner but those left showing; or one of those too."""
    showing = np.array([middle + turn * layouts.CORNER for hand in poses for middle, turn in hand])
    for wanted in [1] * is_covering + [0] * randint(1, len(poses)):
        for _ in range(200):
            number = randrange(len(showing))
            middle, turn = poses[number // 13][number % 13]
            tip = showing[number].mean() if wanted else middle + turn * complex(uniform(-0.3, 0.3), uniform(-0.4, 0.5))
            way = tip / abs(tip) * rect(1, gauss(0, 0.5))
            spread = [0] if wanted else range(randint(1, 4))
            tips = [tip + way * complex(uniform(0, 0.25) * bool(finger), 0.23 * finger) for finger in spread]
            along = np.array([(showing - tip) / way for tip in tips])
            is_under = (np.abs(along - along.real.clip(0, 1.2)) < 0.11).any(axis=(0, 2))
            palm = np.mean(tips) + 1.6 * way
            if (is_under | (np.abs(showing - palm) < 0.55).any(axis=1)).sum() == wanted:
                skin = np.array([235, 185, 155]) * uniform(0.45, 1)
                _paint(picture, camera.moved(palm + 0.52 * _ROUND, view), skin.tolist())
                for tip in tips:
                    finger = np.r_[tip + 0.1 * _ROUND, tip + 1.2 * way + 0.11 * _ROUND]
                    _paint(picture, camera.moved(finger, view), (skin * uniform(0.9, 1)).tolist())
                    _paint(picture, camera.moved(tip + 0.06 * _ROUND, view), (skin * 1.08).tolist())
                break


def _glare(picture: np.ndarray, at: complex, view: np.ndarray) -> None:
    """A lamp's reflection on some cards, beside the haze that any photograph may have."""
    middle, edge = camera.moved(np.array([at, at + uniform(0.4, 1.2)]), view)
    down, across = (
        np.exp(-(((np.arange(length, dtype=np.float32) - centre) / abs(edge - middle)) ** 2))
        for length, centre in zip(picture.shape, (middle.imag, middle.real), strict=False)
    )
    shine = np.outer(down * uniform(0.4, 0.8), across).astype(np.float32)
    picture[:] = cv2.add(picture, cv2.multiply(255 - picture, cv2.merge([shine] * 3), dtype=cv2.CV_8U))
