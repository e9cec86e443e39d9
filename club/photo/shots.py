"""A picture of the table as a live table needs it: a hand or a gap for each seat, and the picture to keep."""

from cmath import phase
from collections.abc import Mapping, Sequence
from math import tau
from typing import NamedTuple

from PIL.Image import Image

from club.photo.deals import Point, ReadHand, read_deal
from club.photo.pictures import evidence
from engine import Refusal
from engine.cards import Card
from engine.wording.messages import msg


class Shot(NamedTuple):
    """A picture of the table, as it was read and as it would be kept."""

    hands: Sequence[ReadHand]  # the nearest first, and then clockwise
    trouble: str
    jpeg: bytes
    box: tuple[float, float, float, float]  # of what is kept, in the picture that was read

    def place(self, point: Point) -> Point:
        """Returns where a point of the picture that was read lies in the one that is kept, as fractions."""
        left, top, right, bottom = self.box
        return round((point[0] - left) / (right - left), 3), round((point[1] - top) / (bottom - top), 3)

    def place_for_name(self, hand: ReadHand) -> Point:
        """Returns the middle of a hand's edge that faces the middle of the table, where a name covers least."""
        corners = [complex(*self.place(corner)) for corner in hand.outline]
        edges = [(one + other) / 2 for one, other in zip(corners, [*corners[1:], corners[0]], strict=True)]
        nearest = min(edges, key=lambda edge: abs(edge - complex(0.5, 0.5)))
        return round(nearest.real, 3), round(nearest.imag, 3)

    def round_the_table(self, seats: int) -> list[ReadHand | None]:
        """Returns a hand or None for each seat. Whoever is missing is taken to sit in the widest gap."""
        if len(self.hands) > seats:
            told = msg(
                "saw {n} hands, and {seats} are playing; clear the other cards away", n=len(self.hands), seats=seats
            )
            raise Refusal(told)
        centres = [complex(*hand.centre) for hand in self.hands]
        middle = sum(centres) / len(centres)
        angles = [phase(centre - middle) for centre in centres]
        gaps = [(after - before) % tau for before, after in zip(angles, [*angles[1:], angles[0]], strict=True)]
        at = gaps.index(max(gaps)) + 1
        return [*self.hands[:at], *[None] * (seats - len(self.hands)), *self.hands[at:]]


def read_shot(picture: Image, deck: Mapping[Card, int]) -> Shot:
    """Reads every hand in a picture. Refuses one that has none, and says what to change."""
    reading = read_deal(picture, deck)
    if not reading.hands:
        raise Refusal(reading.trouble)
    return Shot(reading.hands, reading.trouble, *evidence(picture, reading))
