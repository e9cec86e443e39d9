"""A session's entries as rows: reading them back, and the one place that adds to them."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import groupby, islice
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, and_, bindparam, insert, or_, tuple_, update
from sqlmodel import col, select

from club.domain.books import club_entries as c
from club.domain.dates import Redating
from club.domain.importing.session_file import every_party
from club.domain.money.tally import WATER, Tally
from club.domain.players.names import name_key
from club.domain.progress import Progress, no_progress
from club.domain.sealing import Unreadable, canonical, link_hash
from club.domain.sessions import chain
from club.domain.sessions import entries as e
from club.domain.sessions.session import BookedDeal, SessionHeader, apply, deal_number
from club.ledger.chains import club_chain
from club.ledger.chains.roster import SessionPlayers
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import EntryRow, RuleSetRow, SessionRow
from engine import Refusal, Rules
from engine.wording.messages import msg

BATCH = 2000
_LIMIT = 2**53  # so that no sum of stored amounts can overflow

_SESSION = select(SessionRow).where(SessionRow.number == bindparam("session"))
_SET_COLUMNS = update(SessionRow).where(col(SessionRow.number) == bindparam("session"))
_RULE_SET = select(RuleSetRow.body).where(RuleSetRow.digest == bindparam("digest"))
_DEALS = (
    select(EntryRow.deal, EntryRow.body)
    .where(EntryRow.session == bindparam("session"), col(EntryRow.deal).between(bindparam("first"), bindparam("last")))
    .order_by(col(EntryRow.deal), col(EntryRow.position))
)
_ADD_ENTRY = insert(EntryRow)
# As text, since SQLAlchemy compiles an upsert afresh each time.
_OR_ADD = "DO UPDATE SET amount = amount + excluded.amount"
_ADD_TOTAL = f"INSERT INTO total VALUES (?, ?, ?, ?) ON CONFLICT (session, name, unit) {_OR_ADD}"
_ADD_BALANCE = f"INSERT INTO balance VALUES (?, ?, ?) ON CONFLICT (player, currency) {_OR_ADD}"


class ChainEnd(NamedTuple):
    """Where a session's entries end, as this transaction read it. It serves for adding to them once."""

    row: Row[Any]
    head: SessionHeader | None  # none before the first entry
    players: SessionPlayers


class Added(NamedTuple):
    """What adding entries did: the change to each total, and the session's new header and seal."""

    effect: Tally
    head: SessionHeader
    seal: str


def read_end(db: Connection, number: int) -> ChainEnd:
    """Returns where a session's chain ends, for adding to it."""
    row = session_row(db, number)
    return ChainEnd(row, read_header(row, rule_sets(db)) if row.entries else None, SessionPlayers(db, number))


def session_row(db: Connection, number: int) -> Row[Any]:
    """Returns a session's stored row. Refuses a number that the ledger lacks."""
    if not (row := db.execute(_SESSION, {"session": min(number, _LIMIT)}).first()):
        raise Refusal(msg("there is no session {number}; club sessions lists them", number=number))
    return row


def removed(db: Connection) -> set[int]:
    """Returns the numbers of the sessions that were removed, and have not been opened or added to since."""
    changes = (entry.change for entry in club_chain.entries_of(db, [c.SessionRemoved]).values())
    if not (marks := [(it.session, it.entries) for it in changes if isinstance(it, c.SessionRemoved)]):
        return set()
    is_marked = tuple_(col(SessionRow.number), col(SessionRow.entries)).in_(marks)
    return set(db.execute(select(SessionRow.number).where(is_marked, col(SessionRow.ended))).scalars())


def redatings(db: Connection, numbers: Collection[int]) -> dict[int, list[Redating]]:
    """Returns each change to the dates of those sessions, oldest first."""

    def of_kind(*kinds: type[e.Change]) -> ColumnElement[bool]:
        return and_(col(EntryRow.deal) == 0, or_(*(col(EntryRow.body).contains(chain.marker(kind)) for kind in kinds)))

    retitled = select(EntryRow.session).where(col(EntryRow.session).in_(numbers), of_kind(e.Retitled))
    query = select(EntryRow.session, EntryRow.body).where(
        col(EntryRow.session).in_(retitled), of_kind(e.Opened, e.Retitled)
    )
    rules = rule_sets(db)
    days: dict[int, date] = {}
    found: dict[int, list[Redating]] = {}
    for number, body in db.execute(query.order_by(col(EntryRow.position))).all():
        entry = chain.decode(body, rules)
        if isinstance(change := entry.change, e.Opened | e.Retitled):
            if days.setdefault(number, change.day) != change.day:
                found.setdefault(number, []).append(Redating(entry.at, days[number], change.day))
            days[number] = change.day
    return found


