"""The sessions' money as the books see it: what has been posted, what is due, and the plans to pay it."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from sqlalchemy import Connection
from sqlmodel import col, select

from club.domain.money import settle
from club.domain.money.books import Balances, Books, Move
from club.domain.money.club_entries import MoneyMoved, NightPosted, Posting
from club.domain.money.night_debts import NO_NIGHT, NightDebts, night_debts
from club.domain.money.settle import Payment, Plan
from club.domain.money.tally import WATER, Tally, owing
from club.domain.money.transactions import Split, Transaction, by_name, split, transaction
from club.domain.sealing import Unreadable
from club.ledger.club_chain import read_books
from club.ledger.tables import CastRow, SessionRow, TotalRow
from engine.messages import msg

CLUB = ()  # in place of some sessions' numbers

_MONEY = (
    select(TotalRow.session, CastRow.player, TotalRow.unit, TotalRow.amount)
    .join(CastRow, (col(CastRow.session) == TotalRow.session) & (col(CastRow.name) == TotalRow.name))
    .where(TotalRow.unit != WATER)
)


def session_money(db: Connection) -> dict[int, Balances]:
    found: defaultdict[int, Balances] = defaultdict(Counter)
    for session, player, currency, amount in db.execute(_MONEY):
        found[session][player, currency] += amount
    return found


@dataclass(frozen=True)
class Nights:
    """At one moment."""

    books: Books
    unposted: list[NightPosted]

    @cached_property
    def debts(self) -> NightDebts:
        return night_debts(self.books, self.unposted)

    def due(self, sessions: Sequence[int]) -> Tally:
        """For those sessions as one."""
        return owing(by_name(self.books, (posting for session in sessions for posting in self.debts.due(session))))

    def paid(self, sessions: Sequence[int], since: int = 0) -> list[Transaction]:
        """Payments from that number on: whole for the club, or their parts that count toward those sessions."""
        found = []
        for move in self.books.standing():
            if move.number >= since and move.money.kind.pays_off:
                if not sessions:
                    found.append(transaction(self.books, move))
                elif share := sum(self.debts.toward[move.number][session] for session in sessions):
                    found.append(transaction(self.books, move).part(share))
        return found

    def splits(self, sessions: Sequence[int]) -> list[Split]:
        moves = (move for move in self.books.standing() if move.money.kind.is_split)
        return [split(self.books, move) for move in moves if move.money.nights.keys() & sessions]

    def paid_by(self, money: MoneyMoved) -> list[int]:
        """The sessions that this would count toward, as the next entry."""
        move = Move(self.books.next_number, money, at="")
        debts = night_debts(replace(self.books, moves=[*self.books.moves, move]), self.unposted)
        return [session for session in debts.toward.get(move.number, ()) if session != NO_NIGHT]

    def struck_for(self, session: int) -> list[int]:
        """The numbers of struck payments that named that session, or would count toward it."""
        if not (struck := [self.books.moves[number - 1] for number in self.books.struck]):
            return []
        toward = night_debts(replace(self.books, struck={}), self.unposted).toward
        return [move.number for move in struck if session in (*move.money.nights, *toward.get(move.number, ()))]

    def agreed(self, sessions: Sequence[int]) -> list[Payment]:
        """What is left of the plan that people have begun to pay."""
        if not (agreed := self.books.agreed.get(tuple(sorted(sessions)))):
            return []
        name = self.books.name
        left = [Payment(name(payer), name(payee), amount, currency) for payer, payee, amount, currency in agreed.lines]
        for payment in self.paid(sessions, agreed.before):
            left = settle.after_paying(left, payment.line)
        return [line for line in left if line.payer != line.payee]

    def plan(self, sessions: Sequence[int], via: str | None = None) -> Plan:
        return settle.plan(self.due(sessions), self.agreed(sessions), via)


def read_nights(db: Connection) -> Nights:
    books, money = read_books(db), session_money(db)
    for posted in books.posted:
        for party, currency, amount in posted.postings:
            money[posted.session][party, currency] -= amount
    days, unposted = {posted.session: posted.day.isoformat() for posted in books.posted}, []
    for session, day in db.execute(select(SessionRow.number, SessionRow.day).order_by(col(SessionRow.number))):
        changes = sorted(money[session].items())
        postings = tuple(Posting(party, currency, amount) for (party, currency), amount in changes if amount)
        try:
            if postings or days.get(session, day) != day:
                unposted.append(NightPosted(postings, session, date.fromisoformat(day), books.next_number))
        except ValueError as error:
            raise Unreadable(msg("the totals of session {number} cannot be right", number=session)) from error
    return Nights(books, unposted)
