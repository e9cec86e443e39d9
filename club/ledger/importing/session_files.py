"""Adding a session from a file, never twice."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum, auto
from typing import Literal, NamedTuple
from uuid import uuid4

from sqlalchemy import Connection
from sqlmodel import col, or_, select

from club.domain.books.club_entries import Kind, SeatsSet
from club.domain.books.transactions import NamedEntry
from club.domain.importing import forks
from club.domain.importing.carried_money import SETTLED_NIGHT
from club.domain.importing.imported_file import ImportedNight
from club.domain.importing.session_file import (
    SessionFile,
    additions,
    differences,
    every_party,
    is_part_of,
    shares_a_deal,
    since_corrected,
)
from club.domain.money.settle import fewest
from club.domain.money.tally import Tally, owing
from club.domain.players.names import distinct, name_key
from club.domain.progress import Progress, no_progress
from club.domain.reports.words import at_most, tell_deals
from club.domain.sessions import chain
from club.domain.sessions import entries as e
from club.domain.sessions.session import Session, replay
from club.ledger.balances.accounts import Accounts
from club.ledger.chains import money_entries, session_chain
from club.ledger.chains.roster import Roster, SessionPlayers
from club.ledger.importing import known_nights
from club.ledger.importing.known_nights import names_now, same_people
from club.ledger.money import payments
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import EntryRow, SessionRow
from engine import Refusal
from engine.wording.messages import joined, msg

_MOST_DIFFERENCES = 20
_LOOK_BACK = 20  # deals, since the last ones may be void


class Imported(NamedTuple):
    """What became of one night in a file, and the session that now has it."""

    number: int
    outcome: Literal["added", "extended", "known"]
    hints: Sequence[str] = ()
    paid: Sequence[NamedEntry] = ()
    money: Mapping[tuple[str, str], int] = {}  # what this import added to each player's


class Fit(IntEnum):
    """How a file compares with a stored session, closest first."""

    SAME = auto()
    SHORTER = auto()
    LONGER = auto()
    DIFFERENT = auto()


class Match(NamedTuple):
    """A stored session that a file may be, and how the two compare."""

    number: int
    fit: Fit
    told: Sequence[str] = ()
    entries: Sequence[e.Entry] = ()  # what is new, in a file that does not share the session's chain
    bodies: Sequence[str] = ()  # or in one that does


def import_session(
    ledger: Ledger, file: SessionFile, new: bool = False, settled: bool = False, progress: Progress = no_progress
) -> Imported:
    """Adds a file's session, whole or not at all, with hints about names that may be misspelt.

    `new` adds, as another session, one that would otherwise change or contradict a stored one.
    """
    with ledger.writing() as db:
        slips = Roster(db).slips(file.session.players)
        done = add_once(ledger, file, new, progress)
        hints = [
            msg("{guess} (club players merge joins them)", guess=slip) for slip in slips if done.outcome != "known"
        ]
        done = done._replace(hints=[*done.hints, *hints])
        return settle(ledger, [done])[0] if settled else done


def add_once(
    ledger: Ledger,
    file: SessionFile,
    new: bool,
    progress: Progress = no_progress,
    results: Mapping[int, Tally] | None = None,
) -> Imported:
    """Adds a file's session, or what is new in it, unless the ledger has it.

    A file that has a session's id, or its title and date, is compared deal by deal; any other by its totals.
    """
    with ledger.writing() as db:
        matches = [match(ledger, db, file, number, same_id) for number, same_id in _candidates(db, file)]
        # `new` overrides all but a file that is plainly one that is stored.
        best = min((m for m in matches if m and (m.fit == Fit.SAME or not new)), key=lambda m: m.fit, default=None)
        if best and best.fit is Fit.LONGER:
            return Imported(best.number, "extended", best.told, money=_extend(ledger, db, file, best, progress))
        if best and best.fit is not Fit.DIFFERENT:
            return Imported(best.number, "known", best.told)
        if file.is_grid or not (best and session_chain.session_row(db, best.number).uuid == file.session.id):
            results = known_nights.money_results(ledger) if results is None else results
            if known := known_nights.find(ledger, ImportedNight(file), results, new or bool(best)):
                return Imported(known, "known")
        if best:
            raise _differs(best)
        return _add(ledger, db, file, progress)


def settle(ledger: Ledger, imported: Sequence[Imported]) -> list[Imported]:
    """Records as paid what this import added, and no more, on each night's own date."""
    with ledger.writing() as db:
        accounts = Accounts(db)
        settled = []
        for done in imported:
            lines = fewest(accounts.parties.pooled(Tally(done.money)))
            day = sessions.by_number(ledger, done.number).head.day
            paying = (payments.as_money(accounts.roster, Kind.PAYMENT, line, [done.number], day) for line in lines)
            paid = money_entries.add(
                ledger, accounts.roster, [replace(moved, source=SETTLED_NIGHT) for moved in paying]
            )
            settled.append(done._replace(paid=paid))
        return settled


