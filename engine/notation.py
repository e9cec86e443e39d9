"""The one reader of hands: lenient about spelling, exact about errors, and it never invents a suit."""

import re
from contextlib import suppress
from itertools import pairwise
from operator import itemgetter

from engine.cards import (
    HAND_SIZE,
    JOKER,
    RANK_LETTERS,
    RANKS,
    ROW_SIZES,
    SUITS,
    Card,
    Claim,
    Hand,
    Play,
    Row,
    Water,
    Word,
)
from engine.errors import HandError
from engine.keyboard import tidy, typed_column
from engine.messages import Message, msg, plural
from engine.words import row_title

MAX_LENGTH = 1000
MAX_WATER_DIGITS = 9

_CARDS = {"*": JOKER, "x": JOKER} | {
    spelling: Card(rank, suit)
    for rank in RANKS
    for letter in (("t", "0", "10") if rank == 10 else (RANK_LETTERS[rank].lower(),))
    for suit in ("", *SUITS)
    for spelling in (letter + suit, suit + letter)
}
_SUITED = {str(card): card for card in _CARDS.values() if card.suit}
_UNSUITED = {case(str(card)): card for card in _CARDS.values() if not card.suit for case in (str.upper, str.lower)}
_RANK = itemgetter(0)
_RANK_THEN_SUIT = re.compile(r"(?:10|[^ ,/|f])[shdc]?")
_SUIT_THEN_RANK = re.compile(r"[shdc]?(?:10|[^ ,/|f])")
_SUIT_FIRST = re.compile(r"(?<![^ ,/|])[shdc]")
_STRAY = re.compile(r"[^02-9tjqkashdcfx*,/| ](?<!1(?=0))")
_KEYWORD = re.compile(r"\b(?:foul|escape|plain)\b|!")
_NUMBER = re.compile(r" *(?:([+-]) *([0-9]+)|([0-9]{1,4})) *")
_LOOSE_F = re.compile(r"(?<=[^ ])( +)f")
_GROUPS = tuple(re.compile(f"[^ ,/|][^{parting}]*") for parting in ("/|", ",", " ", " ,/|"))

Span = tuple[int, int]


def parse_hand(text: str) -> Play:
    """Read one seat's line. Raises `HandError`, with the column and the cure, and nothing else."""
    if len(text) > MAX_LENGTH:
        raise HandError(msg("a hand is at most {limit:,} characters; type only its 13 cards", limit=MAX_LENGTH))
    try:
        return _clean_hand(text) or _play(tidy(text))
    except HandError as error:
        raise HandError(error.message, typed_column(text, error.column)) from None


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
    line, suit_first = _card_text(tidy(text))
    if "f" in line:
        raise HandError(msg("f marks a row of a laid hand; lay all three rows, or type the suits"))
    cards = _cards(line, (0, len(line)), suit_first)
    if len(cards) != HAND_SIZE:
        raise HandError(_miscount(len(cards)))
    return Hand.of(cards)


def rows_so_far(text: str) -> tuple[Row, ...]:
    """Front, middle and back of a hand that is still being typed; any may be short or empty.

    Raises `HandError` only for a character that no further typing can mend.
    """
    line, suit_first, spans = _typed_so_far(text)
    return tuple(Row.of(_cards(line, span, suit_first), "f" in line[slice(*span)]) for span in spans)


def row_end(text: str, row: int) -> int:
    """Where in `text` an `f` for that row would go."""
    line, _, spans = _typed_so_far(text)
    return typed_column(text, len(line[: spans[row][1]].rstrip(" ,/|")))


def _typed_so_far(text: str) -> tuple[str, bool, list[Span]]:
    line = _KEYWORD.sub(lambda word: " " * len(word[0]), tidy(text))
    # A keyword, a ten or a suit-first card may be half typed.
    line = re.sub(r"(?:\b(?:p|pl|pla|plai|es?c?a?p?|fou?)|1|^ *[+-][ 0-9]*|^ *0 *)$", "", line)
    line, suit_first = _card_text(line)
    line = line.rstrip(SUITS) if suit_first else line
    starts = [card.start() for card in _card_pattern(suit_first).finditer(line)]
    for pattern in _GROUPS:
        spans = [group.span() for group in pattern.finditer(line)]
        sizes = [sum(start <= at < end for at in starts) for start, end in spans]
        if 2 <= len(spans) <= 3 and sizes[0] > 1:
            spans += [(len(line), len(line))] * (3 - len(spans))
            return line, suit_first, spans[::-1] if sizes[0] == 5 else spans
    return line, suit_first, _cut(line, starts)


def _clean_hand(text: str) -> Hand | None:
    """A short cut for the two forms that are printed and mostly typed. A test holds it equal to `_play`."""
    rows = []
    for group in text.split(" / " if "/" in text else " "):
        marked = group[-1:] == "f"
        try:
            if " " in group:
                cards = tuple(map(_SUITED.__getitem__, group.split(" ")))
                suited = group.count(cards[0].suit) == len(cards)
            else:
                cards, suited = tuple(map(_UNSUITED.__getitem__, group.removesuffix("f"))), marked
        except KeyError:
            return None
        rows.append(Row(cards, marked, tuple(sorted(map(_RANK, cards))), suited))
    whole = len(rows) == 3 and (len(rows[0].cards), len(rows[1].cards), len(rows[2].cards)) == ROW_SIZES
    return Hand(tuple(rows)) if whole else None


