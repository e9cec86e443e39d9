"""The options with which `import` and `score` read a grid."""

from typing import Annotated

from typer import Context, Option

from club.cli.output import bad_usage
from club.domain.importing.date_lists import Order
from club.formats.grids.options import Contradictory, DecimalMark, GridOptions, PlayersIn, parse_options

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
Column = Annotated[str | None, Option(metavar="NAME", help="The column of a list that has its results.")]
Running = Annotated[bool, Option("--running", help="A grid's figures are running totals.")]
Each = Annotated[bool, Option("--each", help="Each numbered or dated line is play by itself.")]
RestTo = Annotated[str, Option("--rest-to", metavar="NAME", help="Who takes what a line is a little off by.")]


def grid_options(context: Context) -> GridOptions:
    """From a command that has all of the above, under these names."""
    try:
        return parse_options(context.params)
    except Contradictory as error:
        raise bad_usage(error.message) from None
