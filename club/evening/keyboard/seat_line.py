"""Keys and pastes at a seat, while the deal's hands are being entered."""

from collections.abc import Container

from club.evening.keyboard import typed_lines, typed_words
from club.evening.keyboard.cursor import Cursor
from club.evening.keyboard.entry_line import EntryLine
from club.evening.keyboard.outcomes import Command, Key, Outcome
from club.evening.keyboard.typed_lines import HandLine, NoteLine
from club.evening.table.deal_in_hand import Entering
from engine import Refusal
from engine.wording.messages import msg


def edit(cursor: Cursor, key: str) -> Outcome:
    """Edits the seat's text. In an empty seat, Ctrl+U discards its phone's hand, and ← or ⌫ takes up its picture's."""
    line, deal = cursor.line, cursor.table.deal
    if key == "ctrl+u" and not line.text:
        cursor.table.discard(cursor.player)
    elif key in ("left", "backspace") and not line.text and deal.pictured and cursor.player not in deal.face_down:
        text = deal.pictured.hands.get(cursor.player, "")
        line = EntryLine(text, len(text))
    edited = typed_words.with_key(line, key)
    if edited is None:
        return Key.NOT_MINE
    cursor.write(edited)
    return Key.TAKEN


def enter(cursor: Cursor, commands: Container[str]) -> Outcome:
    """Acts on the seat's text, which is a command, a note, some rows of a hand, the bank, or a whole hand."""
    table, text, deal = cursor.table, cursor.line.text, cursor.table.deal
    hour, after = typed_words.split_hour(text)
    if command := typed_words.command_in(after, commands):
        table.write(cursor.player, hour)
        return command
    line = typed_lines.read_line(text, deal.seats)
    if not isinstance(line, HandLine) or line.player:
        table.write(cursor.player, "")
    if isinstance(line, NoteLine):
        return Command(f"note {line.text}")
    if line:
        if (begun := typed_words.awaiting_rows(line, table.deal)) is not None:
            table.write(line.player or cursor.player, begun)
            cursor.move(line.player or cursor.player)
            return Key.TAKEN
        if typed_lines.is_banking(line.text, deal):
            table.write(cursor.player, "")
            table.bank(deal.banking.as_typed({line.player or cursor.player: line.text}, table.number))
            return Key.TAKEN
        if line.text:
            return cursor.submit({line.player or cursor.player: line.text})
    if deal.pictured and not deal.has_escape:
        table.agree_to_picture()
        return Key.TAKEN
    may_be_empty = deal.has_escape or (deal.hidden and not deal.waiting)
    return cursor.submit({cursor.player: ""}) if may_be_empty else Key.TAKEN


def paste(cursor: Cursor, text: str) -> None:
    """Puts pasted text in the cursor's seat, or a pasted deal in its seats. Raises `Refusal`."""
    deal = cursor.table.deal
    if len(text) > typed_lines.MAX_PASTE:
        raise Refusal(msg("that is too long to be a deal, so nothing was pasted"))
    if not isinstance(deal.stage, Entering):
        raise Refusal(msg("nothing was pasted: book this deal first, or ↑↓ to the hand that it changes"))
    if not any(mark in text for mark in "\r\n:："):
        cursor.write(cursor.line.inserted(text.replace("\t", " ")))
        return
    hands, notes = typed_lines.read_paste(text, deal, cursor.player)
    for note in notes:
        cursor.table.note(note)
    if hands:
        held = cursor.held.keys
        cursor.held.keys = []  # a paste does not release them: they wait for a key
        try:
            cursor.submit(hands)
        finally:
            cursor.held.keys = held
