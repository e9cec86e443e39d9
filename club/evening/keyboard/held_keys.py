"""Keys that were typed ahead of an error or a question.

Either of those *stops* the keyboard. Until the screen has shown it, keys are held, so that type-ahead never answers
it. They are replayed on reaching the place that they were typed for.
"""

from dataclasses import dataclass
from enum import StrEnum

from club.evening.keyboard.outcomes import Key, Outcome, Replay

_MOST_HELD = 10_000


class Place(StrEnum):
    """Where held keys resume, if not at a player's seat. No name has a colon."""

    PREVIEW = ":preview"
    NEXT_DEAL = ":next deal"
    SECOND_SEAT = ":second seat"  # of the next deal


@dataclass
class HeldKeys:
    """The keys that wait, and the place that they were typed for: a player's name or a `Place`."""

    keys: list[str]
    place: str
    stopped: bool = False

    def stop(self, resume_at: str) -> None:
        """Holds the keys that follow. If some are held already, all keep that earlier place."""
        self.stopped = True
        if not self.keys:
            self.place = resume_at

    def hold(self, key: str) -> Outcome:
        if len(self.keys) < _MOST_HELD:
            self.keys.append(key)
        return Key.TAKEN

    def arrive(self, place: str) -> Outcome:
        """Releases the keys if they were typed for that place."""
        return self.release() if self.keys and self.place == place else Key.TAKEN

    def release(self) -> Replay:
        """Gives up the keys, to be pressed again. One stray key was no hand, and goes nowhere."""
        keys = tuple(self.keys)
        self.keys = []
        return Replay(keys if len(keys) > 1 or keys == ("enter",) else ())
