"""Commands about the players: their names, purses and where each is paid."""

from typing import Annotated

from typer import Argument, Context, Option, Typer

from club.cli.options import AsJson, DryRun, Player
from club.cli.output import DRY_RUN, say, show, show_json, tell, width
from club.cli.parsing import Command, Group, bad_usage, example
from club.cli.settings import open_ledger
from club.domain.money.pay_to import CURRENCIES, Scheme, parse_pay_to, parse_scheme, tell_pay_to
from club.views import reports
from club.views.tables import fitted
from club.views.text import bold, columns, line, soft
from engine.wording.messages import msg

app = Typer()
group = Typer(cls=Group)  # `club players` and its subcommands
app.add_typer(group, name="players")


@group.callback(invoke_without_command=True, epilog=example("club players"))
def list_players(context: Context, as_json: AsJson = False) -> None:
    """List the players, or change one, or where one is paid."""
    if context.invoked_subcommand:
        return
    from club.ledger.players import players

    people = players.people(open_ledger(context))
    if as_json:
        show_json({"players": [{"name": player.name, "retired": player.retired} for player in people]})
    else:
        show(columns([(player.name, soft(msg("retired") if player.retired else "")) for player in people], "<<"))


@group.command("rename", cls=Command, epilog=example("club players rename Ann Anna"))
def rename(context: Context, player: Player, name: Annotated[str, Argument(metavar="NEW_NAME")]) -> None:
    """Rename a player everywhere. Seals stay as they are."""
    from club.ledger.players import players

    players.rename(open_ledger(context), player, name)
    say(msg("{player} is now {name}", player=player, name=name))


@group.command("merge", cls=Command, epilog=example("club players merge Anne Ann"))
def merge(
    context: Context, player: Player, into: Annotated[str, Argument(metavar="INTO")], dry_run: DryRun = False
) -> None:
    """Join two names of one person. The second remains."""
    from club.ledger.players import players

    ledger = open_ledger(context)
    with ledger.writing(commit=not dry_run):
        merger = players.merge(ledger, player, into)
    say(msg("{player} is merged into {into}", player=player, into=into))
    show(reports.merger(merger))
    tell(DRY_RUN if dry_run else msg("If that is a slip, club players unmerge takes it back."))


@group.command("unmerge", cls=Command, epilog=example("club players unmerge Anne"))
def unmerge(context: Context, player: Player, dry_run: DryRun = False) -> None:
    """Take a merge back, given the name that went."""
    from club.ledger.players import players

    ledger = open_ledger(context)
    with ledger.writing(commit=not dry_run):
        merger = players.unmerge(ledger, player)
    say(msg("{one} and {other} are two players again", one=merger.gone.name, other=merger.kept.name))
    show(reports.merger(merger))
    if dry_run:
        tell(DRY_RUN)


@group.command("retire", cls=Command, epilog=example("club players retire Dao"))
def retire(
    context: Context, player: Player, undo: Annotated[bool, Option("--undo", help="Bring them back.")] = False
) -> None:
    """Stop offering a player's name. Their history and balance stay."""
    from club.ledger.players import players

    players.retire(open_ledger(context), player, not undo)
    say(msg("{player} is back", player=player) if undo else msg("{player} is retired", player=player))


@group.command("pay-to", cls=Command, epilog=example("club players pay-to Ann promptpay 081-234-5678"))
def pay_to(
    context: Context,
    player: Annotated[str | None, Argument(metavar="PLAYER")] = None,
    scheme: Annotated[str | None, Argument(metavar="SCHEME", help=", ".join(Scheme) + ".")] = None,
    its_id: Annotated[list[str] | None, Argument(metavar="ID", help="A phone number, an account or a link.")] = None,
    remove: Annotated[bool, Option("--remove", help="Stop using their id in that scheme.")] = False,
) -> None:
    """Keep where a player is paid, for the codes of the settle-up. Without an id, list them."""
    from club.ledger.money import payees
    from club.ledger.players import players

    ledger = open_ledger(context)
    name = None if player is None else players.party_name(ledger, player)
    if name is None or scheme is None:
        if remove:
            raise bad_usage(msg("--remove needs a player and a scheme, as club players pay-to Ann fps --remove"))
        rows = [
            (bold(who), way.scheme, soft(CURRENCIES.get(way.scheme, "")), way.id)
            for who, ways in payees.every_pay_to(ledger).items()
            for way in ways
            if name in (None, who)
        ]
        show(fitted(rows, "<", width()) or [line(soft(msg("No ids are kept.")))])
        tell(*payees.faulty_ids(ledger))
    elif remove:
        kind = parse_scheme(scheme)
        payees.remove_pay_to(ledger, name, kind)
        say(msg("{name} is no longer paid by {scheme}", name=name, scheme=kind))
    else:
        way = parse_pay_to(parse_scheme(scheme), " ".join(its_id or ()))
        payees.set_pay_to(ledger, name, way)
        say(tell_pay_to(name, way))


@group.command("purse", cls=Command, epilog=example("club players purse Ann Ben"))
def purse(
    context: Context,
    names: Annotated[list[str] | None, Argument(metavar="PLAYER", help="Two or more; the first names it.")] = None,
    remove: Annotated[bool, Option("--remove", help="Part it. The balance stays with its first player.")] = False,
) -> None:
    """Make players one party in the balances and the plan. Without names, list the purses."""
    from club.ledger.players import purses

    ledger = open_ledger(context)
    if remove and not names:
        raise bad_usage(msg("--remove needs a player, as club players purse Ann Ben --remove"))
    if names:
        say(purses.part(ledger, names) if remove else purses.share(ledger, names))
    else:
        say(*purses.listing(ledger) or [msg("Nobody shares a purse.")])
