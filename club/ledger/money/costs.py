"""Shared costs: who laid the money out, who bears it, and in which session. Dues are a cost owed to the kitty."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import replace
from datetime import date, timedelta
from typing import NamedTuple, TypeVar

from club.domain.books import costs
from club.domain.books.books import PlayersAndStrikes
from club.domain.books.club_entries import Kind, MoneyMoved, Posting
from club.domain.books.transactions import Split, by_name
from club.domain.money.amounts import minor_units, split_money
from club.domain.money.settle import Payment
from club.domain.money.tally import Tally, currencies
from club.domain.players.names import clean_reason, distinct, parse_names
from club.domain.players.player import KITTY_ID
from club.ledger.balances import plans
from club.ledger.balances.accounts import Accounts
from club.ledger.chains import money_entries
from club.ledger.chains.roster import Roster
from club.ledger.money import payments
from club.ledger.sessions import evenings, sessions
from club.ledger.store.ledger import Ledger
from engine import KITTY, Refusal
from engine.wording.messages import msg

T = TypeVar("T")


class TypedCost(NamedTuple):
    """A cost as the user typed it."""

    payer: str
    amount: str  # it may name the currency too
    currency: str | None = None
    sharers: str | None = None  # as `Ann, Ben 2` or `Ann=13, Ben=32.50`; None for all who played and have not left


def who_played(ledger: Ledger, numbers: Sequence[int]) -> list[str]:
    """Returns those sessions' players. A table that is open or has no deals adds those seated or waiting."""
    names: list[str] = []
    for number in numbers:
        session = sessions.by_number(ledger, number)
        names += [name for deal in sessions.load(ledger, number).played for name in deal.players]
        if not (session.ended and session.head.last_deal):
            names += session.seating.everyone
    return list(dict.fromkeys(names))


def likely_evening(ledger: Ledger, day: date | None, for_players: bool) -> tuple[int, ...]:
    """Returns the sessions for a cost that names none: the evening of its day, or else the latest.

    A cost that is not `for_players` of an evening has the latest only if that was today or yesterday.
    """
    if day:
        return evenings.on_evening(ledger, day)
    numbers = evenings.latest(ledger)
    yesterday = ledger.now().date() - timedelta(days=1)
    is_recent = any(sessions.by_number(ledger, number).head.day >= yesterday for number in numbers)
    return numbers if for_players or is_recent else ()


def preview(ledger: Ledger, typed: TypedCost, numbers: Sequence[int] = ()) -> Tally:
    """Returns what `enter` would do to each player's money."""
    with ledger.reading() as db:
        accounts = Accounts(db)
        cost = _cost(ledger, accounts, typed, numbers, None)
        return by_name(PlayersAndStrikes(accounts.roster.players), cost.postings)


def enter(ledger: Ledger, typed: TypedCost, reason: str, numbers: Sequence[int] = (), day: date | None = None) -> Split:
    """Records a cost, labelled with the payer's session among `numbers`.

    `day` is by default that session's, or else today.
    """
    with ledger.writing() as db:
        payments.refuse_future(ledger, day)
        accounts = Accounts(db)
        cost = replace(_cost(ledger, accounts, typed, numbers, day), reason=clean_reason(reason))
        # While its evening is being played it waits, to be netted with the play.
        waits = any(not sessions.by_number(ledger, number).ended for number in numbers)
        with nullcontext() if waits else plans.netting(ledger):
            (made,) = money_entries.add(ledger, accounts.roster, [cost])
        assert isinstance(made, Split)
        return made


def _cost(ledger: Ledger, accounts: Accounts, typed: TypedCost, numbers: Sequence[int], day: date | None) -> MoneyMoved:
    payer = accounts.roster.party(typed.payer)
    players_at = {number: who_played(ledger, [number]) for number in numbers}
    tables = [sessions.by_number(ledger, number) for number in numbers]
    stakes = {session.head.terms.stake.currency for session in tables if session.head.terms.stake}
    stakes.update(currency for session in tables for currency in currencies(session.tally))
    amount, currency = _money(accounts, typed.amount, typed.currency, stakes)
    if typed.sharers is not None:
        postings = _as_typed(accounts.roster, payer.id, amount, currency, typed.sharers)
    elif present := {name for names in players_at.values() for name in names} - {*evenings.leavers(ledger, numbers)}:
        postings = costs.split(payer.id, amount, currency, {accounts.roster.party(name).id: 1 for name in present})
    else:
        raise Refusal(msg("there is no night whose players could share this; say who it is for, or give its session"))
    if {posting.party for posting in postings} == {payer.id}:
        raise Refusal(
            msg("this moves no money, since {name} would bear all of it; name who shares it", name=payer.name)
        )
    today = ledger.now().date()
    if not tables:
        return MoneyMoved(postings, Kind.COST, day or today, "")
    tables.sort(key=lambda it: it.ended and not it.head.last_deal)  # last, one that may have been a mistake
    session = next((session for session in tables if payer.name in players_at[session.number]), tables[0])
    return MoneyMoved(postings, Kind.COST, day or min(session.head.day, today), "", (session.number,))


def _money(accounts: Accounts, typed: str, typed_currency: str | None, likely: Iterable[str] = ()) -> tuple[int, str]:
    number, named = split_money(typed)
    currency = payments.choose_currency(accounts, [named, typed_currency], likely)
    if not (amount := minor_units(number, currency)):
        raise Refusal(msg("this moves no money; give an amount above zero"))
    return amount, currency


def _as_typed(roster: Roster, payer: int, amount: int, currency: str, sharers: str) -> tuple[Posting, ...]:
    known = [player.name for player in roster.players.values()]
    if exact := costs.parse_exact(sharers, known):
        return costs.exact_split(payer, amount, currency, _by_id(roster, exact))
    return costs.split(payer, amount, currency, _by_id(roster, costs.parse_sharers(sharers, known)))


def _by_id(roster: Roster, named: Sequence[tuple[str, T]]) -> dict[int, T]:
    for name, count in Counter(roster.party(name).name for name, _ in named).items():
        if count > 1:
            raise Refusal(msg("{name} is here twice; name each once", name=name))
    return {roster.party(name).id: value for name, value in named}


def preview_dues(ledger: Ledger, amount: str, currency: str | None, names: str) -> list[Payment]:
    """Returns what each of those players would owe the kitty. `all` is every player who has not retired."""
    with ledger.reading() as db:
        accounts = Accounts(db)
        roster = accounts.roster
        each, unit = _money(accounts, amount, currency)
    if costs.is_everyone(names, (player.name for player in roster.people)):
        players = [player for player in roster.people if not player.retired]
    else:
        players = list(map(roster.person, parse_names(names)))
    if not distinct(player.name for player in players):
        raise Refusal(msg("nobody owes these dues; name them, as Ann, Ben, or write all"))
    return [Payment(player.name, KITTY, each, unit) for player in players]


def enter_dues(
    ledger: Ledger, amount: str, currency: str | None, names: str, reason: str, day: date | None = None
) -> Split:
    """Records that each of those players owes the kitty the amount."""
    with ledger.writing() as db:
        payments.refuse_future(ledger, day)
        lines, roster = preview_dues(ledger, amount, currency, names), Roster(db)
        shares = {roster.party(line.payer).id: 1 for line in lines}
        postings = costs.split(KITTY_ID, lines[0].amount * len(lines), lines[0].currency, shares)
        dues = MoneyMoved(postings, Kind.DUES, day or ledger.now().date(), clean_reason(reason))
        with plans.adding(ledger, lines):
            (made,) = money_entries.add(ledger, roster, [dues])
        assert isinstance(made, Split)
        return made
