"""Every key of a rule set: what it takes, and what it means."""

from dataclasses import dataclass

from engine.cards import ROW_NAMES, SUITS
from engine.labels import OR, ROWS
from engine.messages import Message, joined, msg
from engine.ranking import FINER_KEYS, Category
from engine.words import key_name

Value = bool | int | str | tuple[str, ...]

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
    numbers: range = range(10_001)
    choices: tuple[bool | str, ...] = ()
    suits: bool = False
    can_occur: bool = True

    def accepts(self, value: object) -> bool:
        if self.suits:
            return isinstance(value, tuple) and len(value) <= 4 and all(s in tuple(SUITS) for s in value)
        if type(value) is int:
            return value in self.numbers
        return isinstance(value, bool | str) and value in self.choices

    @property
    def takes(self) -> Message:
        if self.suits:
            return msg('a list of up to four of the suits s, h, d and c, as ["d", "c"]')
        forms = [str(c).lower() if isinstance(c, bool) else f'"{c}"' for c in self.choices]
        if self.numbers:
            forms.insert(
                0, msg("a whole number from {least} to {most:,}", least=self.numbers[0], most=self.numbers[-1])
            )
        return joined(forms, OR)


def _one_of(meaning: Message, *choices: bool | str) -> Key:
    return Key(meaning, range(0), choices)


def _switch(meaning: Message) -> Key:
    return _one_of(meaning, True, False)


def _per_opponent(meaning: Message) -> Key:
    return Key(msg('{meaning}; "opponents" is the number of other players', meaning=meaning), choices=("opponents",))


def _prices(row: str) -> dict[str, Key]:
    keys = {}
    for category in Category:
        can_occur = row != "front" or category in (Category.HIGH_CARD, Category.PAIR, Category.TRIPS)
        for key in filter(None, (category.key, FINER_KEYS.get(category))):
            meaning = msg("what the {row} is worth with {hand}", row=ROWS[row], hand=key_name(key))
            keys[f"rows.{row}.{key}"] = Key(meaning, can_occur=can_occur)
    return keys


KEYS = {
    "deck.packs": Key(msg("packs of 52 cards"), range(1, 3)),
    "deck.jokers": Key(msg("jokers in the deck; each stands for any card"), range(5)),
    "deck.extra_suits": Key(msg("suits added from another pack; each seats one more"), range(0), suits=True),
    "rows.wheel": _one_of(msg("where A2345 ranks among straights"), "second", "lowest"),
    "rows.paid_at": _one_of(
        msg("whose hand prices a row: the table's best, or each duel's winner"), "table-best", "winner"
    ),
    "rows.majority": Key(msg("extra for winning more rows of a duel")),
    **{name: key for row in ROW_NAMES for name, key in _prices(row).items()},
    "sweep.times": Key(msg("a sweep multiplies the rows of its duel by this")),
    "sweep.bonus": _per_opponent(msg("a sweep then adds this")),
    "kill.enabled": _switch(msg("whether sweeping everyone is a kill")),
    "kill.min_players": Key(msg("the smallest table at which a kill counts")),
    "kill.replaces_sweep": _switch(msg("whether a kill takes the place of the killer's sweep bonuses")),
    "kill.bonus": Key(msg("a kill adds this to each of the killer's duels")),
    "kill.times": _per_opponent(msg("a kill then multiplies each duel by this")),
    "foul.pays": Key(msg("a foul pays each sound hand as if swept, or this fixed amount"), choices=("as-swept",)),
    "foul.counts_for_kill": _switch(msg("whether a deal with a foul can have a kill")),
    "specials.enabled": _switch(msg("whether special hands count")),
    "specials.need_declaring": _switch(msg("whether a special counts only with the mark !")),
    "specials.must_not_foul": _switch(msg("whether the three as-laid specials need their rows in order")),
    "specials.bill_times": _per_opponent(msg("a shared bill is the special's value times this")),
    "specials.paid_by": _one_of(
        msg("ordinary hands share each bill, or each lower hand pays the value"), "shared", "each"
    ),
    "specials.all_special": _one_of(
        msg("who pays shared bills when all are special"), "ranked", "midpoint", "lowest-pays"
    ),
    **{f"specials.values.{key}": Key(msg("{cards}; 0 turns it off", cards=cards)) for key, cards in SPECIALS.items()},
    "escape.pays": Key(msg("what a player who walks out pays")),
    "escape.others_get": Key(msg("what each who stayed gets from each leaver; the rest is the kitty's")),
}
