"""Taking another ledger's sessions, and its later entries in those that both have."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import Connection, Row

from club.domain.books.club_entries import SessionRecognised
from club.domain.importing.session_file import SessionFile, is_copy, shares_a_deal
from club.domain.progress import Progress, tracked
from club.domain.reports.words import at_most, tell_entry
from club.domain.sessions import chain
from club.domain.sessions.session import replay
from club.ledger.chains import club_chain, session_chain
from club.ledger.chains.roster import Roster
from club.ledger.importing import session_files
from club.ledger.importing.session_files import Fit, Match
from club.ledger.integrity.contents import Contents, tell_session
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from engine.wording.messages import msg

_MOST_DIFFERENCES = 8  # that are told of one session
_MOST_ENTRIES = 20


@dataclass(frozen=True)
class TakenSessions:
    """What became of the other ledger's sessions."""

    numbers: dict[int, int] = field(default_factory=dict)  # from theirs to this ledger's
    added: list[int] = field(default_factory=list)
    extended: dict[int, int] = field(default_factory=dict)  # how many entries each had before
    played_on: list[int] = field(default_factory=list)  # those of them that gained deals
    differences: list[str] = field(default_factory=list)


def take_sessions(here: Contents, there: Contents, players: Mapping[int, int], progress: Progress) -> TakenSessions:
    """Adds the sessions and entries that only the other has. `players` maps its ids to this ledger's."""
    taken = TakenSessions()
    ledger = here.ledger
    ids_by_session = defaultdict[int, dict[str, int]](dict)
    shared = here.counterparts(there)
    for (session, name), player in there.books.session_players.items():
        ids_by_session[session][name] = players[player]
    own = defaultdict[str, list[int]](list)  # the sessions that only this ledger has, by day and by origin
    matched = {row.number for row in shared.values()}
    for row in (row for row in here.sessions.values() if row.number not in matched):
        own[row.day].append(row.number)
        own[row.origin].append(row.number)
    with ledger.writing() as db, there.ledger.reading():
        roster = Roster(db)
        for row in tracked(list(there.sessions.values()), progress):
            ids = ids_by_session[row.number]
            mine = shared.get(row.number)
            if mine and mine.hash == row.hash:
                found = Match(mine.number, Fit.SAME)
            else:
                names = {name: roster[player].name for name, player in ids.items()}
                archive = sessions.archive(there.ledger, row.number)._replace(names=names)
                likely = [mine.number] if mine else [n for n in (*own[row.day], *own[row.origin]) if n not in matched]
                found = _recognised(here, db, row, archive, likely, bool(mine)) or _opened(here, row, archive)
            number = found.number
            matched.add(number)
            taken.numbers[row.number] = number
            problems = found.told if found.fit is Fit.DIFFERENT else _other_people(here, roster, number, ids)
            if found.fit is Fit.LONGER and not problems:
                _extend(here, db, found, archive, ids, taken)
            for problem in at_most(problems, _MOST_DIFFERENCES):
                taken.differences.append(msg("session {number}: {problem}", number=number, problem=problem))
    return taken


def _recognised(
    here: Contents, db: Connection, row: Row[Any], archive: chain.Archive, likely: Sequence[int], is_sure: bool
) -> Match | None:
    """Compares a session with the same one here, if there is one.

    Under another id, that is one with its cards, or from its sheet.
    """
    if not likely:
        return None
    file = SessionFile(replace(replay(archive.entries()), id=row.uuid), dated=True, archive=archive)
    for number in likely:
        if not is_sure:
            stored = sessions.load(here.ledger, number)
            is_one_sheet = here.books.sessions[number].origin == row.origin and shares_a_deal(file.session, stored)
            if not (is_one_sheet or is_copy(file.session, stored, dated=True)):
                continue
            club_chain.record(here.ledger, SessionRecognised(number, row.uuid))
        return session_files.match(here.ledger, db, file, number, same_id=True)
    return None


def _opened(here: Contents, row: Row[Any], archive: chain.Archive) -> Match:
    number = session_chain.open_session(here.ledger, row.uuid, row.origin, ended=False)
    return Match(number, Fit.LONGER, bodies=[link.body for link in archive.links])


def _other_people(here: Contents, roster: Roster, number: int, ids: Mapping[str, int]) -> list[str]:
    """Says where one name in the session stands for two people."""
    pairs = (
        (roster[player], roster[here.books.session_players.get((number, name), player)]) for name, player in ids.items()
    )
    return [
        msg("the file has {one}, and the ledger {other}", one=one.name, other=other.name)
        for one, other in pairs
        if one != other
    ]


def _extend(
    here: Contents, db: Connection, found: Match, archive: chain.Archive, ids: Mapping[str, int], taken: TakenSessions
) -> None:
    end = session_chain.read_end(db, found.number)
    if found.entries:
        added = session_chain.append(here.ledger, end, found.entries)
    else:
        for name in (name for name in ids if name not in end.players.ids):
            end.players.add(here.ledger, name, end.players.roster.players[ids[name]])
        added = session_chain.carry(here.ledger, end, found.bodies, archive)
    if not end.row.entries:
        taken.added.append(found.number)
    else:
        taken.extended[found.number] = end.row.entries
        if added.head.last_deal > end.row.last_deal:
            taken.played_on.append(found.number)


def tell_added(ledger: Ledger, number: int) -> str:
    """Describes a session that an import added."""
    with ledger.reading() as db:
        row = session_chain.session_row(db, number)
    session = tell_session(row)
    return session if row.ended else msg("{session}, still open", session=session)


def tell_extended(ledger: Ledger, number: int, before: int) -> list[str]:
    """Returns a line for each entry of the session after its first `before`."""
    entries = [tell_entry(entry) for entry in sessions.archive(ledger, number, after=before).entries()]
    return [msg("session {number}: {fault}", number=number, fault=told) for told in at_most(entries, _MOST_ENTRIES)]