def seats_columns(seats: c.SeatsSet) -> dict[str, object]:
    """Returns the columns of a session's row that hold its seating."""
    names = {"seats": json.dumps(seats.seats), "bench": json.dumps(seats.bench)}
    return {**names, "next_out": seats.next_out, "rotates": seats.rotates}


def set_state(ledger: Ledger, change: c.SeatsSet | c.EndedSet) -> None:
    """Records a session's seating, or whether it has ended, unless it is so already."""
    with ledger.writing() as db:
        if update_row(db, change):
            club_chain.record(ledger, change)


def update_row(db: Connection, change: c.SeatsSet | c.EndedSet) -> bool:
    """Applies a change to the session's row, and returns whether it was news. The caller records the change."""
    columns = seats_columns(change) if isinstance(change, c.SeatsSet) else {"ended": change.ended}
    if is_new := not columns.items() <= session_row(db, change.session)._asdict().items():
        _set_columns(db, change.session, columns)
    return is_new


def rule_sets(db: Connection) -> chain.RulesByDigest:
    """Returns a function that reads a stored rule set by its digest, once each."""

    @cache
    def find(digest: str) -> Rules:
        return chain.decode_rules(db.execute(_RULE_SET, {"digest": digest}).scalar() or "")

    return find


def read_header(row: Row[Any], rules: chain.RulesByDigest) -> SessionHeader:
    """Returns the header that a session's row holds. Raises `Unreadable`."""
    try:
        terms, *undone = (chain.decode_terms(data, rules) for data in json.loads(row.terms))
        return SessionHeader(
            row.title, date.fromisoformat(row.day), terms, row.last_deal, tuple(undone), row.competition
        )
    except (ValueError, LookupError, TypeError) as error:
        raise Unreadable(msg("session {number} cannot be read", number=row.number)) from error


def header_columns(head: SessionHeader) -> dict[str, object]:
    """Returns the columns of a session's row that hold its header."""
    terms = canonical([chain.encode_terms(terms) for terms in (head.terms, *head.undone_terms)])
    named = {"title": head.title, "day": head.day.isoformat(), "competition": head.competition}
    return {**named, "terms": terms, "last_deal": head.last_deal}


def totals(db: Connection, players: SessionPlayers) -> Tally:
    """Returns a session's stored water and money, under the names that its players have now."""
    rows = db.exec_driver_sql("SELECT name, unit, amount FROM total WHERE session = ?", (players.session,)).all()
    units = {WATER, *(unit for _, unit, amount in rows if amount)}  # not a currency that was corrected away
    return _by_current_name((((name, unit), amount) for name, unit, amount in rows if unit in units), players)


def _by_current_name(amounts: Iterable[tuple[tuple[str, str], int]], players: SessionPlayers) -> Tally:
    total: Tally = Counter()
    names = players.current
    for (name, unit), amount in amounts:
        total[names.get(name, name), unit] += amount
    return total


def booked_deals(db: Connection, session: int, first: int, last: int, names: dict[str, str]) -> dict[int, BookedDeal]:
    """Returns the deals from one number to another, both included, with their players renamed by `names`."""
    rows = db.execute(_DEALS, {"session": session, "first": first, "last": last}).all()
    rules = rule_sets(db)
    return {
        number: BookedDeal(number, tuple(e.renamed(chain.decode(row.body, rules), names) for row in group))
        for number, group in groupby(rows, lambda row: row.deal)
    }


def open_session(ledger: Ledger, uuid: str, origin: str, ended: bool) -> int:
    """Adds a session that has no entries yet, and returns its number."""
    with ledger.writing() as db:
        row = SessionRow(number=0, uuid=uuid, hash=uuid, origin=origin).model_dump(exclude={"number"})
        number = int(db.execute(insert(SessionRow), row).lastrowid)
        club_chain.record(ledger, c.SessionOpened(number, uuid))
        club_chain.record(ledger, c.OriginSet(number, origin))
        set_state(ledger, c.EndedSet(number, ended))
        return number


def append(ledger: Ledger, end: ChainEnd, entries: Sequence[e.Entry], progress: Progress = no_progress) -> Added:
    """Adds new entries, signed with the time and the scorer. They name players as they are now called."""
    players = end.players
    names = players.booked(ledger, every_party(entries))
    has_merged = players.has_merged
    at = ledger.now().isoformat()
    signed = []
    for entry in entries:
        its_names = names | _names_corrected(ledger, players, entry.change) if has_merged else names
        signed.append(e.renamed(replace(entry, at=at, by=entry.by or ledger.by), its_names))
    used = {}  # by id, since an import has very many entries and few rule sets
    for change in (entry.change for entry in signed):
        if isinstance(change, e.Booked | e.Amended):
            _refuse_if_seated_twice(players, change)
            used[id(change.deal.terms.rules)] = change.deal.terms.rules
        elif isinstance(change, e.Opened | e.TermsSet | e.Voided | e.Undone):
            used[id(change.terms.rules)] = change.terms.rules
    rules = {chain.rules_link(rules) for rules in used.values()}
    return _write(ledger, end, signed, map(chain.encode, signed), rules, progress)


