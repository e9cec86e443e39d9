"""One night, summed up once for the screen and for every export."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from club.domain.money.amounts import format_money
from club.domain.money.statements import NightMoney, tell_due, tell_paid
from club.domain.money.tally import WATER, Tally, money_of
from club.domain.reports.review import Review, tell_review
from club.domain.reports.standings import Standing, standings
from club.domain.reports.words import (
    count,
    highlights,
    tell_corrections,
    tell_deals,
    tell_disputes,
    tell_terms,
    tell_total,
)
from club.domain.sessions.entries import Adjusted, Amended, Retitled, Undone, Voided
from club.domain.sessions.session import Session
from engine import KITTY
from engine.words import signed

_CORRECTIONS = (Amended, Voided, Undone, Adjusted, Retitled)


def _amounts(money: Tally) -> list[str]:
    return [f"{party} {format_money(amount, currency, sign=True)}" for (party, currency), amount in money.items()]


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
        due = [tell_due(payment, money.holder) for payment in money.due.payments] + money.due.caveats
        unverified = [record.number for record in session.deals if record.deal and record.deal.unverified]
        sections: dict[str, list[str]] = {
            "To pay for this night": due or (["All paid."] if money.settled else []),
            "Paid": [tell_paid(payment, money.holder) for payment in money.paid],
            "Set off against other nights": _amounts(money.set_off),
            "Also paid since, and not counted toward this night": [payment.told for payment in money.in_advance],
            "Older balances" if money.latest else "Balances from other nights": _amounts(money.older),
            "Biggest deal": self._biggest(),
            "Open disputes": tell_disputes(session),
            "Corrections": tell_corrections(e for e in session.entries if isinstance(e.change, _CORRECTIONS)),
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
