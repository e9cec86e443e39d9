"""Commands about the kitty: its cash box, dues, prizes and spending."""

from typing import Annotated

from typer import Argument, Context, Option

from club.cli import output as s
from club.cli.commands.books import Amount, Currency, Day, record
from club.domain.books.club_entries import Kind
from club.domain.dates import parse_day
from club.views import money as view
from engine import KITTY, Refusal
from engine.wording.messages import msg

Player = Annotated[str, Argument(metavar="PLAYER")]


def kitty(context: Context) -> None:
    """Show the kitty's cash, name its holder, or spend from it."""
    from club.ledger.money import books

    if not context.invoked_subcommand:
        s.show(view.cash_box(books.cash_box(s.open_ledger(context)), s.width()))


def holder(context: Context, player: Player) -> None:
    """Name who holds the kitty's cash."""
    from club.ledger.players import players

    ledger = s.open_ledger(context)
    players.set_kitty_holder(ledger, player)
    s.say(msg("{holder} holds the kitty", holder=players.kitty_holder(ledger)))


def spend(
    context: Context,
    amount: Amount,
    reason: s.Reason,
    currency: Currency = None,
    buyer: Annotated[str, Option(metavar="PLAYER", help="Who laid the money out; by default the holder.")] = "",
    day: Day = None,
    dry_run: s.DryRun = False,
) -> None:
    """Record something bought for the club. The kitty then owes the buyer."""
    from club.ledger.players import players

    if not (buyer := buyer or players.kitty_holder(s.open_ledger(context))):
        raise Refusal(msg("nobody holds the kitty, since the ledger has no players yet; play or import a night first"))
    record(context, Kind.SPENDING, (KITTY, buyer, amount, currency), reason, day, dry_run)


def dues(
    context: Context,
    amount: Annotated[str, Argument(metavar="AMOUNT", help="What each owes, as 100.")],
    names: Annotated[str, Option("--for", metavar="NAMES", help="Who owes them, as Ann, Ben; or all.")],
    reason: s.Reason,
    currency: Currency = None,
    day: Day = None,
    dry_run: s.DryRun = False,
) -> None:
    """Make each of some players owe the kitty."""
    from club.ledger.money import costs

    ledger, when = s.open_ledger(context), None if day is None else parse_day(day)
    with ledger.writing(commit=not dry_run):
        made = costs.enter_dues(ledger, amount, currency, names, reason, when)
    s.say(made.numbered)
    if dry_run:
        s.tell(s.DRY_RUN)


def prize(
    context: Context,
    player: Player,
    amount: Amount,
    reason: s.Reason,
    currency: Currency = None,
    day: Day = None,
    dry_run: s.DryRun = False,
) -> None:
    """Make the kitty owe a player."""
    record(context, Kind.PRIZE, (KITTY, player, amount, currency), reason, day, dry_run)
