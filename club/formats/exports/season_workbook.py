"""The treasurer's workbook: the season, nights by player, balances, and every payment and cost."""

from collections import Counter
from collections.abc import Iterator, Sequence

from club.domain.books.kinds import Cause, Kind, facts
from club.domain.books.transactions import METHODS, Split, Transaction
from club.domain.money.amounts import major
from club.domain.money.tally import WATER, currencies, in_unit
from club.domain.reports.treasury import NightTotals, Treasury
from club.formats.exports.spreadsheets import Cell, standing_rows
from club.formats.exports.workbook import cost_rows
from club.formats.exports.xlsx import Sheet, Struck, Total, write_workbook
from engine import KITTY
from engine.wording.hands import party_name
from engine.wording.messages import msg

_WITHIN = {
    Cause.BEFORE: msg("brought forward"),
    Cause.NIGHTS: msg("nights"),
    Cause.COSTS: msg("costs"),
    Cause.PAYMENTS: msg("payments"),
    Cause.OTHER: msg("other"),
}


def write_season(books: Treasury) -> bytes:
    nights, entries = books.nights, books.entries
    in_money = [
        Sheet(msg("Nights in {currency}", currency=unit or msg("money")), _night_rows(nights, unit), labels=3)
        for unit in sorted({unit for night in nights for unit in currencies(night.tally)})
    ]
    costs = [entry for entry in entries if isinstance(entry, Split) and entry.kind is not Kind.RESULT]
    return write_workbook(
        [
            Sheet(msg("Season"), standing_rows(books.standings), labels=2),
            Sheet(msg("Nights"), _night_rows(nights, WATER), labels=3),
            *in_money,
            Sheet(msg("Balances"), _balance_rows(books), labels=1),
            Sheet(msg("Payments"), _payment_rows([entry for entry in entries if isinstance(entry, Transaction)])),
            Sheet(msg("Costs"), cost_rows(costs), labels=3),
            Sheet(msg("About"), _about_rows(books, nights)),
        ]
    )


def _night_rows(nights: Sequence[NightTotals], unit: str) -> Iterator[Sequence[Cell]]:
    """Best first. Whoever was not there has an empty cell, not a zero."""
    rows = [(night, amounts) for night in nights if (amounts := in_unit(night.tally, unit))]
    totals: Counter[str] = Counter()
    for _, amounts in rows:
        totals.update(amounts)
    parties = [party for party, _ in totals.most_common()]

    def cell(amount: int | None) -> Cell:
        return amount if amount is None or unit == WATER else major(amount, unit)

    yield msg("date"), msg("session"), msg("title"), *map(party_name, parties)
    for night, amounts in rows:
        yield night.day, night.number, night.title, *(cell(amounts.get(party)) for party in parties)
    yield Total((msg("total"), None, None, *(cell(totals[party]) for party in parties)))


def _balance_rows(books: Treasury) -> Iterator[Sequence[Cell]]:
    """How each balance came to be, from left to right."""
    moved = books.movements()
    causes = [cause for cause in _WITHIN if books.first or cause is not Cause.BEFORE]
    ends = [msg("balance on {day}", day=books.last), msg("balance today")] if books.last else [msg("balance")]
    yield msg("player"), msg("currency"), *(_WITHIN[cause] for cause in causes), *ends
    for party, unit in sorted(moved, key=lambda key: (key[1], -moved[key].total())):
        amounts = [moved[party, unit][cause] for cause in causes]
        balances = [sum(amounts), moved[party, unit].total()][: len(ends)]
        yield books.parties.label(party), unit, *(major(amount, unit) for amount in (*amounts, *balances))


def _payment_rows(payments: Sequence[Transaction]) -> Iterator[Sequence[Cell]]:
    """What was struck keeps its row, and has no figure that a sum would count."""
    start = "#", msg("date"), msg("kind"), msg("from"), msg("to")
    yield *start, msg("amount"), msg("currency"), msg("method"), msg("note")
    for found in payments:
        payer, payee, amount, currency = found.line
        who = party_name(payer), party_name(payee)
        if found.struck:
            yield Struck((found.number, found.day, msg("struck"), *who, None, "", "", found.told))
        else:
            method = METHODS[found.method] if found.method else ""
            money = major(amount, currency), currency
            yield found.number, found.day, facts(found.kind).name, *who, *money, method, found.reason


def _about_rows(books: Treasury, nights: Sequence[NightTotals]) -> Iterator[Sequence[Cell]]:
    yield from (
        (msg("about"), msg("this workbook")),
        (msg("From"), books.first or msg("the first night")),
        (msg("To"), books.last or msg("the last night")),
        (msg("Made on"), books.today),
        (msg("Balances"), msg("A positive balance is owed to that player.")),
        (msg("Other"), msg("All else that moved a balance, as the sheets of payments and costs list it.")),
    )
    if any(party == KITTY for party, _ in books.movements()):
        yield msg("Kitty held by"), books.parties.holder
    yield from ((msg("Seal of session {number}", number=night.number), night.seal) for night in nights)
