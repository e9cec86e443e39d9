"""Which special hands thirteen cards make."""

from collections.abc import Iterator

from engine.cards import Hand
from engine.ranking import is_run
from engine.rules import Rules

_COLOURS = {"s": "black", "c": "black", "h": "red", "d": "red"}


def best_special(hand: Hand, fouled: bool, rules: Rules) -> str | None:
    """The key of the most valuable special that the cards make, whatever the hand claims."""
    front, middle, back = hand.rows
    ranks = front.ranks + middle.ranks + back.ranks
    distinct = set(ranks)
    if 0 in distinct or not rules.specials.enabled:
        return None
    # Most hands fail each group's first, cheap test.
    fits = _by_ranks(ranks) if len(distinct) <= 7 else []
    if len(distinct) == 13:
        fits.append("dragon")
    if _COLOURS.get(front.cards[0].suit) == _COLOURS.get(front.cards[1].suit, "") == _COLOURS.get(back.cards[0].suit):
        fits += _by_suits(hand)
    if (front.suited or is_run(front.ranks)) and not (fouled and rules.specials.must_not_foul):
        fits += _as_laid(hand)
    if not fits:
        return None
    values = rules.special_values
    return max((key for key in values if key in fits and values[key]), key=values.__getitem__, default=None)


def _by_ranks(ranks: tuple[int, ...]) -> list[str]:
    """All of these need seven ranks or fewer."""
    counts = [ranks.count(rank) for rank in set(ranks)]
    pairs, trips, quads = [sum([count // size for count in counts]) for size in (2, 3, 4)]
    fits = {
        "all_court": min(ranks) >= 11,
        "all_high": min(ranks) >= 8,
        "all_low": max(ranks) <= 8,
        "three_quads": quads == 3,
        "four_trips": trips == 4,
        "five_pairs_and_trips": pairs == 6 and 1 not in counts,
        "six_pairs": pairs == 6,
    }
    return [key for key, fit in fits.items() if fit]


def _by_suits(hand: Hand) -> Iterator[str]:
    cards = hand.cards
    suits = {suit for _, suit in cards}
    if suits <= {"h", "d"} or suits <= {"s", "c"}:
        yield "one_colour"
        if len(suits) == 1 and len(set(cards)) == 13:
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
