"""The best ways to lay a hand, estimated against simulated opponents. Importing this loads NumPy."""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from engine.advice.arrangements import Arrangements
from engine.advice.opponents import deal_opponents
from engine.advice.tables import FOUL, Array, ranking_for
from engine.advice.water import fast_water
from engine.cards import NO_MARKS, SUITS, Card, Claim, Hand
from engine.errors import DealError
from engine.ranking import Category
from engine.rules.rule_set import Rules
from engine.scoring.card_checks import card_problems, place_flushes, seat_problems
from engine.scoring.scorer import Reading, read_hand
from engine.scoring.special_payments import pay_specials
from engine.wording.messages import msg

OPPONENT_HANDS = 600  # in all, however many sit at a table


@dataclass(frozen=True)
class Option:
    """One way to lay the cards, and the water that it is expected to win."""

    hand: Hand
    reading: Reading
    expected_water: float
    standard_error: float


@dataclass(frozen=True)
class Advice:
    """The best ways to lay a hand, beside the way that it was laid. `tables` is how many were simulated."""

    options: tuple[Option, ...]  # really different from each other, best first
    special: Option | None  # the most valuable that the cards can make
    plain: Option  # the best that is not played as a special
    as_laid: Option
    tables: int


def advise(hand: Hand, rules: Rules, players: int, most: int = 3) -> Advice:
    """Weighs every way to lay the hand's cards. The same cards give the same answer. Raises `DealError`."""
    hand = replace(hand, marks=NO_MARKS)
    seats = [str(seat) for seat in range(players)]
    if problems := [*seat_problems(seats, rules), *card_problems({msg("this hand"): hand}, rules)]:
        raise DealError(problem._replace(player="") for problem in problems)
    tables = OPPONENT_HANDS // (players - 1)
    opponents = deal_opponents(_cards_left(hand, rules), rules, players - 1, tables)

    def weigh(laid: Hand) -> Option:
        reading = read_hand(laid, rules)
        if reading.special:
            bill = pay_specials({seats[0]: reading.special}, seats[1:], rules)
            return Option(laid, reading, float(sum(share.water for share in bill)), 0.0)
        orders = [FOUL if reading.foul else ranking_for(rules).order[row] for row in reading.rows]
        water = fast_water(np.array([orders], np.int16), opponents, rules)
        return Option(laid, reading, float(water.mean()), float(water.std() / tables**0.5))

    ways = Arrangements(hand, rules)
    picks = _different(ways, opponents, most)
    options = [weigh(_as_plain(ways.laid(pick), rules)) for pick in picks]
    plain = options[0]
    hopes = (_as_special(ways.laid(pick), rules) for pick in (picks[0], *ways.as_laid_specials()))
    special = max(map(weigh, filter(None, hopes)), key=lambda option: option.expected_water, default=None)
    if special:
        options = sorted([special, *options[: max(most - 1, 1)]], key=lambda option: -option.expected_water)
    return Advice(tuple(options[:most]), special, plain, weigh(hand), tables)


def _different(ways: Arrangements, opponents: Array, most: int) -> list[int]:
    """The best arrangements, without those that only move a kicker or are worse in every row."""
    strengths = ranking_for(ways.rules).strengths
    unbeaten = ways.unbeaten()
    orders = ways.orders[:, unbeaten].T
    water = fast_water(orders, opponents, ways.rules).mean(1)
    picks: dict[object, int] = {}
    for at in np.lexsort((-orders.sum(1), -water)).tolist():
        rows = [strengths[order] for order in orders[at]]
        front_set = rows[0].ranks[0] if rows[0].category > Category.HIGH_CARD else None
        shape = (*(row.category for row in rows), front_set)
        if shape not in picks and not any((orders[pick] >= orders[at]).all() for pick in picks.values()):
            picks[shape] = at
            if len(picks) == most:
                break
    return [int(unbeaten[at]) for at in picks.values()]


def _as_plain(hand: Hand, rules: Rules) -> Hand:
    return replace(hand, claim=Claim.PLAIN) if read_hand(hand, rules).special else hand


def _as_special(hand: Hand, rules: Rules) -> Hand | None:
    claimed = replace(hand, claim=Claim.DECLARED) if rules.specials.need_declaring else hand
    return claimed if read_hand(claimed, rules).special else None


def _cards_left(hand: Hand, rules: Rules) -> list[Card]:
    """The deck without the hand. Suits that were not typed are supposed, here only, and spread evenly."""
    left = Counter(rules.deck)
    loose = [card for row in hand.rows if not row.marked for card in row.cards]
    left.subtract(card for card in loose if card in left)
    marked = [row for row in hand.rows if row.marked]
    for row, suit in zip(marked, place_flushes(marked, left) or (), strict=True):
        left.subtract(Card(card.rank, suit) if card.rank else card for card in row.cards)
    for at, card in enumerate(sorted(card for card in loose if card not in left)):
        suits = SUITS[at % 4 :] + SUITS[: at % 4]
        left[max((Card(card.rank, suit) for suit in suits), key=left.__getitem__)] -= 1
    return list(left.elements())
