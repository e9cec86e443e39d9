"""Gives each merged player the balance that their own entries come to, so that a merge can be taken back.

Schema 1 took a struck payment back from whoever remained after a merge, so only the sum of the two was right.
That sum does not change here, and `verify` still finds one that was edited.
"""

from collections import Counter
from contextlib import suppress

from alembic import op
from sqlalchemy import Connection

from club.ledger.store.migrations import schema_2

revision = "3a"
down_revision = "2"

_FROM_SESSIONS = (
    "SELECT player, unit, amount FROM total JOIN session_player USING (session, name) WHERE unit != 'water'"
)
_ADD = """INSERT INTO balance VALUES (?, ?, ?)
    ON CONFLICT (player, currency) DO UPDATE SET amount = amount + excluded.amount"""


def upgrade() -> None:
    db = op.get_bind()
    with suppress(*schema_2.DAMAGE):
        remaining = schema_2.remaining_ids(db)
        for (player, currency), amount in _missing(db).items():
            if amount and remaining[player] != player:
                db.exec_driver_sql(_ADD, [(player, currency, amount), (remaining[player], currency, -amount)])


def _missing(db: Connection) -> Counter[tuple[int, str]]:
    """Returns what the entries give less what is stored, by player and currency."""
    missing = Counter[tuple[int, str]]()
    for player, currency, amount in db.exec_driver_sql(_FROM_SESSIONS):
        missing[player, currency] += amount
    for entry in schema_2.standing_money(db).values():
        if entry["v"] == 1:  # it has two sides in place of postings
            gain = entry["amount"] if entry["kind"] in schema_2.PAYS_OFF else -entry["amount"]
            missing[entry["payer"], entry["currency"]] += gain
            missing[entry["payee"], entry["currency"]] -= gain
        else:
            for posting in entry["postings"]:
                missing[posting["party"], posting["currency"]] += posting["amount"]
    for player, currency, amount in db.exec_driver_sql("SELECT player, currency, amount FROM balance"):
        missing[player, currency] -= amount
    return missing