def _differs(found: Match) -> Refusal:
    return Refusal(
        msg(
            "this is session {number}, but it differs, so nothing was added:\n  {differences}\nCorrect the "
            "session with club amend or club reprice, or pass --new to add the file as another session",
            number=found.number,
            differences=joined(at_most(found.told, _MOST_DIFFERENCES), "\n  "),
        )
    )


def match(ledger: Ledger, db: Connection, file: SessionFile, number: int, same_id: bool) -> Match | None:
    """Returns how the file compares with that session, or None if it is another night."""
    if same_id and file.archive and (shared := _shared_links(db, number, file.archive)):
        if shared == len(file.session.entries):
            return Match(number, Fit.SAME)
        if shared == session_chain.session_row(db, number).entries:
            return Match(number, Fit.LONGER, bodies=[link.body for link in file.archive.links[shared:]])
        return _match_fork(ledger, number, file.archive)
    stored = sessions.load(ledger, number)
    readings = _readings(file.session, SessionPlayers(db, number), stored)
    mine = min(readings, key=lambda reading: len(differences(reading, stored)))
    if found := differences(mine, stored):
        # An export has an id of its own, so a title and a date alone do not make it this night.
        is_alike = file.dated and (not file.archive or shares_a_deal(mine, stored))
        return Match(number, Fit.DIFFERENT, found) if same_id or is_alike else None
    entries = additions(mine, stored)
    corrected = since_corrected(mine, stored)
    told: list[str] = []
    if corrected:
        told.append(msg("the ledger has since corrected {deals}, and keeps that", deals=tell_deals(corrected)))
    if entries and mine is not readings[0]:
        told.append(msg("the file is older than a rename, so its names mean the players who had them then"))
    if entries:
        fit = Fit.LONGER
    elif is_part_of(mine, stored) and not same_id:
        fit = Fit.SHORTER
    else:
        fit = Fit.SAME
    # Without an id, only a deal in common shows that a longer or shorter file is the same night.
    return Match(number, fit, told, entries) if fit is Fit.SAME or same_id or (mine.deals and stored.deals) else None


def _match_fork(ledger: Ledger, number: int, there: chain.Archive) -> Match:
    """Compares a chain that starts as the session's does, where each has since had entries of its own."""
    here = sessions.archive(ledger, number)
    bodies, found = forks.to_add(here, there._replace(names={**there.names, **here.names}))
    if found:
        return Match(number, Fit.DIFFERENT, found, bodies=bodies)
    return Match(number, Fit.LONGER if bodies else Fit.SAME, bodies=bodies)


def _candidates(db: Connection, file: SessionFile) -> Iterator[tuple[int, bool]]:
    """Yields the sessions that the file may be, each with whether its id says so. That one comes first."""
    head, uuid = file.session.head, file.session.id
    origin = _origin(file)
    alike = or_(SessionRow.uuid == uuid, SessionRow.origin == origin, SessionRow.day == head.day.isoformat())
    rows = db.execute(select(SessionRow).where(alike).order_by(col(SessionRow.number).desc())).all()
    for row in sorted(rows, key=lambda row: row.uuid != uuid):
        is_that_day = file.dated and row.day == head.day.isoformat()
        if file.is_grid and not row.last_deal:  # so it came as money
            continue
        if row.uuid == uuid and (is_that_day or not (file.is_grid and file.dated)):  # a grid's id is of its figures
            yield row.number, True
        elif row.origin == origin or (is_that_day and name_key(row.title) == name_key(head.title)):
            players = SessionPlayers(db, row.number)
            now = names_now(players, file.session.players).values()
            if same_people(now, players.current.values()) or same_people(file.session.players, players.ids):
                yield row.number, False


