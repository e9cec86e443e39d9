"""Writes CSV, and the rows of the workbook. Programs read CSV, so it stays English; the workbook is translated."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal

from club.domain.books.parties import Parties
from club.domain.books.statements import Statement
from club.domain.luck.parts import Luck
from club.domain.money.amounts import Stake, major
from club.domain.money.tally import Tally
from club.domain.reports.standings import FEAT_HEADINGS, FEATS, Standing
from club.domain.sessions.session import BookedDeal, Session
from engine.wording.hands import party_name
from engine.wording.messages import joined, msg

Cell = str | int | float | Decimal | date | None
Rows = Iterable[Sequence[Cell]]  # the first is the header

_DEAL_HEADINGS = (
    msg("date"),
    msg("title"),
    msg("deal"),
    msg("player"),
    msg("hand"),
    msg("water"),
    msg("money"),
    msg("currency"),
    msg("status"),
    msg("note"),
)
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


def write_csv(rows: Rows) -> bytes:
    """Returns rows as CSV, with a byte-order mark, without which Excel garbles Thai and Chinese."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell for cell in row]
        for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def money_cells(water: int, stake: Stake | None) -> tuple[Cell, Cell]:
    """Returns the cells for water's money and its currency, which are empty without a stake."""
    return (major(water * stake.amount, stake.currency), stake.currency) if stake else (None, None)


def _status(booked: BookedDeal) -> str:
    flags = []
    if booked.deal and booked.deal.unverified:
        flags.append(msg("unverified"))
    if booked.corrected:
        flags.append(msg("corrected"))
    if booked.dispute is not None:
        flags.append(msg("disputed"))
    return joined(flags, " ")


def money_heading(currency: str) -> str:
    return msg("money {currency}", currency=currency) if currency else msg("money")


def deal_rows(session: Session) -> Iterator[Sequence[Cell]]:
    """Yields a row for each party and deal, then for each adjustment. Whoever sat a deal out has no row."""
    yield _DEAL_HEADINGS
    day, title = session.head.day.isoformat(), session.head.title
    for booked in session.deals:
        if not (deal := booked.deal):
            continue
        status, note = _status(booked), "; ".join(booked.notes)
        for party, water in deal.water.items():
            hand = "" if deal.unverified else deal.lines.get(party, "")
            money = money_cells(water, deal.terms.stake)
            yield day, title, booked.number, party_name(party), hand, water, *money, status, note
    for change, reason, *_ in session.adjustments:
        for party, water in change.water.items():
            money = money_cells(water, change.stake)
            yield day, title, None, party_name(party), "", water, *money, msg("adjustment"), reason


def of_each(sessions: Sequence[Session], rows_of: Callable[[Session], Rows]) -> Iterator[Sequence[Cell]]:
    """Yields each session's rows under one header. With several sessions, a last column says which."""
    if len(sessions) == 1:
        yield from rows_of(sessions[0])
        return
    for session in sessions:
        rows = iter(rows_of(session))
        header = next(rows)
        if session is sessions[0]:
            yield *header, msg("session")
        yield from ((*row, session.number) for row in rows)


def balance_rows(balances: Tally, parties: Parties) -> Iterator[Sequence[Cell]]:
    yield msg("player"), msg("currency"), msg("amount")
    yield from ((parties.label(party), unit, major(amount, unit)) for (party, unit), amount in balances.items())


def statement_rows(found: Statement) -> Iterator[Sequence[Cell]]:
    """Yields a statement's rows. A purse's have a last column, which says whose each line was."""
    header = msg("date"), msg("what"), msg("currency"), msg("amount"), msg("balance")
    yield (*header, msg("player")) if found.is_shared else header
    for day, what, unit, amount, player, balance in found.rows:
        row = day.isoformat(), what, unit, major(amount, unit), major(balance, unit)
        yield (*row, player) if found.is_shared else row


_LUCK_HEADINGS = (
    msg("cards a deal"),
    msg("play a deal"),
    msg("meetings a deal"),
    msg("error of play"),
    msg("hands weighed"),
)


def standing_rows(standings: Sequence[Standing], luck: Luck | None = None) -> Iterator[Sequence[Cell]]:
    has_points = any(standing.points is not None for standing in standings)
    units = sorted({unit for standing in standings for unit in standing.money})
    yield (
        *(msg("place"), msg("player"), msg("nights"), msg("deals"), msg("water"), msg("water a deal")),
        *([msg("points")] if has_points else []),
        *(_LUCK_HEADINGS if luck else ()),
        *FEAT_HEADINGS,
        *map(money_heading, units),
        *(msg("against {player}", player=standing.player) for standing in standings),
    )
    for s in standings:
        yield (
            *(s.place, s.player, s.nights, s.deals, s.water, s.water_a_deal),
            *([s.points] if has_points else []),
            *(luck.figures(s.player) if luck else ()),
            *(s.feats[feat] for feat in FEATS),
            *(major(s.money[unit], unit) if unit in s.money else None for unit in units),
            *(s.against.get(other.player) for other in standings),
        )
