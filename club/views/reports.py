"""Scores, summaries, balances and standings."""

from collections.abc import Iterable, Sequence

from club.domain.money.amounts import format_money
from club.domain.money.settle import Plan
from club.domain.money.statements import StatementLine
from club.domain.money.tally import WATER, Tally, currencies, in_unit
from club.domain.money.transactions import BookEntry, is_own_kitty, people, tell_due
from club.domain.players.player import Merger
from club.domain.reports.standings import FEAT_HEADINGS, FEATS, Standing
from club.domain.reports.summary import SectionKind, Summary
from club.domain.reports.words import highlights, tell_money, tell_when
from club.domain.sessions.session import Record, Session, SessionListing
from club.views.chart import chart
from club.views.sparkline import sparkline
from club.views.tables import fitted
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
    plain,
    section,
    soft,
    tone,
    water,
    wrap,
)
from engine.labels import AND
from engine.messages import joined, msg
from engine.words import party_name, tell_water

_MOST_COLUMNS = 24
_ABOVE_THE_CHART = (SectionKind.RESULT, SectionKind.COSTS, SectionKind.DUE, SectionKind.PAID)

Rows = list[Sequence[Part]]


def money(amount: int, currency: str) -> Span:
    return Span(format_money(amount, currency, sign=True), tone(amount))


def deal_row(record: Record, parties: Iterable[str]) -> list[Part]:
    waters = record.water
    return [
        soft(str(record.number)),
        *(water(waters.get(party)) for party in parties),
        Span(joined(highlights(record)), "accent"),
    ]


def scores(session: Session, width: int) -> list[Line]:
    """A line for each deal. Whoever sat it out has a dot, not a zero."""
    totals = in_unit(session.tally, WATER)
    if len(totals) > _MOST_COLUMNS:
        return [row for told in _scores_in_words(session) for row in wrap(plain(told), width, indent="  ")]
    rows: Rows = [[msg("deal"), *map(party_name, totals)]]
    rows += [deal_row(record, totals) for record in session.deals]
    for made in session.adjustments:
        rows.append([soft(msg("adjust")), *(water(made.change.water.get(party)) for party in totals), made.reason])
    rows.append([bold(msg("total")), *(water(total, "bold") for total in totals.values())])
    for unit in currencies(session.tally):
        amounts = in_unit(session.tally, unit)
        rows.append(
            [
                soft(msg("money")),
                *(money(amounts[party], unit) if party in amounts else water(None) for party in totals),
            ]
        )
    return fitted(rows, ">" * (len(totals) + 1) + "<", width, header=True)


def _scores_in_words(session: Session) -> list[Line]:
    """For more players than there is room for columns."""
    lines = []
    for record in session.deals:
        what = joined([tell_water(record.water), *highlights(record)], "; ")
        lines.append(line(msg("deal {number}: {what}", number=record.number, what=what)))
    for made in session.adjustments:
        lines.append(line(msg("adjust: {water}; {reason}", water=tell_water(made.change.water), reason=made.reason)))
    return [*lines, line(msg("total: {water}", water=tell_water(in_unit(session.tally, WATER))))]


def standings(table: Sequence[Standing], width: int, season: bool) -> list[Line]:
    """A season adds nights, water a deal and a trend."""
    if not table:
        return [line(soft(msg("No deals.")))]
    if season:
        headings = [msg("nights"), msg("deals"), msg("a deal"), *FEAT_HEADINGS, msg("trend")]
    else:
        headings = [msg("deals"), *FEAT_HEADINGS]
    rows: Rows = [["", "", msg("water"), "", *headings], *(_standing_row(standing, season) for standing in table)]
    lines = columns(rows, "><>", header=True, width=width)
    if season and cells(lines[0]) > width:  # the money is in the books too
        narrower = [[name, total, *rest] for _place, name, total, _money, *rest in rows]
        lines = columns(narrower, "<>", header=True, width=width)
    return lines if cells(lines[0]) <= width else fitted(rows, "><>", width, header=True, labels=2)


def _standing_row(standing: Standing, season: bool) -> list[Part]:
    cash = Span(tell_money(standing.money), tone(sum(standing.money.values())))
    start: list[Part] = [soft(str(standing.place)), bold(standing.player), water(standing.water, "bold"), cash]
    feats: list[Part] = [str(standing.feats[feat]) if standing.feats[feat] else soft("0") for feat in FEATS]
    if not season:
        return [*start, str(standing.deals), *feats]
    trend = Span(sparkline(standing.trend, 8), "spark")
    return [*start, str(standing.nights), str(standing.deals), f"{standing.water_a_deal:+.1f}", *feats, trend]


def head_to_head(table: Sequence[Standing], width: int) -> list[Line]:
    names = [fit(s.player, min(cells(line(s.player)), 8)) for s in table]
    rows: Rows = [[msg("won from"), *names]]
    rows += [[s.player, *(water(s.against.get(other.player)) for other in table)] for s in table]
    return [BLANK, heading(msg("Head to head")), *fitted(rows, "<>", width, header=True)] if table else []


