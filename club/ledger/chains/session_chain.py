"""A session's entries as rows: reading them back, and the one place that adds to them."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import groupby, islice
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, update
from sqlalchemy.dialects.sqlite import insert
from sqlmodel import col, select

from club.domain.books import club_entries as c
from club.domain.importing.session_file import every_party
from club.domain.money.tally import WATER, Tally
from club.domain.progress import Progress, no_progress
from club.domain.sealing import Unreadable, canonical, link_hash
from club.domain.sessions import chain
from club.domain.sessions import entries as e
from club.domain.sessions.session import BookedDeal, SessionHeader, apply, deal_number
from club.ledger.chains import club_chain
from club.ledger.chains.roster import SessionPlayers
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import EntryRow, RuleSetRow, SessionRow, TotalRow
from engine import Refusal, Rules
from engine.wording.messages import msg

BATCH = 2000
_LIMIT = 2**53  # so that no sum of stored amounts can overflow

# Statements on the path of booking a deal are built once.
_SESSION = select(SessionRow).where(SessionRow.number == bindparam("session"))
_RULE_SET = select(RuleSetRow.body).where(RuleSetRow.digest == bindparam("digest"))
_TOTALS = select(TotalRow.name, TotalRow.unit, TotalRow.amount).where(TotalRow.session == bindparam("session"))
_DEALS = (
    select(EntryRow.deal, EntryRow.body)
    .where(
        EntryRow.session == bindparam("session"),
        col(EntryRow.deal).between(bindparam("first"), bindparam("last")),
    )
    .order_by(col(EntryRow.deal), col(EntryRow.position))
)
_ADD_ENTRIES = insert(EntryRow)
_SET_SESSION = update(SessionRow).where(col(SessionRow.number) == bindparam("session"))
_ADD_RULE_SET = insert(RuleSetRow).prefix_with("OR IGNORE")
# As text, since SQLAlchemy compiles an upsert afresh each time.
_OR_ADD = "DO UPDATE SET amount = amount + excluded.amount"
_ADD_TOTAL = f"INSERT INTO total VALUES (?, ?, ?, ?) ON CONFLICT (session, name, unit) {_OR_ADD}"
_ADD_BALANCE = f"INSERT INTO balance VALUES (?, ?, ?) ON CONFLICT (player, currency) {_OR_ADD}"


class ChainEnd(NamedTuple):
    """Where a session's entries end, as this transaction read it. It serves for adding to them once."""

    row: Row[Any]
    head: SessionHeader | None  # none before the first entry
    session_players: SessionPlayers


class Added(NamedTuple):
    effect: Tally
    head: SessionHeader
    seal: str


def chain_end(db: Connection, number: int) -> ChainEnd:
    row = session_row(db, number)
    return ChainEnd(row, head_of(row, rule_sets(db)) if row.entries else None, SessionPlayers(db, number))


def session_row(db: Connection, number: int) -> Row[Any]:
    if not (row := db.execute(_SESSION, {"session": min(number, _LIMIT)}).first()):
        raise Refusal(msg("there is no session {number}; club sessions lists them", number=number))
    return row


def seats_columns(seats: c.SeatsSet) -> dict[str, object]:
    names = {"seats": json.dumps(seats.seats), "bench": json.dumps(seats.bench)}
    return {**names, "next_out": seats.next_out, "rotates": seats.rotates}


def set_seats(ledger: Ledger, seats: c.SeatsSet) -> None:
    _set_sealed(ledger, seats)


def set_ended(ledger: Ledger, number: int, ended: bool) -> None:
    _set_sealed(ledger, c.EndedSet(number, ended))


def _set_sealed(ledger: Ledger, change: c.SeatsSet | c.EndedSet) -> None:
    with ledger.writing() as db:
        if update_row(db, change):
            club_chain.record(ledger, change)


def update_row(db: Connection, change: c.SeatsSet | c.EndedSet) -> bool:
    """Whether that changed the session's row. The caller records the change."""
    columns = seats_columns(change) if isinstance(change, c.SeatsSet) else {"ended": change.ended}
    if is_new := not columns.items() <= session_row(db, change.session)._asdict().items():
        db.execute(_SET_SESSION, {"session": change.session, **columns})
    return is_new


def rule_sets(db: Connection) -> chain.RulesByDigest:
    @cache
    def find(digest: str) -> Rules:
        return chain.decode_rules(db.execute(_RULE_SET, {"digest": digest}).scalar() or "")

    return find


def head_of(row: Row[Any], rules: chain.RulesByDigest) -> SessionHeader:
    try:
        terms, *undone = (chain.decode_terms(data, rules) for data in json.loads(row.terms))
        return SessionHeader(row.title, date.fromisoformat(row.day), terms, row.last_deal, tuple(undone))
    except (ValueError, LookupError, TypeError) as error:
        raise Unreadable(msg("session {number} cannot be read", number=row.number)) from error


def head_columns(head: SessionHeader) -> dict[str, object]:
    terms = canonical([chain.encode_terms(terms) for terms in (head.terms, *head.undone_terms)])
    return {"title": head.title, "day": head.day.isoformat(), "terms": terms, "last_deal": head.last_deal}


def totals(db: Connection, session_players: SessionPlayers) -> Tally:
    rows = db.execute(_TOTALS, {"session": session_players.session}).all()
    units = {WATER, *(unit for _, unit, amount in rows if amount)}  # not a currency that was corrected away
    return by_current_name((((name, unit), amount) for name, unit, amount in rows if unit in units), session_players)


