"""Bringing in all that a file holds, whole or not at all, and nothing twice."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce
from typing import NamedTuple
from uuid import UUID, uuid4, uuid5

from sqlalchemy import Connection
from sqlmodel import select

from club.domain.money import settle
from club.domain.money.books import Books, Move
from club.domain.money.club_entries import Kind, MoneyMoved, Posting, between
from club.domain.money.night_debts import NO_NIGHT
from club.domain.money.tally import WATER, Tally, owing, plus
from club.domain.money.transactions import BookEntry, book_entry, by_name
from club.domain.old_records import OldMove, OldNight, Records, Shape
from club.domain.players.names import guesses
from club.domain.progress import Progress, no_progress, tracked
from club.ledger import club_chain, imports, journal, payments, sessions
from club.ledger.imports import Imported
from club.ledger.roster import Cast, Roster
from club.ledger.store import Ledger
from club.ledger.tables import SessionRow
from engine import KITTY, Refusal
from engine.messages import msg


class Brought(NamedTuple):
    nights: Sequence[Imported] = ()  # one for each of the file's
    added: Sequence[BookEntry] = ()  # its costs and payments that were new
    settled: Sequence[BookEntry] = ()  # what paid off those
    hints: Sequence[str] = ()


def import_records(
    ledger: Ledger, records: Records, new: bool = False, settled: bool = False, progress: Progress = no_progress
) -> Brought:
    with ledger.writing() as db:
        if records.shape is Shape.SESSIONS:
            return Brought([imports.import_session(ledger, n.file, new, settled, progress) for n in records.nights])
        known = [player.name for player in Roster(db).people]
        if records.shape is Shape.SPLITWISE:
            brought = _import_moves(ledger, db, records.moves, new, settled)
        else:
            brought = Brought(_import_nights(ledger, db, records, new, settled, progress))
        now = Roster(db)
        slips = guesses((party for party, _ in records.tally if now.find(party)), known)
        return brought._replace(hints=[msg("{guess} (club players merge joins them)", guess=slip) for slip in slips])


def _import_nights(
    ledger: Ledger, db: Connection, records: Records, new: bool, settled: bool, progress: Progress
) -> list[Imported]:
    books, done, results = club_chain.read_books(db), list[Imported](), list[MoneyMoved]()
    sources = {move.money.source: move for move in books.moves}
    standing = {next(iter(move.money.nights)): move for move in books.standing() if move.money.kind is Kind.RESULT}
    for night in tracked(records.nights, progress):
        if night.result and (known := sources.get(night.result.source)):
            done.append(Imported(next(iter(known.money.nights)), "known"))
            continue
        if records.shape is Shape.DEALS:
            night = _on_its_own_date(ledger, db, night, new)
        number = _number(db, night.file.session.id)
        if not new and (twin := _scored_here(ledger, db, night, number)):
            done.append(Imported(twin, "known"))
            continue
        if number and owing(night.tally) and _has_other_money(ledger, night, number, standing):
            if not new:
                raise _other_money(number, standing)
            night, number = _with_id(night, str(uuid4())), None
        if night.result:
            done.append(Imported(number or _open(ledger, db, night), "extended" if number else "added"))
            results.append(_moved(ledger, Roster(db), night.result, done[-1].number))
        else:
            done.append(imports.add_once(ledger, night.file, new))
    if results:
        payments.record(ledger, results)
    return imports.settle(ledger, done, [night.tally for night in records.nights]) if settled else done


def _number(db: Connection, session_id: str) -> int | None:
    return db.execute(select(SessionRow.number).where(SessionRow.uuid == session_id)).scalar()


def _with_id(night: OldNight, session_id: str) -> OldNight:
    return night._replace(file=replace(night.file, session=replace(night.file.session, id=session_id)))


def _on_its_own_date(ledger: Ledger, db: Connection, night: OldNight, new: bool) -> OldNight:
    """A grid of deals is known by its figures. Under another date it is another night only if the user says so."""
    session = night.file.session
    number = _number(db, session.id)
    if not (number and night.file.dated) or (stored := sessions.night(ledger, number).head.day) == session.head.day:
        return night
    other_id = str(uuid5(UUID(session.id), str(session.head.day)))
    if new or _number(db, other_id):
        return _with_id(night, other_id)
    raise Refusal(
        msg(
            "session {number}, of {day}, has these same figures, so nothing was added; "
            "change its date with club retitle, or pass --new to add another night",
            number=number,
            day=stored,
        )
    )


def _scored_here(ledger: Ledger, db: Connection, night: OldNight, own: int | None) -> int | None:
    """A club may keep its spreadsheet going beside the ledger. Then a session of that day has the same totals."""
    roster, day = Roster(db), night.file.session.head.day

    def figures(total: Tally) -> set[tuple[str, str, int]]:
        compared = ((key, amount) for key, amount in total.items() if (key[1] == WATER) != bool(night.result))
        return {(found.name if (found := roster.find(name)) else name, unit, n) for (name, unit), n in compared if n}

    same_day = db.execute(select(SessionRow.number).where(SessionRow.day == day.isoformat())).scalars().all()
    others = {number: sessions.night(ledger, number).tally for number in same_day if number != own or night.result}
    if not (night.file.dated and others and (wanted := figures(night.tally))):
        return None
    whole_evening = min(others), reduce(plus, others.values())
    return next((number for number, total in (*others.items(), whole_evening) if figures(total) == wanted), None)


def _has_other_money(ledger: Ledger, night: OldNight, number: int, results: dict[int, Move]) -> bool:
    return number in results or bool(night.result and owing(sessions.night(ledger, number).tally))


def _other_money(number: int, results: dict[int, Move]) -> Refusal:
    if number not in results:
        return Refusal(
            msg(
                "session {number} is this night, with other money, so nothing was added; "
                "correct it, or pass --new to add another night",
                number=number,
            )
        )
    return Refusal(
        msg(
            "session {number} is this night, and has its money as #{result}, so nothing was added; "
            "strike that first, or pass --new to add another night",
            number=number,
            result=results[number].number,
        )
    )


def _open(ledger: Ledger, db: Connection, night: OldNight) -> int:
    """A session without deals, for a result that is known only in money."""
    session = night.file.session
    origin = sessions.origin_of(session.head.title, session.head.day if night.file.dated else None)
    number = journal.open_session(ledger, session.id, origin, ended=True)
    cast = Cast(db, number)
    journal.append(ledger, cast, session.entries)
    players = {cast.roster.find_or_add(ledger, name).id: None for name, _ in night.tally if name != KITTY}
    imports.seat(ledger, number, list(players), session.head.terms)
    return number


def _moved(ledger: Ledger, roster: Roster, move: OldMove, number: int = NO_NIGHT) -> MoneyMoved:
    """A payment is put toward what is owed for no night, where the costs that came with it are."""
    credits = [Posting(roster.find_or_add(ledger, name).id, move.currency, n) for name, n in move.credits.items()]
    parts = [Posting(roster.find_or_add(ledger, name).id, move.currency, -n) for name, n in move.parts.items()]
    nights = {number: sum(move.credits.values())} if move.kind is not Kind.COST else {}
    return MoneyMoved((*credits, *parts), move.kind, move.day, move.reason, nights, source=move.source)


def _import_moves(ledger: Ledger, db: Connection, moves: Sequence[OldMove], new: bool, settled: bool) -> Brought:
    books, roster = club_chain.read_books(db), Roster(db)
    sources = {move.money.source for move in books.moves}
    fresh = [_moved(ledger, roster, move) for move in moves if move.source not in sources]
    if not fresh:
        return Brought()
    if not new:
        _refuse_if_edited(books, moves, fresh)
    paying = _paying_off(club_chain.read_books(db), roster, fresh) if settled else []
    books = payments.record(ledger, [*fresh, *paying])
    entries = [book_entry(books, move) for move in books.moves[-len(fresh) - len(paying) :]]
    return Brought(added=entries[: len(fresh)], settled=entries[len(fresh) :])


def _refuse_if_edited(books: Books, moves: Sequence[OldMove], fresh: Sequence[MoneyMoved]) -> None:
    """A row that was changed since an earlier export looks new, and would be counted beside its old self."""
    sources, days = {move.source for move in moves}, [move.day for move in moves]
    is_same_group, alike = len(fresh) < len(moves), {(moved.day, moved.reason) for moved in fresh}
    for move in books.standing():
        money = move.money
        is_missing = money.source and money.source not in sources and money.kind is not Kind.RESULT
        if is_missing and ((money.day, money.reason) in alike or (is_same_group and min(days) < money.day < max(days))):
            raise Refusal(
                msg(
                    "an earlier export brought {entry}, which is not so in this one, so nothing was added; "
                    "strike it if it was changed, or pass --new to keep both",
                    entry=book_entry(books, move).numbered,
                )
            )


def _paying_off(books: Books, roster: Roster, moves: Sequence[MoneyMoved]) -> list[MoneyMoved]:
    """On the last of their days."""
    left = by_name(books, (posting for moved in moves for posting in moved.postings))
    day, paying = max(moved.day for moved in moves), []
    for payer, payee, amount, currency in settle.plan(left).payments:
        postings = between(Kind.PAYMENT, roster.party(payer).id, roster.party(payee).id, amount, currency)
        paying.append(MoneyMoved(postings, Kind.PAYMENT, day, "", {NO_NIGHT: amount}))
    return paying
