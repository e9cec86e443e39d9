"""Errors whose text is written for the person at the table."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.wording.messages import joined, msg


class Refusal(Exception):
    """The base of every expected failure. Its text names the place and the cure."""

    @property
    def message(self) -> str:
        """The error's text, which unlike `str()` can still be translated."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)


class Problem(NamedTuple):
    """One fault in a deal. `player` is empty when it belongs to no one seat; `column` counts from 1."""

    message: str
    player: str = ""
    column: int = 1
    unreadable: bool = False  # the line is no hand, whatever the deck and the other seats

    @property
    def told(self) -> str:
        """The message with its player. Unlike `str()`, it can still be translated."""
        return msg("{player}: {problem}", player=self.player, problem=self.message) if self.player else self.message

    def __str__(self) -> str:
        return str(self.told)


class HandError(Refusal):
    """Text that is not a hand. `column` counts characters from 1."""

    def __init__(self, message: str, column: int = 1) -> None:
        super().__init__(message)
        self.column = column


class DealError(Refusal):
    """Hands that cannot be one deal, with every problem found."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(problems)
        super().__init__(joined((problem.told for problem in self.problems), "\n"))

    def __reduce__(self) -> tuple[object, ...]:
        # An exception is copied by calling its class with `args`, which here hold the text, not the problems.
        return type(self), (self.problems,), self.__dict__


class RulesError(Refusal):
    """A rule set that cannot be used. `key` is the dotted key at fault, if there is one."""

    def __init__(self, message: str, key: str = "") -> None:
        super().__init__(message)
        self.key = key
