"""The competitions that sessions belong to, and how each ranks its players."""

from collections.abc import Sequence

from club.domain.books.club_entries import RankingSet
from club.domain.competitions.ranking import BY_WATER, Ranking
from club.domain.competitions.scope import ALL, SEASON, Scope, clean_competition, is_same
from club.domain.players.names import name_key
from club.ledger.chains import club_chain
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from engine import Refusal
from engine.wording.messages import joined, msg

_EVER = Scope()


def names(ledger: Ledger, days: Scope = _EVER) -> list[str]:
    """Returns the competitions that have a session on those days, the latest first, each as it was last written."""
    found: dict[str, str] = {}
    for listed in reversed(sessions.within(ledger, days._replace(competition=ALL))):
        found.setdefault(name_key(listed.competition), listed.competition)
    return [name for name in found.values() if name]


def find(ledger: Ledger, typed: str) -> str:
    """Returns the competition that a user means, or `SEASON` or `ALL`. Refuses one that has no session."""
    if name_key(typed) == ALL:
        return ALL
    wanted, known = clean_competition(typed), names(ledger)
    for name in (SEASON, *known):
        if is_same(name, wanted):
            return name
    raise Refusal(msg("no session is in {name}; give one of {known}", name=wanted, known=joined([*known, "none", ALL])))


def among(ledger: Ledger, numbers: Sequence[int], competition: str) -> tuple[int, ...]:
    """Returns those of the sessions that are in a competition. Refuses if none is."""
    scope = Scope(competition=competition)
    if not (found := sorted({listed.number for listed in sessions.within(ledger, scope)} & set(numbers))):
        raise Refusal(msg("none of those sessions counts in {competition}", competition=scope.title))
    return tuple(found)


def ranking_of(ledger: Ledger, competition: str) -> Ranking:
    """Returns how a competition, or the season, was last set to be ranked."""
    with ledger.reading() as db:
        changes = [entry.change for entry in club_chain.entries_of(db, [RankingSet]).values()]
    for change in reversed(changes):
        if isinstance(change, RankingSet) and is_same(change.competition, competition):
            return Ranking(change.ranked_by, change.points, change.least_nights)
    return BY_WATER


def set_ranking(ledger: Ledger, competition: str, ranking: Ranking) -> None:
    with ledger.writing():
        if ranking != ranking_of(ledger, competition):
            club_chain.record(ledger, RankingSet(competition, *ranking))
