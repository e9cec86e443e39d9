"""Commands that open the app."""

import sys
import tempfile
from datetime import date
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from typer import Context

import club
from club.cli.commands.phones import phone_server
from club.cli.shared import Host, Port, WithPhones, settings_of
from engine import Refusal
from engine.wording.messages import msg

if TYPE_CHECKING:
    from club.ledger.store.ledger import Ledger


def open_app(context: Context) -> None:
    _need_terminal()
    from club.tui.launch import run

    settings = settings_of(context)
    run(settings.ledger, partial(phone_server, host=settings.host, port=settings.port), settings.phones)


def demo(context: Context, phones: WithPhones = False, host: Host = None, port: Port = None) -> None:
    """Open the app on a throwaway ledger of generated nights."""
    _need_terminal()
    from club.tui.launch import run

    settings = settings_of(context).at(host, port)
    server = partial(phone_server, host=settings.host, port=settings.port)
    with tempfile.TemporaryDirectory(prefix="club-demo-") as folder:
        run(demo_ledger(Path(folder, "demo.db")), server, phones or settings.phones, demo=True)


def demo_ledger(path: Path) -> "Ledger":
    """All but the last two nights are paid, and the last is still open."""
    from club.formats.reading import read_session
    from club.formats.sheets.reader import Options
    from club.ledger.importing.session_files import import_session
    from club.ledger.sessions import sessions
    from club.ledger.store.ledger import Ledger

    package = Path(club.__file__).parent  # a wheel has the samples inside it, and a checkout beside it
    folder = next(path for path in (package / "sample_sessions", package.parent / "sample_sessions") if path.is_dir())
    ledger, sheets = Ledger(path, "demo"), sorted(folder.glob("*.txt"))
    with ledger.writing():
        for sheet in sheets:
            import_session(ledger, read_session(sheet, Options(date.today())), settled=sheet in sheets[:-2])
        sessions.reopen(ledger, sessions.find(ledger, "last").id)
    return ledger


def _need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal(msg("the app needs a terminal; for scripts, see the commands in club --help"))
