"""A grid as one night of deals, or as a night for each date."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from uuid import NAMESPACE_OID, uuid5

from club.domain.date_lists import BadDate, parse_days
from club.domain.money.amounts import decimals
from club.domain.money.club_entries import Kind
from club.domain.old_records import OldMove, OldNight, Records, Shape
from club.domain.players.names import clean_text, name_key
from club.domain.progress import tracked
from club.domain.sessions import entries as e
from club.domain.sessions.session import replay
from club.domain.sessions.session_file import SessionFile
from club.formats.files import UnknownKind
from club.formats.grids.cells import Fault, Table, located, refusal
from club.formats.grids.labels import currency_in
from club.formats.grids.layout import Grid, find_grid
from club.formats.grids.lines import GridLine, GridLines
from club.formats.grids.options import GridOptions, PlayersIn
from club.formats.sheet_reader import Options
from engine import KITTY, Refusal, preset
from engine.messages import joined, msg, plural

MAX_PLAYERS = 1000
MAX_NIGHTS = 2000

_MOST_WARNINGS = 20
_YEAR = re.compile(r"\b(?:20(?!00)|25(?!00))\d\d\b")


def read_grid(table: Table, options: Options, given: GridOptions) -> Records:
    grid = find_grid(table, given.players)
    if len(grid.players) > MAX_PLAYERS:
        raise refusal(table, [Fault(grid.header[0], msg("a grid holds at most {most:,} players", most=MAX_PLAYERS))])
    read = GridLines(grid, given)
    faults, lines = read.faults, [line for line in read.lines if len(line.amounts) > 1]
    by_day = {given.day or options.today: lines}
    if grid.day is not None:
        by_day = _by_day(read.lines, options.today, given, faults)
    if not (faults or lines):
        faults.append(Fault(grid.header[0], msg("no line here has the figures of two players")))
    if len(by_day) > MAX_NIGHTS:
        faults.append(Fault(grid.header[0], msg("a grid holds at most {most:,} nights; split it", most=MAX_NIGHTS)))
    warnings = [
        Fault(cell, msg("warning: '{text}' holds no player's figures, and is left out", text=cell.text[:40]))
        for cell in (*grid.unread, *read.unread)[:_MOST_WARNINGS]
    ]
    for heading in (grid.header[at] for at in grid.nicknames):
        told = msg("warning: '{text}' is taken for a player, as the figures sum to 0 only so", text=heading.text[:40])
        warnings.append(Fault(heading, told))
    if not faults and given.money is None and not (given.stake or given.is_water):
        faults += _named_currency(grid)
    if faults:
        error = refusal(table, [*faults, *warnings])
        none_balances = len(read.lines) > 1 and all(sum(line.amounts.values()) for line in read.lines)
        raise UnknownKind(error.message) if none_balances else error
    shape = Shape.DEALS if grid.day is None else Shape.DATES
    try:
        title = clean_text(given.title or grid.title, msg("the title")) or e.DEFAULT_TITLE
        terms = e.Terms(options.rules or preset("classic"), given.stake)
        nights = [_night(e.Opened(title, day, terms), by_day[day], shape, given, options) for day in sorted(by_day)]
    except Refusal as error:
        raise refusal(table, [Fault(table.rows[0][0], error.message)]) from None
    if (last := max(by_day)) > options.today:
        warnings.append(Fault(by_day[last][0].label, msg("warning: {day} is still to come", day=last)))
    understood = _understood(grid, read, nights, given)
    return Records(shape, nights, understood=understood, warnings=[located(table, fault) for fault in warnings])


def _named_currency(grid: Grid) -> list[Fault]:
    """A stake, as 5 THB, does not say that the figures are money. Nor does a player called Euro."""
    names = [grid.header[at] for at in grid.players]
    for cell in (*grid.headings, *names):
        if not (currency := currency_in(cell)) or (cell in names and cell.text == currency):
            continue
        sign = re.escape(currency)
        if not re.search(rf"\d ?{sign}|{sign} ?\d", _YEAR.sub("", cell.text)):
            told = msg(
                "'{text}' names a currency; pass --money with its code if the figures are money, "
                "or --stake if they are water (--stake none for no money)",
                text=cell.text[:40],
            )
            return [Fault(cell, told)]
    return []


def _by_day(
    lines: Sequence[GridLine], today: date, given: GridOptions, faults: list[Fault]
) -> dict[date, list[GridLine]]:
    """A line without a date has that of the line before, as under a merged cell."""
    cells = [line.day for line in lines if line.day and line.day.text]
    if lines and lines[0].day and not lines[0].day.text:
        faults.append(Fault(lines[0].day, msg("the date is missing; write it as 2026-03-06")))
        return {}
    if cells and given.day:
        faults.append(Fault(cells[0], msg("this grid has dates of its own; leave out --date")))
    try:
        days = iter(parse_days([cell.text for cell in cells], today, given.order, given.year))
    except BadDate as error:
        faults.append(Fault(cells[error.at], error.message))
        return {}
    found: dict[date, list[GridLine]] = {}
    for line in lines:
        if line.day and line.day.text:
            day = next(days)
        if len(line.amounts) > 1:
            found.setdefault(day, []).append(line)
    return found


def _fingerprint(*parts: object) -> str:
    return str(uuid5(NAMESPACE_OID, repr(("club grid", *parts))))


def _content(amounts: Iterable[dict[str, int]]) -> list[list[tuple[str, int]]]:
    return [sorted((name_key(name), amount) for name, amount in line.items()) for line in amounts]


def _ids_as_it_grew(content: list[list[tuple[str, int]]], given: GridOptions) -> list[str]:
    """One after each deal. They are of the figures as written, so the same for water and for money."""
    unit = 1 if given.money is None or given.cents else 10 ** decimals(given.money)
    ids = [""]
    for line in content:
        ids.append(_fingerprint(ids[-1], [(name, str(Fraction(amount, unit))) for name, amount in line]))
    return ids[1:]


def _night(opened: e.Opened, lines: Sequence[GridLine], shape: Shape, given: GridOptions, options: Options) -> OldNight:
    """Its id comes from its date, or else its figures, so that it is known again under any title or file name."""
    content = _content(line.amounts for line in lines)
    *shorter, night_id = [_fingerprint(str(opened.day))] if shape is Shape.DATES else _ids_as_it_grew(content, given)
    entries, result = [e.Entry(opened)], None
    if given.money is None:
        entries += _deals(tracked(lines, options.progress) if shape is Shape.DEALS else lines, opened.terms)
    else:
        total: Counter[str] = Counter()
        for line in lines:
            total.update(line.amounts)
        won, lost = {n: a for n, a in total.items() if a > 0}, {n: -a for n, a in total.items() if a <= 0}
        source = _fingerprint(night_id, given.money, content)
        result = OldMove(Kind.RESULT, opened.day, "", given.money, won, lost, source)
    dated = shape is Shape.DATES or given.day is not None
    return OldNight(SessionFile(replace(replay(entries), id=night_id), dated), result, shorter)


def _deals(lines: Iterable[GridLine], terms: e.Terms) -> list[e.Entry]:
    """The kitty has no seat, so a line in which it has a part is an adjustment."""
    entries, number = list[e.Entry](), 0
    for line in lines:
        note = clean_text(line.note, msg("the note"))
        hands = {name: f"{water:+}" for name, water in line.amounts.items() if name != KITTY}
        if line.amounts.get(KITTY) or len(hands) < 2:
            entries.append(e.Entry(e.Adjusted(line.amounts, terms.stake), note))
            continue
        entries.append(e.Entry(e.Booked(number := number + 1, e.score_deal(hands, terms))))
        if note:
            entries.append(e.Entry(e.Noted(number), note))
    return entries


def _understood(grid: Grid, read: GridLines, nights: Sequence[OldNight], given: GridOptions) -> list[str]:
    head, names = nights[0].file.session.head, joined(read.names.values())
    across = grid.players_in is PlayersIn.COLUMNS
    if grid.day is None:
        shape = msg("A column for each player, and a row for each deal.")
        turned = msg("A row for each player, and a column for each deal.")
        when = msg("One night, {title}, on {day}.", title=head.title, day=head.day)
    else:
        shape = msg("A column for each player, and a row for each date.")
        turned = msg("A row for each player, and a column for each date.")
        when = plural(
            "{n:,} night, {title}, from {first} to {last}.",
            "{n:,} nights, each {title}, from {first} to {last}.",
            len(nights),
            title=head.title,
            first=head.day,
            last=nights[-1].file.session.head.day,
        )
    if given.money is not None:
        unit = msg("The figures are money in {currency}, and move no water.", currency=given.money or "none")
    elif given.stake:
        unit = msg("The figures are water, at {stake} a water.", stake=str(given.stake))
    else:
        unit = msg("The figures are water, with no stake.")
    totals = [msg("Its totals are right, and are not imported.")] if read.totals_checked else []
    return [shape if across else turned, msg("Players: {names}.", names=names), when, unit, *totals]
