"""What the screen is to do after a key."""

from dataclasses import dataclass
from enum import Enum, auto


class Key(Enum):
    """What became of a key: it was used, it is the screen's own, or it asks for the list of commands."""

    TAKEN = auto()
    NOT_MINE = auto()
    LISTS_COMMANDS = auto()


@dataclass(frozen=True)
class Command:
    """A command that was typed on a line, for the screen to run."""

    text: str


@dataclass(frozen=True)
class Replay:
    """Held keys, for the screen to press again."""

    keys: tuple[str, ...]


Outcome = Key | Command | Replay
