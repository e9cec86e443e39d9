"""Whether the ledger already has a night from a file. A night is known by its evening and its players."""

from collections.abc import Iterable, Mapping
from datetime import date
from functools import reduce
from typing import NamedTuple

from sqlmodel import or_, select

from club.domain.books.club_entries import Kind
from club.domain.books.transactions import Split
from club.domain.importing.imported_file import ImportedNight
from club.domain.money.amounts import format_money
from club.domain.money.tally import WATER, Tally, plus
from club.domain.players.names import name_key
from club.domain.reports.words import at_most
from club.ledger.chains import money_entries, session_chain
from club.ledger.chains.roster import Roster, SessionPlayers
from club.ledger.sessions import evenings, sessions
from club.ledger.store.ledger import Ledger
from club.ledger.store.tables import SessionRow
from engine import KITTY, Refusal
from engine.wording.hands import party_name, signed
from engine.wording.messages import joined, msg

_MOST_DIFFERENCES = 8


class _Stored(NamedTuple):
    number: int
    totals: Tally
    in_file: Tally  # the file's, under the names that those players have now


def same_people(one: Iterable[str], other: Iterable[str]) -> bool:
    """Whether most of the smaller table is at the other, so that a late player or a misspelling hides no night."""
    first, second = ({name_key(name) for name in names} - {KITTY} for names in (one, other))
    return 2 * len(first & second) > min(len(first), len(second)) or not (first and second)


def names_now(session_players: SessionPlayers, names: Iterable[str]) -> dict[str, str]:
    """Maps a file's names to today's. One that nobody has now may be one under which that session was booked."""
    booked = {name_key(name): now for name, now in session_players.current.items()}
    return {
        name: found.name if (found := session_players.roster.find(name)) else booked.get(name_key(name), name)
        for name in names
    }


def find(ledger: Ledger, night: ImportedNight, results: Mapping[int, Tally], new: bool) -> int | None:
    """Returns the session that has this night's totals. Unless `new`, refuses if one has it with other totals.

    `results` is what `money_results` gives.
    """
    file = night.file
    head = file.session.head
    undated = session_chain.origin_of(head.title, None)  # and so stored under the day of its import
    alike = select(SessionRow.number).where(or_(SessionRow.uuid == file.session.id, SessionRow.origin == undated))
    # A table that opened before dawn is of the evening before, but a file may give it its own date.
    same_date = select(SessionRow.number).where(SessionRow.day == head.day.isoformat())
    with ledger.reading() as db:
        namesakes = _of_its_players(ledger, night, results, db.execute(alike).scalars())
        that_evening = _of_its_players(ledger, night, results, evenings.on_evening(ledger, head.day))
        that_date = _of_its_players(ledger, night, results, db.execute(same_date).scalars())
    is_undated_grid = file.is_grid and not file.dated
    for stored in (*that_evening, *_as_one(that_evening), *that_date, *(namesakes if is_undated_grid else [])):
        if not (_differences(stored) or _has_other_deals(ledger, stored, night)):
            return stored.number
    # Without a date, or with a history of its own, a night of the same people may well be another.
    rivals = [
        it for it in namesakes if not _differences(it) or (is_undated_grid and (night.result or it.number in results))
    ]
    if not file.archive and file.dated:
        rivals = that_evening + rivals
    elif not file.archive and file.is_grid:
        rivals = that_date + rivals
    if rivals and not new:
        raise _refusal(rivals[0], sessions.by_number(ledger, rivals[0].number).head.day)
    return None


def _has_other_deals(ledger: Ledger, stored: _Stored, night: ImportedNight) -> bool:
    """Whether a sheet and a session each list several deals, and none is alike, so that equal totals may be chance."""
    if night.file.is_grid or len(night.file.session.played) < 2:
        return False
    ours, theirs = (
        [tuple(sorted(deal.water.values())) for deal in session.played]
        for session in (sessions.load(ledger, stored.number), night.file.session)
    )
    return len(ours) > 1 and set(ours).isdisjoint(theirs)


def _as_one(tables: list[_Stored]) -> list[_Stored]:
    """Returns an evening's tables added together, as a file may have them, if there are several."""
    if len(tables) < 2:
        return []
    return [tables[1]._replace(totals=reduce(plus, (table.totals for table in tables)))]


def _of_its_players(
    ledger: Ledger, night: ImportedNight, results: Mapping[int, Tally], numbers: Iterable[int]
) -> list[_Stored]:
    """Returns those of the sessions that have the night's players, and any water or money."""
    found = []
    with ledger.reading() as db:
        for number in list(numbers):
            totals = plus(sessions.by_number(ledger, number).tally, results.get(number, Tally()))
            names = names_now(SessionPlayers(db, number), (name for name, _ in night.tally))
            in_file = Tally()
            for (name, unit), amount in night.tally.items():
                in_file[names[name], unit] += amount
            is_misspelt = bool(totals.keys() & in_file.keys()) and sorted(totals.values()) == sorted(in_file.values())
            is_theirs = is_misspelt or same_people(names.values(), (name for name, _ in totals))
            if any(totals.values()) and in_file and is_theirs:
                found.append(_Stored(number, totals, in_file))
    return found


def _differences(stored: _Stored) -> list[str]:
    """Says whose totals differ. Water is compared if both have water, and money if both have money."""
    units = [{unit for (_, unit), amount in side.items() if amount} for side in (stored.totals, stored.in_file)]
    kinds = [{unit == WATER for unit in side} for side in units]
    if not (compared := kinds[0] & kinds[1]):
        return [msg("one has it in water alone, and the other in money; see --stake and --money")]
    return [
        msg(
            "{name} has {one} in the file and {other} in the ledger",
            name=party_name(name),
            one=_told(stored.in_file[name, unit], unit),
            other=_told(stored.totals[name, unit], unit),
        )
        for name, unit in {**stored.in_file, **stored.totals}
        if (unit == WATER) in compared and stored.in_file[name, unit] != stored.totals[name, unit]
    ]


def _told(amount: int, unit: str) -> str:
    return signed(amount) if unit == WATER else format_money(amount, unit, sign=True)


def _refusal(stored: _Stored, day: date) -> Refusal:
    if not (differences := _differences(stored)):
        return Refusal(
            msg(
                "session {number}, of {day}, has these same figures, so nothing was added; "
                "change its date with club retitle, or pass --new to add another night",
                number=stored.number,
                day=day,
            )
        )
    told = msg(
        "session {number}, of {day}, is this night with other totals, so nothing was added; correct the file, "
        "or void or strike that night, or pass --new to add another:",
        number=stored.number,
        day=day,
    )
    return Refusal(joined((told, *at_most(differences, _MOST_DIFFERENCES)), "\n  "))


def money_results(ledger: Ledger) -> dict[int, Tally]:
    """Returns the results that are known only in money and are not struck, by session."""
    with ledger.reading() as db:
        entries = money_entries.described(db, Roster(db), money_entries.of_kind(db, Kind.RESULT))
    return {it.session: it.effect for it in entries if isinstance(it, Split) and it.session and not it.struck}
