"""`club import`."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Exit, Option, Typer

from club.cli.grids import with_grid_options
from club.cli.options import Encoding, RulesName, chosen_rules
from club.cli.output import DRY_RUN, progress_bar, say, show, tell, width
from club.cli.parsing import Command, bad_usage, example, expand_wildcards
from club.cli.settings import open_ledger
from club.domain.importing.imported_file import ImportedFile
from club.domain.players.names import name_key
from club.formats.grids.options import GridOptions
from club.views import imported_file
from club.views.text import BLANK, wrap
from engine import Refusal
from engine.wording.messages import joined, msg

if TYPE_CHECKING:
    from club.evening.importing import Importer

app = Typer()

Keys = list[str] | None


@app.command("import", cls=Command, epilog=example("club import friday.txt saturday.json --settled"))
@with_grid_options
def import_files(
    context: Context,
    files: Annotated[
        list[Path],
        Argument(
            metavar="FILE", help="Ledgers, exports, sheets or spreadsheets.", readable=False, callback=expand_wildcards
        ),
    ],
    settled: Annotated[bool, Option("--settled", help="Record what this adds as paid.")] = False,
    owing: Annotated[bool, Option("--owing", help="A grid's money is still owed.")] = False,
    new: Annotated[bool, Option("--new", help="Add a file that differs from its session as another.")] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show how each is understood, and add nothing.")] = False,
    as_laid: Annotated[bool, Option("--as-laid", help="Book a foul that one f would cure.")] = False,
    same: Annotated[Keys, Option(metavar="KEY", help="Answer a question with yes; or all.")] = None,
    different: Annotated[Keys, Option(metavar="KEY", help="Answer one with no; or all.")] = None,
    rules: RulesName = None,
    encoding: Encoding = None,
    *,
    grid: GridOptions,
) -> None:
    """Add what another ledger, an export or a spreadsheet has, once."""
    from club.evening.importing import ImportAnswers, Importer

    if settled and owing:
        raise bad_usage(msg("--settled and --owing say opposite things; give one of them"))
    is_same = _is_same(same or (), different or ())
    ledger = open_ledger(context)
    is_paid = settled if settled or owing else None
    answers = ImportAnswers(chosen_rules(rules, encoding), encoding, grid, is_paid, new, as_laid, is_same)
    failed = False
    for file in files:
        try:
            _import(Importer(ledger, file, answers), dry_run)
        except Refusal as refusal:
            tell(refusal.message)
            failed = True
    if dry_run:
        tell(DRY_RUN)
    if failed:
        raise Exit(1)


def _is_same(same: Sequence[str], different: Sequence[str]) -> dict[str, bool]:
    """Returns the answer to each question, by its key. An option may list several keys, parted by commas."""
    yes = {name_key(key) for keys in same for key in keys.split(",")}
    no = {name_key(key) for keys in different for key in keys.split(",")}
    if yes & no:
        raise bad_usage(msg("--same and --different say opposite things about {key}", key=min(yes & no)))
    return dict.fromkeys(yes, True) | dict.fromkeys(no, False)


def _import(importer: "Importer", dry_run: bool) -> None:
    from club.evening.import_wording import NOTHING_ADDED, about_file
    from club.evening.importing import DoubtfulFouls

    file = importer.file
    with ExitStack() as stack:
        with progress_bar(msg("Checking") if importer.is_ledger else msg("Reading")) as progress:
            source = stack.enter_context(importer.read(progress))
        if dry_run and isinstance(source, ImportedFile):
            _show_understood(source)
        try:
            with progress_bar(msg("Booking")) as progress:
                outcome = importer.rehearse(source, progress) if dry_run else importer.book(source, progress)
        except DoubtfulFouls:  # which name the file already
            raise
        except Refusal as refusal:
            raise Refusal(about_file(file, refusal.message)) from refusal.__cause__
    if isinstance(source, ImportedFile):
        tell(*source.warnings, *(about_file(file, hint) for hint in outcome.hints))
        say(*(about_file(file, told) for told in outcome.summary))
        say(*(joined(("", told), "  ") for told in outcome.beside))
    else:
        heading = msg("would add:") if dry_run else msg("added:")
        say(about_file(file, joined((heading, *outcome.listed), "\n  ") if outcome.listed else NOTHING_ADDED))
    tell(*(about_file(file, caution) for caution in outcome.cautions), *outcome.rules)


def _show_understood(found: ImportedFile) -> None:
    if understood := [row for told in found.understood for row in wrap(told, width(), indent="  ")]:
        show([*understood, BLANK])
    show([*imported_file.contents(found, width()), BLANK])
