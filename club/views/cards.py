"""Hands as cards, with each row's name under it."""

from collections.abc import Sequence
from functools import lru_cache

from club.views.text import Line, Part, Span, fit, line, soft
from engine import Result
from engine.cards import RANK_LETTERS, ROW_SIZES, SUIT_SIGNS, Card, Hand, Row, Water
from engine.ranking import Strength
from engine.words import place_name, row_name

ROW_GAP = "   "
# How a card is drawn, by size: its lines, given the rank and the suit.
_FACES = {
    "tight": ("{0}{1}",),
    "small": (" {0}{1}",),
    "medium": ("{0}  ", "  {1}"),
    "tall": ("{0}    ", "  {1}  ", "    {0}"),
}


def card_width(size: str) -> int:
    """With the gap after it."""
    return len(_FACES[size][0].format("A", "s")) + 1


def hand_width(size: str) -> int:
    return sum(ROW_SIZES) * card_width(size) + 2 * len(ROW_GAP)


def card_height(size: str) -> int:
    return len(_FACES[size])


@lru_cache(maxsize=1024)
def face(card: Card | None, marked: bool, size: str) -> tuple[Span, ...]:
    """Line by line. None is a place with no card yet."""
    if card is None:
        rank, suit, style = ("·", " ", "slot") if card_height(size) == 1 else (" ", "·", "slot")
    else:
        rank = RANK_LETTERS[card.rank] if card.rank else "★"
        suit = SUIT_SIGNS.get(card.suit, "ƒ" if marked else " ")
        style = "card red" if card.suit in ("h", "d") else "card flush" if marked and not card.suit else "card"
    return tuple(Span(pattern.format(rank, suit), style) for pattern in _FACES[size])


def card_lines(rows: Sequence[Row], size: str) -> list[Line]:
    """A short row shows its empty places; a long one ends in a warning."""
    lines: list[list[Part]] = [[] for _ in _FACES[size]]
    for at, places in enumerate(ROW_SIZES):
        row = rows[at] if rows else Row.of(())
        for card in (*row.cards, *[None] * places)[:places]:
            for parts, span in zip(lines, face(card, row.marked, size), strict=True):
                parts += [span, " "]
        for parts in lines:
            parts[-1] = Span("+", "error bold") if len(row.cards) > places else " "
            parts.append(ROW_GAP if at < 2 else "")
    return [line(*parts) for parts in lines]


def under_rows(labels: Sequence[Part], size: str) -> Line:
    widths = [places * card_width(size) + len(ROW_GAP) * (at < 2) for at, places in enumerate(ROW_SIZES)]
    return line(*(fit(label, width) for label, width in zip(labels, widths, strict=True)))


def row_label(strength: Strength | None, place: int | None = None) -> Line:
    if strength is None:
        return ()
    return line(
        Span(f"{place_name(place)} ", "accent" if place == 1 else "soft") if place else "", soft(row_name(strength))
    )


def hand_lines(result: Result, name: str, size: str) -> list[Line]:
    """A seat of a scored deal: its cards, then each row's place and name."""
    play = result.plays[name]
    if not isinstance(play, Hand):
        told = "water only, unverified" if isinstance(play, Water) else str(play) or "stayed"
        return [line(Span(told, "soft" if told == "stayed" else "warning"))]
    reading = result.readings.get(name)
    labels = [row_label(reading.rows[row] if reading else None, result.places(row).get(name)) for row in range(3)]
    return [*card_lines(play.rows, size), under_rows(labels, size)]
