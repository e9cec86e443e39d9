"""The `club` command. Each command imports the ledger, the screens or NumPy only when it needs them."""

import io
import os
import sys
from contextlib import suppress
from pathlib import Path

from club.disk.log import log_failure
from club.language import tr
from engine import Refusal
from engine.wording.messages import msg

# Advice multiplies small matrices, where more threads only wait for each other. NumPy reads this as it loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main() -> None:
    """Runs the command in `sys.argv`, and exits. Any failure becomes one plain message, and never a traceback."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe is cp1252, which has no Thai or Chinese
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        from club.cli.app import app

        try:
            app(prog_name="club", windows_expand_args=False)  # it would rewrite ~, $ and * in notes and hands
        finally:
            sys.stdout.flush()
    except Refusal as refusal:
        if refusal.__cause__:
            log_failure(refusal)
        _fail(refusal.message)
    except KeyboardInterrupt:
        _fail(msg("interrupted; nothing was left half written"), 130)
    except BrokenPipeError:
        _fail("")
    except Exception as error:
        told = error.strerror if isinstance(error, OSError) and error.strerror else msg("an unexpected fault")
        _fail(msg("club stopped on {cause}; booked deals are safe. {details}", cause=told, details=log_failure(error)))


def _fail(message: str, code: int = 1) -> None:
    if message:
        print(tr(message), file=sys.stderr)
    # Or Python would try the failed output again as it exits.
    with suppress(OSError, ValueError), Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())
    sys.exit(code)
