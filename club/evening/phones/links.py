"""A session's link and who holds its seats, in a file beside the ledger, so that both survive a restart."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from datetime import date
from glob import escape
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from club.disk.durable import replacing
from club.domain.players.identities import Players, Renames
from club.evening.phones.secrets import SECRET, new_secret
from club.ledger.store.errors import plain_errors
from engine import Refusal
from engine.wording.messages import msg

if TYPE_CHECKING:
    from filelock import BaseFileLock


class SeatRequest(NamedTuple):
    """A phone that waits for the scorer to let it have a player's seat."""

    phone: str
    player: str


@dataclass(frozen=True)
class PhoneLink:
    """The secret in a table's link, where it was served, and which phone has each seat. A phone is its digest here."""

    token: str = field(default_factory=new_secret, repr=False)
    host: str = ""  # where it was last served
    port: int = 0
    holders: Mapping[str, str] = field(default_factory=dict)  # by player, the phone that has the seat, oldest first
    players: Players = field(default_factory=dict)  # whom its names mean
    since: Mapping[str, int] = field(default_factory=dict)  # by player, the deal in hand as the seat was taken
    trusted: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by player, the phones that may see money
    asking: Mapping[str, SeatRequest] = field(default_factory=dict)  # by the number that the phone shows
    evening: date | None = None  # the last on which it was made or played with

    @property
    def names(self) -> set[str]:
        return {*self.holders, *self.trusted, *(asked.player for asked in self.asking.values())}

    def renamed(self, new: Renames) -> "PhoneLink":
        """Returns it with its players under their new names."""
        return replace(
            self,
            holders=new.keys(self.holders),
            since=new.keys(self.since),
            trusted=new.keys(self.trusted),
            asking={code: asked._replace(player=new(asked.player)) for code, asked in self.asking.items()},
        )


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
        new.write_text(json.dumps(asdict(link), default=str), "utf-8")


def yes_path(link: Path, code: str) -> Path:
    """Returns the file whose presence says yes to the phone that shows that number."""
    return link.with_name(f"{link.name}.yes-{code}")


def find_asking(ledger: Path, code: str) -> tuple[Path, str]:
    """Returns the link file in which a phone that shows this number is waiting, and whose seat it asks for."""
    files = ledger.parent.glob(f"{escape(ledger.name)}.phones-{'?' * 8}")
    found = [(file, asked.player) for file in files if (asked := load_link(file).asking.get(code.strip()))]
    if len(found) != 1:
        raise Refusal(msg("no phone is waiting with that number; have it ask again, and type the number that it shows"))
    return found[0]


def let_in(ledger: Path, code: str) -> str:
    """Says yes to the phone that shows this number, and returns the player. Whichever process serves it then acts."""
    link, player = find_asking(ledger, code)
    with plain_errors(link):
        yes_path(link, code.strip()).touch()
    return player