def _play(line: str) -> Play:
    if not line.strip(" "):
        return Word.STAYED
    if number := _NUMBER.fullmatch(line):
        return _water(number)
    claim = Claim.NONE
    may_have_keyword = "l" in line or "e" in line or "!" in line  # quicker than the search
    for word in _KEYWORD.finditer(line) if may_have_keyword else ():
        if word[0] in ("foul", "escape"):
            if line.strip(" ") == word[0]:
                return Word(word[0])
            raise HandError(msg("{word} stands alone; type it or the cards, not both", word=word[0]), word.start() + 1)
        if claim and claim != word[0]:
            raise HandError(msg("! declares a special and plain gives it up; keep one"), word.start() + 1)
        claim = Claim(word[0])
        line = line[: word.start()] + " " * len(word[0]) + line[word.end() :]
    return Hand(_rows(*_card_text(line)), claim)


def _water(number: re.Match[str]) -> Water:
    sign, digits, unsigned = number.groups()
    if unsigned and int(unsigned):
        raise HandError(msg("for water, write +{water} or -{water}; a hand has 13 cards", water=int(unsigned)))
    if digits and len(digits) > MAX_WATER_DIGITS:
        raise HandError(msg("water has at most {limit} digits; a hand takes no sign", limit=MAX_WATER_DIGITS))
    return Water(int(sign + digits) if sign else 0)


def _card_text(line: str) -> tuple[str, bool]:
    """`line` checked to hold only cards, and whether its suits come before their ranks."""
    if stray := _STRAY.search(line):
        raise HandError(_stray(stray[0]), stray.start() + 1)
    if " f" in line:
        line = _LOOSE_F.sub(r"f\1", line)
    return line, bool(_SUIT_FIRST.search(line))


def _card_pattern(suit_first: bool) -> re.Pattern[str]:
    return _SUIT_THEN_RANK if suit_first else _RANK_THEN_SUIT


def _stray(char: str) -> Message:
    if char == "1":
        return msg("1 is not a card; write A for an ace, and T or 10 for a ten")
    if char in "+-":
        return msg("{sign} is not a card; part rows with a space or /, and write water alone, as {sign}12", sign=char)
    shown = f"'{char}'" if char.isprintable() else f"U+{ord(char):04X}"
    return msg("{text} is not a card; use 2-9 T J Q K A, or the word foul or escape", text=shown)


def _rows(line: str, suit_first: bool) -> tuple[Row, ...]:
    spans = _three_groups(line, suit_first)
    groups = [_cards(line, span, suit_first) for span in spans]
    sizes = tuple(map(len, groups))
    if sizes == ROW_SIZES[::-1]:
        spans, groups = spans[::-1], groups[::-1]
    elif sizes != ROW_SIZES:
        row = next(row for row in range(3) if sizes[row] != ROW_SIZES[row])
        wrong_size = plural(
            "the {row} has {n} card and needs {needed} ({total} in all; a hand is 13, as 3, 5, 5)",
            "the {row} has {n} cards and needs {needed} ({total} in all; a hand is 13, as 3, 5, 5)",
            sizes[row],
            row=row_title(row),
            needed=ROW_SIZES[row],
            total=sum(sizes),
        )
        raise HandError(wrong_size, spans[row][0] + 1)
    return tuple([_row(line, span, cards) for span, cards in zip(spans, groups, strict=True)])


def _three_groups(line: str, suit_first: bool) -> list[Span]:
    for pattern in _GROUPS:
        spans = [group.span() for group in pattern.finditer(line)]
        if len(spans) == 3:
            return spans
    starts = [card.start() for card in _card_pattern(suit_first).finditer(line)]
    if len(starts) != HAND_SIZE:
        _cards(line, (0, len(line)), suit_first)  # a misplaced suit is the likelier cause
        raise HandError(_miscount(len(starts)), spans[0][0] + 1 if spans else 1)
    cuts = _cut(line, starts)
    # Thirteen single cards may still hold a lone / that says they are not 3, 5, 5.
    parted = {group.start() for pattern in _GROUPS[:2] for group in pattern.finditer(line)}
    row_starts = {start for start, _ in cuts}
    parted_rightly = parted == set(starts) or parted <= row_starts
    if len(spans) == 1 or (len(spans) == HAND_SIZE and parted_rightly):
        return cuts
    raise HandError(msg("these cards are not three rows; write them as AK7 88442 AQJ93"), starts[0] + 1)


def _cut(line: str, starts: list[int]) -> list[Span]:
    edges = [starts[at] if at < len(starts) else len(line) for at in (0, 3, 8)]
    return list(pairwise([*edges, len(line)]))


def _cards(line: str, span: Span, suit_first: bool) -> list[Card]:
    try:
        return [_CARDS[token] for token in _card_pattern(suit_first).findall(line, *span)]
    except KeyError:
        bad = next(token for token in _card_pattern(suit_first).finditer(line, *span) if token[0] not in _CARDS)
    if "*" in bad[0] or "x" in bad[0]:
        raise HandError(msg("a joker has no suit; write * alone"), bad.start() + 1)
    raise HandError(msg("this suit has no rank; write every card as As, or every card as sA"), bad.start() + 1)


def _row(line: str, span: Span, cards: list[Card]) -> Row:
    mark = line.find("f", *span)
    if mark >= 0 and line[mark + 1 : span[1]].strip(" ,/|"):
        raise HandError(msg("f goes once, at the end of a row, as AQJ93f"), mark + 1)
    row = Row.of(cards, mark >= 0)
    suits = {suit for rank, suit in cards if rank}
    if row.marked and len(suits - {""}) > 1:
        raise HandError(msg("this row is marked f but has different suits; drop the f or mend them"), mark + 1)
    if "" in suits and len(suits) > 1 and not row.marked:
        ranks = "".join(RANK_LETTERS[card.rank] for card in cards)
        raise HandError(
            msg("only some suits are typed; for a flush, write {ranks}f, or type all", ranks=ranks), span[0] + 1
        )
    return row


def _miscount(cards: int) -> Message:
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
