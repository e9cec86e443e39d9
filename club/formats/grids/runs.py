"""Finds the lines of a grid that are play: one run of labels of one kind, in which nothing looks like a total."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import pairwise
from typing import NamedTuple

from club.domain.players.names import latin_digits, name_key
from club.formats.grids.cells import Cell
from club.formats.grids.labels import Label, label_of

Amounts = Mapping[str, Decimal]  # by player, of those who were there

NONE, DATES = "", "a date"  # kinds of label; any other is a label with 0 for its numbers
_MOST_SKIPPED = 9  # numbers, so that the year 2026 does not follow deal 3
_RUNNING = Decimal("0.9")  # of four lines, about 86% of running grids are under it, and 3% of plain ones


class GridLine(NamedTuple):
    """A line of figures: a deal or a night, or else a total."""

    label: Cell
    day: Cell | None
    amounts: Amounts
    note: str = ""

    @property
    def is_labelled(self) -> bool:
        return bool(self.label.text)


def _pattern(label: Cell) -> tuple[str, int | None]:
    """Returns a label's kind, and its number if it has one."""
    if label_of(label) is Label.DAY:
        return DATES, None
    word = latin_digits(name_key(label.text[:100])).rstrip(":.")
    number = re.search(r"\d+", word)
    return re.sub(r"\d+(?:\.0*|st|nd|rd|th)?", "0", word), int(number[0]) if number else None


def commonest(labels: Sequence[Cell]) -> str:
    """Returns the kind of most labels. In a tie, numbers or dates come before words, and words before none."""
    counts = Counter(kind for kind, _ in map(_pattern, labels))
    return max(counts, key=lambda kind: (counts[kind], kind != NONE, "0" in kind or kind == DATES), default=NONE)


def in_the_run(labels: Sequence[Cell], run: str) -> Iterator[bool]:
    """Yields for each label whether it is of that kind, and follows the one before."""
    last = None
    for kind, number in map(_pattern, labels):
        jumps = number is not None and last is not None and number > 1 and abs(number - last) > _MOST_SKIPPED
        follows = kind == run and not jumps
        yield follows or (run, kind) == (NONE, DATES)  # as under merged dates
        if follows:
            last = number


def summed(lines: Iterable[GridLine]) -> dict[str, Decimal]:
    total: dict[str, Decimal] = {}
    for line in lines:
        add(total, line.amounts)
    return total


def add(total: dict[str, Decimal], amounts: Amounts) -> None:
    """Adds the amounts to `total`, in place."""
    for name, amount in amounts.items():
        total[name] = total.get(name, 0) + amount


def ratio(amounts: Amounts, total: Amounts) -> Decimal | None:
    """Returns how many times the total these amounts are, or None if they are not in proportion to it."""
    amounts, total = ({name: n for name, n in side.items() if n} for side in (amounts, total))
    if not total or amounts.keys() != total.keys():
        return None
    first = next(iter(total))
    fits = all(amounts[name] * total[first] == n * amounts[first] for name, n in total.items())
    return amounts[first] / total[first] if fits else None


def _has_date(line: GridLine) -> bool:
    return bool(line.day and line.day.text)


def restarts(lines: Sequence[GridLine]) -> list[GridLine]:
    """Returns the lines where running totals may start again: at each new date, if a date has several lines."""
    days = [line.day.text for line in lines if line.day]
    if len(set(filter(None, days))) == len(days):
        return []
    return [
        line
        for before, line in pairwise(lines)
        if _has_date(line) and before.day and line.day and before.day.text != line.day.text
    ]


def like_totals(lines: Sequence[GridLine]) -> Iterator[GridLine]:
    """Yields the lines that are a multiple of the sum above them, or at the top, the sum below.

    Between two players every line is in proportion to any sum, so there it must be the last, or the sum itself.
    """
    so_far, tonight, day = dict[str, Decimal](), dict[str, Decimal](), ""
    for at, line in enumerate(lines):
        if line.day and line.day.text not in ("", day):
            tonight, day = {}, line.day.text
        is_last, is_no_chance = at + 1 == len(lines), len(line.amounts) > 2
        ends_night = is_last or _has_date(lines[at + 1])
        for times in filter(None, (ratio(line.amounts, so_far), ratio(line.amounts, tonight))):
            is_whole, is_the_sum = times >= 1 and times == int(times), times == 1 and at > 1
            if line.is_labelled:
                is_doubted = (is_no_chance and is_whole and (at > 1 or times > 1)) or (is_last and is_the_sum)
            else:
                is_doubted = is_no_chance or (ends_night and is_whole) or is_the_sum
            if is_doubted:
                yield line
                break
        add(so_far, line.amounts)
        add(tonight, line.amounts)
    if len(lines) > 2 and not lines[0].is_labelled and ratio(lines[0].amounts, summed(lines[1:])) == 1:
        yield lines[0]


def look_running(lines: Sequence[GridLine]) -> bool:
    """Whether the lines look like running totals, which start from zeros or change little for their size."""
    if len(lines) > 2 and not any(lines[0].amounts.values()):
        return True
    changes = sizes = Decimal()
    for before, after in pairwise(line.amounts for line in lines):
        changes += sum(abs(amount - before.get(name, 0)) for name, amount in after.items())
        sizes += sum(map(abs, after.values()))
    is_enough = len(lines) > 3 or (len(lines) == 3 and len(summed(lines)) > 2)
    return is_enough and changes < _RUNNING * sizes


def as_changes(lines: Sequence[GridLine]) -> list[GridLine]:
    """Turns running totals into what each line added."""
    found, last, starts = [], dict[str, Decimal](), {line.label for line in restarts(lines)}
    for line in lines:
        if line.label in starts:
            last = {}
        changes = {name: amount - last.get(name, 0) for name, amount in line.amounts.items()}
        found.append(line._replace(amounts=changes if last or any(changes.values()) else {}))
        last |= line.amounts
    return found