def carry(
    ledger: Ledger, end: ChainEnd, bodies: Sequence[str], source: chain.Archive, progress: Progress = no_progress
) -> Added:
    """Adds another chain's entries byte for byte, so that the seal is kept. `end.players` must have all their names."""
    rules = {link.hash: chain.decode_rules(link.body) for link in source.rule_sets}
    entries = [chain.decode(body, rules.__getitem__) for body in bodies]
    return _write(ledger, end, entries, bodies, source.rule_sets, progress)


def _refuse_if_seated_twice(players: SessionPlayers, change: e.Booked | e.Amended) -> None:
    people = {players.roster[players.ids[name]] for name in change.deal.players}
    if len(people) < len(change.deal.players):
        raise Refusal(
            msg("deal {number} has one player in two seats, under merged names; rename one", number=change.number)
        )


def _names_corrected(ledger: Ledger, players: SessionPlayers, change: e.Change) -> dict[str, str]:
    """Returns the names under which a correction is booked, where two of a session's players were merged.

    They are those of what it corrects, so that taking the merge back moves no deal.
    """
    query = select(EntryRow.body).where(EntryRow.session == players.session).order_by(col(EntryRow.position))
    if isinstance(change, e.Amended):
        query = query.where(EntryRow.deal == change.number)
    elif isinstance(change, e.Adjusted) and change.corrects:
        query = query.where(EntryRow.position == change.corrects)
    else:
        return {}
    with ledger.reading() as db:
        earlier = [chain.decode(body, rule_sets(db)) for body in db.execute(query).scalars().all()]
    current = players.current
    moved_water = (entry.change for entry in earlier if not isinstance(entry.change, e.Relaid))
    return {current[name]: name for made in moved_water for name in e.parties(made)}


def _write(
    ledger: Ledger,
    end: ChainEnd,
    entries: Sequence[e.Entry],
    bodies: Iterable[str],
    rules: Iterable[chain.Link],
    progress: Progress,
) -> Added:
    """Stores entries that have their booked names, and updates the header, totals and balances that follow."""
    row, players = end.row, end.players
    with ledger.writing() as db:

        def booked_so_far(number: int) -> BookedDeal:
            return booked_deals(db, row.number, number, number, {}).get(number, BookedDeal(number))

        head, effect = apply(end.head, booked_so_far, entries)
        for link in {*rules, *(chain.rules_link(terms.rules) for terms in (head.terms, *head.undone_terms))}:
            if link.hash not in row.terms:  # those in force are stored already
                db.execute(insert(RuleSetRow).prefix_with("OR IGNORE"), {"digest": link.hash, "body": link.body})
        digest, position = row.hash, row.entries
        pairs = zip(entries, bodies, strict=True)
        while batch := list(islice(pairs, BATCH)):
            rows = []
            for entry, body in batch:
                digest = link_hash(digest, body)
                position += 1
                deal = deal_number(entry.change)
                rows.append({"session": row.number, "position": position, "deal": deal, "body": body, "hash": digest})
            db.execute(_ADD_ENTRY, rows)
            progress(position - row.entries, len(entries))
        _set_columns(db, row.number, {"entries": position, "hash": digest, **header_columns(head)})
        _add(db, _ADD_TOTAL, [(row.number, name, unit, n) for (name, unit), n in effect.items()])
        add_balances(db, [c.Posting(players.ids[name], unit, n) for (name, unit), n in effect.items() if unit != WATER])
        return Added(_by_current_name(effect.items(), players), head, chain.seal_of(digest))


def _set_columns(db: Connection, session: int, columns: Mapping[str, object]) -> None:
    db.execute(_SET_COLUMNS, {"session": session, **columns})


def add_balances(db: Connection, postings: Iterable[c.Posting]) -> None:
    """Adds postings to the stored balances."""
    _add(db, _ADD_BALANCE, list(map(tuple, postings)))


def _add(db: Connection, statement: str, rows: Sequence[tuple[Any, ...]]) -> None:
    if any(abs(row[-1]) > _LIMIT for row in rows):
        raise OverflowError
    if rows:
        db.exec_driver_sql(statement, list(rows))


def origin_of(title: str, day: date | None) -> str:
    """Returns the key by which a sheet without an id finds its session: its first title, and any written date."""
    return f"{name_key(title)}\n{day or ''}"
