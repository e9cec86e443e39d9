"""Keys while a question waits: y or n, or the key of one of its options."""

from club.evening.keyboard.cursor import Cursor, Doubt
from club.evening.keyboard.held_keys import Place
from club.evening.keyboard.outcomes import Key, Outcome
from club.evening.keyboard.preview_line import book_and_go_on
from club.evening.table.deal_in_hand import Asking, Ready
from engine.notation.hands import row_end
from engine.notation.keyboards import tidy
from engine.wording.labels import OR
from engine.wording.messages import joined, msg


def yes_or_no(cursor: Cursor, key: str) -> Outcome:
    """Answers the table's question about a row, or whether a hand typed at the preview is a correction."""
    if tidy(key) not in ("y", "n"):
        return _no_answer(cursor, key, msg("answer the question first, with y or n"))
    is_yes = tidy(key) == "y"
    stage = cursor.table.deal.stage
    if not isinstance(stage, Asking):
        assert isinstance(cursor.spare, Doubt)
        return _correct(cursor, cursor.spare) if is_yes else book_and_go_on(cursor, cursor.spare.line)
    if is_yes:
        cursor.table.confirm()
        return _go_on(cursor)
    player, row, _ = stage.questions[0]
    cursor.go_to(player)
    cursor.column = row_end(cursor.line.text, row)
    return Key.TAKEN


def pick(cursor: Cursor, key: str) -> Outcome:
    """Picks an option, such as a suit or the horse's holder.

    Digits and suits are in hands too, so they do not answer in the midst of one that is typed unseen.
    """
    question = cursor.table.deal.pick
    value = question.value_of(key) if question and cursor.strays < 2 else None
    if value is not None:
        cursor.strays = 0
        cursor.table.pick(value)
        return _go_on(cursor)
    if len(key) == 1:
        cursor.strays += 1
    if not question:
        return _no_answer(cursor, key, msg("a phone has yet to answer; :show asks here instead"))
    if cursor.strays > 1:
        return _no_answer(cursor, key, msg("a question is waiting; press Enter or Esc, and then answer it"))
    keys = joined((option.key for option in question.options), OR)
    return _no_answer(cursor, key, msg("answer the question first, with {keys}", keys=keys))


def _correct(cursor: Cursor, doubt: Doubt) -> Outcome:
    if cursor.held.place == Place.SECOND_SEAT:  # they were typed after a correction, so they are for this preview
        cursor.held.place = Place.PREVIEW
    return cursor.submit({doubt.player: doubt.line.text})


def _go_on(cursor: Cursor) -> Outcome:
    """Arrives at the preview, or stops for the next question."""
    if isinstance(cursor.table.deal.stage, Ready):
        return cursor.held.arrive(Place.PREVIEW)
    cursor.held.stop(Place.PREVIEW)
    return Key.TAKEN


def _no_answer(cursor: Cursor, key: str, complaint: str) -> Outcome:
    """Holds a key that was typed past the question."""
    if key == "enter":
        return cursor.held.hold(key) if len(cursor.held.keys) > 1 else Key.TAKEN
    if len(key) > 1:
        return Key.NOT_MINE
    # It stops again, so that a y or an n further on in the same burst is no answer.
    cursor.complaint = complaint
    cursor.held.stop(Place.SECOND_SEAT if isinstance(cursor.spare, Doubt) else Place.PREVIEW)
    return cursor.held.hold(key)
