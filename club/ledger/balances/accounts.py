"""The club's money at one moment: its parties, their balances, and the plan."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import Connection, bindparam
from sqlmodel import col, select

from club.domain.books import club_entries as c
from club.domain.books.books import Balances
from club.domain.books.parties import Parties
from club.domain.money.plan import OpenTable, Plan, after_paying, drawn
from club.domain.money.settle import Lines, Payment, netted
from club.domain.money.tally import WATER, Tally, from_the_top, owing
from club.domain.players.player import KITTY_ID
from club.ledger.chains import club_chain, money_entries
from club.ledger.chains.roster import Roster
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import BalanceRow, SessionPlayerRow, SessionRow, TotalRow

# Each session's totals, by the player whom each name stands for.
PLAYER_TOTALS = select(TotalRow.session, SessionPlayerRow.player, TotalRow.unit, TotalRow.amount).join(
    SessionPlayerRow,
    (col(SessionPlayerRow.session) == TotalRow.session) & (col(SessionPlayerRow.name) == TotalRow.name),
)
_MONEY = PLAYER_TOTALS.where(col(TotalRow.unit) != WATER, col(TotalRow.session).in_(bindparam("sessions")))
_OPEN = select(SessionRow.number).where(col(SessionRow.ended).is_(False))
_BALANCES = select(BalanceRow)


def session_money(db: Connection, sessions: Sequence[int]) -> dict[int, Balances]:
    """Returns the money won and lost in each of those sessions."""
    found = defaultdict[int, Balances](Balances)
    for session, player, currency, amount in db.execute(_MONEY, {"sessions": sessions}).all():
        found[session][player, currency] += amount
    return found


def read_parties(db: Connection, roster: Roster) -> Parties:
    """Returns the purses and the kitty's holder, who by default is the first player who has not retired."""
    books = club_chain.read_part(db, c.HolderNamed, c.PurseSet)
    first = min(roster.people, key=lambda player: player.retired, default=None)
    holder = roster[books.holder] if books.holder else first
    purses = [tuple(roster[player].name for player in purse) for purse in books.purses]
    return Parties(holder.name if holder else "", {name: purse for purse in purses for name in purse})


class StoredPlan(NamedTuple):
    place: int  # in the club's chain
    plan: c.PlanStored


@dataclass(frozen=True)
class Accounts:
    """The parties, balances and plan, as one transaction sees them.

    It reads each thing once, when first asked. So use it within its transaction, and make another after writing.
    """

    db: Connection
    stored_before: int | None = None  # a place in the club's chain, to draw from the plan that was stored by then

    @cached_property
    def roster(self) -> Roster:
        return Roster(self.db)

    @cached_property
    def parties(self) -> Parties:
        return read_parties(self.db, self.roster)

    @cached_property
    def _party(self) -> dict[int, str]:
        """The party of each player's id."""
        return {player: self.parties.of(self.roster[player].name) for player in self.roster.players}

    def by_party(self, postings: Iterable[tuple[int, str, int]]) -> Tally:
        """Sums postings by party, so that merged players, and those who share a purse, count as one."""
        total = Tally()
        for player, currency, amount in postings:
            total[self._party[player], currency] += amount
        return total

    def pooled(self, money: Balances) -> Tally:
        """Returns money that is kept by player's id, summed by party."""
        return self.by_party((*key, amount) for key, amount in money.items())

    @cached_property
    def rows(self) -> list[c.Posting]:
        """Each player's own balances, with those that have come back to zero."""
        return list(map(c.Posting._make, self.db.execute(_BALANCES).all()))

    @cached_property
    def balances(self) -> Tally:
        """The balances that are not zero, by currency and then from the top. Positive is owed to that party."""
        return from_the_top(owing(self.by_party(self.rows)))

    @property
    def has_kitty(self) -> bool:
        """Whether the kitty has ever had money."""
        return any(row.party == KITTY_ID for row in self.rows)

    @cached_property
    def playing(self) -> dict[int, Tally]:
        """The money of each open table that has any."""
        found = session_money(self.db, self.db.execute(_OPEN).scalars().all())
        return {session: owing(self.pooled(money)) for session, money in found.items()}

    @cached_property
    def last_stored(self) -> StoredPlan | None:
        """The plan that was last stored, if any was."""
        found = club_chain.last_of(self.db, c.PlanStored, self.stored_before)
        return StoredPlan(*found) if found else None

    @cached_property
    def stored(self) -> Plan:
        """What is left of the plan that was last stored, after the lines that have since been paid."""
        if not self.last_stored:
            return Plan()
        place, plan = self.last_stored
        with club_chain.replaying():
            lines = self._lines(plan.lines)
            since = money_entries.after(self.db, place)
            struck = money_entries.struck(self.db) if since else {}
            for entry in since:
                if entry.money.kind.pays_off and not entry.money.source and entry.number not in struck:
                    payer, payee = entry.money.postings
                    paid = Payment(self._party[payer.party], self._party[payee.party], payer.amount, payer.currency)
                    left = after_paying(lines, paid)
                    lines = lines if left is None else left
            tables = {
                it.session: OpenTable(owing(self.by_party(it.taken)), self._lines(it.lines)) for it in plan.tables
            }
        return Plan(lines, tables)

    def _lines(self, lines: Iterable[c.PlanLine]) -> Lines:
        party = self._party
        return netted((party[payer], party[payee], amount, currency) for payer, payee, amount, currency in lines)

    @cached_property
    def plan(self) -> Plan:
        """The plan as it is shown: what is left of the stored one, drawn again to clear today's balances."""
        return drawn(self.stored, self.balances, self.playing)

    def store(self, ledger: Ledger, plan: Plan, even_if_unchanged: bool = False) -> None:
        """Records a plan, unless it is just what is left of the stored one."""
        if plan == self.stored and not even_if_unchanged:
            return
        ids = {player.name: player.id for player in self.roster.players.values() if not player.merged_into}

        def by_id(lines: Lines) -> tuple[c.PlanLine, ...]:
            return tuple(c.PlanLine(ids[payer], ids[payee], amount, unit) for payer, payee, amount, unit in lines)

        tables = []
        for session, table in plan.tables.items():
            taken = tuple(c.Posting(ids[party], unit, amount) for (party, unit), amount in table.taken.items())
            tables.append(c.TableLines(session, taken, by_id(table.lines)))
        club_chain.record(ledger, c.PlanStored(by_id(plan.lines), tuple(tables)))
