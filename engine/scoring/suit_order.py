"""Suits, where they break a tie between equal rows."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.cards import Hand, Row
from engine.scoring.duels import Duel, Table


class OpenTie(NamedTuple):
    """Equal rows that the typed cards cannot settle."""

    row: int
    players: tuple[str, str]
    unknown: tuple[str, ...]  # those of the two whose top card has no suit


def top_suit(row: Row, order: str) -> str:
    """The best suit that the row has of its highest rank. Empty if that was not typed, or the row is all jokers."""
    if typed := row.typed_top_suits:
        return min(typed, key=order.index)
    return row.top if row.top_rank else ""


def top_suits(duel: Duel, row: int, table: Table) -> dict[str, str]:
    """Returns the top suit of that row for each of the duel's players. One whose row is all jokers is left out."""
    rows = {name: _laid(name, table).rows[row] for name in (duel.one, duel.other)}
    return {name: top_suit(laid, table.rules.rows.suit_order) for name, laid in rows.items() if laid.top_rank}


def _laid(name: str, table: Table) -> Hand:
    hand = table.plays[name]
    assert isinstance(hand, Hand)
    return hand


def open_ties(table: Table) -> Iterator[OpenTie]:
    """Yields the equal rows, in duels that are played, that lack a top suit. It is for rules with a suit order."""
    for duel in table.duels:
        if duel.one in table.sound and duel.other in table.sound:
            for row in range(3):
                if table.sound[duel.one][row] == table.sound[duel.other][row]:
                    suits = top_suits(duel, row, table)
                    if len(suits) == 2 and (unknown := tuple(name for name in suits if not suits[name])):
                        yield OpenTie(row, (duel.one, duel.other), unknown)
