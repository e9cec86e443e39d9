"""Step 1 of reading a hand: cuts a line, in our notation or a chat's, into words, ranks, suits and punctuation."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from engine.cards import ROW_NAMES, SUITS
from engine.notation.keyboards import INVISIBLE
from engine.notation.vocabulary import ANY_BET, ANY_WORD, UNSURE_ROW, as_meant, begins_word, folded, meaning


class Kind(Enum):
    """What a token is."""

    RANK = auto()
    SUIT = auto()
    CARD = auto()  # whole: a joker, one of Unicode's playing cards, or a rank that has been given its suit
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
    """One piece of a line, with the column at which it was typed."""

    kind: Kind
    text: str  # in our notation, or a row's name
    column: int
    typed: str = ""  # empty once a layout has been undone, since the token may have moved

    @property
    def columns(self) -> list[int]:
        """The typed column of each character of `text`."""
        if not self.typed:
            return [self.column] * len(self.text)
        return [self.column + at for at, char in enumerate(self.typed) if not INVISIBLE.match(char)]

    def blanked(self) -> "Token":
        """Returns spaces to stand in its place."""
        return Token(Kind.SPACE, " " * len(self.text), self.column, self.typed)


_PATTERNS = {
    Kind.WORD: rf"bank(?:er)?|horse|(?:bet|{ANY_BET})(?: *[+-]?[0-9][0-9.]*)?|foul|escape|surrender|plain|!",
    Kind.ROW_MARK: r"f|\^(?!horse(?![a-z]))[shdc]",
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
_ACCENTED = re.compile("[\u00c0-\u036f\u1e00-\u1eff]")
KNIGHT = "n"  # Unicode has one between the jack and the queen
_PLAYING_CARDS = {
    chr(0x1F0A1 + 16 * row + at): rank + suit
    for row, suit in enumerate(SUITS)
    for at, rank in enumerate(f"a23456789tj{KNIGHT}qk")
} | dict.fromkeys("🂿🃟", "*")


def tokens_of(text: str, unfinished: bool = False) -> list[Token]:
    """Cuts a line into tokens, and never refuses. A half-typed word at the end of an `unfinished` line is left out."""
    text = as_meant(text)
    letters = list(map(folded, text))
    line = "".join(letters)
    starts = [at for at, letter in enumerate(letters) if letter] + [len(text)]
    tokens: list[Token] = []
    at, pattern = 0, re.compile(_TOKEN)
    while found := pattern.match(line, at):
        start, at = found.span()
        typed = text[starts[start] : starts[at]]
        kind, meant = _read(found.lastgroup, found[0], typed)
        token = Token(kind, meant, starts[start] + 1, typed)
        if unfinished and (at < len(line) or kind is Kind.OTHER) and begins_word(line[start:]):
            return [*tokens, token] if kind in (Kind.LABEL, Kind.FLUSH) else tokens
        tokens.append(token)
        if kind is Kind.LABEL and (colon := _AFTER_LABEL.match(line, at)):
            at = colon.end()
    return tokens


@lru_cache(maxsize=1024)
def _read(group: str, found: str, typed: str) -> tuple[Kind, str]:
    """Returns the kind of what a group of `_TOKEN` found, and its text in our notation."""
    if meant := meaning(found):
        return _KINDS.get(meant, Kind.WORD), meant
    if card := _PLAYING_CARDS.get(found):
        return Kind.CARD, card
    kind = Kind[group]
    if kind is Kind.WORD and (bet := re.match(ANY_BET, found)):
        return kind, "bet" + found[bet.end() :]
    if kind is not Kind.OTHER and _ACCENTED.search(typed):  # an accent makes a letter no card
        return Kind.OTHER, "?"
    if kind is Kind.PARTING and found not in ",|":
        return kind, "/"
    return kind, " " * len(found) if kind is Kind.SPACE else found


def text_of(tokens: list[Token]) -> str:
    """Returns the tokens written out in our notation."""
    return "".join([token.text for token in tokens])


def first_column(tokens: list[Token]) -> int:
    """Returns where to place an error that is about all of these tokens."""
    return tokens[0].column if tokens else 1


def is_label(text: str) -> bool:
    """Whether the text is a row's name and nothing else."""
    return [token.kind for token in tokens_of(text) if token.kind not in (Kind.SPACE, Kind.OPEN)] == [Kind.LABEL]


def ends_in_label(text: str) -> bool:
    """Whether the text ends in a row's name that has no colon yet."""
    tokens = tokens_of(text.rstrip())
    return bool(tokens) and tokens[-1].kind is Kind.LABEL and text.rstrip()[-1] not in ":："


def count_cards(tokens: list[Token]) -> int:
    return sum(token.kind in (Kind.RANK, Kind.CARD) for token in tokens)


def is_row(text: str) -> bool:
    """Whether the text is about one row of cards, perhaps with a slip in it."""
    tokens = tokens_of(text)
    strays = sum(token.kind is Kind.OTHER for token in tokens)
    return strays <= 1 and 2 <= count_cards(tokens) <= 6
