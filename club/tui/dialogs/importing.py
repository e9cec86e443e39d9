"""Importing a sheet or a spreadsheet: how it was understood, with a field for each open question."""

import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, ClassVar

from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll
from textual.timer import Timer
from textual.widgets import Input

from club.domain.importing.date_lists import Order
from club.domain.importing.imported_file import ImportedFile, Shape
from club.domain.progress import Progress
from club.evening.importing import ImportAnswers, Importer
from club.formats.grids.options import DecimalMark, PlayersIn, parse_options
from club.language import tr
from club.ledger.chains import previews
from club.ledger.store.ledger import Ledger
from club.tui.widgets.form import Field, Form, Values
from club.tui.widgets.job import RECORDING
from club.views import imported_file
from club.views.text import BLANK, Line, wrap
from engine import Refusal
from engine.wording.messages import joined, msg

_YES, _NO = msg("yes"), msg("no")
_PAUSE = 0.2  # seconds without a key, after which the file is read again
_VALUES = "|".join([*Order, *PlayersIn, *DecimalMark, "USD", "none", "cp874", "cp1252"])
_OPTION = re.compile(rf"(pass )?(?<![A-Za-z0-9-])--([a-z][a-z-]*)(?: NAME| ({_VALUES})\b)?")


def _fields() -> list[Field]:
    """Returns a field for every question. Its key is the command's option, by which a refusal names its cure."""
    switch = (tr(_NO), tr(_YES))
    return [
        Field("settled", msg("Paid already"), hint=msg("With no, its money is still owed."), choices=switch),
        Field("stake", msg("Stake"), hint=msg("If the figures are water: the money for one, as 5 THB.")),
        Field("money", msg("Money in"), hint=msg("If the figures are money: their currency, as THB.")),
        Field("date", msg("Date"), hint=msg("As 2026-03-06."), if_empty=msg("today")),
        Field("cents", msg("In cents"), choices=switch),
        Field("year", msg("Year"), hint=msg("That of the first date.")),
        Field("dates", msg("Date order"), choices=list(Order)),
        Field("players", msg("Players in"), choices=list(PlayersIn)),
        Field("decimal", msg("Decimal mark"), choices=list(DecimalMark)),
        Field("sheet", msg("Sheet")),
        Field("column", msg("Result column")),
        Field("running", msg("Running totals"), choices=switch),
        Field("each", msg("Each line is play"), choices=switch),
        Field("rest-to", msg("The rest goes to")),
        Field("encoding", msg("Encoding"), choices=("cp874", "gb18030", "big5", "cp1252")),
        Field("as-laid", msg("Fouls as laid"), choices=switch),
        Field("new", msg("Another night"), choices=switch),
    ]


@dataclass
class _Rehearsal:
    """The file as it reads under some answers, and what importing it would do."""

    values: Values
    fingerprint: str
    found: ImportedFile | None = None
    told: list[str] = field(default_factory=list)
    newcomers: Sequence[str] = ()
    refusal: Refusal | None = None

    @property
    def questions(self) -> set[str]:
        """The keys of the fields that the file, or its refusal, gives a reason to show."""
        asked = set(re.findall(r"--([a-z-]+)", str(self.refusal or "")))
        if found := self.found:
            if found.is_grid:
                asked |= {"stake", "money"}
            if found.shape is Shape.DEALS:
                asked.add("date")
            if found.carries_money:
                asked.add("settled")
        if "running" in asked:  # its no stands for --each
            asked.discard("each")
        return asked


def _is_yes(typed: str) -> bool:
    if typed.lower() not in ("", "n", "no", tr(_NO).lower(), "y", "yes", tr(_YES).lower()):
        raise Refusal(msg("'{text}' is neither yes nor no", text=typed[:40]))
    return typed.lower() in ("y", "yes", tr(_YES).lower())


def _as_options(values: Values) -> dict[str, Any]:
    """Returns the fields as the options for grids. No to running totals says that each line is play."""
    for key, allowed in (("dates", Order), ("players", PlayersIn), ("decimal", DecimalMark)):
        if values[key] and values[key] not in list(allowed):
            raise Refusal(msg("'{text}' is none of {choices}", text=values[key][:40], choices=joined(allowed)))
    if values["year"] and not re.fullmatch("(19|2[0-9])[0-9][0-9]", values["year"]):
        raise Refusal(msg("a year has four digits, as 2026"))
    running = _is_yes(values["running"])
    return values | {
        "title": "",
        "day": values["date"],
        "money": values["money"] or None,
        "year": int(values["year"]) if values["year"] else None,
        "cents": _is_yes(values["cents"]),
        "running": running,
        "each": _is_yes(values["each"]) or bool(values["running"] and not running),
        "rest_to": values["rest-to"],
    }


def _answers(values: Values) -> ImportAnswers:
    return ImportAnswers(
        encoding=values["encoding"] or None,
        grid=parse_options(_as_options(values)),
        settled=_is_yes(values["settled"]) if values["settled"] else None,
        new=_is_yes(values["new"]),
        as_laid=_is_yes(values["as-laid"]),
    )


