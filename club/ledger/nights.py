"""The sessions' money as the books see it: what has been posted, what is due, and the plans to pay it."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from operator import itemgetter

from sqlalchemy import Connection, bindparam
from sqlmodel import col, select

from club.domain.money import settle
from club.domain.money.books import Balances, Books, Legend, Move
from club.domain.money.club_entries import MoneyMoved, NightPosted, PlanAgreed, Posting
from club.domain.money.night_debts import NO_NIGHT, NightDebts, night_debts
from club.domain.money.reckoning import Reckoning
from club.domain.money.settle import Payment, Plan
from club.domain.money.tally import WATER, Tally, from_the_top, owing
from club.domain.money.transactions import Split, Transaction, book_entry, by_name, split, transaction
from club.domain.sealing import Unreadable
from club.ledger import club_chain, reckonings
from club.ledger.roster import Roster
from club.ledger.tables import BalanceRow, CastRow, SessionRow, TotalRow
from engine.messages import msg

CLUB = ()  # in place of some sessions' numbers

_MONEY = (
    select(TotalRow.session, CastRow.player, TotalRow.unit, TotalRow.amount)
    .join(CastRow, (col(CastRow.session) == TotalRow.session) & (col(CastRow.name) == TotalRow.name))
    .where(TotalRow.unit != WATER, TotalRow.session >= bindparam("first"))
)
_BALANCES = select(BalanceRow.player, BalanceRow.currency, BalanceRow.amount)
_DAYS = select(SessionRow.number, SessionRow.day).where(SessionRow.number >= bindparam("first"))


def session_money(db: Connection, first: int = 0) -> dict[int, Balances]:
    found: defaultdict[int, Balances] = defaultdict(Counter)
    for session, player, currency, amount in db.execute(_MONEY, {"first": first}).all():
        found[session][player, currency] += amount
    return found


def stored_balances(db: Connection, roster: Roster) -> Tally:
    total: Tally = Counter()
    for player, currency, amount in db.execute(_BALANCES).all():
        total[roster[player].name, currency] += amount
    return from_the_top(owing(total))


@dataclass(frozen=True)
class Nights:
    """At one moment. It reads an entry only when asked for it, so use it within its transaction."""

    db: Connection
    roster: Roster
    kept: reckonings.Kept

    @property
    def reckoning(self) -> Reckoning:
        return self.kept.reckoning

    @cached_property
    def legend(self) -> Legend:
        return Legend(self.roster.players, self.reckoning.struck)

    @property
    def next_number(self) -> int:
        return len(self.reckoning.moves) + 1

    @cached_property
    def unposted(self) -> list[NightPosted]:
        if not (changed := reckonings.sessions_since(self.db, self.kept)):
            return []
        first, places = min(changed), [at for session, at in self.reckoning.posted if session in changed]
        changes = (entry.change for entry in club_chain.entries_at(self.db, places))
        days = {number: day for number, day in self.db.execute(_DAYS, {"first": first}) if number in changed}
        posted = [change for change in changes if isinstance(change, NightPosted)]
        return still_to_post(days, session_money(self.db, first), posted, self.next_number)

    @cached_property
    def debts(self) -> NightDebts:
        before = self.reckoning.debts
        return night_debts(Books(posted=self.unposted), before) if self.unposted else before

    @cached_property
    def _balances(self) -> Tally:
        return stored_balances(self.db, self.roster)

    def moves(self, numbers: Sequence[int]) -> list[Move]:
        entries = club_chain.entries_at(self.db, [self.reckoning.moves[number - 1] for number in numbers])
        return [
            Move(number, entry.change, entry.at)
            for number, entry in zip(numbers, entries, strict=True)
            if isinstance(entry.change, MoneyMoved)
        ]

    def entries(self, numbers: Sequence[int]) -> list[Transaction | Split]:
        return [book_entry(self.legend, move) for move in self.moves(numbers)]

    def due(self, sessions: Sequence[int]) -> Tally:
        """For those sessions as one, or in the whole club."""
        if not sessions:
            return self._balances
        return owing(by_name(self.legend, (posting for session in sessions for posting in self.debts.due(session))))

    def paid(self, sessions: Sequence[int], since: int = 1) -> list[Transaction]:
        """Payments from that number on: whole for the club, or their parts that count toward those sessions."""
        if not sessions:
            moves = self.moves([n for n in range(since, self.next_number) if n not in self.reckoning.struck])
            return [transaction(self.legend, move) for move in moves if move.money.kind.pays_off]
        toward, shares = self.reckoning.debts.toward, Counter[int]()
        for number, night, share in toward[bisect_left(toward, since, key=itemgetter(0)) :]:
            if night in sessions:
                shares[number] += share
        return [transaction(self.legend, move).part(shares[move.number]) for move in self.moves(list(shares))]

    def splits(self, sessions: Sequence[int]) -> list[Split]:
        numbers = {number for session, number in self.reckoning.splits if session in sessions}
        return [split(self.legend, move) for move in self.moves(sorted(numbers))]

    def paid_by(self, money: MoneyMoved) -> list[int]:
        """The sessions that this would count toward, as the next entry."""
        after = night_debts(Books(moves=[Move(self.next_number, money, at="")]), self.debts)
        return [night for _, night, _ in after.toward[len(self.debts.toward) :] if night != NO_NIGHT]

    def struck_for(self, session: int) -> list[int]:
        """The numbers of struck payments that named that session, or would count toward it."""
        if not (struck := self.moves(list(self.reckoning.struck))):
            return []
        books = club_chain.read_books(self.db)
        debts = night_debts(replace(books, struck={}, posted=[*books.posted, *self.unposted]), NightDebts())
        toward = {number for number, night, _ in debts.toward if night == session}
        return [move.number for move in struck if session in move.money.nights or move.number in toward]

    def last_agreed(self, sessions: Sequence[int]) -> PlanAgreed | None:
        """None if it was dropped."""
        place = self.reckoning.agreed.get(tuple(sorted(sessions)))
        agreed = club_chain.entries_at(self.db, [place])[0].change if place else None
        return agreed if isinstance(agreed, PlanAgreed) and agreed.lines else None

    def agreed(self, sessions: Sequence[int]) -> list[Payment]:
        """What is left of the plan that people have begun to pay."""
        if not (agreed := self.last_agreed(sessions)):
            return []
        name = self.legend.name
        left = [Payment(name(payer), name(payee), amount, currency) for payer, payee, amount, currency in agreed.lines]
        left = settle.after_paying(left, (payment.line for payment in self.paid(sessions, agreed.before)))
        return [line for line in left if line.payer != line.payee]

    def plan(self, sessions: Sequence[int], via: str | None = None) -> Plan:
        return settle.plan(self.due(sessions), self.agreed(sessions), self.roster.party(via).name if via else None)

    def brought_forward(self, all_posted: bool = False) -> "Nights":
        """With what was written in the books since this was read. It is stored, for the next reader to start from."""
        kept = reckonings.up_to_date(self.db, self.kept, self.roster.players)
        reckonings.keep(self.db, kept, all_posted)
        return replace(self, kept=kept)


def read_nights(db: Connection) -> Nights:
    roster = Roster(db)
    return Nights(db, roster, reckonings.up_to_date(db, reckonings.stored(db), roster.players))


def still_to_post(
    days: Mapping[int, str], money: Mapping[int, Balances], posted: Iterable[NightPosted], before: int
) -> list[NightPosted]:
    """How the money and dates of the sessions in `days` differ from what was posted for them."""
    left, posted_days = {session: money.get(session, Counter()).copy() for session in days}, {}
    for earlier in posted:
        if earlier.session in days:
            posted_days[earlier.session] = earlier.day.isoformat()
            for party, currency, amount in earlier.postings:
                left[earlier.session][party, currency] -= amount
    found = []
    for session, day in sorted(days.items()):
        postings = tuple(Posting(*key, amount) for key, amount in sorted(left[session].items()) if amount)
        try:
            if postings or posted_days.get(session, day) != day:
                found.append(NightPosted(postings, session, date.fromisoformat(day), before))
        except ValueError as error:
            raise Unreadable(msg("the totals of session {number} cannot be right", number=session)) from error
    return found
