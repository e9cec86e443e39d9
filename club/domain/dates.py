"""Dates as people write them, and the evening that a moment falls in. A date that reads two ways is refused."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from functools import cache
from typing import NamedTuple

from club.domain.players.names import latin_digits, name_key, printable
from engine import Refusal
from engine.wording.messages import msg

BUDDHIST_ERA = 543
FIRST_BUDDHIST_YEAR = 2400
_DAWN = 6  # o'clock; a table that opens before it belongs to the evening before
_TIME = re.compile(r"(?:t|\b)\d{1,2}:\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?(?: ?z| ?[+-]\d\d:?\d\d)?")


def evening_of(moment: datetime) -> date:
    """Returns the date of the evening that a moment falls in."""
    return moment.date() - timedelta(days=1) if moment.hour < _DAWN else moment.date()


def evening_on(day: date, entered: str) -> date:
    """Returns the evening of something dated that day. Only what was entered on its own date has a known hour."""
    moment = datetime.fromisoformat(entered)
    return evening_of(moment) if moment.date() == day else day


class Redating(NamedTuple):
    """A change to a session's date."""

    at: str  # ISO 8601
    old: date
    new: date


def day_after_redating(day: date, entered: str, changes: Iterable[Redating]) -> date:
    """Returns the day of a session's cost or payment. One of the night itself moves with it, and a later one stays."""
    since = [change for change in changes if datetime.fromisoformat(change.at) >= datetime.fromisoformat(entered)]
    return since[-1].new if since and since[0].old in (day, evening_on(day, entered)) else day


def without_time(text: str) -> str:
    """Returns the text without any time of day, in lower case and Latin digits."""
    return _TIME.sub(" ", latin_digits(name_key(text)))


def parse_day(text: str) -> date:
    """Reads a date that has a four-digit year, in the common era or the Buddhist one."""
    plain = without_time(text)
    shown = printable(text.strip())[:40]
    numbers = re.findall(r"[0-9]+", re.sub(r"^(\d{4})(\d\d)(\d\d)\s*$", r"\1 \2 \3", plain))
    years = [at for at, number in enumerate(numbers) if len(number) == 4]
    if len(years) != 1 or len(numbers) not in (2, 3) or max(map(len, numbers)) > 4:
        raise Refusal(msg("'{text}' is not a date with a four-digit year; write it as 2026-03-06", text=shown))
    year_comes_first = years[0] == 0
    year = int(numbers.pop(years[0]))
    parts = [int(number) for number in numbers]
    if len(parts) == 1:
        month, day = month_named(plain), parts[0]
    elif year_comes_first:
        month, day = parts
    else:
        month, day = _month_and_day(parts[0], parts[1], year, shown)
    try:
        return date(year - BUDDHIST_ERA if year >= FIRST_BUDDHIST_YEAR else year, month, day)
    except ValueError:
        raise Refusal(msg("there is no such day as '{text}'; write it as 2026-03-06", text=shown)) from None


def parse_period(first: str | None, last: str | None) -> tuple[date | None, date | None]:
    """Reads a first and a last day, either of which may be left open. A year alone stands for all of it."""

    def read(text: str | None, of_a_year: str) -> date | None:
        return parse_day(f"{text}-{of_a_year}" if text.isdecimal() and len(text) == 4 else text) if text else None

    return read(first, "01-01"), read(last, "12-31")


def _month_and_day(first: int, second: int, year: int, shown: str) -> tuple[int, int]:
    """Returns the month and the day, from the two numbers before a year."""
    # Buddhist-era years are Thai, where the day always comes first.
    if year < FIRST_BUDDHIST_YEAR and max(first, second) <= 12 and first != second:
        one, other = f"{year}-{second:02}-{first:02}", f"{year}-{first:02}-{second:02}"
        raise Refusal(
            msg(
                "{text} is ambiguous: day or month may be first; write {one} or {other}",
                text=shown,
                one=one,
                other=other,
            )
        )
    return (first, second) if second > 12 else (second, first)


def month_named(text: str) -> int:
    """Returns the number of the month that the text names in English or Thai, or 0."""
    words = re.findall("[a-z]+|[\u0e01-\u0e4e]+", text.replace(".", ""))
    return next((_months()[word] for word in words if word in _months()), 0)


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names  # slow to load, and most dates need none

    return {"sept": 9} | {
        name_key(name).replace(".", ""): number
        for locale in ("en", "th")
        for names in (get_month_names("wide", locale=locale), get_month_names("abbreviated", locale=locale))
        for number, name in names.items()
    }
