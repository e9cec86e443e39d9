"""Balances across sessions, payments, and plans to settle up."""

import json
from collections import Counter
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from sqlalchemy import Connection, func
from sqlmodel import col, select

from club.domain.money import books, settle
from club.domain.money.amounts import minor_units, parse_currency, split_money
from club.domain.money.books import Kind, Move, NightMoney, StatementLine
from club.domain.money.night_debts import History, Square, share_out
from club.domain.money.settle import Payment, Plan
from club.domain.money.tally import WATER, Tally, in_unit, minus, owing
from club.domain.players.names import clean_reason, clean_text
from club.domain.sessions.session import replay
from club.ledger import club_chain, journal, players, sessions
from club.ledger.roster import Cast, Roster
from club.ledger.store import Ledger
from club.ledger.tables import BalanceRow, CastRow, EntryRow, SessionRow, TotalRow
from engine import Refusal

_RECENT_NIGHTS = 8  # how far back a payment looks for the nights that it pays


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
        return list(_history(db).moves)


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
                Move(Kind(entry["kind"]), line, entry["reason"], len(found) + 1, entry["at"], dict(entry["nights"]))
            )
            if entry["square"] is not None:
                squares.append((line.currency, Square(len(found), entry["square"])))
    return History(found, dict(squares), opened)


def plan(ledger: Ledger, session: int | None = None, via: str | None = None) -> Plan:
    """For the whole club, or for what is still due of one night."""
    with ledger.reading() as db:
        owed = _due(ledger, db, _history(db), session) if session else balances(ledger)
        return _plan(db, owed, session or 0, Roster(db).party(via).name if via else None)


def _plan(db: Connection, owed: Tally, scope: int, via: str | None = None) -> Plan:
    roster, kept = Roster(db), club_chain.stored_json(club_chain.setting(db, f"plan {scope}") or "[]")
    agreed = [Payment(roster[payer].name, roster[payee].name, *money) for payer, payee, *money in kept]
    return settle.plan(owed, [line for line in agreed if line.payer != line.payee], via)


def _due(ledger: Ledger, db: Connection, history: History, number: int) -> Tally:
    money = sessions.night(ledger, number).tally
    for currency, square in history.squares.items():
        then = _money_until(ledger, db, number, square.entry)
        money = minus(money, Counter({key: amount for key, amount in then.items() if key[1] == currency}))
    return history.due(number, money)


def _money_until(ledger: Ledger, db: Connection, number: int, entry: int) -> Tally:
    count = select(func.count()).where(EntryRow.session == number, col(EntryRow.id) <= entry)
    until = db.execute(count).scalar_one()
    if until == journal.session_row(db, number).entries:
        return journal.totals(db, Cast(db, number))
    return replay(sessions.load(ledger, number).entries[:until]).tally if until else Counter()


def night_money(ledger: Ledger, number: int) -> NightMoney:
    with ledger.reading() as db:
        total, history = sessions.night(ledger, number).tally, _history(db)
        due = _due(ledger, db, history, number)
        apart = owing(minus(balances(ledger), due))
        return NightMoney(
            due=_plan(db, due, number),
            settled=bool(owing(total)) and not due,
            paid=history.paid(number),
            unassigned=history.unassigned(number, due),
            older=Counter({key: amount for key, amount in apart.items() if (key[0], WATER) in total}),
            holder=players.kitty_holder(ledger),
            latest=number == sessions.last_number(ledger),
        )


class Slip(NamedTuple):
    """A payment as it was typed. The amount may name the currency too."""

    payer: str
    payee: str
    amount: str
    currency: str | None = None


def parse_payment(ledger: Ledger, slip: Slip) -> Payment:
    """Without a currency, it is the only one in which the two have a balance, or that the club uses."""
    number, named = split_money(slip.amount)
    with ledger.reading() as db:
        payer, payee = (Roster(db).party(name).name for name in slip[:2])
        used = set(db.execute(select(BalanceRow.currency)).scalars())
        owed = {unit for party, unit in balances(ledger) if party in (payer, payee)}
    given = {parse_currency(unit) for unit in (named, slip.currency) if unit is not None}
    if len(choices := given or owed or used or {""}) > 1:
        listed = " or ".join(sorted(choice or "none" for choice in choices))
        raise Refusal(f"this could be in more than one currency; add {listed} after the amount")
    (unit,) = choices
    return Payment(payer, payee, minor_units(number, unit), unit)


def enter(ledger: Ledger, kind: Kind, slip: Slip, reason: str, session: int | None = None) -> Move:
    """An opening balance may name someone who has not played yet."""
    with ledger.writing():
        for name in slip[:2] if kind is Kind.OPENING else ():
            players.join(ledger, name)
        return _record(ledger, kind, parse_payment(ledger, slip), reason, session)


def _record(ledger: Ledger, kind: Kind, line: Payment, reason: str, session: int | None) -> Move:
    reason = clean_text(reason, "the note") if kind is Kind.PAYMENT else clean_reason(reason)
    if line.payer == line.payee or line.amount <= 0:
        raise Refusal("this moves no money; name two different parties and an amount above zero")
    with ledger.writing() as db:
        roster, history, before = Roster(db), _history(db), balances(ledger)
        shares = {}
        if kind in (Kind.PAYMENT, Kind.WRITE_OFF):
            nights = [session] if session else list(history.opened)[-_RECENT_NIGHTS:]
            plans = {night: _plan(db, _due(ledger, db, history, night), night) for night in nights}
            shares = {session: line.amount} if session else share_out(line, plans, before)
            plans[0] = _plan(db, before, 0)
            for scope, amount in (shares | {0: line.amount}).items():
                _keep_plan(db, roster, scope, settle.after_paying(plans[scope].payments, line._replace(amount=amount)))
        move = Move(kind, line, reason, len(history.moves) + 1, nights=shares)
        _add_effect(db, roster, move.effect)
        owing_still = in_unit(balances(ledger), line.currency)
        square = None if owing_still else db.execute(select(func.max(EntryRow.id))).scalar()
        ids = {"payer": roster.party(line.payer).id, "payee": roster.party(line.payee).id}
        club_chain.record(
            ledger, kind, **line._asdict() | ids, reason=reason, nights=list(shares.items()), square=square
        )
        return move


def _keep_plan(db: Connection, roster: Roster, scope: int, left: list[Payment]) -> None:
    lines = [(roster.party(payer).id, roster.party(payee).id, *money) for payer, payee, *money in left]
    club_chain.set_setting(db, f"plan {scope}", json.dumps(lines))


def _add_effect(db: Connection, roster: Roster, effect: Tally) -> None:
    journal.add_balances(db, [(roster.party(party).id, unit, amount) for (party, unit), amount in effect.items()])


def pay_night(ledger: Ledger, number: int, anyway: bool = False) -> list[Move]:
    """Unless `anyway`, it refuses where other payments may already cover some of it."""
    with ledger.writing():
        money = night_money(ledger, number)
        if money.unassigned and not anyway:
            covered = "; ".join(map(str, money.unassigned))
            raise Refusal(f"session {number} may be partly paid ({covered}); record the rest with club pay")
        return [_record(ledger, Kind.PAYMENT, line, "", number) for line in money.due.payments]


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
        live = set(db.execute(select(TotalRow.session, TotalRow.unit).where(TotalRow.amount != 0).distinct()))
        rows = [
            (date.fromisoformat(day), f"{title} (session {n})", unit, sum_)
            for day, n, title, unit, sum_ in nights
            if (n, unit) in live
        ]
        return party.name, books.statement(party.name, rows, moves(ledger))
