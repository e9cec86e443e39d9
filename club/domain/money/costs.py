"""Splitting a shared cost, to the last minor unit."""

import re
from collections.abc import Iterable, Mapping

from club.domain.money.club_entries import Posting
from club.domain.players.names import latin_digits, name_key, printable
from engine import Refusal
from engine.keyboard import narrow
from engine.messages import msg

MOST_SHARES = 1000

_COUNTED = re.compile(r"(.+?)(?:\s+[x*]?|\s*[×*])\s*([-+]?\d[\d.]*)")


def parse_sharers(text: str, known: Iterable[str]) -> list[tuple[str, int]]:
    """`Ann, Ben 2` as names and shares. A player's own name may end in a number, so `known` names come first."""
    keys, sharers = set(map(name_key, known)), []
    for part in filter(None, map(str.strip, re.split("[,，、;；]", text))):
        counted = None if name_key(part) in keys else _COUNTED.fullmatch(latin_digits(narrow(part)))
        name, shares = (part[: counted.end(1)], counted[2]) if counted else (part, "1")
        if not (shares.isdecimal() and len(shares) < 10 and 1 <= int(shares) <= MOST_SHARES):
            raise Refusal(
                msg(
                    "'{text}': shares are a whole number from 1 to {most:,}; write them as Ann, Ben 2",
                    text=printable(part)[:60],
                    most=MOST_SHARES,
                )
            )
        sharers.append((name, int(shares)))
    if not sharers:
        raise Refusal(msg("nobody shares this cost; name them, as Ann, Ben 2"))
    return sharers


def split(payer: int, amount: int, currency: str, shares: Mapping[int, int]) -> tuple[Posting, ...]:
    """What the payer laid out, then each party's part.

    The odd minor units go to the parts that rounding cut most. Among equals, the payer takes one first,
    and then whoever joined the club first, so the order in which names are typed never matters.
    """
    total = sum(shares.values())
    parts = {party: amount * shares[party] // total for party in sorted(shares)}
    most_cut = sorted(parts, key=lambda party: (-(amount * shares[party] % total), party != payer))
    for party in most_cut[: amount - sum(parts.values())]:
        parts[party] += 1
    return Posting(payer, currency, amount), *(Posting(party, currency, -part) for party, part in parts.items())
