"""Reading, starting, adding to and ending sessions.

Most writes take the state that their caller has `seen`, and raise `Changed` if the session is no longer so.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from uuid import uuid4

from sqlalchemy import Connection, Row, bindparam, delete, func, insert
from sqlmodel import col, select

from club.domain.books.club_entries import EndedSet, SeatsSet, SessionRemoved
from club.domain.competitions.scope import SEASON, Scope, clean_competition
from club.domain.money.tally import Tally, plus
from club.domain.players.names import clean_text, distinct, printable
from club.domain.progress import Progress, no_progress, tracked
from club.domain.sealing import Unreadable
from club.domain.sessions import chain, corrections
from club.domain.sessions import entries as e
from club.domain.sessions.seating import Seating, as_it_was, seated
from club.domain.sessions.session import BookedDeal, Session, SessionListing, SessionState, no_such_deal, replay
from club.ledger.balances import plans
from club.ledger.chains import club_chain, money_entries, previews, session_chain
from club.ledger.chains.roster import SessionPlayers
from club.ledger.store.backups import OWED, auto_backup
from club.ledger.store.errors import Changed, Locked, plain_errors
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import EntryRow, SessionRow, SettingRow
from engine import DealError, Refusal
from engine.scoring.card_checks import seat_problems
from engine.wording.messages import msg

_BY_ID = select(SessionRow).where(SessionRow.uuid == bindparam("id"))
_OWED_BACKUP = select(SettingRow).where(SettingRow.key == OWED)


class Gone(Refusal):
    """The ledger no longer has the session, since another ledger was put in its place."""

    def __init__(self) -> None:
        super().__init__(
            msg("this session is no longer in the ledger, since another was restored; restore its own to play on")
        )


# Reading where a session stands.


def by_number(ledger: Ledger, number: int) -> SessionState:
    """Returns a session's state, without reading its deals. Refuses a number that the ledger lacks."""
    with ledger.reading() as db:
        row = session_chain.session_row(db, number)
        players = SessionPlayers(db, number)
        head = session_chain.read_header(row, session_chain.rule_sets(db))
        return SessionState(
            number,
            row.uuid,
            head,
            _seating(row, players),
            row.ended,
            session_chain.totals(db, players),
            chain.seal_of(row.hash),
        )


def by_id(ledger: Ledger, session_id: str) -> SessionState:
    """Returns a session's state by its UUID, or raises `Gone`. After a restore, its number may be another's."""
    with ledger.reading() as db:
        return by_number(ledger, _row_of(db, session_id).number)


def find(ledger: Ledger, reference: str) -> SessionState:
    """Returns the session that a user means by a number, or by `last`."""
    if reference.lower() == "last":
        if not (number := last_number(ledger)):
            raise Refusal(msg("the ledger has no sessions yet; run club to start one, or club import"))
        return by_number(ledger, number)
    if not (reference.isdecimal() and len(reference) < 10):
        raise Refusal(
            msg(
                "'{reference}' is not a session; give its number from club sessions, or last",
                reference=printable(reference)[:40],
            )
        )
    return by_number(ledger, int(reference))


def last_number(ledger: Ledger) -> int:
    """Returns the number of the session that was added last, or 0."""
    with ledger.reading() as db:
        is_listed = col(SessionRow.number).not_in(session_chain.removed(db))
        return db.execute(select(func.max(SessionRow.number)).where(is_listed)).scalar() or 0


def listing(ledger: Ledger, only_open: bool = False) -> list[SessionListing]:
    """Returns a short description of each session, by number."""
    query = select(SessionRow).order_by(col(SessionRow.number))
    with ledger.reading() as db:
        if only_open:
            rows = db.execute(query.where(col(SessionRow.ended).is_(False))).all()
        else:
            rows = db.execute(query.where(col(SessionRow.number).not_in(session_chain.removed(db)))).all()
    return [
        SessionListing(
            r.number, e.shown_title(r.title), r.day, r.last_deal, r.ended, chain.seal_of(r.hash), r.uuid, r.competition
        )
        for r in rows
    ]


def _row_of(db: Connection, session_id: str) -> Row[Any]:
    if not (row := db.execute(_BY_ID, {"id": session_id}).first()):
        raise Gone
    return row


def _seating(row: Row[Any], players: SessionPlayers) -> Seating:
    """Returns the stored seating under today's names. Two who were merged have one place."""
    try:
        seats = dict.fromkeys(players.roster[player].name for player in json.loads(row.seats))
        bench = dict.fromkeys(players.roster[player].name for player in json.loads(row.bench))
        return Seating(tuple(seats), tuple(name for name in bench if name not in seats), row.next_out, row.rotates)
    except (ValueError, LookupError, TypeError) as error:
        raise Unreadable(msg("the seats of session {session} cannot be read", session=players.session)) from error


# Reading its entries.


