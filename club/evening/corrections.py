"""Putting a stored session right, for the app's dialogs and the commands alike."""

from collections.abc import Mapping, Sequence
from datetime import date
from functools import cached_property

from club.domain.money.amounts import parse_stake
from club.domain.money.tally import Tally
from club.domain.sessions import corrections
from club.domain.sessions.banking import swapped
from club.domain.sessions.entries import Disputed, Entry, Noted, Resolved
from club.domain.sessions.session import BookedDeal, Session, apply
from club.ledger.chains import previews
from club.ledger.players import players
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from engine import Rules

Entries = Sequence[Entry]


class Corrector:
    """One session as it was read, with each way to correct it.

    A correction is made as entries, whose `effect` can be shown first. Only `book` writes, and it refuses if the
    session has changed since it was read.
    """

    def __init__(self, ledger: Ledger, session_id: str) -> None:
        self.ledger = ledger
        with ledger.reading():
            self.fingerprint, self.session = previews.fingerprint(ledger), sessions.by_id(ledger, session_id)

    @cached_property
    def whole(self) -> Session:
        return sessions.load(self.ledger, self.session.number)

    def deal(self, number: int) -> BookedDeal:
        return sessions.booked_deal(self.ledger, self.session, number)

    def amend(self, number: int, hands: Mapping[str, str], reason: str) -> Entries:
        return [corrections.amend(self.deal(number), hands, reason)]

    def swap(self, number: int, seats: str, reason: str) -> Entries:
        """Trades two seats' hands, as `Ann, Ben`. The bank and the bets stay with their players."""
        lines = self.deal(number).versions[-1].lines
        return self.amend(number, swapped(lines, *corrections.parse_two_seats(seats, list(lines))), reason)

    def void(self, number: int, reason: str) -> Entries:
        return [corrections.void(self.deal(number), reason)]

    def void_all(self, reason: str) -> Entries:
        return corrections.void_session(self.whole, reason)

    def unvoid(self, number: int, reason: str) -> Entries:
        return [corrections.bring_back(self.deal(number), reason)]

    def adjust(self, water: str, reason: str) -> Entries:
        """Moves water outside any deal, as `Ann +5, Ben -5`. Refuses a stranger, so that a slip makes no player."""
        return [players.as_known(self.ledger, corrections.adjust(self.session.head, water, reason))]

    def reprice(
        self, deals: str, stake: str | None, rules: Rules | None, reason: str, horse: str | None = None
    ) -> Entries:
        """Gives a range of deals another stake, other rules or another horse. None leaves each deal its own."""
        head = self.session.head
        price = corrections.Keep.STAKE if stake is None else parse_stake(stake, head.terms.stake)
        return corrections.reprice(self.whole, corrections.parse_range(deals, head), rules, price, reason, horse)

    def retitle(self, title: str, day: date | None, reason: str, competition: str | None = None) -> Entries:
        """Changes the title, the date or the competition. None keeps the one that it has."""
        head = self.session.head
        competition = head.competition if competition is None else competition
        return corrections.retitle(head, title, day or head.day, competition, reason)

    def remark(self, kind: type[Noted | Disputed | Resolved], number: int, text: str) -> Entries:
        return [corrections.remark(kind, number, text)]

    def effect(self, entries: Entries) -> Tally:
        """Returns what booking these would do to the totals."""
        deal = self.whole.records.__getitem__ if len(entries) > 1 else self.deal  # one reading, in place of many
        return apply(self.session.head, deal, entries)[1]

    def book(self, entries: Entries) -> Tally:
        """Adds these to the session, and returns their effect on the totals."""
        return sessions.add(self.ledger, self.session, entries)
