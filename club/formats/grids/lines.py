"""Reads a grid's figures, and checks that each line sums to zero and that its totals are right."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from club.domain.money.amounts import decimals, format_money
from club.domain.players.names import clean_party, name_key, printable
from club.formats.grids.cells import Cell, Fault, Row
from club.formats.grids.figures import Figure, decimal_mark, is_absent, parse_figure, written
from club.formats.grids.labels import Label, label_of
from club.formats.grids.layout import Grid
from club.formats.grids.options import GridOptions, NeedsOption, PlayersIn
from engine import Refusal
from engine.messages import msg
from engine.notation import MAX_WATER_DIGITS
from engine.words import signed


class GridLine(NamedTuple):
    """A deal, or a night."""

    label: Cell
    day: Cell | None
    amounts: dict[str, int]  # of those who were there: water, or minor units
    note: str


@dataclass
class GridLines:
    grid: Grid
    options: GridOptions
    lines: list[GridLine] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    unread: list[Cell] = field(default_factory=list)
    totals_checked: bool = False

    def __post_init__(self) -> None:
        grid = self.grid
        self._mark = self.options.decimal or decimal_mark(line[at] for line in grid.lines for at in grid.players)
        self._said: set[str | None] = set()
        self.names = self._names()
        filled = [line for line in grid.lines if not all(is_absent(line[at]) for at in grid.players)]
        kinds = [self._kind(line) for line in filled]
        strays = self._stray_kinds(kinds)
        totals: list[tuple[Row, Label, int]] = []  # each with how many lines come before it
        for line, kind in zip(filled, kinds, strict=True):
            if kind is Label.TOTAL or (kind in strays and any(written(line[at]) for at in grid.players)):
                totals.append((line, kind, len(self.lines)))
            else:
                self._take(line, kind)
        self._refuse_hidden_totals()
        start, whole, figures_are_sound = 0, _summed(self.lines), not self.faults
        so_far: Counter[str] = Counter()
        for line, kind, end in totals:
            since_last = _summed(self.lines[start:end])
            so_far.update(since_last)
            if kind is Label.TOTAL:
                self._check_total(line, [whole, so_far, since_last])
            elif figures_are_sound:  # the sum of one line could as well be another deal like it
                spans = (whole, len(self.lines)), (so_far, end), (since_last, end - start)
                self._check_stray(line, [sums for sums, count in spans if count > 1])
            start = end

    @contextmanager
    def _at(self, cell: Cell) -> Iterator[None]:
        """What an option cures is said once."""
        try:
            yield
        except Refusal as error:
            option = error.option if isinstance(error, NeedsOption) else None
            if option is None or option not in self._said:
                self.faults.append(Fault(cell, error.message))
            self._said.add(option)

    def _names(self) -> dict[int, str]:
        names: dict[int, str] = {}
        keys: set[str] = set()
        for at in self.grid.players:
            names[at] = self.grid.header[at].text
            with self._at(self.grid.header[at]):
                names[at] = clean_party(names[at])
                if name_key(names[at]) in keys:
                    raise Refusal(msg("{name} is here twice; one player has one seat, so rename one", name=names[at]))
                keys.add(name_key(names[at]))
        return names

    def _label_cells(self, line: Row) -> list[Cell]:
        places = [*self.grid.labels, *([] if self.grid.day is None else [self.grid.day])]
        return [line[at] for at in places if line[at].text]

    def _label(self, line: Row) -> Cell:
        return next(iter(self._label_cells(line)), line[0]._replace(text=""))

    def _kind(self, line: Row) -> Label:
        kinds = [label_of(cell) for cell in self._label_cells(line)]
        if not kinds and label_of(line[0]) is Label.TOTAL:  # in a grid that has no column of labels
            return Label.TOTAL
        return next((kind for kind in (Label.TOTAL, Label.DAY, Label.NUMBER, *kinds) if kind in kinds), Label.EMPTY)

    def _figure(self, cell: Cell) -> Figure:
        return parse_figure(cell, self._mark, None if self.options.money is None else decimals(self.options.money))

    def _amount(self, cell: Cell) -> int:
        figure = self._figure(cell)
        if self.options.money is not None:
            return figure.in_minor_units(self.options.money, self.options.cents)
        if figure.unit or figure.value != int(figure.value):
            told = msg("{text} is money, and not water; pass --money with its currency, as --money USD", text=cell.text)
            raise NeedsOption(told, "--money")
        if abs(figure.value) >= 10**MAX_WATER_DIGITS:
            raise Refusal(msg("water has at most {limit} digits; check it", limit=MAX_WATER_DIGITS))
        return int(figure.value)

    def _told(self, amount: int) -> str:
        return signed(amount) if self.options.money is None else format_money(amount, self.options.money, sign=True)

    def _take(self, line: Row, kind: Label) -> None:
        cells, label = {name: line[at] for at, name in self.names.items() if not is_absent(line[at])}, self._label(line)
        counts = kind in (Label.NUMBER, Label.DAY)
        if not counts and (kind not in (Label.EMPTY, Label.OTHER) or not any(map(written, cells.values()))):
            self.unread.append(label if label.text else next(iter(cells.values())))
            return
        amounts = {}
        for name, cell in cells.items():
            with self._at(cell):
                amounts[name] = self._amount(cell)
        if len(amounts) == len(cells):
            self._check_sum(line, label, amounts)
        note = "; ".join(line[at].text for at in self.grid.notes if line[at].text)
        day = None if self.grid.day is None else line[self.grid.day]
        self.lines.append(GridLine(label, day, amounts, note or (label.text if kind is Label.OTHER else "")))

    def _check_sum(self, line: Row, label: Cell, amounts: dict[str, int]) -> None:
        off, blank = sum(amounts.values()), [name for name in self.names.values() if name not in amounts]
        if off:
            what = self._tell_line(label)
            told = msg("{line} sums to {total}, and must sum to 0", line=what, total=self._told(off))
            if len(blank) == 1:
                told = msg(
                    "{fault}; if {name} played, that cell must be {amount}",
                    fault=told,
                    name=blank[0],
                    amount=self._told(-off),
                )
            self.faults.append(Fault(label, told))
            return
        for cell in (line[at] for at in self.grid.sums):
            with self._at(cell):
                if written(cell) and self._figure(cell).value:
                    raise Refusal(msg("the total here is {text}, and the figures sum to 0", text=cell.text))

    def _tell_line(self, label: Cell) -> str:
        if self.grid.players_in is PlayersIn.COLUMNS:
            place = msg("row {number}", number=label.row)
        else:
            place = msg("column {number}", number=label.column)
        return msg("{what} ({reason})", what=place, reason=printable(label.text)[:40]) if label.text else place

    def _stray_kinds(self, kinds: list[Label]) -> list[Label]:
        """Where deals or nights have labels, a line without such a label is a total or a mistake."""
        count, strays = Counter(kinds), []
        counted = count[Label.NUMBER] + count[Label.DAY]
        if count[Label.NUMBER] or count[Label.EMPTY] <= counted + count[Label.OTHER]:
            strays.append(Label.EMPTY)  # or else most have none, as under dates in merged cells
        if 2 * counted > count[Label.OTHER]:
            strays.append(Label.OTHER)
        return strays

    def _check_stray(self, line: Row, spans: list[Counter[str]]) -> None:
        """It is a total, with no label or with one in another language, only if it is exactly right."""
        label = self._label(line)
        with suppress(Refusal):
            given = Counter({name: self._amount(line[at]) for at, name in self.names.items() if written(line[at])})
            if given in spans:
                self.totals_checked = True
                return
        if not label.text:
            told = msg(
                "{line} has no label, and may be play or totals; give it its number or date, or label it Total",
                line=self._tell_line(label),
            )
        elif self.grid.day is not None and label is line[self.grid.day]:
            told = msg("'{text}' is not a date; write it as 2026-03-06", text=label.text[:40])
        else:
            told = msg("'{text}' is neither a deal's number nor Total; number it, or remove it", text=label.text[:40])
        self.faults.append(Fault(label, told))

    def _refuse_hidden_totals(self) -> None:
        """Where the lines are not numbered, only its figures give a total away."""
        whole, so_far, tonight = _summed(self.lines), Counter[str](), Counter[str]()
        for at, line in enumerate(self.lines):
            given, after = Counter(line.amounts), self.lines[at + 1 : at + 2]
            if line.day and line.day.text:
                tonight.clear()
            elif label_of(line.label) is not Label.NUMBER and any(given.values()):
                ends_night = not after or bool(after[0].day and after[0].day.text)
                is_no_chance = at > 1 and len(given) > 2  # between two players, a sum often comes up again
                is_on_top = not at and len(self.lines) > 2 and whole == Counter({n: 2 * a for n, a in given.items()})
                if is_on_top or (given in (so_far, tonight) and (ends_night or is_no_chance)):
                    told = msg(
                        "{line} may be the totals; label it Total, or number the deals",
                        line=self._tell_line(line.label),
                    )
                    self.faults.append(Fault(line.label, told))
                    return
            so_far.update(given)
            tonight.update(given)

    def _check_total(self, line: Row, spans: list[Counter[str]]) -> None:
        """It may be of every line, of those so far, or of those since the last total."""
        figures_are_sound = not self.faults
        for at, name in self.names.items():
            if written(line[at]):
                with self._at(line[at]):
                    self._check_figure(line[at], name, [sums[name] for sums in spans], figures_are_sound)
                    self.totals_checked = True

    def _check_figure(self, cell: Cell, name: str, sums: list[int], figures_are_sound: bool) -> None:
        figure, (stake, money) = self._figure(cell), (self.options.stake, self.options.money)
        if money is not None:
            totals = [figure.in_minor_units(money), figure.in_minor_units(money, self.options.cents)]
        else:
            totals = [int(figure.value)] if not figure.unit and figure.value == int(figure.value) else []
        if any(total in sums for total in totals) or (not figure.value and 0 in sums):
            return
        if stake and figure.value.scaleb(decimals(stake.currency)) in [water * stake.amount for water in sums]:
            return
        in_cents = figure.value * 100 * 10 ** (0 if money is None else decimals(money)) == sums[0]
        if in_cents and sums[0] and not self.options.cents:
            raise NeedsOption(
                msg(
                    "{name}'s total is {text}, and the figures sum to a hundred times that; "
                    "if they are cents, pass --cents with --money and the currency, as --money USD",
                    name=name,
                    text=cell.text,
                ),
                "--cents",
            )
        if not totals and not stake:
            told = msg("the totals, as {text}, are money; pass --money with its currency, or --stake", text=cell.text)
            raise NeedsOption(told, "--money")
        if figures_are_sound:
            raise Refusal(
                msg(
                    "{name}'s total is {text}, and the figures sum to {total}; correct one or the other",
                    name=name,
                    text=cell.text,
                    total=self._told(sums[0]),
                )
            )


def _summed(lines: list[GridLine]) -> Counter[str]:
    total: Counter[str] = Counter()
    for line in lines:
        total.update(line.amounts)
    return total
