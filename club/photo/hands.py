"""Which cards belong to which hand, and in what order the hands lie round the table. It sees only where they are."""

from cmath import phase
from collections.abc import Sequence
from math import tau

import numpy as np

from club.photo.indices import Floats
from club.photo.rows import gaps
from engine.cards import HAND_SIZE

_WIDEST_GAP = 2.0  # within a hand, in cards' heights
_MOST_IN_ONE = 16  # More cards than these are two hands, or parts of two.


def find_hands(centres: Sequence[complex], downs: Sequence[complex]) -> list[list[int]]:
    """Parts the cards, by their numbers, at the widest gaps that leave about 13 together. A stray card is alone."""
    return _parted(list(range(len(centres))), gaps(centres, downs)) if centres else []


def _parted(cards: list[int], between: Floats) -> list[list[int]]:
    links = _shortest_tree(cards, between)
    beyond = {card: {card} for card in cards}
    for card, parent in reversed(links):
        beyond[parent] |= beyond[card]

    def merit(link: tuple[int, int]) -> float:
        sides = len(beyond[link[0]]), len(cards) - len(beyond[link[0]])
        off = min(abs(side - HAND_SIZE * max(1, round(side / HAND_SIZE))) for side in sides)
        return float(between[link]) - 0.2 * min(off, 4)

    cuts = [link for link in links if between[link] > _WIDEST_GAP] or (links if len(cards) > _MOST_IN_ONE else [])
    if not cuts:
        return [cards]
    side = beyond[max(cuts, key=merit)[0]]
    return _parted(sorted(side), between) + _parted(sorted(set(cards) - side), between)


def _shortest_tree(cards: list[int], between: Floats) -> list[tuple[int, int]]:
    """Links each card but the first to an earlier one, by the least gaps in all (Prim)."""
    inside, outside, links = cards[:1], cards[1:], []
    while outside:
        new, old = divmod(int(between[np.ix_(outside, inside)].argmin()), len(inside))
        links.append((outside[new], inside[old]))
        inside.append(outside.pop(new))
    return links


def round_the_table(centres: Sequence[complex], near: complex) -> list[int]:
    """Orders the hands, by their numbers: the one on the `near` side first, and then clockwise."""
    middle = sum(centres) / max(1, len(centres))
    angles = [phase((centre - middle) / near) for centre in centres]
    first = min(angles, key=abs, default=0)
    return sorted(range(len(centres)), key=lambda hand: (angles[hand] - first) % tau)
