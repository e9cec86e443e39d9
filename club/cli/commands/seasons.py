"""Commands about seasons and competitions: the standings, and the draw."""

from typing import Annotated

from typer import Argument, Context, Option, Typer

from club.cli.options import (
    AsCsv,
    AsJson,
    Competition,
    FirstDay,
    Force,
    LastDay,
    PictureFile,
    check_picture,
)
from club.cli.output import progress_bar, show, show_bytes, show_json, tell, width
from club.cli.parsing import Command, example
from club.cli.settings import open_ledger
from club.domain.competitions.draw import MOST_ROUNDS
from club.domain.competitions.ranking import RankBy
from club.domain.competitions.scope import Scope
from club.domain.dates import parse_period
from club.domain.players.names import distinct, parse_names
from club.formats.exports import spreadsheets
from club.formats.files import write_whole
from club.formats.json.shapes import standings_json
from club.views.text import BLANK, heading
from engine.wording.messages import msg

app = Typer()


@app.command("standings", cls=Command, epilog=example("club standings --from 2026-01-01 --to 2026-06-30 --luck"))
def show_standings(
    context: Context,
    first: FirstDay = "",
    last: LastDay = "",
    competition: Competition = None,
    with_luck: Annotated[bool, Option("--luck", help="Split the water into cards, play and meetings.")] = False,
    rank_by: Annotated[RankBy | None, Option(help="Water, water a deal, or points for places.")] = None,
    points: Annotated[str | None, Option(metavar="LIST", help="For each table's places, as 4,2,1,0.")] = None,
    least_nights: Annotated[str | None, Option(metavar="NUMBER", help="With fewer, a player has no place.")] = None,
    keep: Annotated[bool, Option("--keep", help="Rank this competition so from now on.")] = False,
    as_json: AsJson = False,
    as_csv: AsCsv = False,
    picture: PictureFile = None,
    force: Force = False,
) -> None:
    """Show the standings of the season or a competition."""
    from club.ledger.seasons import competitions, seasons
    from club.views.seasons.luck import luck_and_play
    from club.views.seasons.ranking import whole

    check_picture(picture, {"--json": as_json, "--csv": as_csv, "--luck": with_luck})
    ledger = open_ledger(context)
    scope = Scope(*parse_period(first, last), competitions.find(ledger, competition or ""))
    ranking = competitions.ranking_of(ledger, scope.competition).changed(rank_by, points, least_nights)
    with progress_bar(msg("Reading")) as progress:
        season = seasons.read(ledger, scope, progress, ranking, with_hands=with_luck)
    if keep:
        competitions.set_ranking(ledger, scope.competition, ranking)
    with progress_bar(msg("Weighing every way to lay each hand")) as progress:
        luck = seasons.luck_of(ledger, season, progress) if with_luck else None
    if picture:
        from club.formats.pictures.season import season_png

        write_whole(picture, season_png(scope, season.standings, season.notes), force)
        tell(msg("wrote {output}", output=picture))
    elif as_json:
        show_json(standings_json(season.standings, luck))
        tell(*season.notes)
    elif as_csv:
        show_bytes(spreadsheets.write_csv(spreadsheets.standing_rows(season.standings, luck)))
        tell(*season.notes, *(luck.method if luck else ()))
    else:
        show(whole(season, width()))
        show([BLANK, heading(msg("Luck and play")), *luck_and_play(luck, width())] if luck else [])


@app.command("draw", cls=Command, epilog=example("club draw Ann Ben Cho Dao Eve Fay Gus Hoa --rounds 3"))
def draw(
    context: Context,
    names: Annotated[list[str], Argument(metavar="NAMES", help="Apart, or in one with commas.")],
    rounds: Annotated[int, Option(metavar="NUMBER", min=1, max=MOST_ROUNDS, help="How many to draw.")] = 1,
    seats: Annotated[int, Option(metavar="NUMBER", min=2, max=8, help="At each table.")] = 4,
    competition: Annotated[str, Option(metavar="NAME", help="Follow on from the rounds that it has played.")] = "",
    by_standings: Annotated[bool, Option("--by-standings", help="Seat like with like.")] = False,
    as_json: AsJson = False,
) -> None:
    """Draw who sits where, with few repeated meetings."""
    from club.evening.rounds import draw_rounds
    from club.ledger.seasons import competitions
    from club.views.seasons.ranking import drawn_rounds

    ledger, field = open_ledger(context), distinct(name for typed in names for name in parse_names(typed))
    drawn = draw_rounds(ledger, competitions.find(ledger, competition), field, rounds, seats, by_standings)
    if as_json:
        show_json({"rounds": [one.tables for one in drawn.rounds]})
    else:
        show(drawn_rounds(drawn, width()))
