"""Checks the club's chain, and the players and balances that derive from it."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from club.domain.money.amounts import format_money
from club.domain.money.books import Kind, Move
from club.domain.money.settle import Payment
from club.domain.sessions.chain import link_hash
from club.ledger.roster import Player
from club.ledger.snapshot import Snapshot
from club.ledger.tables import KITTY_ID
from engine import KITTY

Money = Counter[tuple[int, str]]  # by player id and currency


def club_faults(stored: Snapshot, from_sessions: Money) -> Iterator[str]:
    for digest, body in stored.rule_sets.items():
        if link_hash("", body) != digest:
            yield f"rule set {digest[:12]} was edited"
    previous = ""
    for row in stored.club_entries:
        if link_hash(previous, row.body) != row.hash or f'"kind":"{row.kind}"' not in str(row.body):
            yield f"club entry {row.id} ({row.kind}) was edited, or the one before it was removed"
        previous = row.hash
    if previous != stored.club_hash:
        yield "the club's last entries were removed or replaced"
    try:
        entries = [json.loads(row.body) for row in stored.club_entries]
        yield from _roster_faults(stored, entries)
        yield from _balance_faults(stored, entries, from_sessions)
    except (ValueError, LookupError, TypeError):
        yield "the club's entries and balances cannot be replayed"


def _roster_faults(stored: Snapshot, entries: list[dict[str, Any]]) -> Iterator[str]:
    players, cast, opened = {KITTY_ID: Player(KITTY_ID, KITTY)}, {}, {}
    for entry in entries:
        match entry["kind"]:
            case "joined":
                players[entry["player"]] = Player(entry["player"], entry["name"])
            case "player":
                players[entry["player"]] = players[entry["player"]]._replace(**entry["set"])
            case "seated":
                cast[entry["session"], entry["name"]] = entry["player"]
            case "opened":
                opened[entry["session"]] = entry["uuid"]
    for player in _differing(players, stored.players):
        name = (stored.players.get(player) or players[player]).name
        yield f"player {player} ({name}) is not as the club's entries say"
    for number, name in _differing(cast, stored.cast):
        yield f"session {number}: {name} is not the player that the club's entries say"
    for number in _differing(opened, {row.number: row.uuid for row in stored.sessions}):
        yield f"session {number} was removed, replaced or added outside the program"


def _balance_faults(stored: Snapshot, entries: list[dict[str, Any]], from_sessions: Money) -> Iterator[str]:
    """Merged players count together, since a struck payment is taken back from the one who remains."""
    off: Counter[Any] = Counter(stored.balances)
    off.subtract(from_sessions)
    struck = {entry["number"] for entry in entries if entry["kind"] == "struck"}
    for number, entry in enumerate((entry for entry in entries if entry["kind"] in tuple(Kind)), 1):
        if number not in struck:
            off.subtract(Move(Kind(entry["kind"]), Payment(*(entry[key] for key in Payment._fields))).effect)
    for entry in entries:
        if into := entry.get("set", {}).get("merged_into"):
            for player, currency in [key for key in off if key[0] == entry["player"]]:
                off[into, currency] += off.pop((player, currency))
    for (player, currency), amount in off.items():
        if amount:
            money = format_money(amount, currency, sign=True)
            yield f"{stored.players[player].name}'s stored balance is off by {money}"


def _differing(one: Mapping[Any, Any], other: Mapping[Any, Any]) -> list[Any]:
    return [key for key in {**one, **other} if one.get(key) != other.get(key)]
