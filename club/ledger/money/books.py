"""Reading the books: balances, who pays whom with each bill, statements, and the kitty."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

from sqlalchemy import Connection, Row
from sqlmodel import col, select

from club.domain.books import bills
from club.domain.books.books import Books, MoneyEntry, SessionFacts
from club.domain.books.club_entries import Kind
from club.domain.books.kitty import CashBox, cash_lines
from club.domain.books.parties import Parties
from club.domain.books.settlement import Settlement
from club.domain.books.statements import Statement, StatementLine, statement_lines
from club.domain.books.transactions import Split, Transaction
from club.domain.dates import evening_of
from club.domain.money.tally import WATER, Tally
from club.ledger.balances.accounts import PLAYER_TOTALS, Accounts, session_money
from club.ledger.chains import money_entries
from club.ledger.chains.roster import Roster
from club.ledger.sessions import evenings, sessions
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import SessionPlayerRow, SessionRow, TotalRow
from engine import KITTY
from engine.wording.messages import msg

LATEST = 50  # payments and costs that the books read at first


@dataclass(frozen=True)
class ClubMoney:
    """What the books show first: the balances, the plan, and the latest money entries."""

    balances: Tally
    settlement: Settlement  # the whole plan, the bills for the latest evening, and what was recorded as paid today
    latest: list[Transaction | Split]  # newest first, struck ones too
    has_kitty: bool


def balances(ledger: Ledger) -> Tally:
    """Returns the balances that are not zero, by currency and then from the top. Positive is owed to that party."""
    with ledger.reading() as db:
        return Accounts(db).balances


def parties(ledger: Ledger) -> Parties:
    """Returns who shares a purse, and who holds the kitty."""
    with ledger.reading() as db:
        return Accounts(db).parties


def has_kitty(ledger: Ledger) -> bool:
    """Whether the kitty has ever had money."""
    with ledger.reading() as db:
        return Accounts(db).has_kitty


def transactions(ledger: Ledger) -> list[Transaction | Split]:
    """Returns every money entry as users see it, oldest first, struck or not."""
    with ledger.reading() as db:
        return money_entries.described(db, Roster(db), money_entries.every(db))


def whole_plan(accounts: Accounts) -> Settlement:
    """Returns the club's plan without bills or payments, which is quick to read."""
    playing = [number for number, table in accounts.plan.tables.items() if table.lines]
    return Settlement(accounts.parties, accounts.plan.shown, playing=playing)


def club_money(ledger: Ledger, latest: int = LATEST) -> ClubMoney:
    """Returns the balances and the plan, with so many of the latest money entries."""
    with ledger.reading() as db:
        accounts = Accounts(db)
        last = money_entries.count(db)
        entries = money_entries.described(db, accounts.roster, money_entries.numbered(db, last - latest + 1, last))
        today = evening_of(ledger.now())
        recorded = [it for it in entries if evening_of(datetime.fromisoformat(it.entered)) == today]
        whole = replace(_evening(ledger, accounts, evenings.latest(ledger)), paid=_payments(recorded))
        return ClubMoney(accounts.balances, whole, entries[::-1], accounts.has_kitty)


def settlement(ledger: Ledger, numbers: Sequence[int], players: Sequence[str] | None = None) -> Settlement:
    """Returns the lines and bills of those sessions' players, or of `players`, for those sessions' evenings."""
    with ledger.reading() as db:
        accounts = Accounts(db)
        whole = _evening(ledger, accounts, numbers)
        players = players_of(ledger, numbers) if players is None else players
        theirs = set(map(accounts.parties.of, players))
        pooled = {number: {party for party, _ in money} for number, money in accounts.playing.items()}
        return replace(
            whole.of(players),
            splits=[it for it in whole.splits if it.session in numbers or _is_shared_by(it, players)],
            playing=[number for number in whole.playing if theirs & pooled[number]],
        )


def players_of(ledger: Ledger, numbers: Sequence[int]) -> list[str]:
    """Returns all who played or sat in those sessions."""
    with ledger.reading():
        tables = [sessions.by_number(ledger, number) for number in numbers]
        names = evenings.leavers(ledger, numbers)
    for table in tables:
        names += [*table.seating.everyone, *(party for party, _ in table.tally)]
    return [name for name in dict.fromkeys(names) if name != KITTY]


def evening_books(ledger: Ledger, numbers: Sequence[int]) -> Books:
    """Returns the money entries of those sessions' players, struck or not, from that evening until the next."""
    with ledger.reading() as db:
        span = evenings.span(ledger, numbers)
        names = set(players_of(ledger, numbers))
        ids = {number: SessionFacts(sessions.by_number(ledger, number).id) for number in numbers}
        books = Books(Roster(db).players, money_entries.struck(db), sessions=ids)
        next_day = evenings.day_after(ledger, span)
        for entry in money_entries.from_evening_on(db, min(span.days), min(span.sessions)):
            moved = entry.money
            is_theirs = moved.kind is not Kind.RESULT and any(books.name(it.party) in names for it in moved.postings)
            is_since = not moved.sessions and span.is_followed_by(entry) and moved.day < next_day
            if not ids.keys().isdisjoint(moved.sessions) or (is_theirs and (span.has(entry) or is_since)):
                books.moves.append(entry)
        return books


