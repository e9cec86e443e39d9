"""What a picture shows: a laid hand, or as much of one as can be told, and what to change to get the rest."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from club.photo.cards import faces_among
from club.photo.flat import flattened
from club.photo.indices import Index
from club.photo.laying import LIKELY, SURE, count, is_doubtful, lay, signs
from club.photo.names import ONE_PACK, TWO_PACKS, Seen, named
from engine.cards import HAND_SIZE, Card
from engine.wording.messages import msg, plural


class ReadCard(NamedTuple):
    card: Card
    doubtful: bool


@dataclass(frozen=True)
class Reading:
    """The rows that a picture shows, as far as they can be told."""

    rows: tuple[tuple[ReadCard, ...], ...]  # front, middle and back; they may be short or empty
    trouble: str = ""  # why this is not a hand of 3, 5 and 5, and what to change
    is_table: bool = False  # it has several hands

    @property
    def hand(self) -> str:
        """The rows in hand notation."""
        return " / ".join(" ".join(str(card) for card, _ in row) for row in self.rows)

    @property
    def doubtful(self) -> list[Card]:
        """The cards that a person should check."""
        return [card for row in self.rows for card, doubtful in row if doubtful]


def read_cards(picture: Image.Image) -> dict[Card, float]:
    """Returns whatever cards the picture shows, each once with its confidence, the surest first."""
    seen = named(faces_among(flattened(picture).indices), ONE_PACK)
    seen.sort(key=lambda card: -card.confidence)
    return {card.card: card.confidence for card in seen if card.card and card.confidence > LIKELY}


def read_hand(picture: Image.Image, deck: Mapping[Card, int] | None = None) -> Reading:
    """Reads a laid hand. Without a deck it tries one pack, then two, and a card that is there twice is doubtful."""
    return hand_among(flattened(picture).indices, deck)


def hand_among(indices: list[Index], deck: Mapping[Card, int] | None) -> Reading:
    """Does the work of `read_hand`, from indices that are already found."""
    faces = faces_among(indices)
    if deck is not None:
        return _reading(named(faces, deck))
    once, twice = named(faces, ONE_PACK), named(faces, TWO_PACKS)
    if not count(once, SURE) < count(twice, SURE) <= HAND_SIZE:
        return _reading(once)
    return _reading(twice, is_twin_doubtful=True)


def _reading(seen: list[Seen], is_twin_doubtful: bool = False) -> Reading:
    laid = lay([card for card in seen if card.card])
    if laid.is_crowded:
        likely = sorted((card.card for card in seen if card.card and card.confidence > LIKELY), reverse=True)
        if len(likely) >= 2 * HAND_SIZE - 3:
            told = msg("saw {n} cards, which is a whole table; read it with --deal", n=len(likely))
            return Reading(((), (), ()), told, is_table=True)
        told = msg(
            "saw {n} cards, where a hand has 13: {cards}; take the picture with one hand alone in it",
            n=len(likely),
            cards=signs(likely),
        )
        return Reading(((), (), ()), told)
    names = [card.card for card in laid.cards if card.card]
    cards = [
        ReadCard(name, is_doubtful(card) or number in laid.unsure or (is_twin_doubtful and names.count(name) > 1))
        for number, (name, card) in enumerate(zip(names, laid.cards, strict=True))
    ]
    rows = tuple(tuple(cards[number] for number in row) for row in laid.rows)
    return Reading(rows, _too_few(names) if len(names) < HAND_SIZE else laid.trouble)


def _too_few(cards: list[Card]) -> str:
    if not cards:
        return msg("saw no cards; take the picture from above, in good light, with the three rows filling it")
    return plural(
        "saw {n} card of 13: {cards}; show a corner of every card, and avoid glare",
        "saw {n} cards of 13: {cards}; show a corner of every card, and avoid glare",
        len(cards),
        cards=signs(sorted(cards, reverse=True)),
    )
