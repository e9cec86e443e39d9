"""What commands print: results on standard output, and remarks and progress on standard error."""

import json
import os
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from club.domain.progress import Progress, no_progress
from club.language import tr
from club.views.text import Line, plain
from engine.wording.messages import msg

DRY_RUN = msg("dry run: nothing was booked")

_PATIENCE = 0.5  # seconds before a progress bar shows
_STYLES = {  # the views' style names, as Rich's
    "bold": "bold",
    "soft": "dim",
    "edge": "dim",
    "gain": "green",
    "loss": "red",
    "accent": "yellow",
    "warning": "magenta",
    "error": "red",
    "kill": "black on yellow",
    "card": "black on bright_white",
    "dull": "black on white",
    "lit": "underline on bright_yellow",
    "red": "red",
}


def width() -> int:
    """Returns the columns to draw in. A pipe gets very many, so that each fact stays on one line."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else 2000


def show(lines: Iterable[Line]) -> None:
    """Prints a view's lines, in colour on a terminal."""
    if not sys.stdout.isatty() or os.environ.get("NO_COLOR"):
        sys.stdout.writelines(plain(line).rstrip() + "\n" for line in lines)
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    for line in lines:
        text = Text.assemble(*((span.text, _rich_style(span.style)) for span in line))
        text.rstrip()
        console.print(text)


def _rich_style(names: str) -> str:
    return " ".join(_STYLES.get(name, "") for name in names.split())


def show_json(data: object) -> None:
    print(json.dumps(data, ensure_ascii=False))


def show_bytes(data: bytes) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(data)


def say(*messages: str) -> None:
    """Prints results, a line each, on standard output."""
    for message in messages:
        print(tr(message))


def tell(*messages: str) -> None:
    """Prints remarks, a line each, on standard error."""
    for message in messages:
        print(tr(message), file=sys.stderr)


@contextmanager
def progress_bar(doing: str) -> Iterator[Progress]:
    """Gives a `Progress` that draws a bar on standard error, if that is a terminal and the work turns out long."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich import console, progress

    bar = progress.Progress(console=console.Console(stderr=True), transient=True)
    task = bar.add_task(tr(doing))
    due = time.monotonic() + _PATIENCE
    with ExitStack() as stack:

        def report(done: int, total: int) -> None:
            nonlocal due
            if time.monotonic() > due:
                due = time.monotonic() + 0.1
                bar.update(task, completed=done, total=total)
                if not bar.live.is_started:
                    stack.enter_context(bar)

        yield report
