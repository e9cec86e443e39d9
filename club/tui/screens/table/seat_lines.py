"""Draws the seats of the deal in hand, a few lines for each."""

from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len

from club.evening.keyboard.entry_line import EntryLine
from club.evening.keyboard.keyboard import Doubt, Keyboard
from club.evening.table import pictured
from club.evening.table.deal_in_hand import Asking, Entering, Picking, Ready, typed_rows
from club.evening.table.live import LiveTable
from club.language import spoken
from club.tui.widgets.report import error_lines
from club.views import cards
from club.views.text import BLANK, Line, Part, Span, apart, bold, fit, line, soft, water, wrap
from engine import Result, Rules
from engine.cards import NO_MARKS, ROW_SIZES, Hand, Marks, Word
from engine.errors import HandError
from engine.notation.hands import parse_hand
from engine.notation.vocabulary import as_meant
from engine.ranking import read_row
from engine.scoring.scorer import read_hand
from engine.transfers import Feat
from engine.wording.hands import key_name
from engine.wording.labels import FEATS
from engine.wording.messages import msg

_WATER_WIDTH = 6


class Room(NamedTuple):
    """The space that each seat is drawn in."""

    width: int
    size: str  # of a card
    under: int  # how many lines each seat has below its cards: 2, 1 or 0

    @property
    def margin(self) -> int:
        """The width of the column of names."""
        return min(max(self.width - cards.hand_width(self.size) - _WATER_WIDTH, 4), 18)

    @property
    def middle(self) -> int:
        """Which of a card's lines is its middle one."""
        return cards.card_height(self.size) // 2


def current_seat(keyboard: Keyboard) -> str | None:
    """Returns the player whose hand is being typed or asked about, if any."""
    stage = keyboard.table.deal.stage
    if isinstance(stage, Asking):
        return stage.questions[0].player
    if isinstance(stage, Picking):
        pick = keyboard.table.deal.pick
        return pick.player if pick else None
    if isinstance(stage, Ready):
        return keyboard.spare.player if isinstance(keyboard.spare, Doubt) else None
    return keyboard.player


def seat_lines(keyboard: Keyboard, name: str, room: Room) -> list[Line]:
    """Returns one seat's lines. The current seat lies on a band, with its entry line above its cards."""
    deal = keyboard.table.deal
    is_current = name == current_seat(keyboard)
    width = room.width - room.margin
    height = cards.card_height(room.size)
    middle = room.middle
    if isinstance(deal.stage, Ready):
        body = _scored(deal.stage.result, name, room)
    elif isinstance(deal.stage, Entering) and (from_picture := pictured.preview(deal)):
        body = _scored(from_picture, name, room)
    elif isinstance(deal.stage, Asking) and not deal.hidden:  # the places would tell of hidden hands
        body = padded(cards.hand_lines(deal.stage.result, name, room.size), height + 2)[: height + room.under]
    else:
        body = padded(_unscored(keyboard.table, name, is_current, room.size), height + 2)[: height + room.under]
        if is_current and isinstance(deal.stage, Entering):
            entry = entry_line(keyboard.line, min(width, cards.hand_width(room.size) - 1))
            body = [entry, *body[: height + 1]]
            middle = 0
    remarks = [row for p in deal.problems if p.player == name for row in error_lines(p.message, width)]
    if is_current and isinstance(deal.stage, Asking):
        remarks = wrap(msg("? {question} (y/n)", question=deal.stage.questions[0].text), width, "warning bold", "  ")
    if remarks:
        body = [*(row for row in body if row), *remarks]
    has_fate = isinstance(deal.stage, Ready) and room.under > 1  # which tells of the bank and the bet
    role = NO_MARKS if has_fate or not deal.rules.banker.enabled else deal.banking_in_force.marks_for(name)
    lines = _named(Span(name, "accent bold" if is_current else "bold"), body, middle, room, role)
    if not is_current:
        return [line("  ", row) for row in lines]
    return [_on_band(fit(line(Span("▌ ", "accent"), row), room.width)) for row in lines]


def booked_lines(result: Result, room: Room) -> list[Line]:
    """Returns the lines of every seat, for a deal that was booked with no preview."""
    seats = (_named(bold(name), _scored(result, name, room), room.middle, room) for name in result.plays)
    return [line("  ", row) for seat in seats for row in seat]


