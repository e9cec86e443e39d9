"""The first schema."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def _text(name: str, **options: Any) -> sa.Column[str]:
    return sa.Column(name, sa.String, nullable=False, **options)


def _whole(name: str, refers_to: str = "", **options: Any) -> sa.Column[int]:
    keys = [sa.ForeignKey(refers_to)] if refers_to else []
    return sa.Column(name, sa.Integer, *keys, **{"nullable": False, **options})


def upgrade() -> None:
    player = op.create_table(
        "player",
        _whole("id", primary_key=True),
        _text("name"),
        sa.Column("retired", sa.Boolean, nullable=False),
        _whole("merged_into", "player.id", nullable=True),
    )
    op.bulk_insert(player, [{"id": 1, "name": "kitty", "retired": False}])
    op.create_table(
        "session",
        _whole("number", primary_key=True),
        _text("uuid", unique=True),
        *map(_text, ("title", "day", "terms")),
        *map(_whole, ("last_deal", "entries")),
        *map(_text, ("hash", "origin", "seats")),
        sa.Column("ended", sa.Boolean, nullable=False, index=True),
    )
    op.create_table(
        "session_player",
        _whole("session", "session.number", primary_key=True),
        _text("name", primary_key=True),
        _whole("player", "player.id", index=True),
    )
    op.create_table("rule_set", _text("digest", primary_key=True), _text("body"))
    op.create_table(
        "entry",
        _whole("id", primary_key=True),
        _whole("session", "session.number"),
        *map(_whole, ("position", "deal")),
        *map(_text, ("body", "hash")),
    )
    op.create_index("ix_entry_position", "entry", ["session", "position"], unique=True)
    op.create_index("ix_entry_deal", "entry", ["session", "deal"])
    op.create_table(
        "total",
        _whole("session", "session.number", primary_key=True),
        _text("name", primary_key=True),
        _text("unit", primary_key=True),
        _whole("amount"),
    )
    op.create_table(
        "balance",
        _whole("player", "player.id", primary_key=True),
        _text("currency", primary_key=True),
        _whole("amount"),
    )
    op.create_table(
        "club_entry", _whole("id", primary_key=True), _text("kind", index=True), _text("body"), _text("hash")
    )
    op.create_table("setting", _text("key", primary_key=True), _text("value"))
