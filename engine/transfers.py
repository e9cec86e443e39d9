"""What a deal comes to: water that moves from one party to another, each with its reason as data."""

from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

KITTY = "kitty"


class Why(StrEnum):
    """The kinds of reason for a transfer. Each comment lists the `figures` of that reason."""

    ROW = "row"
    MAJORITY = "majority"
    SWEEP = "sweep"  # rows, times, bonus
    KILL = "kill"  # duel, bonus, times
    FOUL = "foul"
    BILL = "bill"  # value, times, payers
    SPECIAL = "special"  # the two values, where only their difference is paid
    ESCAPE = "escape"
    KITTY = "kitty"  # what the leaver pays, stayers, what each gets
    UNVERIFIED = "unverified"
    SUIT = "suit"  # a tied row: the winner's suit and the loser's, as places in "shdc"
    TIE = "tie"  # a tied row that the banker takes
    CAP = "cap"  # duel, cap
    SWEPT_BY_ALL = "swept_by_all"  # duel, bonus, times
    HORSE = "horse"  # duel, times, how many of the two hold it
    ROYALTY = "royalty"
    ACES = "aces"  # the payee's, the payer's, the price of each
    SURRENDER = "surrender"
    BET = "bet"  # duel, times


class Reason(NamedTuple):
    """Why water moved, as data. `explain` puts it in words."""

    why: Why
    row: str = ""
    key: str = ""  # the category or special that sets the price
    holder: str = ""  # whose it is
    figures: tuple[int, ...] = ()


class Transfer(NamedTuple):
    """Water that one party pays another. `water` is positive, and a party is a player's name or `KITTY`."""

    payer: str
    payee: str
    water: int
    reason: Reason


class Feat(StrEnum):
    """The kinds of event in a deal."""

    SWEEP = "sweep"
    KILL = "kill"
    FOUL = "foul"
    SPECIAL = "special"
    ESCAPE = "escape"
    SWEPT_BY_ALL = "swept_by_all"
    SURRENDER = "surrender"
    BANK = "bank"
    HORSE = "horse"


class Event(NamedTuple):
    """A feat and whose it is. `detail` is the player swept, or the special's key. A kill comes with its sweeps."""

    feat: Feat
    player: str
    detail: str = ""


@lru_cache(maxsize=16_384)
def transfer(
    payer: str,
    payee: str,
    water: int,
    why: Why,
    row: str = "",
    key: str = "",
    holder: str = "",
    figures: tuple[int, ...] = (),
) -> Transfer:
    """Returns a transfer, which runs the other way if `water` is negative.

    Equal transfers are shared, which keeps long sessions small.
    """
    if water < 0:
        payer, payee = payee, payer
    return Transfer(payer, payee, abs(water), Reason(why, row, key, holder, figures))


def net_water(players: Iterable[str], transfers: Iterable[Transfer]) -> dict[str, int]:
    """Each player's water, in seat order, and the kitty's where it has a part."""
    water = dict.fromkeys(players, 0)
    for paid in transfers:
        payer, payee, amount = paid.payer, paid.payee, paid.water
        water[payer] = water.get(payer, 0) - amount
        water[payee] = water.get(payee, 0) + amount
    return water
