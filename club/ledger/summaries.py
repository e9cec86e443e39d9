"""A night, or a season, with where its money stands."""

from collections import defaultdict
from datetime import date

from sqlmodel import col, select

from club.domain.money.tally import WATER, Tally
from club.domain.progress import Progress, no_progress
from club.domain.reports.standings import Winners, standings, winners
from club.domain.reports.summary import Summary
from club.domain.reports.treasury import NightTotals, Treasury
from club.ledger.chains import previews
from club.ledger.chains.roster import Roster
from club.ledger.importing.known_nights import in_money_alone
from club.ledger.money import books
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import SessionPlayerRow, TotalRow


def summary(ledger: Ledger, *numbers: int, progress: Progress = no_progress) -> Summary:
    """Of one session, or several as one evening.

    Its deals and its money are of one moment, though no lock is held while the deals are decoded.
    """
    while True:
        tables = tuple(sessions.load(ledger, number, progress) for number in numbers)
        with ledger.reading():
            if all(sessions.by_number(ledger, table.number).seal == table.seal for table in tables):
                return Summary(tables, books.settlement(ledger, numbers))


def treasury(ledger: Ledger, first: date | None, last: date | None, progress: Progress = no_progress) -> Treasury:
    """Of one moment, as a summary is."""
    while True:
        fingerprint = previews.fingerprint(ledger)
        table = standings(sessions.season(ledger, first, last, progress))
        with ledger.reading():
            if previews.fingerprint(ledger) == fingerprint:
                states = (sessions.by_number(ledger, listed.number) for listed in sessions.listing(ledger))
                nights = [NightTotals(s.number, s.head.day, s.head.title, s.seal, s.tally) for s in states]
                entries, parties = books.transactions(ledger), books.parties(ledger)
                return Treasury(first, last, ledger.now().date(), table, nights, entries, parties)


def every_winner(ledger: Ledger) -> dict[int, Winners]:
    """By session, from the stored totals."""
    query = (
        select(TotalRow.session, SessionPlayerRow.player, TotalRow.amount)
        .join(
            SessionPlayerRow,
            (col(SessionPlayerRow.session) == TotalRow.session) & (col(SessionPlayerRow.name) == TotalRow.name),
        )
        .where(TotalRow.unit == WATER)
    )
    with ledger.reading() as db:
        roster, totals = Roster(db), defaultdict[int, Tally](Tally)
        for session, player, amount in db.execute(query).all():
            totals[session][roster[player].name, WATER] += amount
    in_money = in_money_alone(ledger)
    return {number: won for number, total in (*in_money.items(), *totals.items()) if (won := winners(total))}
