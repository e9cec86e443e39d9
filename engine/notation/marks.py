"""Step 3 of reading a hand: takes out the words about the whole hand, such as `bank`, `bet 3`, `plain` and `foul`.

Spaces are left in their place. A word that runs into other letters stays, and is refused as a stray.
"""

import re
from contextlib import suppress
from functools import lru_cache

from engine.cards import MAX_BET, NO_MARKS, Claim, Marks, Word
from engine.errors import HandError
from engine.notation.keyboards import INVISIBLE, narrow
from engine.notation.tokens import Kind, Token, text_of, tokens_of
from engine.notation.vocabulary import as_meant
from engine.wording.messages import msg

_MARKS = ("bank", "horse", "bet")
_LONE_WORDS = (Word.FOUL, Word.ESCAPE, Word.SURRENDER)


def take_marks(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """Returns the line without `bank`, `horse` and bets, and the tokens of those."""
    rest, marks = [], []
    for at, token in enumerate(tokens):
        if token.kind is not Kind.WORD or not token.text.startswith(_MARKS):
            rest.append(token)
        elif not _starts_with_letter(tokens[at + 1 :]):
            rest.append(token.blanked())
            marks.append(token)
        elif token.text[-1].isalpha():
            rest.append(token)
        else:  # the last digit of `bet 22KQ` is a card
            bet = Token(Kind.WORD, token.text[:-1], token.column, token.typed[:-1])
            kind = Kind.OTHER if token.text[-1] in "1." else Kind.RANK
            rest += [bet.blanked(), Token(kind, token.text[-1], token.columns[-1], token.typed[-1:])]
            marks.append(bet)
    return rest, marks


def _starts_with_letter(tokens: list[Token]) -> bool:
    return bool(tokens and re.match("[a-z]", narrow(tokens[0].typed or tokens[0].text), re.IGNORECASE | re.ASCII))


def read_marks(tokens: list[Token]) -> Marks:
    """Returns what the tokens of marks say. Raises `HandError` for a wrong bet, or for two."""
    bet = 0
    for token in tokens:
        if token.text.startswith("bet"):
            figure = token.text.removeprefix("bet").strip()
            times = int(figure) if figure.isdecimal() else 0
            if not 1 <= times <= MAX_BET:
                raise HandError(msg("a bet is a whole number from 1 to {most}, as bet 3", most=MAX_BET), token.column)
            if bet and bet != times:
                raise HandError(msg("there are two bets here; keep one"), token.column)
            bet = times
    words = [token.text for token in tokens]
    return Marks("bank" in words or "banker" in words, bet, "horse" in words)


def keywords_at(tokens: list[Token]) -> list[int]:
    """Returns the places of `!`, `plain`, `foul`, `escape` and `surrender`, in a line whose marks are taken."""
    places = []
    for at, token in enumerate(tokens):
        if token.kind is Kind.WORD and not token.text.startswith(_MARKS):
            beside = text_of(tokens[:at])[-1:] + text_of(tokens[at + 1 :])[:1]
            if token.text == Claim.DECLARED or not re.search(r"\w", beside):
                places.append(at)
    return places


def take_keywords(tokens: list[Token]) -> tuple[list[Token], Claim | Word]:
    """Returns the line without its keywords, and the claim that they make or the word that stands for a hand."""
    rest, claim = list(tokens), Claim.NONE
    for at in keywords_at(tokens):
        word, column = tokens[at].text, tokens[at].column
        if word in _LONE_WORDS:
            if text_of(rest).strip(" ,") == word:
                return [], Word(word)
            raise HandError(msg("{word} stands alone; type it or the cards, not both", word=word), column)
        if claim and claim != word:
            raise HandError(msg("! declares a special and plain gives it up; keep one"), column)
        claim = Claim(word)
        rest[at] = tokens[at].blanked()
    return rest, claim


@lru_cache(maxsize=256)
def split_marks(text: str) -> tuple[str, Marks]:
    """Returns a line as it was typed, whole or not, without its marks; and the marks. A mistyped mark stays in it."""
    spaced = []
    for token in tokens_of(text):
        space = Token(Kind.SPACE, " ", token.column)
        spaced += [space, token, space] if _needs_no_space(token) else [token]
    _, found = take_marks(spaced)
    if found:
        with suppress(HandError):
            marks, rest = read_marks(found), as_meant(text)
            for mark in reversed(found):
                gap = " " if _needs_no_space(mark) or " " in mark.text else ""
                rest = rest[: mark.column - 1] + gap + rest[mark.column - 1 + len(mark.typed) :]
            return " ".join(INVISIBLE.sub("", rest).split()), marks
    return text, NO_MARKS


def _needs_no_space(token: Token) -> bool:
    """Whether it is a mark even where it touches letters, as those of other languages do."""
    is_foreign_bet = token.text.startswith("bet") and token.text != token.typed.lower()
    return token.kind is Kind.WORD and (token.text in ("bank", "horse") or is_foreign_bet)
