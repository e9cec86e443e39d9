"""Every house rule, as one field of its TOML table: its name, what it takes, its meaning and its default.

The defaults are the `classic` preset's, and never change, because exported sheets name it. The prices of rows and of
specials, and royalties, are lists and not single rules: see `keys.py`.
"""

from typing import Annotated, NamedTuple

from engine.rules.values import CARD, SUIT_LIST, SUIT_ORDER, Key, one_of, per_opponent, shaped, switch
from engine.wording.messages import msg


class Deck(NamedTuple):
    packs: Annotated[int, Key(msg("packs of 52 cards"), range(1, 3))] = 1
    jokers: Annotated[int, Key(msg("jokers in the deck; each stands for any card"), range(5))] = 0
    extra_suits: Annotated[
        tuple[str, ...], shaped(msg("suits added from another pack; each seats one more"), SUIT_LIST)
    ] = ()


class Rows(NamedTuple):
    wheel: Annotated[str, one_of(msg("where A2345 ranks among straights"), "second", "lowest")] = "second"
    paid_at: Annotated[
        str, one_of(msg("whose hand prices a row: the table's best, or each duel's winner"), "table-best", "winner")
    ] = "table-best"
    majority: Annotated[int, Key(msg("extra for winning more rows of a duel"))] = 0
    suit_order: Annotated[str, shaped(msg("the suits, highest first, if they break tied rows"), SUIT_ORDER)] = ""
    paired_flush: Annotated[bool, switch(msg("whether a flush with a pair in it beats one without"))] = False


class Sweep(NamedTuple):
    times: Annotated[int, Key(msg("a sweep multiplies the rows of its duel by this"))] = 1
    bonus: Annotated[int | str, per_opponent(msg("a sweep then adds this"))] = "opponents"


class Kill(NamedTuple):
    enabled: Annotated[bool, switch(msg("whether sweeping everyone is a kill"))] = True
    min_players: Annotated[int, Key(msg("the smallest table at which a kill counts"))] = 2
    replaces_sweep: Annotated[bool, switch(msg("whether a kill takes the place of the killer's sweep bonuses"))] = True
    bonus: Annotated[int, Key(msg("a kill adds this to each of the killer's duels"))] = 12
    times: Annotated[int | str, per_opponent(msg("a kill then multiplies each duel by this"))] = "opponents"
    swept_by_all: Annotated[bool, switch(msg("whether being swept by everyone costs as a kill does"))] = False


class Foul(NamedTuple):
    pays: Annotated[
        int | str, Key(msg("a foul pays each sound hand as if swept, or this fixed amount"), choices=("as-swept",))
    ] = "as-swept"
    counts_for_kill: Annotated[bool, switch(msg("whether a deal with a foul can have a kill"))] = True


class Specials(NamedTuple):
    enabled: Annotated[bool, switch(msg("whether special hands count"))] = True
    need_declaring: Annotated[bool, switch(msg("whether a special counts only with the mark !"))] = False
    must_not_foul: Annotated[bool, switch(msg("whether the three as-laid specials need their rows in order"))] = False
    bill_times: Annotated[int | str, per_opponent(msg("a shared bill is the special's value times this"))] = "opponents"
    paid_by: Annotated[
        str,
        one_of(
            msg("ordinary hands share each bill, or each lower hand pays the value, or a lower special the difference"),
            "shared",
            "each",
            "difference",
        ),
    ] = "shared"
    all_special: Annotated[
        str, one_of(msg("who pays shared bills when all are special"), "ranked", "midpoint", "lowest-pays")
    ] = "ranked"


class Escape(NamedTuple):
    pays: Annotated[int, Key(msg("what a player who walks out pays"))] = 18
    others_get: Annotated[int, Key(msg("what each who stayed gets from each leaver; the rest is the kitty's"))] = 1


class Cap(NamedTuple):
    duel: Annotated[int, Key(msg("the most that a duel pays before a kill; 0 is no cap"))] = 0


class Horse(NamedTuple):
    card: Annotated[str, shaped(msg("the card that multiplies its holder's duels, won or lost"), CARD)] = ""
    # Two horses square it, and the largest deal must still fit the history's 62 bits.
    times: Annotated[int, Key(msg("the horse multiplies a duel by this"), range(101))] = 2


class Banker(NamedTuple):
    enabled: Annotated[bool, switch(msg("whether everyone plays against one banker only"))] = False
    wins_ties: Annotated[bool, switch(msg("whether a tied row goes to the banker"))] = False


class Aces(NamedTuple):
    each: Annotated[int, Key(msg("what each ace fewer than the other player's costs in a duel"))] = 0


class Surrender(NamedTuple):
    pays: Annotated[int, Key(msg("what giving up before the show pays each opponent; 0 does not allow it"))] = 0


# In the order that they are printed. Each is read through a property of `Rules`.
TABLES: dict[str, type[NamedTuple]] = {
    "deck": Deck,
    "rows": Rows,
    "sweep": Sweep,
    "kill": Kill,
    "foul": Foul,
    "specials": Specials,
    "escape": Escape,
    "cap": Cap,
    "horse": Horse,
    "banker": Banker,
    "aces": Aces,
    "surrender": Surrender,
}
