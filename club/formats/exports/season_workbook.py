"""The treasurer's workbook: the season, nights by player, balances, and every payment and cost."""

from collections import Counter
from collections.abc import Iterator, Sequence

from club.domain.books.kinds import Cause, Kind, facts
from club.domain.books.transactions import METHODS, Split, Transaction
from club.domain.money.amounts import major
from club.domain.money.tally import WATER, currencies, in_unit
from club.domain.reports.treasury import EveningTotals, Treasury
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


def write_season(treasury: Treasury) -> bytes:
    sessions, entries = treasury.sessions, treasury.entries
    in_money = [
        Sheet(msg("Nights in {currency}", currency=unit or msg("money")), _session_rows(sessions, unit), labels=3)
        for unit in sorted({unit for session in sessions for unit in currencies(session.tally)})
    ]
    costs = [entry for entry in entries if isinstance(entry, Split) and entry.kind is not Kind.RESULT]
    return write_workbook(
        [
            Sheet(msg("Season"), standing_rows(treasury.standings), labels=2),
            Sheet(msg("Nights"), _session_rows(sessions, WATER), labels=3),
            *in_money,
            Sheet(msg("Balances"), _balance_rows(treasury), labels=1),
            Sheet(msg("Payments"), _payment_rows([entry for entry in entries if isinstance(entry, Transaction)])),
            Sheet(msg("Costs"), cost_rows(costs), labels=3),
            Sheet(msg("About"), _about_rows(treasury, sessions)),
        ]
    )


def _session_rows(sessions: Sequence[EveningTotals], unit: str) -> Iterator[Sequence[Cell]]:
    """Yields a row for each session and a column for each party, best first. An absence is an empty cell."""
    rows = [(session, amounts) for session in sessions if (amounts := in_unit(session.tally, unit))]
    totals: Counter[str] = Counter()
    for _, amounts in rows:
        totals.update(amounts)
    parties = [party for party, _ in totals.most_common()]

    def cell(amount: int | None) -> Cell:
        return amount if amount is None or unit == WATER else major(amount, unit)

    yield msg("date"), msg("session"), msg("title"), *map(party_name, parties)
    for session, amounts in rows:
        yield session.day, session.number, session.title, *(cell(amounts.get(party)) for party in parties)
    yield Total((msg("total"), None, None, *(cell(totals[party]) for party in parties)))


def _balance_rows(treasury: Treasury) -> Iterator[Sequence[Cell]]:
    """Yields a row for each balance, which shows from left to right how it came to be."""
    moved = treasury.movements()
    causes = [cause for cause in _WITHIN if treasury.scope.first or cause is not Cause.BEFORE]
    ends = (
        [msg("balance on {day}", day=treasury.scope.last), msg("balance today")]
        if treasury.scope.last
        else [msg("balance")]
    )
    yield msg("player"), msg("currency"), *(_WITHIN[cause] for cause in causes), *ends
    for party, unit in sorted(moved, key=lambda key: (key[1], -moved[key].total())):
        amounts = [moved[party, unit][cause] for cause in causes]
        balances = [sum(amounts), moved[party, unit].total()][: len(ends)]
        yield treasury.parties.label(party), unit, *(major(amount, unit) for amount in (*amounts, *balances))


def _payment_rows(payments: Sequence[Transaction]) -> Iterator[Sequence[Cell]]:
    """Yields a row for each payment. A struck one has no figure that a sum would count."""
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


def _about_rows(treasury: Treasury, sessions: Sequence[EveningTotals]) -> Iterator[Sequence[Cell]]:
    yield from (
        (msg("about"), msg("this workbook")),
        (msg("From"), treasury.scope.first or msg("the first night")),
        (msg("To"), treasury.scope.last or msg("the last night")),
        (msg("Made on"), treasury.today),
        (msg("Balances"), msg("A positive balance is owed to that player.")),
        (msg("Other"), msg("All else that moved a balance, as the sheets of payments and costs list it.")),
    )
    if treasury.scope.competition:
        yield msg("Competition"), treasury.scope.title
    yield from ((msg("Standings"), note) for note in treasury.notes)
    if any(party == KITTY for party, _ in treasury.movements()):
        yield msg("Kitty held by"), treasury.parties.holder
    yield from ((msg("Seal of session {number}", number=session.number), session.seal) for session in sessions)
