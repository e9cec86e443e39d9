"""Names the cards together, so that none is there more often than the deck has it."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from club.photo.cards import Face
from club.photo.indices import CARDS, Floats
from engine.cards import Card

ONE_PACK = dict.fromkeys(CARDS, 1)
TWO_PACKS = dict.fromkeys(CARDS, 2)

_LEAST = 0.01  # A face has no name rather than one less likely than this.


@dataclass(frozen=True)
class Seen:
    """A face, with the name that the deck leaves it."""

    face: Face
    card: Card | None  # None if the deck has no card left that it could be
    confidence: float  # that it is a card, and this one, by its looks alone
    settled: float  # that the name is right, given what the other faces have taken

    @property
    def is_forced(self) -> bool:
        """Whether it looks more like another card."""
        return self.card != self.face.likeliest


def named(faces: list[Face], deck: Mapping[Card, int]) -> list[Seen]:
    """Gives the faces the names that are likeliest all together. They stay in their order."""
    if not faces:
        return []
    copies = np.repeat(np.arange(len(CARDS)), [deck.get(card, 0) for card in CARDS])
    odds = np.array([face.sure * face.odds for face in faces])
    # A column for each card of the deck, and one for each face to go without.
    costs = -np.log(np.c_[odds[:, copies] + 1e-9, np.full((len(faces), len(faces)), _LEAST)])
    chosen = cheapest_pairing(costs)

    # What it would cost a face to take each other card, with the face that has that card taking this one's.
    own = costs[np.arange(len(faces)), chosen]
    dearer = costs - own[:, None]
    dearer[:, chosen] += costs[:, chosen].T - own
    seen = []
    for face, column, chances in zip(faces, chosen, np.exp(-dearer), strict=True):
        if column >= len(copies):
            seen.append(Seen(face, None, 0, 0))
            continue
        rivals = np.zeros(len(CARDS))
        np.maximum.at(rivals, copies, chances[: len(copies)])
        name, settled = copies[column], 1 / (rivals.sum() + chances[len(copies) :].max())
        seen.append(Seen(face, CARDS[name], face.sure * float(face.odds[name]), float(settled)))
    return seen


def cheapest_pairing(costs: Floats) -> NDArray[np.intp]:
    """Returns a column for each row, none twice, at the least cost in all (the Hungarian method)."""
    rows, columns = costs.shape
    price, holder = np.zeros(columns), np.full(columns, -1)
    chosen = np.full(rows, -1, np.intp)
    for new in range(rows):
        # The cheapest way to a free column, where each row on the way gives up its own for the next.
        way, via, is_done = costs[new] - price, np.full(columns, new), np.zeros(columns, bool)
        while (row := holder[column := np.where(is_done, np.inf, way).argmin()]) >= 0:
            is_done[column] = True
            onward = way[column] + costs[row] - price - (costs[row, column] - price[column])
            is_better = (onward < way) & ~is_done
            way[is_better], via[is_better] = onward[is_better], row
        price[is_done] += way[is_done] - way[column]
        while column >= 0:
            holder[column] = row = via[column]
            column, chosen[row] = chosen[row], column
    return chosen
