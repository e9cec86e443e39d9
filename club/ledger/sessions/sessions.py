"""Starting, reading, adding to and ending sessions."""

import json
from collections.abc import Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any
from uuid import uuid4

from sqlalchemy import Connection, Row, bindparam, delete, func, insert
from sqlmodel import col, select

from club.domain.books.club_entries import SeatsSet
from club.domain.money.tally import Tally, plus
from club.domain.players.names import clean_text, distinct, name_key, printable
from club.domain.progress import Progress, no_progress, tracked
from club.domain.sealing import Unreadable
from club.domain.sessions import chain, corrections
from club.domain.sessions import entries as e
from club.domain.sessions.seating import Seating, as_it_was, seated
from club.domain.sessions.session import BookedDeal, Session, SessionListing, SessionState, no_such_deal, replay
from club.ledger.balances import plans
from club.ledger.chains import previews, session_chain
from club.ledger.chains.roster import SessionPlayers
from club.ledger.store.backups import OWED, auto_backup
from club.ledger.store.errors import Changed, Locked, plain_errors
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import EntryRow, RuleSetRow, SessionRow, SettingRow
from engine import DealError, Refusal
from engine.scoring.card_checks import seat_problems
from engine.wording.messages import msg

_BY_ID = select(SessionRow).where(SessionRow.uuid == bindparam("id"))


class Gone(Refusal):
    def __init__(self) -> None:
        super().__init__(
            msg("this session is no longer in the ledger, since another was restored; restore its own to play on")
        )


def origin_of(title: str, day: date | None) -> str:
    return f"{name_key(title)}\n{day or ''}"


def start(ledger: Ledger, names: Sequence[str], title: str, terms: e.Terms, rotates: bool = False) -> SessionState:
    """Its date is the local day on which it begins. Whoever the deck has no seat for is on the bench."""
    opened = e.Opened(clean_text(title, msg("the title")) or e.DEFAULT_TITLE, ledger.now().date(), terms)
    with ledger.writing() as db:
        plans.store(ledger)  # so that tonight changes no line of someone who is away
        number = session_chain.open_session(ledger, str(uuid4()), origin_of(opened.title, opened.day), ended=False)
        session_chain.append(ledger, session_chain.chain_end(db, number), [e.Entry(opened)])
        return arrange(ledger, by_number(ledger, number), replace(seated(names, terms.rules.seats), rotates=rotates))


def arrange(ledger: Ledger, seen: SessionState, seating: Seating, terms: e.Terms | None = None) -> SessionState:
    """Who plays the deals to come, and on what new terms."""
    if problems := list(seat_problems(seating.seats, (terms or seen.head.next_terms).rules)):
        raise DealError(problems)
    with ledger.writing() as db:
        end = _unchanged(db, seen)
        players = [end.session_players.roster.find_or_add(ledger, name) for name in seating.everyone]
        distinct(player.name for player in players)
        ids, places = tuple(player.id for player in players), len(seating.seats)
        session_chain.set_seats(
            ledger, SeatsSet(seen.number, ids[:places], ids[places:], seating.next_out, seating.rotates)
        )
        if terms and (seen.head.undone_terms or terms != seen.head.terms or str(terms) != str(seen.head.terms)):
            session_chain.append(ledger, end, [e.Entry(e.TermsSet(terms))])
        return by_number(ledger, seen.number)


def undo(ledger: Ledger, seen: SessionState, last: BookedDeal) -> None:
    """Also seats that deal's players again."""
    with ledger.writing():
        add(ledger, seen, [corrections.undo(last)])
        arrange(ledger, by_number(ledger, seen.number), as_it_was(seen.seating, last.versions[-1].players))


def add(ledger: Ledger, seen: SessionState, entries: Sequence[e.Entry]) -> Tally:
    """Books entries, and returns their effect. Raises `Changed` unless the session is still as `seen`."""
    with ledger.writing() as db, plans.netting(ledger) if seen.ended else nullcontext():
        return session_chain.append(ledger, _unchanged(db, seen), entries).effect


def book(
    ledger: Ledger, seen: SessionState, deal: e.Deal, phones: tuple[int, ...] = (), reason: str = ""
) -> tuple[SessionState, BookedDeal]:
    """The next deal. It opens a session that was ended."""
    entry = e.Entry(e.Booked(number := seen.head.last_deal + 1, deal, phones), reason)
    with ledger.writing() as db:
        end = _unchanged(db, seen)
        if seen.ended:
            reopen(ledger, seen.id)
        added = session_chain.append(ledger, end, [entry])
    now = replace(seen, head=added.head, ended=False, tally=plus(seen.tally, added.effect), seal=added.seal)
    return now, BookedDeal(number, (entry,))


def _unchanged(db: Connection, seen: SessionState) -> session_chain.ChainEnd:
    row = _row_of(db, seen.id)
    session_players = SessionPlayers(db, row.number)
    now = (row.number, chain.seal_of(row.hash), row.ended, _seating(row, session_players))
    if now != (seen.number, seen.seal, seen.ended, seen.seating):
        raise Changed
    return session_chain.ChainEnd(
        row, seen.head, session_players
    )  # the same seal means the same entries, and so the same head


def _row_of(db: Connection, session_id: str) -> Row[Any]:
    if not (row := db.execute(_BY_ID, {"id": session_id}).first()):
        raise Gone
    return row


def by_id(ledger: Ledger, session_id: str) -> SessionState:
    """A session is its UUID: after a restore, its number may be another night's. Raises `Gone`."""
    with ledger.reading() as db:
        return by_number(ledger, _row_of(db, session_id).number)


