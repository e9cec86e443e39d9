"""One session or a whole evening, summed up once for the screen and for every export."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from enum import Enum, auto
from functools import cached_property, reduce
from itertools import groupby, takewhile
from typing import NamedTuple

from club.domain.books.kinds import Kind
from club.domain.books.settlement import Settlement
from club.domain.books.transactions import Split
from club.domain.competitions.ranking import BY_WATER, RankBy, Ranking
from club.domain.competitions.scope import is_same
from club.domain.money.amounts import format_money
from club.domain.money.payment_codes import PayCode
from club.domain.money.settle import Payment
from club.domain.money.tally import WATER, Tally, money_of, plus
from club.domain.reports.review import Review, tell_review
from club.domain.reports.standings import Standing, standings
from club.domain.reports.words import (
    highlights,
    tell_corrections,
    tell_deals,
    tell_disputes,
    tell_sessions,
    tell_terms,
    tell_total,
)
from club.domain.sessions.entries import Adjusted, Amended, Entry, Relaid, Retitled, Undone, Voided
from club.domain.sessions.lost_deals import lost_deals
from club.domain.sessions.session import BookedDeal, Session, deal_number
from engine import KITTY
from engine.wording.hands import party_name, signed
from engine.wording.messages import joined, msg, plural

_CORRECTIONS = (Amended, Voided, Undone, Relaid, Adjusted, Retitled)


class SectionKind(Enum):
    COMPETITION = auto()
    BILLS = auto()
    RESULT = auto()
    COSTS = auto()
    PAID = auto()
    BIGGEST_DEAL = auto()
    DISPUTES = auto()
    CORRECTIONS = auto()
    UNVERIFIED = auto()
    REVIEW = auto()
    RULES = auto()


class Section(NamedTuple):
    """A heading of a summary, and the lines under it."""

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
    """The sessions and the money that a summary tells of, with its text."""

    sessions: tuple[Session, ...]  # one, or the tables of an evening
    money: Settlement
    reviews: tuple[Review, ...] = ()  # of each session, if they were asked for
    codes: Mapping[Payment, PayCode] = field(default_factory=dict)  # only when they were asked for
    ranking: Ranking = BY_WATER  # of their competition

    @property
    def session(self) -> Session:
        """The first session, which is usually the only one."""
        return self.sessions[0]

    @property
    def competition(self) -> str:
        """The competition that all its sessions are in, if there is one."""
        name = self.session.head.competition
        return name if all(is_same(session.head.competition, name) for session in self.sessions) else ""

    @property
    def title(self) -> str:
        if self.competition and len(self.sessions) > 1:
            return self.competition
        return joined(dict.fromkeys(session.head.title for session in self.sessions), " + ")

    @property
    def day(self) -> date:
        return min(session.head.day for session in self.sessions)

    @property
    def subtitle(self) -> str:
        deals = sum(len(session.played) for session in self.sessions)
        told = plural("{day} · {n:,} deal", "{day} · {n:,} deals", deals, day=self.day)
        return joined((told, tell_sessions(self.numbers)), " · ") if len(self.sessions) > 1 else told

    @property
    def seal(self) -> str:
        return joined(self._of_each(lambda session: [session.seal]))

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(session.number for session in self.sessions)

    @cached_property
    def tally(self) -> Tally:
        return reduce(plus, (session.tally for session in self.sessions))

    @cached_property
    def standings(self) -> list[Standing]:
        return standings(self.sessions, by_deal=True)

    @property
    def kitty(self) -> str:
        """The kitty's water and money as text, or empty when it had no part."""
        total = self.tally
        return tell_total(total[KITTY, WATER], money_of(total, KITTY)) if total[KITTY, WATER] else ""

    @property
    def costs(self) -> list[Split]:
        return [split for split in self.money.splits if split.kind is not Kind.RESULT]

    @property
    def has_money(self) -> bool:
        return bool(self.money.lines or self.money.bills)

    @property
    def who_pays_whom(self) -> list[str]:
        """The lines that a summary starts with. One without money has none."""
        due = list[str]()
        for line in self.money.lines:
            told, code = self.money.parties.tell_due(line), self.codes.get(line)
            due.append(joined((told, code.to.told), " · ") if code else told)
        return [*(due or [self.money.if_no_lines]), *self.money.cautions] if self.has_money else []

    @cached_property
    def sections(self) -> list[Section]:
        """The sections that follow the standings. A heading with nothing under it is left out."""
        money = self.money
        results = [line for split in money.splits if split.kind is Kind.RESULT for line in _amounts(split.effect)]
        sections = [
            Section(SectionKind.COMPETITION, msg("Competition"), self._competition()),
            Section(SectionKind.BILLS, msg("Bills"), money.told_bills),
            Section(SectionKind.RESULT, msg("Result, in money alone"), results),
            Section(SectionKind.COSTS, msg("Shared costs"), [cost.told for cost in self.costs]),
            Section(SectionKind.PAID, msg("Paid"), list(map(money.parties.tell_paid, money.paid))),
            Section(SectionKind.BIGGEST_DEAL, msg("Biggest deal"), self._of_each(_biggest)),
            Section(SectionKind.DISPUTES, msg("Open disputes"), self._of_each(tell_disputes)),
            Section(SectionKind.CORRECTIONS, msg("Corrections"), self._of_each(_corrections)),
            Section(SectionKind.UNVERIFIED, msg("Unverified"), self._of_each(_unverified)),
            Section(SectionKind.REVIEW, msg("Review"), self._review()),
            Section(SectionKind.RULES, msg("Rules"), self._rules()),
        ]
        return [section for section in sections if section.lines]

    def _of_each(self, tell: Callable[[Session], list[str]]) -> list[str]:
        if len(self.sessions) == 1:
            return tell(self.session)
        return [
            msg("session {number}: {what}", number=session.number, what=what)
            for session in self.sessions
            for what in tell(session)
        ]

    def _competition(self) -> list[str]:
        """Names the competitions, unless the title does. One that goes by more than water ranks the players its way."""
        if not self.competition:
            return self._of_each(lambda session: [its] if (its := session.head.competition) else [])
        ranking = self.ranking._replace(least_nights=0)
        is_in_title = re.match(rf"{re.escape(self.competition)}(?!\w)", self.title)
        name = [] if is_in_title else [self.competition]
        if ranking.by is RankBy.WATER:
            return name
        places = [
            f"{it.place}. {it.player} " + (f"{it.water_a_deal:+.1f}" if it.points is None else f"{it.points:g}")
            for it in standings(self.sessions, ranking=ranking)
        ]
        return [*name, *ranking.told, *places]

    def _review(self) -> list[str]:
        reviews = dict(zip(self.numbers, self.reviews, strict=False))
        return self._of_each(lambda session: tell_review(reviews[session.number])) if reviews else []

    def _rules(self) -> list[str]:
        first = _terms(self.session)
        return first if all(_terms(other) == first for other in self.sessions[1:]) else self._of_each(_terms)


