"""A session's link and who holds its seats, in a file beside the ledger, so that both survive a restart."""

import json
import re
import secrets
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from club.disk.durable import replacing
from club.domain.players.identities import Players

if TYPE_CHECKING:
    from filelock import BaseFileLock

SECRET = re.compile(r"[A-Za-z0-9_-]{22}")


def new_secret() -> str:
    """Returns 128 random bits as text, for a link's token or a phone's cookie."""
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class PhoneLink:
    """The secret in a table's link, where it was served, and which phone has each seat."""

    token: str = field(default_factory=new_secret, repr=False)
    host: str = ""  # where it was last served
    port: int = 0
    holders: Mapping[str, str] = field(default_factory=dict)  # by player, the phone that has the seat
    players: Players = field(default_factory=dict)  # whom those names mean


def link_path(ledger: Path, session_id: str) -> Path:
    """Returns the file that holds a session's link."""
    return ledger.with_name(f"{ledger.name}.phones-{session_id[:8]}")


def serving_lock(link: Path) -> "BaseFileLock":
    """Returns the lock that the one process serving the table holds, until it stops or dies."""
    from filelock import FileLock

    return FileLock(_lock_path(link), blocking=False, thread_local=False)


def is_served(link: Path) -> bool:
    """Whether any process is serving the table of this link file."""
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
    """Reads the link in a file. Returns a new link if the file is missing or damaged."""
    with suppress(OSError, ValueError):
        text = path.read_text("utf-8")
        from pydantic import TypeAdapter  # slow to load, and most tables have no file

        link = TypeAdapter(PhoneLink).validate_json(text)
        has_token = SECRET.fullmatch(link.token) and link.token in text  # a missing one was made up just now
        if has_token and 0 <= link.port < 2**16:
            return link
    return PhoneLink()


def save_link(path: Path, link: PhoneLink) -> None:
    """Writes the link to a file that only its owner can read."""
    with replacing(path) as new:
        new.chmod(0o600)
        new.write_text(json.dumps(asdict(link)), "utf-8")
