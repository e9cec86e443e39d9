"""Which special hands thirteen cards make."""

from collections.abc import Iterator
from functools import cache

from engine.cards import PACK, Hand
from engine.ranking import is_run
from engine.rules.rule_set import Rules

_RED = frozenset(card for card in PACK if card.suit in "hd")
_BLACK = PACK - _RED


def best_special(hand: Hand, fouled: bool, rules: Rules) -> str | None:
    """The key of the most valuable special that the cards make, whatever the hand claims."""
    front, middle, back = hand.rows
    distinct = {*front.ranks, *middle.ranks, *back.ranks}
    if 0 in distinct or not rules.specials.enabled:
        return None
    # Most hands fail each group's first, cheap test.
    fits = _by_ranks(front.ranks + middle.ranks + back.ranks, distinct) if len(distinct) <= 7 else []
    if len(distinct) == 13:
        fits.append("dragon")
    if back.cards[0].suit and (_RED.issuperset(back.cards) or _BLACK.issuperset(back.cards)):
        fits += _by_suits(hand)
    may_be_laid = (front.suited and middle.suited) or (is_run(front.ranks) and is_run(middle.ranks))
    if may_be_laid and not (fouled and rules.specials.must_not_foul):
        fits += _as_laid(hand)
    if not fits:
        return None
    values = rules.special_values
    return max((key for key in values if key in fits and values[key]), key=values.__getitem__, default=None)


def _by_ranks(ranks: tuple[int, ...], distinct: set[int]) -> list[str]:
    """Returns the specials that go by ranks alone. All of these need seven ranks or fewer."""
    fits = [*_by_sets(tuple(sorted(map(ranks.count, distinct))))]
    if min(distinct) >= 8:
        fits += ["all_high", "all_court"] if min(distinct) >= 11 else ["all_high"]
    if max(distinct) <= 8:
        fits.append("all_low")
    return fits


@cache
def _by_sets(counts: tuple[int, ...]) -> tuple[str, ...]:
    """Returns the specials that go by sets, given how many there are of each rank. Those split in only 101 ways."""
    pairs, trips, quads = [sum(count // size for count in counts) for size in (2, 3, 4)]
    fits = {
        "three_quads": quads == 3,
        "four_trips": trips == 4,
        "five_pairs_and_trips": pairs == 6 and 1 not in counts,
        "six_pairs": pairs == 6,
    }
    return tuple(key for key, fit in fits.items() if fit)


def _by_suits(hand: Hand) -> Iterator[str]:
    cards = hand.cards
    if _RED.issuperset(cards) or _BLACK.issuperset(cards):
        yield "one_colour"
        if len({card.suit for card in cards}) == 1 and len(set(cards)) == 13:
            yield "suited_dragon"


def _as_laid(hand: Hand) -> Iterator[str]:
    front, middle, back = hand.rows
    suited = front.suited and middle.suited and back.suited
    if suited:
        yield "three_flushes"
    if is_run(front.ranks) and is_run(middle.ranks) and is_run(back.ranks):
        yield "three_straights"
        if suited:
            yield "three_straight_flushes"
