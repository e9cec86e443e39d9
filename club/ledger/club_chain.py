"""The club's own chain: players, the opening of sessions, and money that moves outside deals."""

import json
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import col, select

from club.domain.sessions.chain import VERSION, Unreadable, canonical, link_hash
from club.ledger.store import Ledger
from club.ledger.tables import ClubEntryRow, SettingRow

HEAD = "club_hash"  # kept apart from the entries, so that cutting off the last one shows


def record(ledger: Ledger, kind: str, **fields: object) -> None:
    with ledger.writing() as db:
        body = canonical({"v": VERSION, "kind": kind, "at": ledger.now().isoformat(), "by": ledger.by, **fields})
        digest = link_hash(setting(db, HEAD), body)
        db.execute(insert(ClubEntryRow), {"kind": kind, "body": body, "hash": digest})
        set_setting(db, HEAD, digest)


def entries_of(db: Connection, *kinds: str) -> Iterator[dict[str, Any]]:
    query = select(ClubEntryRow.body).where(col(ClubEntryRow.kind).in_(kinds)).order_by(col(ClubEntryRow.id))
    return map(stored_json, db.execute(query).scalars().all())


def stored_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, TypeError) as error:
        raise Unreadable(f"a stored value cannot be read ({error})") from error


def setting(db: Connection, key: str) -> str:
    return db.execute(select(SettingRow.value).where(SettingRow.key == key)).scalar() or ""


def set_setting(db: Connection, key: str, value: str) -> None:
    db.execute(insert(SettingRow).prefix_with("OR REPLACE"), {"key": key, "value": value})
