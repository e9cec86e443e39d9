"""The path that a terminal pastes when a picture is dropped on it. This needs no extra."""

import re
from pathlib import Path

from club.disk.dropped import dropped_path

_PICTURE = re.compile(r"[^\r\n]+\.(jpe?g|png|webp|bmp|gif|tiff?|hei[cf])['\"]?", re.IGNORECASE)
_NOTE = re.compile(r"#|note\s*:", re.IGNORECASE)


def dropped_picture(pasted: str) -> Path | None:
    """Returns the path that was pasted, or None if the paste is not a picture's path."""
    text = pasted.strip()
    return dropped_path(text) if _PICTURE.fullmatch(text) and not _NOTE.match(text) else None
