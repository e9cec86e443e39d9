"""Reads a grid's figures. Every line that has any is play, which sums to zero, or a total, which is checked."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from club.domain.money.amounts import decimals, format_money
from club.domain.players.names import clean_party, name_key, printable
from club.formats.grids import runs
from club.formats.grids.cells import Cell, Fault, Row
from club.formats.grids.figures import Figure, decimal_mark, is_absent, parse_figure, written_figure
from club.formats.grids.labels import COUNTING, Label, label_of
from club.formats.grids.layout import Block, Grid
from club.formats.grids.options import DecimalMark, GridOptions, NeedsOption, PlayersIn
from club.formats.grids.runs import Amounts, GridLine
from engine import Refusal
from engine.notation.hands import MAX_WATER_DIGITS
from engine.wording.messages import msg

_MOST_OFF = 4  # --rest-to takes at most this fraction of a line's figures, without their signs


class _Aside(NamedTuple):
    """A line that is not play, and so must be a total."""

    label: Cell
    cells: dict[str, Cell]  # by player
    under: int  # how many of its block's lines of play are above it
    sums: Sequence[Amounts] = ()  # those that it could be the total of


def read_lines(grid: Grid, options: GridOptions) -> "GridLines":
    """Reads every block's play, and checks the totals. Whatever is wrong is in the result's `faults`."""
    figures = (line[at] for block in grid.blocks for line in block.lines for at in block.players)
    read = GridLines(grid, options, options.decimal or decimal_mark(figures))
    read.read_blocks()
    return read


@dataclass
class GridLines:
    """A grid's lines of play, and all else that reading it found. Amounts are water, or with `--money`, minor units."""

    grid: Grid
    options: GridOptions
    mark: DecimalMark | None
    lines: list[GridLine] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)  # as first written, by `name_key`
    faults: list[Fault] = field(default_factory=list)
    unread: list[Cell] = field(default_factory=list)
    rests: list[str] = field(default_factory=list)  # says what --rest-to took
    totals_checked: bool = False
    _options_named: set[str | None] = field(default_factory=set)  # by the faults so far
    _so_far: dict[str, Decimal] = field(default_factory=dict)  # each player's sum
    _after_total: set[Cell] = field(default_factory=set)  # labels that would be play, but for a total above them
    _run: str = runs.NONE  # the kind of label that play has
    _block_before: list[GridLine] = field(default_factory=list)

    def read_blocks(self) -> None:
        totals = [total for block in self.grid.blocks for total in self._read(block)]
        are_sound = not self.faults
        for total in totals:
            self._check_total(total.label, total.cells, [*total.sums, self._so_far], are_sound)
        if are_sound:
            self.lines = [self._balanced(line) for line in self.lines]

    @contextmanager
    def _at(self, cell: Cell) -> Iterator[None]:
        """Notes a refusal as a fault of that cell. Of those that one option would cure, only the first is kept."""
        try:
            yield
        except Refusal as error:
            option = error.option if isinstance(error, NeedsOption) else None
            if option is None or option not in self._options_named:
                self.faults.append(Fault(cell, error.message))
            self._options_named.add(option)

    def _read(self, block: Block) -> list[_Aside]:
        """Adds a block's play to `lines`, and returns its other lines."""
        names = self._names(block)
        rows = self._labelled_rows(block, names)
        labels = [label for label, _ in rows if label_of(label) is not Label.TOTAL]
        if not self.lines:
            self._run = runs.commonest(labels)
        in_run = runs.in_the_run(labels, self._run)
        play, others = list[GridLine](), list[_Aside]()
        for label, row in rows:
            cells = {name: row[at] for at, name in names.items() if not is_absent(row[at])}
            fits = label_of(label) is not Label.TOTAL and next(in_run)
            follows_total = bool(others and others[-1].under) and not (self.options.each and label.text)
            if fits and not follows_total:
                play.append(self._line(block, row, label, cells))
                continue
            if fits and label.text:
                self._after_total.add(label)
            others.append(_Aside(label, cells, len(play)))
        is_checked = any(label_of(other.label) is Label.TOTAL and len(other.cells) > 1 for other in others)
        play = self._as_played(play, is_checked)
        self._refuse_if_it_repeats(play)
        self.lines += play
        return self._with_sums(others, play)

    def _labelled_rows(self, block: Block, names: Mapping[int, str]) -> list[tuple[Cell, Row]]:
        """Returns the rows that are play or totals, each after its label. The labels of the rest go to `unread`."""
        self.unread += block.unread
        rows = []
        for row in block.lines:
            if all(is_absent(row[at]) for at in names):
                continue
            label = _label(block, row)
            kind = label_of(label)
            figures = [figure for at in names if (figure := written_figure(row[at]))]
            # Play sums to zero, so a line such as `Games` in which nobody lost only counts it.
            is_count = kind is Label.DEALS and bool(figures) and not any(figure.negative for figure in figures)
            is_aside = kind is Label.TOTAL or (self.grid.players_in is PlayersIn.ROWS and kind not in COUNTING)
            if kind is Label.DERIVED or is_count or (not figures and is_aside and label.text):
                self.unread.append(label)
            else:
                rows.append((label, row))
        return rows

    def _with_sums(self, others: Sequence[_Aside], play: Sequence[GridLine]) -> list[_Aside]:
        """Gives each line the sums that it could be the total of, while it adds the play to `_so_far`."""
        whole = runs.summed(play)
        above: dict[str, Decimal] = {}
        found, start = [], 0
        for other in others:
            since_last = runs.summed(play[start : other.under])
            runs.add(above, since_last)
            runs.add(self._so_far, since_last)
            # The sum of one line could as well be another deal like it.
            if label_of(other.label) is Label.TOTAL or len(self.lines) > 1:
                other = other._replace(sums=[whole, dict(above), since_last, dict(self._so_far)])
            found.append(other)
            start = other.under
        runs.add(self._so_far, runs.summed(play[start:]))
        return found

    def _names(self, block: Block) -> dict[int, str]:
        names: dict[int, str] = {}
        for at in block.players:
            name = block.header[at].text
            with self._at(block.header[at]):
                name = self.names.setdefault(name_key(name), clean_party(name))
                if name in names.values():
                    twice = block.header[at].text
                    raise Refusal(msg("{name} is here twice; one player has one seat, so rename one", name=twice))
            names[at] = name
        suffixes = {at: _beyond_a_name(name, self.names) for at, name in names.items()}
        counts = Counter(suffixes.values())
        if again := [at for at, suffix in suffixes.items() if suffix and counts[suffix] > 1]:
            told = msg(
                "'{text}' may be more figures of another player; remove these, or rename them", text=names[again[0]]
            )
            self.faults.append(Fault(block.header[again[0]], told))
        return names

    def _line(self, block: Block, row: Row, label: Cell, cells: dict[str, Cell]) -> GridLine:
        amounts = {}
        for name, cell in cells.items():
            with self._at(cell):
                amounts[name] = self._amount(cell)
        for cell in (row[at] for at in block.sums):
            with self._at(cell):
                if written_figure(cell) and self._figure(cell).value and not sum(amounts.values()):
                    raise Refusal(msg("the total here is {text}, and the figures sum to 0", text=cell.text))
        note = "; ".join(row[at].text for at in block.notes if row[at].text)
        return GridLine(label, self.grid.date_above(row[0]) if block.day is None else row[block.day], amounts, note)

    def _figure(self, cell: Cell) -> Figure:
        return parse_figure(cell, self.mark, None if self.options.money is None else decimals(self.options.money))

    def _amount(self, cell: Cell) -> Decimal:
        figure, stake = self._figure(cell), self.options.stake
        if self.options.money is not None:
            return Decimal(figure.in_minor_units(self.options.money, self.options.cents))
        if figure.unit or (figure.value != int(figure.value) and not stake):
            told = msg(
                "{text} is no whole water; pass --money with its currency, as --money USD, or --stake if it is points",
                text=cell.text,
            )
            raise NeedsOption(told, "--money")
        if abs(figure.value) >= 10**MAX_WATER_DIGITS:
            raise Refusal(msg("water has at most {limit} digits; check it", limit=MAX_WATER_DIGITS))
        if stake and figure.value * stake.amount % 1:
            finest = format_money(1, stake.currency)
            raise Refusal(msg("at this stake, {text} is finer than {money}; round it", text=cell.text, money=finest))
        return figure.value

    def _as_played(self, play: list[GridLine], is_checked: bool) -> list[GridLine]:
        """Turns running totals into changes, and faults what may be totals. `is_checked` if one says Total."""
        if self.faults or not play:
            return play
        if self.options.running:
            for line in [*(play[:1] if self.lines else []), *runs.restarts(play)]:
                if any(line.amounts.values()):
                    told = msg("the running totals may start again here; if they do, put a line of zeros first")
                    self.faults.append(Fault(line.label, told))
            return runs.as_changes(play)
        if not (self.options.each or is_checked) and runs.look_running(play):
            told = msg("these look like running totals; pass --running if they are, or --each if each line is its own")
            self.faults.append(Fault(play[0].label, told))
        elif odd := next((it for it in runs.like_totals(play) if not (self.options.each and it.is_labelled)), None):
            place = self._place(odd.label)
            numbered = msg("{line} may be the totals; label it Total, or number the deals", line=place)
            each = msg("{line} may be the totals; label it Total, or pass --each if it is play", line=place)
            self.faults.append(Fault(odd.label, each if odd.is_labelled else numbered))
        return play

    def _refuse_if_it_repeats(self, play: list[GridLine]) -> None:
        """Faults a block whose sum is in proportion to that above: it may be the same, as money."""
        total, before = runs.summed(play), self._block_before
        self._block_before = play or before
        is_alike = len(play) == 1 or [line.label.text for line in play] == [line.label.text for line in before]
        for times in filter(None, (runs.ratio(total, above) for above in (self._so_far, runs.summed(before)))):
            if len(total) > 2 or (is_alike and times >= 1 and times == int(times)):
                told = msg(
                    "this block is in proportion to the one above, and may repeat it; remove it, or import it apart"
                )
                self.faults.append(Fault(play[0].label, told))
                return

    def _balanced(self, line: GridLine) -> GridLine:
        """Returns the line with any rest given to whom `--rest-to` names, or notes that it is off."""
        if not (off := sum(line.amounts.values(), Decimal())):
            return line
        place, rest_to = self._place(line.label), self.options.rest_to
        is_little = _MOST_OFF * abs(off) <= sum(map(abs, line.amounts.values()))
        if rest_to and is_little:
            name = self.names.setdefault(name_key(rest_to), rest_to)
            self.rests.append(
                msg("{line}: the rest, {amount}, goes to {name}.", line=place, amount=self._told(-off), name=name)
            )
            return line._replace(amounts={**line.amounts, name: line.amounts.get(name, 0) - off})
        told = msg("{line} sums to {total}, and must sum to 0", line=place, total=self._told(off))
        if len(blank := [name for name in self.names.values() if name not in line.amounts]) == 1:
            told = msg(
                "{fault}; if {name} played, that cell must be {amount}",
                fault=told,
                name=blank[0],
                amount=self._told(-off),
            )
        if is_little:
            told = msg("{fault}; --rest-to NAME gives someone the rest", fault=told)
        self.faults.append(Fault(line.label, told))
        return line

    def _told(self, amount: Decimal) -> str:
        if self.options.money is not None:
            return format_money(int(amount), self.options.money, sign=True)
        return f"{amount.normalize():+,f}" if amount else "0"

    def _place(self, label: Cell) -> str:
        if self.grid.players_in is PlayersIn.COLUMNS:
            place = msg("row {number}", number=label.row)
        else:
            place = msg("column {number}", number=label.column)
        return msg("{what} ({reason})", what=place, reason=printable(label.text)[:40]) if label.text else place

    def _check_total(self, label: Cell, cells: dict[str, Cell], sums: Sequence[Amounts], are_sound: bool) -> None:
        """Faults a wrong total. One that says Total may leave players out; any other must be exact."""
        if label_of(label) is Label.TOTAL:
            for name, cell in cells.items():
                with self._at(cell):
                    if written_figure(cell) and not any(
                        self._is_total(cell, total.get(name, Decimal())) for total in sums
                    ):
                        self._refuse_total(
                            cell, name, sums[0].get(name, Decimal()), are_sound and not self._after_total
                        )
        elif are_sound and not (len(sums) > 1 and any(self._are_totals(cells, total) for total in sums)):
            place = self._place(label)
            if label in self._after_total:
                told = msg(
                    "{line} follows a total; repeat the header above it, or pass --each if it is play", line=place
                )
            else:
                told = msg(
                    "{line} is no total, nor labelled as the play is; number or date it, or remove it", line=place
                )
            self.faults.append(Fault(label, told))
        self.totals_checked = True

    def _are_totals(self, cells: dict[str, Cell], total: Amounts) -> bool:
        with suppress(Refusal):
            missing = any(amount for name, amount in total.items() if name not in cells)
            return not missing and all(self._is_total(cell, total.get(name, Decimal())) for name, cell in cells.items())
        return False

    def _is_total(self, cell: Cell, total: Decimal) -> bool:
        """Whether a cell has that total, in the figures' own unit or as money at the stake."""
        figure = self._figure(cell)
        stake, money = self.options.stake, self.options.money
        if money is not None:
            return total in (figure.in_minor_units(money), figure.in_minor_units(money, self.options.cents))
        is_priced = stake and figure.value.scaleb(decimals(stake.currency)) == total * stake.amount
        return bool(is_priced) or (figure.value == total and not (figure.unit and total))

    def _refuse_total(self, cell: Cell, name: str, total: Decimal, are_sound: bool) -> None:
        figure, money = self._figure(cell), self.options.money
        places = decimals(money) if money else 0
        if total and not self.options.cents and figure.value * 100 * 10**places == total:
            told = msg(
                "{name}'s total is {text}, and the figures sum to a hundred times that; "
                "if they are cents, pass --cents with --money and the currency, as --money USD",
                name=name,
                text=cell.text,
            )
            raise NeedsOption(told, "--cents")
        if money is None and not self.options.stake and (figure.unit or figure.value != int(figure.value)):
            told = msg("the totals, as {text}, are money; pass --money with its currency, or --stake", text=cell.text)
            raise NeedsOption(told, "--money")
        if are_sound:
            raise Refusal(
                msg(
                    "{name}'s total is {text}, and the figures sum to {total}; correct one or the other",
                    name=name,
                    text=cell.text,
                    total=self._told(total),
                )
            )


def _label(block: Block, row: Row) -> Cell:
    """Returns a line's Total if it has one, or else its number, or else its date. It may be an empty cell."""
    cells = [row[at] for at in (*block.labels, *([] if block.day is None else [block.day])) if row[at].text]
    totals = (cell for cell in (*cells, row[0]) if label_of(cell) is Label.TOTAL)
    return next(totals, None) or next(iter(cells), row[0]._replace(text=""))


def _beyond_a_name(heading: str, names: Container[str]) -> str:
    """Returns what follows a player's name in a heading, as `total` in `Ann total`, or empty."""
    first, _, rest = name_key(heading).replace("(", " (").rpartition(" ")
    return rest if first.strip() in names else ""
