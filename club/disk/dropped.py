"""The path that a terminal pastes when a file is dropped on it."""

import os
import re
from contextlib import suppress
from itertools import islice
from pathlib import Path
from urllib.parse import urlsplit

from engine.wording.messages import msg

ONE_AT_A_TIME = msg("several files were dropped; drop one at a time")
_ONE_PATH = re.compile(r"""'[^']*'(?:\\''[^']*')*|"[^"]*"|(?:\\.|\S)+""")


def are_several_files(pasted: str) -> bool:
    """Whether a paste starts with the paths of two files, as when several are dropped together."""
    lines = pasted.strip().splitlines()
    texts = lines[:2] if len(lines) > 1 else [found[0] for found in islice(_ONE_PATH.finditer(pasted), 2)]
    paths = map(dropped_path, texts)
    with suppress(ValueError):  # of a link that cannot be read
        return len(texts) == 2 and all(map(os.path.isfile, paths))
    return False


def dropped_path(pasted: str) -> Path:
    """Returns the path in a paste. Terminals quote it, escape its spaces, make a `file:` link of it, or leave it."""
    text = pasted.strip()
    if text.startswith(("'", '"')):
        text = text[1:-1].replace("'\\''", "'")
    elif text.startswith("file://"):
        from urllib.request import url2pathname  # too slow for start-up

        text = url2pathname(urlsplit(text).path)
    elif os.name != "nt":
        text = re.sub(r"\\(.)", r"\1", text)
    return Path(os.path.expanduser(text))  # noqa: PTH111 - it never raises
