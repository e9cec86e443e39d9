"""The quick path, for the plain lines that are printed and mostly typed. A test holds it equal to the full reader."""

import re

from engine.cards import CARDS, Claim, Hand, Marks, Play, Row, Water, Word

_make = tuple.__new__  # a named tuple from all its fields, in half the time of calling its class
_SUITED = {str(card): card for card in CARDS.values() if card.suit}
_UNSUITED = {case(str(card)): card for card in CARDS.values() if not card.suit for case in (str.upper, str.lower)}
_WORDS = {word.value: word for word in Word}
_WATER = re.compile("0|[+-][0-9]{1,6}")
_WITH_MARKS = re.compile(
    r"([^/^]+)(?:\^([shdc]))? / ([^/^]+)(?:\^([shdc]))? / ([^/^]+?)(?:\^([shdc]))?"
    r"(?: (?P<claim>!|plain))?(?P<bank> bank)?(?: bet (?P<bet>[1-9][0-9]?))?(?P<horse> horse)?"
)


def quick_play(text: str) -> Play | None:
    """Reads `AK7 88442 AQJ93f`, a hand as it is printed, `foul` or `+6`. Returns None for any other line."""
    groups = text.split(" / " if "/" in text else " ")
    if len(groups) != 3:
        return Water(int(text)) if _WATER.fullmatch(text) else _WORDS.get(text)
    front, middle, back = groups
    try:
        return Hand((_front(front), _five(middle), _five(back)))
    except (KeyError, ValueError):  # not a card, or not so many
        return _marked_hand(text)


def _marked_hand(text: str) -> Hand | None:
    """Reads a printed hand that has a claim, marks or ^, as many do under house rules."""
    if not (found := _WITH_MARKS.fullmatch(text)):
        return None
    try:
        laid = (_front(found[1]), _five(found[3]), _five(found[5]))
    except (KeyError, ValueError):
        return None
    rows = tuple(row._replace(top=top) if top else row for row, top in zip(laid, found.group(2, 4, 6), strict=True))
    if any(row.top and row.typed_top_suits for row in rows):  # the two may differ
        return None
    marks = Marks(bool(found["bank"]), int(found["bet"] or 0), bool(found["horse"]))
    return Hand(rows, Claim(found["claim"] or ""), marks)


def _front(text: str) -> Row:
    """Reads three cards. Here and in `_five` each is named, since a loop makes reading a good deal slower."""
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


def _five(text: str) -> Row:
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
