"""`club export`: a session, an evening of several tables, or the whole club."""

import sys
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option, Typer

from club.cli.options import Competition, FirstDay, Force, LastDay
from club.cli.output import progress_bar, show_bytes, tell
from club.cli.parsing import Command, bad_usage, example, expand_home
from club.cli.settings import open_ledger
from club.domain.competitions.scope import Scope
from club.domain.dates import parse_period
from club.domain.reports.review import review
from club.formats.exports import exports
from club.formats.exports.exports import Format
from club.formats.exports.season_workbook import write_season
from club.formats.files import write_whole
from engine.wording.messages import joined, msg

if TYPE_CHECKING:
    from club.ledger.store.ledger import Ledger


app = Typer()


@app.command("export", cls=Command, epilog=example("club export last --format html -o friday.html"))
def export(
    context: Context,
    session: Annotated[str, Argument(metavar="SESSION", help="A number or last; several, as 2,3 or tonight; or all.")],
    form: Annotated[Format | None, Option("--format", "-f", help="By default, from FILE, or text.")] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file.", callback=expand_home)
    ] = None,
    force: Force = False,
    with_review: Annotated[bool, Option("--review", help="Add the water that each player gave away.")] = False,
    with_codes: Annotated[bool, Option("--codes", help="Add where each payee is paid.")] = False,
    first: FirstDay = "",
    last: LastDay = "",
    competition: Competition = None,
) -> None:
    """Write a summary, a session, or the treasurer's workbook."""
    if not (form := form or exports.format_of(output.suffixes if output else [])):
        raise bad_usage(msg("that ending names no format; add --format with one of {formats}", formats=joined(Format)))
    whole_club = session.lower() == "all" and (form is Format.XLSX or not competition)
    if whole_club and (form is not Format.XLSX or with_review or with_codes):
        raise bad_usage(msg("all is the treasurer's workbook, without --review or --codes; add -o season.xlsx"))
    if (first or last) and not whole_club:
        raise bad_usage(msg("--from and --to go with all, as club export all --from 2026-01-01 -o season.xlsx"))
    if form is Format.XLSX and not output and sys.stdout.isatty():
        raise bad_usage(msg("a workbook cannot be shown on a terminal; add -o night.xlsx"))
    if form is Format.PNG and not output and sys.stdout.isatty():
        raise bad_usage(msg("a picture cannot be shown on a terminal; add -o night.png"))
    ledger = open_ledger(context)
    if with_codes:
        from club.ledger.money import payees

        tell(*payees.faulty_ids(ledger))
    if whole_club:
        data = _export_season(ledger, first, last, competition or "")
    else:
        data = _export_sessions(ledger, _numbers(ledger, session, competition), form, with_review, with_codes)
    if output and str(output) != "-":
        write_whole(output, data, force)
        tell(msg("wrote {output}", output=output))
    else:
        show_bytes(data)


def _numbers(ledger: "Ledger", reference: str, competition: str | None) -> tuple[int, ...]:
    """Returns the sessions that are meant, without those of any other competition than the one that is named."""
    from club.ledger.seasons import competitions
    from club.ledger.sessions import evenings, sessions

    is_all = reference.lower() == "all"
    numbers = tuple(it.number for it in sessions.listing(ledger)) if is_all else evenings.find(ledger, reference)
    return competitions.among(ledger, numbers, competitions.find(ledger, competition)) if competition else numbers


def _export_sessions(
    ledger: "Ledger", numbers: tuple[int, ...], form: Format, with_review: bool, with_codes: bool
) -> bytes:
    from club.ledger import summaries
    from club.ledger.money import payees
    from club.ledger.money.books import evening_books
    from club.ledger.sessions import sessions

    with progress_bar(msg("Exporting")) as progress:
        summary = summaries.summary(ledger, *numbers, progress=progress)
        if with_review:
            summary = replace(summary, reviews=tuple(review(table, progress) for table in summary.sessions))
        if with_codes:
            summary = replace(summary, codes=payees.codes(ledger, summary.money))
        stored = exports.Stored(partial(sessions.archive, ledger), partial(evening_books, ledger, summary.numbers))
        data = exports.export(summary, form, stored, progress)
    if missing := exports.left_out(form, stored):
        tell(missing)
    return data


def _export_season(ledger: "Ledger", first: str, last: str, competition: str) -> bytes:
    from club.ledger import summaries
    from club.ledger.seasons import competitions

    scope = Scope(*parse_period(first, last), competitions.find(ledger, competition))
    with progress_bar(msg("Exporting")) as progress:
        return write_season(summaries.treasury(ledger, scope, progress))
