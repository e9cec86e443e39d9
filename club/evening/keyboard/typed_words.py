"""Keys that mean something else among words: a colon, a tab, a Thai letter, and Enter after a row."""

import re
from collections.abc import Container, Sequence

from club.evening.keyboard.entry_line import EntryLine
from club.evening.keyboard.outcomes import Command
from club.evening.keyboard.typed_lines import HandLine, seated
from club.evening.table.deal_in_hand import DealInHand, is_whole, typed_rows
from club.formats.chats.lines import NEXT_ROW, chat_message, is_unfinished
from club.formats.chats.stamps import is_in_time
from engine.cards import ROW_SIZES
from engine.notation.keyboards import us_keys
from engine.notation.tokens import count_cards, ends_in_label, is_label, tokens_of
from engine.notation.vocabulary import is_thai_writing, may_become_thai_word, thai_as_keys

_TWO_GROUPS = re.compile(r"(?i)[2-9tjqka]{2}f?[ ,/|]+[2-9tjqka]")


def takes_colon(text: str, seats: Sequence[str]) -> bool:
    """Whether a colon is text here: after a name, a row's label or an hour. Otherwise it starts a command."""
    if seated(text, seats) or is_in_time(text) or ends_in_label(text):
        return True
    return bool(text.strip()) and not typed_rows(text) and not is_whole(text)


def split_hour(text: str) -> tuple[str, str]:
    """Splits `22:audit`, which began like a time, into the cards `22` and the command."""
    return (text[:2], text[2:]) if re.match(r"\d\d:", text) else ("", text)


def command_in(text: str, commands: Container[str]) -> Command | None:
    """Returns the command that the text is, if any. The Thai layout's colon is a letter, so only its word can tell."""
    text = text.strip()
    keys = us_keys(text)
    word = keys[1:].partition(" ")[0]
    return Command(word + text[len(word) + 1 :]) if keys.startswith(":") and word in commands else None


def with_key(line: EntryLine, key: str) -> EntryLine | None:
    """Returns the line after a key, or None if that key does not edit.

    In a hand typed in Latin letters, a Thai key is the US key under it, unless it may be part of a word.
    """
    if key == "tab" and chat_message(line.text + " "):  # LINE's export, from a terminal that does not mark pastes
        key = " "
    edited = line.edited(key)
    if not edited or len(key) > 1 or edited.text.isascii() or is_thai_writing(edited.text):
        return edited
    if not key.isascii() and may_become_thai_word(edited.text):
        return edited
    latin = re.sub("[\u0e01-\u0e5b]", "", line.text)
    was_latin = latin == line.text or (may_become_thai_word(line.text) and re.search("[A-Za-z0-9]", latin))
    if was_latin and any(row.cards for row in typed_rows(latin)):
        return edited._replace(text=thai_as_keys(edited.text))
    return edited


def awaiting_rows(line: HandLine, deal: DealInHand) -> str | None:
    """Returns the seat's text if Enter has ended only a name, a label or a row, so that more is to come; else None."""
    if not line.text:
        return "" if line.player and not (deal.hands[line.player] or deal.has_escape or deal.hidden) else None
    *rows, last = line.text.split(NEXT_ROW)
    if is_label(last) and len(rows) < 3:
        return line.text + " "
    return line.text + NEXT_ROW if is_unfinished(line.text) and all(map(_is_whole_row, (*rows, last))) else None


def _is_whole_row(text: str) -> bool:
    return count_cards(tokens_of(text)) in ROW_SIZES and bool(typed_rows(text)) and not _TWO_GROUPS.search(text)
