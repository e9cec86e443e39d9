"""Stores the plan around each write that could change it. In between, it is drawn from the last stored one."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from club.domain.books.club_entries import EndedSet, Left, PlanStored
from club.domain.money import settle
from club.domain.money.plan import OpenTable, after_paying, drawn, in_place_of_all, with_lines_fixed
from club.domain.money.settle import Lines, Payment
from club.domain.money.tally import owing
from club.ledger.balances.accounts import Accounts, session_money
from club.ledger.chains import club_chain, money_entries
from club.ledger.store.ledger import Ledger


def store(ledger: Ledger, only_if_begun: bool = False) -> None:
    """Stores the plan as it is shown.

    With `only_if_begun`, a club that has never stored one stays so: all the old debts that it enters are then netted.
    """
    with ledger.writing() as db:
        accounts = Accounts(db)
        if accounts.last_stored or not only_if_begun:
            accounts.store(ledger, accounts.plan)


@contextmanager
def netting(ledger: Ledger) -> Iterator[None]:
    """Wraps a write that moves money, so that it changes only the lines of those whom it concerns."""
    with ledger.writing():
        store(ledger, only_if_begun=True)
        yield
        store(ledger, only_if_begun=True)


@contextmanager
def regrouping(ledger: Ledger) -> Iterator[None]:
    """Wraps a write that changes who is which party. Lines paid before it are settled under the old parties."""
    with ledger.writing() as db:
        if (before := Accounts(db)).last_stored:
            before.store(ledger, before.plan, even_if_unchanged=True)
        yield
        store(ledger, only_if_begun=True)


@contextmanager
def adding(ledger: Ledger, lines: Sequence[Payment]) -> Iterator[None]:
    """Wraps a write of debts that become lines as they are. Dues do, since each is between a member and the kitty."""
    with ledger.writing() as db:
        before = Accounts(db)
        plan = before.plan if before.last_stored else None
        yield
        if plan is not None:
            pooled = map(before.parties.pooled_line, lines)
            before.store(ledger, replace(plan, lines=settle.netted([*plan.lines, *pooled])))


@contextmanager
def striking(ledger: Ledger, number: int) -> Iterator[None]:
    """Wraps the strike of a money entry. If that entry alone redrew the plan, the lines from before it come back."""
    with netting(ledger), ledger.writing() as db:
        place = money_entries.place_of(db, number)
        redrawings = len(club_chain.entries_of(db, [PlanStored], after=place))
        yield
        earlier = Accounts(db, stored_before=place)
        if redrawings == 1 and earlier.last_stored and earlier.plan.lines == earlier.stored.lines:
            Accounts(db).store(ledger, earlier.plan)


@contextmanager
def reopening(ledger: Ledger, session: int) -> Iterator[None]:
    """Wraps the reopening of a session. Lines that were stored for it stay, and only new deals are drawn apart."""
    with ledger.writing() as db:
        before = Accounts(db)
        is_stored = False  # whether a plan was stored after the session ended
        if before.last_stored:
            since = club_chain.entries_of(db, [EndedSet], after=before.last_stored.place).values()
            is_stored = all(entry.change != EndedSet(session, ended=True) for entry in since)
        if is_stored and (money := session_money(db, [session]).get(session)):
            table = OpenTable(owing(before.pooled(money)))
            before.store(ledger, replace(before.plan, tables={**before.plan.tables, session: table}))
        yield
        store(ledger)


@contextmanager
def paying(ledger: Ledger, before: Accounts, payments: Sequence[Payment]) -> Iterator[None]:
    """Wraps the recording of payments. Whoever is brought to zero by one that is no line loses all their lines."""
    plan = with_lines_fixed(before.plan, {payment.payer for payment in payments})
    before.store(ledger, plan)
    yield
    if strays := [payment for payment in payments if after_paying(plan.lines, payment) is None]:
        after = Accounts(before.db)
        at_zero = {
            (party, stray.currency) for stray in strays for party in (stray.payer, stray.payee)
        } - after.balances.keys()
        plan = with_lines_fixed(after.stored, {party for party, _ in at_zero})
        after.store(ledger, drawn(plan, after.balances, after.playing, at_zero))


def record_leavers(ledger: Ledger, session: int, players: Collection[str]) -> None:
    """Records that players went home, and draws lines that they can pay now.

    Their money at open tables is netted with the evening's costs and their older lines.
    """
    with ledger.writing() as db:
        now = Accounts(db)
        for player in players:
            club_chain.record(ledger, Left(session, now.roster.person(player).id))
        tables = with_lines_fixed(now.plan, set(map(now.parties.of, players))).tables
        now.store(ledger, drawn(replace(now.stored, tables=tables), now.balances, now.playing))


def fresh_plan(accounts: Accounts, via: str | None = None) -> Lines:
    """Returns a fresh plan for the whole club, whatever is stored: the fewest payments, or all through a host."""
    if via is None:
        return settle.fewest(accounts.balances)
    return settle.through(accounts.parties.of(accounts.roster.party(via).name), accounts.balances)


def store_fresh_plan(ledger: Ledger, via: str | None = None) -> None:
    """Stores the plan that `fresh_plan` gives, in place of every line."""
    with ledger.writing() as db:
        accounts = Accounts(db)
        accounts.store(ledger, in_place_of_all(fresh_plan(accounts, via), accounts.playing))
