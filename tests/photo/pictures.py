"""Synthetic pictures of laid hands and of whole deals, drawn by tools/photo/fixed_pictures.py."""

import io
import json

import pytest
from PIL import Image

from club.photo import is_installed
from tests.dealing import ROOT

if not is_installed():
    pytest.skip("photographs were not tested: onnxruntime is not installed", allow_module_level=True)

FOLDER = ROOT / "tests/data/photos"
HANDS = {name.removesuffix(".jpg"): hand for name, hand in json.loads((FOLDER / "cards.json").read_text()).items()}
# Each deal's hands: the nearest first, and then clockwise.
DEALS = {name.removesuffix(".jpg"): hands for name, hands in json.loads((FOLDER / "deals.json").read_text()).items()}


def path_of(name):
    return FOLDER / f"{name}.jpg"


def rows_of(hand):
    return [sorted(row.split()) for row in hand.split("/")]


def saved(picture, kind="JPEG", **options):
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def bare_table():
    return saved(Image.new("RGB", (400, 300), "darkgreen"))


def part_of_the_kill(*hands):
    """Returns a picture of only those hands of "kill", which is quicker to read."""
    boxes = {(1,): (300, 480, 1080, 960), (2, 3): (1080, 150, 2100, 1260)}
    return saved(Image.open(path_of("kill")).crop(boxes[hands]), quality=95)
