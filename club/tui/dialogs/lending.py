"""Lending the ledger for a night: saving a copy, and bringing one in."""

import os
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import partial
from itertools import islice
from pathlib import Path
from typing import ClassVar

from textual.binding import Binding, BindingType

from club.disk.dropped import ONE_AT_A_TIME, are_several_files, dropped_path
from club.domain.importing.doubts import Doubt, InDoubt
from club.domain.importing.imported_file import ImportedFile
from club.domain.players.names import name_key, printable
from club.domain.progress import Progress
from club.evening.import_wording import NOTHING_ADDED, about_file
from club.evening.importing import ImportAnswers, Importer
from club.evening.table.rescue import RescuedDeals
from club.formats.files import typed_path
from club.ledger.chains import previews
from club.ledger.integrity import other_ledger
from club.ledger.store.backups import backup
from club.tui.base.dialog import Confirm, FormDialog
from club.tui.base.page import Page
from club.tui.dialogs.importing import ImportForm
from club.tui.widgets.form import Field, Form, Values
from club.tui.widgets.job import RECORDING
from club.views.text import Line, wrap
from engine import Refusal
from engine.wording.messages import joined, msg

_ENDINGS = (".db", ".json", ".txt", ".csv", ".tsv", ".xlsx")
_MOST_LISTED = 1000  # files of the current folder that are looked at, to offer their names


def lend(page: Page) -> FormDialog:
    """Returns the dialog that saves a copy of the ledger."""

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
    """Returns the dialog that asks which file to import."""

    def submit(values: Values) -> None:
        page.call_later(look_at, page, file_named(values["file"]))

    hint = msg("Or drop it here: a ledger, an export, a sheet or a spreadsheet. You see what it adds first.")
    near = sorted(path.name for path in islice(Path().glob("*.*"), _MOST_LISTED) if path.suffix.lower() in _ENDINGS)
    field = Field("file", msg("File"), hint=hint, choices=list(map(printable, near)), required=True)
    return FormDialog(Form(msg("Bring a file in"), [field], submit, verb=msg("look")))


def file_named(text: str) -> Path:
    """Returns the file whose path was typed, or dropped on the terminal. Refuses one that is not there."""
    if are_several_files(text):
        raise Refusal(ONE_AT_A_TIME)
    path = typed_path(text)
    if not os.path.isfile(path):  # noqa: PTH113 - it never raises
        path = dropped_path(printable(text.strip()))
    if not os.path.isfile(path):  # noqa: PTH113
        raise Refusal(msg("there is no file {path}; check its name and folder", path=str(path)[:200]))
    return path


def look_at(page: Page, file: Path) -> None:
    """Starts to import a file: a ledger or an export by yes or no, and any other in the import form."""
    if other_ledger.is_ledger(file) or file.suffix.lower() == ".json":
        offer(page, file)
    else:
        page.app.push_screen(FormDialog(ImportForm(page.ledger, file)))


def bring_back(page: Page, lost: RescuedDeals) -> Confirm:
    """Returns the question whether to bring back deals that an older copy of the ledger took away."""
    return Confirm(
        msg("Bring back {what}, lost from the ledger?", what=lost.what),
        partial(_listed, [lost.told]),
        partial(offer, page, lost.file),
    )


def offer(page: Page, file: Path, same: Mapping[str, bool] | None = None) -> None:
    """Asks about each doubt in a ledger or an export in turn, and then whether to add what it has."""
    answers = same or {}
    importer = Importer(page.ledger, file, ImportAnswers(same=answers))

    def rehearse(progress: Progress) -> tuple[str, list[str] | Doubt]:
        try:
            return previews.fingerprint(page.ledger), _import(importer, None, progress)
        except InDoubt as error:
            return "", error.doubts[0]

    def rehearsed(outcome: tuple[str, list[str] | Doubt]) -> None:
        seen, found = outcome
        if isinstance(found, Doubt):
            key = name_key(found.key)
            page.app.push_screen(_SameOrNot(found.question, lambda yes: offer(page, file, {**answers, key: yes})))
        elif found:
            add = partial(page.jobs.wait_for, RECORDING, partial(_import, importer, seen), partial(show, found))
            page.app.push_screen(Confirm(msg("Add these?"), partial(_listed, found), add))
        else:
            page.say(about_file(file, NOTHING_ADDED))

    def show(asked: list[str], came: list[str]) -> None:
        known = set(asked)
        news = [told for told in came if told not in known]  # such as house rules, which no rehearsal writes
        page.catch_up()
        page.say(joined([msg("✓ Brought in {file}", file=file.name), *news], "; "))

    page.jobs.wait_for(msg("Checking"), rehearse, rehearsed)


def _import(importer: Importer, seen: str | None, progress: Progress) -> list[str]:
    """Returns what the import adds. It is a rehearsal, unless `seen` is the ledger's fingerprint from one."""
    with importer.read(progress) as source:
        if isinstance(source, ImportedFile) and not source.books:
            raise Refusal(msg("this is no ledger or JSON export; club import reads sheets and spreadsheets"))
        outcome = importer.rehearse(source, progress) if seen is None else importer.book(source, progress, seen)
    warnings = source.warnings if isinstance(source, ImportedFile) else ()
    return [*outcome.listed, *outcome.rules, *warnings]


def _listed(came: Sequence[str], width: int) -> list[Line]:
    return [row for told in came for row in wrap(told, width, indent="  ")]


class _SameOrNot(Confirm):
    """Asks whether two things are the same. Here n is an answer too, and only Esc gives the import up."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("n", "no")]
    NO = "screen.no"

    def __init__(self, question: str, answer: Callable[[bool], None]) -> None:
        super().__init__(msg("The same?"), partial(_listed, [question]), partial(answer, True))
        self.answer = answer

    def action_no(self) -> None:
        if self.is_active:
            self.dismiss()
            self.answer(False)
