"""One night, summed up once for the screen and for every export."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from club.domain.money.amounts import format_money
from club.domain.money.statements import NightMoney, tell_due, tell_paid
from club.domain.money.tally import WATER, Tally, money_of
from club.domain.reports.review import Review, tell_review
from club.domain.reports.standings import Standing, standings
from club.domain.reports.words import (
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
from engine.messages import joined, msg, plural
from engine.words import party_name, signed

_CORRECTIONS = (Amended, Voided, Undone, Adjusted, Retitled)


class SectionKind(Enum):
    DUE = auto()
    PAID = auto()
    SET_OFF = auto()
    IN_ADVANCE = auto()
    OTHER_BALANCES = auto()
    BIGGEST_DEAL = auto()
    DISPUTES = auto()
    CORRECTIONS = auto()
    UNVERIFIED = auto()
    REVIEW = auto()
    RULES = auto()


class Section(NamedTuple):
    kind: SectionKind
    heading: str
    lines: list[str]


def _amounts(money: Tally) -> list[str]:
    return [
        joined((party_name(party), format_money(amount, currency, sign=True)), " ")
        for (party, currency), amount in money.items()
    ]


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
        return plural("{day} · {n:,} deal", "{day} · {n:,} deals", len(self.session.played), day=self.session.head.day)

    @property
    def kitty(self) -> str:
        """Empty when it had no part."""
        total = self.session.tally
        return tell_total(total[KITTY, WATER], money_of(total, KITTY)) if total[KITTY, WATER] else ""

    @cached_property
    def sections(self) -> list[Section]:
        """All that follows the standings. A heading with nothing under it is left out."""
        session, money = self.session, self.money
        corrections = [entry for entry in session.entries if isinstance(entry.change, _CORRECTIONS)]
        other_nights = msg("Older balances") if money.latest else msg("Balances from other nights")
        sections = [
            Section(SectionKind.DUE, msg("To pay for this night"), self._due()),
            Section(SectionKind.PAID, msg("Paid"), [tell_paid(payment, money.holder) for payment in money.paid]),
            Section(SectionKind.SET_OFF, msg("Set off against other nights"), _amounts(money.set_off)),
            Section(
                SectionKind.IN_ADVANCE,
                msg("Also paid since, and not counted toward this night"),
                [payment.told for payment in money.in_advance],
            ),
            Section(SectionKind.OTHER_BALANCES, other_nights, _amounts(money.older)),
            Section(SectionKind.BIGGEST_DEAL, msg("Biggest deal"), self._biggest()),
            Section(SectionKind.DISPUTES, msg("Open disputes"), tell_disputes(session)),
            Section(SectionKind.CORRECTIONS, msg("Corrections"), tell_corrections(corrections)),
            Section(SectionKind.UNVERIFIED, msg("Unverified"), self._unverified()),
            Section(SectionKind.REVIEW, msg("Review"), tell_review(self.review) if self.review else []),
            Section(SectionKind.RULES, msg("Rules"), self._terms()),
        ]
        return [section for section in sections if section.lines]

    def _due(self) -> list[str]:
        money = self.money
        due = [tell_due(payment, money.holder) for payment in money.due.payments] + money.due.caveats
        return [msg("All paid.")] if money.settled and not due else due

    def _unverified(self) -> list[str]:
        numbers = [record.number for record in self.session.deals if record.deal and record.deal.unverified]
        return [msg("{deals}: water typed without cards", deals=tell_deals(numbers))] if numbers else []

    def _biggest(self) -> list[str]:
        wins = (
            (water, -record.number, name)  # so that the earliest of equal wins is the greatest
            for record in self.session.deals
            for name, water in record.water.items()
            if name != KITTY and water > 0
        )
        if not (best := max(wins, default=None)):
            return []
        water, minus_number, name = best
        number = -minus_number
        if told := highlights(self.session.records[number]):
            return [
                msg(
                    "deal {number}: {name} {water} ({events})",
                    number=number,
                    name=name,
                    water=signed(water),
                    events=joined(told),
                )
            ]
        return [msg("deal {number}: {name} {water}", number=number, name=name, water=signed(water))]

    def _terms(self) -> list[str]:
        live = [record for record in self.session.deals if record.deal]
        spans = [list(records) for _, records in groupby(live, lambda record: record.terms)]
        if len(spans) < 2:
            return [tell_terms(live[0].terms if live else self.session.head.terms)]
        lines: list[str] = []
        for span in spans:
            numbers = list(range(span[0].number, span[-1].number + 1))
            lines.append(msg("{deals}: {terms}", deals=tell_deals(numbers), terms=tell_terms(span[0].terms)))
        return lines
