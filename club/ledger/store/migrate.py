"""Brings a ledger up to today's schema, in one transaction. Alembic loads only when this does."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection

from engine import Refusal
from engine.wording.messages import msg

SCRIPTS = Path(__file__).with_name("migrations")
_ONLY_GROW = ("entry", "club_entry", "rule_set")


def migrate(connection: Connection, ledger: Path) -> None:
    """Runs the revisions that the ledger lacks. Foreign keys must be off, since one may drop and remake a table."""
    config = Config(attributes={"connection": connection, "ledger": ledger})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, "head")
    if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
        raise Refusal(
            msg("upgrading the ledger would break it, so it was left as it was; use the release that wrote it")
        )
    for table in _ONLY_GROW:  # a remade table has lost its triggers
        for action in ("update", "delete"):
            connection.exec_driver_sql(
                f"CREATE TRIGGER IF NOT EXISTS {table}_no_{action} BEFORE {action} ON {table} "
                "BEGIN SELECT RAISE(ABORT, 'the ledger only grows'); END"
            )
