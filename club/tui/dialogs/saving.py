"""The dialog that saves something as a file."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import NamedTuple

from textual.widgets import Input

from club.domain.progress import Progress
from club.formats.exports.spreadsheets import Rows, write_csv
from club.formats.files import typed_path, write_whole
from club.language import tr
from club.tui.base.dialog import FormDialog
from club.tui.widgets.form import Field, Form, Values
from club.views.text import Line, wrap
from engine import Refusal
from engine.wording.messages import joined, msg


class FileKind(NamedTuple):
    """One format in which something can be saved."""

    ending: str
    write: Callable[[Progress], bytes]
    left_out: Callable[[], str] = str  # says what the file lacks, if anything


class SaveForm(Form):
    DOING = msg("Exporting")

    def __init__(self, stem: str, kinds: Mapping[str, FileKind]) -> None:
        self.kinds, first = kinds, next(iter(kinds))
        name = re.sub(r'[\s<>:"/\\|?*.,，]+', "-", stem).strip("-")[:60] + kinds[first].ending
        no, yes = tr(msg("no")), tr(msg("yes"))
        fields = [
            Field("file", msg("File"), name, msg("In the current folder, unless you give a path."), required=True),
            Field("replace", msg("Replace"), no, msg("Whether to replace a file of that name."), (no, yes)),
        ]
        if len(kinds) > 1:
            fields.insert(0, Field("format", msg("Format"), first, joined(kinds), list(kinds)))
        super().__init__(msg("Save"), fields, preview=self._where)

    def on_input_changed(self, event: Input.Changed) -> None:
        """Makes the file's ending follow the format."""
        if event.input is self.inputs.get("format") and (kind := self.kinds.get(event.value.strip().lower())):
            file = self.inputs["file"]
            endings = (other.ending for other in self.kinds.values() if file.value.endswith(other.ending))
            file.value = file.value.removesuffix(max(endings, key=len, default="")) + kind.ending

    def _where(self, values: Values, width: int) -> list[Line]:
        return wrap(str(_path(values)), width, "soft")

    def carry_out(self, values: Values, progress: Progress) -> str:
        if not (kind := self.kinds.get(values.get("format", next(iter(self.kinds))).lower())):
            raise Refusal(msg("the format is one of {formats}", formats=joined(self.kinds)))
        replace = values["replace"].lower() in ("y", "yes", tr(msg("yes")).lower())
        write_whole(_path(values), kind.write(progress), replace, msg("set Replace to yes"))
        return joined(filter(None, (msg("✓ Saved {path}", path=_path(values)), kind.left_out())), "; ")


def _path(values: Values) -> Path:
    return typed_path(values["file"]).absolute()


def save(stem: str, kinds: Mapping[str, FileKind]) -> FormDialog:
    """Asks where to save, and in which of the formats. `stem` suggests the file's name."""
    return FormDialog(SaveForm(stem, kinds))


def save_csv(stem: str, rows: Callable[[Progress], Rows]) -> FormDialog:
    return save(stem, {"csv": FileKind(".csv", lambda progress: write_csv(rows(progress)))})
