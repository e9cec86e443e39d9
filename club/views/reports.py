"""Scores, summaries, balances and standings."""

from collections.abc import Iterable, Sequence

from club.domain.money.amounts import format_money
from club.domain.money.settle import Plan
from club.domain.money.statements import StatementLine, Transaction, person
from club.domain.money.tally import WATER, Tally, currencies, in_unit
from club.domain.players.player import Merger
from club.domain.reports.standings import FEATS, Standing
from club.domain.reports.summary import Summary
from club.domain.reports.words import highlights, tell_money, tell_water, tell_when
from club.domain.sessions.session import Record, Session, SessionListing
from club.views.chart import chart
from club.views.sparkline import sparkline
from club.views.text import (
    BLANK,
    Line,
    Part,
    Span,
    beside,
    bold,
    cells,
    columns,
    fit,
    heading,
    line,
    section,
    soft,
    tone,
    water,
)
from engine.messages import msg

_MOST_COLUMNS = 24

Rows = list[Sequence[Part]]


def money(amount: int, currency: str) -> Span:
    return Span(format_money(amount, currency, sign=True), tone(amount))


def deal_row(record: Record, parties: Iterable[str]) -> list[Part]:
    waters = record.water
    return [
        soft(str(record.number)),
        *(water(waters.get(party)) for party in parties),
        Span(", ".join(highlights(record)), "accent"),
    ]


def scores(session: Session) -> list[Line]:
    """A line for each deal. Whoever sat it out has a dot, not a zero."""
    totals = in_unit(session.tally, WATER)
    if len(totals) > _MOST_COLUMNS:
        lines = [f"deal {r.number}: {'; '.join([tell_water(r.water), *highlights(r)])}" for r in session.deals]
        lines += [f"adjust: {tell_water(change.water)}; {reason}" for change, reason, *_ in session.adjustments]
        return [line(text) for text in (*lines, f"total: {tell_water(totals)}")]
    rows: Rows = [["deal", *totals]]
    rows += [deal_row(record, totals) for record in session.deals]
    rows += [
        [soft("adjust"), *(water(c.water.get(party)) for party in totals), reason]
        for c, reason, *_ in session.adjustments
    ]
    rows.append([bold("total"), *(water(total, "bold") for total in totals.values())])
    for unit in currencies(session.tally):
        amounts = in_unit(session.tally, unit)
        rows.append(
            [soft("money"), *(money(amounts[party], unit) if party in amounts else water(None) for party in totals)]
        )
    return columns(rows, ">" * (len(totals) + 1) + "<", header=True)


def standings(table: Sequence[Standing], width: int | None, season: bool) -> list[Line]:
    """A season adds nights, water a deal and a trend."""
    feats = [f"{feat}s" for feat in FEATS]
    rows: Rows = [
        ["", "", "water", "", *(["nights", "deals", "a deal", *feats, "trend"] if season else ["deals", *feats])]
    ]
    for s in table:
        counts: list[Part] = [str(s.feats[feat]) if s.feats[feat] else soft("0") for feat in FEATS]
        cash = Span(tell_money(s.money), tone(sum(s.money.values())))
        if season:
            rest = [
                str(s.nights),
                str(s.deals),
                f"{s.water_a_deal:+.1f}",
                *counts,
                Span(sparkline(s.trend, 8), "spark"),
            ]
        else:
            rest = [str(s.deals), *counts]
        rows.append([soft(str(s.place)), bold(s.player), water(s.water, "bold"), cash, *rest])
    lines = columns(rows, "><>", header=True, width=width)
    if season and width and cells(lines[0]) > width:  # the money is in the books too
        lines = columns([[*row[1:3], *row[4:]] for row in rows], "<>", header=True, width=width)
    return lines if table else [line(soft("No deals."))]


def head_to_head(table: Sequence[Standing], width: int | None) -> list[Line]:
    names = [fit(s.player, min(cells(line(s.player)), 8)) for s in table]
    rows: Rows = [["won from", *names]]
    rows += [[s.player, *(water(s.against.get(other.player)) for other in table)] for s in table]
    return [BLANK, heading(msg("Head to head")), *columns(rows, "<>", header=True, width=width)] if table else []


