"""Long work, off the UI thread and with progress."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from club.domain.progress import Progress
from engine import Refusal

if TYPE_CHECKING:
    from club.tui.page import Page

T = TypeVar("T")


@dataclass(eq=False)
class Job:
    doing: str
    done: float = 0.0


class _Abandoned(Exception):
    pass


def start_job(page: "Page", doing: str, work: Callable[[Progress], T], then: Callable[[T], None]) -> None:
    """The work is abandoned when its page closes or starts other work, so it never slows entry."""
    app, job = page.app, Job(doing)

    def wanted() -> bool:
        return page.job is job and page in app.pages and app.is_running

    def report(done: int, total: int) -> None:
        if not wanted():
            raise _Abandoned
        job.done = done / max(total, 1)
        app.redraw()

    def finish(outcome: Callable[[], object]) -> None:
        if wanted():
            page.job = None
            outcome()
            app.redraw()

    def run() -> None:
        with suppress(_Abandoned):
            try:
                outcome = partial(then, work(report))
            except Refusal as refusal:
                outcome = partial(page.refuse, str(refusal))
            app.call_later(finish, outcome)

    page.job = job
    app.call_later(app.run_worker, run, thread=True)  # by then the page is open
