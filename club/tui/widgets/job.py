"""Runs long work in a thread, and shows its progress."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from textual.widget import Widget
from textual.worker import WorkerCancelled

from club.domain.progress import Progress
from club.tui.app import ClubApp
from club.tui.widgets.report import Report
from club.views.text import Line, Span, cells, line, soft
from engine import Refusal
from engine.wording.messages import msg

READING, RECORDING = msg("Reading the ledger"), msg("Recording")
WEIGHING = msg("Weighing every way to lay each hand")

T = TypeVar("T")
_FRAME = 0.1  # seconds between repaints; work that is done sooner shows nothing
_WIDEST = 32  # cells of the bar
_RUNNER = 6  # cells of the light that runs along it


class JobBar(Report):
    """A progress bar. Until the work has said how much there is, a light runs along it."""

    def __init__(self, doing: str) -> None:
        super().__init__(self._lines)
        self.doing = doing
        self._frames = 0
        self._abandoned = False
        self.share: float | None = None

    def _lines(self, width: int) -> list[Line]:
        length = max(min(width - cells(line(self.doing)) - 6, _WIDEST), _RUNNER)
        if self.share is None:
            before, lit = self._frames % (length - _RUNNER + 1), _RUNNER
            figure = ""
        else:
            before = 0
            lit = int(length * self.share)
            figure = f" {int(self.share * 100)}%"
        track = Span("─" * before, "edge"), Span("━" * lit, "accent"), Span("─" * (length - before - lit), "edge")
        return [line(self.doing, " ", *track, soft(figure))]

    def _report(self, done: int, total: int) -> None:
        """Notes the work's progress, in the work's own thread, and stops work that was abandoned."""
        if self._abandoned:
            raise WorkerCancelled
        self.share = done / total if done < total else None  # more may follow the last step

    async def follow(self, work: Callable[[Progress], T], above: Widget, hides_it: bool) -> T:
        """Runs `work` in a thread and returns its result. If it lasts, this bar is shown above `above`."""
        running = asyncio.ensure_future(asyncio.to_thread(work, self._report))
        try:
            while not (await asyncio.wait([running], timeout=_FRAME))[0]:
                if not self.is_attached and above.is_attached and isinstance(above.parent, Widget):
                    above.parent.mount(self, before=above)
                    above.visible = not hides_it
                self._frames += 1
                self.redraw()
            return running.result()
        finally:
            self._abandoned = True
            running.cancel()
            if self.is_attached:
                self.remove()
                above.visible = True


class Jobs(NamedTuple):
    """Runs the long work of one page or form.

    `work` runs in a thread while the bar says `doing`, and `then` is given its result. A refusal is shown instead.
    """

    app: ClubApp
    above: Widget  # their progress goes above it
    hides_it: bool = False  # for buttons, which do nothing meanwhile

    def start(self, doing: str, work: Callable[[Progress], T], then: Callable[[T], object]) -> None:
        """Starts work while keys go on. It is abandoned when the screen closes or starts another."""
        screen = self.above.screen

        async def run() -> None:
            try:
                then(await JobBar(doing).follow(work, self.above, self.hides_it))
            except Refusal as refusal:
                self.app.refuse(refusal, screen)  # another may be on top by now

        screen.run_worker(run(), group="job", exclusive=True)

    def wait_for(self, doing: str, work: Callable[[Progress], T], then: Callable[[T], object]) -> None:
        """Starts work that keys wait for, until `then` has run. Such jobs take turns, and quitting waits for them."""

        async def run() -> None:
            try:
                then(await JobBar(doing).follow(work, self.above, self.hides_it))
            except Refusal as refusal:
                self.app.refuse(refusal)

        self.app.gate.hold_for(run)
