"""Commands that add a correction or a remark to a session. Each prints its effect."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Context, Option

from club.cli import output as s
from club.domain.dates import parse_day
from club.domain.players.names import guesses
from club.domain.reports.words import tell_corrections, tell_lost_horse
from club.domain.sessions.entries import Disputed, Noted, Resolved, mark_warnings
from club.formats.reading import read_deal
from club.formats.sheets.reader import Options
from club.views.audit import effect
from engine.wording.messages import msg

if TYPE_CHECKING:
    from club.evening.corrections import Corrector, Entries

Text = Annotated[str, Argument(metavar="TEXT")]


def _book(context: Context, session: str, dry_run: bool, make: "Callable[[Corrector], Entries]") -> None:
    """Books a correction and prints its effect. It is made and booked under one lock, so no writer comes between."""
    from club.evening.corrections import Corrector
    from club.ledger.sessions import sessions

    ledger = s.open_ledger(context)
    with ledger.writing(commit=not dry_run):
        corrector = Corrector(ledger, sessions.find(ledger, session).id)
        entries = make(corrector)
        change = corrector.book(entries)
    s.say(*tell_corrections(entries))
    s.show(effect(corrector.session.tally, change, s.width()) if change else [])
    if dry_run:
        s.tell(s.DRY_RUN)


def amend(
    context: Context,
    session: s.SessionRef,
    deal: s.DealNumber,
    file: Annotated[Path, Argument(metavar="FILE", help="Every hand of the deal, or - for standard input.")],
    reason: s.Reason,
    encoding: s.Encoding = None,
    dry_run: s.DryRun = False,
) -> None:
    """Correct a deal's hands, under its own rules and stake."""
    from club.ledger.players import players
    from club.ledger.sessions import sessions
    from club.ledger.store.errors import Changed

    # The file is read before the lock is taken, since standard input may keep us waiting.
    ledger = s.open_ledger(context)
    seen = sessions.find(ledger, session)
    terms = sessions.booked_deal(ledger, seen, deal).terms
    given = read_deal(file, Options(date.today(), terms.rules, encoding))
    if given.terms not in (terms, terms._replace(stake=None)):
        s.tell(msg("the file's rules and stake are left aside: a deal keeps its own, which club reprice changes"))
    s.tell(*mark_warnings(given))
    hands = players.as_called_now(ledger, seen.number, given.lines)
    s.tell(*guesses(hands, (player.name for player in players.people(ledger))))

    def make(it: "Corrector") -> "Entries":
        if it.session.id != seen.id:  # `last` has moved on, or another ledger was restored
            raise Changed
        return it.amend(deal, hands, reason)

    _book(context, session, dry_run, make)


def void(
    context: Context,
    session: s.SessionRef,
    deal: Annotated[str, Argument(metavar="DEAL", help="The deal's number, or all for the whole session.")],
    reason: s.Reason,
    dry_run: s.DryRun = False,
) -> None:
    """Strike a deal, or a whole session."""
    if deal == "all":
        _book(context, session, dry_run, lambda it: it.void_all(reason))
    else:
        number = s.deal_number(deal)
        _book(context, session, dry_run, lambda it: it.void(number, reason))


def unvoid(
    context: Context, session: s.SessionRef, deal: s.DealNumber, reason: s.Reason, dry_run: s.DryRun = False
) -> None:
    """Bring a void deal back as it was."""
    _book(context, session, dry_run, lambda it: it.unvoid(deal, reason))


def adjust(
    context: Context,
    session: s.SessionRef,
    water: Annotated[str, Argument(metavar="WATER", help="Names and water that sum to zero; kitty may be one.")],
    reason: s.Reason,
    dry_run: s.DryRun = False,
) -> None:
    """Move water outside any deal: a fine, or an agreed correction."""
    _book(context, session, dry_run, lambda it: it.adjust(water, reason))


def reprice(
    context: Context,
    session: s.SessionRef,
    deals: Annotated[str, Argument(metavar="DEALS", help="3-7, 3 or all.")],
    reason: s.Reason,
    stake: Annotated[str | None, Option(help='As "10 THB", or none.')] = None,
    rules: s.RulesName = None,
    dry_run: s.DryRun = False,
) -> None:
    """Give a range of deals another stake or other rules."""
    if stake is None and rules is None:
        raise s.bad_usage(msg("give --stake, --rules or both"))
    table, lost_horse = s.chosen_rules(rules), list[str]()

    def make(it: "Corrector") -> "Entries":
        entries = it.reprice(deals, stake, table, reason)
        lost_horse.extend(tell_lost_horse(it.whole, entries))
        return entries

    _book(context, session, dry_run, make)
    if lost_horse:
        s.say(*lost_horse)


def retitle(
    context: Context,
    session: s.SessionRef,
    reason: s.Reason,
    title: Annotated[str, Option(help="The new title.")] = "",
    day: Annotated[str, Option("--date", help="The new date.")] = "",
    dry_run: s.DryRun = False,
) -> None:
    """Change a session's title or date."""
    _book(context, session, dry_run, lambda it: it.retitle(title, parse_day(day) if day else None, reason))


def note(context: Context, session: s.SessionRef, deal: s.DealNumber, text: Text) -> None:
    """Attach a note to a deal."""
    _book(context, session, False, lambda it: it.remark(Noted, deal, text))


def dispute(context: Context, session: s.SessionRef, deal: s.DealNumber, text: Text) -> None:
    """Flag a deal as disputed, and play on."""
    _book(context, session, False, lambda it: it.remark(Disputed, deal, text))


def resolve(context: Context, session: s.SessionRef, deal: s.DealNumber, text: Text) -> None:
    """Close a deal's dispute."""
    _book(context, session, False, lambda it: it.remark(Resolved, deal, text))
