"""One deal of a sheet while it is read, and the lines at which its problems lie."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from club.domain.sessions import entries as e
from club.formats.sheet_lines import SheetLine, misspelt_keyword
from engine import DealError
from engine.messages import msg


class SheetError(NamedTuple):
    line: int
    column: int
    what: str


@dataclass
class OpenDeal:
    line: SheetLine
    terms: e.Terms
    void: bool = False
    hands: dict[str, SheetLine] = field(default_factory=dict)
    broken: bool = False  # a seat is missing through an error, so the deal as a whole cannot be judged
    after: list[e.Entry] = field(default_factory=list)  # notes and the like, booked after it


def located(deal: OpenDeal, error: DealError) -> Iterable[SheetError]:
    for problem in error.problems:
        line = deal.hands.get(problem.player)
        if line and (problem.unreadable or not deal.broken):
            keyword = misspelt_keyword(line) if problem.unreadable else None
            what = problem.told
            if keyword:
                what = msg("{problem} (or did you mean {keyword}: here?)", problem=what, keyword=keyword)
            yield SheetError(*line.place_of(problem.column), what)
        elif not deal.broken:
            yield SheetError(deal.line.number, 1, problem.message)
