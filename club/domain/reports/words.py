"""The English for entries, terms and totals. That for hands and transfers is in `engine.words`."""

from collections.abc import Iterable, Mapping
from itertools import groupby

from club.domain.money.amounts import format_money
from club.domain.reports.standings import FEATS, Standing
from club.domain.sessions import entries as e
from club.domain.sessions.session import Record, Session, deal_number
from engine.rules_toml import toml_value
from engine.words import signed, tell_events


def tell_water(water: Mapping[str, int]) -> str:
    return ", ".join(f"{party} {signed(amount)}" for party, amount in water.items())


def tell_change(change: e.Change) -> str:
    match change:
        case e.Opened(title, day, terms):
            return f"opened as {title}, {day}, {terms}"
        case e.Retitled(title, day):
            return f"title and date set to {title}, {day}"
        case e.TermsSet(terms):
            return f"from here on: {terms}"
        case e.Adjusted(water, stake, corrects) if corrects:
            return f"an adjustment corrected by {tell_water(water)}, at {stake or 'no stake'}"
        case e.Adjusted(water):
            return f"adjusted {tell_water(water)}"
    return f"deal {deal_number(change)} {type(change).__name__.lower()}"


def tell_entry(entry: e.Entry) -> str:
    return tell_change(entry.change) + (f": {entry.reason}" if entry.reason else "")


def tell_when(at: str) -> str:
    """The scorer's own clock, wherever it is read."""
    return at[:16].replace("T", " ")


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tell_deals(numbers: list[int]) -> str:
    """`deal 3`, or `deals 1-4, 7`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    told = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"{'deal' if len(numbers) == 1 else 'deals'} {told}"


def tell_corrections(entries: Iterable[e.Entry]) -> list[str]:
    """One correction to a range of deals is one line."""
    lines = []
    for (reason, _, kind), group in groupby(entries, lambda entry: (entry.reason, entry.at, type(entry.change))):
        changes = [entry.change for entry in group]
        numbers = sorted(set(filter(None, map(deal_number, changes))))
        told = [f"{tell_deals(numbers)} {kind.__name__.lower()}"] if numbers else map(tell_change, changes)
        lines += [line + (f": {reason}" if reason else "") for line in told]
    return lines


def tell_disputes(session: Session) -> list[str]:
    return [
        f"deal {number}: {record.dispute}" for number, record in session.records.items() if record.dispute is not None
    ]


def tell_terms(terms: e.Terms) -> str:
    changes = "; ".join(f"{key} = {toml_value(value)}" for key, value in terms.rules.changes.items())
    return f"{terms} ({terms.rules.based_on} with {changes})" if changes else str(terms)


def tell_money(money: Mapping[str, int]) -> str:
    return ", ".join(format_money(amount, currency, sign=True) for currency, amount in money.items())


def tell_total(water: int, money: Mapping[str, int]) -> str:
    return signed(water) + (f" ({tell_money(money)})" if money else "")


def tell_feats(standing: Standing) -> str:
    return ", ".join(count(standing.feats[feat], feat) for feat in FEATS if standing.feats[feat])


def highlights(record: Record) -> list[str]:
    """What a deal is remembered for, and any doubt about it."""
    deal = record.deal
    if not deal:
        return ["undone" if record.undone else "void"]
    doubts = ["unverified"] * deal.unverified + ["disputed"] * (record.dispute is not None)
    changes = {type(entry.change).__name__.lower() for entry in record.history if isinstance(entry.change, e.Amended)}
    return [*doubts, *sorted(changes), *tell_events(deal.events)]
