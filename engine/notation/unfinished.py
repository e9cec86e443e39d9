"""Steps 3 and 4 for a hand that is still being typed, which refuse only what no further typing can mend."""

import re

from engine.cards import Row
from engine.notation.layouts import Line
from engine.notation.marks import keywords_at, take_marks
from engine.notation.mistakes import check_strays
from engine.notation.rows import PARTINGS, cards_in, groups_by_count, groups_of, join_cards
from engine.notation.tokens import Kind, Token, count_cards, text_of
from engine.notation.vocabulary import OUR_WORDS

# A word, a ten, a top suit or water may be half typed.
_HALF_WORDS = "|".join(word[:end] for word in OUR_WORDS if word != "foul" for end in range(1, len(word)))
_HALF_TYPED = re.compile(rf"(?:(?<!\^)\b(?:{_HALF_WORDS}|es?c?a?p?|fou?)|1|\^|^ *[+-][ 0-9]*|^ *0 *)$")


def groups_so_far(line: Line) -> list[list[Token]]:
    """Returns the joined tokens of the front, middle and back. Any of them may be short or empty."""
    tokens, _ = take_marks(line.tokens)
    for at in keywords_at(tokens):
        tokens[at] = tokens[at].blanked()
    if half_typed := _HALF_TYPED.search(text_of(tokens)):
        while len(text_of(tokens)) > half_typed.start():
            tokens.pop()
    check_strays(tokens)
    tokens = join_cards(tokens, unfinished=True)
    if line.labelled:
        first, second = (at for at, token in enumerate(tokens) if token.kind is Kind.PARTING)
        return [tokens[:first], tokens[first:second], tokens[second:]]
    for partings in PARTINGS:
        groups = groups_of(tokens, partings)
        if len(groups) in (2, 3) and count_cards(groups[0]) > 1:
            rows = [*groups, []][:3]
            return rows[::-1] if count_cards(groups[0]) == 5 else rows
    return groups_by_count(tokens)


def row_so_far(group: list[Token]) -> Row:
    """Returns a group's row, with its marks unchecked, since more may be typed."""
    row = Row.of(cards_in(group), marked=any(token.text == "f" for token in group))
    tops = [token.text[1] for token in group if token.text[0] == "^"]
    return row._replace(top=tops[0]) if tops else row
