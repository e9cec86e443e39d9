"""Groups corner indices into cards. A card shows one, two or four."""

from dataclasses import dataclass
from itertools import combinations
from statistics import median

import numpy as np

from club.photo.indices import CARDS, Floats, Index
from engine.cards import Card

# From an index to the one in the opposite corner: so many of its lengths to the right, and so many down.
_USUAL_DIAGONAL = 2.5 + 3.3j
_SLACK = 0.3  # of the diagonal, for a slanted view


@dataclass(frozen=True)
class Face:
    """What seems to be a card: where it lies, and which it may be."""

    centre: complex
    down: complex  # the card's height, from either end to the other
    corner: complex  # where its clearest index is
    sure: float  # that it is a card at all
    odds: Floats  # of each of CARDS, summing to 1

    @property
    def likeliest(self) -> Card:
        """The card that it looks most like."""
        return CARDS[self.odds.argmax()]


def faces_among(indices: list[Index]) -> list[Face]:
    """Returns the cards that the indices show, each once."""
    sure = [index for index in indices if index.sure > 0.5]
    pairs = [(a, b) for a, b in combinations(sure, 2) if _are_near(a, b) and a.odds @ b.odds > 0.5]
    diagonal = _diagonal(pairs)
    has_four = (
        sum(_misfit(a, b, diagonal, True) < min(_SLACK / 2, _misfit(a, b, diagonal, False)) for a, b in pairs) > 2
    )
    groups = _grouped(indices, diagonal, has_four)
    places = [_centres(group, diagonal, has_four) for group in groups]
    settled = [centres[0] for centres in places if len(centres) == 1]

    faces = []
    for group, centres in zip(groups, places, strict=True):
        centre = min(centres, key=lambda centre: min((abs(centre - other) for other in settled), default=0))
        faces.append(Face(centre, _down(group) * (diagonal.imag + 1.3), group[0].centre, _sure(group), _odds(group)))
    return faces


def _offset(a: Index, b: Index) -> complex:
    """Where `b` is, with `a` upright: to the right and down, in lengths of an index."""
    down = (a.down + (b.down if _is_parallel(a, b) else -b.down)) / 2
    return (b.centre - a.centre) / down * 1j


def _are_near(a: Index, b: Index) -> bool:
    return abs(a.centre - b.centre) < 10 * abs(a.down)


def _is_parallel(a: Index, b: Index) -> bool:
    return (a.down / b.down).real > 0


def _diagonal(pairs: list[tuple[Index, Index]]) -> complex:
    """Returns the step between a card's opposite indices. Packs differ, so it is measured on cards that show both."""
    offsets = [_offset(a, b) for a, b in pairs if abs(a.down / b.down + 1) < 0.5]
    likely = [offset for offset in offsets if 1 < offset.imag < 6.5 and 0.4 < offset.real / offset.imag < 1.3]
    if not likely:
        return _USUAL_DIAGONAL
    return complex(median(offset.real for offset in likely), median(offset.imag for offset in likely))


def _misfit(a: Index, b: Index, diagonal: complex, has_four: bool) -> float:
    """How far the two are from being corners of one card, in diagonals."""
    if _is_parallel(a, b):
        corners = [complex(diagonal.real), complex(-diagonal.real)] if has_four else []
    else:
        corners = [diagonal, -diagonal.conjugate(), diagonal.imag * 1j] if has_four else [diagonal]
    if not corners or abs((a.down / b.down) ** 2 - 1) > 1.1:
        return 1
    return min(abs(_offset(a, b) - corner) for corner in corners) / abs(diagonal)


def _grouped(indices: list[Index], diagonal: complex, has_four: bool) -> list[list[Index]]:
    """Groups the indices by card. Each joins the one that it fits best, in place and in name."""
    groups: list[list[Index]] = []
    for index in indices:
        fits = []
        for number, group in enumerate(groups):
            if not _are_near(index, group[0]):
                continue
            misfit = max(_misfit(index, other, diagonal, has_four) for other in group)
            alike = float(index.odds @ group[0].odds)
            is_another_corner = all(abs(index.centre - other.centre) > abs(other.down) for other in group)
            if is_another_corner and (misfit < _SLACK and alike > 0.02):
                fits.append((misfit - alike, number))
        if fits:
            groups[min(fits)[1]].append(index)
        else:
            groups.append([index])

    # Opposite corners that were read as two cards are still one, since they have one middle.
    for one, other in combinations([group for group in groups if len(group) == 1], 2):
        if len(one) == len(other) == 1 and _misfit(one[0], other[0], diagonal, False) < _SLACK / 3:
            one.append(other.pop())
    return [group for group in groups if group]


def _centres(group: list[Index], diagonal: complex, has_four: bool) -> list[complex]:
    """Where the card's middle is. With four indices a card, one edge alone could be the left or the right."""
    first = group[0]
    if any(abs(_offset(first, other).real) > diagonal.real / 2 for other in group):
        a, b = max(combinations(group, 2), key=lambda pair: abs(pair[0].centre - pair[1].centre))
        return [(a.centre + b.centre + (a.down + b.down) * diagonal.imag / 2) / 2]
    halves = [diagonal / 2, -diagonal.conjugate() / 2] if has_four else [diagonal / 2]
    return [first.centre + half * _down(group) / 1j for half in halves]


def _down(group: list[Index]) -> complex:
    return sum(index.down if _is_parallel(index, group[0]) else -index.down for index in group) / len(group)


def _odds(group: list[Index]) -> Floats:
    """Returns the odds of each card. Corners blur alike, so two that agree are less than twice the evidence."""
    shares = np.array([index.sure for index in group]) / max(index.sure for index in group)
    joint = np.prod(
        [index.odds**share for index, share in zip(group, shares / shares.sum() ** 0.6, strict=True)], axis=0
    )
    return np.asarray(joint / joint.sum())


def _sure(group: list[Index]) -> float:
    return 1 - float(np.prod([1 - index.sure for index in group]))
