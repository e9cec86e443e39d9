"""Each session's record of who banks, how the bank moves on, and the bets."""

from collections.abc import Sequence

from club.domain.books import club_form
from club.domain.books.club_entries import BankSet
from club.domain.sessions.banking import Banking
from club.domain.sessions.session import SessionState
from club.ledger.chains import club_chain
from club.ledger.chains.roster import Roster
from club.ledger.store.ledger import Ledger

_NEWEST_FIRST = "SELECT body FROM club_entry WHERE kind = 'bank' AND body LIKE ? ORDER BY id DESC"


def at(ledger: Ledger, session: int, deal: int) -> Banking:
    """Returns the banking of a deal, as it was last set for that deal or an earlier one."""
    with ledger.reading() as db, db.exec_driver_sql(_NEWEST_FIRST, (f'%"session":{session},%',)) as rows:
        changes = (club_form.decode(body).change for body in rows.scalars())
        if not (found := next((it for it in changes if isinstance(it, BankSet) and it.deal <= deal), None)):
            return Banking()
        roster = Roster(db)
    bets = {roster[player].name: times for player, times in found.bets}
    return Banking(roster[found.banker].name if found.banker else "", bets, found.every, found.since)


def set_from(ledger: Ledger, session: int, deal: int, banking: Banking) -> None:
    """Records the banking from that deal on. If it is so already, what was set for later deals stays."""
    with ledger.writing() as db:
        if banking != at(ledger, session, deal):
            roster = Roster(db)
            banker = roster.party(banking.banker).id if banking.banker else 0
            bets = tuple((roster.party(name).id, times) for name, times in banking.bets.items())
            club_chain.record(ledger, BankSet(session, deal, banker, bets, banking.every, banking.since))


def after_deal(ledger: Ledger, session: SessionState, played: Banking, order: Sequence[str]) -> Banking:
    """Records how the last deal was banked, and moves the bank on for the next. `order` is that deal's seats."""
    number = session.head.last_deal
    if played == Banking():
        return at(ledger, session.number, number + 1)
    set_from(ledger, session.number, number, played)
    following = at(ledger, session.number, number + 1).moved_on(number + 1, order, session.seats)
    set_from(ledger, session.number, number + 1, following)
    return following
