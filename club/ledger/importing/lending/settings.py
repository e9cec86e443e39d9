"""Taking another ledger's renames, merges, purses, payment ids and seats, where only it has changed them."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Sequence
from contextlib import nullcontext
from typing import NamedTuple

from club.domain.books import club_entries as c
from club.domain.books.settings import OfSession, by_subject, tell_setting
from club.domain.players.names import name_key
from club.domain.players.player import remaining
from club.domain.sessions.session import replay
from club.ledger.balances import plans
from club.ledger.chains import club_chain, session_chain
from club.ledger.chains.roster import Roster
from club.ledger.integrity.contents import Contents
from club.ledger.players import players
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from engine.wording.messages import msg


class TakenSettings(NamedTuple):
    """A line for each setting that was taken, and for each that the two ledgers changed differently."""

    told: list[str]
    differences: list[str]


def take_settings(here: Contents, theirs: Sequence[c.ClubEntry], played_there: Container[int] = ()) -> TakenSettings:
    """Applies the settings that only the other ledger has changed. `theirs` must have this ledger's ids.

    A session's seats and end go with its deals, and are never a difference.
    """
    known = {entry.identity for entry in here.entries}
    known_there = {entry.identity for entry in theirs}
    own = by_subject(here.entries)
    taken = TakenSettings([], [])
    wanted = set[str]()
    with here.ledger.writing() as db:
        names = Roster(db).players
    for subject, entries in by_subject(theirs).items():
        last = entries[-1]
        mine = own[subject][-1] if subject in own else None
        if last.identity in known:
            continue
        if isinstance(merge := last.change, c.Merged) and remaining(names, merge.into).id == merge.player != merge.into:
            mine = own["merged", merge.into][-1]  # this ledger merged them the other way round
            is_disputed = mine.identity not in known_there
        else:
            is_disputed = bool(mine and mine.identity not in known_there and mine.change != last.change)
        if mine and is_disputed:
            if not isinstance(last.change, OfSession):
                one, other = (tell_setting(names | here.first_named, entry.change) for entry in (last, mine))
                taken.differences.append(msg("in the file, {one}; in the ledger, {other}", one=one, other=other))
            if not isinstance(last.change, OfSession) or last.change.session not in played_there:
                continue
        wanted.update(entry.identity for entry in entries)
        if not (mine and mine.change == last.change) and (told := tell_setting(names, last.change)):
            taken.told.append(told)
    for entry in theirs:
        if entry.identity in wanted and entry.identity not in known:
            _apply(here.ledger, entry)
    return taken


def _apply(ledger: Ledger, entry: c.ClubEntry) -> None:
    regroups = isinstance(entry.change, c.Merged | c.Unmerged | c.PurseSet)
    with ledger.writing() as db, plans.regrouping(ledger) if regroups else nullcontext():
        if isinstance(change := entry.change, c.SeatsSet | c.EndedSet):
            session_chain.update_row(db, change)
        elif isinstance(change, c.Renamed | c.Retired | c.Merged | c.Unmerged):
            roster = Roster(db)
            if isinstance(change, c.Merged) and roster[change.player] == roster[change.into]:
                return  # they are one player already
            players.update_row(db, roster.players[change.player], change)
        club_chain.carry(ledger, entry)


def clashes(now: Contents) -> Iterator[str]:
    """Yields a sentence for each thing that either ledger allowed by itself, but no ledger can hold together."""
    books = now.books
    names = Counter(name_key(player.name) for player in books.players.values() if not player.merged_into)
    for player in books.players.values():
        if not player.merged_into and names.pop(name_key(player.name), 0) > 1:
            yield msg("two different players are called {name}", name=player.name)
    for name, count in Counter(books.name(player) for purse in books.purses for player in purse).items():
        if count > 1:
            yield msg("{name} would be in two purses", name=name)
    seated = defaultdict[int, dict[str, int]](dict)
    for (session, name), player_id in books.session_players.items():
        seated[session][name] = remaining(books.players, player_id).id
    for session, ids in seated.items():
        if len(set(ids.values())) == len(ids):
            continue
        for booked in replay(sessions.archive(now.ledger, session)._replace(names={}).entries()).deals:
            names_of = {ids[name]: name for name in booked.deal.players} if booked.deal else {}
            if booked.deal and (twice := [name for name in booked.deal.players if name not in names_of.values()]):
                yield msg(
                    "{one} and {other} both played deal {deal} of session {session}, and are merged; unmerge them",
                    one=twice[0],
                    other=names_of[ids[twice[0]]],
                    deal=booked.number,
                    session=session,
                )
                break
