"""Sessions as tables: scores, standings, summaries and lists."""

from collections.abc import Iterable, Mapping, Sequence

from club.domain.money.tally import WATER, currencies, in_unit
from club.domain.players.player import Merger
from club.domain.reports.standings import FEAT_HEADINGS, FEATS, Standing, Winners
from club.domain.reports.summary import SectionKind, Summary
from club.domain.reports.words import highlights, tell_money
from club.domain.sessions.session import BookedDeal, Session, SessionListing
from club.views.chart import chart
from club.views.frames import FRAME, Box, lines_of, stacked
from club.views.money import Rows, bills, cautions, money
from club.views.tables import fitted
from club.views.text import (
    BLANK,
    Line,
    Part,
    Span,
    bold,
    cells,
    columns,
    fit,
    line,
    plain,
    section,
    soft,
    tone,
    water,
    wrap,
)
from engine.wording.hands import party_name, tell_water
from engine.wording.messages import joined, msg

_MOST_COLUMNS = 24
_DRAWN_APART = (SectionKind.PAID, SectionKind.BILLS)


def deal_row(booked: BookedDeal, parties: Iterable[str]) -> list[Part]:
    """Returns the cells of a deal: its number, each party's water, and what stood out."""
    waters = booked.water
    figures = (water(waters.get(party)) for party in parties)
    return [soft(str(booked.number)), *figures, Span(joined(highlights(booked)), "accent")]


def scores(session: Session, width: int) -> list[Line]:
    """Draws a session's deals, adjustments and totals. Whoever sat a deal out has a dot, not a zero."""
    totals = in_unit(session.tally, WATER)
    if len(totals) > _MOST_COLUMNS:
        return [row for told in _scores_in_words(session) for row in wrap(plain(told), width, indent="  ")]
    rows: Rows = [[msg("deal"), *map(party_name, totals)]]
    rows += [deal_row(booked, totals) for booked in session.deals]
    for made in session.adjustments:
        rows.append([soft(msg("adjust")), *(water(made.change.water.get(party)) for party in totals), made.reason])
    rows.append([bold(msg("total")), *(water(total, "bold") for total in totals.values())])
    for unit in currencies(session.tally):
        amounts = in_unit(session.tally, unit)
        figures = (money(amounts[party], unit) if party in amounts else water(None) for party in totals)
        rows.append([soft(msg("money")), *figures])
    return fitted(rows, ">" * (len(totals) + 1) + "<", width, header=True)


def _scores_in_words(session: Session) -> list[Line]:
    """Draws the same in words, for more players than there is room for columns."""
    lines = []
    for booked in session.deals:
        what = joined([tell_water(booked.water), *highlights(booked)], "; ")
        lines.append(line(msg("deal {number}: {what}", number=booked.number, what=what)))
    for made in session.adjustments:
        lines.append(line(msg("adjust: {water}; {reason}", water=tell_water(made.change.water), reason=made.reason)))
    return [*lines, line(msg("total: {water}", water=tell_water(in_unit(session.tally, WATER))))]


def standings(table: Sequence[Standing], width: int) -> list[Line]:
    """Draws an evening's ranking."""
    if not table:
        return [line(soft(msg("No deals.")))]
    rows: Rows = [["", "", msg("water"), "", msg("deals"), *FEAT_HEADINGS]]
    rows += [[*standing_start(standing), str(standing.deals), *feat_cells(standing)] for standing in table]
    lines = columns(rows, "><>", header=True, width=width)
    return lines if cells(lines[0]) <= width else fitted(rows, "><>", width, header=True, labels=2)


def standing_start(standing: Standing) -> list[Part]:
    """Returns the cells of a player's place, name, water and money."""
    cash = Span(tell_money(standing.money), tone(sum(standing.money.values())))
    return [soft(str(standing.place or "·")), bold(standing.player), water(standing.water, "bold"), cash]


def feat_cells(standing: Standing) -> list[Part]:
    return [str(standing.feats[feat]) if standing.feats[feat] else soft("0") for feat in FEATS]


