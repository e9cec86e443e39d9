"""What a picture of the whole table shows: each hand in its place, and what to change to get what is missing."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from club.photo.cards import Face, faces_among
from club.photo.flat import Flat, flattened
from club.photo.hands import find_hands, round_the_table
from club.photo.laying import LIKELY, SURE, Laid, count, is_doubtful, lay, signs, standing
from club.photo.names import ONE_PACK, TWO_PACKS, Seen, named
from club.photo.rows import gaps
from engine.cards import HAND_SIZE, JOKER, ROW_SIZES, Card
from engine.wording.messages import msg

Point = tuple[float, float]  # fractions of the picture's width and height

_MOST_HANDS = 8
_FEW_TWINS = 2  # So few may be misreadings of one pack.
_PLAIN = 0.38  # the standing of a face that is surely a card, even if the deck has no name for it
_STEEP = 0.6  # radians
_LEAST_CARDS = 3  # Fewer, away from every hand, are strays.


class PlacedCard(NamedTuple):
    """One of a hand's 13 places."""

    card: Card | None  # None for a joker, or a card that was not read
    doubtful: bool
    at: Point | None  # its corner index, if that was seen


_EMPTY = PlacedCard(None, True, None)


@dataclass(frozen=True)
class ReadHand:
    """One hand on the table."""

    rows: tuple[tuple[PlacedCard, ...], ...]  # front, middle and back: always 3, 5 and 5 places
    centre: Point
    outline: tuple[Point, ...] = ()  # four corners round its whole cards; they may be outside the picture

    @property
    def cards(self) -> list[Card]:
        """The cards in the places that are not empty."""
        return [place.card for row in self.rows for place in row if place.card]

    @property
    def hand(self) -> str | None:
        """The rows in hand notation, or None while a place is empty."""
        if len(self.cards) < HAND_SIZE:
            return None
        return " / ".join(" ".join(str(place.card) for place in row) for row in self.rows)

    @property
    def doubtful(self) -> list[Card]:
        """The cards that a person should check."""
        return [place.card for row in self.rows for place in row if place.card and place.doubtful]


@dataclass(frozen=True)
class DealReading:
    """The hands that a picture shows, as far as they can be told."""

    hands: tuple[ReadHand, ...]  # the nearest first, and then clockwise as seen from above
    trouble: str = ""  # what to change; empty if every hand that was seen is whole


def read_deal(picture: Image.Image, deck: Mapping[Card, int] | None) -> DealReading:
    """Reads every hand in a picture, even one alone. Without a deck it takes one pack, or two if it sees many twins."""
    return deal_on(flattened(picture), deck)


def deal_on(table: Flat, deck: Mapping[Card, int] | None) -> DealReading:
    """Does the work of `read_deal`, from indices that are already found."""
    faces = faces_among(table.indices)
    if deck is not None:
        return _dealt(faces, table, deck)
    twins = count(named(faces, TWO_PACKS), SURE) - count(named(faces, ONE_PACK), SURE)
    reading = _dealt(faces, table, TWO_PACKS if twins > _FEW_TWINS else ONE_PACK)
    if reading.trouble and 0 < twins <= _FEW_TWINS:
        return _with_twins_marked(_dealt(faces, table, TWO_PACKS))
    return reading


def _with_twins_marked(reading: DealReading) -> DealReading:
    held = Counter(card for hand in reading.hands for card in hand.cards)

    def marked(place: PlacedCard) -> PlacedCard:
        return place._replace(doubtful=True) if place.card and held[place.card] > 1 else place

    hands = (replace(hand, rows=tuple(tuple(map(marked, row)) for row in hand.rows)) for hand in reading.hands)
    return replace(reading, hands=tuple(hands))


def _dealt(faces: list[Face], table: Flat, deck: Mapping[Card, int]) -> DealReading:
    laid = [lay(cards) for cards in _by_hand(named(faces, deck))]
    laid = [hand for hand in laid if hand.cards]
    if not laid:
        return DealReading(
            (), msg("saw no hands; take the picture from above, in good light, with the cards filling it")
        )
    laid = [laid[number] for number in round_the_table([_middle(hand) for hand in laid], table.near)]

    # Named again, now that no phantom can hold a card's name.
    names = iter(named([card.face for hand in laid for card in hand.cards], deck))
    laid = [replace(hand, cards=[next(names) for _ in hand.cards]) for hand in laid]
    hands = _by_elimination([_placed(hand, table) for hand in laid], deck)
    return DealReading(tuple(hands), _trouble(hands, laid, table, deck))


