"""What the commands have in common: options, the ledger, and printing."""

import json
import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, BadParameter, Context, Option

from club.disk.folders import home
from club.domain.progress import Progress, no_progress
from club.formats.files import typed_path
from club.formats.house_rules import load_rules, rule_names
from club.language import tr
from club.views.text import Line, plain
from engine import Refusal, Rules
from engine.wording.messages import msg

if TYPE_CHECKING:
    from club.evening.evening import Evening
    from club.ledger.store.ledger import Ledger

DRY_RUN = msg("dry run: nothing was booked")

_PATIENCE = 0.5  # seconds before a progress bar shows
_STYLES = {"bold": "bold", "soft": "dim", "edge": "dim", "gain": "green", "loss": "red", "accent": "yellow"}
_STYLES |= {
    "warning": "magenta",
    "error": "red",
    "kill": "black on yellow",
    "card": "black on bright_white",
    "red": "red",
}


def bad_usage(message: str) -> BadParameter:
    """Typer prints it, so it is translated here."""
    return BadParameter(tr(message))


def deal_number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise bad_usage(msg("give the deal's number, counting from 1"))
    return int(text)


SessionRef = Annotated[str, Argument(metavar="SESSION", help="A session's number, or last.")]
DealNumber = Annotated[int, Argument(metavar="DEAL", parser=deal_number, help="The deal's number, from 1.")]
AsJson = Annotated[bool, Option("--json", help="Print one JSON object.")]
AsCsv = Annotated[bool, Option("--csv", help="Print CSV, for a spreadsheet.")]
Reason = Annotated[str, Option("--reason", metavar="TEXT", help="Why; it stays in the history.")]
DryRun = Annotated[bool, Option("--dry-run", help="Print the effect without booking it.")]
FirstDay = Annotated[str, Option("--from", metavar="DATE", help="The first day that counts.")]
LastDay = Annotated[str, Option("--to", metavar="DATE", help="The last day that counts.")]
Force = Annotated[bool, Option("--force", help="Replace the file if it exists.")]
Output = Annotated[Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file.")]
Encoding = Annotated[
    str | None, Option("--encoding", metavar="NAME", help="For an old file: cp874, gb18030, big5, cp1252.")
]
RulesName = Annotated[
    str | None,
    Option("--rules", metavar="NAME_OR_FILE", help="A preset, saved rules or a TOML file.", autocompletion=rule_names),
]
WithPhones = Annotated[bool, Option("--phones", help="Turn phones on as the table opens, as F10 does.")]
Host = Annotated[str | None, Option("--host", metavar="ADDRESS", help="This computer's address, for phones.")]
Port = Annotated[int | None, Option("--port", metavar="NUMBER", min=0, max=65535, help="The port for phones.")]


@dataclass(frozen=True)
class Settings:
    db: Path | None
    by: str
    phones: bool = False
    host: str | None = None
    port: int | None = None

    def at(self, host: str | None, port: int | None) -> "Settings":
        """A command's own --host and --port win over those before its name, and the environment's."""
        return replace(self, host=host or self.host, port=self.port if port is None else port)

    @property
    def path(self) -> Path:
        return typed_path(str(self.db)) if self.db else home() / "club.db"

    @cached_property
    def ledger(self) -> "Ledger":
        """Opening it also makes the backup of a session that ended just before a crash."""
        from club.ledger.sessions import sessions
        from club.ledger.store.errors import Locked
        from club.ledger.store.ledger import Ledger

        if self.db and sys.stderr.isatty() and not os.path.exists(self.path):  # noqa: PTH110 - it never raises
            tell(msg("starting a new ledger at {path}", path=self.path))
        ledger = Ledger(self.path, self.by)
        try:
            with suppress(Locked), ledger.impatient():
                if sessions.owes_backup(ledger):
                    sessions.back_up(ledger)
        except Refusal as refusal:  # whatever was asked for can still be done
            tell(refusal.message)
        return ledger


def settings_of(context: Context) -> Settings:
    settings: Settings = context.obj
    return settings


def open_ledger(context: Context) -> "Ledger":
    return settings_of(context).ledger


def open_evening(context: Context) -> "Evening":
    from club.evening.evening import Evening

    return Evening(open_ledger(context))


def chosen_rules(name: str | None, encoding: str | None = None) -> Rules | None:
    return None if name is None else load_rules(name, encoding=encoding)


def width() -> int:
    """A pipe gets long lines, so that each fact stays on one."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else 2000


def show(lines: Iterable[Line]) -> None:
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        sys.stdout.writelines(plain(line).rstrip() + "\n" for line in lines)
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    for line in lines:
        spans = ((span.text, " ".join(_STYLES.get(name, "") for name in span.style.split())) for span in line)
        text = Text.assemble(*spans)
        text.rstrip()
        console.print(text)


def show_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False))


def show_bytes(data: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(data)


def say(*messages: str) -> None:
    """Results, a line each, on standard output."""
    for message in messages:
        print(tr(message))


def tell(*messages: str) -> None:
    """Remarks, a line each, on standard error."""
    for message in messages:
        print(tr(message), file=sys.stderr)


@contextmanager
def progress(doing: str) -> Iterator[Progress]:
    """A bar on standard error, on a terminal, for work that turns out to be long."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich import console, progress

    bar = progress.Progress(console=console.Console(stderr=True), transient=True)
    task, due = bar.add_task(tr(doing)), time.monotonic() + _PATIENCE
    with ExitStack() as stack:

        def report(done: int, total: int) -> None:
            nonlocal due
            if time.monotonic() > due:
                due = time.monotonic() + 0.1
                bar.update(task, completed=done, total=total)
                if not bar.live.is_started:
                    stack.enter_context(bar)

        yield report
