"""Balances across sessions, payments, and plans to settle up."""

import json
from collections import Counter
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, func
from sqlmodel import col, select

from club.domain import books, settle
from club.domain.books import Kind, Move, NightMoney, StatementLine
from club.domain.money import minor_units, parse_currency, split_money
from club.domain.names import clean_reason, clean_text
from club.domain.session import replay
from club.domain.settle import Payment, Plan
from club.domain.tally import WATER, Tally, in_unit, minus, owing, plus
from club.ledger import club_chain, journal, players, sessions
from club.ledger.roster import Cast, Roster
from club.ledger.store import Ledger
from club.ledger.tables import BalanceRow, CastRow, EntryRow, SessionRow, TotalRow
from engine import Refusal

_RECENT_NIGHTS = 5


class Square(NamedTuple):
    """A moment when nobody owed anything in a currency, so every night until then was paid."""

    move: int
    entry: int  # the id of the last session entry


class History(NamedTuple):
    moves: list[Move]
    squares: dict[str, Square]  # the latest, by currency
    opened: dict[int, int]  # by session: how many moves came before it

    def since_square(self) -> list[Move]:
        """Those that stand, and that no square moment has swallowed."""
        return [m for m in self.moves if not m.struck and m.number > self.squares.get(m.line.currency, (0,))[0]]


def balances(ledger: Ledger) -> Tally:
    """Those that are not zero, by currency and then from the top. Positive is owed to that party."""
    total: Tally = Counter()
    with ledger.reading() as db:
        roster = Roster(db)
        for player, currency, amount in db.execute(select(BalanceRow.player, BalanceRow.currency, BalanceRow.amount)):
            total[roster[player].name, currency] += amount
    return Counter(dict(sorted(owing(total).items(), key=lambda item: (item[0][1], -item[1]))))


def moves(ledger: Ledger) -> list[Move]:
    with ledger.reading() as db:
        return _history(db).moves


def _history(db: Connection) -> History:
    roster, found, opened = Roster(db), list[Move](), dict[int, int]()
    squares: list[tuple[str, Square]] = []
    for entry in club_chain.entries_of(db, "opened", "struck", *Kind):
        if entry["kind"] == "opened":
            opened[entry["session"]] = len(found)
        elif entry["kind"] == "struck":
            move = found[entry["number"] - 1] = replace(found[entry["number"] - 1], struck=entry["reason"])
            squares = [(unit, s) for unit, s in squares if unit != move.line.currency or s.move < move.number]
        else:
            payer, payee = (roster[entry[side]].name for side in ("payer", "payee"))
            line = Payment(payer, payee, entry["amount"], entry["currency"])
            found.append(
                Move(Kind(entry["kind"]), line, entry["reason"], len(found) + 1, entry["at"], entry["session"])
            )
            if entry["square"] is not None:
                squares.append((line.currency, Square(len(found), entry["square"])))
    return History(found, dict(squares), opened)


def plan(ledger: Ledger, session: int | None = None, via: str | None = None) -> Plan:
    """For the whole club, or for what is still due of one night."""
    with ledger.reading() as db:
        owed = _due(ledger, db, session) if session else balances(ledger)
        roster = Roster(db)
        kept = club_chain.stored_json(club_chain.setting(db, f"plan {session or 0}") or "[]")
        agreed = [Payment(roster[payer].name, roster[payee].name, *money) for payer, payee, *money in kept]
        host = roster.party(via).name if via else None
    return settle.plan(owed, [line for line in agreed if line.payer != line.payee], host)


def _due(ledger: Ledger, db: Connection, number: int) -> Tally:
    due = owing(sessions.night(ledger, number).tally)
    history = _history(db)
    for currency, square in history.squares.items():
        then = _money_until(ledger, db, number, square.entry)
        due = minus(due, Counter({key: amount for key, amount in then.items() if key[1] == currency}))
    for move in history.since_square():
        if move.session == number:
            due = plus(due, move.effect)
    return owing(due)


def _money_until(ledger: Ledger, db: Connection, number: int, entry: int) -> Tally:
    count = select(func.count()).where(EntryRow.session == number, col(EntryRow.id) <= entry)
    until = db.execute(count).scalar_one()
    if until == journal.session_row(db, number).entries:
        return journal.totals(db, Cast(db, number))
    return replay(sessions.load(ledger, number).entries[:until]).tally if until else Counter()


def night_money(ledger: Ledger, number: int) -> NightMoney:
    with ledger.reading() as db:
        total, due, history = sessions.night(ledger, number).tally, plan(ledger, number), _history(db)
        unpaid = settle.cleared_by(due.payments)
        apart = owing(minus(balances(ledger), unpaid))
        since = (m for m in history.since_square() if not m.session and m.number > history.opened[number])
        return NightMoney(
            due=due,
            settled=bool(owing(total)) and not due.payments,
            paid=tuple(move for move in history.moves if move.session == number and not move.struck),
            unassigned=tuple(move for move in since if move.kind is Kind.PAYMENT and move.effect.keys() & unpaid),
            older=Counter({key: amount for key, amount in apart.items() if (key[0], WATER) in total}),
            holder=players.kitty_holder(ledger),
            latest=number == sessions.last_number(ledger),
        )


