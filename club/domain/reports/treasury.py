"""The club's books over a span of days, for the treasurer."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from club.domain.books.kinds import Cause, Kind, facts
from club.domain.books.parties import Parties
from club.domain.books.transactions import Split, Transaction
from club.domain.money.tally import WATER, Tally, plus
from club.domain.reports.standings import Standing


class NightTotals(NamedTuple):
    number: int
    day: date
    title: str
    seal: str
    tally: Tally  # of its deals and adjustments


@dataclass(frozen=True)
class Treasury:
    first: date | None
    last: date | None
    today: date
    standings: Sequence[Standing]  # within the span
    every_night: Sequence[NightTotals]
    every_entry: Sequence[Transaction | Split]
    parties: Parties

    def _outside(self, day: date) -> Cause | None:
        if self.first and day < self.first:
            return Cause.BEFORE
        return Cause.AFTER if self.last and day > self.last else None

    @property
    def nights(self) -> list[NightTotals]:
        """Oldest first, each with its result if that is known only in money."""
        nights = {night.number: night for night in self.every_night if not self._outside(night.day)}
        for entry in self.every_entry:
            if isinstance(entry, Split) and entry.kind is Kind.RESULT and not entry.struck and entry.session in nights:
                night = nights[entry.session]
                nights[night.number] = night._replace(tally=plus(night.tally, entry.effect))
        return sorted(nights.values(), key=lambda night: (night.day, night.number))

    @property
    def entries(self) -> list[Transaction | Split]:
        """Oldest first, struck ones too."""
        return sorted((entry for entry in self.every_entry if not self._outside(entry.day)), key=lambda e: e.day)

    def movements(self) -> dict[tuple[str, str], Counter[Cause]]:
        """By party and currency. Each one's amounts sum to its balance today."""
        found: dict[tuple[str, str], Counter[Cause]] = {}
        for day, cause, effect in self._effects():
            for (party, unit), amount in self.parties.pooled(effect).items():
                if unit != WATER:
                    found.setdefault((party, unit), Counter())[self._outside(day) or cause] += amount
        return found

    def _effects(self) -> Iterator[tuple[date, Cause, Tally]]:
        for night in self.every_night:
            yield night.day, Cause.NIGHTS, night.tally
        for entry in self.every_entry:
            if not entry.struck:
                yield entry.day, facts(entry.kind).cause, entry.effect
