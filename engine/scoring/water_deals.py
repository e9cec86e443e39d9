"""A deal of water alone. No cards were typed, so the deck does not limit it, and nothing said of it speaks of cards."""

import re
from collections import deque
from collections.abc import Iterator, Mapping

from engine.cards import Play, Water, Word
from engine.errors import Problem
from engine.notation.hands import MAX_WATER_DIGITS
from engine.scoring.card_checks import KITTY_SEATED
from engine.transfers import KITTY, Transfer, Why, transfer
from engine.wording.messages import msg

_MEANT_AS_WATER = re.compile(r"\s*(?:[-+−＋－(].*|\d{1,9}(?:[.,]\d+)?-?)\s*")


def is_water_alone(lines: Mapping[str, str], plays: Mapping[str, Play]) -> bool:
    """Whether some seat has water, and every other is blank or has a slip for it.

    `plays` are the lines that could be read.
    """
    if not any(isinstance(play, Water) for play in plays.values()):
        return False
    unread = (text for name, text in lines.items() if name not in plays)
    is_figure_or_blank = (isinstance(play, Water) or play is Word.STAYED for play in plays.values())
    return all(is_figure_or_blank) and all(map(_MEANT_AS_WATER.fullmatch, unread))


def water_problems(lines: Mapping[str, str], plays: Mapping[str, Play]) -> Iterator[Problem]:
    """Yields what is wrong with a deal of water: a slip, a blank seat, or a sum that is not 0."""
    if KITTY in lines:
        yield KITTY_SEATED
    if len(lines) < 2:
        yield Problem(msg("a deal needs at least two players; add the others' water"))
    for name in lines:
        if name not in plays:
            told = msg(
                "water is a whole number with its sign, as +6 or -6, of at most {limit} digits", limit=MAX_WATER_DIGITS
            )
            yield Problem(told, name, unreadable=True)
    off = sum(play.amount for play in plays.values() if isinstance(play, Water))
    blank = [name for name, play in plays.items() if play is Word.STAYED]
    if len(blank) == 1 and len(plays) == len(lines):
        if off:
            yield Problem(msg("no water; it must be {water:+}, for the deal to sum to 0", water=-off), blank[0])
        else:
            yield Problem(msg("no water; it must be 0, or leave out a player who sat out"), blank[0])
    elif blank:
        yield from (Problem(msg("no water; type it, or leave out a player who sat out"), name) for name in blank)
    elif off and len(plays) == len(lines):
        yield Problem(
            msg("the water is off by {off}: it sums to {total:+}, and must sum to 0", off=abs(off), total=off)
        )


def unverified(amounts: Mapping[str, int]) -> Iterator[Transfer]:
    """Yields transfers that come to those amounts. Only the totals are known, so losers pay winners in seat order."""
    left = dict(amounts)
    winners = deque(name for name in amounts if amounts[name] > 0)
    for payer in amounts:
        while left[payer] < 0 and winners:
            payee = winners[0]
            water = min(-left[payer], left[payee])
            left[payer] += water
            left[payee] -= water
            if not left[payee]:
                winners.popleft()
            yield transfer(payer, payee, water, Why.UNVERIFIED)
