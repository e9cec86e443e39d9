"""Keys at the preview of a scored deal. Enter books it, and anything else is typed on a spare line."""

from collections.abc import Container

from club.evening.keyboard import seat_line, typed_lines, typed_words
from club.evening.keyboard.cursor import Cursor, Doubt
from club.evening.keyboard.entry_line import EntryLine
from club.evening.keyboard.held_keys import Place
from club.evening.keyboard.outcomes import Key, Outcome
from club.evening.keyboard.typed_lines import HandLine, NoteLine
from club.evening.phones.sent_hands import escapers
from club.evening.table.deal_in_hand import is_whole
from engine import Refusal
from engine.notation.keyboards import tidy
from engine.wording.messages import msg


def edit(cursor: Cursor, spare: EntryLine, key: str) -> Outcome:
    """Edits the spare line. While that is empty, Backspace and the like go back to the hand."""
    if (edited := spare.edited(key)) is None:
        return Key.NOT_MINE
    if len(key) > 1 and not spare.text:
        cursor.go_to(cursor.player)
        return seat_line.edit(cursor, key)
    cursor.spare = edited
    return Key.TAKEN


def enter(cursor: Cursor, text: str, commands: Container[str]) -> Outcome:
    """Books the deal, or acts on the spare line's command, note or hand."""
    hour, after = typed_words.split_hour(text)
    if command := typed_words.command_in(after, commands):
        cursor.spare = EntryLine(hour, len(hour))
        return command
    if ":" not in text and tidy(text)[:1] in ("y", "n") and not is_whole(text):
        text = text[1:]  # the answer to a question that never came
    if not text.strip():
        cursor.table.book()
        return cursor.held.arrive(Place.NEXT_DEAL)
    line = typed_lines.read_line(text, cursor.table.deal.seats)
    if isinstance(line, HandLine):
        return _enter_hand(cursor, line)
    if isinstance(line, NoteLine):
        cursor.table.note(line.text)
    cursor.spare = EntryLine()
    return Key.TAKEN


def _enter_hand(cursor: Cursor, line: HandLine) -> Outcome:
    deal = cursor.table.deal
    if line.player and deal.has_escape:  # the other lines of a deal with an escape
        return cursor.submit({line.player: line.text})
    if escapers(deal):  # a phone's escape came while the scorer was looking at the cards
        return cursor.submit({cursor.player: line.text})
    if not is_whole(line.text):
        raise Refusal(msg("that is not a whole hand; mend it, or press Esc and then Enter to book this deal"))
    if player := typed_lines.nearest_hand(line.text, deal):
        cursor.spare = Doubt(line, player)
        cursor.held.stop(Place.SECOND_SEAT)
        return Key.TAKEN
    return book_and_go_on(cursor, line)


def book_and_go_on(cursor: Cursor, line: HandLine) -> Outcome:
    """Books the deal, whose Enter was forgotten, and enters this hand as the next deal's first."""
    cursor.table.book()
    deal = cursor.table.deal
    player = line.player if line.player and line.player in deal.seats else cursor.player
    if cursor.held.place == Place.SECOND_SEAT:
        cursor.held.place = next((name for name in deal.waiting if name != player), Place.PREVIEW)
    return cursor.submit({player: line.text})
