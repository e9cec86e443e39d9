"""The options with which `import` and `score` read a grid."""

from typing import Annotated

from typer import Context, Option

from club.cli.shared import bad_usage
from club.domain.date_lists import Order
from club.domain.dates import parse_day
from club.domain.money.amounts import parse_currency, parse_stake
from club.domain.players.names import clean_text
from club.formats.grids.options import DecimalMark, GridOptions, PlayersIn
from engine.messages import msg

Stake = Annotated[str, Option("--stake", metavar="STAKE", help="A grid's money for one water, as 5 THB.")]
Title = Annotated[str, Option("--title", metavar="TEXT", help="A grid's title; by default the line above it.")]
Day = Annotated[str, Option("--date", metavar="DATE", help="The date of a grid of deals; by default today.")]
Money = Annotated[str | None, Option("--money", metavar="CURRENCY", help="A grid's figures are money, not water.")]
Cents = Annotated[bool, Option("--cents", help="With --money: whole numbers are in the smallest unit.")]
Year = Annotated[int | None, Option(min=1900, max=2999, metavar="YEAR", help="Of the first date, if dates have none.")]
Dates = Annotated[Order | None, Option(case_sensitive=False, help="The order of day, month and year.")]
Players = Annotated[PlayersIn | None, Option(case_sensitive=False, help="Whether a player has a row or a column.")]
Decimal = Annotated[DecimalMark | None, Option(case_sensitive=False, help="The decimal mark.")]
Sheet = Annotated[str | None, Option(metavar="NAME", help="The sheet of a workbook.")]


def grid_options(context: Context) -> GridOptions:
    """From a command that has all of the above, under these names."""
    given = context.params
    if given["money"] is not None and given["stake"]:
        raise bad_usage(msg("--stake prices water, and --money says that the figures are money; give one of them"))
    if given["cents"] and given["money"] is None:
        raise bad_usage(msg("--cents goes with --money, as --money USD --cents"))
    return GridOptions(
        stake=parse_stake(given["stake"]),
        is_water=bool(given["stake"]),
        title=clean_text(given["title"], msg("the title")),
        day=parse_day(given["day"]) if given["day"] else None,
        money=None if given["money"] is None else parse_currency(given["money"]),
        cents=given["cents"],
        year=given["year"],
        order=given["dates"] and Order(given["dates"]),
        players=given["players"] and PlayersIn(given["players"]),
        decimal=given["decimal"] and DecimalMark(given["decimal"]),
        sheet=given["sheet"],
    )
