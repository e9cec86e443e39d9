"""Stores the plan as `club settle` showed it under schema 2, and drops the reckoning of each night's debts."""

import hashlib
import json
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import datetime
from typing import Any

from alembic import op
from sqlalchemy import Connection

from club.ledger.store.migrations import schema_2
from club.ledger.store.migrations.schema_2 import Line

revision = "3b"
down_revision = "3a"

_OPEN_MONEY = """SELECT total.session, player, unit, amount FROM total JOIN session ON number = total.session
    JOIN session_player USING (session, name) WHERE NOT ended AND unit != 'water' AND amount"""


def upgrade() -> None:
    db = op.get_bind()
    db.exec_driver_sql("DELETE FROM setting WHERE key = 'reckoning'")
    with suppress(*schema_2.DAMAGE):
        taken: dict[int, list[list[Any]]] = {}
        for session, *posting in db.exec_driver_sql(_OPEN_MONEY):
            taken.setdefault(session, []).append(posting)
        if (lines := _shown(db)) or taken:
            _append(db, {"kind": "plan", "lines": lines, "tables": [[n, money, []] for n, money in taken.items()]})


def _shown(db: Connection) -> list[list[Any]]:
    """Returns, in each currency, what was left of the agreed plan if that cleared the balances, or else the fewest."""
    own_names: dict[int, str] = dict(db.exec_driver_sql("SELECT id, name FROM player").all())
    remaining = schema_2.remaining_ids(db)
    names = {player: own_names[kept] for player, kept in remaining.items()}
    ids = {own_names[kept]: kept for kept in remaining.values()}
    balances = defaultdict[str, Counter[str]](Counter)
    for player, currency, amount in db.exec_driver_sql("SELECT player, currency, amount FROM balance"):
        balances[currency][names[player]] += amount
    agreed = _left_of_agreed(db, names)
    shown = []
    for currency, owed in sorted(balances.items()):
        lines = agreed[currency] if _cleared_by(agreed[currency]) == owed else schema_2.fewest_payments(owed)
        shown += [[ids[payer], ids[payee], amount, currency] for payer, payee, amount in lines]
    return shown


def _cleared_by(lines: list[Line]) -> Counter[str]:
    balances = Counter[str]()
    for payer, payee, amount in lines:
        balances[payer] -= amount
        balances[payee] += amount
    return balances


def _left_of_agreed(db: Connection, names: dict[int, str]) -> defaultdict[str, list[Line]]:
    """Returns the lines of the club's last agreed plan, by currency, less what has been paid of each."""
    left = defaultdict[str, list[Line]](list)
    plans = [plan for plan in schema_2.club_entries(db, "agreed") if not plan["session"]]
    if not plans:
        return left
    paid = Counter[tuple[str, str, str]]()
    for number, entry in schema_2.standing_money(db).items():
        # Form 1 has no postings, and came before any plan that is in the chain.
        if number >= plans[-1]["before"] and entry["kind"] in schema_2.PAYS_OFF:
            payer, payee = entry["postings"]
            paid[names[payer["party"]], names[payee["party"]], payer["currency"]] += payer["amount"]
    for payer, payee, amount, currency in plans[-1]["lines"]:
        line = Line(names[payer], names[payee], amount - paid[names[payer], names[payee], currency])
        if line.amount > 0 and line.payer != line.payee:
            left[currency].append(line)
    return left


def _append(db: Connection, entry: dict[str, Any]) -> None:
    at = datetime.now().astimezone().replace(microsecond=0).isoformat()
    body = json.dumps({**entry, "v": 3, "at": at, "by": ""}, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    before = db.exec_driver_sql("SELECT value FROM setting WHERE key = 'club_hash'").scalar() or ""
    digest = hashlib.sha256(f"{before}\n{body}".encode()).hexdigest()
    db.exec_driver_sql("INSERT INTO club_entry (kind, body, hash) VALUES (?, ?, ?)", (entry["kind"], body, digest))
    db.exec_driver_sql("INSERT OR REPLACE INTO setting VALUES ('club_hash', ?)", (digest,))
