"""The card picker's widget: the hand so far, above a deck that is as large as the screen allows."""

from dataclasses import replace

from textual import events
from textual.geometry import Region
from textual.message import Message

from club.evening.keyboard import picker as picking
from club.evening.keyboard.picker import PLACES, Picker
from club.tui.widgets.drawn import Drawn
from club.views.cards import (
    ROW_GAP,
    card_height,
    card_style,
    card_width,
    face,
    hand_width,
    row_label,
    under_rows,
)
from club.views.text import BLANK, Line, Part, Span, fit, line, soft
from engine.cards import RANKS, SUIT_SIGNS, Card
from engine.ranking import read_row
from engine.wording.hands import rank_sign, row_title


class Deck(Drawn, can_focus=True):
    """Draws a `Picker`, and turns clicks into picks."""

    class Changed(Message):
        """The cursor moved, or a card was laid or taken back."""

    def __init__(self, picker: Picker) -> None:
        super().__init__()
        self.picker = picker
        self._laid_at: dict[Region, int] = {}
        self._cards_at: dict[Region, tuple[int, int]] = {}

    def change(self, picker: Picker) -> None:
        self.picker = picker
        self._draw()
        self.post_message(self.Changed())

    def on_resize(self) -> None:
        self._draw()

    def on_click(self, event: events.Click) -> None:
        """Picks a card or takes one back. A double click counts once, or it would do both."""
        if event.chain > 1:
            return
        for region, place in list(self._laid_at.items()):
            if region.contains_point(event.offset):
                self.change(picking.take_back(self.picker, place))
        for region, (x, y) in list(self._cards_at.items()):
            if region.contains_point(event.offset):
                self.change(picking.pick(replace(self.picker, x=x, y=y)))

    def _draw(self) -> None:
        width, height = self.size
        if width >= 90 and height >= 26:
            size = "tall"
        elif height >= 19:
            size = "medium"
        else:
            size = "small"
        hand = self._hand(size, max((width - hand_width(size)) // 2, 0))
        self.show([*hand, *self._deck(len(hand), width, height - len(hand))])

    def _hand(self, size: str, left: int) -> list[Line]:
        """Returns the lines of the hand so far, and notes where each place is drawn."""
        picker = self.picker
        self._laid_at = {}
        following = picker.laid.index(None) if None in picker.laid else None
        rows: list[list[Part]] = [[] for _ in range(card_height(size))]
        x = left
        for places in PLACES:
            for place in places:
                self._laid_at[Region(x, 1, card_width(size) - 1, len(rows))] = place
                for parts, span in zip(rows, face(picker.laid[place], False, size), strict=True):
                    parts += [Span(span.text.replace("·", "▾"), "slot accent") if place == following else span, " "]
                x += card_width(size)
            for parts in rows:
                parts.append(ROW_GAP)
            x += len(ROW_GAP)
        names = [
            row_label(row, read_row(row, picker.rules.order), size) if len(row.cards) == len(places) else BLANK
            for row, places in zip(picker.rows, PLACES, strict=True)
        ]
        titles = under_rows([soft(row_title(row)) for row in range(3)], size)
        return [line(" " * left, row) for row in (titles, *(line(*parts) for parts in rows), under_rows(names, size))]

    def _deck(self, top: int, width: int, height: int) -> list[Line]:
        """Returns the lines of the deck, and notes where each card is drawn."""
        picker = self.picker
        self._cards_at = {}
        lines = []
        across, down = max(width // len(RANKS), 3), max(min(height // len(picker.grid), 9), 1)
        left, tall = max((width - across * len(RANKS) + 1) // 2, 0), max(down - 1, 1)
        for y, cards in enumerate(picker.grid):
            if down > 1:
                lines.append(BLANK)
            for x in range(len(cards)):
                self._cards_at[Region(left + x * across, top + len(lines), across - 1, tall)] = x, y
            faces = [self._face(card, across - 1, tall) for card in cards]
            lines += [line(" " * left, *(line(rows[at], " ") for rows in faces)) for at in range(tall)]
        return lines

    def _face(self, card: Card, width: int, height: int) -> list[Line]:
        rank, suit = rank_sign(card.rank), SUIT_SIGNS.get(card.suit, "")
        style = card_style(card) if self.picker.is_free(card) else "slot"
        if card == self.picker.under_cursor:
            style = "kill" if self.picker.is_free(card) else "slot cursor"
            suit = f"[{suit}]" if height > 1 else suit
        rows = ["" for _ in range(height)]
        if height == 1:
            rows[0] = (rank + suit).center(width)
        else:
            rows[0], rows[-1] = rank, rank.rjust(width)
            rows[height // 2] = suit.center(width)
        return [tuple(span._replace(style=style) for span in fit(row, width)) for row in rows]
