"""`club export`: a night, an evening of several tables, or the whole club."""

import sys
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from club.cli import output as s
from club.domain.dates import parse_day
from club.domain.reports.review import review
from club.formats.exports import exports
from club.formats.exports.exports import Format
from club.formats.exports.season_workbook import write_season
from club.formats.files import write_whole
from engine.wording.messages import joined, msg

if TYPE_CHECKING:
    from club.ledger.store.ledger import Ledger


def export(
    context: Context,
    session: Annotated[str, Argument(metavar="SESSION", help="A number or last; several, as 2,3 or tonight; or all.")],
    form: Annotated[Format | None, Option("--format", "-f", help="By default, from FILE, or text.")] = None,
    output: s.Output = None,
    force: s.Force = False,
    with_review: Annotated[bool, Option("--review", help="Add the water that each player gave away.")] = False,
    with_codes: Annotated[bool, Option("--codes", help="Add where each payee is paid.")] = False,
    first: s.FirstDay = "",
    last: s.LastDay = "",
) -> None:
    """Write a summary, a session, or the treasurer's workbook."""
    if not (form := form or exports.format_of(output.suffixes if output else [])):
        raise s.bad_usage(
            msg("that ending names no format; add --format with one of {formats}", formats=joined(Format))
        )
    whole_club = session.lower() == "all"
    if whole_club and (form is not Format.XLSX or with_review or with_codes):
        raise s.bad_usage(msg("all is the treasurer's workbook, without --review or --codes; add -o season.xlsx"))
    if (first or last) and not whole_club:
        raise s.bad_usage(msg("--from and --to go with all, as club export all --from 2026-01-01 -o season.xlsx"))
    if form is Format.XLSX and not output and sys.stdout.isatty():
        raise s.bad_usage(msg("a workbook cannot be shown on a terminal; add -o night.xlsx"))
    ledger = s.open_ledger(context)
    if with_codes:
        from club.ledger.money import payees

        s.tell(*payees.faulty_ids(ledger))
    data = _season(ledger, first, last) if whole_club else _night(ledger, session, form, with_review, with_codes)
    if output and str(output) != "-":
        write_whole(output, data, force)
        s.tell(msg("wrote {output}", output=output))
    else:
        s.show_bytes(data)


def _night(ledger: "Ledger", reference: str, form: Format, with_review: bool, with_codes: bool) -> bytes:
    from club.ledger import summaries
    from club.ledger.money import payees
    from club.ledger.money.books import evening_books
    from club.ledger.sessions import evenings, sessions

    with s.progress(msg("Exporting")) as report:
        summary = summaries.summary(ledger, *evenings.find(ledger, reference), progress=report)
        if with_review:
            summary = replace(summary, reviews=tuple(review(table, report) for table in summary.sessions))
        if with_codes:
            summary = replace(summary, codes=payees.codes(ledger, summary.money))
        stored = exports.Stored(partial(sessions.archive, ledger), partial(evening_books, ledger, summary.numbers))
        data = exports.export(summary, form, stored, report)
    if missing := exports.left_out(form, stored):
        s.tell(missing)
    return data


def _season(ledger: "Ledger", first: str, last: str) -> bytes:
    from club.ledger import summaries

    days = [parse_day(day) if day else None for day in (first, last)]
    with s.progress(msg("Exporting")) as report:
        return write_season(summaries.treasury(ledger, days[0], days[1], report))
