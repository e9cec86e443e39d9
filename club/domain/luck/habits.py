"""Names the kind of mistake that a hand was laid with."""

from enum import StrEnum, auto

from engine.ranking import Category
from engine.scoring.scorer import Reading
from engine.wording.messages import msg


class Habit(StrEnum):
    FOUL = auto()
    SPECIAL = auto()
    MISSED_BIG_ROW = auto()
    FORCED_BIG_ROW = auto()
    MISSED_FLUSH = auto()
    FORCED_FLUSH = auto()
    MISSED_STRAIGHT = auto()
    FORCED_STRAIGHT = auto()
    SPLIT_FULL_HOUSE = auto()
    KEPT_FULL_HOUSE = auto()
    SPLIT_TWO_PAIR = auto()
    KEPT_TWO_PAIR = auto()
    WEAK_FRONT = auto()
    STRONG_FRONT = auto()
    MIDDLE_AND_BACK = auto()


HABITS = {
    Habit.FOUL: msg("fouling"),
    Habit.SPECIAL: msg("misjudging a special"),
    Habit.MISSED_BIG_ROW: msg("breaking up quads or a straight flush"),
    Habit.FORCED_BIG_ROW: msg("keeping quads or a straight flush at too high a price"),
    Habit.MISSED_FLUSH: msg("passing over a flush"),
    Habit.FORCED_FLUSH: msg("making a flush at too high a price"),
    Habit.MISSED_STRAIGHT: msg("passing over a straight"),
    Habit.FORCED_STRAIGHT: msg("making a straight at too high a price"),
    Habit.SPLIT_FULL_HOUSE: msg("splitting a full house"),
    Habit.KEPT_FULL_HOUSE: msg("keeping a full house that is better split"),
    Habit.SPLIT_TWO_PAIR: msg("splitting two pair"),
    Habit.KEPT_TWO_PAIR: msg("keeping two pair that is better split"),
    Habit.WEAK_FRONT: msg("leaving the front too weak"),
    Habit.STRONG_FRONT: msg("putting too much in the front"),
    Habit.MIDDLE_AND_BACK: msg("sharing the cards badly between middle and back"),
}
# The first kind of row whose count differs names the habit: for too few of them, and for too many.
_BY_ROW = (
    ((Category.FIVE_OF_A_KIND, Category.STRAIGHT_FLUSH, Category.QUADS), Habit.MISSED_BIG_ROW, Habit.FORCED_BIG_ROW),
    ((Category.FLUSH,), Habit.MISSED_FLUSH, Habit.FORCED_FLUSH),
    ((Category.STRAIGHT,), Habit.MISSED_STRAIGHT, Habit.FORCED_STRAIGHT),
    ((Category.FULL_HOUSE,), Habit.SPLIT_FULL_HOUSE, Habit.KEPT_FULL_HOUSE),
    ((Category.TWO_PAIR,), Habit.SPLIT_TWO_PAIR, Habit.KEPT_TWO_PAIR),
)


def habit_of(laid: Reading, best: Reading) -> Habit:
    """Returns the plainest difference between a hand as it was laid and a better way."""
    if laid.foul:
        return Habit.FOUL
    if laid.special != best.special:
        return Habit.SPECIAL
    for kinds, too_few, too_many in _BY_ROW:
        has, wants = (sum(row.category in kinds for row in hand.rows) for hand in (laid, best))
        if has != wants:
            return too_few if has < wants else too_many
    if laid.rows[0] == best.rows[0]:
        return Habit.MIDDLE_AND_BACK
    return Habit.WEAK_FRONT if laid.rows[0] < best.rows[0] else Habit.STRONG_FRONT