def booked_deals(ledger: Ledger, of: SessionState, first: int, last: int) -> dict[int, BookedDeal]:
    """Returns the deals from one number to another, both included, under today's names."""
    with ledger.reading() as db:
        return session_chain.booked_deals(db, of.number, max(first, 1), last, SessionPlayers(db, of.number).current)


def booked_deal(ledger: Ledger, of: SessionState, number: int) -> BookedDeal:
    """Returns one deal, under today's names. Refuses a number that the session lacks."""
    if not (0 < number < 10**9 and (found := booked_deals(ledger, of, number, number))):
        raise no_such_deal(number, of.head)
    return found[number]


def load(ledger: Ledger, number: int, progress: Progress = no_progress) -> Session:
    """Returns the whole session, under the names that its players have now."""
    with ledger.reading() as db:
        uuid = session_chain.session_row(db, number).uuid
        stored = archive(ledger, number)
    with plain_errors(ledger.path):
        entries = [entry for _, entry in zip(tracked(stored.links, progress), stored.entries(), strict=True)]
        try:
            session = replay(entries)
        except Refusal as error:
            raise Unreadable(msg("session {number}: {problem}", number=number, problem=error.message)) from error
    return replace(session, id=uuid, number=number, seal=chain.seal_of(stored.links[-1].hash))


def within(ledger: Ledger, scope: Scope) -> list[SessionListing]:
    """Lists the sessions that count, oldest first."""
    if scope.first and scope.last and scope.first > scope.last:
        raise Refusal(msg("{first} is after {last}; swap the dates", first=scope.first, last=scope.last))
    chosen = (it for it in listing(ledger) if scope.has_day(it.day) and scope.has_competition(it.competition))
    return sorted(chosen, key=lambda it: (it.day, it.number))


def season(ledger: Ledger, scope: Scope, progress: Progress = no_progress) -> Iterator[Session]:
    """Loads the sessions that count, one at a time and oldest first."""
    return (load(ledger, listed.number) for listed in tracked(within(ledger, scope), progress))


def archive(ledger: Ledger, number: int, after: int = 0) -> chain.Archive:
    """Returns the session's chain as it is stored, without its first `after` entries."""
    entries = "SELECT body, hash FROM entry WHERE session = ? AND position > ? ORDER BY position"
    rules = "SELECT body, digest FROM rule_set WHERE digest = ?"
    with ledger.reading() as db:
        links = [chain.Link(*row) for row in db.exec_driver_sql(entries, (number, after))]
        used = sorted({digest for link in links for digest in chain.RULES_DIGEST.findall(link.body)})
        rule_sets = [chain.Link(*row) for digest in used for row in db.exec_driver_sql(rules, (digest,))]
        return chain.Archive(links, rule_sets, SessionPlayers(db, number).current)


def has_had(ledger: Ledger, number: int, seal: str) -> bool:
    """Whether that was once the session's seal. It is not, after an older copy has taken the ledger's place."""
    digits = seal.replace("-", "")
    query = select(EntryRow.id).where(
        EntryRow.session == number, col(EntryRow.hash).startswith(digits, autoescape=True)
    )
    with ledger.reading() as db:
        return db.execute(query.order_by(col(EntryRow.position).desc()).limit(1)).first() is not None


# Starting it, and adding to it.


def start(
    ledger: Ledger, names: Sequence[str], title: str, terms: e.Terms, rotates: bool = False, competition: str = SEASON
) -> SessionState:
    """Starts a session, dated today. Whoever the deck has no seat for is on the bench."""
    opened = e.Opened(clean_text(title, msg("the title")) or e.DEFAULT_TITLE, ledger.now().date(), terms)
    entries = [e.Entry(opened)]
    if name := clean_competition(competition):
        entries.append(e.Entry(e.CompetitionSet(name)))
    with ledger.writing() as db:
        plans.store(ledger)  # so that tonight changes no line of someone who is away
        number = session_chain.open_session(
            ledger, str(uuid4()), session_chain.origin_of(opened.title, opened.day), ended=False
        )
        session_chain.append(ledger, session_chain.read_end(db, number), entries)
        return arrange(ledger, by_number(ledger, number), replace(seated(names, terms.rules.seats), rotates=rotates))


def arrange(ledger: Ledger, seen: SessionState, seating: Seating, terms: e.Terms | None = None) -> SessionState:
    """Sets who plays the deals to come, and any new terms for them."""
    if problems := list(seat_problems(seating.seats, (terms or seen.head.next_terms).rules)):
        raise DealError(problems)
    with ledger.writing() as db:
        end = _unchanged(db, seen)
        players = [end.players.roster.find_or_add(ledger, name) for name in seating.everyone]
        distinct(player.name for player in players)
        ids = tuple(player.id for player in players)
        places = len(seating.seats)
        session_chain.set_state(
            ledger, SeatsSet(seen.number, ids[:places], ids[places:], seating.next_out, seating.rotates)
        )
        # Equal rules may have another name, which only their text shows.
        if terms and (seen.head.undone_terms or terms != seen.head.terms or str(terms) != str(seen.head.terms)):
            session_chain.append(ledger, end, [e.Entry(e.TermsSet(terms))])
        return by_number(ledger, seen.number)


