"""Reads all the dates of one file. They are written one way, so one that is plain settles the rest."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, timedelta
from enum import StrEnum
from itertools import pairwise

from club.domain.dates import BUDDHIST_ERA, FIRST_BUDDHIST_YEAR, month_named, parse_day, without_time
from club.domain.players.names import printable
from engine import Refusal
from engine.wording.messages import msg

_EXCEL_DAY_0 = date(1899, 12, 30)
_EXCEL_DAY = re.compile(r"([345]\d{4})(\.\d+)?")  # as a date shows when its cell has lost its format
_IN_FIGURES = re.compile(r"\d\s*[-/.年月]\s*\d|^\d{8}$|^\d+ \d+ \d+$")


class Order(StrEnum):
    """The order in which a date has its day, month and year."""

    DMY = "dmy"
    MDY = "mdy"
    YMD = "ymd"


class BadDate(Refusal):
    """One date of a list cannot be read, or can be read in two ways."""

    def __init__(self, message: str, at: int) -> None:
        super().__init__(message)
        self.at = at  # its place in the list


def looks_like_day(text: str) -> bool:
    plain = without_time(text).strip()
    if _IN_FIGURES.search(plain) or _EXCEL_DAY.fullmatch(plain):
        return True
    return bool(re.search(r"\d", plain) and not plain.isdecimal() and month_named(plain))


def parse_days(texts: Sequence[str], today: date, order: Order | None = None, year: int | None = None) -> list[date]:
    """Reads the dates in the one order that fits them all, or raises `BadDate`.

    `year` is that of the first date, where they have none.
    """
    orders = [order] if order else list(Order)
    readings = []
    for at, text in enumerate(texts):
        shown = printable(text)[:40]
        if _lacks_year(text) and not year:
            raise BadDate(msg("the dates, as {text}, have no year; give that of the first with --year", text=shown), at)
        readings.append(_readings(text, today, year or 0))
        if not readings[-1]:
            raise BadDate(msg("'{text}' is not a date; write it as 2026-03-06", text=shown), at)
        if not (orders := [each for each in orders if each in readings[-1]]):
            raise BadDate(msg("{text} is not written as the other dates, or as --dates says", text=shown), at)
    for at, found in enumerate(readings):
        days = {found[each]: each for each in reversed(orders)}
        if len(days) > 1:
            (one, first), (other, second) = sorted(days.items(), key=lambda pair: pair[1])[:2]
            told = msg(
                "{text} is ambiguous; pass --dates {first} for {one}, or --dates {second} for {other}",
                text=printable(texts[at])[:40],
                first=first,
                one=one,
                second=second,
                other=other,
            )
            raise BadDate(told, at)
    return _over_new_year(texts, [found[orders[0]] for found in readings])


def _numbers(plain: str) -> list[str]:
    return re.findall("[0-9]+", plain)


def _named_month(plain: str) -> int:
    return month_named(plain) if len(_numbers(plain)) < 3 and re.search(r"[^\W\d]", plain) else 0


def _lacks_year(text: str) -> bool:
    plain = without_time(text)
    numbers = _numbers(plain)
    return len(numbers) == (1 if _named_month(plain) else 2) and max(map(len, numbers)) <= 2


def _readings(text: str, today: date, year: int) -> dict[Order, date]:
    """Returns the date that the text is, for each order in which it is one."""
    plain = without_time(text).strip()
    if serial := _EXCEL_DAY.fullmatch(plain):
        return dict.fromkeys(Order, _EXCEL_DAY_0 + timedelta(days=int(serial[1])))
    numbers, month = _numbers(plain), _named_month(plain)
    if not numbers or max(map(len, numbers)) > 8:
        return {}
    if _lacks_year(text):
        numbers.append(f"{year:04}")
    if len(numbers[0]) in (4, 8):
        with suppress(Refusal):
            return dict.fromkeys(Order, parse_day(text))
    if month and len(numbers) == 2:
        ways = dict.fromkeys(Order, (numbers[1], month, int(numbers[0])))
    elif len(numbers) == 3:
        first, second, third = numbers
        ways = {Order.DMY: (third, int(second), int(first)), Order.MDY: (third, int(first), int(second))}
        if _lacks_year(text):
            ways[Order.YMD] = ways[Order.MDY]
        elif len(first) == len(third) == 2:
            ways[Order.YMD] = first, int(second), int(third)
        if "月" in plain:  # these always run from the year down to the day
            ways = dict.fromkeys(Order, ways.get(Order.YMD, ways[Order.MDY]))
        elif len(third) == 4 and int(third) >= FIRST_BUDDHIST_YEAR:  # Thai, where the day always comes first
            ways = dict.fromkeys(Order, ways[Order.DMY])
    else:
        return {}
    found = {}
    for order, (written_year, its_month, day) in ways.items():
        with suppress(ValueError):
            found[order] = date(_year(written_year, today), its_month, day)
    return found


def _year(written: str, today: date) -> int:
    """Returns a year of the common era, or 0. Two digits are of this century in either era, and never to come."""
    if len(written) == 4:
        return int(written) - BUDDHIST_ERA if int(written) >= FIRST_BUDDHIST_YEAR else int(written)
    years = (2000 + int(written), 2500 + int(written) - BUDDHIST_ERA) if len(written) == 2 else ()
    return next((year for year in years if 2000 <= year <= today.year), 0)


def _over_new_year(texts: Sequence[str], days: list[date]) -> list[date]:
    """Moves dates that had no year into the next year or the last, where the list crosses a new year."""
    near = [(one, other) for one, other in pairwise(days) if abs(one.month - other.month) <= 6]
    forwards = sum((one < other) - (one > other) for one, other in near)
    later = 0  # years after the first date's
    found = days[:1]
    for at in range(1, len(days)):
        months = days[at].month - days[at - 1].month if _lacks_year(texts[at]) else 0
        if months < -6 and forwards >= 0:
            later += 1
        elif months > 6 and forwards < 0:
            later -= 1
        elif months > 6 and not forwards:
            told = msg("{text} may be before or after the date next to it; write the years", text=texts[at][:40])
            raise BadDate(told, at)
        try:
            found.append(days[at].replace(year=days[at].year + later) if _lacks_year(texts[at]) else days[at])
        except ValueError:
            raise BadDate(msg("'{text}' is not a date; write it as 2026-03-06", text=texts[at][:40]), at) from None
    return found
