"""The club's books over a span of days, for the treasurer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from club.domain.books.kinds import Cause, Kind, facts
from club.domain.books.parties import Parties
from club.domain.books.transactions import Split, Transaction
from club.domain.competitions.scope import Scope
from club.domain.money.tally import WATER, Tally, plus
from club.domain.reports.standings import Standing


class EveningTotals(NamedTuple):
    """One session's totals, with what the workbook names it by."""

    number: int
    day: date
    title: str
    competition: str
    seal: str
    tally: Tally  # of its deals and adjustments


@dataclass(frozen=True)
class Treasury:
    """All that the treasurer's workbook is made from. The money is the whole club's, whatever the competition."""

    scope: Scope
    today: date
    standings: Sequence[Standing]
    notes: Sequence[str]  # on the standings
    every_session: Sequence[EveningTotals]
    every_entry: Sequence[Transaction | Split]
    parties: Parties

    def _outside(self, day: date) -> Cause | None:
        if self.scope.first and day < self.scope.first:
            return Cause.BEFORE
        return Cause.AFTER if self.scope.last and day > self.scope.last else None

    @property
    def sessions(self) -> list[EveningTotals]:
        """The span's sessions, oldest first, each with its result if that is known only in money.

        Unless one competition was asked for, those of competitions are among them, since they too move money.
        """
        chosen = (
            it for it in self.every_session if not self.scope.is_named or self.scope.has_competition(it.competition)
        )
        totals = {session.number: session for session in chosen if not self._outside(session.day)}
        for entry in self.every_entry:
            if isinstance(entry, Split) and entry.kind is Kind.RESULT and not entry.struck and entry.session in totals:
                session = totals[entry.session]
                totals[session.number] = session._replace(tally=plus(session.tally, entry.effect))
        return sorted(totals.values(), key=lambda session: (session.day, session.number))

    @property
    def entries(self) -> list[Transaction | Split]:
        """The span's money entries, oldest first, struck ones too."""
        return sorted((entry for entry in self.every_entry if not self._outside(entry.day)), key=lambda e: e.day)

    def movements(self) -> dict[tuple[str, str], Counter[Cause]]:
        """Returns what moved each balance, by party and currency. Each one's amounts sum to it today."""
        found: dict[tuple[str, str], Counter[Cause]] = {}
        for day, cause, effect in self._effects():
            for (party, unit), amount in self.parties.pooled(effect).items():
                if unit != WATER:
                    found.setdefault((party, unit), Counter())[self._outside(day) or cause] += amount
        return found

    def _effects(self) -> Iterator[tuple[date, Cause, Tally]]:
        for session in self.every_session:
            yield session.day, Cause.NIGHTS, session.tally
        for entry in self.every_entry:
            if not entry.struck:
                yield entry.day, facts(entry.kind).cause, entry.effect
