"""The options with which `import` and `score` read a grid."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from inspect import Signature, signature
from typing import Annotated, Any

from typer import Option

from club.cli.parsing import bad_usage
from club.domain.importing.date_lists import Order
from club.formats.grids.options import Contradictory, DecimalMark, PlayersIn, parse_options


@dataclass
class _Options:
    stake: Annotated[str, Option(metavar="STAKE", help="A grid's money for one water, as 5 THB.")] = ""
    title: Annotated[str, Option(metavar="TEXT", help="A grid's title; by default the line above it.")] = ""
    day: Annotated[str, Option("--date", metavar="DATE", help="The date of a grid of deals; by default today.")] = ""
    money: Annotated[str | None, Option(metavar="CURRENCY", help="A grid's figures are money, not water.")] = None
    cents: Annotated[bool, Option("--cents", help="With --money: whole numbers are in the smallest unit.")] = False
    year: Annotated[
        int | None, Option(min=1900, max=2999, metavar="YEAR", help="Of the first date, if dates have none.")
    ] = None
    dates: Annotated[Order | None, Option(case_sensitive=False, help="The order of day, month and year.")] = None
    players: Annotated[
        PlayersIn | None, Option(case_sensitive=False, help="Whether a player has a row or a column.")
    ] = None
    decimal: Annotated[DecimalMark | None, Option(case_sensitive=False, help="The decimal mark.")] = None
    sheet: Annotated[str | None, Option(metavar="NAME", help="The sheet of a workbook.")] = None
    column: Annotated[str | None, Option(metavar="NAME", help="The column of a list that has its results.")] = None
    running: Annotated[bool, Option("--running", help="A grid's figures are running totals.")] = False
    each: Annotated[bool, Option("--each", help="Each numbered or dated line is play by itself.")] = False
    rest_to: Annotated[str, Option(metavar="NAME", help="Who takes what a line is a little off by.")] = ""


def with_grid_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options above to a command, which receives them as one `GridOptions`, in its parameter `grid`.

    Typer cannot share a set of options. It reads them from a function's signature, so that is where they are put.
    """
    own = [parameter for parameter in signature(command).parameters.values() if parameter.name != "grid"]
    added = signature(_Options).parameters

    @wraps(command)
    def run(**given: Any) -> None:
        try:
            grid = parse_options({name: given.pop(name) for name in added})
        except Contradictory as error:
            raise bad_usage(error.message) from None
        command(**given, grid=grid)

    run.__signature__ = Signature([*own, *added.values()])  # type: ignore[attr-defined]
    return run