def _seating(row: Row[Any], session_players: SessionPlayers) -> Seating:
    """Two who were merged have one place."""
    try:
        seats, bench = (
            {session_players.roster[player].name: None for player in json.loads(ids)} for ids in (row.seats, row.bench)
        )
        return Seating(tuple(seats), tuple(name for name in bench if name not in seats), row.next_out, row.rotates)
    except (ValueError, LookupError, TypeError) as error:
        raise Unreadable(
            msg("the seats of session {session} cannot be read", session=session_players.session)
        ) from error


def close(ledger: Ledger, session_id: str) -> None:
    """Ends a session, and notes that a backup is owed until `back_up` has taken it."""
    with ledger.writing() as db:
        session_chain.set_ended(ledger, _row_of(db, session_id).number, True)
        plans.store(ledger)
        db.execute(insert(SettingRow).prefix_with("OR REPLACE"), {"key": OWED, "value": session_id})


def owes_backup(ledger: Ledger) -> bool:
    """Whether a session was ended, and a crash or a failure came before its backup."""
    with ledger.reading() as db:
        return db.execute(select(SettingRow).where(SettingRow.key == OWED)).first() is not None


def back_up(ledger: Ledger) -> Path:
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


def reopen(ledger: Ledger, session_id: str) -> SessionState:
    with ledger.writing() as db:
        if (row := _row_of(db, session_id)).ended:
            with plans.reopening(ledger, row.number):
                session_chain.set_ended(ledger, row.number, False)
        return by_id(ledger, session_id)


def last_number(ledger: Ledger) -> int:
    with ledger.reading() as db:
        return db.execute(select(func.max(SessionRow.number))).scalar() or 0


def find(ledger: Ledger, reference: str) -> SessionState:
    """By number, or `last`."""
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


def by_number(ledger: Ledger, number: int) -> SessionState:
    with ledger.reading() as db:
        row = session_chain.session_row(db, number)
        session_players, head = SessionPlayers(db, number), session_chain.head_of(row, session_chain.rule_sets(db))
        return SessionState(
            number,
            row.uuid,
            head,
            _seating(row, session_players),
            row.ended,
            session_chain.totals(db, session_players),
            chain.seal_of(row.hash),
        )


def listing(ledger: Ledger, only_open: bool = False) -> list[SessionListing]:
    query = select(SessionRow).order_by(col(SessionRow.number))
    with ledger.reading() as db:
        rows = db.execute(query.where(col(SessionRow.ended).is_(False)) if only_open else query).all()
    return [
        SessionListing(r.number, e.shown_title(r.title), r.day, r.last_deal, r.ended, chain.seal_of(r.hash), r.uuid)
        for r in rows
    ]


def booked_deals(ledger: Ledger, of: SessionState, first: int, last: int) -> dict[int, BookedDeal]:
    with ledger.reading() as db:
        return session_chain.read_file(db, of.number, max(first, 1), last, SessionPlayers(db, of.number).current)


def booked_deal(ledger: Ledger, of: SessionState, number: int) -> BookedDeal:
    if not (0 < number < 10**9 and (found := booked_deals(ledger, of, number, number))):
        raise no_such_deal(number, of.head)
    return found[number]


def archive(ledger: Ledger, number: int, after: int = 0) -> chain.Archive:
    """The session's chain as it is stored, less so many of its first entries."""
    query = select(EntryRow.body, EntryRow.hash).where(EntryRow.session == number, EntryRow.position > after)
    with ledger.reading() as db:
        links = [chain.Link(*row) for row in db.execute(query.order_by(col(EntryRow.position)))]
        used = {digest for link in links for digest in chain.RULES_DIGEST.findall(link.body)}
        rules = select(RuleSetRow.body, RuleSetRow.digest).where(col(RuleSetRow.digest).in_(used))
        rule_sets = [chain.Link(*row) for row in db.execute(rules.order_by(RuleSetRow.digest))]
        return chain.Archive(links, rule_sets, SessionPlayers(db, number).current)


def has_had(ledger: Ledger, number: int, seal: str) -> bool:
    """Whether that was once the session's seal. It is not, after an older copy has taken the ledger's place."""
    digits = seal.replace("-", "")
    query = select(EntryRow.id).where(
        EntryRow.session == number, col(EntryRow.hash).startswith(digits, autoescape=True)
    )
    with ledger.reading() as db:
        return db.execute(query.order_by(col(EntryRow.position).desc()).limit(1)).first() is not None


def load(ledger: Ledger, number: int, progress: Progress = no_progress) -> Session:
    """The whole session, under the names that its players have now."""
    with ledger.reading() as db:
        uuid, stored = session_chain.session_row(db, number).uuid, archive(ledger, number)
    with plain_errors(ledger.path):
        entries = [entry for _, entry in zip(tracked(stored.links, progress), stored.entries(), strict=True)]
        try:
            session = replay(entries)
        except Refusal as error:
            raise Unreadable(msg("session {number}: {problem}", number=number, problem=error.message)) from error
    return replace(session, id=uuid, number=number, seal=chain.seal_of(stored.links[-1].hash))


def season(
    ledger: Ledger, first: date | None, last: date | None, progress: Progress = no_progress
) -> Iterator[Session]:
    """The sessions between two days, both included, oldest first."""
    if first and last and first > last:
        raise Refusal(msg("{first} is after {last}; swap the dates", first=first, last=last))
    days = str(first or date.min), str(last or date.max)
    chosen = sorted((listed.day, listed.number) for listed in listing(ledger) if days[0] <= listed.day <= days[1])
    return (load(ledger, number) for _, number in tracked(chosen, progress))
