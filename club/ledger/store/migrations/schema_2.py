"""What the steps to schema 3 need to know of schema 2. This is a record of that release, and must never change."""

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection

Json = dict[str, Any]

DAMAGE = (ValueError, LookupError, TypeError)  # what an edited ledger raises; it is left for `verify` to name
PAYS_OFF = ("payment", "write-off")
_MONEY = (*PAYS_OFF, "opening", "spending", "cost", "result")
_EXACT_UP_TO = 16  # parties


class Line(NamedTuple):
    payer: str
    payee: str
    amount: int


def club_entries(db: Connection, *kinds: str) -> list[Json]:
    """Returns the club's entries of those kinds, oldest first."""
    rows = db.exec_driver_sql("SELECT kind, body FROM club_entry ORDER BY id")
    return [json.loads(body) for kind, body in rows if kind in kinds]


def standing_money(db: Connection) -> dict[int, Json]:
    """Returns the money entries that are not struck, by number."""
    struck = {entry["number"] for entry in club_entries(db, "struck")}
    return {number: entry for number, entry in enumerate(club_entries(db, *_MONEY), 1) if number not in struck}


def remaining_ids(db: Connection) -> dict[int, int]:
    """Maps each player's id to that of whoever remains after merges."""
    merged_into: dict[int, int] = dict(db.exec_driver_sql("SELECT id, coalesce(merged_into, id) FROM player").all())
    remaining = merged_into
    for _ in merged_into:  # bounded, since an edited ledger may have a circle
        remaining = {player: merged_into[into] for player, into in remaining.items()}
    return remaining


def fewest_payments(balances: Mapping[str, int]) -> list[Line]:
    """Returns the lines that schema 2 showed for one currency's balances, where no plan was agreed."""
    groups, rest = [], dict[str, int]()
    for party, amount in sorted(balances.items()):
        if opposite := next((other for other in rest if rest[other] == -amount), None):
            groups.append({party: amount, opposite: rest.pop(opposite)})
        elif amount:
            rest[party] = amount
    groups += _most_groups(rest) if len(rest) <= _EXACT_UP_TO else [rest]
    return sorted(line for group in groups for line in _largest_first(group))


def _most_groups(balances: Mapping[str, int]) -> list[dict[str, int]]:
    """Splits the parties into as many groups as can be that each sum to zero. A set of parties is a set of bits."""
    parties = {1 << at: party for at, party in enumerate(balances)}
    sums, most = [0], [0]
    for amount in balances.values():
        sums += [total + amount for total in sums]
    for subset in range(1, len(sums)):
        most.append(max(most[subset ^ bit] for bit in parties if subset & bit) + int(sums[subset] == 0))
    groups: list[dict[str, int]] = []
    subset = len(sums) - 1
    while subset:
        if sums[subset] == 0:
            groups.append({})
        bit = max((bit for bit in parties if subset & bit), key=lambda bit: most[subset ^ bit])
        groups[-1][parties[bit]] = balances[parties[bit]]
        subset ^= bit
    return groups


def _largest_first(group: dict[str, int]) -> Iterator[Line]:
    while min(group.values(), default=0) < 0 < max(group.values()):
        payer = min(sorted(group), key=group.__getitem__)
        payee = max(sorted(group), key=group.__getitem__)
        amount = min(-group[payer], group[payee])
        group[payer] += amount
        group[payee] -= amount
        yield Line(payer, payee, amount)
