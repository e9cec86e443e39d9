"""Reading the books: balances, statements, and plans to settle up."""

from collections.abc import Sequence
from datetime import date
from functools import reduce

from sqlalchemy import func
from sqlmodel import col, select

from club.domain.money import statements
from club.domain.money.club_entries import Kind
from club.domain.money.night_debts import NO_NIGHT
from club.domain.money.settle import Plan, cleared_by
from club.domain.money.statements import ClubMoney, NightMoney, StatementLine, tell_kitty
from club.domain.money.tally import WATER, Tally, from_the_top, minus, owing, plus
from club.domain.money.transactions import Split, Transaction, transaction
from club.domain.sessions.session import SessionState
from club.ledger import players, sessions
from club.ledger.nights import CLUB, Nights, read_nights, stored_balances
from club.ledger.roster import Roster
from club.ledger.store import Ledger
from club.ledger.tables import CastRow, SessionRow, TotalRow
from engine import KITTY
from engine.messages import msg


def balances(ledger: Ledger) -> Tally:
    """Those that are not zero, by currency and then from the top. Positive is owed to that party."""
    with ledger.reading() as db:
        return stored_balances(db, Roster(db))


def transactions(ledger: Ledger) -> list[Transaction | Split]:
    """Struck ones too."""
    with ledger.reading() as db:
        nights = read_nights(db)
        return nights.entries(range(1, nights.next_number))


def numbered(ledger: Ledger, number: int) -> Transaction | Split:
    with ledger.reading() as db:
        return read_nights(db).entries([number])[0]


def plan(ledger: Ledger, *numbers: int, via: str | None = None) -> Plan:
    """For what is still due of those sessions as one, or with none, for the whole club."""
    with ledger.reading() as db:
        return read_nights(db).plan(numbers, via)


def club_money(ledger: Ledger, via: str | None = None, latest: int = 0) -> ClubMoney:
    """With so many of the latest payments and costs."""
    with ledger.reading() as db:
        nights, holder = read_nights(db), players.kitty_holder(ledger)
        owed, entries = nights.due(CLUB), nights.entries(range(nights.next_number - 1, 0, -1)[:latest])
        kitty = tell_kitty(holder, nights.reckoning.kitty_cash, owed)
        return ClubMoney(owed, nights.plan(CLUB, via), entries, holder, kitty)


def night_money(ledger: Ledger, *numbers: int, via: str | None = None) -> NightMoney:
    with ledger.reading() as db:
        tables, nights = [sessions.night(ledger, number) for number in numbers], read_nights(db)
        due, paid, splits = nights.due(numbers), nights.paid(numbers), nights.splits(numbers)
        moved = reduce(plus, [*(table.tally for table in tables), *(found.effect for found in splits)])
        there, apart = {party for party, _ in moved}, owing(minus(nights.due(CLUB), due))
        return NightMoney(
            due=nights.plan(numbers, via),
            settled=bool(owing(moved)) and not due,
            paid=tuple(paid),
            splits=tuple(splits),
            set_off=owing(minus(minus(moved, cleared_by(payment.line for payment in paid)), due)),
            in_advance=in_advance(nights, tables[0], due),
            older=from_the_top({key: amount for key, amount in apart.items() if key[0] in there}),
            holder=players.kitty_holder(ledger),
            latest=sessions.last_number(ledger) in numbers,
            guests=_guests(due, tables, splits),
        )


def _guests(due: Tally, tables: Sequence[SessionState], splits: Sequence[Split]) -> tuple[str, ...]:
    results = [found.effect for found in splits if found.kind is Kind.RESULT]
    played = {party for moved in (*(table.tally for table in tables), *results) for party, _ in moved}
    seated = {name for table in tables for name in table.seating.everyone}
    return tuple(sorted({party for party, _ in due} - played - seated - {KITTY}))


def in_advance(nights: Nights, night: SessionState, due: Tally) -> tuple[Transaction, ...]:
    """Made since the night began, by or to someone who is due, and not used up or given back."""
    unspent, found = nights.due([NO_NIGHT]), []
    for move in nights.moves(nights.debts.in_advance if due and unspent else ()):
        payment = transaction(nights.legend, move)
        since = move.number > nights.reckoning.moves_before[night.number] or payment.day > night.head.day
        if since and payment.effect.keys() & due and unspent[payment.line.payer, payment.line.currency] > 0:
            found.append(payment)
    return tuple(found)


def statement(ledger: Ledger, name: str) -> tuple[str, list[StatementLine]]:
    """The party's name as the club has it, and each night and payment."""
    with ledger.reading() as db:
        roster = Roster(db)
        party = roster.party(name)
        ids = [player for player in roster.players if roster[player] == party]
        rows = db.execute(
            select(SessionRow.day, SessionRow.number, SessionRow.title, TotalRow.unit)
            .add_columns(func.sum(TotalRow.amount))
            .join(TotalRow)
            .join(CastRow, (col(CastRow.session) == TotalRow.session) & (col(CastRow.name) == TotalRow.name))
            .where(col(CastRow.player).in_(ids), col(TotalRow.unit) != WATER)
            .group_by(col(SessionRow.number), col(TotalRow.unit))
        ).all()
        live = set(db.execute(select(TotalRow.session, TotalRow.unit).where(TotalRow.amount != 0).distinct()))
        nights = [
            StatementLine(date.fromisoformat(day), msg("{title} (session {n})", title=title, n=number), unit, amount)
            for day, number, title, unit, amount in rows
            if (number, unit) in live
        ]
        return party.name, statements.statement(party.name, nights, transactions(ledger))
