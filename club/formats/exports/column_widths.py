"""How wide a spreadsheet's column must be. XlsxWriter's autofit knows neither number formats nor wide scripts."""

import unicodedata
from datetime import date
from decimal import Decimal
from functools import lru_cache

_MARGIN = 2  # also covers a bold heading, and a font that stands in for a missing one
_WIDEST = 100


def column_width(cell: str | float | Decimal | date | None) -> float:
    """Returns the room that a cell needs, in widths of a digit. Excel shows a number without room as ###."""
    if cell is None:
        return _MARGIN
    return _text_width(f"{cell:,f}" if isinstance(cell, Decimal) else str(cell))


@lru_cache(maxsize=4096)
def _text_width(text: str) -> float:
    return min(sum(map(_character_width, text)) + _MARGIN, _WIDEST)


def _character_width(character: str) -> float:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):  # as Thai tone marks, which sit above a letter
        return 0
    if unicodedata.east_asian_width(character) in ("W", "F"):
        return 2.2
    if character in "MWmw@%":
        return 1.8
    return 1.3 if character.isupper() or not character.isascii() else 1
