"""Reading the books: balances, statements, and plans to settle up."""

from collections import Counter
from datetime import date
from functools import reduce

from sqlalchemy import func
from sqlmodel import col, select

from club.domain.money import settle, statements
from club.domain.money.night_debts import NO_NIGHT
from club.domain.money.settle import Plan, cleared_by
from club.domain.money.statements import NightMoney, StatementLine
from club.domain.money.tally import WATER, Tally, minus, owing, plus
from club.domain.money.transactions import Split, Transaction, book_entry, transaction
from club.domain.sessions.session import SessionState
from club.ledger import players, sessions
from club.ledger.club_chain import read_books
from club.ledger.nights import CLUB, Nights, read_nights
from club.ledger.roster import Roster
from club.ledger.store import Ledger
from club.ledger.tables import BalanceRow, CastRow, SessionRow, TotalRow
from engine.messages import msg


def balances(ledger: Ledger) -> Tally:
    """Those that are not zero, by currency and then from the top. Positive is owed to that party."""
    total: Tally = Counter()
    with ledger.reading() as db:
        roster = Roster(db)
        for player, currency, amount in db.execute(select(BalanceRow.player, BalanceRow.currency, BalanceRow.amount)):
            total[roster[player].name, currency] += amount
    return Counter(dict(sorted(owing(total).items(), key=lambda item: (item[0][1], -item[1]))))


def transactions(ledger: Ledger) -> list[Transaction | Split]:
    """Struck ones too."""
    with ledger.reading() as db:
        books = read_books(db)
    return [book_entry(books, move) for move in books.moves]


def plan(ledger: Ledger, *numbers: int, via: str | None = None) -> Plan:
    """For what is still due of those sessions as one, or with none, for the whole club."""
    with ledger.reading() as db:
        nights, host = read_nights(db), Roster(db).party(via).name if via else None
        return nights.plan(numbers, host) if numbers else settle.plan(balances(ledger), nights.agreed(CLUB), host)


def night_money(ledger: Ledger, *numbers: int, via: str | None = None) -> NightMoney:
    with ledger.reading() as db:
        tables, nights = [sessions.night(ledger, number) for number in numbers], read_nights(db)
        due, paid, splits = nights.due(numbers), nights.paid(numbers), nights.splits(numbers)
        moved = reduce(plus, [*(table.tally for table in tables), *(found.effect for found in splits)])
        there, apart = {party for party, _ in moved}, owing(minus(balances(ledger), due))
        return NightMoney(
            due=nights.plan(numbers, via),
            settled=bool(owing(moved)) and not due,
            paid=tuple(paid),
            splits=tuple(splits),
            set_off=owing(minus(minus(moved, cleared_by(payment.line for payment in paid)), due)),
            in_advance=in_advance(nights, tables[0], due),
            older=Counter({key: amount for key, amount in apart.items() if key[0] in there}),
            holder=players.kitty_holder(ledger),
            latest=sessions.last_number(ledger) in numbers,
        )


def in_advance(nights: Nights, night: SessionState, due: Tally) -> tuple[Transaction, ...]:
    """Made since the night began, by or to someone who is due, and not used up or given back."""
    books, unspent, found = nights.books, nights.due([NO_NIGHT]), []
    for move in nights.debts.in_advance:
        payment = transaction(books, move)
        since = move.number > books.sessions[night.number].moves_before or payment.day > night.head.day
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
