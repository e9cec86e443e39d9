"""Bringing a file into the ledger, for `club import` and the app's dialogs alike."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date
from pathlib import Path

from club.domain.importing.imported_file import ImportedFile
from club.domain.progress import Progress
from club.evening.import_wording import about_file, tell_brought
from club.formats.grids.options import GridOptions
from club.formats.reading import read_file
from club.formats.sheets.reader import Options
from club.ledger.chains import previews
from club.ledger.importing.files import import_file
from club.ledger.importing.lending import from_ledger
from club.ledger.importing.lending.nights import tell_added
from club.ledger.integrity import other_ledger
from club.ledger.players import players
from club.ledger.store import rule_copies
from club.ledger.store.ledger import Ledger
from engine import Refusal, Rules
from engine.wording.messages import msg

Source = ImportedFile | other_ledger.Checked  # what a file holds, or a checked copy of another ledger

_PAID_OR_NOT = msg("this grid carries money; pass --settled if it has been paid, or --owing if it is still owed")
_NO_STAKE = msg("no --stake was given, so its figures are water without money; club reprice gives a night a stake")
_AS_IT_STANDS = msg(
    "a ledger is brought in as it stands; leave out --settled, --new, --rules and the options for grids"
)


class DoubtfulFouls(Refusal):
    """The file has fouls that one `f` would cure. The message names the file and line of each."""


@dataclass(frozen=True)
class ImportAnswers:
    """What the user says of a file, where the file cannot."""

    rules: Rules | None = None
    encoding: str | None = None
    grid: GridOptions = field(default_factory=GridOptions)
    settled: bool | None = None  # whether its money has been paid; None if nobody has said
    new: bool = False  # a night that differs from its session is added as another
    as_laid: bool = False  # doubtful fouls are booked as fouls
    same: Mapping[str, bool] = field(default_factory=dict)  # to the questions of `InDoubt`, by their keys


@dataclass(frozen=True)
class Outcome:
    """What an import added, or would add, in words."""

    listed: Sequence[str] = ()  # each thing that came from a ledger or a JSON export
    summary: Sequence[str] = ()  # what became of a file's nights
    beside: Sequence[str] = ()  # the players, costs and payments that came with those nights
    known: int = 0  # how many of those nights the ledger had already
    hints: Sequence[str] = ()  # of likely slips, such as a new name that is close to a known one
    cautions: Sequence[str] = ()  # of an option that was left out
    rules: Sequence[str] = ()  # what became of the house rules that a ledger carried


@dataclass(frozen=True)
class Importer:
    """One file on its way into the ledger. `read` it, and then `rehearse` or `book` what was read."""

    ledger: Ledger
    file: Path
    answers: ImportAnswers

    @property
    def is_ledger(self) -> bool:
        return other_ledger.is_ledger(self.file)

    @contextmanager
    def read(self, progress: Progress) -> Iterator[Source]:
        """Reads the file, whatever its kind. A ledger's checked copy lasts only as long as the block."""
        answers = self.answers
        if not self.is_ledger:
            yield self.read_file(progress)
        elif answers.settled or answers.new or answers.rules or answers.grid != GridOptions():
            raise Refusal(about_file(self.file, _AS_IT_STANDS))
        else:
            with other_ledger.checked_copy(self.file, self.ledger.path, progress) as other:
                yield other

    def read_file(self, progress: Progress) -> ImportedFile:
        """Reads a file that is known to be no ledger."""
        options = Options(date.today(), self.answers.rules, self.answers.encoding, progress)
        return read_file(self.file, options, self.answers.grid)

    def newcomers(self, found: ImportedFile) -> list[str]:
        """Returns the file's names that the ledger does not know."""
        names = dict.fromkeys(party for party, _ in found.tally)
        return [name for name in names if not players.known_names(self.ledger, [name])]

    def rehearse(self, source: Source, progress: Progress) -> Outcome:
        """Returns what `book` would add, and changes nothing."""
        self._refuse_doubtful_fouls(source)
        with self.ledger.writing(commit=False):
            outcome = self._add(source, progress)
        return replace(outcome, cautions=[_PAID_OR_NOT] if self._may_be_paid(source) else [])

    def book(self, source: Source, progress: Progress, seen: str | None = None) -> Outcome:
        """Adds all that is new, or nothing. Given the fingerprint `seen` at a rehearsal, refuses a changed ledger."""
        self._refuse_doubtful_fouls(source)
        if self._may_be_paid(source):
            raise Refusal(_PAID_OR_NOT)
        with self.ledger.writing() if seen is None else previews.as_previewed(self.ledger, seen):
            outcome = self._add(source, progress)
        if isinstance(source, ImportedFile):
            return outcome
        return replace(outcome, rules=[copy.told for copy in rule_copies.write_missing(source.rules)])

    def _refuse_doubtful_fouls(self, source: Source) -> None:
        if isinstance(source, ImportedFile) and not self.answers.as_laid:
            try:
                source.refuse_doubtful_fouls()
            except Refusal as refusal:
                raise DoubtfulFouls(refusal.message) from None

    def _may_be_paid(self, source: Source) -> bool:
        """Whether it is a grid with money, of which nobody has said if it is still owed."""
        is_grid_of_money = isinstance(source, ImportedFile) and source.is_grid and source.carries_money
        return is_grid_of_money and self.answers.settled is None

    def _add(self, source: Source, progress: Progress) -> Outcome:
        ledger, answers = self.ledger, self.answers
        if not isinstance(source, ImportedFile):
            return Outcome(listed=from_ledger.bring_in(ledger, source.ledger, answers.same, progress))
        brought = import_file(ledger, source, answers.new, bool(answers.settled), progress, answers.same)
        added = [night.number for night in brought.nights if night.outcome == "added"]
        listed = [*(tell_added(ledger, number) for number in added), *brought.told] if source.books else []
        is_unpriced = source.is_grid and answers.grid.money is None and not answers.grid.is_water
        return Outcome(
            listed=listed,
            summary=tell_brought(source, brought),
            beside=brought.told,
            known=sum(night.outcome == "known" for night in brought.nights),
            hints=[*brought.hints, *(hint for night in brought.nights for hint in night.hints)],
            cautions=[_NO_STAKE] if is_unpriced and added else [],
        )
