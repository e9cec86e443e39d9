"""Finds the hand that a mistyped rank is likeliest to be in."""

from collections.abc import Iterator, Mapping, Sequence

from club.domain.sessions.questions import still_to_come
from engine import Rules
from engine.cards import ROW_SIZES, Card, Hand, Row
from engine.scoring.scorer import read_hand


def likeliest_culprit(hands: Mapping[str, Sequence[Row]], rules: Rules) -> str | None:
    """Returns who most likely mistyped a rank: whose hand gains most by mending it. None if no rank is over."""
    left = still_to_come((row for rows in hands.values() for row in rows), rules)
    over, short = [rank for rank in left if left[rank] < 0], [rank for rank in left if left[rank] > 0]
    gains = {}
    for name, rows in hands.items():
        if tuple(len(row.cards) for row in rows) == ROW_SIZES:
            typed = _sense(Hand(tuple(rows)), rules)
            if mends := [_sense(mend, rules) for mend in _mends(rows, over, short)]:
                gains[name] = max(mends) - typed
    return max(reversed(gains), key=gains.__getitem__, default=None)


def _mends(rows: Sequence[Row], over: Sequence[int], short: Sequence[int]) -> Iterator[Hand]:
    for at, row in enumerate(rows):
        for place, card in enumerate(row.cards):
            for rank in short if card.rank in over else ():
                cards = (*row.cards[:place], Card(rank, card.suit), *row.cards[place + 1 :])
                yield Hand((*rows[:at], Row.of(cards, row.marked), *rows[at + 1 :]))


def _sense(hand: Hand, rules: Rules) -> int:
    """How much it looks like a hand that someone would lay and type. A foul, or a flush with a pair, does not."""
    reading = read_hand(hand, rules)
    sense = sum(row.category for row in reading.rows) + 2 * len(list(filter(_is_in_order, hand.rows)))
    if reading.foul:
        sense -= 20
    if any(row.suited and len(set(row.ranks)) < len(row.ranks) for row in hand.rows[1:]):
        sense -= 20
    return sense


def _is_in_order(row: Row) -> bool:
    """Whether a row has its sets first and then runs from the top, as most people read one out."""
    order = [(row.ranks.count(card.rank), card.rank) for card in row.cards]
    return order == sorted(order, reverse=True)
