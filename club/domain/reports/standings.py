"""How each player did, over one evening or a season."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from fractions import Fraction
from heapq import merge
from itertools import accumulate
from typing import NamedTuple

from club.domain.competitions.ranking import BY_WATER, RankBy, Ranking
from club.domain.money.tally import WATER, Tally, money_of
from club.domain.reports.audit import who_paid_whom
from club.domain.sessions.session import Session
from engine import KITTY
from engine.transfers import Feat
from engine.wording.messages import msg

FEATS = (Feat.SWEEP, Feat.KILL, Feat.FOUL, Feat.SPECIAL)
FEAT_HEADINGS = (msg("sweeps"), msg("kills"), msg("fouls"), msg("specials"))  # in the same order


@dataclass(frozen=True)
class Standing:
    player: str
    place: int | None  # none with too few nights
    water: int  # adjustments included
    money: Mapping[str, int]
    nights: int
    deals: int
    feats: Counter[Feat]
    trend: Sequence[int]  # running water from 0: by deal for an evening, by night for a season
    against: Mapping[str, int]  # water won from each other player, in deals whose cards are known
    by_night: Mapping[date, int]  # water; the tables of one evening are one night
    points: float | None  # only where they rank the players

    @property
    def water_a_deal(self) -> float:
        return round(self.water / self.deals, 2) if self.deals else 0.0


def standings(sessions: Iterable[Session], by_deal: bool = False, ranking: Ranking = BY_WATER) -> list[Standing]:
    """Returns the players, best first. Sessions are read one at a time, so give them oldest first.

    Each trend has a step for every night, or with `by_deal`, for every deal.
    """
    total: Tally = Counter()
    deals, grid = Counter[str](), Counter[tuple[str, str]]()
    feats: defaultdict[str, Counter[Feat]] = defaultdict(Counter)
    nights: defaultdict[str, set[date]] = defaultdict(set)
    by_night: defaultdict[str, Counter[date]] = defaultdict(Counter)
    points: defaultdict[str, Fraction] = defaultdict(Fraction)
    tables: list[list[_Step]] = []
    for session in sessions:
        seated, evening = Counter(name for deal in session.played for name in deal.players), session.evening
        total.update(session.tally)
        deals.update(seated)
        grid.update(who_paid_whom(deal for deal in session.played if not deal.unverified))
        for event in (event for deal in session.played for event in deal.events):
            feats[event.player][event.feat] += 1
        for name, won in ranking.points_at({name: session.tally[name, WATER] for name in seated}).items():
            points[name] += won
            nights[name].add(evening)
        if by_deal:
            tables.append(_by_deal(session))
        for name in session.players:
            if name in seated or session.tally[name, WATER]:
                by_night[name][evening] += session.tally[name, WATER]
    steps = {name: list(water.values()) for name, water in by_night.items()}
    if by_deal:  # tables that ran side by side take turns
        waters = [step.water for step in merge(*tables, key=lambda step: step.at)]
        steps = {name: [water[name] for water in waters] for name in steps}

    def merit(name: str) -> tuple[bool, Fraction | int, int]:
        """Water parts those who tie on points."""
        has_place, water = len(nights[name]) >= ranking.least_nights, total[name, WATER]
        if ranking.by is RankBy.DEAL:
            return has_place, Fraction(water, deals[name]) if deals[name] else 0, 0
        return has_place, points[name] if ranking.by is RankBy.POINTS else 0, water

    merits = {name: merit(name) for name in steps}
    order, best_first = sorted(merits, key=merits.__getitem__, reverse=True), sorted(merits.values(), reverse=True)
    return [
        Standing(
            player=name,
            place=1 + best_first.index(merits[name]) if merits[name][0] else None,
            water=total[name, WATER],
            money=money_of(total, name),
            nights=len(nights[name]),
            deals=deals[name],
            feats=feats[name],
            trend=list(accumulate(steps[name], initial=0)),
            against={other: grid[name, other] for other in order if (name, other) in grid},
            by_night=by_night[name],
            points=round(float(points[name]), 2) if ranking.by is RankBy.POINTS else None,
        )
        for name in order
    ]


class _Step(NamedTuple):
    at: str
    water: Counter[str]


def _by_deal(session: Session) -> list[_Step]:
    """Returns each deal's water, with the adjustments that followed it."""
    steps = [_Step(booked.history[0].at, Counter(booked.water)) for booked in session.deals] or [_Step("", Counter())]
    for made in session.adjustments:
        steps[max(made.after, 1) - 1].water.update(made.change.water)
    return steps


def thinned(values: Sequence[int], most: int) -> list[int]:
    """Returns at most so many of the values, evenly spaced, with both ends."""
    if len(values) <= most:
        return list(values)
    return [values[round(at * (len(values) - 1) / max(most - 1, 1))] for at in range(most)]


class Winners(NamedTuple):
    """Who won a session: several, if they tied."""

    players: list[str]
    amount: int
    unit: str  # water; or a currency, for a session that is known only in money


def winners(total: Tally) -> Winners | None:
    """Returns who gained most in a tally of one unit, or None if no player gained."""
    gains = {key: amount for key, amount in total.items() if key[0] != KITTY and amount > 0}
    best = [key for key, amount in gains.items() if amount == max(gains.values())]
    return Winners([player for player, _ in best], gains[best[0]], best[0][1]) if best else None
