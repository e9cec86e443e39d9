"""Reading the books: balances, who pays whom with each bill, statements, and the kitty."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime

from sqlmodel import col, select

from club.domain.books import bills
from club.domain.books.books import Books, SessionFacts
from club.domain.books.club_entries import Kind
from club.domain.books.kitty import CashBox, cash_lines
from club.domain.books.parties import Parties
from club.domain.books.settlement import Settlement
from club.domain.books.statements import Statement, StatementLine, statement_lines
from club.domain.books.transactions import Split, Transaction
from club.domain.money.tally import WATER, Tally
from club.ledger.balances.accounts import Accounts, session_money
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
    """The books at a glance."""

    balances: Tally
    settlement: Settlement  # the whole plan, the bills for the latest evening, and what was recorded as paid today
    latest: list[Transaction | Split]  # newest first, struck ones too
    has_kitty: bool


def balances(ledger: Ledger) -> Tally:
    """Those that are not zero, by currency and then from the top. Positive is owed to that party."""
    with ledger.reading() as db:
        return Accounts(db).balances


def parties(ledger: Ledger) -> Parties:
    with ledger.reading() as db:
        return Accounts(db).parties


def has_kitty(ledger: Ledger) -> bool:
    with ledger.reading() as db:
        return Accounts(db).has_kitty


def transactions(ledger: Ledger) -> list[Transaction | Split]:
    """Struck ones too."""
    with ledger.reading() as db:
        return money_entries.in_words(db, Roster(db), money_entries.every(db))


def whole_plan(accounts: Accounts) -> Settlement:
    """Its lines alone, which is quick to read."""
    playing = [number for number, table in accounts.plan.tables.items() if table.lines]
    return Settlement(accounts.parties, accounts.plan.shown, playing=playing)


def club_money(ledger: Ledger, latest: int = LATEST) -> ClubMoney:
    """With so many of the latest payments and costs."""
    with ledger.reading() as db:
        accounts, last = Accounts(db), money_entries.count(db)
        entries = money_entries.in_words(db, accounts.roster, money_entries.numbered(db, last - latest + 1, last))
        today = evenings.evening_of(ledger.now())
        recorded = [it for it in entries if evenings.evening_of(datetime.fromisoformat(it.entered)) == today]
        whole = replace(_evening(ledger, accounts, evenings.latest(ledger)), paid=_payments(recorded))
        return ClubMoney(accounts.balances, whole, entries[::-1], accounts.has_kitty)


def settlement(ledger: Ledger, numbers: Sequence[int], players: Sequence[str] | None = None) -> Settlement:
    """The lines and bills of those sessions' players, or of `players`, for the evenings of those sessions."""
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
    """All who played or sat in those sessions."""
    with ledger.reading():
        tables, names = [sessions.by_number(ledger, number) for number in numbers], evenings.leavers(ledger, numbers)
    for table in tables:
        names += [*table.seating.everyone, *(party for party, _ in table.tally)]
    return [name for name in dict.fromkeys(names) if name != KITTY]


def evening_books(ledger: Ledger, numbers: Sequence[int]) -> Books:
    """Those players' costs and payments, struck ones too, from that evening until the next."""
    with ledger.reading() as db:
        span, names = evenings.span(ledger, numbers), set(players_of(ledger, numbers))
        ids = {number: SessionFacts(sessions.by_number(ledger, number).id) for number in numbers}
        books, next_day = (
            Books(Roster(db).players, money_entries.struck(db), sessions=ids),
            evenings.day_after(ledger, span),
        )
        for move in money_entries.from_evening_on(db, min(span.days), min(span.sessions)):
            moved = move.money
            is_theirs = moved.kind is not Kind.RESULT and any(books.name(it.party) in names for it in moved.postings)
            is_since = not moved.sessions and span.is_followed_by(move) and moved.day < next_day
            if not ids.keys().isdisjoint(moved.sessions) or (is_theirs and (span.has(move) or is_since)):
                books.moves.append(move)
        return books


