"""The path that a terminal pastes when a file is dropped on it."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit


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
