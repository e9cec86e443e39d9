"""The one reader of hands: lenient about spelling, exact about errors, and it never invents a suit."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

from engine.cards import (
    HAND_SIZE,
    NO_MARKS,
    SUITS,
    Claim,
    Hand,
    Play,
    Row,
    Water,
    Word,
    with_marks,
)
from engine.errors import HandError
from engine.notation.keyboards import tidy, typed_column, us_keys
from engine.notation.marks import blank_marks, check_spelling, take_marks
from engine.notation.respelling import respelt
from engine.notation.rows import (
    CARDS,
    GROUPS,
    Span,
    StrayError,
    card_pattern,
    card_text,
    cards_in,
    cut,
    laid_rows,
    miscount,
    not_a_card,
    row_so_far,
    typed_word,
)
from engine.notation.vocabulary import OUR_WORDS, as_meant
from engine.wording.messages import msg

MAX_LENGTH = 1000
MAX_WATER_DIGITS = 9

_Read = TypeVar("_Read", bound=Play)

_make = tuple.__new__  # a named tuple from all its fields, in half the time of calling its class
_SUITED = {str(card): card for card in CARDS.values() if card.suit}
_UNSUITED = {case(str(card)): card for card in CARDS.values() if not card.suit for case in (str.upper, str.lower)}
_PRINTED_FORMS = "Rs Rs Rs / Rs Rs Rs Rs Rs / Rs Rs Rs Rs Rs|RRRf? / RRRRRf? / RRRRRf?"  # R is a rank, and s a suit
_AS_PRINTED = re.compile(_PRINTED_FORMS.replace("R", "[2-9TJQKA]").replace("s", "[shdc]"))
_KEYWORD = re.compile(r"\b(?:foul|escape|surrender|plain)\b|!")
# A word, a ten, a top suit or water may be half typed.
_HALF_WORDS = "|".join(word[:end] for word in OUR_WORDS if word != "foul" for end in range(1, len(word)))
_HALF_TYPED = re.compile(rf"(?:(?<!\^)\b(?:{_HALF_WORDS}|es?c?a?p?|fou?)|1|\^|^ *[+-][ 0-9]*|^ *0 *)$")
_NUMBER = re.compile(r" *(?:([+-]) *([0-9]+)|([0-9]{1,4})) *")


def parse_hand(text: str) -> Play:
    """Read one seat's line. Raises `HandError`, with the column and the cure, and nothing else."""
    if len(text) > MAX_LENGTH:
        raise HandError(msg("a hand is at most {limit:,} characters; type only its 13 cards", limit=MAX_LENGTH))
    try:
        return _clean_hand(text) or _play(tidy(text))
    except HandError:
        pass  # only what is not in our own notation is respelt, so that none of that can change its meaning
    return _read_respelt(text, _play)


def _read_respelt(text: str, read: Callable[[str], _Read]) -> _Read:
    spelt = respelt(text)
    try:
        play = read(spelt.line)
    except HandError as error:
        column = spelt.typed_column(error.column)
        is_stray = isinstance(error, StrayError) and spelt.line[error.column - 1] not in "1^+-"
        raise HandError(not_a_card(typed_word(text, column)) if is_stray else error.message, column) from None
    if not spelt.line.strip():  # brackets or quotes round nothing are not an empty seat
        raise HandError(miscount(0))
    return play


def in_our_notation(text: str) -> str:
    """A line that can be read, without other words or layouts. Any other keeps its words, to be mended."""
    for keys in (us_keys(text), as_meant(text)):
        with suppress(HandError):
            _play(tidy(keys))
            return keys
    with suppress(HandError):
        play = parse_hand(text)
        return str(play) if isinstance(play, Hand) else " ".join(respelt(text).line.split())
    return as_meant(text)


def printed(play: Play, text: str) -> str:
    """`str(play)`, given the text that it was read from. That is often the same already, which is quick to see."""
    return text if _AS_PRINTED.fullmatch(text) else str(play)


def is_hand(text: str) -> bool:
    with suppress(HandError):
        parse_hand(text)
        return True
    return False


def parse_cards(text: str) -> Hand:
    """Thirteen cards in any grouping, for advice. Where they are a hand, its `f` marks are kept."""
    with suppress(HandError):
        if isinstance(hand := parse_hand(text), Hand):
            return hand
    with suppress(HandError):
        return _any_thirteen(tidy(text))
    return _read_respelt(text, _any_thirteen)


def _any_thirteen(tidied: str) -> Hand:
    line, suit_first = card_text(tidied)
    if "f" in line:
        raise HandError(msg("f marks a row of a laid hand; lay all three rows, or type the suits"))
    cards = cards_in(line, (0, len(line)), suit_first)
    if len(cards) != HAND_SIZE:
        raise HandError(miscount(len(cards)))
    return Hand.of(cards)


def rows_so_far(text: str) -> tuple[Row, ...]:
    """Front, middle and back of a hand that is still being typed; any may be short or empty.

    Raises `HandError` only for a character that no further typing can mend.
    """
    with suppress(HandError):
        return _rows_so_far(tidy(as_meant(text)))
    spelt = respelt(text, unfinished=True)
    try:
        return _rows_so_far(spelt.line, spelt.labelled)
    except HandError as error:
        raise HandError(error.message, spelt.typed_column(error.column)) from None