def head_to_head(table: Sequence[Standing], width: int) -> list[Line]:
    """Draws the water that each player has won from each other."""
    names = [fit(one.player, min(cells(line(one.player)), 8)) for one in table]
    rows: Rows = [[msg("won from"), *names]]
    rows += [[one.player, *(water(one.against.get(other.player)) for other in table)] for one in table]
    return fitted(rows, "<>", width, header=True)


def summary(evening: Summary, width: int, height: int, with_play: bool = True) -> list[Line]:
    """Draws the panels under who pays whom: bills, ranking, chart, and highlights with the seal.

    Without `with_play`, the ranking and the chart are left for `play` to draw beside them.
    """
    inside = width - FRAME
    owed = [*cautions(evening.money, inside), *bills(evening.money, inside)]
    boxes = [Box(msg("Bills"), owed)] if owed else []
    if with_play:
        boxes += _play(evening, inside, max(height // 2, len(evening.standings), 6))
    rest = [
        row
        for kind, title, items in evening.sections
        if kind not in _DRAWN_APART
        for row in section(title, items, inside, "warning" if kind is SectionKind.DISPUTES else "")
    ]
    rest += [BLANK, line(soft(msg("Seal")), " ", bold(evening.seal))]
    return stacked([*boxes, Box(msg("The night"), rest[1:])], width, height)


def play(evening: Summary, width: int, height: int) -> list[Line]:
    """Draws the ranking above the chart, in panels that fill that room."""
    ranking = _play(evening, width - FRAME, 0)
    return stacked(_play(evening, width - FRAME, height - lines_of(ranking) - 2), width, height)


def _play(evening: Summary, width: int, chart_height: int) -> list[Box]:
    kitty = msg("kitty {total}", total=evening.kitty) if evening.kitty else ""
    plot = chart({standing.player: standing.trend for standing in evening.standings}, width, chart_height)
    ranking = Box(msg("Standings"), standings(evening.standings, width), kitty)
    return [ranking, Box(msg("Running totals"), plot)] if plot else [ranking]


def merger(both: Merger) -> list[Line]:
    """Draws the nights and balance of two players, apart and as one."""
    rows: Rows = [["", msg("nights"), msg("balance")]]
    for name, share in ((both.gone.name, both.gone), (both.kept.name, both.kept), (msg("as one"), both.together)):
        rows.append([bold(name), str(share.nights), tell_money(share.balance) or "0"])
    return columns(rows, "<>", header=True)


def deals(found: Sequence[BookedDeal], players: Sequence[str], width: int) -> list[Line]:
    """Draws the deals that a search found, with those players' water."""
    if not found:
        return [line(soft(msg("No deal fits.")))]
    rows: Rows = [[msg("deal"), *players], *(deal_row(booked, players) for booked in found)]
    return fitted(rows, ">" * (len(players) + 1) + "<", width, header=True)


def sessions(listed: Sequence[SessionListing], winners: Mapping[int, Winners], width: int) -> list[Line]:
    """Draws the list of sessions."""
    rows = session_rows(listed, winners)
    return fitted(rows, ">><><", width, header=True) if listed else [line(soft(msg("No sessions yet.")))]


def session_rows(listed: Sequence[SessionListing], winners: Mapping[int, Winners]) -> Rows:
    """Returns a header, and then the cells of each session. One that is still open has no winner yet."""
    rows: Rows = [["#", msg("date"), msg("title"), msg("deals"), msg("winner")]]
    for session in listed:
        outcome: Part = "" if session.ended else Span(msg("open"), "accent")
        if session.ended and (won := winners.get(session.number)):
            gain = water(won.amount) if won.unit == WATER else money(won.amount, won.unit)
            outcome = line(joined(won.players), " ", gain)
        is_told = not session.competition or session.competition in session.title
        title = line(bold(session.title), soft("" if is_told else f" · {session.competition}"))
        rows.append([soft(str(session.number)), session.day, title, str(session.deals), outcome])
    return rows
