"""One night, summed up once for the screen and for every export."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from club.domain.books import NightMoney, tell_payment
from club.domain.corrections import corrections_in, tell_change
from club.domain.entries import Amended, Entry, Terms
from club.domain.money import format_money
from club.domain.review import Review, tell_review
from club.domain.session import Record, Session, deal_number
from club.domain.standings import FEATS, Standing, standings
from club.domain.tally import WATER, money_of
from engine import KITTY
from engine.rules_toml import toml_value
from engine.words import signed, tell_events


@dataclass(frozen=True)
class Summary:
    session: Session
    money: NightMoney
    review: Review | None = None

    @cached_property
    def standings(self) -> list[Standing]:
        return standings([self.session], by_deal=True)

    @property
    def subtitle(self) -> str:
        return f"{self.session.head.day} · {count(len(self.session.played), 'deal')}"

    @property
    def kitty(self) -> str:
        """Empty when it had no part."""
        total = self.session.tally
        return tell_total(total[KITTY, WATER], money_of(total, KITTY)) if total[KITTY, WATER] else ""

    @cached_property
    def sections(self) -> dict[str, list[str]]:
        """All that follows the standings, by heading. A heading with nothing under it is left out."""
        session, money = self.session, self.money
        due = [tell_payment(payment, money.holder) for payment in money.due.payments]
        unverified = [record.number for record in session.deals if record.deal and record.deal.unverified]
        sections = {
            "To pay for this night": due or (["All paid."] if money.settled else []),
            "Paid": [str(move) for move in money.paid],
            "Also paid since, and not counted toward this night": [str(move) for move in money.unassigned],
            "Older balances" if money.latest else "Balances from other nights": [
                f"{party} {format_money(n, unit, sign=True)}" for (party, unit), n in money.older.items()
            ],
            "Biggest deal": self._biggest(),
            "Open disputes": tell_disputes(session),
            "Corrections": tell_corrections(corrections_in(session.entries)),
            "Unverified": [f"{tell_deals(unverified)}: water typed without cards"] if unverified else [],
            "Review": tell_review(self.review) if self.review else [],
            "Rules": self._terms(),
        }
        return {heading: lines for heading, lines in sections.items() if lines}

    def _biggest(self) -> list[str]:
        wins = (
            (water, -record.number, name)
            for record in self.session.deals
            for name, water in record.water.items()
            if name != KITTY and water > 0
        )
        if not (best := max(wins, default=None)):
            return []
        record = self.session.records[-best[1]]
        told = highlights(record)
        return [f"deal {record.number}: {best[2]} {signed(best[0])}" + (f" ({', '.join(told)})" if told else "")]

    def _terms(self) -> list[str]:
        live = [record for record in self.session.deals if record.deal]
        spans = [(terms, [r.number for r in group]) for terms, group in groupby(live, lambda r: r.terms)]
        if len(spans) < 2:
            return [tell_terms(spans[0][0] if spans else self.session.head.terms)]
        return [f"{tell_deals(list(range(n[0], n[-1] + 1)))}: {tell_terms(terms)}" for terms, n in spans]


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tell_deals(numbers: list[int]) -> str:
    """`deal 3`, or `deals 1-4, 7`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    told = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"{'deal' if len(numbers) == 1 else 'deals'} {told}"


def tell_corrections(entries: Iterable[Entry]) -> list[str]:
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


def tell_terms(terms: Terms) -> str:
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
    flags = {
        "unverified": deal.unverified,
        "disputed": record.dispute is not None,
        "amended": any(isinstance(entry.change, Amended) for entry in record.history),
    }
    return [*(flag for flag, raised in flags.items() if raised), *tell_events(deal.events)]
