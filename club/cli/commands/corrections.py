"""Commands that add a correction or a remark to a session. Each prints its effect."""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from club.cli import shared as s
from club.domain.dates import parse_day
from club.domain.money.amounts import parse_stake
from club.domain.players.names import guesses
from club.domain.reports.words import tell_corrections, tell_lost_horse
from club.domain.sessions import corrections as fix
from club.domain.sessions.entries import Disputed, Entry, Noted, Resolved, mark_warnings
from club.domain.sessions.session import BookedDeal, Session, SessionState
from club.formats.reading import read_deal
from club.formats.sheets.reader import Options
from club.views.audit import effect
from engine.wording.messages import msg

Text = Annotated[str, Argument(metavar="TEXT")]


def _book(context: Context, session: str, dry_run: bool, make: Callable[[SessionState], Sequence[Entry]]) -> None:
    """`make` reads the session under the same lock that books, so no other writer can come between."""
    from club.ledger.sessions import sessions

    ledger = s.open_ledger(context)
    with ledger.writing(commit=not dry_run):
        state = sessions.find(ledger, session)
        entries = make(state)
        change = sessions.add(ledger, state, entries)
    s.say(*tell_corrections(entries))
    s.show(effect(state.tally, change, s.width()) if change else [])
    if dry_run:
        s.tell(s.DRY_RUN)


def _record(context: Context, state: SessionState, deal: int) -> BookedDeal:
    from club.ledger.sessions import sessions

    return sessions.booked_deal(s.open_ledger(context), state, deal)


def _whole(context: Context, state: SessionState) -> Session:
    from club.ledger.sessions import sessions

    return sessions.load(s.open_ledger(context), state.number)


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
    terms = _record(context, seen, deal).terms
    given = read_deal(file, Options(date.today(), terms.rules, encoding))
    if given.terms not in (terms, terms._replace(stake=None)):
        s.tell(msg("the file's rules and stake are left aside: a deal keeps its own, which club reprice changes"))
    s.tell(*mark_warnings(given))
    hands = players.as_called_now(ledger, seen.number, given.lines)
    s.tell(*guesses(hands, (player.name for player in players.people(ledger))))

    def make(state: SessionState) -> list[Entry]:
        if state.id != seen.id:  # `last` has moved on, or another ledger was restored
            raise Changed
        return [fix.amend(_record(context, state, deal), hands, reason)]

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
        _book(context, session, dry_run, lambda state: fix.void_session(_whole(context, state), reason))
    else:
        number = s.deal_number(deal)
        _book(context, session, dry_run, lambda state: [fix.void(_record(context, state, number), reason)])


def unvoid(
    context: Context, session: s.SessionRef, deal: s.DealNumber, reason: s.Reason, dry_run: s.DryRun = False
) -> None:
    """Bring a void deal back as it was."""
    _book(context, session, dry_run, lambda state: [fix.bring_back(_record(context, state, deal), reason)])


def adjust(
    context: Context,
    session: s.SessionRef,
    water: Annotated[str, Argument(metavar="WATER", help="Names and water that sum to zero; kitty may be one.")],
    reason: s.Reason,
    dry_run: s.DryRun = False,
) -> None:
    """Move water outside any deal: a fine, or an agreed correction."""
    from club.ledger.players import players

    def make(state: SessionState) -> list[Entry]:
        entry = fix.adjust(state.head, water, reason)
        return [players.as_known(s.open_ledger(context), entry)]

    _book(context, session, dry_run, make)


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

    def make(state: SessionState) -> list[Entry]:
        price = fix.Keep.STAKE if stake is None else parse_stake(stake, state.head.terms.stake)
        whole = _whole(context, state)
        entries = fix.reprice(whole, fix.parse_range(deals, state.head), table, price, reason)
        lost_horse.extend(tell_lost_horse(whole, entries))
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

    def make(state: SessionState) -> list[Entry]:
        return [fix.retitle(state.head, title, parse_day(day) if day else state.head.day, reason)]

    _book(context, session, dry_run, make)


def note(context: Context, session: s.SessionRef, deal: s.DealNumber, text: Text) -> None:
    """Attach a note to a deal."""
    _book(context, session, False, lambda _: [fix.remark(Noted, deal, text)])


def dispute(context: Context, session: s.SessionRef, deal: s.DealNumber, text: Text) -> None:
    """Flag a deal as disputed, and play on."""
    _book(context, session, False, lambda _: [fix.remark(Disputed, deal, text)])


def resolve(context: Context, session: s.SessionRef, deal: s.DealNumber, text: Text) -> None:
    """Close a deal's dispute."""
    _book(context, session, False, lambda _: [fix.remark(Resolved, deal, text)])
