"""A summary as an Excel workbook."""

from collections.abc import Iterable, Iterator, Sequence

from club.domain.books.bills import term_of
from club.domain.books.settlement import Settlement
from club.domain.books.transactions import METHODS, Split
from club.domain.money.amounts import major
from club.domain.money.settle import Payment
from club.domain.money.tally import WATER, currencies
from club.domain.progress import Progress, tracked
from club.domain.reports.standings import FEAT_HEADINGS, FEATS
from club.domain.reports.summary import Summary
from club.domain.sessions.session import BookedDeal
from club.formats.exports.spreadsheets import Cell, deal_rows, money_cells, money_heading, of_each
from club.formats.exports.xlsx import Sheet, Struck, write_workbook
from engine import KITTY, explain
from engine.wording.hands import party_name
from engine.wording.messages import joined, msg


def _total_rows(summary: Summary) -> Iterator[Sequence[Cell]]:
    total = summary.tally
    units = currencies(total)

    def money(party: str) -> list[Cell]:
        return [major(total[party, unit], unit) if (party, unit) in total else None for unit in units]

    yield msg("player"), msg("water"), *map(money_heading, units), msg("deals"), *FEAT_HEADINGS
    for s in summary.standings:
        yield s.player, s.water, *money(s.player), s.deals, *(s.feats[feat] for feat in FEATS)
    if summary.kitty:
        yield party_name(KITTY), total[KITTY, WATER], *money(KITTY)


def _transfer_rows(booked_deals: Iterable[BookedDeal]) -> Iterator[Sequence[Cell]]:
    yield msg("deal"), msg("from"), msg("to"), msg("water"), msg("money"), msg("currency"), msg("reason")
    for booked in booked_deals:
        for t in booked.deal.transfers if booked.deal else ():
            money = money_cells(t.water, booked.terms.stake)
            yield booked.number, party_name(t.payer), party_name(t.payee), t.water, *money, explain(t)


def _payment_rows(summary: Summary) -> Iterator[Sequence[Cell]]:
    money = summary.money

    def cells(payment: Payment) -> tuple[Cell, ...]:
        return *money.parties.people(payment), major(payment.amount, payment.currency), payment.currency

    yield msg("from"), msg("to"), msg("amount"), msg("currency"), msg("status"), msg("method"), msg("note")
    for due in money.lines:
        yield *cells(due), msg("due"), "", summary.codes[due].to.told if due in summary.codes else ""
    for paid in money.paid:
        yield *cells(paid.line), term_of(paid).label, METHODS[paid.method] if paid.method else "", paid.reason


def _bill_rows(money: Settlement) -> Iterator[Sequence[Cell]]:
    terms = sorted({term for bill in money.bills for term in bill.terms})
    yield msg("player"), *(term.label for term in terms), msg("balance"), msg("currency")
    for party, unit, its in money.bills:
        figures = (major(its[term], unit) if term in its else None for term in terms)
        yield money.parties.label(party), *figures, major(sum(its.values()), unit), unit


def cost_rows(costs: Sequence[Split]) -> Iterator[Sequence[Cell]]:
    """Yields a row for each cost, with each party's part. A struck one has no figure that a sum would count."""
    parties = list({party: None for cost in costs if not cost.struck for party in cost.parts})
    start = "#", msg("date"), msg("what"), msg("paid by"), msg("amount"), msg("currency"), msg("session")
    yield *start, *map(party_name, parties)
    for cost in costs:
        if cost.struck:
            yield Struck((cost.number, cost.day, cost.told))
            continue
        payers, amount = joined(map(party_name, cost.credits)), major(cost.amount, cost.currency)
        parts = (major(cost.parts[party], cost.currency) if party in cost.parts else None for party in parties)
        yield cost.number, cost.day, cost.reason, payers, amount, cost.currency, cost.session, *parts


def _about_rows(summary: Summary) -> Iterator[Sequence[Cell]]:
    yield from (
        (msg("about"), msg("this night")),
        (msg("Title"), summary.title),
        (msg("Date"), summary.day.isoformat()),
        (msg("Seal"), summary.seal),
    )
    yield from ((msg("Who pays whom"), line) for line in summary.who_pays_whom)
    yield from ((heading, line) for _, heading, lines in summary.sections for line in lines)


def write_xlsx(summary: Summary, progress: Progress) -> bytes:
    tables = summary.sessions
    sheets = [
        Sheet(msg("Totals"), _total_rows(summary)),
        Sheet(msg("Deals"), (row[2:] for row in of_each(tables, deal_rows))),  # without the date and title
        Sheet(msg("Transfers"), of_each(tables, lambda table: _transfer_rows(tracked(table.deals, progress)))),
        Sheet(msg("Payments"), _payment_rows(summary)),
    ]
    if summary.costs:
        sheets.append(Sheet(msg("Costs"), cost_rows(summary.costs)))
    if summary.money.bills:
        sheets.append(Sheet(msg("Bills"), _bill_rows(summary.money)))
    return write_workbook([*sheets, Sheet(msg("About"), _about_rows(summary))])
