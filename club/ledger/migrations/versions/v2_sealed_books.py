"""Seals in the club's chain what schema 1 kept outside it, and posts the nights that its payments were for.

Sessions also gain a bench. This reads and writes the stored forms itself, so that it never changes.
"""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, Connection, Integer, String

revision = "2"
down_revision = "1"

Json = dict[str, Any]
Money = Counter[tuple[int, str]]  # by player and currency

_MOVES = "kind IN ('payment', 'write-off', 'opening', 'spending')"
_DAMAGE = (ValueError, LookupError, TypeError)  # left for verify to name


def upgrade() -> None:
    op.add_column("session", Column("bench", String, nullable=False, server_default="[]"))
    op.add_column("session", Column("next_out", Integer, nullable=False, server_default="0"))
    op.add_column("session", Column("rotates", Boolean, nullable=False, server_default="0"))
    db = op.get_bind()
    entries = [*_sessions(db), *_posted(db), *_plans(db)]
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
    """Nothing vouches for these, so one is kept only if club could have made it: nobody both pays and is paid."""
    before = 1 + db.exec_driver_sql(f"SELECT count(*) FROM club_entry WHERE {_MOVES}").scalar_one()
    players = set(db.exec_driver_sql("SELECT id FROM player").scalars())
    for key, value in db.exec_driver_sql("SELECT key, value FROM setting WHERE key LIKE 'plan %'"):
        with suppress(*_DAMAGE):
            lines = [(int(payer), int(payee), int(n), str(unit)) for payer, payee, n, unit in json.loads(value)]
            payers = {(payer, unit) for payer, _, _, unit in lines}
            payees = {(payee, unit) for _, payee, _, unit in lines}
            known = all({payer, payee} <= players and amount > 0 for payer, payee, amount, _ in lines)
            if lines and known and payers.isdisjoint(payees):
                yield {"kind": "agreed", "session": int(key.removeprefix("plan ")), "lines": lines, "before": before}


def _posted(db: Connection) -> Iterator[Json]:
    moves, opened = list[Json](), dict[int, int]()
    with suppress(*_DAMAGE):
        for (body,) in db.exec_driver_sql(f"SELECT body FROM club_entry WHERE {_MOVES} OR kind = 'opened' ORDER BY id"):
            if (entry := json.loads(body))["kind"] == "opened":
                opened[entry["session"]] = len(moves)
            else:
                moves.append(entry)
        for session, day in db.exec_driver_sql("SELECT number, day FROM session ORDER BY number").all():
            for before, money in _money_before_each_move(db, session, moves, opened[session]).items():
                postings = [{"party": party, "currency": unit, "amount": n} for (party, unit), n in money.items() if n]
                if postings:
                    yield {"kind": "posted", "session": session, "day": day, "before": before, "postings": postings}


def _money_before_each_move(db: Connection, session: int, moves: list[Json], passed: int) -> dict[int, Money]:
    """By a move's number. `passed` is how many moves came before the session."""
    names = db.exec_driver_sql("SELECT name, player FROM session_player WHERE session = ?", (session,))
    cast = {row.name: row.player for row in names}
    deals, found = dict[int, Money](), dict[int, Money]()
    for row in db.exec_driver_sql("SELECT id, body FROM entry WHERE session = ? ORDER BY position", (session,)):
        entry = json.loads(row.body)
        while passed < len(moves) and _came_after(row.id, entry, moves[passed]):
            passed += 1
        if passed == len(moves):  # the next payment posts the rest
            break
        change, money = found.setdefault(passed + 1, Counter()), _money(entry, cast)
        change.update(money)
        if "deal" in entry and "stake" in entry:  # it takes the place of what that deal moved
            change.subtract(deals.get(entry["deal"], {}))
            deals[entry["deal"]] = money
    return found


def _came_after(entry_id: int, entry: Json, move: Json) -> bool:
    """A move that squared the club names the last entry before it. For any other, the clocks must tell."""
    if move["square"] is not None:
        return bool(entry_id > move["square"])
    return datetime.fromisoformat(entry["at"]) > datetime.fromisoformat(move["at"])


def _money(entry: Json, cast: dict[str, int]) -> Money:
    money: Money = Counter()
    if entry.get("stake"):
        price, currency = entry["stake"]
        for name, water in entry.get("water", ()):
            money[cast[name], currency] += water * price
        for payer, payee, water, *_ in entry.get("transfers", ()):
            money[cast[payer], currency] -= water * price
            money[cast[payee], currency] += water * price
    return money
