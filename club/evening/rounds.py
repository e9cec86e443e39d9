"""A competition's rounds: drawing the next one, and moving everyone to its tables."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from club.domain.competitions.draw import Round, draw, repeats
from club.domain.competitions.scope import Scope, clean_competition, is_same
from club.domain.money.tally import WATER
from club.domain.players.names import name_key
from club.domain.progress import Progress, no_progress
from club.domain.sessions.entries import Terms
from club.evening.evening import Evening
from club.evening.phones.following import hand_over
from club.evening.phones.phones import Phones
from club.evening.table.live import LiveTable
from club.language import tr
from club.ledger.players import players
from club.ledger.seasons import seasons
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from engine import Refusal
from engine.wording.messages import msg


@dataclass(frozen=True)
class Drawn:
    """Rounds that are drawn, and not yet played."""

    rounds: Sequence[Round]
    first_number: int
    repeats: int  # meetings that are not the two's first in the competition


class Started(NamedTuple):
    """The ids of the sessions that a round ended, and of those that it opened."""

    ended: list[str]
    opened: list[str]


def draw_rounds(
    ledger: Ledger,
    competition: str,
    names: Sequence[str],
    count: int,
    seats: int,
    by_standings: bool,
    progress: Progress = no_progress,
) -> Drawn:
    """Draws rounds to follow those that the competition has played. With none named, the standings are the season's."""
    scope = Scope(competition=competition)
    known = {name_key(player.name): player.name for player in players.people(ledger)}
    names = [known.get(name_key(name), name) for name in names]
    played = played_rounds(ledger, scope) if scope.is_named else []
    best_first = [it.player for it in seasons.read(ledger, scope, progress).standings] if by_standings else []
    if by_standings and not set(names) & set(best_first):
        raise Refusal(msg("none of these players is in the standings yet; draw this round without them"))
    drawn = draw(names, count, seats, played, best_first)
    return Drawn(drawn, len(played) + 1, repeats(drawn, played))


def played_rounds(ledger: Ledger, scope: Scope) -> list[Round]:
    """Returns the tables that have a deal, as rounds. A new round starts where a player sits down again."""
    rounds: list[Round] = []
    with ledger.reading():
        tables = [
            sessions.by_number(ledger, listed.number) for listed in sessions.within(ledger, scope) if listed.deals
        ]
    for session in tables:
        out = tuple(name for name in session.seating.bench if (name, WATER) not in session.tally)
        table = tuple(name for name in session.seating.everyone if name not in out)
        if rounds and set(table).isdisjoint(name for beside in rounds[-1].tables for name in beside):
            rounds[-1] = Round((*rounds[-1].tables, table), (*rounds[-1].sitting_out, *out))
        else:
            rounds.append(Round((table,), out))
    return rounds


def open_tables(evening: Evening, competition: str) -> list[LiveTable]:
    """Returns the tables of a competition that the next round would end."""
    return [evening.table(it.id) for it in evening.open_sessions() if is_same(it.competition, competition)]


def field_at(evening: Evening, here: LiveTable) -> tuple[str, ...]:
    """Suggests who plays the next round: everyone at the open tables of this one's competition."""
    tables = open_tables(evening, here.session.head.competition) or [here]
    return tuple(dict.fromkeys(name for table in tables for name in table.session.seating.everyone))


def check(evening: Evening, competition: str, names: Sequence[str]) -> list[LiveTable]:
    """Refuses a round that cannot start now, and returns the tables that it would end."""
    if not clean_competition(competition):
        raise Refusal(msg("a round belongs to a competition; give it a name, as Spring cup"))
    ending = open_tables(evening, competition)
    for table in ending:
        table.refresh()
        if evening.is_served_elsewhere(table.session.id):
            raise Refusal(msg("another club is serving this table; stop it, or use its link"))
        if not table.deal.is_empty:
            title = table.session.head.title
            raise Refusal(
                msg("deal {n} at {title} is not booked; book it, or throw it in", n=table.number, title=title)
            )
    evening.refuse_seated_elsewhere(names, but=[table.session.id for table in ending])
    return ending


def start_round(evening: Evening, competition: str, drawn: Drawn, terms: Terms) -> Started:
    """Ends the competition's open tables and opens those of the first drawn round, all or none.

    Whoever sits out waits on the last table's bench. The caller then calls `move_phones`, and `back_up` if any ended.
    """
    (*tables, last), out = drawn.rounds[0]
    ending = check(evening, competition, [name for table in (*tables, last, out) for name in table])
    with evening.together(ending):
        for table in ending:
            evening.end(table.session.id)
        opened = [
            evening.start(names, _title(competition, drawn.first_number, number), terms, competition=competition)
            for number, names in enumerate((*tables, last + out), 1)
        ]
    return Started([table.session.id for table in ending], [session.id for session in opened])


def move_phones(evening: Evening, started: Started, serve: Callable[[LiveTable], Phones]) -> None:
    """Serves the new tables if any of the old ones had phones, and sends each phone after its player."""
    if before := [evening.phones[ended] for ended in started.ended if ended in evening.phones]:
        hand_over(before, [serve(evening.table(opened)) for opened in started.opened])


def _title(competition: str, round_number: int, table: int) -> str:
    """A title is users' own text, so it is stored in the language that is spoken now."""
    return tr(
        msg("{competition}, round {round}, table {table}", competition=competition, round=round_number, table=table)
    )
