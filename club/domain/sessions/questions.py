"""What to ask and what to point out before a deal is booked, since ranks alone can hide a flush."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from engine import Result, Rules
from engine.cards import RANKS, Claim, Hand, Row
from engine.ranking import Category
from engine.scoring.card_checks import place_flushes, whole_deck_dealt
from engine.scoring.mark_checks import idle_marks
from engine.scoring.scorer import Reading, read_hand
from engine.wording.hands import key_name, why_foul
from engine.wording.messages import Message, msg


class Question(NamedTuple):
    """Something to ask the scorer about one hand."""

    player: str
    row: int  # where a forgotten `f` would go
    text: str


def questions(result: Result, rules: Rules) -> list[Question]:
    """Returns what to ask before a deal is booked: at most one question for each hand."""
    asked = (_question(name, hand, result.readings[name], rules) for name, hand in _compared(result))
    return [question for question in asked if question]


def question_about(name: str, hand: Hand, rules: Rules) -> Question | None:
    """Returns what to ask about one hand, before the rest of the deal is in."""
    return _question(name, hand, read_hand(hand, rules), rules)


def _compared(result: Result) -> Iterator[tuple[str, Hand]]:
    return ((name, play) for name, play in result.plays.items() if name in result.readings and isinstance(play, Hand))


def may_be_flush(row: Row, rules: Rules) -> bool:
    """Whether a row was typed without suits or `f`, and has ranks that a flush could have."""
    typed = row.marked or any(card.suit for card in row.cards)
    return not typed and place_flushes([row], rules.deck) is not None


def _question(name: str, hand: Hand, reading: Reading, rules: Rules) -> Question | None:
    front, middle, back = hand.rows
    if middle.suited and back.suited and may_be_flush(front, rules):
        flushes = replace(hand, rows=(Row.of(front.cards, marked=True), middle, back))
        if (special := read_hand(flushes, rules).special) != reading.special:
            return Question(name, 0, _ask_of_front(key_name(special or ""), reading.foul))
    if hand.claim is Claim.DECLARED and not reading.special:
        if reading.foul:
            return Question(name, 2, msg("! finds no special. Play it as laid, a foul?"))
        return Question(name, 2, msg("! finds no special. Play it as laid?"))
    if reading.foul:
        row = 2 if reading.rows[1] > reading.rows[2] else 1  # the row that is beaten
        why = why_foul(reading.rows)
        if may_be_flush(hand.rows[row], rules):
            return Question(name, row, msg("{why}. A foul, no flush forgotten?", why=why))
        return Question(name, row, msg("{why}. A foul, as laid?", why=why))
    if reading.sound and reading.rows[2].category is Category.HIGH_CARD and may_be_flush(back, rules):
        return Question(name, 2, msg("the back reads as high card. Is that right, with no flush forgotten?"))
    return None


def _ask_of_front(special: str, foul: bool) -> Message:
    if foul:
        return msg(
            "two flushes; a suited front would make {special}. Is the front of mixed suits, and a foul?",
            special=special,
        )
    return msg("two flushes; a suited front would make {special}. Is the front of mixed suits?", special=special)


def may_hide_middle_flush(hand: Hand, reading: Reading, rules: Rules) -> bool:
    """Whether the middle reads as high card under a flush or better, and could be a flush itself.

    About one hand in ten is honestly that, so it is only marked at the preview.
    """
    _, middle, back = (row.category for row in reading.rows)
    is_odd = middle is Category.HIGH_CARD and back >= Category.FLUSH and not reading.special
    return is_odd and may_be_flush(hand.rows[1], rules)


def remarks(result: Result, rules: Rules) -> Iterator[str]:
    """Yields what is worth a glance at the preview, but not worth a question."""
    hands = dict(_compared(result))
    yield from (idle.told for idle in idle_marks(result.plays, rules))
    for name, hand in hands.items():
        if may_hide_middle_flush(hand, result.readings[name], rules):
            yield msg("{name}: the middle reads as high card; add f if it is a flush", name=name)
    if hands and not whole_deck_dealt(len(hands), rules):
        yield msg("The four-of-each check is off: not every card of the deck is typed")


def still_to_come(rows: Iterable[Row], rules: Rules) -> dict[int, int]:
    """Counts the cards not yet typed, by rank from the top. A count is negative where too many were."""
    typed = Counter(rank for row in rows for rank in row.ranks)
    return {rank: left for rank in reversed(RANKS) if (left := rules.of_each_rank - typed[rank])}
