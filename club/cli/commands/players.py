"""Commands about the season and its players."""

from typing import Annotated

from typer import Argument, Context, Option

from club.cli import output as s
from club.domain.dates import parse_day
from club.domain.reports import standings as table
from club.formats.exports import spreadsheets
from club.formats.json.shapes import standing_json
from club.views import reports
from club.views.text import columns, soft
from engine.wording.messages import msg

Player = Annotated[str, Argument(metavar="PLAYER")]


def standings(
    context: Context,
    first: s.FirstDay = "",
    last: s.LastDay = "",
    as_json: s.AsJson = False,
    as_csv: s.AsCsv = False,
) -> None:
    """Show the season's standings, over any dates."""
    from club.ledger.sessions import sessions

    days = [parse_day(day) if day else None for day in (first, last)]
    with s.progress(msg("Reading")) as report:
        found = table.standings(sessions.season(s.open_ledger(context), days[0], days[1], report))
    if as_json:
        s.show_json({"standings": list(map(standing_json, found))})
    elif as_csv:
        s.show_bytes(spreadsheets.write_csv(spreadsheets.standing_rows(found)))
    else:
        s.show([*reports.standings(found, s.width(), season=True), *reports.head_to_head(found, s.width())])


def list_players(context: Context, as_json: s.AsJson = False) -> None:
    """List the players, or change one, or where one is paid."""
    if context.invoked_subcommand:
        return
    from club.ledger.players import players

    people = players.people(s.open_ledger(context))
    if as_json:
        s.show_json({"players": [{"name": player.name, "retired": player.retired} for player in people]})
    else:
        s.show(columns([(player.name, soft(msg("retired") if player.retired else "")) for player in people], "<<"))


def rename(context: Context, player: Player, name: Annotated[str, Argument(metavar="NEW_NAME")]) -> None:
    """Rename a player everywhere. Seals stay as they are."""
    from club.ledger.players import players

    players.rename(s.open_ledger(context), player, name)
    s.say(msg("{player} is now {name}", player=player, name=name))


def merge(
    context: Context, player: Player, into: Annotated[str, Argument(metavar="INTO")], dry_run: s.DryRun = False
) -> None:
    """Join two names of one person. The second remains."""
    from club.ledger.players import players

    ledger = s.open_ledger(context)
    with ledger.writing(commit=not dry_run):
        merger = players.merge(ledger, player, into)
    s.say(msg("{player} is merged into {into}", player=player, into=into))
    s.show(reports.merger(merger))
    s.tell(s.DRY_RUN if dry_run else msg("If that is a slip, club players unmerge takes it back."))


def unmerge(context: Context, player: Player, dry_run: s.DryRun = False) -> None:
    """Take a merge back, given the name that went."""
    from club.ledger.players import players

    ledger = s.open_ledger(context)
    with ledger.writing(commit=not dry_run):
        merger = players.unmerge(ledger, player)
    s.say(msg("{one} and {other} are two players again", one=merger.gone.name, other=merger.kept.name))
    s.show(reports.merger(merger))
    if dry_run:
        s.tell(s.DRY_RUN)


def retire(
    context: Context, player: Player, undo: Annotated[bool, Option("--undo", help="Bring them back.")] = False
) -> None:
    """Stop offering a player's name. Their history and balance stay."""
    from club.ledger.players import players

    players.retire(s.open_ledger(context), player, not undo)
    s.say(msg("{player} is back", player=player) if undo else msg("{player} is retired", player=player))


def purse(
    context: Context,
    names: Annotated[list[str] | None, Argument(metavar="PLAYER", help="Two or more; the first names it.")] = None,
    remove: Annotated[bool, Option("--remove", help="Part it. The balance stays with its first player.")] = False,
) -> None:
    """Make players one party in the balances and the plan. Without names, list the purses."""
    from club.ledger.players import purses

    ledger = s.open_ledger(context)
    if remove and not names:
        raise s.bad_usage(msg("--remove needs a player, as club players purse Ann Ben --remove"))
    if names:
        s.say(purses.part(ledger, names) if remove else purses.share(ledger, names))
    else:
        s.say(*purses.listing(ledger) or [msg("Nobody shares a purse.")])
