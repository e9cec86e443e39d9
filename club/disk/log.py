"""The log file, which takes the tracebacks that users never see."""

import logging
from contextlib import closing
from logging.handlers import RotatingFileHandler

from club import __version__
from club.disk.folders import home
from engine.wording.messages import msg

_MAX_BYTES = 1_000_000
_FORMAT = logging.Formatter("--- %(asctime)s %(message)s", "%Y-%m-%d %H:%M:%S")


class _Log(RotatingFileHandler):
    def handleError(self, record: logging.LogRecord) -> None:
        raise  # or `logging` would print the failure to write, with its traceback, over the screen


def log_failure(error: BaseException) -> str:
    """Writes an error's traceback to the log, and returns a sentence that says where the details went."""
    path = home() / "club.log"
    record = logging.makeLogRecord(
        {"msg": f"club {__version__}", "exc_info": (type(error), error, error.__traceback__)}
    )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Opened for each failure, since Windows cannot rotate a file that another club holds open.
        with closing(_Log(path, maxBytes=_MAX_BYTES, backupCount=1, encoding="utf-8", errors="replace")) as log:
            log.setFormatter(_FORMAT)
            log.handle(record)
    except OSError:
        return msg("The details could not be written to {path}.", path=path)
    return msg("The details are in {path}.", path=path)
