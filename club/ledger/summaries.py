"""A night with where its money stands."""

from club.domain.progress import Progress, no_progress
from club.domain.reports.summary import Summary
from club.ledger import money, sessions
from club.ledger.store import Ledger


def summary(ledger: Ledger, number: int, progress: Progress = no_progress) -> Summary:
    """Its deals and its money are of one moment, though no lock is held while the deals are decoded."""
    while True:
        session = sessions.load(ledger, number, progress)
        with ledger.reading():
            if sessions.night(ledger, number).seal == session.seal:
                return Summary(session, money.night_money(ledger, number))
