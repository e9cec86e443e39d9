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
from club.ledger.chains import money_entries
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
    """Most of the smaller table is at the other, so that a late player or a misspelt name hides no night."""
    first, second = ({name_key(name) for name in names} - {KITTY} for names in (one, other))
    return 2 * len(first & second) > min(len(first), len(second)) or not (first and second)


def names_now(session_players: SessionPlayers, names: Iterable[str]) -> dict[str, str]:
    """A name that nobody has now may be one under which that session was booked."""
    booked = {name_key(name): now for name, now in session_players.current.items()}
    return {
        name: found.name if (found := session_players.roster.find(name)) else booked.get(name_key(name), name)
        for name in names
    }


def find(ledger: Ledger, night: ImportedNight, results: Mapping[int, Tally], new: bool) -> int | None:
    """The session that has this night's totals. Unless `new`, one that has it with other totals is refused.

    `results` is what `in_money_alone` gives.
    """
    file, day = night.file, night.file.session.head.day
    undated = sessions.origin_of(file.session.head.title, None)  # and so stored under the day of its import
    alike = or_(SessionRow.uuid == file.session.id, SessionRow.origin == undated)
    with ledger.reading() as db:
        namesakes = _of_its_players(
            ledger, night, results, db.execute(select(SessionRow.number).where(alike)).scalars()
        )
        tables = _of_its_players(ledger, night, results, evenings.on_evening(ledger, day))
        # A table that opened before dawn is of the evening before, but a file may give it its own date.
        that_day = select(SessionRow.number).where(SessionRow.day == day.isoformat())
        small_hours = _of_its_players(ledger, night, results, db.execute(that_day).scalars())
    together = [_Stored(it.number, reduce(plus, (it.totals for it in tables)), it.in_file) for it in tables[1:2]]
    for stored in (*tables, *together, *small_hours, *(namesakes if file.is_grid and not file.dated else [])):
        if not _differences(stored):
            return stored.number
    # Without a date, or with a history of its own, a night of the same people may well be another.
    namesakes = [
        it
        for it in namesakes
        if not _differences(it) or (file.is_grid and not file.dated and (night.result or it.number in results))
    ]
    that_evening = (tables if file.dated else small_hours if file.is_grid else []) if not file.archive else []
    if not new and (rivals := that_evening or namesakes):
        raise _refusal(rivals[0], sessions.by_number(ledger, rivals[0].number).head.day)
    return None


def _of_its_players(
    ledger: Ledger, night: ImportedNight, results: Mapping[int, Tally], numbers: Iterable[int]
) -> list[_Stored]:
    """Those of the sessions that have the night's players, and any water or money."""
    found = []
    with ledger.reading() as db:
        for number in list(numbers):
            totals = plus(sessions.by_number(ledger, number).tally, results.get(number, Tally()))
            names, in_file = names_now(SessionPlayers(db, number), (name for name, _ in night.tally)), Tally()
            for (name, unit), amount in night.tally.items():
                in_file[names[name], unit] += amount
            is_misspelt = bool(totals.keys() & in_file.keys()) and sorted(totals.values()) == sorted(in_file.values())
            if (
                any(totals.values())
                and in_file
                and (is_misspelt or same_people(names.values(), (n for n, _ in totals)))
            ):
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


def in_money_alone(ledger: Ledger) -> dict[int, Tally]:
    """By session, the results that stand."""
    with ledger.reading() as db:
        entries = money_entries.in_words(db, Roster(db), money_entries.of_kind(db, Kind.RESULT))
    return {it.session: it.effect for it in entries if isinstance(it, Split) and it.session and not it.struck}
