"""Every key of a rule set: what it takes, and what it means."""

from dataclasses import dataclass

from engine.cards import ROW_NAMES
from engine.ranking import FINER_KEYS, Category
from engine.rules.values import AMOUNTS, BY_RANK, CARD, SUIT_LIST, SUIT_ORDER, Shape, Value
from engine.wording.hands import key_name
from engine.wording.labels import OR, ROWS
from engine.wording.messages import Message, joined, msg

MAX_PLAYERS = 8
SPECIALS = {
    "suited_dragon": msg("2 to A in one suit"),
    "dragon": msg("one of each rank"),
    "all_court": msg("only J, Q, K, A"),
    "three_straight_flushes": msg("as laid, each row is suited and a run"),
    "three_quads": msg("three sets of four"),
    "all_high": msg("only 8 to A"),
    "all_low": msg("only 2 to 8"),
    "one_colour": msg("all red or all black"),
    "four_trips": msg("four sets of three"),
    "five_pairs_and_trips": msg("five pairs and a set of three"),
    "six_pairs": msg("six pairs and any card"),
    "three_flushes": msg("as laid, each row is of one suit"),
    "three_straights": msg("as laid, each row is a run"),
}


@dataclass(frozen=True)
class Key:
    meaning: Message
    numbers: range = AMOUNTS
    choices: tuple[bool | str, ...] = ()
    shape: Shape | None = None
    can_occur: bool = True

    def read(self, value: object) -> Value | None:
        """None if the key does not take it."""
        if type(value) is int:
            return value if value in self.numbers else None
        if isinstance(value, bool | str) and value in self.choices:
            return value
        return self.shape.read(value) if self.shape else None

    @property
    def takes(self) -> Message:
        forms = [str(c).lower() if isinstance(c, bool) else f'"{c}"' for c in self.choices]
        if self.numbers:
            forms.insert(
                0, msg("a whole number from {least} to {most:,}", least=self.numbers[0], most=self.numbers[-1])
            )
        return joined([*forms, self.shape.takes] if self.shape else forms, OR)


def _one_of(meaning: Message, *choices: bool | str) -> Key:
    return Key(meaning, range(0), choices)


def _switch(meaning: Message) -> Key:
    return _one_of(meaning, True, False)


def _per_opponent(meaning: Message) -> Key:
    return Key(msg('{meaning}; "opponents" is the number of other players', meaning=meaning), choices=("opponents",))


def _hands(row: str) -> dict[str, bool]:
    """Each category and then its finer keys, and whether that row can hold it."""
    hands: dict[str, bool] = {}
    for category in Category:
        can_occur = row != "front" or category in (Category.HIGH_CARD, Category.PAIR, Category.TRIPS)
        finer = [key for key in FINER_KEYS if FINER_KEYS[key] is category]
        hands |= dict.fromkeys([category.key, *finer], can_occur)
    return hands


def _prices(row: str) -> dict[str, Key]:
    keys = {}
    for hand, can_occur in _hands(row).items():
        meaning = msg("what the {row} is worth with {hand}", row=ROWS[row], hand=key_name(hand))
        keys[f"rows.{row}.{hand}"] = Key(meaning, can_occur=can_occur)
    return keys


def _royalties(row: str) -> dict[str, Key]:
    keys = {}
    for hand, can_occur in _hands(row).items():
        meaning = msg("what {hand} in the {row} collects, win or lose", row=ROWS[row], hand=key_name(hand))
        shape = BY_RANK if row == "front" and hand in ("pair", "trips") else None
        keys[f"royalties.{row}.{hand}"] = Key(meaning, shape=shape, can_occur=can_occur)
    return keys


KEYS = {
    "deck.packs": Key(msg("packs of 52 cards"), range(1, 3)),
    "deck.jokers": Key(msg("jokers in the deck; each stands for any card"), range(5)),
    "deck.extra_suits": Key(msg("suits added from another pack; each seats one more"), range(0), shape=SUIT_LIST),
    "rows.wheel": _one_of(msg("where A2345 ranks among straights"), "second", "lowest"),
    "rows.paid_at": _one_of(
        msg("whose hand prices a row: the table's best, or each duel's winner"), "table-best", "winner"
    ),
    "rows.majority": Key(msg("extra for winning more rows of a duel")),
    "rows.suit_order": Key(msg("the suits, highest first, if they break tied rows"), range(0), shape=SUIT_ORDER),
    "rows.paired_flush": _switch(msg("whether a flush with a pair in it beats one without")),
    **{name: key for row in ROW_NAMES for name, key in _prices(row).items()},
    "sweep.times": Key(msg("a sweep multiplies the rows of its duel by this")),
    "sweep.bonus": _per_opponent(msg("a sweep then adds this")),
    "kill.enabled": _switch(msg("whether sweeping everyone is a kill")),
    "kill.min_players": Key(msg("the smallest table at which a kill counts")),
    "kill.replaces_sweep": _switch(msg("whether a kill takes the place of the killer's sweep bonuses")),
    "kill.bonus": Key(msg("a kill adds this to each of the killer's duels")),
    "kill.times": _per_opponent(msg("a kill then multiplies each duel by this")),
    "kill.swept_by_all": _switch(msg("whether being swept by everyone costs as a kill does")),
    "foul.pays": Key(msg("a foul pays each sound hand as if swept, or this fixed amount"), choices=("as-swept",)),
    "foul.counts_for_kill": _switch(msg("whether a deal with a foul can have a kill")),
    "specials.enabled": _switch(msg("whether special hands count")),
    "specials.need_declaring": _switch(msg("whether a special counts only with the mark !")),
    "specials.must_not_foul": _switch(msg("whether the three as-laid specials need their rows in order")),
    "specials.bill_times": _per_opponent(msg("a shared bill is the special's value times this")),
    "specials.paid_by": _one_of(
        msg("ordinary hands share each bill, or each lower hand pays the value, or a lower special the difference"),
        "shared",
        "each",
        "difference",
    ),
    "specials.all_special": _one_of(
        msg("who pays shared bills when all are special"), "ranked", "midpoint", "lowest-pays"
    ),
    **{f"specials.values.{key}": Key(msg("{cards}; 0 turns it off", cards=cards)) for key, cards in SPECIALS.items()},
    "escape.pays": Key(msg("what a player who walks out pays")),
    "escape.others_get": Key(msg("what each who stayed gets from each leaver; the rest is the kitty's")),
    "cap.duel": Key(msg("the most that a duel pays before a kill; 0 is no cap")),
    "horse.card": Key(msg("the card that multiplies its holder's duels, won or lost"), range(0), shape=CARD),
    # Two horses square it, and the largest deal must still fit the history's 62 bits.
    "horse.times": Key(msg("the horse multiplies a duel by this"), range(101)),
    "banker.enabled": _switch(msg("whether everyone plays against one banker only")),
    "banker.wins_ties": _switch(msg("whether a tied row goes to the banker")),
    "aces.each": Key(msg("what each ace fewer than the other player's costs in a duel")),
    "surrender.pays": Key(msg("what giving up before the show pays each opponent; 0 does not allow it")),
    **{name: key for row in ROW_NAMES for name, key in _royalties(row).items()},
}
