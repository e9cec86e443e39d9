"""Writes a summary in any of the formats that club exports."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from club.domain.books.books import Books
from club.domain.progress import Progress, no_progress
from club.domain.reports.summary import Summary
from club.domain.sessions.chain import Archive
from club.formats.exports.chat_text import write_chat
from club.formats.exports.html import write_page
from club.formats.exports.spreadsheets import deal_rows, of_each, write_csv
from club.formats.exports.workbook import write_xlsx
from club.formats.files import size_words
from club.formats.json import export_file, limits
from club.formats.sheets import lines
from club.formats.sheets.writer import write_sheet
from engine import Refusal
from engine.wording.messages import msg, plural


class Format(StrEnum):
    HTML = "html"
    TEXT = "text"
    XLSX = "xlsx"
    CSV = "csv"
    SHEET = "sheet"
    JSON = "json"
    PNG = "png"

    @property
    def suffix(self) -> str:
        return {"text": ".txt", "sheet": ".sheet.txt"}.get(self, f".{self}")


def format_of(suffixes: Sequence[str]) -> Format | None:
    """Returns the format that a file's ending names, or None. With no ending, it is text."""
    ending = "".join(suffixes).lower() or Format.TEXT.suffix
    return next((form for form in reversed(Format) if ending.endswith(form.suffix)), None)


class Stored(NamedTuple):
    """What an export reads from the ledger beyond the summary, if its format needs it."""

    archive: Callable[[int], Archive]  # of a session
    books: Callable[[], Books]  # its costs and payments


def left_out(form: Format, stored: Stored) -> str:
    """Returns a warning if a file that can be imported lacks money that the ledger has, or else nothing."""
    if form is Format.SHEET and (count := len(list(stored.books().standing()))):
        return plural(
            "a sheet leaves out this evening's {n:,} cost or payment; a JSON export has it",
            "a sheet leaves out this evening's {n:,} costs and payments; a JSON export has them",
            count,
        )
    return ""


def export(summary: Summary, form: Format, stored: Stored, progress: Progress = no_progress) -> bytes:
    """Returns the bytes of the summary's file. Refuses a sheet or JSON that club could not import again."""
    match form:
        case Format.TEXT:
            return write_chat(summary).encode()
        case Format.HTML:
            return write_page(summary, progress).encode()
        case Format.PNG:
            from club.formats.pictures.night import night_png  # slow to load

            return night_png(summary)
        case Format.XLSX:
            return write_xlsx(summary, progress)
        case Format.CSV:
            return write_csv(of_each(summary.sessions, deal_rows))
        case Format.SHEET if len(summary.sessions) > 1:
            raise Refusal(msg("a sheet holds one session; export each by itself, or use json for them all"))
        case Format.SHEET:
            fits = len(summary.session.deals) <= lines.MAX_DEALS
            return _readable(write_sheet(summary.session), lines.MAX_BYTES if fits else 0, form)
        case Format.JSON:
            return _readable(export_file.write_json(summary, stored.archive, stored.books()), limits.MAX_BYTES, form)


def _readable(text: str, limit: int, form: Format) -> bytes:
    """Returns the text as bytes, unless it is larger than `club import` takes."""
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
