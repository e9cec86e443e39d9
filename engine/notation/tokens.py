"""A hand as chats and forums write it, cut into its words, cards and punctuation."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from engine.cards import ROW_NAMES, SUITS
from engine.errors import HandError
from engine.notation.vocabulary import ANY_BET, ANY_WORD, UNSURE_ROW, as_meant, begins_word, folded, meaning
from engine.wording.messages import msg


class Kind(Enum):
    RANK = auto()
    SUIT = auto()
    CARD = auto()  # whole: a joker, or one of Unicode's playing cards
    FLUSH = auto()  # the word, which may stand on either side of its row
    ROW_MARK = auto()  # f, or ^ and a suit
    WORD = auto()  # about the whole hand
    LABEL = auto()
    OPEN = auto()
    CLOSE = auto()
    PARTING = auto()
    SPACE = auto()
    OTHER = auto()


class Token(NamedTuple):
    kind: Kind
    text: str  # in our notation, or a row's name
    column: int
    typed: str = ""


_PATTERNS = {
    Kind.WORD: rf"bank(?:er)?|horse|(?:bet|{ANY_BET})(?: *[+-]?[0-9][0-9.]*)?|foul|escape|surrender|plain|!",
    Kind.ROW_MARK: r"f|\^[shdc]",
    Kind.RANK: "10|[02-9tjqka]",
    Kind.SUIT: "[shdc]",
    Kind.CARD: "[*x]",
    Kind.OPEN: r"[\[({【「『〔《]",
    Kind.CLOSE: r"[\])}】」』〕》]",
    Kind.PARTING: "[/|,;\n\r]",
    Kind.SPACE: '[ "“”。]+',
    Kind.OTHER: ".",
}
# Our own words come first, so that none is taken apart. `re` compiles this when it is first needed.
_TOKEN = "|".join(
    f"(?P<{name}>{pattern})"
    for name, pattern in [
        ("WORD", _PATTERNS[Kind.WORD]),
        ("spelt", ANY_WORD),
        *((kind.name, pattern) for kind, pattern in _PATTERNS.items() if kind is not Kind.WORD),
    ]
)
_KINDS = {
    **dict.fromkeys(SUITS, Kind.SUIT),
    **dict.fromkeys((*ROW_NAMES, UNSURE_ROW), Kind.LABEL),
    "*": Kind.CARD,
    "flush": Kind.FLUSH,
}
_AFTER_LABEL = re.compile(r"(?: *(?:row|hand))?[ \])】]*[:=.-]?")
_KNIGHT = "n"
_PLAYING_CARDS = {
    chr(0x1F0A1 + 16 * row + at): rank + suit
    for row, suit in enumerate(SUITS)
    for at, rank in enumerate(f"a23456789tj{_KNIGHT}qk")
} | dict.fromkeys("🂿🃟", "*")


def tokens_of(text: str, unfinished: bool = False) -> list[Token]:
    """A half-typed word at the end of an `unfinished` line is left out."""
    text = as_meant(text)
    kept = [(at, plain) for at, plain in enumerate(map(folded, text)) if plain]
    line, starts = "".join(plain for _, plain in kept), [*(at for at, _ in kept), len(text)]
    tokens: list[Token] = []
    for found in _matches(line):
        start, end = found.span()
        token = _token(found, starts[start] + 1, text[starts[start] : starts[end]])
        if unfinished and end < len(line) and begins_word(line[start:]):
            return [*tokens, token] if token.kind in (Kind.LABEL, Kind.FLUSH) else tokens
        if not (unfinished and token.kind is Kind.OTHER and begins_word(line[start:])):
            tokens.append(token)
    return tokens


def _matches(line: str) -> Iterator[re.Match[str]]:
    """The colon or dash after a label is passed over."""
    at, pattern = 0, re.compile(_TOKEN)
    while found := pattern.match(line, at):
        yield found
        is_label = _KINDS.get(meaning(found[0]) or "") is Kind.LABEL
        after = _AFTER_LABEL.match(line, found.end()) if is_label else None
        at = (after or found).end()


def _token(found: re.Match[str], column: int, typed: str) -> Token:
    if meant := meaning(found[0]):
        return Token(_KINDS.get(meant, Kind.WORD), meant, column, typed)
    if card := _PLAYING_CARDS.get(found[0]):
        return Token(Kind.CARD, card, column, typed)
    kind = Kind[found.lastgroup or ""]
    if kind is Kind.WORD and (bet := re.match(ANY_BET, found[0])):
        return Token(kind, "bet" + found[0][bet.end() :], column, typed)
    if kind is Kind.OTHER or re.search("[\u00c0-\u036f\u1e00-\u1eff]", typed):  # an accent makes a letter no card
        return Token(Kind.OTHER, found[0] if kind is Kind.OTHER else "?", column, typed)
    if kind is Kind.PARTING:
        return Token(kind, found[0] if found[0] in ",|" else "/", column, typed)
    return Token(kind, " " * len(found[0]) if kind is Kind.SPACE else found[0], column, typed)


def check_tokens(tokens: list[Token]) -> None:
    """Refuses what is known, and cannot be read safely."""
    for kind, text, column, typed in tokens:
        if kind is Kind.LABEL and text == UNSURE_ROW:
            unsure = msg(
                "'{text}' is the front to some and the back to others; write chi 1 for the back, chi 3 for the front",
                text=typed,
            )
            raise HandError(unsure, column)
        if kind is Kind.CARD and text[0] == _KNIGHT:
            raise HandError(msg("'{text}' is a knight, which this deck lacks; write J or Q", text=typed), column)


def is_label(text: str) -> bool:
    """Whether it is a row's name and nothing else."""
    return [token.kind for token in tokens_of(text) if token.kind not in (Kind.SPACE, Kind.OPEN)] == [Kind.LABEL]


def ends_in_label(text: str) -> bool:
    tokens = tokens_of(text.rstrip())
    return bool(tokens) and tokens[-1].kind is Kind.LABEL and text.rstrip()[-1] not in ":："


def count_cards(tokens: list[Token]) -> int:
    return sum(token.kind in (Kind.RANK, Kind.CARD) for token in tokens)


def is_row(text: str) -> bool:
    """Whether it is about one row of cards, perhaps with a slip in it."""
    tokens = tokens_of(text)
    strays = sum(token.kind is Kind.OTHER for token in tokens)
    return strays <= 1 and 2 <= count_cards(tokens) <= 6