def book(
    ledger: Ledger,
    seen: SessionState,
    deal: e.Deal,
    phones: tuple[int, ...] = (),
    reason: str = "",
    photographed: e.Photographed | None = None,
) -> tuple[SessionState, BookedDeal]:
    """Books the next deal, and returns it with the session's new state. A session that was ended is opened again."""
    number = seen.head.last_deal + 1
    entry = e.Entry(e.Booked(number, deal, phones, photographed), reason)
    with ledger.writing() as db:
        end = _unchanged(db, seen)
        if seen.ended:
            reopen(ledger, seen.id)
        added = session_chain.append(ledger, end, [entry])
    now = replace(seen, head=added.head, ended=False, tally=plus(seen.tally, added.effect), seal=added.seal)
    return now, BookedDeal(number, (entry,))


def add(ledger: Ledger, seen: SessionState, entries: Sequence[e.Entry]) -> Tally:
    """Adds entries, such as corrections, and returns what they did to each player's water and money."""
    with ledger.writing() as db, plans.netting(ledger) if seen.ended else nullcontext():
        return session_chain.append(ledger, _unchanged(db, seen), entries).effect


def undo(ledger: Ledger, seen: SessionState, last: BookedDeal) -> None:
    """Takes back the last deal, and seats its players again."""
    with ledger.writing():
        add(ledger, seen, [corrections.undo(last)])
        arrange(ledger, by_number(ledger, seen.number), as_it_was(seen.seating, last.versions[-1].players))


def _unchanged(db: Connection, seen: SessionState) -> session_chain.ChainEnd:
    """Returns the end of the session's chain. Raises `Changed` unless the session is still as it was seen."""
    row = _row_of(db, seen.id)
    players = SessionPlayers(db, row.number)
    now = (row.number, chain.seal_of(row.hash), row.ended, _seating(row, players))
    if now != (seen.number, seen.seal, seen.ended, seen.seating):
        raise Changed
    return session_chain.ChainEnd(row, seen.head, players)  # the same seal means the same header


# Ending it, with the backup that is then owed.


def close(ledger: Ledger, session_id: str) -> None:
    """Ends a session, and notes that a backup is owed until `back_up` has taken it."""
    with ledger.writing() as db:
        session_chain.set_state(ledger, EndedSet(_row_of(db, session_id).number, ended=True))
        plans.store(ledger)
        db.execute(insert(SettingRow).prefix_with("OR REPLACE"), {"key": OWED, "value": session_id})


def check_empty(ledger: Ledger, number: int) -> None:
    """Refuses a session that ever had a deal or an adjustment, or that has money which is listed with no other."""
    with ledger.reading() as db:
        session = load(ledger, number)
        if session.records or any(isinstance(entry.change, e.Adjusted) for entry in session.entries):
            raise Refusal(msg("session {number} has been played in, so it stays; void it instead", number=number))
        gone, struck = {number, *session_chain.removed(db)}, money_entries.struck(db)
        for entry in money_entries.every(db):
            label = entry.money.sessions
            if number in label and gone.issuperset(label) and entry.number not in struck:
                told = msg("session {number} has money, #{entry}; strike that first", number=number, entry=entry.number)
                raise Refusal(told)


def remove(ledger: Ledger, session_id: str) -> None:
    """Ends an empty session and takes it off every list. It keeps its number, and `reopen` brings it back."""
    with ledger.writing() as db:
        row = _row_of(db, session_id)
        check_empty(ledger, row.number)
        session_chain.set_state(ledger, EndedSet(row.number, ended=True))
        if row.number not in session_chain.removed(db):
            club_chain.record(ledger, SessionRemoved(row.number, row.entries))


def reopen(ledger: Ledger, session_id: str) -> SessionState:
    """Opens a session again if it was ended, and returns its state."""
    with ledger.writing() as db:
        if (row := _row_of(db, session_id)).ended:
            with plans.reopening(ledger, row.number):
                session_chain.set_state(ledger, EndedSet(row.number, ended=False))
        return by_id(ledger, session_id)


def owes_backup(ledger: Ledger) -> bool:
    """Whether a session was ended, and a crash or a failure came before its backup."""
    with ledger.reading() as db:
        return db.execute(_OWED_BACKUP).first() is not None


def back_up(ledger: Ledger) -> Path:
    """Takes the backup that the end of a session owes, and returns its path."""
    try:
        seen = previews.fingerprint(ledger)
        made = auto_backup(ledger.path, "session-end")
        with suppress(Locked, previews.Stale), previews.as_previewed(ledger, seen), ledger.writing() as db:
            db.execute(delete(SettingRow).where(col(SettingRow.key) == OWED))  # or else the next start makes another
        return made
    except Refusal as error:
        raise Refusal(
            msg("the session is ended and safe, but its backup failed: {problem}", problem=error.message)
        ) from error
