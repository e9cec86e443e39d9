"""`club import`."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple

from typer import Argument, Context, Exit, Option

from club.cli import asking, grids
from club.cli import output as s
from club.domain.importing.imported_file import ImportedFile
from club.domain.progress import Progress
from club.formats.files import label
from club.formats.grids.options import GridOptions
from club.formats.reading import read_file
from club.formats.sheets.reader import Options
from club.views import imported_file
from club.views.text import BLANK, wrap
from engine import Refusal
from engine.wording.messages import joined, msg

if TYPE_CHECKING:
    from club.ledger.store.ledger import Ledger

_PAID_OR_NOT = msg("this grid carries money; pass --settled if it has been paid, or --owing if it is still owed")
_NO_STAKE = msg("no --stake was given, so its figures are water without money; club reprice gives a night a stake")
_AS_IT_STANDS = msg(
    "a ledger is brought in as it stands; leave out --settled, --new, --rules and the options for grids"
)


class _How(NamedTuple):
    settled: bool
    owing: bool
    new: bool
    dry_run: bool
    as_laid: bool
    answers: Mapping[str, bool]


def import_files(
    context: Context,
    files: Annotated[
        list[Path], Argument(metavar="FILE", help="Ledgers, exports, sheets or spreadsheets.", readable=False)
    ],
    settled: Annotated[bool, Option("--settled", help="Record what this adds as paid.")] = False,
    owing: Annotated[bool, Option("--owing", help="A grid's money is still owed.")] = False,
    new: Annotated[bool, Option("--new", help="Add a file that differs from its session as another.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show how each is understood, and add nothing.")] = False,
    as_laid: Annotated[bool, Option("--as-laid", help="Book a foul that one f would cure.")] = False,
    same: asking.Same = None,
    different: asking.Different = None,
    rules: s.RulesName = None,
    encoding: s.Encoding = None,
    stake: grids.Stake = "",
    title: grids.Title = "",
    day: grids.Day = "",
    money: grids.Money = None,
    cents: grids.Cents = False,
    year: grids.Year = None,
    dates: grids.Dates = None,
    players: grids.Players = None,
    decimal: grids.Decimal = None,
    sheet: grids.Sheet = None,
    column: grids.Column = None,
    running: grids.Running = False,
    each: grids.Each = False,
    rest_to: grids.RestTo = "",
) -> None:
    """Add what another ledger, an export or a spreadsheet has, once."""
    from club.ledger.integrity.other_ledger import is_ledger

    if settled and owing:
        raise s.bad_usage(msg("--settled and --owing say opposite things; give one of them"))
    given, failed, answers = grids.grid_options(context), False, asking.given(same, different)
    ledger, options = s.open_ledger(context), Options(date.today(), s.chosen_rules(rules, encoding), encoding)
    how = _How(settled, owing, new, dry_run, as_laid, answers)
    for file in files:
        try:
            if not is_ledger(file):
                _import_file(ledger, file, options, given, how)
            elif settled or new or rules or given != GridOptions():
                raise Refusal(_about(file, _AS_IT_STANDS))
            else:
                _import_ledger(ledger, file, how)
        except Refusal as error:
            s.tell(error.message)
            failed = True
    if dry_run:
        s.tell(s.DRY_RUN)
    if failed:
        raise Exit(1)


def _import_ledger(ledger: "Ledger", file: Path, how: _How) -> None:
    from club.ledger.importing.lending import from_ledger
    from club.ledger.integrity import other_ledger
    from club.ledger.store import rule_copies

    with ExitStack() as stack:
        with s.progress(msg("Checking")) as report:
            other = stack.enter_context(other_ledger.checked_copy(file, ledger.path, report))
        with _booking(ledger, file, how) as report:
            came = from_ledger.bring_in(ledger, other.ledger, how.answers, report)
    heading = msg("would add:") if how.dry_run else msg("added:")
    s.say(_about(file, joined((heading, *came), "\n  ") if came else msg("already in the ledger; nothing added")))
    if not how.dry_run:
        s.tell(*(outcome.told for outcome in rule_copies.write_missing(other.rules)))


def _import_file(ledger: "Ledger", file: Path, options: Options, given: GridOptions, how: _How) -> None:
    from club.evening.import_wording import tell_brought
    from club.ledger.importing.files import import_file

    with s.progress(msg("Reading")) as report:
        found = read_file(file, replace(options, progress=report), given)
    if how.dry_run:
        _show(found)
    if not how.as_laid:
        found.refuse_doubtful_fouls()
    needs_a_word = found.is_grid and found.carries_money and not (how.settled or how.owing)
    if needs_a_word and not how.dry_run:
        raise Refusal(_about(file, _PAID_OR_NOT))
    with _booking(ledger, file, how) as report:
        brought = import_file(ledger, found, how.new, how.settled, report, how.answers)
    hints = [*brought.hints, *(hint for done in brought.nights for hint in done.hints)]
    s.tell(*found.warnings, *(_about(file, hint) for hint in hints))
    s.say(
        *(_about(file, told) for told in tell_brought(found, brought)), *(joined(("", it), "  ") for it in brought.told)
    )
    if needs_a_word:
        s.tell(_about(file, _PAID_OR_NOT))
    is_unpriced = found.is_grid and given.money is None and not given.is_water
    if is_unpriced and not how.dry_run and any(done.outcome == "added" for done in brought.nights):
        s.tell(_about(file, _NO_STAKE))


@contextmanager
def _booking(ledger: "Ledger", file: Path, how: _How) -> Iterator[Progress]:
    """One transaction, whose refusal names the file."""
    try:
        with ledger.writing(commit=not how.dry_run), s.progress(msg("Booking")) as report:
            yield report
    except Refusal as error:
        raise Refusal(_about(file, error.message)) from error.__cause__


def _show(found: ImportedFile) -> None:
    understood = [row for told in found.understood for row in wrap(told, s.width(), indent="  ")]
    s.show([*understood, *([BLANK] if understood else []), *imported_file.records(found, s.width()), BLANK])


def _about(file: Path, what: str) -> str:
    return msg("{file}: {what}", file=label(file), what=what)
