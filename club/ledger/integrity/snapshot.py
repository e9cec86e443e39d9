"""The ledger's small tables at one moment, raw, for `verify` to doubt."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Row, func
from sqlmodel import col, select

from club.domain.players.player import Player
from club.domain.sessions import chain
from club.ledger.chains import club_chain, session_chain
from club.ledger.store import tables as t
from club.ledger.store.ledger import Ledger
from engine import Rules


@dataclass(frozen=True)
class Snapshot:
    """Every table but the sessions' entries, as stored and not yet checked."""

    sessions: Sequence[Row[Any]]
    entries: Mapping[int, int]  # how many each session has
    totals: Mapping[int, Mapping[tuple[str, str], int]]
    players: Mapping[int, Player]
    session_players: Mapping[tuple[int, str], int]
    balances: Mapping[tuple[int, str], int]
    rule_sets: Mapping[str, str]
    club_entries: Sequence[Row[Any]]
    club_hash: str

    def rules(self, digest: str) -> Rules:
        return chain.decode_rules(self.rule_sets[digest])


def take_snapshot(db: Connection) -> Snapshot:
    def rows(table: Any) -> Sequence[Row[Any]]:
        return db.execute(select(table)).all()

    totals: dict[int, dict[tuple[str, str], int]] = {}
    for row in rows(t.TotalRow):
        totals.setdefault(row.session, {})[row.name, row.unit] = row.amount
    return Snapshot(
        sessions=rows(t.SessionRow),
        entries=dict(db.execute(select(t.EntryRow.session, func.count()).group_by(col(t.EntryRow.session))).all()),
        totals=totals,
        players={row.id: Player._make(row) for row in rows(t.PlayerRow)},
        session_players={(row.session, row.name): row.player for row in rows(t.SessionPlayerRow)},
        balances={(row.player, row.currency): row.amount for row in rows(t.BalanceRow)},
        rule_sets={row.digest: row.body for row in rows(t.RuleSetRow)},
        club_entries=rows(t.ClubEntryRow),
        club_hash=club_chain.last_hash(db),
    )


def entry_rows(ledger: Ledger, session: int, count: int) -> Iterator[Row[Any]]:
    """Yields a session's first `count` entries, in batches that keep no writer waiting.

    Entries only grow, so those that a snapshot counted can be read after it.
    """
    position = -(2**63)
    while count > 0:
        query = select(t.EntryRow).where(t.EntryRow.session == session, t.EntryRow.position > position)
        with ledger.reading() as db:
            batch = db.execute(query.order_by(col(t.EntryRow.position)).limit(min(count, session_chain.BATCH))).all()
        yield from batch
        if not batch:
            return
        count -= len(batch)
        position = batch[-1].position