def _corrections(session: Session) -> list[str]:
    """Returns a line for each correction. An undo says what became of its deal."""
    lost = [one.undo for one in lost_deals(session)]

    def with_outcome(entry: Entry) -> Entry:
        if not isinstance(entry.change, Undone):
            return entry
        if any(entry is undo for undo in lost):
            return replace(entry, reason=msg("never booked again"))
        return replace(entry, reason=msg("booked again since")) if _had_a_deal(entry, session) else entry

    return tell_corrections(with_outcome(entry) for entry in session.entries if isinstance(entry.change, _CORRECTIONS))


def _had_a_deal(undo: Entry, session: Session) -> bool:
    """Whether an undo took back a deal that counted, since a void one can be undone too."""
    booked = session.records[deal_number(undo.change)]
    return bool(BookedDeal(booked.number, tuple(takewhile(lambda entry: entry is not undo, booked.history))).deal)


def _unverified(session: Session) -> list[str]:
    numbers = [booked.number for booked in session.deals if booked.deal and booked.deal.unverified]
    return [msg("{deals}: water typed without cards", deals=tell_deals(numbers))] if numbers else []


def _biggest(session: Session) -> list[str]:
    wins = (
        (water, -booked.number, name)  # so that the earliest of equal wins is the greatest
        for booked in session.deals
        for name, water in booked.water.items()
        if name != KITTY and water > 0
    )
    if not (best := max(wins, default=None)):
        return []
    water, minus_number, name = best
    number, won = -minus_number, signed(water)
    if events := joined(highlights(session.records[number])):
        return [msg("deal {number}: {name} {water} ({events})", number=number, name=name, water=won, events=events)]
    return [msg("deal {number}: {name} {water}", number=number, name=name, water=won)]


def _terms(session: Session) -> list[str]:
    live = [booked for booked in session.deals if booked.deal]
    spans = [list(booked_deals) for _, booked_deals in groupby(live, lambda booked: booked.terms)]
    if len(spans) < 2:
        return [tell_terms(live[0].terms if live else session.head.terms)]
    lines: list[str] = []
    for span in spans:
        numbers = list(range(span[0].number, span[-1].number + 1))
        lines.append(msg("{deals}: {terms}", deals=tell_deals(numbers), terms=tell_terms(span[0].terms)))
    return lines
