"""The options that come before a command's name, and the ledger that they choose."""

import os
import sys
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from typer import Context

from club.cli.output import tell
from club.disk.folders import home
from club.formats.files import typed_path
from engine import Refusal
from engine.wording.messages import msg

if TYPE_CHECKING:
    from club.evening.evening import Evening
    from club.ledger.store.ledger import Ledger


@dataclass(frozen=True)
class Settings:
    """What the options before the command's name, or their variables, say."""

    db: Path | None
    by: str
    phones: bool
    host: str | None
    port: int | None

    def with_address(self, host: str | None, port: int | None) -> "Settings":
        """Returns these settings with a command's own --host and --port, where it was given them."""
        return replace(self, host=host or self.host, port=self.port if port is None else port)

    @property
    def path(self) -> Path:
        """The ledger's file."""
        return typed_path(str(self.db)) if self.db else home() / "club.db"

    @cached_property
    def ledger(self) -> "Ledger":
        """The ledger, opened on first use. That also makes the backup of a session that ended just before a crash."""
        from club.ledger.sessions import sessions
        from club.ledger.store.errors import Locked
        from club.ledger.store.ledger import Ledger

        if self.db and sys.stderr.isatty() and not os.path.exists(self.path):  # noqa: PTH110 - it never raises
            tell(msg("starting a new ledger at {path}", path=self.path))
        ledger = Ledger(self.path, self.by)
        try:
            with suppress(Locked), ledger.impatient():
                if sessions.owes_backup(ledger):
                    sessions.back_up(ledger)
        except Refusal as refusal:  # whatever was asked for can still be done
            tell(refusal.message)
        return ledger


def settings_of(context: Context) -> Settings:
    settings: Settings = context.obj
    return settings


def open_ledger(context: Context) -> "Ledger":
    return settings_of(context).ledger


def open_evening(context: Context) -> "Evening":
    from club.evening.evening import Evening

    return Evening(open_ledger(context))
