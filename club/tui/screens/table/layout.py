"""Shares a terminal's room among the table's panels."""

from typing import NamedTuple

from club.tui.screens.table.seat_lines import Room
from club.views.cards import card_height, hand_width

_SIDE = 46  # the width of the last deals, as in club.tcss
_FRAME = 4  # the width of a panel's border and padding
_LOWEST_CHART = 8  # lines


class Layout(NamedTuple):
    room: Room  # for each seat
    most_lines: int  # of the deal in hand
    has_side: bool  # whether the totals and the last deals fit beside it
    has_chart: bool  # whether the chart fits underneath


def lay_out(width: int, height: int, seats: int, players: int) -> Layout:
    """Chooses the largest cards that fit, and then the panels that there is still room for."""
    roomy = hand_width("tall") + 20  # with a name and its water
    has_side = width >= roomy + _SIDE and height >= players + 3 + _LOWEST_CHART
    main = width - _SIDE if has_side else width
    inside = height - 3  # less the deal's frame and status
    spare = inside if has_side else inside - (players + 2)  # less the totals
    if main >= roomy and spare >= seats * (card_height("tall") + 2):
        room = Room(main - _FRAME, "tall", 2)
    else:
        under = (inside if has_side else inside - min(players + 2, seats + 3)) // seats - 1
        room = Room(main - _FRAME, "small" if main >= 76 else "tight", max(min(under, 2), 0))
    has_chart = spare - seats * (card_height(room.size) + room.under) >= _LOWEST_CHART
    return Layout(room, max(height - 6, 4), has_side, has_chart)
