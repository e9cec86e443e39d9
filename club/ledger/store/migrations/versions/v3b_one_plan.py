"""Stores the plan as `club settle` showed it under schema 2, and drops the reckoning of each night's debts.

No table changes. This reads and writes the stored forms itself, so that later forms do not affect it.
"""

import hashlib
import json
from collections import Counter
from contextlib import suppress
from datetime import datetime
from typing import Any

from alembic import op
from sqlalchemy import Connection

from club.domain.money.settle import cleared_by, fewest

revision = "3"
down_revision = "2"

_MOVES = "kind IN ('payment', 'write-off', 'opening', 'spending', 'cost', 'result')"
_DAMAGE = (ValueError, LookupError, TypeError)  # left for verify to name
_OPEN_MONEY = """SELECT total.session, player, unit, amount FROM total JOIN session ON number = total.session
    JOIN session_player USING (session, name) WHERE NOT ended AND unit != 'water' AND amount"""


def upgrade() -> None:
    db = op.get_bind()
    db.exec_driver_sql("DELETE FROM setting WHERE key = 'reckoning'")
    with suppress(*_DAMAGE):
        taken: dict[int, list[list[Any]]] = {}
        for session, *posting in db.exec_driver_sql(_OPEN_MONEY):
            taken.setdefault(session, []).append(posting)
        if (lines := _shown(db)) or taken:
            _append(db, {"kind": "plan", "lines": lines, "tables": [[n, money, []] for n, money in taken.items()]})


def _shown(db: Connection) -> list[list[Any]]:
    """In each currency, what was left of the agreed plan if that cleared the balances, or else the fewest payments."""
    players = {row.id: row for row in db.exec_driver_sql("SELECT id, name, merged_into FROM player")}
    ids, names = {row.name: row.id for row in players.values() if not row.merged_into}, {}
    for player, row in players.items():
        for _ in players:
            row = players[row.merged_into or row.id]
        names[player] = row.name
    balances = Counter[tuple[str, str]]()
    for player, currency, amount in db.exec_driver_sql("SELECT player, currency, amount FROM balance"):
        balances[names[player], currency] += amount
    agreed, lines = _left_of_agreed(db, names), list[Any]()
    for currency in sorted({currency for _, currency in balances}):
        owed = Counter({key: amount for key, amount in balances.items() if key[1] == currency})
        kept = [line for line in agreed if line[3] == currency]
        lines += kept if cleared_by(kept) == owed else fewest(owed)
    return [[ids[payer], ids[payee], amount, currency] for payer, payee, amount, currency in lines]


def _left_of_agreed(db: Connection, names: dict[int, str]) -> list[Any]:
    plans = [plan for plan in _entries(db, "kind = 'agreed'") if not plan["session"]]
    if not plans:
        return []
    struck, paid = {entry["number"] for entry in _entries(db, "kind = 'struck'")}, Counter[tuple[str, str, str]]()
    for number, move in enumerate(_entries(db, _MOVES), 1):
        # Form 1 has no postings, and came before any plan that is in the chain.
        if number >= plans[-1]["before"] and number not in struck and move["kind"] in ("payment", "write-off"):
            payer, payee = move["postings"]
            paid[names[payer["party"]], names[payee["party"]], payer["currency"]] += payer["amount"]
    named = [(names[payer], names[payee], amount, unit) for payer, payee, amount, unit in plans[-1]["lines"]]
    left = [(payer, payee, amount - paid[payer, payee, unit], unit) for payer, payee, amount, unit in named]
    return [line for line in left if line[2] > 0 and line[0] != line[1]]


def _entries(db: Connection, where: str) -> list[Any]:
    return [
        json.loads(body) for (body,) in db.exec_driver_sql(f"SELECT body FROM club_entry WHERE {where} ORDER BY id")
    ]


def _append(db: Connection, entry: dict[str, Any]) -> None:
    at = datetime.now().astimezone().replace(microsecond=0).isoformat()
    body = json.dumps({**entry, "v": 3, "at": at, "by": ""}, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    before = db.exec_driver_sql("SELECT value FROM setting WHERE key = 'club_hash'").scalar() or ""
    digest = hashlib.sha256(f"{before}\n{body}".encode()).hexdigest()
    db.exec_driver_sql("INSERT INTO club_entry (kind, body, hash) VALUES (?, ?, ?)", (entry["kind"], body, digest))
    db.exec_driver_sql("INSERT OR REPLACE INTO setting VALUES ('club_hash', ?)", (digest,))
