"""Indices put where a card has them, for tests that need no nets."""

import numpy as np
import pytest

pytest.importorskip("onnxruntime")

from club.photo.indices import CARDS, Index

HAND = "As Kd 7h / 9c 9d 5h 3c 2d / Qs Js 8s 6s 4s"
NAMES = [str(card) for card in CARDS]
# From a card's middle, and which way is down. A card is 70 by 100.
TOP_LEFT, BOTTOM_RIGHT, TOP_RIGHT, BOTTOM_LEFT = (-27 - 35j, 1), (27 + 35j, -1), (27 - 35j, 1), (-27 + 35j, -1)


def index(centre, down=22j, sure=1.0, **odds):
    spread = np.array([odds.get(name, 1e-5) for name in NAMES])
    return Index(centre, down, sure, spread / spread.sum())


def laid(hand=HAND, starts=(0, 120j, 240j), step=30, turn=1, corners=(TOP_LEFT,), last=(TOP_LEFT, BOTTOM_RIGHT)):
    found = []
    for start, row in zip(starts, map(str.split, hand.split("/")), strict=True):
        for at, name in enumerate(row):
            for offset, way in () if name == "-" else last if at == len(row) - 1 else corners:
                found.append(index((start + at * step + offset) * turn, 22j * way * turn, **{name: 1}))
    return found