def _is_shared_by(split: Split, players: Sequence[str]) -> bool:
    return split.kind is not Kind.RESULT and any(party in players for party, _ in split.effect)


def _evening(ledger: Ledger, accounts: Accounts, numbers: Sequence[int]) -> Settlement:
    """Returns the whole plan, with everyone's bill for the evenings of those sessions."""
    if not numbers:
        return replace(whole_plan(accounts), bills=bills.bills(accounts.balances, ()))
    span = evenings.span(ledger, numbers)
    stored = money_entries.from_evening_on(accounts.db, min(span.days), min(span.sessions | span.later))
    found = money_entries.with_their_nights(accounts.db, stored)
    entries = _standing(accounts, [entry for entry in found if span.has(entry)])
    since = _standing(accounts, [entry for entry in found if span.is_followed_by(entry)])
    pooled = accounts.parties.pooled
    moved = [(bills.term_of(entry), pooled(entry.effect)) for entry in entries]
    moved += [(bills.SINCE, pooled(entry.effect)) for entry in since if entry.kind is not Kind.OPENING]
    for number, money in session_money(accounts.db, sorted(span.sessions | span.later)).items():
        if number in span.sessions:
            moved.append((bills.PLAY if number in numbers else bills.OTHER_TABLES, accounts.pooled(money)))
        else:
            moved.append((bills.SINCE, accounts.pooled(money)))
    return replace(
        whole_plan(accounts),
        bills=bills.bills(accounts.balances, moved),
        paid=_payments(entries),
        splits=[entry for entry in entries if isinstance(entry, Split)],
    )


def _standing(accounts: Accounts, entries: Sequence[MoneyEntry]) -> list[Transaction | Split]:
    return [entry for entry in money_entries.described(accounts.db, accounts.roster, entries) if not entry.struck]


def _payments(entries: Sequence[Transaction | Split]) -> list[Transaction]:
    return [entry for entry in entries if isinstance(entry, Transaction) and entry.kind.pays_off and not entry.struck]


def statement(ledger: Ledger, name: str) -> Statement:
    """Returns all that has moved one party's balance, with their lines of the plan."""
    with ledger.reading() as db:
        accounts = Accounts(db)
        party = accounts.parties.of(accounts.roster.party(name).name)
        members = accounts.parties.members(party)
        rows = _session_totals(db, accounts.roster, members)
        last_evening = evenings.tonight(ledger, rows[-1].session) if rows else ()
        lines = statement_lines(members, _session_lines(db, accounts.roster, rows), transactions(ledger))
        return Statement(party, lines, settlement(ledger, last_evening, [party]))


def _session_totals(db: Connection, roster: Roster, names: Sequence[str]) -> Sequence[Row[Any]]:
    """Returns those players' money in each session, with its day and title, oldest first."""
    ids = [player for player in roster.players if roster[player].name in names]
    return db.execute(
        PLAYER_TOTALS.add_columns(col(SessionRow.day), col(SessionRow.title))
        .join(SessionRow, col(SessionRow.number) == TotalRow.session)
        .where(col(SessionPlayerRow.player).in_(ids), col(TotalRow.unit) != WATER)
        .order_by(col(SessionRow.day), col(SessionRow.number))
    ).all()


def _session_lines(db: Connection, roster: Roster, totals: Sequence[Row[Any]]) -> list[StatementLine]:
    in_use = set(db.execute(select(TotalRow.session, TotalRow.unit).where(TotalRow.amount != 0).distinct()))
    lines: dict[tuple[int, str, str], StatementLine] = {}
    for total in totals:
        number, unit = total.session, total.unit
        if (number, unit) in in_use:  # and not a currency that was corrected away
            name = roster[total.player].name
            key = number, name, unit
            so_far = lines[key].amount if key in lines else 0  # two names that were merged
            what = msg("{title} (session {n})", title=total.title, n=number)
            lines[key] = StatementLine(date.fromisoformat(total.day), what, unit, so_far + total.amount, name)
    return list(lines.values())


def cash_box(ledger: Ledger) -> CashBox:
    """Returns the cash that has gone in and out of the kitty, with its lines of the plan."""
    with ledger.reading() as db:
        accounts = Accounts(db)
        entries = money_entries.described(db, accounts.roster, money_entries.of_the_kitty(db))
        return CashBox(cash_lines(entries), whole_plan(accounts).of([KITTY]))
