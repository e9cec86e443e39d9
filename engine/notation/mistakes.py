"""What to say of a line that cannot be read: the likeliest mistake, its column and its cure."""

import re
from difflib import get_close_matches

from engine.cards import HAND_SIZE, ROW_SIZES
from engine.errors import HandError
from engine.notation.tokens import Kind, Token, text_of
from engine.notation.vocabulary import as_meant
from engine.wording.hands import row_title
from engine.wording.messages import Message, msg, plural

SUIT_ALONE = msg("this suit has no rank; write every card as As, or every card as sA")

_CARD_LETTERS = "tjqkashdcfx"
_STRAY = re.compile(rf"[^02-9{_CARD_LETTERS}*,/| ](?<!1(?=0))(?<!\^(?=[shdc]))")
_LATIN_WORD = re.compile("[A-Za-z\u00c0-\u036f\u1e00-\u1eff]+")
_THAI_OR_CHINESE = re.compile("[\u0e01-\u0e4e\u3400-\u9fff]+")
_OFTEN_MISSPELT = ("bank", "bet", "horse", "surrender")


def check_strays(tokens: list[Token], text: str | None = None) -> None:
    """Refuses the first character that is in no card. Given the typed `text`, it quotes the word around it."""
    stray = next((token for token in tokens if token.kind in (Kind.OTHER, Kind.WORD)), None)
    if stray is None:
        return
    at = len(stray.text) - len(stray.text.lstrip(_CARD_LETTERS))  # the f of `foul` is no stray
    char, column = stray.text[at], stray.columns[at]
    if char == "1":
        told = msg("1 is not a card; write A for an ace, and T or 10 for a ten")
    elif char == "^":
        told = msg("^ takes the suit of the row's top card, as QJT98^s")
    elif char in "+-":
        told = msg("{sign} is not a card; part rows with a space or /, and write water alone, as {sign}12", sign=char)
    else:
        told = not_a_card(char if text is None else _quoted(text, column))
    raise HandError(told, column)


def _quoted(text: str, column: int) -> str:
    """Returns the word around the stray at that column, or the stray alone if it is one slip among cards."""
    for word in (*_LATIN_WORD.finditer(text), *_THAI_OR_CHINESE.finditer(text)):
        if word.start() < column <= word.end():
            keys = as_meant(text)[word.start() : word.end()]
            is_slip = keys.isascii() and len(_STRAY.findall(keys.lower())) == 1
            return text[column - 1] if is_slip else word[0][:20]
    return text[column - 1 : column]


def check_spelling(tokens: list[Token]) -> None:
    """Refuses a word that is nearly a mark, as the likeliest cause of a line that could not be read."""
    columns = [column for token in tokens for column in token.columns]
    for word in re.finditer("[a-z]{3,}", text_of(tokens)):
        meant = get_close_matches(word[0], _OFTEN_MISSPELT, 1, 0.65)
        if meant and word[0] not in _OFTEN_MISSPELT and word[0].strip(_CARD_LETTERS):
            told = msg("'{text}' is not a mark; did you mean {word}?", text=word[0], word=meant[0])
            raise HandError(told, columns[word.start()])


def not_a_card(typed: str) -> Message:
    """Says that what was typed is no card, by its code if it cannot be printed."""
    shown = f"'{typed}'" if typed.isprintable() else f"U+{ord(typed[0]):04X}"
    return msg("{text} is not a card; use 2-9 T J Q K A, or the word foul or escape", text=shown)


def wrong_size(sizes: tuple[int, ...], columns: list[int]) -> HandError:
    """Returns the error for the first row of the wrong size. `columns` are where the rows start."""
    row = next(row for row in range(3) if sizes[row] != ROW_SIZES[row])
    told = plural(
        "the {row} has {n} card and needs {needed} ({total} in all; a hand is 13, as 3, 5, 5)",
        "the {row} has {n} cards and needs {needed} ({total} in all; a hand is 13, as 3, 5, 5)",
        sizes[row],
        row=row_title(row),
        needed=ROW_SIZES[row],
        total=sum(sizes),
    )
    return HandError(told, columns[row])


def miscount(cards: int) -> Message:
    """Says how many cards to add or take away, to have thirteen."""
    if cards > HAND_SIZE:
        return msg(
            "{cards} cards, and a hand has 13; take away {extra}, or clear it and start again",
            cards=cards,
            extra=cards - HAND_SIZE,
        )
    return plural(
        "{n} card, and a hand has 13; add {missing}",
        "{n} cards, and a hand has 13; add {missing}",
        cards,
        missing=HAND_SIZE - cards,
    )
