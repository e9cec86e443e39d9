"""Rewrites the drafts that the first release left beside the ledger, from a list to an object."""

import glob
import json
import shutil
from contextlib import suppress
from pathlib import Path

from alembic import context

from club.disk.durable import replacing

revision = "3c"
down_revision = "3b"


def upgrade() -> None:
    ledger: Path = context.config.attributes["ledger"]
    for path in sorted(ledger.parent.glob(f"{glob.escape(ledger.name)}.draft-????????")):
        # A draft holds only a half-typed deal, which is no reason to keep the ledger shut.
        with suppress(OSError, ValueError, TypeError, AttributeError, RecursionError):
            _convert(path)


def _convert(path: Path) -> None:
    if not path.is_file() or not isinstance(old := json.loads(path.read_bytes()), list):
        return
    hands_by_deal, held, held_for = old
    deals = {number: {"hands": hands} for number, hands in hands_by_deal.items()}
    with replacing(path) as new:
        shutil.copymode(path, new)
        new.write_text(json.dumps({"deals": deals, "held": held, "held_for": held_for}), "utf-8")
