"""Hands as cards, with each row's name under it. A `size` is tight, small, medium or tall."""

from collections.abc import Sequence
from itertools import zip_longest

from club.domain.reports.audit import marks_in_force
from club.views.text import BLANK, Line, Part, Span, cells, fit, line, soft
from engine import Result
from engine.cards import ROW_SIZES, SUIT_SIGNS, Card, Hand, Play, Row, Water, Word, word_of
from engine.ranking import Category, Strength
from engine.transfers import Feat
from engine.wording.hands import key_name, place_name, rank_sign, row_name
from engine.wording.labels import FEATS
from engine.wording.messages import joined, msg

ROW_GAP = "   "
# How a card is drawn, by size: its lines, given the rank and the suit.
_FACES = {
    "tight": ("{rank}{suit}",),
    "small": ("{rank:>2}{suit:1}",),
    "medium": ("{rank:<3}", "  {suit:1}"),
    "tall": ("{rank:<5}", "  {suit:1}  ", "{rank:>5}"),
}
_WIDTHS = {"tight": 3, "small": 4, "medium": 4, "tall": 6}  # with the gap after it


def hand_width(size: str) -> int:
    """Returns the cells that thirteen cards take, with the gaps between their rows."""
    return sum(ROW_SIZES) * _WIDTHS[size] + 2 * len(ROW_GAP)


def card_width(size: str) -> int:
    """Returns the cells that a card takes, with the gap after it."""
    return _WIDTHS[size]


def card_height(size: str) -> int:
    return len(_FACES[size])


def card_style(card: Card, marked: bool = False) -> str:
    """Returns a card's style. `marked` says that its row is marked `f`."""
    if card.suit in ("h", "d"):
        return "card red"
    return "card suited" if marked and not card.suit else "card"


def face(card: Card | None, marked: bool, size: str) -> tuple[Span, ...]:
    """Draws a card, as a span for each of its lines. None is a place with no card yet."""
    if card:
        rank, suit = rank_sign(card.rank), SUIT_SIGNS.get(card.suit, "")
    elif card_height(size) == 1:
        rank, suit = "·", ""
    else:
        rank, suit = "", "·"
    style = card_style(card, marked) if card else "slot"
    return tuple(Span(pattern.format(rank=rank, suit=suit).ljust(2), style) for pattern in _FACES[size])


def card_lines(rows: Sequence[Row], size: str) -> list[Line]:
    """Draws a hand's three rows side by side. A short row shows its empty places; a long one ends in a warning."""
    lines: list[list[Part]] = [[] for _ in _FACES[size]]
    for row, places, gap in zip(rows or [Row.of(())] * 3, ROW_SIZES, (ROW_GAP, ROW_GAP, ""), strict=True):
        for _, card in zip_longest(range(places), row.shown[:places]):
            for parts, span in zip(lines, face(card, row.marked, size), strict=True):
                parts += [span, " " * (_WIDTHS[size] - len(span.text))]
        for parts in lines:
            parts.append(Span("+".ljust(len(gap)), "error bold") if len(row.cards) > places else gap)
    return [line(*parts) for parts in lines]


def face_down(size: str) -> tuple[Line, ...]:
    """Draws the backs of thirteen cards."""
    back = Span("▒" * (_WIDTHS[size] - 1), "back")
    rows = (line(*(line(back, " ") for _ in range(places)), ROW_GAP) for places in ROW_SIZES)
    return (line(*rows)[:-1],) * card_height(size)


def under_rows(labels: Sequence[Part], size: str) -> Line:
    """Sets three labels so that each stands under its row."""
    widths = (3 * _WIDTHS[size] + len(ROW_GAP), 5 * _WIDTHS[size] + len(ROW_GAP), 5 * _WIDTHS[size])
    return line(*(fit(label, width) for label, width in zip(labels, widths, strict=True)))


def row_label(row: Row, strength: Strength | None, size: str, place: int | None = None) -> Line:
    """Draws a row's name, after its place at the table if that is given.

    A row that is marked `f` has no suits to show, so a bracket ties it together and says so in words.
    """
    ranked = line(Span(place_name(place), "accent" if place == 1 else ""), " ") if place else BLANK
    if not row.marked:
        return line(ranked, soft(row_name(strength))) if strength else BLANK
    is_flush = strength and strength.category in (Category.FLUSH, Category.STRAIGHT_FLUSH)
    name = Span(row_name(strength) if strength and is_flush else msg("one suit"), "flush")
    spare = len(row.cards) * _WIDTHS[size] - 1 - cells(line(ranked, name)) - len("╰  ╯")
    if spare < 0:
        return line(ranked, name)
    return line(
        Span("╰" + "─" * (spare // 2) + " ", "flush"),
        ranked,
        name,
        Span(" " + "─" * (spare - spare // 2) + "╯", "flush"),
    )


def without_cards(play: Play) -> Line:
    """Draws a play that is no hand: water alone, or a word such as `escape`."""
    if isinstance(play, Water):
        return line(Span(msg("{water} water, unverified", water=str(play)), "warning"))
    if play is Word.STAYED:
        return line(soft(msg("stayed")))
    return line(Span(FEATS[Feat(word_of(play) or "")], "warning"))


def hand_lines(result: Result, name: str, size: str) -> list[Line]:
    """Draws a seat of a scored deal: its cards, and then each row's place and name."""
    play = result.plays[name]
    reading = result.readings.get(name)
    if not isinstance(play, Hand):
        return [without_cards(play)]
    labels = [
        row_label(row, reading.rows[at] if reading else None, size, result.places(at).get(name))
        for at, row in enumerate(play.rows)
    ]
    return [*card_lines(play.rows, size), under_rows(labels, size)]


def fate(result: Result, name: str) -> Line:
    """Draws a player's marks that counted, and then their kill, special, foul or sweeps."""
    marks = [line(Span(mark, "accent bold")) for mark in marks_in_force(result, name)]
    told = BLANK
    for item in filter(None, [*marks, _feats(result, name)]):
        told = line(told, soft(" · "), item) if told else item
    return told


def _feats(result: Result, name: str) -> Line:
    mine = {event.feat: event.detail for event in result.events if event.player == name}
    if Feat.KILL in mine:
        return line(Span(msg(" ★ KILL ★ "), "kill"), " ", Span(msg("sweeps the whole table"), "accent"))
    if Feat.SPECIAL in mine:
        return line(Span(msg(" ✦ {special} ", special=key_name(mine[Feat.SPECIAL])), "kill"))
    if Feat.FOUL in mine:
        return line(Span(FEATS[Feat.FOUL], "warning bold"))
    if Feat.SWEPT_BY_ALL in mine:
        return line(Span(FEATS[Feat.SWEPT_BY_ALL], "loss bold"))
    sweeps = [event for event in result.events if event.feat is Feat.SWEEP]
    parts: list[Part] = []
    if swept := [event.detail for event in sweeps if event.player == name]:
        parts += [Span(msg("sweeps {players}", players=joined(swept)), "gain"), "  "]
    if by := [event.player for event in sweeps if event.detail == name]:
        parts.append(Span(msg("swept by {players}", players=joined(by)), "loss"))
    return line(*parts)
