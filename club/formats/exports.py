"""One summary, in each format."""

from collections.abc import Callable, Sequence
from enum import StrEnum

from club.domain.progress import Progress, no_progress
from club.domain.reports.summary import Summary
from club.domain.sessions.chain import Archive
from club.formats import json_file, sheet_lines
from club.formats.chat import write_chat
from club.formats.files import size_words
from club.formats.page import write_page
from club.formats.sheet_writer import write_sheet
from club.formats.spreadsheets import night_rows, write_csv
from club.formats.workbook import write_xlsx
from engine import Refusal
from engine.messages import msg


class Format(StrEnum):
    HTML = "html"
    TEXT = "text"
    XLSX = "xlsx"
    CSV = "csv"
    SHEET = "sheet"
    JSON = "json"

    @property
    def suffix(self) -> str:
        return {"text": ".txt", "sheet": ".sheet.txt"}.get(self, f".{self}")


def format_of(suffixes: Sequence[str]) -> Format | None:
    """By a file's ending. With none, it is text."""
    ending = "".join(suffixes).lower() or Format.TEXT.suffix
    return next((form for form in reversed(Format) if ending.endswith(form.suffix)), None)


def export(
    summary: Summary, form: Format, archives: Callable[[int], Archive], progress: Progress = no_progress
) -> bytes:
    match form:
        case Format.TEXT:
            return write_chat(summary).encode()
        case Format.HTML:
            return write_page(summary, progress).encode()
        case Format.XLSX:
            return write_xlsx(summary, progress)
        case Format.CSV:
            return write_csv(night_rows(summary.sessions))
        case Format.SHEET if len(summary.sessions) > 1:
            raise Refusal(msg("a sheet holds one session; export each by itself, or use json for them all"))
        case Format.SHEET:
            fits = len(summary.session.deals) <= sheet_lines.MAX_DEALS
            return _readable(write_sheet(summary.session), sheet_lines.MAX_BYTES if fits else 0, form)
        case Format.JSON:
            return _readable(json_file.write_json(summary, archives), json_file.MAX_BYTES, form)


def _readable(text: str, limit: int, form: Format) -> bytes:
    """Never writes a file that `club import` would refuse."""
    data = text.encode()
    if len(data) > limit:
        raise Refusal(
            msg(
                "as {form}, this session is {size}, more than club imports; use csv, or club backup",
                form=form,
                size=size_words(len(data)),
            )
        )
    return data