def summary(night: Summary, width: int, height: int) -> list[Line]:
    """On a wide screen, the money stands beside the chart."""
    two_columns = width >= 130
    left = width * 3 // 5 if two_columns else width
    lines = standings(night.standings, left, season=False)
    lines += [line(soft(f"   kitty {night.kitty}"))] if night.kitty else []
    plot = chart(
        {s.player: s.trend for s in night.standings},
        left,
        max(height * 2 // 3 if two_columns else height // 3 - 1, len(night.standings)),
    )
    lines += [BLANK, *plot] if plot else []
    rest = [
        row
        for title, items in night.sections.items()
        for row in section(
            title, items, width - left - 4 if two_columns else width, "warning" * (title == "Open disputes")
        )
    ]
    rest += [BLANK, line(soft("Seal "), bold(night.session.seal))]
    return beside(lines, rest[1:], left + 4) if two_columns else [*lines, *rest]


def balances(owed: Tally) -> list[Line]:
    rows = [(party, money(n, unit), soft("is owed" if n > 0 else "owes")) for (party, unit), n in owed.items()]
    return columns(rows, "<><") or [line(soft("Nobody owes anything."))]


def plan(payments: Plan, holder: str) -> list[Line]:
    rows = [
        (person(payer, holder), soft("pays"), person(payee, holder), bold(format_money(amount, currency)))
        for payer, payee, amount, currency in payments.payments
    ]
    return columns(rows, "<<<>") or [line(soft("Nothing to pay."))]


def statement(party: str, rows: Sequence[StatementLine], width: int | None) -> list[Line]:
    if not rows:
        return [line(soft(f"{party} has no money in the books."))]
    table: Rows = [["date", "", "amount", "balance"]]
    table += [[soft(str(r.day)), r.what, money(r.amount, r.currency), money(r.balance, r.currency)] for r in rows]
    ends = {row.currency: row.balance for row in rows}
    told = [f"{'is owed' if n > 0 else 'owes'} {format_money(abs(n), unit)}" for unit, n in ends.items() if n]
    return [
        *columns(table, "<<>", header=True, width=width),
        BLANK,
        line(bold(f"{party} {' and '.join(told) or 'is square'}.")),
    ]


def transactions(found: Iterable[Transaction], width: int | None) -> list[Line]:
    rows = [(soft(f"#{t.number}"), soft(_when(t)), Span(t.told, "soft" if t.struck else "")) for t in found]
    return columns(rows, "><", width=width) or [line(soft("No payments yet."))]


def _when(transaction: Transaction) -> str:
    return tell_when(transaction.at) if transaction.at == transaction.entered else str(transaction.day)


def merger(both: Merger) -> list[Line]:
    rows: Rows = [["", msg("nights"), msg("balance")]]
    for name, share in ((both.gone.name, both.gone), (both.kept.name, both.kept), (msg("as one"), both.together)):
        rows.append([bold(name), str(share.nights), tell_money(share.balance) or "0"])
    return columns(rows, "<>", header=True)


def deals(records: Sequence[Record], players: Sequence[str], width: int | None = None) -> list[Line]:
    """Under a header, a line for each."""
    names = [fit(name, min(cells(line(name)), 8)) if width else name for name in players]
    rows: Rows = [["deal", *names], *(deal_row(record, players) for record in records)]
    return columns(rows, ">" * (len(players) + 1) + "<", True, width) if records else [line(soft("No deal fits."))]


def sessions(listed: Sequence[SessionListing], width: int) -> list[Line]:
    """Under a header, a line for each."""
    rows: Rows = [["#", "date", "title", "deals", ""]]
    rows += [
        [str(s.number), s.day, bold(s.title), str(s.deals), Span("" if s.ended else "open", "accent")] for s in listed
    ]
    return columns(rows, ">><>", True, width) if listed else [line(soft("No sessions yet."))]