def _named(name: Span, body: list[Line], at: int, room: Room, role: Marks = NO_MARKS) -> list[Line]:
    """Puts the name beside line `at` of a seat. The bank or a bet goes under it, or after it if there is no room."""
    margin: dict[int, Part] = {at: name}
    if role != NO_MARKS and at + 1 < len(body):
        margin[at + 1] = Span(FEATS[Feat.BANK] if role.bank else msg("bet {times}", times=role.bet), "accent")
    elif role != NO_MARKS:
        sign = "◆" if role.bank else f"×{role.bet}"
        margin[at] = line(fit(name, max(room.margin - 3 - len(sign), 1)), Span(sign, "accent"))
    return [line(fit(margin.get(y, ""), room.margin - 3), " ", row) for y, row in enumerate(body)]


def _scored(result: Result, name: str, room: Room) -> list[Line]:
    height = cards.card_height(room.size)
    body = padded(cards.hand_lines(result, name, room.size), height + 1)
    body[room.middle] = apart(body[room.middle], line(water(result.water[name], "bold"), " "), room.width - room.margin)
    return [*body, cards.fate(result, name)][: height + room.under]


def _unscored(table: LiveTable, name: str, is_current: bool, size: str) -> list[Line]:
    deal = table.deal
    if deal.pictured and name in deal.pictured.hands and not deal.hands[name]:
        return list(_typed(deal.pictured.hands[name], deal.rules, size, spoken()))
    if name in deal.phones.asleep and not deal.hands[name]:
        return [*cards.face_down(size), line(soft(msg("sealed until its phone is back")))]
    if name not in deal.hidden or (is_current and deal.hands[name]):
        lines = list(_typed(deal.hands[name], deal.rules, size, spoken()))
        awaits_phone = name in table.on_phones and not deal.hands[name]
        return [*lines[:-1], line(soft(msg("to come from a phone")))] if awaits_phone else lines
    face = [cards.without_cards(Word.ESCAPE)] if deal.hidden[name] == Word.ESCAPE else cards.face_down(size)
    how = soft(msg(" · typing replaces it, and Ctrl+U drops it")) if is_current else ""
    return [*face, line(Span(msg("✓ from a phone"), "gain"), how)]


def padded(lines: list[Line], height: int) -> list[Line]:
    """Adds blank lines, up to `height`."""
    return [*lines, *(BLANK for _ in range(height - len(lines)))]


def _on_band(text: Line) -> Line:
    return tuple(span._replace(style=f"band {span.style}") for span in text)


def entry_line(entry: EntryLine, width: int) -> Line:
    """Returns what is being typed, scrolled to show the cursor. Keys of the Thai layout show as their cards."""
    text = entry.text if ":" in entry.text else as_meant(entry.text)
    before = text[: entry.cursor]
    after = text[entry.cursor :] + " "
    while cell_len(before) > max(width - 3, 1):
        before = "…" + before[max(2, len(before) - 2 * width) :]
    under = next(at for at in range(1, len(after) + 1) if cell_len(after[:at]))
    shown = fit(line(before, Span(after[:under], "cursor"), after[under:]), width)
    return tuple(span._replace(style=f"field {span.style}") for span in shown)


@lru_cache(maxsize=64)
def _typed(text: str, rules: Rules, size: str, language: str) -> tuple[Line, ...]:
    """Returns the cards typed so far, with each whole row named. `language` only keeps the cache apart."""
    with suppress(HandError):
        play = parse_hand(text)
        if isinstance(play, Hand):
            return *cards.card_lines(play.rows, size), _reading(play, rules, size)
        if play is not Word.STAYED:
            return (cards.without_cards(play),)
    rows = typed_rows(text)
    labels: list[Part] = []
    for row, places in zip(rows, ROW_SIZES, strict=False):
        labels.append(cards.row_label(row, read_row(row, rules.order), size) if len(row.cards) == places else "")
    return *cards.card_lines(rows, size), cards.under_rows(labels, size) if any(labels) else BLANK


def _reading(hand: Hand, rules: Rules, size: str) -> Line:
    reading = read_hand(hand, rules)
    if reading.special:  # its rows are not compared
        return line(Span("✦ ", "accent"), Span(key_name(reading.special), "accent bold"))
    named = [cards.row_label(row, strength, size) for row, strength in zip(hand.rows, reading.rows, strict=True)]
    labels = cards.under_rows(named, size)
    return line(labels, Span(FEATS[Feat.FOUL], "warning bold")) if reading.foul else labels
