"""A picture for the system's viewer. It may hold a secret, so it is private, and only the latest is kept."""

import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from club.disk.folders import home
from engine import Refusal
from engine.wording.messages import msg

_PREFIX = "shown-qr-"


def save_picture(png: bytes) -> Path:
    """Saves a picture in place of any earlier one. Each has a new name, so that no viewer shows one it remembers."""
    remove_pictures()
    try:
        home().mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(prefix=_PREFIX, suffix=".png", dir=home(), delete=False) as file:
            file.write(png)
    except OSError as error:
        raise Refusal(
            msg("the picture cannot be saved in {folder}: {why}", folder=home(), why=error.strerror)
        ) from error
    return Path(file.name)


def open_in_viewer(path: Path) -> None:
    """Starts the system's viewer, off the terminal, and does not wait for it. Raises `OSError` if there is none."""
    if sys.platform == "win32":
        os.startfile(path)
    else:
        command = "open" if sys.platform == "darwin" else "xdg-open"
        nowhere = subprocess.DEVNULL
        subprocess.Popen([command, path], stdin=nowhere, stdout=nowhere, stderr=nowhere, start_new_session=True)


def remove_pictures() -> None:
    """Removes whatever `save_picture` has saved."""
    with suppress(OSError):
        for path in home().glob(f"{_PREFIX}*.png"):
            with suppress(OSError):  # on Windows a viewer may hold it, and it goes next time
                path.unlink()
