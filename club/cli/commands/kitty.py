"""Commands about the kitty: its cash box, dues, prizes and spending."""

from typing import Annotated

from typer import Argument, Context, Option, Typer

from club.cli.commands.money_entries import Amount, Currency, Day, record_between_two
from club.cli.options import DryRun, Player, Reason, chosen_day
from club.cli.output import DRY_RUN, say, show, tell, width
from club.cli.parsing import TAKES_AMOUNT, Command, Group, example
from club.cli.settings import open_ledger
from club.domain.books.club_entries import Kind
from club.views import money as view
from engine import KITTY, Refusal
from engine.wording.messages import msg

app = Typer()
group = Typer(cls=Group)  # `club kitty` and its subcommands
app.add_typer(group, name="kitty")


@group.callback(invoke_without_command=True, epilog=example("club kitty"))
def kitty(context: Context) -> None:
    """Show the kitty's cash, name its holder, or spend from it."""
    from club.ledger.money import books

    if not context.invoked_subcommand:
        show(view.cash_box(books.cash_box(open_ledger(context)), width()))


@group.command("holder", cls=Command, epilog=example("club kitty holder Ann"))
def holder(context: Context, player: Player) -> None:
    """Name who holds the kitty's cash."""
    from club.ledger.players import players

    ledger = open_ledger(context)
    players.set_kitty_holder(ledger, player)
    say(msg("{holder} holds the kitty", holder=players.kitty_holder(ledger)))


@group.command(
    "spend",
    cls=Command,
    context_settings=TAKES_AMOUNT,
    epilog=example('club kitty spend 120 THB --reason "two new packs"'),
)
def spend(
    context: Context,
    amount: Amount,
    reason: Reason,
    currency: Currency = None,
    buyer: Annotated[str, Option(metavar="PLAYER", help="Who laid the money out; by default the holder.")] = "",
    day: Day = None,
    dry_run: DryRun = False,
) -> None:
    """Record something bought for the club. The kitty then owes the buyer."""
    from club.ledger.players import players

    if not (buyer := buyer or players.kitty_holder(open_ledger(context))):
        raise Refusal(msg("nobody holds the kitty, since the ledger has no players yet; play or import a night first"))
    record_between_two(context, Kind.SPENDING, KITTY, buyer, amount, currency, reason, day, dry_run)


@app.command(
    "dues",
    cls=Command,
    context_settings=TAKES_AMOUNT,
    epilog=example('club dues 100 THB --for "Ann, Ben, Cho" --reason "March"'),
)
def dues(
    context: Context,
    amount: Annotated[str, Argument(metavar="AMOUNT", help="What each owes, as 100.")],
    names: Annotated[str, Option("--for", metavar="NAMES", help="Who owes them, as Ann, Ben; or all.")],
    reason: Reason,
    currency: Currency = None,
    day: Day = None,
    dry_run: DryRun = False,
) -> None:
    """Make each of some players owe the kitty."""
    from club.ledger.money import costs

    ledger = open_ledger(context)
    when = chosen_day(day)
    with ledger.writing(commit=not dry_run):
        entry = costs.enter_dues(ledger, amount, currency, names, reason, when)
    say(entry.numbered)
    if dry_run:
        tell(DRY_RUN)


@app.command(
    "prize",
    cls=Command,
    context_settings=TAKES_AMOUNT,
    epilog=example('club prize Ann 500 THB --reason "won the season"'),
)
def prize(
    context: Context,
    player: Player,
    amount: Amount,
    reason: Reason,
    currency: Currency = None,
    day: Day = None,
    dry_run: DryRun = False,
) -> None:
    """Make the kitty owe a player."""
    record_between_two(context, Kind.PRIZE, KITTY, player, amount, currency, reason, day, dry_run)
