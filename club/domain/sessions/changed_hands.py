"""Which hands of a deal were changed after everyone had seen them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from club.domain.sessions.entries import Amended, Booked, Deal, Entry, Relaid
from club.domain.sessions.from_phones import Showing
from engine import Rules
from engine.cards import Card, Hand, Marks, bare
from engine.errors import HandError
from engine.notation.hands import parse_hand
from engine.notation.marks import split_marks
from engine.scoring.scorer import read_hand


class _Difference(NamedTuple):
    player: str
    before: str | None  # none without a seat
    after: str | None


def relaid_entries(number: int, showings: Sequence[Showing], deal: Deal) -> list[Entry]:
    """Returns an entry for each hand that changed between showings, or since the last, to book with the deal."""
    return [
        Entry(Relaid(number, *change, misdeal=shown.misdealt))
        for shown, following in pairwise([*showings, Showing(deal.lines)])
        for change in _differences(shown.hands, following.hands, deal.terms.rules)
    ]


def changes_by_entry(history: Iterable[Entry]) -> Iterator[list[Relaid]]:
    """Yields the hands that each entry of a deal changed, as an amendment or a booking after an undo may."""
    last: Deal | None = None
    for change in (entry.change for entry in history):
        if isinstance(change, Booked | Amended):
            differences = _differences(last.lines, change.deal.lines, change.deal.terms.rules) if last else ()
            yield [Relaid(change.number, *difference) for difference in differences]
            last = change.deal
        else:
            yield [change] if isinstance(change, Relaid) else []


def changed_hands(history: Iterable[Entry]) -> list[Relaid]:
    """Returns every change to a deal's hands, oldest first."""
    return [change for changes in changes_by_entry(history) for change in changes]


def _differences(old: Mapping[str, str], new: Mapping[str, str], rules: Rules) -> Iterator[_Difference]:
    """Yields each hand that differs. Once there is a banker, the bank and a bet are part of a hand."""
    had_banker = any(_bank_and_bet(text).bank for text in old.values())
    for player in {**old, **new}:
        before, after = old.get(player), new.get(player)
        if had_banker and before and after and _bank_and_bet(before) != _bank_and_bet(after):
            yield _Difference(
                player, _bank_and_bet(before).after(_bare(before)), _bank_and_bet(after).after(_bare(after))
            )
        elif before is None or after is None or not is_same_hand(before, after, rules):
            yield _Difference(player, before and _bare(before), after and _bare(after))


def _bank_and_bet(text: str) -> Marks:
    marks = split_marks(text)[1]
    return Marks(marks.bank, marks.bet if marks.bet > 1 else 0)


def _bare(text: str) -> str:
    try:
        return str(bare(parse_hand(text)))
    except HandError:  # an earlier release booked it
        return text


def is_same_hand(one: str, other: str, rules: Rules) -> bool:
    """Whether two texts are one hand.

    They may differ in spelling, the order within a row, the marks, and suits that only one of them gives.
    """
    if one == other:
        return True
    try:
        first, second = parse_hand(one), parse_hand(other)
    except HandError:
        return False
    if not (isinstance(first, Hand) and isinstance(second, Hand)):
        return bare(first) == bare(second)
    return read_hand(first, rules) == read_hand(second, rules) and all(
        row.ranks == its.ranks and _suits_agree(row.cards, its.shown) and _suits_agree(row.shown, its.cards)
        for row, its in zip(first.rows, second.rows, strict=True)
    )


def _suits_agree(row: Sequence[Card], other: Sequence[Card]) -> bool:
    """Whether one row could hold every card that either gives with its suit."""
    known = Counter(card for card in row if card.suit) | Counter(card for card in other if card.suit)
    return Counter(card.rank for card in known.elements()) <= Counter(card.rank for card in row)
