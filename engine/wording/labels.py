"""What things are called. Keys are stored in histories and rule files, so only these labels are translated."""

from engine.transfers import Feat
from engine.wording.messages import msg

ROWS = {"front": msg("front"), "middle": msg("middle"), "back": msg("back")}

# Whatever can set a price: categories, then their finer keys, then specials.
HANDS = {
    "high_card": msg("high card"),
    "pair": msg("pair"),
    "two_pair": msg("two pair"),
    "trips": msg("trips"),
    "straight": msg("straight"),
    "flush": msg("flush"),
    "full_house": msg("full house"),
    "quads": msg("quads"),
    "straight_flush": msg("straight flush"),
    "five_of_a_kind": msg("five of a kind"),
    "pair_of_aces": msg("pair of aces"),
    "three_aces": msg("three aces"),
    "aces_full": msg("aces full"),
    "four_aces": msg("four aces"),
    "wheel_flush": msg("A2345 straight flush"),
    "royal_flush": msg("royal flush"),
    "suited_dragon": msg("suited dragon"),
    "dragon": msg("dragon"),
    "all_court": msg("all court"),
    "three_straight_flushes": msg("three straight flushes"),
    "three_quads": msg("three quads"),
    "all_high": msg("all high"),
    "all_low": msg("all low"),
    "one_colour": msg("one colour"),
    "four_trips": msg("four trips"),
    "five_pairs_and_trips": msg("five pairs and trips"),
    "six_pairs": msg("six pairs"),
    "three_flushes": msg("three flushes"),
    "three_straights": msg("three straights"),
}

FEATS = {
    Feat.SWEEP: msg("sweep"),
    Feat.KILL: msg("kill"),
    Feat.FOUL: msg("foul"),
    Feat.SPECIAL: msg("special"),
    Feat.ESCAPE: msg("escape"),
    Feat.SWEPT_BY_ALL: msg("swept by all"),
    Feat.SURRENDER: msg("surrender"),
    Feat.BANK: msg("banker"),
    Feat.HORSE: msg("horse"),
}

# By rank. Those below ten are written as digits.
HIGH_CARDS = {
    10: msg("ten high"),
    11: msg("jack high"),
    12: msg("queen high"),
    13: msg("king high"),
    14: msg("ace high"),
}
SETS = {10: msg("tens"), 11: msg("jacks"), 12: msg("queens"), 13: msg("kings"), 14: msg("aces")}

PLACES = {1: msg("1st"), 2: msg("2nd"), 3: msg("3rd")}
NUMBERS = {
    1: msg("one"),
    2: msg("two"),
    3: msg("three"),
    4: msg("four"),
    5: msg("five"),
    6: msg("six"),
    7: msg("seven"),
    8: msg("eight"),
    9: msg("nine"),
    10: msg("ten"),
}

THE_KITTY = msg("kitty")

# Separators for `joined`.
AND = msg(" and ")
OR = msg(" or ")
