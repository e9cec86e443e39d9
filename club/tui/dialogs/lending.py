"""Lending the ledger for a night: saving a copy, and bringing one in."""

import os
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType

from club.disk.dropped import dropped_path
from club.domain.importing.doubts import Doubt, InDoubt
from club.domain.players.names import name_key, printable
from club.domain.progress import Progress
from club.evening.table.rescue import RescuedDeals
from club.formats.files import label, typed_path
from club.formats.reading import read_file
from club.formats.sheets.reader import Options
from club.ledger.chains import previews
from club.ledger.importing.files import import_file
from club.ledger.importing.lending import from_ledger
from club.ledger.importing.lending.nights import tell_added
from club.ledger.integrity import other_ledger
from club.ledger.store import rule_copies
from club.ledger.store.backups import backup
from club.ledger.store.ledger import Ledger
from club.tui.base.dialog import Confirm, FormDialog
from club.tui.base.page import Page
from club.tui.base.reading_pages import ReportPage
from club.tui.dialogs.importing import import_form
from club.tui.widgets.form import Field, Form, Values
from club.tui.widgets.job import RECORDING
from club.views.text import Line, wrap
from engine import Refusal
from engine.wording.messages import msg

_ENDINGS, _MOST_LISTED = (".db", ".json", ".txt", ".csv", ".tsv", ".xlsx"), 1000


def lend(page: Page) -> FormDialog:
    def save(path: Path, progress: Progress) -> str:
        saved = backup(page.ledger.path, path)
        return msg("✓ Saved {path}. On the other laptop, F7 and then Ctrl+O brings it in.", path=saved)

    def submit(values: Values) -> None:
        if (path := typed_path(values["file"]).absolute()).is_file():
            raise Refusal(msg("{path} already exists; choose another name", path=path))
        page.call_later(page.jobs.wait_for, msg("Backing up"), partial(save, path), page.say)

    hint = msg("In the current folder, unless you give a path.")
    field = Field("file", msg("File"), f"club-{date.today()}.db", hint, required=True)
    return FormDialog(Form(msg("Save a copy to lend"), [field], submit))


def bring_in(page: Page) -> FormDialog:
    def submit(values: Values) -> None:
        page.call_later(look_at, page, file_named(values["file"]))

    hint = msg("Or drop it here: a ledger, an export, a sheet or a spreadsheet. You see what it adds first.")
    near = sorted(path.name for path in islice(Path().glob("*.*"), _MOST_LISTED) if path.suffix.lower() in _ENDINGS)
    field = Field("file", msg("File"), hint=hint, choices=list(map(printable, near)), required=True)
    return FormDialog(Form(msg("Bring a file in"), [field], submit, verb=msg("look")))


def file_named(text: str) -> Path:
    """Typed, or dropped on the terminal."""
    path = typed_path(text)
    if not (os.path.isfile(path) or os.path.isfile(path := dropped_path(printable(text.strip())))):  # noqa: PTH113 - it never raises
        raise Refusal(msg("there is no file {path}; check its name and folder", path=str(path)[:200]))
    return path


def look_at(page: Page, file: Path) -> None:
    if other_ledger.is_ledger(file) or file.suffix.lower() == ".json":
        offer(page, file)
    else:
        page.app.push_screen(import_form(page.ledger, file))


def bring_back(page: Page, lost: RescuedDeals) -> Confirm:
    return Confirm(
        msg("Bring back {what}, lost from the ledger?", what=lost.what),
        partial(_listed, [lost.told]),
        partial(offer, page, lost.file),
    )


def offer(page: Page, file: Path, same: Mapping[str, bool] | None = None) -> None:
    """Asks about each doubt in turn, and then whether to add what the file has."""
    ledger, answers = page.ledger, same or {}

    def rehearse(progress: Progress) -> tuple[str, list[str] | Doubt]:
        try:
            return previews.fingerprint(ledger), _import(ledger, file, answers, None, progress)
        except InDoubt as error:
            return "", error.doubts[0]

    def rehearsed(outcome: tuple[str, list[str] | Doubt]) -> None:
        seen, found = outcome
        if isinstance(found, Doubt):
            key = name_key(found.key)
            page.app.push_screen(_SameOrNot(found.question, lambda yes: offer(page, file, {**answers, key: yes})))
        elif found:
            add = partial(page.jobs.wait_for, RECORDING, partial(_import, ledger, file, answers, seen), show)
            page.app.push_screen(Confirm(msg("Add these?"), partial(_listed, found), add))
        else:
            page.say(msg("{file}: {what}", file=label(file), what=msg("already in the ledger; nothing added")))

    def show(came: list[str]) -> None:
        page.app.push_screen(_Came(file, came))

    page.jobs.wait_for(msg("Checking"), rehearse, rehearsed)


def _import(ledger: Ledger, file: Path, same: Mapping[str, bool], seen: str | None, progress: Progress) -> list[str]:
    """What it adds. It is only a rehearsal, unless the ledger's mark from one is `seen`."""
    booking = ledger.writing(commit=False) if seen is None else previews.as_previewed(ledger, seen)
    if other_ledger.is_ledger(file):
        with other_ledger.checked_copy(file, ledger.path, progress) as other, booking:
            came = from_ledger.bring_in(ledger, other.ledger, same, progress)
        return came if seen is None else came + [outcome.told for outcome in rule_copies.write_missing(other.rules)]
    if not (records := read_file(file, Options(date.today(), progress=progress))).books:
        raise Refusal(msg("this is no ledger or JSON export; club import reads sheets and spreadsheets"))
    with booking:
        brought = import_file(ledger, records, progress=progress, same=same)
        added = [tell_added(ledger, done.number) for done in brought.nights if done.outcome == "added"]
        return [*added, *brought.told, *records.warnings]


def _listed(came: Sequence[str], width: int) -> list[Line]:
    return [row for told in came for row in wrap(told, width, indent="  ")]


class _SameOrNot(Confirm):
    """Here n is an answer too, and only Esc gives the import up."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("n", "no")]
    NO = "screen.no"

    def __init__(self, question: str, answer: Callable[[bool], None]) -> None:
        super().__init__(msg("The same?"), partial(_listed, [question]), partial(answer, True))
        self.answer = answer

    def action_no(self) -> None:
        if self.is_active:
            self.dismiss()
            self.answer(False)


class _Came(ReportPage[Sequence[str]]):
    def __init__(self, file: Path, came: Sequence[str]) -> None:
        super().__init__()
        self.heading, self.came = msg("What came from {file}", file=file.name), came

    def read(self, progress: Progress) -> Sequence[str]:
        return self.came

    def draw(self, found: Sequence[str], width: int) -> Sequence[Line]:
        return _listed(found, width)