def _is_shared_by(split: Split, players: Sequence[str]) -> bool:
    return split.kind is not Kind.RESULT and any(party in players for party, _ in split.effect)


def _evening(ledger: Ledger, accounts: Accounts, numbers: Sequence[int]) -> Settlement:
    """The whole plan, with everyone's bill for the evenings of those sessions."""
    db, pooled = accounts.db, accounts.parties.pooled
    if not numbers:
        return replace(whole_plan(accounts), bills=bills.bills(accounts.balances, ()))
    span = evenings.span(ledger, numbers)
    found = money_entries.from_evening_on(db, min(span.days), min(span.sessions))
    own = [move for move in found if span.has(move)]
    later = [move for move in found if span.is_followed_by(move)]
    entries = [entry for entry in money_entries.in_words(db, accounts.roster, own) if not entry.struck]
    since = [entry for entry in money_entries.in_words(db, accounts.roster, later) if not entry.struck] if later else []
    moved = [(bills.term_of(entry), pooled(entry.effect)) for entry in entries]
    moved += [(bills.SINCE, pooled(entry.effect)) for entry in since if entry.kind is not Kind.OPENING]
    for number, money in session_money(db, col(SessionRow.day) >= min(span.days).isoformat()).items():
        if number in span.sessions:
            moved.append((bills.PLAY if number in numbers else bills.OTHER_TABLES, accounts.pooled(money)))
        elif number in span.later:
            moved.append((bills.SINCE, accounts.pooled(money)))
    return replace(
        whole_plan(accounts),
        bills=bills.bills(accounts.balances, moved),
        paid=_payments(entries),
        splits=[entry for entry in entries if isinstance(entry, Split)],
    )


def _payments(entries: Sequence[Transaction | Split]) -> list[Transaction]:
    return [entry for entry in entries if isinstance(entry, Transaction) and entry.kind.pays_off and not entry.struck]


def statement(ledger: Ledger, name: str) -> Statement:
    with ledger.reading() as db:
        accounts = Accounts(db)
        roster, party = accounts.roster, accounts.parties.of(accounts.roster.party(name).name)
        members = accounts.parties.members(party)
        ids = [player for player in roster.players if roster[player].name in members]
        rows = db.execute(
            select(SessionRow.day, SessionRow.number, SessionRow.title, SessionPlayerRow.player)
            .add_columns(col(TotalRow.unit), col(TotalRow.amount))
            .select_from(SessionRow)
            .join(TotalRow)
            .join(
                SessionPlayerRow,
                (col(SessionPlayerRow.session) == TotalRow.session) & (col(SessionPlayerRow.name) == TotalRow.name),
            )
            .where(col(SessionPlayerRow.player).in_(ids), col(TotalRow.unit) != WATER)
            .order_by(col(SessionRow.day), col(SessionRow.number))
        ).all()
        live = set(db.execute(select(TotalRow.session, TotalRow.unit).where(TotalRow.amount != 0).distinct()))
        nights: dict[tuple[int, str, str], StatementLine] = {}
        for day, number, title, player, unit, amount in rows:
            if (number, unit) in live:  # and not a currency that was corrected away
                key, what = (number, roster[player].name, unit), msg("{title} (session {n})", title=title, n=number)
                so_far = nights[key].amount if key in nights else 0  # two names that were merged
                nights[key] = StatementLine(date.fromisoformat(day), what, unit, so_far + amount, key[1])
        last_evening = evenings.tonight(ledger, rows[-1].number) if rows else ()
        lines = statement_lines(members, nights.values(), transactions(ledger))
        return Statement(party, lines, settlement(ledger, last_evening, [party]))


def cash_box(ledger: Ledger) -> CashBox:
    with ledger.reading() as db:
        accounts = Accounts(db)
        entries = money_entries.in_words(db, accounts.roster, money_entries.of_the_kitty(db))
        return CashBox(cash_lines(entries), whole_plan(accounts).of([KITTY]))