def _by_hand(seen: list[Seen]) -> list[list[Seen]]:
    """Parts the likely cards into hands, and then gives each of the others to a hand that it lies beside."""
    seen = sorted(seen, key=standing, reverse=True)
    centres, downs = [card.face.centre for card in seen], [card.face.down for card in seen]
    likely = count(seen, _PLAIN)
    hands = [
        hand
        for hand in find_hands(centres[:likely], downs[:likely])
        if count([seen[n] for n in hand], LIKELY) >= _LEAST_CARDS
    ]
    if not hands:
        return []
    between = gaps(centres, downs)
    apart = np.array([between[hand].min(axis=0) for hand in hands])
    for number in range(likely, len(seen)):
        if apart[:, number].min() < 1.5:
            hands[apart[:, number].argmin()].append(number)
    return [[seen[number] for number in hand] for hand in hands]


def _middle(hand: Laid) -> complex:
    return sum(card.face.centre for card in hand.cards) / len(hand.cards)


def _placed(hand: Laid, table: Flat) -> ReadHand:
    places = [
        PlacedCard(card.card, is_doubtful(card) or number in hand.unsure, table.in_picture(card.face.corner))
        for number, card in enumerate(hand.cards)
    ]
    rows = tuple(
        tuple(places[number] for number in row) + (_EMPTY,) * (size - len(row))
        for row, size in zip(hand.rows, ROW_SIZES, strict=True)
    )
    outline = _outline([card.face for card in hand.cards])
    return ReadHand(rows, table.in_picture(_middle(hand)), tuple(map(table.in_picture, outline)))


def _outline(faces: list[Face]) -> list[complex]:
    """A rectangle round the cards, with room at every side for one that was not seen if the hand is short."""
    down = np.sqrt(np.sum([face.down**2 for face in faces]))
    down *= np.median([abs(face.down) for face in faces]) / abs(down)
    corners = np.array(
        [face.centre + face.down * complex(y, x) for face in faces for x in (-0.36, 0.36) for y in (-0.5, 0.5)]
    )
    corners /= down
    margin = 0.25 if len(faces) == HAND_SIZE else 1.1
    top, foot = corners.real.min() - margin, corners.real.max() + margin
    right, left = corners.imag.min() - margin, corners.imag.max() + margin
    return [down * complex(*corner) for corner in ((top, left), (top, right), (foot, right), (foot, left))]


def _by_elimination(hands: list[ReadHand], deck: Mapping[Card, int]) -> list[ReadHand]:
    """Fills the empty places, if the whole deck was dealt and what is left of it can lie only one way."""
    left = list((Counter(deck) - Counter(card for hand in hands for card in hand.cards)).elements())
    short = [row for hand in hands for row in hand.rows if any(place.card is None for place in row)]
    if sum(deck.values()) != HAND_SIZE * len(hands) or len(left) > 2 or (len(short) > 1 and len(set(left)) > 1):
        return hands

    def filled(row: tuple[PlacedCard, ...]) -> tuple[PlacedCard, ...]:
        return tuple(place if place.card else PlacedCard(left.pop(), True, place.at) for place in row)

    return [replace(hand, rows=tuple(map(filled, hand.rows))) for hand in hands]


def _trouble(hands: list[ReadHand], laid: list[Laid], table: Flat, deck: Mapping[Card, int]) -> str:
    """What is wrong with the first hand that is not whole. A phone has no room for more."""
    if len(hands) > _MOST_HANDS:
        return msg("saw {n} hands, where a deal has 8 at most; clear the other cards away", n=len(hands))
    for hand, cards in zip(hands, laid, strict=True):
        if cards.is_crowded:
            told: str = msg("saw more than 13 cards; leave a wide gap round each hand, and clear other cards away")
        else:
            told = cards.trouble if hand.hand else _tell_short(hand, cards, table, deck)
        if told and len(hands) > 1:
            return msg("the hand with {cards}: {problem}", cards=signs(hand.cards[:3]), problem=told)
        if told:
            return told
    return ""


def _tell_short(hand: ReadHand, laid: Laid, table: Flat, deck: Mapping[Card, int]) -> str:
    unnamed = [seen.face for seen in laid.cards if not seen.card]
    if twins := [face.likeliest for face in unnamed if face.sure * face.odds.max() > SURE]:
        return msg("saw {cards} more often than the deck has it; check the cards and the rules", cards=signs(twins[:1]))
    if 0 < HAND_SIZE - len(hand.cards) <= deck.get(JOKER, 0):
        advice = msg("a joker is not read, so enter it yourself; show a corner of every other card")
    elif table.is_dark:
        advice = msg("put more light on the table")
    elif abs(table.tilt) > _STEEP:
        advice = msg("hold the camera more over the table, and show a corner of every card")
    else:
        advice = msg("show a corner of every card, avoid glare, and let the cards fill the picture")
    return msg("read {n} of 13 cards; {advice}", n=len(hand.cards), advice=advice)
