"""Reads a file's text however it was saved, and writes a file whole or not at all."""

import codecs
import math
import os
import re
import sys
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path

from club.disk.durable import replacing
from club.domain.players.names import printable, printable_message
from club.language import spoken
from engine import Refusal
from engine.wording.messages import msg

STDIN = Path("-")

# English has none: Thai, Chinese and Vietnamese names often pass for cp1252, and would become new players.
_CODE_PAGES = {"th": ["cp874"], "zh-Hans": ["gb18030"], "zh-Hant": ["cp950"], "vi": ["cp1258"]}
_MOST_CHAOS = 0.3  # the library's own 0.2 refuses some short Thai and Chinese grids
_NOT_TEXT = {
    b"PK\x03\x04": msg("a spreadsheet, document or archive"),
    b"\xd0\xcf\x11\xe0": msg("an old Office file, or one with a password"),
    b"\x89PNG": msg("a picture"),
    b"\xff\xd8\xff": msg("a picture"),
    b"%PDF": msg("a PDF"),
    b"SQLite format": msg("a database"),
    b"{\\rtf": msg("rich text"),
}
_FORCE = msg("pass --force")
_START = 512
_FENCE = re.compile(r"```(?<![^\r\n]```)[a-z]*(?![^\r\n])")  # a chat app's, on a line of its own


class UnknownKind(Refusal):
    """The file is not of a kind that was expected, so whoever opened it should say which are."""


def typed_path(text: str) -> Path:
    """Returns a typed path with `~` expanded. Unlike `Path.expanduser`, it never raises."""
    return Path(os.path.expanduser(printable(text)))  # noqa: PTH111


def label(path: Path) -> str:
    """Returns what messages call a file."""
    return msg("stdin") if path == STDIN else str(path)


def size_words(size: int) -> str:
    return msg("{size} MB", size=size // 10**6) if size >= 10**6 else msg("{size} kB", size=size // 1000)


def read_text(path: Path, limit: Callable[[str], int], encoding: str | None = None) -> str:
    """Reads a file with `read_bytes`, and returns its text."""
    return decode(read_bytes(path, limit), label(path), encoding)


def at_place(name: str, line: int, column: int, what: str) -> str:
    """Returns `name:line:column: what`. `what` may quote the file, so it is made printable."""
    return msg("{name}:{line}:{column}: {what}", name=name, line=line, column=column, what=printable_message(what))


def too_large(name: str, most: int) -> Refusal:
    return Refusal(
        msg(
            "{name}:1:1: the file is over the limit of {size}; split it into smaller ones",
            name=name,
            size=size_words(most),
        )
    )


def read_bytes(path: Path, limit: Callable[[str], int]) -> bytes:
    """Reads a file or stdin, and never more than its limit. `limit` gives that from how the text starts."""
    name = label(path)
    try:
        with nullcontext(sys.stdin.buffer) if path == STDIN else path.open("rb") as file:
            data = file.read(_START)
            most = limit(data.replace(b"\0", b"").decode(errors="ignore").lstrip("\ufeff"))  # ASCII, in any encoding
            too_long = path != STDIN and path.stat().st_size > most
            if not too_long:
                data += file.read(most + 1 - len(data))
    except (OSError, ValueError) as error:
        raise Refusal(
            msg("{name}: cannot be read ({why}); check the path", name=name, why=getattr(error, "strerror", error))
        ) from error
    if too_long or len(data) > most:
        raise too_large(name, most)
    return data


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """Returns a file's text, in `encoding`, or else in Unicode or the code page of the user's language.

    A byte-order mark wins over both. The fences that a chat app puts round code are removed.
    """
    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise UnknownKind(
                msg("{name}:1:1: this is {what}, not plain text; save it as a text file", name=name, what=what)
            )
    is_marked = data.startswith((codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = _decode_as(data, name, encoding) if encoding and not is_marked else _detect(data, name)
    return _FENCE.sub("", text.lstrip("\ufeff").rstrip("\x1a\0"))


def _detect(data: bytes, name: str) -> str:
    from charset_normalizer import from_bytes  # slow to load

    # Left to rank them all, the library takes some UTF-8 for UTF-16 or a code page, and swaps the bytes of ♠♥♦♣.
    likely = ["utf_8", *_CODE_PAGES.get(spoken(), [])]
    if data.rstrip(b"\0").count(0) > len(data) // 16:
        likely = ["utf_16_be" if data[::2].count(0) > data[1::2].count(0) else "utf_16_le"]
    matches = from_bytes(
        data, cp_isolation=["utf_16", "utf_32", *likely], threshold=math.inf, preemptive_behaviour=False
    )
    for match in sorted(matches, key=lambda match: match.encoding != "utf_8"):
        if match.encoding.startswith("utf") or match.chaos < _MOST_CHAOS:
            return str(match)
    raise Refusal(
        msg(
            "{name}:1:1: this is not UTF-8 text, and its encoding cannot be told for sure; save it as UTF-8, "
            "or pass its language with --lang, or --encoding cp874 (Thai), gb18030 or big5 (Chinese), "
            "cp1258 (Vietnamese) or cp1252 (Western)",
            name=name,
        )
    )


def _decode_as(data: bytes, name: str, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        lines = (data[: error.start].decode(encoding, "replace") + ".").splitlines()
        raise Refusal(
            msg(
                "{name}:{line}:{column}: this is not {encoding} text; pass another --encoding, or none",
                name=name,
                line=len(lines),
                column=len(lines[-1]),
                encoding=encoding.upper(),
            )
        ) from None
    except (LookupError, ValueError):
        raise Refusal(
            msg("there is no text encoding {encoding}; try cp874, gb18030, big5 or cp1252", encoding=repr(encoding))
        ) from None


def write_whole(path: Path, data: bytes, overwrite: bool, cure: str = _FORCE) -> None:
    """Writes all of `data`, or leaves the file as it was. `cure` tells the user how to overwrite one."""
    try:
        if path.is_char_device() or path.is_fifo():
            path.write_bytes(data)
            return
        if path.exists() and not overwrite:
            raise Refusal(
                msg("{path} already exists; choose another name, or {cure} to replace it", path=path, cure=cure)
            )
        if path.is_file():
            with path.open("rb") as old:
                if old.read(13) == b"SQLite format":
                    raise Refusal(
                        msg("{path} is a database, and is never replaced by an export; choose another name", path=path)
                    )
        with replacing(path.resolve()) as draft:
            draft.write_bytes(data)
    except (OSError, ValueError) as error:
        why = getattr(error, "strerror", error)
        raise Refusal(
            msg("{path} cannot be written ({why}); check the folder and its free space", path=path, why=why)
        ) from error