def _shared_links(db: Connection, number: int, archive: chain.Archive) -> int:
    """Returns how many entries the two chains start with in common."""
    stored = db.execute(select(EntryRow.hash).where(EntryRow.session == number).order_by(col(EntryRow.position)))
    pairs = zip(stored.scalars().all(), archive.links, strict=False)
    return len([link for digest, link in pairs if digest == link.hash])


def _readings(session: Session, players: SessionPlayers, stored: Session) -> list[Session]:
    """Returns a sheet under the names that its players have now, and then as if it were older than a rename.

    An old name may be someone else's by now, so it counts only where it is in what the ledger already has.
    """
    named = every_party(session.entries)
    today = {name: player.name for name in named if (player := players.roster.find(name))}
    now_called = {name_key(name): now for name, now in players.current.items()}
    known = [entry for booked in session.deals[: len(stored.deals)] for entry in booked.history]
    known += [e.Entry(made.change) for made in session.adjustments[: len(stored.adjustments)]]
    former = {name: now_called[name_key(name)] for name in every_party(known) if name_key(name) in now_called}
    namings = [today] if former.items() <= today.items() else [today, today | former]
    return [replay(e.renamed(entry, names) for entry in session.entries) for names in namings]


def open_ended(ledger: Ledger, db: Connection, file: SessionFile) -> int:
    """Makes an empty, ended session for a file, under the file's own id if that is free. Returns its number."""
    session = file.session
    is_taken = db.execute(select(SessionRow.number).where(SessionRow.uuid == session.id)).first()
    uuid = session.id if session.id and not is_taken else str(uuid4())
    return session_chain.open_session(ledger, uuid, _origin(file), ended=True)


def _origin(file: SessionFile) -> str:
    return session_chain.origin_of(file.session.head.title, file.session.head.day if file.dated else None)


def _add(ledger: Ledger, db: Connection, file: SessionFile, progress: Progress) -> Imported:
    number = open_ended(ledger, db, file)
    if file.archive:
        whole = Match(number, Fit.LONGER, bodies=[link.body for link in file.archive.links])
    else:
        whole = Match(number, Fit.LONGER, entries=file.session.entries)
    return Imported(number, "added", money=_extend(ledger, db, file, whole, progress))


def _extend(ledger: Ledger, db: Connection, file: SessionFile, found: Match, progress: Progress) -> Tally:
    """Adds what is new, and returns its money."""
    number = found.number
    end = session_chain.read_end(db, number)
    players = end.players
    if file.archive and found.bodies:
        for booked, now in file.archive.names.items():
            if booked not in players.ids:
                players.add(ledger, booked, players.roster.find_or_add(ledger, now))
        added = session_chain.carry(ledger, end, found.bodies, file.archive, progress)
        for deal in sessions.load(ledger, number).played if players.has_merged else ():
            distinct(deal.players)
    else:
        added = session_chain.append(ledger, end, found.entries, progress)
    # Whoever played last has the seats, should it be opened again.
    if end.row.ended and (last := _last_deal(ledger, number)):
        seat(ledger, number, [players.roster.party(name).id for name in last.players], last.terms)
    return owing(added.effect)


def seat(ledger: Ledger, number: int, players: Sequence[int], terms: e.Terms) -> None:
    """Seats those players. Any beyond the deck's seats go on the bench, since water alone can have more."""
    places = terms.rules.seats
    session_chain.set_state(ledger, SeatsSet(number, tuple(players[:places]), tuple(players[places:])))


def _last_deal(ledger: Ledger, number: int) -> e.Deal | None:
    """Returns the last deal that is not void."""
    session = sessions.by_number(ledger, number)
    latest = sessions.booked_deals(ledger, session, session.head.last_deal - _LOOK_BACK, session.head.last_deal)
    return next((booked.deal for booked in reversed(latest.values()) if booked.deal), None)