class ImportForm(Form):
    """Rehearses a file's import whenever an answer changes, and books it on Enter."""

    DOING = RECORDING
    BINDINGS: ClassVar[list[BindingType]] = [Binding("pagedown", "page(1)"), Binding("pageup", "page(-1)")]

    def __init__(self, ledger: Ledger, file: Path) -> None:
        super().__init__(file.name, _fields(), preview=self._understood, verb=msg("add"))
        self.ledger = ledger
        self.file = file
        self._rehearsal: _Rehearsal | None = None
        self._timer: Timer | None = None
        self._asked = set[str]()
        self._one_at_a_time = threading.Lock()  # an outdated rehearsal may still have the ledger

    def on_mount(self) -> None:
        self._show_fields()
        self.call_later(self.look_again)

    def on_input_changed(self, event: Input.Changed) -> None:
        if self._timer:
            self._timer.stop()
        if self._rehearsal and self._rehearsal.values != self.values:
            self._timer = self.set_timer(_PAUSE, self.look_again)

    def action_page(self, step: int) -> None:
        scroller = self.query_one(VerticalScroll)
        scroller.scroll_relative(y=step * scroller.size.height, animate=False, immediate=True)

    def look_again(self) -> None:
        self.jobs.start(msg("Reading"), partial(self._rehearse, self.values), self._show)

    def _rehearse(self, values: Values, progress: Progress) -> _Rehearsal:
        rehearsal = _Rehearsal(values, previews.fingerprint(self.ledger))
        try:
            importer = Importer(self.ledger, self.file, _answers(values))
            rehearsal.found = found = importer.read_file(progress)
            rehearsal.newcomers = importer.newcomers(found)
            with self._one_at_a_time:
                outcome = importer.rehearse(found, progress)
            rehearsal.told += outcome.hints
            if (settled := importer.answers.settled) is not None:
                rehearsal.told.append(msg("It is recorded as paid.") if settled else msg("It is still owed."))
            if outcome.known:
                rehearsal.told.append(msg("Already in the ledger, and left out: {count}", count=outcome.known))
        except Refusal as refusal:
            rehearsal.refusal = refusal
        return rehearsal

    def _show(self, rehearsal: _Rehearsal) -> None:
        if rehearsal.values != self.values:
            self.look_again()
            return
        self._rehearsal = rehearsal
        self.fingerprint = rehearsal.fingerprint
        is_first = not self._asked
        self._asked |= rehearsal.questions & self.inputs.keys()
        self._show_fields()
        if is_first and self._asked:
            next(control for key, control in self.inputs.items() if key in self._asked).focus()
        self.redraw_preview()

    def _show_fields(self) -> None:
        for key, row in zip(self.inputs, self.query(".field"), strict=True):
            row.display = key in self._asked

    def _understood(self, values: Values, width: int) -> list[Line]:
        if not (rehearsal := self._rehearsal):
            return []
        refused = self._in_form_words(rehearsal.refusal.message) if rehearsal.refusal else ""
        lines = [row for told in refused.splitlines() for row in wrap(told, width, "warning", "  ")]
        if found := rehearsal.found:
            new = [msg("New players: {names}.", names=joined(rehearsal.newcomers))] if rehearsal.newcomers else []
            if found.understood and {*rehearsal.newcomers} == {party for party, _ in found.tally}:
                new = [msg("Every player is new.")]  # they are named below
            remarks = (*new, *rehearsal.told, *map(self._in_form_words, found.warnings))
            lines += [row for told in remarks for row in wrap(told, width, "accent", "  ")]
            lines += [row for told in found.understood for row in wrap(told, width, indent="  ")]
            lines += [BLANK, *imported_file.overview(found, width)]
        return lines

    def _in_form_words(self, told: str) -> str:
        """Translates a message of `club import`, with this form's fields in place of the command's options."""
        labels = {field.key: tr(field.label) for field in self.fields} | {"title": tr(msg("Title"))}
        switches = {field.key for field in self.fields if tr(_YES) in field.choices}

        def as_field(found: re.Match[str]) -> str:
            verb, key, value = "set " if found[1] else "", found[2], found[3]
            if key == "lang":
                return ":language"
            if key == "each" and key not in self._asked:
                key, value = "running", tr(_NO)
            elif key in switches:
                value = tr(_YES)
            if key not in labels:
                return found[0]
            return f"{verb}“{labels[key]}: {value}”" if value else f"{verb}“{labels[key]}”"

        text = tr(told).replace(str(self.file), self.file.name)
        return _OPTION.sub(as_field, text)

    async def action_submit(self) -> None:
        """Books the import, but only as the preview shows it."""
        if not (rehearsal := self._rehearsal) or rehearsal.values != self.values:
            raise Refusal(msg("the preview was not up to date; check it, and press Enter again"))
        if rehearsal.refusal:
            raise Refusal(msg("nothing was added; answer what is asked below, or mend the file"))
        if "settled" in rehearsal.questions and not rehearsal.values["settled"]:
            self._ask_for(self.fields[0])
        else:
            await super().action_submit()

    def carry_out(self, values: Values, progress: Progress) -> str:
        found = self._rehearsal and self._rehearsal.found
        assert found
        outcome = Importer(self.ledger, self.file, _answers(values)).book(found, progress)
        return msg("✓ {what}", what=joined(outcome.summary, "; "))
