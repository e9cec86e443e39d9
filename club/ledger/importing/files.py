"""Bringing in all that a file holds, whole or not at all, and nothing twice."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from club.domain.books.books import PlayersAndStrikes
from club.domain.books.club_entries import MoneyMoved
from club.domain.books.transactions import NamedEntry, by_name
from club.domain.importing.imported_file import ImportedFile, ImportedNight, Shape
from club.domain.progress import Progress, no_progress, tracked
from club.ledger.balances import plans
from club.ledger.chains import club_chain, money_entries, session_chain
from club.ledger.chains.roster import Roster
from club.ledger.importing import known_nights, session_files
from club.ledger.importing.expenses import import_expenses, known_sources, money_moved
from club.ledger.importing.lending import from_export
from club.ledger.importing.session_files import Imported
from club.ledger.store.ledger import Ledger
from engine import KITTY
from engine.wording.messages import msg


class Brought(NamedTuple):
    """What importing one file did."""

    nights: Sequence[Imported] = ()  # one for each of the file's
    added: Sequence[NamedEntry] = ()  # its costs and payments that were new
    settled: Sequence[NamedEntry] = ()  # what paid off those
    hints: Sequence[str] = ()
    told: Sequence[str] = ()  # the players, costs and payments that came with a JSON export


def import_file(
    ledger: Ledger,
    file: ImportedFile,
    new: bool = False,
    settled: bool = False,
    progress: Progress = no_progress,
    same: Mapping[str, bool] | None = None,
) -> Brought:
    """Adds all that a file has and the ledger lacks.

    `new` adds even what looks like something stored, `settled` records what is added as paid, and `same` answers what
    `InDoubt` asks.
    """
    with plans.netting(ledger), ledger.writing() as db:
        if file.books:
            nights, told = from_export.bring_in(ledger, file, new, settled, same or {}, progress)
            return Brought(nights, told=told)
        if file.shape is Shape.SESSIONS:
            return Brought([session_files.import_session(ledger, n.file, new, settled, progress) for n in file.nights])
        before = Roster(db)
        if file.shape is Shape.SPLITWISE:
            added, paid = import_expenses(ledger, db, file.moves, new, settled)
            brought = Brought(added=added, settled=paid)
        else:
            brought = Brought(_import_nights(ledger, db, file, new, settled, progress))
        now = Roster(db)
        slips = before.slips(party for party, _ in file.tally if now.find(party))
        return brought._replace(hints=[msg("{guess} (club players merge joins them)", guess=slip) for slip in slips])


def _import_nights(
    ledger: Ledger, db: Connection, file: ImportedFile, new: bool, settled: bool, progress: Progress
) -> list[Imported]:
    books = club_chain.read_books(db)
    results = known_nights.money_results(ledger)
    known = known_sources(books, {night.result.source for night in file.nights if night.result}, new)
    brought = {(entry.money.source, entry.money.day): entry for entry in books.moves if entry.money.source in known}
    done: list[Imported] = []
    added: list[MoneyMoved] = []
    for night in tracked(file.nights, progress):
        if not night.result:
            done.append(session_files.add_once(ledger, night.file, new, results=results))
        elif entry := brought.get((night.result.source, night.result.day)):  # whatever has become of it since
            struck = [msg("#{number} was struck", number=entry.number)] if entry.number in books.struck else []
            done.append(Imported(entry.money.sessions[0], "known", struck))
        elif number := known_nights.find(ledger, night, results, new):
            done.append(Imported(number, "known"))
        else:
            number = _open(ledger, db, night)
            roster = Roster(db)
            result = money_moved(ledger, roster, night.result, [number])
            added.append(result)
            done.append(Imported(number, "added", money=by_name(PlayersAndStrikes(roster.players), result.postings)))
    money_entries.add(ledger, Roster(db), added)
    return session_files.settle(ledger, done) if settled else done


def _open(ledger: Ledger, db: Connection, night: ImportedNight) -> int:
    """Adds a session without deals, for a result that is known only in money."""
    session = night.file.session
    number = session_files.open_ended(ledger, db, night.file)
    end = session_chain.read_end(db, number)
    session_chain.append(ledger, end, session.entries)
    players = dict.fromkeys(end.players.roster.find_or_add(ledger, name).id for name, _ in night.tally if name != KITTY)
    session_files.seat(ledger, number, list(players), session.head.terms)
    return number
