"""A cell's figure, however a spreadsheet wrote it: `-6`, `(6)`, `-$8.00`, `1.250,50 €`."""

import re
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from club.domain.money.amounts import MAX_DIGITS, decimals, format_money, parse_currency
from club.domain.players.names import latin_digits, name_key, printable
from club.formats.grids.cells import Cell
from club.formats.grids.options import DecimalMark, NeedsOption
from engine import Refusal
from engine.wording.messages import msg

_ABSENT = {"", "x", "na", "n/a", "nan", "null", "none", "\\n", "/", "out", "absent", "away", "sat out"}
_MINUSES = str.maketrans(dict.fromkeys("−‐‑‒–—﹣", "-") | {"’": "'"})
_UNIT = r"[^\d\s.,+()-]{1,4}"
_FIGURE = re.compile(
    rf"(?P<before>[-+(]?) ?(?P<first>{_UNIT})? ?(?P<between>[-+(]?) ?(?P<number>[.,]?\d[\d., ']*?)"
    rf" ?\)? ?(?P<last>{_UNIT})? ?(?P<after>[-)]?)"
)
_EXPONENT = re.compile(r"[-+]?\d(\.\d+)?e[-+]\d\d?")
_SHARED_SIGNS = re.compile(r"[a-z]{0,2}\$|[¥元块円]")  # money, of several currencies
_WRITTEN = {
    DecimalMark.POINT: re.compile(r"(\d*|[1-9]\d{0,2}(?:[, ']\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.(\d*))?"),
    DecimalMark.COMMA: re.compile(r"(\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(\d*))?"),
}


class Written(NamedTuple):
    """A figure as it is written, before its decimal mark is known."""

    number: str
    negative: bool
    unit: str  # a currency's code, or a sign such as $; empty if it has none


class Figure(NamedTuple):
    """A figure's value, with any currency that it names."""

    value: Decimal
    unit: str
    is_bare: bool  # a whole number, with no decimal places or currency

    def in_minor_units(self, currency: str, cents: bool = False) -> int:
        """Returns it as money. With `cents`, a bare whole number is in minor units already."""
        if self.unit.isupper() and self.unit != currency:
            raise Refusal(msg("this is in {unit}, and not {currency}", unit=self.unit, currency=currency or "none"))
        amount = self.value if cents and self.is_bare else self.value.scaleb(decimals(currency))
        if amount != int(amount):
            raise Refusal(
                msg("{number} is finer than {money}; round it", number=self.value, money=format_money(1, currency))
            )
        return int(amount)


def is_absent(cell: Cell) -> bool:
    """Whether a cell is empty, or says that the player was not there."""
    return name_key(cell.text) in _ABSENT


def written_figure(cell: Cell) -> Written | None:
    """Returns a cell's digits, sign and unit, or None if it is no figure."""
    return _written(cell.text[:60])


@lru_cache(maxsize=4096)
def _written(typed: str) -> Written | None:
    text = latin_digits(name_key(typed)).translate(_MINUSES)
    if _EXPONENT.fullmatch(text):
        return Written(f"{abs(Decimal(text)).normalize():f}", text.startswith("-"), "")
    found = _FIGURE.fullmatch(text)
    if not found or not any(form.fullmatch(found["number"]) for form in _WRITTEN.values()):
        return None
    signs, unit = found["before"] + found["between"] + found["after"], (found["first"] or "") + (found["last"] or "")
    if signs not in ("", "+", "-", "(", "()"):
        return None
    if unit and not _SHARED_SIGNS.fullmatch(unit):
        try:
            unit = parse_currency(unit)
        except Refusal:
            return None
    return Written(found["number"], signs not in ("", "+"), unit)


def _readings(number: str) -> dict[DecimalMark, Decimal]:
    matches = ((mark, form.fullmatch(number)) for mark, form in _WRITTEN.items())
    return {mark: Decimal(re.sub(r"\D", "", f"0{found[1]}") + f".{found[2] or ''}") for mark, found in matches if found}


def decimal_mark(cells: Iterable[Cell]) -> DecimalMark | None:
    """Returns the mark of those figures that can be read only one way, if they agree."""
    marks = set[DecimalMark]()
    for cell in cells:
        if not cell.is_number and re.search(r"[.,]\d*(?![\deE])", cell.text) and (found := written_figure(cell)):
            ways = _readings(found.number)
            if len(ways) == 1:
                marks.update(ways)
    return marks.pop() if len(marks) == 1 else None


def parse_figure(cell: Cell, mark: DecimalMark | None, places: int | None) -> Figure:
    """Reads a cell, or refuses it. `places` is how many decimals its currency has, and None for water."""
    shown = printable(cell.text)[:40]
    if not (found := written_figure(cell)):
        raise Refusal(msg("'{text}' is not a number; write one as -6, or leave the cell empty", text=shown))
    ways = _readings(found.number)
    if cell.is_number or _EXPONENT.fullmatch(cell.text.lower()):
        mark = DecimalMark.POINT
    elif mark is None and "," in found.number and (places or 0) < 3 and DecimalMark.POINT in ways:
        mark = DecimalMark.POINT  # nothing here has three decimals, so 1,250 is thousands
    elif mark is None and places == 0 and DecimalMark.COMMA in ways:
        mark = DecimalMark.COMMA  # and in a currency with none, so is 50.000
    if mark is None and len(set(ways.values())) > 1:
        told = msg("{text} could be thousands or decimals; pass --decimal point or --decimal comma", text=shown)
        raise NeedsOption(told, "--decimal")
    if mark is not None and mark not in ways:
        raise Refusal(msg("{text} has another decimal mark than the rest, or than --decimal says", text=shown))
    value = ways[mark] if mark else next(iter(ways.values()))
    if value.adjusted() >= MAX_DIGITS:
        raise Refusal(msg("an amount has at most {most_digits} digits; check it", most_digits=MAX_DIGITS))
    return Figure(-value if found.negative else value, found.unit, not found.unit and value.as_tuple().exponent == 0)


def rough_value(cell: Cell) -> Decimal:
    """Returns a cell's likely value, or 0. It tells what a column is, before the decimal mark is known."""
    try:
        return parse_figure(cell, None, 0).value if written_figure(cell) else Decimal()
    except Refusal:
        return Decimal()
