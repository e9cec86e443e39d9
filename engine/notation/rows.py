"""The cards of a tidied line, and how they part into rows."""

import re
from itertools import pairwise

from engine.cards import HAND_SIZE, JOKER, RANK_LETTERS, RANKS, ROW_SIZES, SUITS, Card, Row
from engine.errors import HandError
from engine.notation.vocabulary import as_meant
from engine.wording.hands import row_title
from engine.wording.messages import Message, msg, plural

CARDS = {"*": JOKER, "x": JOKER} | {
    spelling: Card(rank, suit)
    for rank in RANKS
    for letter in (("t", "0", "10") if rank == 10 else (RANK_LETTERS[rank].lower(),))
    for suit in ("", *SUITS)
    for spelling in (letter + suit, suit + letter)
}
# A tidied line is in lower case, so `card_text` can tell the suit of a `^` from a card's by raising it.
_RANK_THEN_SUIT = re.compile(r"(?:10|[^ ,/|f^SHDC])[shdc]?")
_SUIT_THEN_RANK = re.compile(r"[shdc]?(?:10|[^ ,/|f^SHDC])")
_SUIT_FIRST = re.compile(r"(?<![^ ,/|])[shdc]")
_STRAY = re.compile(r"[^02-9tjqkashdcfx*,/| ](?<!1(?=0))(?<!\^(?=[shdc]))")
_TOP = re.compile(r"\^[shdc]", re.IGNORECASE)
_ROW_END = re.compile(r"(?<=[^ ])(?: *+(?:f|\^[SHDC]))+")
GROUPS = tuple(re.compile(f"[^ ,/|][^{parting}]*") for parting in ("/|", ",", " ", " ,/|"))

_LATIN_WORD = re.compile("[A-Za-z\u00c0-\u036f\u1e00-\u1eff]+")
_THAI_OR_CHINESE = re.compile("[\u0e01-\u0e4e\u3400-\u9fff]+")

SUIT_ALONE = msg("this suit has no rank; write every card as As, or every card as sA")

Span = tuple[int, int]


class StrayError(HandError):
    """A character that is in no card."""


def card_text(line: str) -> tuple[str, bool]:
    """`line` checked to hold only cards, and whether its suits come before their ranks."""
    if stray := _STRAY.search(line):
        raise StrayError(_stray(stray[0]), stray.start() + 1)
    if " f" in line or "^" in line:
        line = _TOP.sub(lambda top: top[0].upper(), line)
        line = _ROW_END.sub(lambda end: end[0].replace(" ", "").ljust(len(end[0])), line)
    return line, bool(_SUIT_FIRST.search(line))


def card_pattern(suit_first: bool) -> re.Pattern[str]:
    return _SUIT_THEN_RANK if suit_first else _RANK_THEN_SUIT


def _stray(char: str) -> Message:
    if char == "1":
        return msg("1 is not a card; write A for an ace, and T or 10 for a ten")
    if char == "^":
        return msg("^ takes the suit of the row's top card, as QJT98^s")
    if char in "+-":
        return msg("{sign} is not a card; part rows with a space or /, and write water alone, as {sign}12", sign=char)
    return not_a_card(char)


def typed_word(text: str, column: int) -> str:
    """What to quote for the stray at that column: its word, or itself if it is one slip among cards."""
    for word in (*_LATIN_WORD.finditer(text), *_THAI_OR_CHINESE.finditer(text)):
        if word.start() < column <= word.end():
            keys = as_meant(text)[slice(*word.span())]
            is_slip = keys.isascii() and len(_STRAY.findall(keys.lower())) == 1
            return text[column - 1] if is_slip else word[0][:20]
    return text[column - 1 : column]


def not_a_card(typed: str) -> Message:
    shown = f"'{typed}'" if typed.isprintable() else f"U+{ord(typed[0]):04X}"
    return msg("{text} is not a card; use 2-9 T J Q K A, or the word foul or escape", text=shown)


def laid_rows(line: str, suit_first: bool) -> tuple[Row, ...]:
    spans = _three_groups(line, suit_first)
    groups = [cards_in(line, span, suit_first) for span in spans]
    sizes = tuple(map(len, groups))
    if sizes == ROW_SIZES[::-1]:
        spans, groups = spans[::-1], groups[::-1]
    elif sizes != ROW_SIZES:
        raise wrong_size(sizes, [start + 1 for start, _ in spans])
    return tuple([_row(line, span, cards) for span, cards in zip(spans, groups, strict=True)])


def wrong_size(sizes: tuple[int, ...], columns: list[int]) -> HandError:
    """For the first row of the wrong size. `columns` are where the rows start."""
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


def _three_groups(line: str, suit_first: bool) -> list[Span]:
    for pattern in GROUPS:
        spans = [group.span() for group in pattern.finditer(line)]
        if len(spans) == 3:
            return spans
    starts = [card.start() for card in card_pattern(suit_first).finditer(line)]
    if len(starts) != HAND_SIZE:
        cards_in(line, (0, len(line)), suit_first)  # a misplaced suit is the likelier cause
        raise HandError(miscount(len(starts)), spans[0][0] + 1 if spans else 1)
    cuts = cut(line, starts)
    # Thirteen single cards may still hold a lone / that says they are not 3, 5, 5.
    parted = {group.start() for pattern in GROUPS[:2] for group in pattern.finditer(line)}
    row_starts = {start for start, _ in cuts}
    parted_rightly = parted == set(starts) or parted <= row_starts
    if len(spans) == 1 or (len(spans) == HAND_SIZE and parted_rightly):
        return cuts
    raise HandError(msg("these cards are not three rows; write them as AK7 88442 AQJ93"), starts[0] + 1)


def cut(line: str, starts: list[int]) -> list[Span]:
    edges = [starts[at] if at < len(starts) else len(line) for at in (0, 3, 8)]
    return list(pairwise([*edges, len(line)]))


def cards_in(line: str, span: Span, suit_first: bool) -> list[Card]:
    try:
        return [CARDS[token] for token in card_pattern(suit_first).findall(line, *span)]
    except KeyError:
        bad = next(token for token in card_pattern(suit_first).finditer(line, *span) if token[0] not in CARDS)
    if "*" in bad[0] or "x" in bad[0]:
        raise HandError(msg("a joker has no suit; write * alone"), bad.start() + 1)
    raise HandError(SUIT_ALONE, bad.start() + 1)


def row_so_far(line: str, span: Span, suit_first: bool) -> Row:
    """Unchecked, since more may be typed."""
    row, top = Row.of(cards_in(line, span, suit_first), "f" in line[slice(*span)]), _TOP.search(line, *span)
    return row._replace(top=top[0][1].lower()) if top else row


def _row(line: str, span: Span, cards: list[Card]) -> Row:
    mark = line.find("f", *span)
    if mark >= 0 and line[mark + 1 : span[1]].strip(" ,/|^SHDC"):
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
    top = _TOP.search(line, *span) if "^" in line else None
    return _with_top(row, top, line[top.end() : span[1]]) if top else row


def _with_top(row: Row, top: re.Match[str], rest: str) -> Row:
    if rest.strip(" ,/|f"):
        raise HandError(msg("^ goes once, at the end of a row, as QJT98^s"), top.start() + 1)
    suit = top[0][1].lower()
    if row.typed_top_suits and suit not in row.typed_top_suits:
        raise HandError(msg("the top card was typed in another suit; drop the ^ or mend it"), top.start() + 1)
    return row._replace(top=suit)


def miscount(cards: int) -> Message:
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
