"""What the screen is to do after a key."""

from dataclasses import dataclass
from enum import Enum, auto


class Key(Enum):
    TAKEN = auto()
    NOT_MINE = auto()
    LISTS_COMMANDS = auto()


@dataclass(frozen=True)
class Command:
    text: str


@dataclass(frozen=True)
class Replay:
    keys: tuple[str, ...]


Outcome = Key | Command | Replay
