"""Opens a file that holds a session, be it a sheet or a JSON export."""

import re
from contextlib import suppress
from pathlib import Path

from club.domain.sessions.entries import Deal
from club.domain.sessions.session_file import SessionFile
from club.formats import json_file, sheet_lines
from club.formats.files import label, read_text
from club.formats.sheet_reader import Options, read_sheet
from engine import Refusal
from engine.messages import msg

_JSON_START = re.compile(r'\s*+(?:\{\s*+(?:"[^"\n]*+"\s*+:|\}\s*+$|$)|\[\s*+[\[{"])')


def read_session(path: Path, options: Options) -> SessionFile:
    with suppress(MemoryError):  # refused only after this block, when what was read has been freed
        return _read_session(path, options)
    raise Refusal(
        msg(
            "{name}:1:1: there is too little memory to read this; check that it is a sheet or an export, "
            "or close other programs",
            name=label(path),
        )
    )


def _read_session(path: Path, options: Options) -> SessionFile:
    def is_json(text: str) -> bool:
        return path.suffix.lower() == ".json" or bool(_JSON_START.match(text))

    text = read_text(
        path, lambda start: json_file.MAX_BYTES if is_json(start) else sheet_lines.MAX_BYTES, options.encoding
    )
    if not is_json(text):
        return read_sheet(text, label(path), path.parent, options)
    if options.rules:
        raise Refusal(msg("{file}: a JSON export keeps its own rules; export a sheet to try others", file=label(path)))
    return json_file.read_json(text, label(path), options.progress)[0]


def read_deal(path: Path, options: Options) -> Deal:
    """The hands of a file that holds one deal."""
    deals = read_session(path, options).session.played
    if len(deals) != 1:
        raise Refusal(msg("{file} holds {count} deals; give the hands of one", file=label(path), count=len(deals)))
    return deals[0]
