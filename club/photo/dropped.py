"""The path that a terminal pastes when a picture is dropped on it. This needs no extra."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

_PICTURE = re.compile(r"[^\r\n]+\.(jpe?g|png|webp|bmp|gif|tiff?|hei[cf])['\"]?", re.IGNORECASE)
_NOTE = re.compile(r"#|note\s*:", re.IGNORECASE)


def dropped_picture(pasted: str) -> Path | None:
    """Terminals quote the path, escape its spaces, make a `file:` link of it, or leave it as it is."""
    text = pasted.strip()
    if not _PICTURE.fullmatch(text) or _NOTE.match(text):
        return None
    if text[0] in "'\"":
        text = text[1:-1].replace("'\\''", "'")
    elif text.startswith("file://"):
        from urllib.request import url2pathname  # too slow for start-up

        text = url2pathname(urlsplit(text).path)
    elif os.name != "nt":
        text = re.sub(r"\\(.)", r"\1", text)
    return Path(os.path.expanduser(text))  # noqa: PTH111 - it never raises
