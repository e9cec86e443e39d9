"""Shared costs: who laid the money out, who bears it, and for which night."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from club.domain.money import costs
from club.domain.money.amounts import minor_units, split_money
from club.domain.money.books import Legend
from club.domain.money.club_entries import Kind, MoneyMoved, PlanChosen
from club.domain.money.tally import Tally, currencies
from club.domain.money.transactions import Split, by_name
from club.domain.players.names import clean_reason, distinct
from club.ledger import club_chain, evenings, paying, payments, sessions
from club.ledger.roster import Roster
from club.ledger.store import Ledger
from engine import Refusal
from engine.messages import msg


class TypedCost(NamedTuple):
    payer: str
    amount: str  # it may name the currency too
    currency: str | None = None
    sharers: str | None = None  # as `Ann, Ben 2`; None for all who played


def who_played(ledger: Ledger, numbers: Sequence[int]) -> list[str]:
    """At a table that is still open, also those who are seated or waiting."""
    names: list[str] = []
    for number in numbers:
        night = sessions.night(ledger, number)
        names += [name for deal in sessions.load(ledger, number).played for name in deal.players]
        if not (night.ended and night.head.last_deal):
            names += night.seating.everyone
    return list(dict.fromkeys(names))


def likely_night(ledger: Ledger, day: date | None, for_players: bool) -> tuple[int, ...]:
    """For a cost that names no session: the evening of its day, or else the latest.

    A cost that is not `for_players` of a night has the latest only if that was today or yesterday.
    """
    if day:
        return evenings.on_evening(ledger, day)
    numbers, yesterday = evenings.latest(ledger), ledger.now().date() - timedelta(days=1)
    is_recent = any(sessions.night(ledger, number).head.day >= yesterday for number in numbers)
    return numbers if for_players or is_recent else ()


def preview(ledger: Ledger, typed: TypedCost, numbers: Sequence[int] = ()) -> Tally:
    """What `enter` would do to the balances."""
    with ledger.reading() as db:
        return by_name(Legend(Roster(db).players), _entry(ledger, typed, "", numbers, None).postings)


def enter(ledger: Ledger, typed: TypedCost, reason: str, numbers: Sequence[int] = (), day: date | None = None) -> Split:
    """Of several sessions, it counts toward the payer's. `day` is by default that night's, or else today."""
    with ledger.writing() as db:
        payments.refuse_future(ledger, day)
        (cost,) = payments.record(ledger, [_entry(ledger, typed, clean_reason(reason), numbers, day)])
        assert isinstance(cost, Split)
        spans_tables = len(numbers) > 1 and not cost.parts.keys() <= {*who_played(ledger, [cost.session or 0])}
        if spans_tables and club_chain.read_part(db, PlanChosen).chosen.keys().isdisjoint(numbers):
            paying.choose(ledger, paying.Choice(tuple(numbers)))  # or the other tables would not see their part
        return cost


def _entry(ledger: Ledger, typed: TypedCost, reason: str, numbers: Sequence[int], day: date | None) -> MoneyMoved:
    with ledger.reading() as db:
        roster = Roster(db)
    payer, tables = roster.party(typed.payer), {number: who_played(ledger, [number]) for number in numbers}
    if typed.sharers is not None:
        sharers = costs.parse_sharers(typed.sharers, (player.name for player in roster.players.values()))
        distinct(roster.party(name).name for name, _ in sharers)
    elif not (sharers := [(name, 1) for names in tables.values() for name in names]):
        raise Refusal(msg("there is no night whose players could share this; say who it is for, or give its session"))
    shares = {roster.party(name).id: count for name, count in sharers}
    if shares.keys() == {payer.id}:
        raise Refusal(
            msg("this moves no money, since {name} would bear all of it; name who shares it", name=payer.name)
        )
    nights = [sessions.night(ledger, number) for number in numbers]
    stakes = {night.head.terms.stake.currency for night in nights if night.head.terms.stake}
    stakes.update(currency for night in nights for currency in currencies(night.tally))
    number, named = split_money(typed.amount)
    currency = payments.choose_currency(ledger, [named, typed.currency], stakes)
    if not (amount := minor_units(number, currency)):
        raise Refusal(msg("this moves no money; give an amount above zero"))
    postings, today = costs.split(payer.id, amount, currency, shares), ledger.now().date()
    if not nights:
        return MoneyMoved(postings, Kind.COST, day or today, reason, {})
    night = next((night for night in nights if payer.name in tables[night.number]), nights[0])
    return MoneyMoved(postings, Kind.COST, day or min(night.head.day, today), reason, {night.number: amount})
