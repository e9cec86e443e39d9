"""What a picture shows: a laid hand, or as much of one as can be told, and what to change to get the rest."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from club.photo.cards import Seen, cards_among
from club.photo.indices import CARDS, Index, find_indices
from club.photo.rows import find_rows, neighbours
from engine.cards import HAND_SIZE, Card
from engine.wording.messages import joined, msg, plural

ONE_PACK = dict.fromkeys(CARDS, 1)
TWO_PACKS = dict.fromkeys(CARDS, 2)

_LIKELY = 0.5  # a card that is listed
_POSSIBLE = 0.2  # one that may fill a hand's last places
_SURE = 0.85  # one that is not marked


class ReadCard(NamedTuple):
    card: Card
    doubtful: bool


@dataclass(frozen=True)
class Reading:
    """The rows that a picture shows, as far as they can be told."""

    rows: tuple[tuple[ReadCard, ...], ...]  # front, middle and back; they may be short or empty
    trouble: str = ""  # why this is not a hand of 3, 5 and 5, and what to change

    @property
    def hand(self) -> str:
        """The rows in hand notation."""
        return " / ".join(" ".join(str(card) for card, _ in row) for row in self.rows)

    @property
    def doubtful(self) -> list[Card]:
        """The cards that a person should check."""
        return [card for row in self.rows for card, doubtful in row if doubtful]


def read_cards(picture: Image.Image) -> list[Seen]:
    """Returns whatever cards the picture shows, each once, the surest first."""
    return [seen for seen in cards_among(find_indices(picture), ONE_PACK) if seen.confidence > _LIKELY]


def read_hand(picture: Image.Image, deck: Mapping[Card, int] | None = None) -> Reading:
    """Reads a laid hand. Without a deck it tries one pack, then two, and a card that is there twice is doubtful."""
    return hand_among(find_indices(picture), deck)


def hand_among(indices: list[Index], deck: Mapping[Card, int] | None) -> Reading:
    """Does the work of `read_hand`, from indices that are already found."""
    if deck is not None:
        return _laid(cards_among(indices, deck))
    once, twice = cards_among(indices, ONE_PACK), cards_among(indices, TWO_PACKS)
    if not _count(once, _SURE) < _count(twice, _SURE) <= HAND_SIZE:
        return _laid(once)
    names = [seen.card for seen in twice[:HAND_SIZE]]
    return _laid(twice, frozenset(card for card in names if names.count(card) > 1))


def _count(seen: list[Seen], least: float) -> int:
    return sum(card.confidence > least for card in seen)


def _without_phantoms(seen: list[Seen]) -> list[Seen]:
    """Drops each card that is both unsure and out of line: most likely a court's face, or the tablecloth."""
    sure = _count(seen, _SURE)
    if sure < HAND_SIZE / 2:
        return seen
    beside = neighbours([card.centre for card in seen], [card.down for card in seen])
    trusted = sure if sure <= HAND_SIZE else 0  # with too many, even a sure one must be in line
    return [card for number, card in enumerate(seen) if number < trusted or beside[number, :sure].any()]


def _laid(seen: list[Seen], suspects: frozenset[Card] = frozenset()) -> Reading:
    seen = _without_phantoms(seen)
    if _count(seen, _SURE) > HAND_SIZE:
        told = msg(
            "saw {n} cards, where a hand has 13: {cards}; take the picture with one hand alone in it",
            n=_count(seen, _LIKELY),
            cards=_listed(seen[: _count(seen, _LIKELY)]),
        )
        return Reading(((), (), ()), told)
    cards = seen[: min(HAND_SIZE, _count(seen, _POSSIBLE))]
    if len(cards) < 3:
        return Reading((tuple(ReadCard(card.card, True) for card in cards), (), ()), _too_few(cards))

    found = find_rows([card.centre for card in cards], [card.down for card in cards])
    # If a fourteenth card is nearly as likely, the choice of the others is in doubt.
    spare = seen[HAND_SIZE].confidence if len(seen) > HAND_SIZE else 0
    least = max(_SURE, min(spare + 0.3, cards[-1].confidence))
    doubtful = [
        card.confidence <= least or number in found.unsure or card.card in suspects for number, card in enumerate(cards)
    ]
    rows = tuple(tuple(ReadCard(cards[number].card, doubtful[number]) for number in row) for row in found.rows)
    if len(cards) < HAND_SIZE:
        return Reading(rows, _too_few(cards))
    if found.sizes_seen:
        told = msg(
            "saw 13 cards in rows of {sizes}; lay them as 3, 5 and 5, with a clear gap between the rows",
            sizes=joined(map(str, found.sizes_seen)),
        )
        return Reading(rows, told)
    if not found.is_ordered:
        return Reading(
            rows, msg("saw rows of 3, 5 and 5, but not which is the middle; lay the row of three at one end")
        )
    return Reading(rows)


def _too_few(cards: list[Seen]) -> str:
    if not cards:
        return msg("saw no cards; take the picture from above, in good light, with the three rows filling it")
    return plural(
        "saw {n} card of 13: {cards}; show a corner of every card, and avoid glare",
        "saw {n} cards of 13: {cards}; show a corner of every card, and avoid glare",
        len(cards),
        cards=_listed(cards),
    )


def _listed(cards: list[Seen]) -> str:
    return " ".join(str(card) for card in sorted((seen.card for seen in cards), reverse=True))
