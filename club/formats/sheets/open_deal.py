"""One deal of a sheet while it is read, and the lines at which its problems lie."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from club.domain.players.names import name_key
from club.domain.sessions import entries as e
from club.domain.sessions.questions import may_be_flush
from club.formats.sheets.lines import SheetLine, misspelt_keyword
from engine import DealError, Result, Rules
from engine.cards import Hand, Row
from engine.notation.hands import row_end
from engine.scoring.scorer import read_hand
from engine.wording.messages import msg

_ROWS = (msg("front"), msg("middle"), msg("back"))


class SheetError(NamedTuple):
    line: int
    column: int
    what: str


@dataclass
class OpenDeal:
    """The lines of the deal that is being read."""

    line: SheetLine
    terms: e.Terms
    void: bool = False
    hands: dict[str, SheetLine] = field(default_factory=dict)
    broken: bool = False  # a seat is missing through an error, so the deal as a whole cannot be judged
    after: list[e.Entry] = field(default_factory=list)  # notes and the like, booked after it


def located(deal: OpenDeal, error: DealError) -> Iterable[SheetError]:
    """Yields each of a deal's problems at its line and column."""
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


def left_out(deal: OpenDeal, pictures: Iterable[SheetLine]) -> list[SheetError]:
    """Returns an error for each person who sent a picture during the deal, and has no line in it."""
    seated = set(map(name_key, deal.hands))
    absent = {name_key(line.key): line for line in pictures if name_key(line.key) not in seated}
    return [
        SheetError(
            line.number,
            line.column,
            msg(
                "{name} sent only a picture in this deal; type the hand in its place, "
                "or remove the line if it shows none",
                name=line.key.strip(),
            ),
        )
        for line in absent.values()
    ]


def doubtful_fouls(deal: OpenDeal, result: Result) -> Iterator[SheetError]:
    """Yields the fouls that one `f` would cure, each at the place where that would go."""
    for name, reading in result.readings.items():
        if not reading.foul or not isinstance(hand := result.plays[name], Hand):
            continue
        if (row := _forgotten_flush(hand, deal.terms.rules)) is not None:
            line = deal.hands[name]
            told = msg(
                "{name} fouls, unless the {row} is a flush; if it is, add f to it; "
                "if not, write foul in place of the cards, or import with --as-laid",
                name=name,
                row=_ROWS[row],
            )
            yield SheetError(*line.place_of(row_end(line.value, row)), told)


def _forgotten_flush(hand: Hand, rules: Rules) -> int | None:
    for at, row in reversed(list(enumerate(hand.rows))):
        if not may_be_flush(row, rules):
            continue
        rows = list(hand.rows)
        rows[at] = Row.of(row.cards, marked=True)
        if not read_hand(replace(hand, rows=(rows[0], rows[1], rows[2])), rules).foul:
            return at
    return None
