"""The one reader of hands: lenient about spelling, exact about errors, and it never invents a suit."""

import re
from contextlib import suppress
from functools import lru_cache
from itertools import chain

from engine.cards import HAND_SIZE, NO_MARKS, Hand, Play, Row, Water, Word, with_marks
from engine.errors import HandError
from engine.notation.keyboards import us_keys
from engine.notation.layouts import Line, in_our_order, is_our_notation
from engine.notation.marks import read_marks, take_keywords, take_marks
from engine.notation.mistakes import check_spelling, check_strays, miscount
from engine.notation.quick import quick_play
from engine.notation.rows import GAPS, cards_in, join_cards, laid_rows
from engine.notation.tokens import Token, first_column, text_of, tokens_of
from engine.notation.unfinished import groups_so_far, row_so_far
from engine.notation.vocabulary import as_meant
from engine.wording.messages import msg

MAX_LENGTH = 1000
MAX_WATER_DIGITS = 9

_PRINTED_FORMS = "Rs Rs Rs / Rs Rs Rs Rs Rs / Rs Rs Rs Rs Rs|RRRf? / RRRRRf? / RRRRRf?"  # R is a rank, and s a suit
_AS_PRINTED = re.compile(_PRINTED_FORMS.replace("R", "[2-9TJQKA]").replace("s", "[shdc]"))
_NUMBER = re.compile(r" *(?:([+-]) *([0-9]+)|([0-9]{1,4})) *")


def parse_hand(text: str) -> Play:
    """Reads one seat's line. Raises `HandError`, with the column and the cure, and nothing else."""
    if len(text) > MAX_LENGTH:
        raise HandError(msg("a hand is at most {limit:,} characters; type only its 13 cards", limit=MAX_LENGTH))
    if (play := quick_play(text)) is not None:
        return play
    return parse_in_full(text)


def parse_in_full(text: str) -> Play:
    """Reads a line by every step, without the quick path."""
    if keys := _as_thai_keys(text):
        with suppress(HandError):
            return _play(keys, text)
    return _play(in_our_order(tokens_of(text), text), text)


def _our_line(text: str) -> Line | None:
    """Returns the line, unless it has other words or another layout."""
    tokens = tokens_of(text)
    return Line(tokens, is_ours=True) if is_our_notation(tokens, text) else None


def _as_thai_keys(text: str) -> Line | None:
    """Returns the line as keys of the Thai layout, where it might also be words. Those are the second guess."""
    return None if text.isascii() or us_keys(text) == as_meant(text) else _our_line(us_keys(text))


def _play(line: Line, text: str) -> Play:
    if not line.is_ours and not text_of(line.tokens).strip():  # brackets round nothing are not an empty seat
        raise HandError(miscount(0))
    tokens, mark_tokens = take_marks(line.tokens)
    marks = read_marks(mark_tokens)
    try:
        play = _unmarked_play(tokens, text)
    except HandError:
        check_spelling(tokens)
        raise
    if marks == NO_MARKS:
        return play
    if isinstance(play, Water):
        told = msg("water takes no marks; type what the seat won or lost in all, and drop them")
        raise HandError(told, first_column(tokens))
    return with_marks(play, marks)


def _unmarked_play(tokens: list[Token], text: str) -> Play:
    written = text_of(tokens)
    if not written.strip(" "):
        return Word.STAYED
    if number := _NUMBER.fullmatch(written):
        return _water(number, first_column(tokens))
    tokens, said = take_keywords(tokens)
    if isinstance(said, Word):
        return said
    check_strays(tokens, text)
    return Hand(laid_rows(join_cards(tokens)), said)


def _water(number: re.Match[str], column: int) -> Water:
    sign, digits, unsigned = number.groups()
    if unsigned and int(unsigned):
        raise HandError(msg("for water, write +{water} or -{water}; a hand has 13 cards", water=int(unsigned)), column)
    if digits and len(digits) > MAX_WATER_DIGITS:
        raise HandError(msg("water has at most {limit} digits; a hand takes no sign", limit=MAX_WATER_DIGITS), column)
    return Water(int(sign + digits) if sign else 0)


def is_hand(text: str) -> bool:
    """Whether `parse_hand` can read the line."""
    with suppress(HandError):
        parse_hand(text)
        return True
    return False


def in_our_notation(text: str) -> str:
    """Returns the line without other words or layouts. One that cannot be read keeps its words, to be mended."""
    for keys in (us_keys(text), as_meant(text)):
        if _our_line(keys) and is_hand(keys):
            return keys
    with suppress(HandError):
        play = parse_hand(text)
        if isinstance(play, Hand):
            return str(play)
        return " ".join(text_of(in_our_order(tokens_of(text), text).tokens).split())
    return as_meant(text)


def printed(play: Play, text: str) -> str:
    """Returns `str(play)`, given the text that it was read from. That is often the same, which is quick to see."""
    return text if _AS_PRINTED.fullmatch(text) else str(play)


def parse_cards(text: str) -> Hand:
    """Reads thirteen cards in any grouping, for advice. Where they are a hand, its `f` marks are kept."""
    with suppress(HandError):
        if isinstance(hand := parse_hand(text), Hand):
            return hand
    if keys := _as_thai_keys(text):
        with suppress(HandError):
            return _any_thirteen(keys.tokens, text)
    return _any_thirteen(in_our_order(tokens_of(text), text).tokens, text)


def _any_thirteen(tokens: list[Token], text: str) -> Hand:
    check_strays(tokens, text)
    if any(token.text == "f" for token in tokens):
        told = msg("f marks a row of a laid hand; lay all three rows, or type the suits")
        raise HandError(told, first_column(tokens))
    cards = cards_in(join_cards(tokens))
    if len(cards) != HAND_SIZE:
        raise HandError(miscount(len(cards)), first_column(tokens) if tokens else len(text) + 1)
    return Hand.of(cards)


@lru_cache(maxsize=64)  # every seat is drawn again at each key
def rows_so_far(text: str) -> tuple[Row, ...]:
    """Returns the front, middle and back of a hand that is still being typed; any may be short or empty.

    Raises `HandError` only for a character that no further typing can mend.
    """
    if ours := _our_line(text):  # a last `Th` is a card, though it also begins a word
        with suppress(HandError):
            return tuple(map(row_so_far, groups_so_far(ours)))
    line = in_our_order(tokens_of(text, unfinished=True), text, unfinished=True)
    return tuple(map(row_so_far, groups_so_far(line)))


def row_end(text: str, row: int) -> int:
    """Returns where in `text` an `f` for that row would go. That is the end, for a hand in words."""
    if ours := _our_line(us_keys(text)):
        with suppress(HandError):
            ends = [[token.columns[-1] for token in group if token.kind not in GAPS] for group in groups_so_far(ours)]
            return max(ends[row] or chain(*ends), default=len(text))
    return len(text)