def summary(night: Summary, width: int, height: int) -> list[Line]:
    """On a wide screen, the money stands beside the chart. On a narrow one it comes first, to be seen at once."""
    two_columns = width >= 130
    left = width * 3 // 5 if two_columns else width
    right = width - left - 4 if two_columns else width
    lines = standings(night.standings, left, season=False)
    if night.kitty:
        lines.append(line(soft("   "), soft(msg("kitty {total}", total=night.kitty))))
    trends = {standing.player: standing.trend for standing in night.standings}
    chart_height = height * 2 // 3 if two_columns else height // 3 - 1
    plot = chart(trends, left, max(chart_height, len(trends)))
    plot = [BLANK, *plot] if plot else []
    to_pay, rest = list[Line](), list[Line]()
    for kind, title, items in night.sections:
        told = section(title, items, right, "warning" if kind is SectionKind.DISPUTES else "")
        (to_pay if kind in _ABOVE_THE_CHART else rest).extend(told)
    rest += [BLANK, line(soft(msg("Seal")), " ", bold(night.seal))]
    if two_columns:
        return beside([*lines, *plot], [*to_pay, *rest][1:], left + 4)
    return [*lines, *to_pay, *plot, *rest]


def balances(owed: Tally) -> list[Line]:
    rows = [
        (party_name(party), money(amount, unit), soft(msg("is owed") if amount > 0 else msg("owes")))
        for (party, unit), amount in owed.items()
    ]
    return columns(rows, "<><") or [line(soft(msg("Nobody owes anything.")))]


def plan(payments: Plan, holder: str, width: int) -> list[Line]:
    """Cash that only moves between the holder and their kitty comes last, in words."""
    rows: Rows = []
    own: list[Line] = []
    for payment in payments.payments:
        if is_own_kitty(payment, holder):
            own += wrap(tell_due(payment, holder), width)
        else:
            payer, payee = people(payment, holder)
            rows.append((payer, soft(msg("pays")), payee, bold(format_money(payment.amount, payment.currency))))
    return [*fitted(rows, "<<<>", width), *own] or [line(soft(msg("Nothing to pay.")))]


def statement(party: str, rows: Sequence[StatementLine], width: int) -> list[Line]:
    if not rows:
        return [line(soft(msg("{name} has no money in the books.", name=party_name(party))))]
    table: Rows = [[msg("date"), "", msg("amount"), msg("balance")]]
    table += [[soft(str(r.day)), r.what, money(r.amount, r.currency), money(r.balance, r.currency)] for r in rows]
    return [*fitted(table, "<<>", width, header=True), BLANK, line(bold(_tell_balance(party, rows)))]


def _tell_balance(party: str, rows: Sequence[StatementLine]) -> str:
    name, ends = party_name(party), {row.currency: row.balance for row in rows}
    debts = [(amount, format_money(abs(amount), unit)) for unit, amount in ends.items() if amount]
    match debts:
        case []:
            return msg("{name} is square.", name=name)
        case [(amount, owed)] if amount > 0:
            return msg("{name} is owed {money}.", name=name, money=owed)
        case [(_, owed)]:
            return msg("{name} owes {money}.", name=name, money=owed)
    # Several currencies, which may each go either way.
    each = [
        msg("is owed {money}", money=owed) if amount > 0 else msg("owes {money}", money=owed) for amount, owed in debts
    ]
    return msg("{name} {debts}.", name=name, debts=joined(each, AND))


def transactions(found: Iterable[BookEntry], width: int) -> list[Line]:
    rows = [(soft(f"#{t.number}"), soft(_when(t)), Span(t.told, "soft" if t.struck else "")) for t in found]
    return fitted(rows, "><", width) or [line(soft(msg("No payments yet.")))]


def _when(transaction: BookEntry) -> str:
    return tell_when(transaction.at) if transaction.at == transaction.entered else str(transaction.day)


def merger(both: Merger) -> list[Line]:
    rows: Rows = [["", msg("nights"), msg("balance")]]
    for name, share in ((both.gone.name, both.gone), (both.kept.name, both.kept), (msg("as one"), both.together)):
        rows.append([bold(name), str(share.nights), tell_money(share.balance) or "0"])
    return columns(rows, "<>", header=True)


def deals(records: Sequence[Record], players: Sequence[str], width: int) -> list[Line]:
    if not records:
        return [line(soft(msg("No deal fits.")))]
    rows: Rows = [[msg("deal"), *players], *(deal_row(record, players) for record in records)]
    return fitted(rows, ">" * (len(players) + 1) + "<", width, header=True)


def sessions(listed: Sequence[SessionListing], width: int) -> list[Line]:
    rows: Rows = [["#", msg("date"), msg("title"), msg("deals"), ""]]
    rows += [
        [str(s.number), s.day, bold(s.title), str(s.deals), Span("" if s.ended else msg("open"), "accent")]
        for s in listed
    ]
    return fitted(rows, ">><>", width, header=True) if listed else [line(soft(msg("No sessions yet.")))]
