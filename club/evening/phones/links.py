"""A session's link and who holds its seats, in a file beside the ledger, so that both survive a restart."""

import json
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from club.disk.durable import replacing
from club.domain.players.identities import Players

if TYPE_CHECKING:
    from filelock import BaseFileLock

SECRET = re.compile(r"[A-Za-z0-9_-]{22}")


def new_secret() -> str:
    """128 random bits."""
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class PhoneLink:
    token: str = field(default_factory=new_secret, repr=False)
    host: str = ""  # where it was last served
    port: int = 0
    holders: Mapping[str, str] = field(default_factory=dict)  # by player, the phone that has the seat
    players: Players = field(default_factory=dict)  # whom those names mean


def link_path(ledger: Path, session_id: str) -> Path:
    return ledger.with_name(f"{ledger.name}.phones-{session_id[:8]}")


def serving_lock(link: Path) -> "BaseFileLock":
    """Held by the one process that serves the table, until it stops or dies."""
    from filelock import FileLock

    return FileLock(_lock_path(link), blocking=False, thread_local=False)


def is_served(link: Path) -> bool:
    try:
        if _lock_path(link).exists():  # most tables never had phones, and need not load the library
            with serving_lock(link):
                pass
    except OSError as error:
        return isinstance(error, TimeoutError)
    return False


def _lock_path(link: Path) -> Path:
    return link.with_name(f"{link.name}.lock")


def load_link(path: Path) -> PhoneLink:
    """A new one, if there is none that can be read."""
    with suppress(OSError, ValueError, TypeError, AttributeError, LookupError):
        data = json.loads(path.read_bytes())
        if SECRET.fullmatch(data["token"]) and 0 <= int(data["port"]) < 2**16:
            holders = {name: str(phone) for name, phone in data["holders"].items()}
            players = {identity: str(name) for identity, name in data.get("players", {}).items()}
            return PhoneLink(data["token"], str(data["host"]), int(data["port"]), holders, players)
    return PhoneLink()


def save_link(path: Path, link: PhoneLink) -> None:
    with replacing(path) as draft:
        draft.chmod(0o600)
        draft.write_text(json.dumps(vars(link)), "utf-8")