def _rows_so_far(tidied: str, labelled: bool = False) -> tuple[Row, ...]:
    line, suit_first, spans = _typed_so_far(tidied)
    if labelled:
        first, last = line.index("/"), line.rindex("/")
        spans = [(0, first), (first, last), (last, len(line))]
    return tuple(row_so_far(line, span, suit_first) for span in spans)


def row_end(text: str, row: int) -> int:
    """Where in `text` an `f` for that row would go."""
    try:
        line, _, spans = _typed_so_far(tidy(text))
    except HandError:  # it is in words, so its rows may be in any order
        return len(text)
    return typed_column(text, len(line[: spans[row][1]].rstrip(" ,/|")))


def _typed_so_far(tidied: str) -> tuple[str, bool, list[Span]]:
    line = _KEYWORD.sub(lambda word: " " * len(word[0]), blank_marks(tidied))
    line = _HALF_TYPED.sub("", line)
    line, suit_first = card_text(line)
    line = line.rstrip(SUITS) if suit_first else line
    starts = [card.start() for card in card_pattern(suit_first).finditer(line)]
    for pattern in GROUPS:
        spans = [group.span() for group in pattern.finditer(line)]
        sizes = [sum(start <= at < end for at in starts) for start, end in spans]
        if 2 <= len(spans) <= 3 and sizes[0] > 1:
            spans += [(len(line), len(line))] * (3 - len(spans))
            return line, suit_first, spans[::-1] if sizes[0] == 5 else spans
    return line, suit_first, cut(line, starts)


def _clean_hand(text: str) -> Hand | None:
    """A short cut for the two forms that are printed and mostly typed. A test holds it equal to `_play`."""
    groups = text.split(" / " if "/" in text else " ")
    if len(groups) != 3:
        return None
    front, middle, back = groups
    try:
        return Hand((_clean_front(front), _clean_five(middle), _clean_five(back)))
    except (KeyError, ValueError):  # not a card, or not so many
        return None


def _clean_front(text: str) -> Row:
    """Card by card, here and in `_clean_five`, since a loop makes reading a hand a good deal slower."""
    if " " in text:
        one, two, three = text.split(" ")
        a, b, c = _SUITED[one], _SUITED[two], _SUITED[three]
        suited, marked = a.suit == b.suit == c.suit, False
    else:
        one, two, three = list(text.removesuffix("f"))
        a, b, c = _UNSUITED[one], _UNSUITED[two], _UNSUITED[three]
        suited = marked = text[-1] == "f"
    ranks = tuple(sorted((a.rank, b.rank, c.rank)))
    return _make(Row, ((a, b, c), marked, ranks, suited, ""))


def _clean_five(text: str) -> Row:
    if " " in text:
        one, two, three, four, five = text.split(" ")
        a, b, c, d, e = _SUITED[one], _SUITED[two], _SUITED[three], _SUITED[four], _SUITED[five]
        suited, marked = a.suit == b.suit == c.suit == d.suit == e.suit, False
    else:
        one, two, three, four, five = list(text.removesuffix("f"))
        a, b, c, d, e = _UNSUITED[one], _UNSUITED[two], _UNSUITED[three], _UNSUITED[four], _UNSUITED[five]
        suited = marked = text[-1] == "f"
    ranks = tuple(sorted((a.rank, b.rank, c.rank, d.rank, e.rank)))
    return _make(Row, ((a, b, c, d, e), marked, ranks, suited, ""))


def _play(line: str) -> Play:
    rest, marks = take_marks(line) if "b" in line or "o" in line else (line, NO_MARKS)  # quicker than the search
    try:
        play = _unmarked(rest)
    except HandError:
        check_spelling(rest)
        raise
    if marks == NO_MARKS:
        return play
    if isinstance(play, Water):
        raise HandError(msg("water takes no marks; type what the seat won or lost in all, and drop them"))
    return with_marks(play, marks)


def _unmarked(line: str) -> Play:
    if not line.strip(" "):
        return Word.STAYED
    if number := _NUMBER.fullmatch(line):
        return _water(number)
    claim = Claim.NONE
    may_have_keyword = "l" in line or "e" in line or "!" in line  # quicker than the search
    for word in _KEYWORD.finditer(line) if may_have_keyword else ():
        if word[0] in ("foul", "escape", "surrender"):
            if line.strip(" ,") == word[0]:
                return Word(word[0])
            raise HandError(msg("{word} stands alone; type it or the cards, not both", word=word[0]), word.start() + 1)
        if claim and claim != word[0]:
            raise HandError(msg("! declares a special and plain gives it up; keep one"), word.start() + 1)
        claim = Claim(word[0])
        line = line[: word.start()] + " " * len(word[0]) + line[word.end() :]
    return Hand(laid_rows(*card_text(line)), claim)


def _water(number: re.Match[str]) -> Water:
    sign, digits, unsigned = number.groups()
    if unsigned and int(unsigned):
        raise HandError(msg("for water, write +{water} or -{water}; a hand has 13 cards", water=int(unsigned)))
    if digits and len(digits) > MAX_WATER_DIGITS:
        raise HandError(msg("water has at most {limit} digits; a hand takes no sign", limit=MAX_WATER_DIGITS))
    return Water(int(sign + digits) if sign else 0)
