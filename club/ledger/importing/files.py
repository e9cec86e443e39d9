"""Bringing in all that a file holds, whole or not at all, and nothing twice."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from club.domain.books.books import PlayersAndStrikes
from club.domain.books.club_entries import MoneyMoved
from club.domain.books.transactions import BookEntry, by_name
from club.domain.importing.imported_file import ImportedFile, ImportedNight, Shape
from club.domain.players.names import guesses
from club.domain.progress import Progress, no_progress, tracked
from club.ledger.balances import plans
from club.ledger.chains import club_chain, money_entries, session_chain
from club.ledger.chains.roster import Roster
from club.ledger.importing import known_nights, session_files
from club.ledger.importing.expenses import import_moves, known_sources, money_moved
from club.ledger.importing.lending import from_export
from club.ledger.importing.session_files import Imported
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from engine import KITTY
from engine.wording.messages import msg


class Brought(NamedTuple):
    nights: Sequence[Imported] = ()  # one for each of the file's
    added: Sequence[BookEntry] = ()  # its costs and payments that were new
    settled: Sequence[BookEntry] = ()  # what paid off those
    hints: Sequence[str] = ()
    told: Sequence[str] = ()  # the players, costs and payments that came with a JSON export


def import_file(
    ledger: Ledger,
    records: ImportedFile,
    new: bool = False,
    settled: bool = False,
    progress: Progress = no_progress,
    same: Mapping[str, bool] | None = None,
) -> Brought:
    """`same` answers what `InDoubt` asks."""
    with ledger.writing() as db:
        plans.store(ledger, only_if_begun=True)
        if records.books:
            nights, told = from_export.bring_in(ledger, records, new, settled, same or {}, progress)
            return Brought(nights, told=told)
        if records.shape is Shape.SESSIONS:
            return Brought(
                [session_files.import_session(ledger, n.file, new, settled, progress) for n in records.nights]
            )
        known = [player.name for player in Roster(db).people]
        if records.shape is Shape.SPLITWISE:
            brought = Brought((), *import_moves(ledger, db, records.moves, new, settled))
        else:
            brought = Brought(_import_nights(ledger, db, records, new, settled, progress))
        now = Roster(db)
        slips = guesses((party for party, _ in records.tally if now.find(party)), known)
        return brought._replace(hints=[msg("{guess} (club players merge joins them)", guess=slip) for slip in slips])


def _import_nights(
    ledger: Ledger, db: Connection, records: ImportedFile, new: bool, settled: bool, progress: Progress
) -> list[Imported]:
    books, results = club_chain.read_books(db), known_nights.in_money_alone(ledger)
    known = known_sources(books, {night.result.source for night in records.nights if night.result}, new)
    brought = {(move.money.source, move.money.day): move for move in books.moves if move.money.source in known}
    done, added = list[Imported](), list[MoneyMoved]()
    for night in tracked(records.nights, progress):
        if not night.result:
            done.append(session_files.add_once(ledger, night.file, new, results=results))
        elif move := brought.get((night.result.source, night.result.day)):  # whatever has become of it since
            struck = [msg("#{number} was struck", number=move.number)] if move.number in books.struck else []
            done.append(Imported(move.money.sessions[0], "known", struck))
        elif number := known_nights.find(ledger, night, results, new):
            done.append(Imported(number, "known"))
        else:
            number = _open(ledger, db, night)
            added.append(money_moved(ledger, roster := Roster(db), night.result, [number]))
            done.append(Imported(number, "added", money=by_name(PlayersAndStrikes(roster.players), added[-1].postings)))
    money_entries.add(ledger, Roster(db), added)
    return session_files.settle(ledger, done) if settled else done


def _open(ledger: Ledger, db: Connection, night: ImportedNight) -> int:
    """A session without deals, for a result that is known only in money."""
    session = night.file.session
    origin = sessions.origin_of(session.head.title, session.head.day if night.file.dated else None)
    number = session_chain.open_session(ledger, session_files.free_id(db, session.id), origin, ended=True)
    end = session_chain.chain_end(db, number)
    session_chain.append(ledger, end, session.entries)
    players = {
        end.session_players.roster.find_or_add(ledger, name).id: None for name, _ in night.tally if name != KITTY
    }
    session_files.seat(ledger, number, list(players), session.head.terms)
    return number
