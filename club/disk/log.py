"""The log file, which takes the tracebacks that users never see."""

import traceback
from datetime import datetime

from club import __version__
from club.disk.folders import home
from engine.wording.messages import msg

_MAX_BYTES = 1_000_000


def log_failure(error: BaseException) -> str:
    """Returns a sentence that says where the details went."""
    path = home() / "club.log"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _MAX_BYTES:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"--- {datetime.now():%Y-%m-%d %H:%M:%S} club {__version__}\n")
            traceback.print_exception(error, file=log)
    except OSError:
        return msg("The details could not be written to {path}.", path=path)
    return msg("The details are in {path}.", path=path)
