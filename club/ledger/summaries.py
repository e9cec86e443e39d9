"""A night, or a season, with where its money stands."""

from datetime import date

from club.domain.progress import Progress, no_progress
from club.domain.reports.standings import standings
from club.domain.reports.summary import Summary
from club.domain.reports.treasury import NightTotals, Treasury
from club.ledger import money, players, previews, sessions
from club.ledger.store import Ledger


def summary(ledger: Ledger, *numbers: int, via: str | None = None, progress: Progress = no_progress) -> Summary:
    """Of one session, or several as one evening.

    Its deals and its money are of one moment, though no lock is held while the deals are decoded.
    """
    while True:
        tables = tuple(sessions.load(ledger, number, progress) for number in numbers)
        with ledger.reading():
            if all(sessions.night(ledger, table.number).seal == table.seal for table in tables):
                return Summary(tables, money.night_money(ledger, *numbers, via=via))


def treasury(ledger: Ledger, first: date | None, last: date | None, progress: Progress = no_progress) -> Treasury:
    """Of one moment, as a summary is."""
    while True:
        mark = previews.mark(ledger)
        table = standings(sessions.season(ledger, first, last, progress))
        with ledger.reading():
            if previews.mark(ledger) == mark:
                states = (sessions.night(ledger, listed.number) for listed in sessions.listing(ledger))
                nights = [NightTotals(s.number, s.head.day, s.head.title, s.seal, s.tally) for s in states]
                entries, holder = money.transactions(ledger), players.kitty_holder(ledger)
                return Treasury(first, last, ledger.now().date(), table, nights, entries, holder)
