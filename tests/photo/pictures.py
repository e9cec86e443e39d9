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
