"""Commands that add a correction or a remark to a session. Each prints its effect."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option, Typer

from club.cli.options import (
    DealNumber,
    DryRun,
    Encoding,
    Reason,
    RulesName,
    SessionRef,
    chosen_day,
    chosen_rules,
    deal_number,
)
from club.cli.output import DRY_RUN, say, show, tell, width
from club.cli.parsing import Command, bad_usage, example, expand_home
from club.cli.settings import open_ledger
from club.domain.reports.words import tell_corrections, tell_lost_horse
from club.domain.sessions.entries import Disputed, Noted, Resolved, mark_warnings
from club.formats.reading import read_deal
from club.formats.sheets.reader import Options
from club.views.audit import effect
from engine.wording.messages import msg

if TYPE_CHECKING:
    from club.evening.corrections import Corrector, Entries

app = Typer()

Text = Annotated[str, Argument(metavar="TEXT")]


def _book(context: Context, session: str, dry_run: bool, make: "Callable[[Corrector], Entries]") -> None:
    """Books a correction and prints its effect. It is made and booked under one lock, so no writer comes between."""
    from club.evening.corrections import Corrector
    from club.ledger.sessions import sessions

    ledger = open_ledger(context)
    with ledger.writing(commit=not dry_run):
        corrector = Corrector(ledger, sessions.find(ledger, session).id)
        entries = make(corrector)
        change = corrector.book(entries)
    say(*tell_corrections(entries))
    if change:
        show(effect(corrector.session.tally, change, width()))
    if dry_run:
        tell(DRY_RUN)


@app.command("amend", cls=Command, epilog=example('club amend last 7 hands.txt --reason "Ben had the flush"'))
def amend(
    context: Context,
    session: SessionRef,
    deal: DealNumber,
    file: Annotated[
        Path, Argument(metavar="FILE", help="Every hand of the deal, or - for standard input.", callback=expand_home)
    ],
    reason: Reason,
    encoding: Encoding = None,
    dry_run: DryRun = False,
) -> None:
    """Correct a deal's hands, under its own rules and stake."""
    from club.ledger.players import players
    from club.ledger.sessions import sessions
    from club.ledger.store.errors import Changed

    # The file is read before the lock is taken, since standard input may keep us waiting.
    ledger = open_ledger(context)
    seen = sessions.find(ledger, session)
    terms = sessions.booked_deal(ledger, seen, deal).terms
    given = read_deal(file, Options(date.today(), terms.rules, encoding))
    if given.terms not in (terms, terms._replace(stake=None)):
        tell(msg("the file's rules and stake are left aside: a deal keeps its own, which club reprice changes"))
    tell(*mark_warnings(given))
    hands = players.as_called_now(ledger, seen.number, given.lines)
    tell(*players.slips(ledger, hands))

    def make(corrector: "Corrector") -> "Entries":
        if corrector.session.id != seen.id:  # `last` has moved on, or another ledger was restored
            raise Changed
        return corrector.amend(deal, hands, reason)

    _book(context, session, dry_run, make)


@app.command("void", cls=Command, epilog=example('club void last 7 --reason "misdeal"'))
def void(
    context: Context,
    session: SessionRef,
    deal: Annotated[str, Argument(metavar="DEAL", help="The deal's number, or all for the whole session.")],
    reason: Reason,
    dry_run: DryRun = False,
) -> None:
    """Strike a deal, or a whole session."""
    if deal == "all":
        _book(context, session, dry_run, lambda corrector: corrector.void_all(reason))
    else:
        number = deal_number(deal)
        _book(context, session, dry_run, lambda corrector: corrector.void(number, reason))


@app.command("unvoid", cls=Command, epilog=example('club unvoid last 7 --reason "it was no misdeal"'))
def unvoid(context: Context, session: SessionRef, deal: DealNumber, reason: Reason, dry_run: DryRun = False) -> None:
    """Bring a void deal back as it was."""
    _book(context, session, dry_run, lambda corrector: corrector.unvoid(deal, reason))


@app.command("adjust", cls=Command, epilog=example('club adjust last "Ann +5, Ben -5" --reason "misdeal fine"'))
def adjust(
    context: Context,
    session: SessionRef,
    water: Annotated[str, Argument(metavar="WATER", help="Names and water that sum to zero; kitty may be one.")],
    reason: Reason,
    dry_run: DryRun = False,
) -> None:
    """Move water outside any deal: a fine, or an agreed correction."""
    _book(context, session, dry_run, lambda corrector: corrector.adjust(water, reason))


@app.command(
    "reprice", cls=Command, epilog=example('club reprice last 1-12 --stake "10 THB" --reason "begun on the old stake"')
)
def reprice(
    context: Context,
    session: SessionRef,
    deals: Annotated[str, Argument(metavar="DEALS", help="3-7, 3 or all.")],
    reason: Reason,
    stake: Annotated[str | None, Option(help='As "10 THB", or none.')] = None,
    rules: RulesName = None,
    dry_run: DryRun = False,
) -> None:
    """Give a range of deals another stake or other rules."""
    if stake is None and rules is None:
        raise bad_usage(msg("give --stake, --rules or both"))
    new_rules = chosen_rules(rules)
    lost_horse: list[str] = []

    def make(corrector: "Corrector") -> "Entries":
        entries = corrector.reprice(deals, stake, new_rules, reason)
        lost_horse.extend(tell_lost_horse(corrector.whole, entries))
        return entries

    _book(context, session, dry_run, make)
    say(*lost_horse)


@app.command(
    "retitle",
    cls=Command,
    epilog=example('club retitle 3 --title "Friday at the shop" --date 2026-03-06 --reason "typed late"'),
)
def retitle(
    context: Context,
    session: SessionRef,
    reason: Reason,
    title: Annotated[str, Option(help="The new title.")] = "",
    day: Annotated[str, Option("--date", help="The new date, which that night's costs and payments follow.")] = "",
    competition: Annotated[
        str | None, Option(metavar="NAME", help="The competition that it counts in, or none.")
    ] = None,
    dry_run: DryRun = False,
) -> None:
    """Change a session's title, date or competition."""
    _book(context, session, dry_run, lambda it: it.retitle(title, chosen_day(day or None), reason, competition))


@app.command("note", cls=Command, epilog=example('club note last 7 "Ben laid late"'))
def note(context: Context, session: SessionRef, deal: DealNumber, text: Text) -> None:
    """Attach a note to a deal."""
    _book(context, session, False, lambda corrector: corrector.remark(Noted, deal, text))


@app.command("dispute", cls=Command, epilog=example('club dispute last 7 "Ben says he had the flush"'))
def dispute(context: Context, session: SessionRef, deal: DealNumber, text: Text) -> None:
    """Flag a deal as disputed, and play on."""
    _book(context, session, False, lambda corrector: corrector.remark(Disputed, deal, text))


@app.command("resolve", cls=Command, epilog=example('club resolve last 7 "the photo shows a club"'))
def resolve(context: Context, session: SessionRef, deal: DealNumber, text: Text) -> None:
    """Close a deal's dispute."""
    _book(context, session, False, lambda corrector: corrector.remark(Resolved, deal, text))
