"""A member of the club."""

from collections.abc import Mapping
from typing import NamedTuple

KITTY_ID = 1


class Player(NamedTuple):
    id: int
    name: str
    retired: bool = False
    merged_into: int | None = None


class Share(NamedTuple):
    """What the books hold under one name."""

    name: str
    nights: int
    balance: Mapping[str, int]  # by currency


class Merger(NamedTuple):
    """What two players hold apart, and would hold as one."""

    gone: Share
    kept: Share
    together: Share


def remaining(players: Mapping[int, Player], player: int) -> Player:
    """Returns the player whom an id stands for now: a merged player's leads to the one who remains."""
    found = players[player]
    while found.merged_into:
        found = players[found.merged_into]
    return found
