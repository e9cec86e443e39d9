"""What a file brings to the ledger: nights, or costs and payments."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from club.domain.books.books import Books
from club.domain.books.kinds import Kind
from club.domain.importing.session_file import SessionFile
from club.domain.money.tally import Tally, owing
from club.domain.sessions.session import Session
from engine import Refusal
from engine.wording.messages import joined


class Shape(Enum):
    """The kind of file that was read."""

    SESSIONS = auto()  # a sheet, or a JSON export
    DEALS = auto()  # a grid of players against deals
    DATES = auto()  # a grid of players against dates
    SPLITWISE = auto()


class ImportedMoney(NamedTuple):
    """A money entry in a file, by name. Its credits and its parts sum to the same."""

    kind: Kind
    day: date
    reason: str
    currency: str
    credits: Mapping[str, int]  # who laid it out, paid it or won it
    parts: Mapping[str, int]
    source: str  # the same whenever this row is read

    @property
    def effect(self) -> Tally:
        names = {**self.credits, **self.parts}
        return Counter({(name, self.currency): self.credits.get(name, 0) - self.parts.get(name, 0) for name in names})


class ImportedNight(NamedTuple):
    """One night in a file, which is not yet a session."""

    file: SessionFile
    result: ImportedMoney | None = None  # if it is known only in money, and so has no deals

    @property
    def tally(self) -> Tally:
        return self.result.effect if self.result else self.file.session.tally


@dataclass(frozen=True)
class ImportedFile:
    """All that a reader found in a file, whatever its kind."""

    shape: Shape
    nights: Sequence[ImportedNight] = ()
    moves: Sequence[ImportedMoney] = ()
    understood: Sequence[str] = ()  # how a grid was read
    warnings: Sequence[str] = ()
    books: Books | None = None  # the costs and payments of a JSON export
    paid_off: Mapping[tuple[str, str], int] = field(default_factory=dict)  # what an old one no longer has as due

    @property
    def is_grid(self) -> bool:
        return self.shape in (Shape.DEALS, Shape.DATES)

    @property
    def carries_money(self) -> bool:
        """Whether any night leaves someone owing money."""
        return any(owing(night.tally) for night in self.nights)

    @property
    def tally(self) -> Tally:
        total: Tally = Counter()
        for night in self.nights:
            total.update(night.tally)
        for entry in self.moves:
            total.update(entry.effect)
        return total

    @property
    def only_session(self) -> Session | None:
        """The file's session, if it has just one night and that is not known in money alone."""
        return self.nights[0].file.session if len(self.nights) == 1 and not self.nights[0].result else None

    def refuse_doubtful_fouls(self) -> None:
        """Refuses the file if a foul in it may be a flush whose `f` was forgotten."""
        if fouls := [told for night in self.nights for told in night.file.doubtful_fouls]:
            raise Refusal(joined(fouls, "\n"))
