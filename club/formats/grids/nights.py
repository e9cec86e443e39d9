"""A grid as one night of deals, or as a night for each date."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from fractions import Fraction
from uuid import NAMESPACE_OID, uuid5

from club.domain.books.kinds import Kind
from club.domain.importing.date_lists import BadDate, parse_days
from club.domain.importing.imported_file import ImportedFile, ImportedMoney, ImportedNight, Shape
from club.domain.importing.session_file import SessionFile
from club.domain.money.amounts import Stake, decimals
from club.domain.players.names import clean_text, name_key
from club.domain.progress import tracked
from club.domain.reports.words import at_most
from club.domain.sessions import entries as e
from club.domain.sessions.session import replay
from club.formats.files import UnknownKind
from club.formats.grids.cells import Fault, Table, located, refusal, refusal_at
from club.formats.grids.labels import currency_in
from club.formats.grids.layout import Grid, find_grid
from club.formats.grids.lines import GridLines, read_lines
from club.formats.grids.options import GridOptions, PlayersIn
from club.formats.grids.runs import GridLine
from club.formats.sheets.reader import Options
from engine import KITTY, Refusal, preset
from engine.wording.messages import joined, msg, plural

MAX_PLAYERS = 1000
MAX_NIGHTS = 2000

_MOST_WARNINGS = 20
_YEAR = re.compile(r"\b(?:20(?!00)|25(?!00))\d\d\b")


def read_grid(table: Table, options: Options, given: GridOptions) -> ImportedFile:
    """Returns the nights in a grid or a list of results. Raises `Refusal` with every fault, by its cell."""
    if table.faults:
        raise refusal(table, table.faults)
    grid = find_grid(table, given)
    corner = grid.blocks[0].header[0]
    if any(len(block.players) > MAX_PLAYERS for block in grid.blocks):
        raise refusal_at(table, corner, msg("a grid holds at most {most:,} players", most=MAX_PLAYERS))
    read = read_lines(grid, given)
    is_dated = any(line.day for line in read.lines)
    faults = read.faults
    lines = [line for line in read.lines if len(line.amounts) > 1]
    by_day = _by_day(read.lines, options.today, given, faults) if is_dated else {given.day or options.today: lines}
    if not (faults or lines):
        faults.append(Fault(corner, msg("no line here has the figures of two players")))
    if len(by_day) > MAX_NIGHTS:
        faults.append(Fault(corner, msg("a grid holds at most {most:,} nights; split it", most=MAX_NIGHTS)))
    warnings = [
        Fault(cell, msg("warning: '{text}' is left out; if that is a player, add an initial", text=cell.text[:40]))
        for cell in read.unread[:_MOST_WARNINGS]
    ]
    if not faults and given.money is None and not (given.stake or given.is_water):
        faults += _named_currency(grid)
    if faults:
        error = refusal(table, [*faults, *warnings])
        none_balances = len(read.lines) > 1 and all(sum(line.amounts.values()) for line in read.lines)
        raise UnknownKind(error.message) if none_balances else error
    shape = Shape.DATES if is_dated else Shape.DEALS
    unit = _unit_of_money(lines, given)
    try:
        title = clean_text(given.title or grid.title, msg("the title")) or e.DEFAULT_TITLE
        terms = e.Terms(options.rules or preset("classic"), given.stake)
        nights = [
            _night(e.Opened(title, day, terms), by_day[day], shape, unit, given, options) for day in sorted(by_day)
        ]
    except Refusal as error:
        raise refusal_at(table, table.rows[0][0], error.message) from None
    if (last := max(by_day)) > options.today:
        warnings.append(Fault(by_day[last][0].label, msg("warning: {day} is still to come", day=last)))
    understood = _understood(read, nights, shape)
    return ImportedFile(shape, nights, understood=understood, warnings=[located(table, fault) for fault in warnings])


def _named_currency(grid: Grid) -> list[Fault]:
    """Returns a fault if a heading names a currency. A stake, as 5 THB, or a player called Euro does not."""
    names = [block.header[at] for block in grid.blocks for at in block.players]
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
    """Groups the lines by date. One without a date has that of the line before, as under a merged cell."""
    cells = [line.day for line in lines if line.day and line.day.text]
    if undated := [line for at, line in enumerate(lines) if not line.day or not (at or line.day.text)]:
        faults.append(Fault(undated[0].day or undated[0].label, msg("the date is missing; write it as 2026-03-06")))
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
        is_back = day in found and day != next(reversed(found))
        if is_back and not given.each and any(line.amounts == earlier.amounts for earlier in found[day]):
            faults.append(
                Fault(line.label, msg("this repeats an earlier line of {day}; remove it, or pass --each", day=day))
            )
        if len(line.amounts) > 1:
            found.setdefault(day, []).append(line)
    return found


def _digest(*parts: object) -> str:
    return str(uuid5(NAMESPACE_OID, repr(("club grid", *parts))))


def _unit_of_money(lines: Sequence[GridLine], given: GridOptions) -> Stake | None:
    """Returns what a figure of 1 is worth, if the nights come in money alone, as points with decimals do."""
    if given.money is not None:
        return Stake(1, given.money)
    return given.stake if any(amount % 1 for line in lines for amount in line.amounts.values()) else None


def _figures_id(content: list[list[tuple[str, int]]], per_figure: int) -> str:
    """Returns a digest of the figures as they are written, and so the same for water and for money."""
    found = ""
    for line in content:
        found = _digest(found, [(name, str(Fraction(amount, per_figure))) for name, amount in line])
    return found


def _night(
    opened: e.Opened, lines: Sequence[GridLine], shape: Shape, unit: Stake | None, given: GridOptions, options: Options
) -> ImportedNight:
    """Returns one night. Its id and its result's source are digests that ledgers hold, so they must not change."""
    amounts = [{name: int(n * (unit.amount if unit else 1)) for name, n in line.amounts.items()} for line in lines]
    content = [sorted((name_key(name), amount) for name, amount in line.items()) for line in amounts]
    figures = _figures_id(content, 10 ** decimals(unit.currency) if unit and not given.cents else 1)
    day = str(opened.day)
    entries = [e.Entry(opened)]
    result = None
    if unit:
        total: Counter[str] = Counter()
        for line in amounts:
            total.update(line)
        won = {name: amount for name, amount in total.items() if amount > 0}
        lost = {name: -amount for name, amount in total.items() if amount <= 0}
        source = _digest(_digest(day) if shape is Shape.DATES else figures, unit.currency, content)
        result = ImportedMoney(Kind.RESULT, opened.day, "", unit.currency, won, lost, source)
    else:
        played = [(water, line.note) for water, line in zip(amounts, lines, strict=True)]
        entries += _deals(tracked(played, options.progress) if shape is Shape.DEALS else played, opened.terms)
    session = replace(replay(entries), id=_digest(day, figures) if shape is Shape.DATES else figures)
    return ImportedNight(SessionFile(session, shape is Shape.DATES or given.day is not None, is_grid=True), result)


