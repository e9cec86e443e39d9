"""Getting things out of the app: to a file, or to the clipboard."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from club.formats.clipboard import copy_text
from club.formats.files import typed_path, write_whole
from club.formats.spreadsheets import Rows, write_csv
from club.tui.form import Field, Form, Values
from club.views.text import Line, wrap
from engine import Refusal

if TYPE_CHECKING:
    from club.tui.app import ClubApp


Formats = dict[str, tuple[str, Callable[[], bytes]]]  # by name: the file's ending, and its bytes


class SaveForm(Form):
    def __init__(self, app: "ClubApp", stem: str, formats: Formats) -> None:
        self.stem, self.formats = re.sub(r'[\s<>:"/\\|?*.]+', "-", stem).strip("-")[:60], formats
        first = next(iter(formats))
        fields = [
            *[Field("Format", first, f"← → for {', '.join(formats)}.", list(formats))] * (len(formats) > 1),
            Field(
                "File", self.stem + formats[first][0], "In the current folder, unless you give a path.", required=True
            ),
            Field("Replace", "no", "Whether to replace a file of that name.", ("no", "yes")),
        ]
        super().__init__(app, "Save", fields, self._save, self._where)

    def _format(self, values: Values) -> tuple[str, Callable[[], bytes]]:
        if not (found := self.formats.get(values.get("Format", next(iter(self.formats))).lower())):
            raise Refusal(f"the format is one of {', '.join(self.formats)}")
        return found

    def edited(self, label: str) -> None:
        if label == "Format" and (name := self.values["Format"].lower()) in self.formats:
            file = self.values["File"]
            endings = sorted((ending for ending, _ in self.formats.values() if file.endswith(ending)), key=len)
            self.set("File", file.removesuffix(endings[-1] if endings else "") + self.formats[name][0])

    def _where(self, values: Values, width: int) -> list[Line]:
        return wrap(str(_path(values)), width, "soft")

    def _save(self, values: Values) -> str:
        write_whole(
            _path(values), self._format(values)[1](), values["Replace"].lower() in ("y", "yes"), "set Replace to yes"
        )
        return f"✓ Saved {_path(values)}"


def _path(values: Values) -> Path:
    return typed_path(values["File"]).absolute()


def save_csv(app: "ClubApp", stem: str, rows: Callable[[], Rows]) -> None:
    app.open(SaveForm(app, stem, {"csv": (".csv", lambda: write_csv(rows()))}))


def copy(app: "ClubApp", text: str) -> str:
    """By both ways, since each fails somewhere. Returns what can truly be said of it."""
    app.copy_to_clipboard(text)
    if copy_text(text):
        return "✓ Copied. Paste it into the chat."
    return "Sent to the terminal's clipboard. If nothing pastes, save it as text instead."
