"""An evening or a season, with where its money stands."""

from collections import defaultdict
from dataclasses import replace

from sqlmodel import col

from club.domain.competitions.scope import Scope
from club.domain.money.tally import WATER, Tally
from club.domain.progress import Progress, no_progress
from club.domain.reports.standings import Winners, winners
from club.domain.reports.summary import Summary
from club.domain.reports.treasury import EveningTotals, Treasury
from club.ledger.balances.accounts import PLAYER_TOTALS
from club.ledger.chains import previews
from club.ledger.chains.roster import Roster
from club.ledger.importing.known_nights import money_results
from club.ledger.money import books
from club.ledger.seasons import competitions, seasons
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import TotalRow


def summary(ledger: Ledger, *numbers: int, progress: Progress = no_progress) -> Summary:
    """Returns the summary of one session, or of several as one evening.

    No lock is held while the deals are decoded, so it reads again until its deals and money are of one moment.
    """
    while True:
        tables = tuple(sessions.load(ledger, number, progress) for number in numbers)
        with ledger.reading():
            if all(sessions.by_number(ledger, table.number).seal == table.seal for table in tables):
                summary = Summary(tables, books.settlement(ledger, numbers))
                if summary.competition:
                    return replace(summary, ranking=competitions.ranking_of(ledger, summary.competition))
                return summary


def treasury(ledger: Ledger, scope: Scope, progress: Progress = no_progress) -> Treasury:
    """Returns the treasurer's figures. It reads again if anything was written meanwhile."""
    while True:
        fingerprint = previews.fingerprint(ledger)
        season = seasons.read(ledger, scope, progress)
        with ledger.reading():
            if previews.fingerprint(ledger) == fingerprint:
                states = (sessions.by_number(ledger, listed.number) for listed in sessions.listing(ledger))
                totals = [
                    EveningTotals(s.number, s.head.day, s.head.title, s.head.competition, s.seal, s.tally)
                    for s in states
                ]
                entries, parties = books.transactions(ledger), books.parties(ledger)
                return Treasury(scope, ledger.now().date(), season.standings, season.notes, totals, entries, parties)


def every_winner(ledger: Ledger) -> dict[int, Winners]:
    """Returns each session's winners, from the stored totals."""
    totals = defaultdict[int, Tally](Tally)
    with ledger.reading() as db:
        roster = Roster(db)
        for session, player, _, amount in db.execute(PLAYER_TOTALS.where(col(TotalRow.unit) == WATER)).all():
            totals[session][roster[player].name, WATER] += amount
    in_money = money_results(ledger)
    return {number: won for number, total in (*in_money.items(), *totals.items()) if (won := winners(total))}