def _deals(lines: Iterable[tuple[dict[str, int], str]], terms: e.Terms) -> list[e.Entry]:
    """Returns the lines as entries. The kitty has no seat, so a line in which it has a part is an adjustment."""
    entries, number = list[e.Entry](), 0
    for amounts, remark in lines:
        note = clean_text(remark, msg("the note"))
        hands = {name: f"{water:+}" for name, water in amounts.items() if name != KITTY}
        if amounts.get(KITTY) or len(hands) < 2:
            entries.append(e.Entry(e.Adjusted(amounts, terms.stake), note))
            continue
        number += 1
        entries.append(e.Entry(e.Booked(number, e.score_deal(hands, terms))))
        if note:
            entries.append(e.Entry(e.Noted(number), note))
    return entries


def _understood(read: GridLines, nights: Sequence[ImportedNight], shape: Shape) -> list[str]:
    """Returns sentences that tell the user how the grid was read."""
    grid, given, head = read.grid, read.options, nights[0].file.session.head
    if shape is Shape.DEALS:
        across = msg("A column for each player, and a row for each deal.")
        turned = msg("A row for each player, and a column for each deal.")
        when = msg("One night, {title}, on {day}.", title=head.title, day=head.day)
    else:
        across = msg("A column for each player, and a row for each date.")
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
    elif nights[0].result:
        unit = msg(
            "The figures are points at {stake} each. They have decimals, so they come as money.", stake=str(given.stake)
        )
    elif given.stake:
        unit = msg("The figures are water, at {stake} a water.", stake=str(given.stake))
    else:
        unit = msg("The figures are water, with no stake.")
    totals = [msg("Its totals are right, and are not imported.")] if read.totals_checked else []
    layout = across if grid.players_in is PlayersIn.COLUMNS else turned
    if grid.result:
        layout = msg("A row for each result, which is under {column}.", column=grid.result.text)
    running = [msg("They are running totals, so each line brings only what it adds.")] if given.running else []
    players = msg("Players: {names}.", names=joined(read.names.values()))
    return [layout, players, when, unit, *running, *at_most(read.rests, _MOST_WARNINGS), *totals]
