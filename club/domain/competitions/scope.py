"""A competition's name, and which sessions a table of standings counts."""

from datetime import date
from typing import NamedTuple

from club.domain.players.names import MAX_NAME, clean_text, name_key
from engine import Refusal
from engine.notation.hands import is_hand
from engine.wording.messages import msg

SEASON = ""  # the competition of a session that is in none
NONE, ALL = "none", "all"  # as they are typed


def clean_competition(text: str) -> str:
    """Returns a competition's name, or `SEASON` for `none`. One that a sheet would read as a hand is refused."""
    name = clean_text(text, msg("the competition"), MAX_NAME)
    if name_key(name) in (SEASON, NONE):
        return SEASON
    if name_key(name) == ALL or is_hand(name):
        raise Refusal(msg("a competition cannot be called {name}; choose another name", name=name))
    return name


def is_same(one: str, other: str) -> bool:
    """Whether two names are one competition's, whatever their case."""
    return name_key(one) == name_key(other)


class Scope(NamedTuple):
    """The sessions that count: those of one competition, of the `SEASON` or of `ALL`, between two days."""

    first: date | None = None
    last: date | None = None
    competition: str = SEASON

    @property
    def is_named(self) -> bool:
        """Whether it is one competition."""
        return self.competition not in (SEASON, ALL)

    @property
    def title(self) -> str:
        return {SEASON: msg("Season"), ALL: msg("Every session")}.get(self.competition, self.competition)

    def has_day(self, day: str) -> bool:
        return str(self.first or date.min) <= day <= str(self.last or date.max)

    def has_competition(self, name: str) -> bool:
        return self.competition == ALL or is_same(name, self.competition)
