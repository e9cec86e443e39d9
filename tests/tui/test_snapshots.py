"""The main screens, character by character."""

import os
from pathlib import Path

import pytest

from tests.dealing import KILL
from tests.tui.driving import drive

SNAPSHOTS = Path(__file__).with_name("snapshots")


@pytest.mark.parametrize(
    ("name", "keys", "size"),
    [
        ("preview", ["\n".join(KILL) + "\n"], (80, 24)),
        ("large-table", ["AsKd7h 8s8d4c4h2s AhQhJh9h3h\nK98 A7"], (160, 44)),
        ("audit", [":audit 4\n"], (80, 24)),
        ("summary", [["f9"]], (80, 24)),
        ("large-summary", [["f9"]], (120, 30)),
        ("large-season", [":season\n"], (120, 30)),
        ("picker", ["AsKd7h 8s8d4c4h2s AhQhJh9h3h\n", ["f5", "right", "enter"]], (80, 24)),
    ],
)
def test_main_screens(demo, name, keys, size):
    """Set UPDATE_SNAPSHOTS=1 to accept a change."""
    screen = drive(demo, lambda press: press(*keys), size) + "\n"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        (SNAPSHOTS / f"{name}.txt").write_text(screen, "utf-8")
    assert screen == (SNAPSHOTS / f"{name}.txt").read_text("utf-8")