def parse_payment(ledger: Ledger, payer: str, payee: str, amount: str, currency: str | None = None) -> Payment:
    """Without a currency, it is the only one in which the payer has a balance, or that the club uses."""
    number, named = split_money(amount)
    with ledger.reading() as db:
        roster = Roster(db)
        payer, payee = roster.party(payer).name, roster.party(payee).name
        used = set(db.execute(select(BalanceRow.currency)).scalars())
        owed = {unit for party, unit in balances(ledger) if party in (payer, payee)}
    unit = parse_currency(currency) if named is None and currency is not None else named
    if unit is None:
        if len(choices := owed or used or {""}) > 1:
            listed = " or ".join(sorted(choice or "none" for choice in choices))
            raise Refusal(f"the books have more than one currency; add {listed} after the amount")
        (unit,) = choices
    return Payment(payer, payee, minor_units(number, unit), unit)


def record(ledger: Ledger, kind: Kind, line: Payment, reason: str = "", session: int | None = None) -> Move:
    """A payment that follows a recent night's plan counts toward that night, unless `session` says otherwise."""
    reason = clean_text(reason, "the note") if kind is Kind.PAYMENT else clean_reason(reason)
    if line.payer == line.payee or line.amount <= 0:
        raise Refusal("this moves no money; name two different parties and an amount above zero")
    with ledger.writing() as db:
        roster = Roster(db)
        if kind in (Kind.PAYMENT, Kind.WRITE_OFF):
            nights = range(sessions.last_number(ledger), 0, -1)[:_RECENT_NIGHTS]
            session = session or next((n for n in nights if settle.follows(plan(ledger, n).payments, line)), None)
            for scope in {0, session or 0}:
                _keep_plan(db, roster, scope, settle.after_paying(plan(ledger, scope).payments, line))
        move = Move(kind, line, reason, len(moves(ledger)) + 1, session=session)
        _add_effect(db, roster, move.effect)
        square = (
            None if in_unit(balances(ledger), line.currency) else db.execute(select(func.max(EntryRow.id))).scalar()
        )
        ids = {"payer": roster.party(line.payer).id, "payee": roster.party(line.payee).id}
        club_chain.record(ledger, kind, **line._asdict() | ids, reason=reason, session=session, square=square)
        return move


def _keep_plan(db: Connection, roster: Roster, scope: int, left: list[Payment]) -> None:
    lines = [(roster.party(payer).id, roster.party(payee).id, *money) for payer, payee, *money in left]
    club_chain.set_setting(db, f"plan {scope}", json.dumps(lines))


def _add_effect(db: Connection, roster: Roster, effect: Tally) -> None:
    journal.add_balances(db, [(roster.party(party).id, unit, amount) for (party, unit), amount in effect.items()])


def pay_night(ledger: Ledger, number: int) -> list[Move]:
    with ledger.writing():
        return [record(ledger, Kind.PAYMENT, line, session=number) for line in plan(ledger, number).payments]


def strike(ledger: Ledger, number: int, reason: str) -> Move:
    with ledger.writing() as db:
        found = moves(ledger)
        if not 1 <= number <= len(found):
            raise Refusal(f"there is no payment {number}; club payments lists them")
        if (move := found[number - 1]).struck:
            raise Refusal(f"payment {number} is already struck; record it again if it did happen")
        if move.line.payer != move.line.payee:  # they may since have been merged
            _add_effect(db, Roster(db), minus(Counter(), move.effect))
        club_chain.record(ledger, "struck", number=number, reason=clean_reason(reason))
        return replace(move, struck=reason)


def statement(ledger: Ledger, name: str) -> tuple[str, list[StatementLine]]:
    """The party's name as the club has it, and each night and payment."""
    with ledger.reading() as db:
        roster = Roster(db)
        party = roster.party(name)
        ids = [player for player in roster.players if roster[player] == party]
        nights = db.execute(
            select(SessionRow.day, SessionRow.number, SessionRow.title, TotalRow.unit)
            .add_columns(func.sum(TotalRow.amount))
            .join(TotalRow)
            .join(CastRow, (col(CastRow.session) == TotalRow.session) & (col(CastRow.name) == TotalRow.name))
            .where(col(CastRow.player).in_(ids), col(TotalRow.unit) != WATER)
            .group_by(col(SessionRow.number), col(TotalRow.unit))
        ).all()
        rows = [(date.fromisoformat(day), f"{title} (session {n})", unit, sum_) for day, n, title, unit, sum_ in nights]
        return party.name, books.statement(party.name, rows, moves(ledger))
