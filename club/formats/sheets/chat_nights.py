"""Gives each message of a chat its night, from the dates and hours of the stamps."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from club.domain.importing.date_lists import BadDate, Order, parse_days
from club.formats.chats.stamps import Stamp, day_line, leading_stamp, name_and_stamp
from club.formats.files import at_place
from club.formats.sheets.lines import SheetLine, sheet_lines
from club.formats.sheets.open_deal import SheetError
from engine import Refusal
from engine.notation.keyboards import INVISIBLE, narrow
from engine.wording.messages import msg

MAX_DATES = 4000
_DAWN = 6  # an earlier hour belongs to the evening before
_DOTTED = re.compile(r"\d\d?\. ?\d\d?\. ?\d{4}")  # wherever apps write dates so, the day comes first
_MAY_HAVE_A_DATE = re.compile(r"\n(?![^\S\n]*+#)(?=.*?\d(?:[/.年년月-] ?\d|(?<=[12])[905]\d\d(?!\d)))(.+)")


@dataclass
class ChatDates:
    """All the dates of one file, which settle the order of day and month together."""

    text: str
    name: str
    today: date
    order: Order | None
    year: int | None
    doubt: SheetError | None = None  # why they could not be read

    @cached_property
    def days(self) -> Mapping[str, date]:
        """Each date by how it is written. In doubt they are made up, so that other errors can be told too."""
        lines = self._first_lines()
        order = self.order or (Order.DMY if all(map(_DOTTED.fullmatch, lines)) else None)
        try:
            days = parse_days(list(lines), self.today, order, self.year)
        except BadDate as error:
            told = msg("{problem}; or, if this is one night, add a date: line at the top", problem=error.message)
            self.doubt = SheetError(list(lines.values())[error.at], 1, told)
            days = [self.today + timedelta(days=at) for at in range(1, len(lines) + 1)]
        return dict(zip(lines, days, strict=True))

    def _first_lines(self) -> dict[str, int]:
        first: dict[str, int] = {}
        known = "\n"  # how the last dated line began; most begin as it did, and need no more looking at
        for line in sheet_lines(narrow(INVISIBLE.sub("", self.text)), self.name, _MAY_HAVE_A_DATE):
            if line.text.startswith(known):
                continue
            leading = leading_stamp(line.text)
            above = None if leading else name_and_stamp(line.text)
            if written := day_line(line.text) or (leading.stamp.date if leading else above and above[1].date):
                first.setdefault(written, line.number)
                start = re.match(rf"\[?{re.escape(written)}[, ]", line.text)
                known = start[0] if start else "\n"
            if len(first) > MAX_DATES:
                told = msg("a chat holds at most {most:,} dates; split it", most=MAX_DATES)
                raise Refusal(at_place(self.name, line.number, 1, told))
        return first


def with_nights(lines: Iterator[SheetLine], dates: ChatDates) -> Iterator[SheetLine]:
    """Yields the lines with their nights. A `deal` line typed between messages goes with the one under it."""
    last = Stamp("", None)
    night = heading = None
    for line in lines:
        if line.stamp and line.kind != "note" and (written := line.stamp.date or last.date):
            hour = line.stamp.hour
            is_early = hour is not None and hour < _DAWN
            is_past_midnight = is_early and not line.stamp.date
            is_deal_at_dawn = written == last.date and hour == _DAWN and last.hour in (_DAWN - 1, _DAWN)
            if not (is_past_midnight or (is_deal_at_dawn and line.kind != "deal" and not heading)):
                night = dates.days[written]
                if is_early and night > date.min:
                    night -= timedelta(days=1)
            last = Stamp(written, hour)
            line = line._replace(night=night)
        if heading:
            yield heading._replace(night=line.night if line.kind != "deal" else None)
        heading = line if line.kind == "deal" and not (line.stamp or line.value) else None
        if not heading:
            yield line
    if heading:
        yield heading