def by_current_name(amounts: Iterable[tuple[tuple[str, str], int]], session_players: SessionPlayers) -> Tally:
    total: Tally = Counter()
    names = session_players.current
    for (name, unit), amount in amounts:
        total[names.get(name, name), unit] += amount
    return total


def read_file(db: Connection, session: int, first: int, last: int, names: dict[str, str]) -> dict[int, BookedDeal]:
    rules, rows = rule_sets(db), db.execute(_DEALS, {"session": session, "first": first, "last": last}).all()
    return {
        number: BookedDeal(number, tuple(e.renamed(chain.decode(row.body, rules), names) for row in group))
        for number, group in groupby(rows, lambda row: row.deal)
    }


def open_session(ledger: Ledger, uuid: str, origin: str, ended: bool) -> int:
    with ledger.writing() as db:
        row = SessionRow(number=0, uuid=uuid, hash=uuid, origin=origin).model_dump(exclude={"number"})
        number = int(db.execute(insert(SessionRow), row).lastrowid)
        club_chain.record(ledger, c.SessionOpened(number, uuid))
        club_chain.record(ledger, c.OriginSet(number, origin))
        set_ended(ledger, number, ended)
        return number


def append(ledger: Ledger, end: ChainEnd, entries: Sequence[e.Entry], progress: Progress = no_progress) -> Added:
    """Stamps and books entries that name players as they are now called."""
    session_players = end.session_players
    names = session_players.booked(ledger, every_party(entries))
    at = ledger.now().isoformat()
    booked = [replace(entry, at=at, by=entry.by or ledger.by) for entry in entries]
    if session_players.has_merged:
        booked = [e.renamed(entry, names | _names_corrected(ledger, session_players, entry.change)) for entry in booked]
    else:
        booked = [e.renamed(entry, names) for entry in booked]
    used = {}
    for change in (entry.change for entry in booked):
        if isinstance(change, e.Booked | e.Amended):
            used[id(change.deal.terms.rules)] = change.deal.terms.rules
            if len({session_players.roster[session_players.ids[name]] for name in change.deal.players}) < len(
                change.deal.players
            ):
                raise Refusal(
                    msg(
                        "deal {number} has one player in two seats, under merged names; rename one",
                        number=change.number,
                    )
                )
        elif isinstance(change, e.Opened | e.TermsSet | e.Voided | e.Undone):
            used[id(change.terms.rules)] = change.terms.rules
    rules = {chain.rules_link(rules) for rules in used.values()}
    return write(ledger, end, booked, map(chain.encode, booked), rules, progress)


def _names_corrected(ledger: Ledger, session_players: SessionPlayers, change: e.Change) -> dict[str, str]:
    """A correction keeps the names of what it corrects, so that taking a merge back moves no deal."""
    query = select(EntryRow.body).where(EntryRow.session == session_players.session).order_by(col(EntryRow.position))
    if isinstance(change, e.Amended):
        query = query.where(EntryRow.deal == change.number)
    elif isinstance(change, e.Adjusted) and change.corrects:
        query = query.where(EntryRow.position == change.corrects)
    else:
        return {}
    with ledger.reading() as db:
        earlier = [chain.decode(body, rule_sets(db)) for body in db.execute(query).scalars().all()]
    current = session_players.current
    moved_water = (entry.change for entry in earlier if not isinstance(entry.change, e.Relaid))
    return {current[name]: name for made in moved_water for name in e.parties(made)}


def write(
    ledger: Ledger,
    end: ChainEnd,
    entries: Sequence[e.Entry],
    bodies: Iterable[str],
    rules: Iterable[chain.Link],
    progress: Progress,
) -> Added:
    """Entries under their booked names, with their bodies, and all that derives from them."""
    row, session_players = end.row, end.session_players
    with ledger.writing() as db:

        def record_of(number: int) -> BookedDeal:
            return read_file(db, row.number, number, number, {}).get(number, BookedDeal(number))

        head, effect = apply(end.head, record_of, entries)
        for link in {*rules, *(chain.rules_link(terms.rules) for terms in (head.terms, *head.undone_terms))}:
            if link.hash not in row.terms:  # those in force are stored already
                db.execute(_ADD_RULE_SET, {"digest": link.hash, "body": link.body})
        digest, position, pairs = row.hash, row.entries, zip(entries, bodies, strict=True)
        while batch := list(islice(pairs, BATCH)):
            rows = []
            for entry, body in batch:
                digest, position = link_hash(digest, body), position + 1
                deal = deal_number(entry.change)
                rows.append({"session": row.number, "position": position, "deal": deal, "body": body, "hash": digest})
            db.execute(_ADD_ENTRIES, rows)
            progress(position - row.entries, len(entries))
        db.execute(_SET_SESSION, {"session": row.number, "entries": position, "hash": digest, **head_columns(head)})
        _add(db, _ADD_TOTAL, [(row.number, name, unit, n) for (name, unit), n in effect.items()])
        add_balances(
            db, [c.Posting(session_players.ids[name], unit, n) for (name, unit), n in effect.items() if unit != WATER]
        )
        return Added(by_current_name(effect.items(), session_players), head, chain.seal_of(digest))


def add_balances(db: Connection, postings: Iterable[c.Posting]) -> None:
    _add(db, _ADD_BALANCE, list(map(tuple, postings)))


def _add(db: Connection, statement: str, rows: Sequence[tuple[Any, ...]]) -> None:
    if any(abs(row[-1]) > _LIMIT for row in rows):
        raise OverflowError
    if rows:
        db.exec_driver_sql(statement, list(rows))
