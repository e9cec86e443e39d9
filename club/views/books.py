"""The two lists of the app's books page: the balances, and the latest money entries."""

from collections.abc import Sequence
from typing import NamedTuple

from club.domain.books.settlement import Settlement
from club.domain.books.transactions import NamedEntry
from club.domain.money.tally import Tally
from club.views.money import Rows, entry_row, money
from club.views.text import Line, Part, cells, columns, line, soft
from engine.wording.messages import msg, plural

_DATE_AND_GAPS = 15


class BooksLines(NamedTuple):
    """The lists of the books page. Each has a line for each item, or one that says that there are none."""

    balances: list[Line]
    payments: list[Line]  # a last one counts any that are older


def books_lines(balances: Tally, due: Settlement, latest: Sequence[NamedEntry], width: int) -> BooksLines:
    """Draws both lists. `latest` is newest first."""
    owed: Rows = [(due.parties.label(party), money(amount, unit)) for (party, unit), amount in balances.items()]
    paid: Rows = [_entry_row(entry, width - len(f"#{latest[0].number}") - _DATE_AND_GAPS) for entry in latest]
    if latest and (older := latest[-1].number - 1):
        paid.append(("", "", soft(plural("and {n} more", "and {n} more", older))))
    return BooksLines(
        columns(owed, "<>", width=width * 2 // 5 - 3) or [line(soft(msg("Nobody owes anything.")))],
        columns(paid, "><<", width=width - 1) or [line(soft(msg("No payments yet.")))],
    )


def _entry_row(entry: NamedEntry, room: int) -> list[Part]:
    told = entry.told
    return entry_row(entry, str(entry.day), told if cells(line(told)) <= room else entry.brief)
