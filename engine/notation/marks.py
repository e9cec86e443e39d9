"""The words that a seat adds to its line: `bank`, `bet 3` and `horse`."""

import re
from contextlib import suppress
from difflib import get_close_matches
from functools import lru_cache

from engine.cards import MAX_BET, NO_MARKS, Marks
from engine.errors import HandError
from engine.notation.keyboards import INVISIBLE, narrow
from engine.notation.tokens import Kind, tokens_of
from engine.notation.vocabulary import as_meant
from engine.wording.messages import msg

_MARK = re.compile(r"(?:bank(?:er)?|horse|bet(?: *([+-]?[0-9][0-9.]*))?)(?![a-z])")
_WORDS = ("bank", "bet", "horse", "surrender")
_WORD = re.compile("[a-z]{3,}")


def take_marks(line: str) -> tuple[str, Marks]:
    """A tidied line with spaces where its marks were, so that columns hold, and those marks."""
    marks = NO_MARKS
    for mark in _MARK.finditer(line):
        if mark[0].startswith("bank"):
            marks = marks._replace(bank=True)
        elif mark[0] == "horse":
            marks = marks._replace(horse=True)
        else:
            marks = marks._replace(bet=_bet(mark, marks.bet))
    return blank_marks(line), marks


def blank_marks(line: str) -> str:
    return _MARK.sub(lambda mark: " " * len(mark[0]), line)


def _bet(mark: re.Match[str], earlier: int) -> int:
    times = int(mark[1]) if mark[1] and mark[1].isdecimal() else 0
    if not 1 <= times <= MAX_BET:
        raise HandError(msg("a bet is a whole number from 1 to {most}, as bet 3", most=MAX_BET), mark.start() + 1)
    if earlier and earlier != times:
        raise HandError(msg("there are two bets here; keep one"), mark.start() + 1)
    return times


@lru_cache(maxsize=256)
def split_marks(text: str) -> tuple[str, Marks]:
    """A line as it was typed, whole or not, without its marks; and the marks. A mistyped mark stays in the line."""
    typed = INVISIBLE.sub("", _with_our_marks(as_meant(text)))
    line = "".join(char.lower() if char.isascii() else char for char in narrow(typed))
    with suppress(HandError):
        rest, marks = take_marks(line)
        if marks != NO_MARKS:
            kept = (char for char, before, after in zip(typed, line, rest, strict=True) if before == after)
            return " ".join("".join(kept).split()), marks
    return text, NO_MARKS


def _with_our_marks(text: str) -> str:
    for kind, word, column, typed in reversed(tokens_of(text)):
        is_foreign_bet = word.startswith("bet") and word != typed.lower()
        if kind is Kind.WORD and (word in ("bank", "horse") or is_foreign_bet):
            text = f"{text[: column - 1]} {word} {text[column - 1 + len(typed) :]}"
    return text


def check_spelling(line: str) -> None:
    """For a line that could not be read: a word that is nearly a mark is the likeliest cause."""
    for word in _WORD.finditer(line):
        meant = get_close_matches(word[0], _WORDS, 1, 0.65)
        if meant and word[0] not in _WORDS and word[0].strip("tjqkashdcfx"):
            raise HandError(
                msg("'{text}' is not a mark; did you mean {word}?", text=word[0], word=meant[0]), word.start() + 1
            )
