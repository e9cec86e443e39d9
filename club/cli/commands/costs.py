"""`club cost`."""

from typing import Annotated

from typer import Argument, Context, Option

from club.cli import output as s
from club.cli.commands.books import Amount, Currency
from club.domain.dates import parse_day
from club.domain.reports.words import tell_sessions
from engine.wording.messages import msg


def cost(
    context: Context,
    payer: Annotated[str, Argument(metavar="PAYER", help="Who laid the money out: a player, or kitty.")],
    amount: Amount,
    reason: Annotated[str, Option("--reason", metavar="TEXT", help="What it was for.")],
    currency: Currency = None,
    sharers: Annotated[
        str | None, Option("--for", metavar="NAMES", help="Who shares it: Ann, Ben 2 by shares, or Ann=13, Ben=32.50.")
    ] = None,
    session: Annotated[
        str | None, Option("--session", metavar="SESSION", help="Its night: 3, or 2,3. By default the latest.")
    ] = None,
    day: Annotated[str | None, Option("--date", metavar="DATE", help="When; by default its night's date.")] = None,
    dry_run: s.DryRun = False,
) -> None:
    """Share a cost, by default among those who played."""
    from club.ledger.money import costs
    from club.ledger.sessions import evenings

    evening, when = s.open_evening(context), None if day is None else parse_day(day)
    typed = costs.TypedCost(payer, amount, currency, sharers)
    with evening.ledger.writing(commit=not dry_run):
        if session is None:
            numbers = evening.sessions_for_cost(typed, day=when)
        else:
            numbers = evenings.find(evening.ledger, session)
        shared = evening.share_cost(typed, reason, numbers, when)
    s.say(shared.numbered)
    if numbers:
        s.say(msg("It is listed with {sessions}.", sessions=tell_sessions(numbers)))
    else:
        s.say(msg("It belongs to no night, and is in the balances."))
    if dry_run:
        s.tell(s.DRY_RUN)
