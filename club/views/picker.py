"""The card picker: the hand so far, above the deck."""

from club.table.picker import Picker
from club.views.cards import ROW_GAP, card_height, face, row_label, under_rows
from club.views.text import BLANK, Line, Part, Span, cells, fit, line, soft
from engine.cards import ROW_NAMES, Row
from engine.ranking import read_row
from engine.scoring import read_hand
from engine.words import key_name

_PLACES = (range(3), range(3, 8), range(8, 13))


def picker_lines(picker: Picker, width: int, height: int) -> list[Line]:
    size = "tall" if width >= 90 and height >= 28 else "medium" if height >= 6 + 3 * len(picker.grid) else "small"
    lines = [under_rows([soft(name) for name in ROW_NAMES], size), *_hand(picker, size), BLANK, _verdict(picker)]
    for y, row in enumerate(picker.grid):
        lines.append(BLANK)
        for at in range(card_height(size)):
            parts: list[Part] = []
            for x, card in enumerate(row):
                text, style, _ = face(card, False, size)[at]
                style = style if picker.is_free(card) else "slot"
                here = card == picker.under_cursor
                edges = "[]" if here and at == card_height(size) // 2 else "  "
                parts += [
                    Span(edges[0], "accent bold"),
                    Span(text, "kill" if here and style != "slot" else style, f"card:{x}:{y}"),
                ]
                parts.append(Span(edges[1], "accent bold"))
            lines.append(line(*parts))
    widest = max(map(cells, lines))
    return [
        fit(fit(row, widest, "^" if at < 4 + card_height(size) else "<"), width, "^") for at, row in enumerate(lines)
    ]


def _hand(picker: Picker, size: str) -> list[Line]:
    following = picker.laid.index(None) if None in picker.laid else None
    lines = []
    for at in range(card_height(size)):
        parts: list[Part] = []
        for places in _PLACES:
            for place in places:
                text, style, _ = face(picker.laid[place], False, size)[at]
                parts += [Span(text.replace("·", "▾") if place == following else text, style, f"laid:{place}"), " "]
            parts.append(ROW_GAP)
        lines.append(line(*parts[:-1]))
    rows = [[card for card in map(picker.laid.__getitem__, places) if card] for places in _PLACES]
    whole = [len(row) == len(places) for row, places in zip(rows, _PLACES, strict=True)]
    names = [row_label(read_row(Row.of(rows[at]), picker.rules.rows.wheel) if whole[at] else None) for at in range(3)]
    return [*lines, under_rows(names, size)]


def _verdict(picker: Picker) -> Line:
    if not (hand := picker.hand):
        return line(soft("Pick front, middle, then back. Pick a card again to take it back."))
    reading = read_hand(hand, picker.rules)
    flag = f"{key_name(reading.special)}!  " if reading.special else "As laid, this is a foul.  " * reading.foul
    return line(Span(flag, "warning bold"), Span(" Enter ", "key", "enter"), " hands it in")
