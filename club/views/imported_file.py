"""All that a file holds, as a table."""

from collections.abc import Iterable, Sequence

from club.domain.books.club_entries import Kind
from club.domain.importing.imported_file import ImportedFile
from club.domain.money.tally import WATER, Tally, currencies, in_unit
from club.views.money import Rows, money
from club.views.reports import scores
from club.views.tables import fitted
from club.views.text import Line, Part, bold, line, restyled, soft, water
from engine.wording.hands import party_name
from engine.wording.messages import msg, plural

_MOST_LINES = 12


def contents(found: ImportedFile, width: int) -> list[Line]:
    """Draws all that a file holds: the deals of its one night, or else a line for each night, cost or payment."""
    if session := found.only_session:
        return scores(session, width)
    return overview(found, width, most=None)


def overview(found: ImportedFile, width: int, most: int | None = _MOST_LINES) -> list[Line]:
    """Draws a line for each night, cost or payment, up to `most`, and the totals of them all."""
    total = found.tally
    parties = list(dict.fromkeys(party for party, _ in total))
    rows: Rows = [[msg("date"), *map(party_name, parties)]]
    for night in found.nights:
        unit = night.result.currency if night.result else WATER
        rows.append([soft(str(night.file.session.head.day)), *_cells(night.tally, unit, parties)])
    for entry in found.moves:
        what = entry.reason or (msg("payment") if entry.kind is Kind.PAYMENT else "")
        rows.append([soft(str(entry.day)), *_cells(entry.effect, entry.currency, parties), what])
    if most and (more := len(rows) - 1 - most) > 0:
        rows[most + 1 :] = [[soft(plural("and {n} more", "and {n} more", more))]]
    for unit in ([WATER] if in_unit(total, WATER) else []) + currencies(total):
        label = soft(msg("money")) if unit != WATER and in_unit(total, WATER) else bold(msg("total"))
        rows.append([label, *(restyled(line(cell), "bold") for cell in _cells(total, unit, parties))])
    return fitted(rows, ">" * (len(parties) + 1) + "<", width, header=True)


def _cells(total: Tally, unit: str, parties: Sequence[str]) -> Iterable[Part]:
    for party in parties:
        amount = total.get((party, unit))
        yield water(amount) if unit == WATER or amount is None else money(amount, unit)
