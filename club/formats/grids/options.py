"""What the user says of a grid, where the grid cannot."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from club.domain.date_lists import Order
from club.domain.money.amounts import Stake
from engine import Refusal


class NeedsOption(Refusal):
    """An option would cure it, and every fault like it."""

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
