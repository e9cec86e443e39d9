"""What the user says of a grid, where the grid cannot."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any

from club.domain.dates import parse_day
from club.domain.importing.date_lists import Order
from club.domain.money.amounts import Stake, parse_currency, parse_stake
from club.domain.players.names import clean_party, clean_text
from engine import Refusal
from engine.wording.messages import msg


class NeedsOption(Refusal):
    """A fault that an option would cure, with every fault like it."""

    def __init__(self, message: str, option: str) -> None:
        super().__init__(message)
        self.option = option


class PlayersIn(StrEnum):
    ROWS = "rows"
    COLUMNS = "columns"


class DecimalMark(StrEnum):
    POINT = "point"
    COMMA = "comma"


@dataclass(frozen=True)
class GridOptions:
    stake: Stake | None = None
    is_water: bool = False  # a stake was given, even if it was none
    title: str = ""
    day: date | None = None
    money: str | None = None  # the currency of its figures; None if they are water
    cents: bool = False  # bare whole numbers are in the currency's minor unit
    year: int | None = None
    order: Order | None = None
    players: PlayersIn | None = None
    decimal: DecimalMark | None = None
    sheet: str | None = None
    column: str | None = None  # of a list's results
    running: bool = False  # its figures are running totals
    each: bool = False  # each labelled line is play by itself, however it looks
    rest_to: str = ""  # who takes what a line is off by


class Contradictory(Refusal):
    """Two options cannot go together."""


def parse_options(given: Mapping[str, Any]) -> GridOptions:
    """Reads what was typed, by the names of the command's options. Only `money` can be given and empty."""
    if given["money"] is not None and given["stake"]:
        raise Contradictory(msg("--stake prices water, and --money says that the figures are money; give one of them"))
    if given["cents"] and given["money"] is None:
        raise Contradictory(msg("--cents goes with --money, as --money USD --cents"))
    if given["running"] and given["each"]:
        raise Contradictory(msg("--running and --each say opposite things; give one of them"))
    return GridOptions(
        stake=parse_stake(given["stake"]),
        is_water=bool(given["stake"]),
        title=clean_text(given["title"], msg("the title")),
        day=parse_day(given["day"]) if given["day"] else None,
        money=None if given["money"] is None else parse_currency(given["money"]),
        cents=given["cents"],
        year=given["year"],
        order=Order(given["dates"]) if given["dates"] else None,
        players=PlayersIn(given["players"]) if given["players"] else None,
        decimal=DecimalMark(given["decimal"]) if given["decimal"] else None,
        sheet=given["sheet"] or None,
        column=given["column"] or None,
        running=given["running"],
        each=given["each"],
        rest_to=clean_party(given["rest_to"]) if given["rest_to"] else "",
    )
