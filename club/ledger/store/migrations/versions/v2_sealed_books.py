"""Seals in the club's chain what schema 1 kept outside it, and gives sessions a bench."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, Connection, Integer, String

revision = "2"
down_revision = "1"

Json = dict[str, Any]

_MONEY = "kind IN ('payment', 'write-off', 'opening', 'spending')"
_DAMAGE = (ValueError, LookupError, TypeError)  # left for verify to name


def upgrade() -> None:
    op.add_column("session", Column("bench", String, nullable=False, server_default="[]"))
    op.add_column("session", Column("next_out", Integer, nullable=False, server_default="0"))
    op.add_column("session", Column("rotates", Boolean, nullable=False, server_default="0"))
    db = op.get_bind()
    entries = [*_sessions(db), *_plans(db)]
    digest = db.exec_driver_sql("SELECT value FROM setting WHERE key = 'club_hash'").scalar() or ""
    at = datetime.now().astimezone().replace(microsecond=0).isoformat()
    for entry in entries:
        stamped = {**entry, "v": 2, "at": at, "by": ""}
        body = json.dumps(stamped, ensure_ascii=False, sort_keys=True, separators=(",", ":"), default=str)
        digest = hashlib.sha256(f"{digest}\n{body}".encode()).hexdigest()
        db.exec_driver_sql("INSERT INTO club_entry (kind, body, hash) VALUES (?, ?, ?)", (entry["kind"], body, digest))
    if entries:
        db.exec_driver_sql("INSERT OR REPLACE INTO setting VALUES ('club_hash', ?)", (digest,))
    db.exec_driver_sql("DELETE FROM setting WHERE key LIKE 'plan %'")


def _sessions(db: Connection) -> Iterator[Json]:
    for session, origin, seats, ended in db.exec_driver_sql("SELECT number, origin, seats, ended FROM session"):
        yield {"kind": "origin", "session": session, "origin": origin}
        yield {"kind": "ended", "session": session, "ended": bool(ended)}
        with suppress(*_DAMAGE):
            yield {"kind": "seats", "session": session, "seats": list(map(int, json.loads(seats)))}


def _plans(db: Connection) -> Iterator[Json]:
    """Yields the club's plan. Nothing vouches for it, so it is kept only if nobody both pays and is paid."""
    before = 1 + db.exec_driver_sql(f"SELECT count(*) FROM club_entry WHERE {_MONEY}").scalar_one()
    players = set(db.exec_driver_sql("SELECT id FROM player").scalars())
    for (value,) in db.exec_driver_sql("SELECT value FROM setting WHERE key = 'plan 0'"):
        with suppress(*_DAMAGE):
            lines = [(int(payer), int(payee), int(n), str(unit)) for payer, payee, n, unit in json.loads(value)]
            payers = {(payer, unit) for payer, _, _, unit in lines}
            payees = {(payee, unit) for _, payee, _, unit in lines}
            known = all({payer, payee} <= players and amount > 0 for payer, payee, amount, _ in lines)
            if lines and known and payers.isdisjoint(payees):
                yield {"kind": "agreed", "session": 0, "lines": lines, "before": before}
