"""Which special hands thirteen cards make."""

from collections.abc import Iterator
from functools import lru_cache

from engine.cards import Hand
from engine.ranking import is_run
from engine.rules import Rules


def best_special(hand: Hand, fouled: bool, rules: Rules) -> str | None:
    """The key of the most valuable special that the cards make, whatever the hand claims."""
    front, middle, back = hand.rows
    ranks = sorted(front.ranks + middle.ranks + back.ranks)
    if not rules.specials.enabled or not ranks[0]:
        return None
    fits = [*_by_ranks(ranks), *_by_suits(hand)]
    if not (fouled and rules.specials.must_not_foul):
        fits += _as_laid(hand)
    if not fits:
        return None
    values = rules.special_values
    return max((key for key in values if key in fits and values[key]), key=values.__getitem__, default=None)


def _by_ranks(ranks: list[int]) -> Iterator[str]:
    if ranks[0] >= 11:
        yield "all_court"
    if ranks[0] >= 8:
        yield "all_high"
    if ranks[-1] <= 8:
        yield "all_low"
    distinct = set(ranks)
    if len(distinct) == 13:
        yield "dragon"
    elif len(distinct) <= 7:
        yield from _by_sets(tuple(sorted(map(ranks.count, distinct))))


@lru_cache
def _by_sets(counts: tuple[int, ...]) -> tuple[str, ...]:
    pairs, trips, quads = (sum(count // size for count in counts) for size in (2, 3, 4))
    fits = {
        "three_quads": quads == 3,
        "four_trips": trips == 4,
        "five_pairs_and_trips": pairs == 6 and 1 not in counts,
        "six_pairs": pairs == 6,
    }
    return tuple(key for key, fit in fits.items() if fit)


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
