"""Long work: it runs in a thread, and shows its progress."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from textual.widget import Widget
from textual.worker import WorkerCancelled

from club.disk.log import log_failure
from club.domain.progress import Progress
from club.tui.app import ClubApp, Refused
from club.tui.widgets.report import Report
from club.views.text import Line, Span, cells, line, soft
from engine import Refusal
from engine.wording.messages import msg

READING, RECORDING = msg("Reading the ledger"), msg("Recording")

T = TypeVar("T")
_FRAME = 0.1  # seconds between repaints; work that is done sooner shows nothing
_WIDEST, _RUNNER = 32, 6


class JobBar(Report):
    """Until the work has said how much there is, a mark runs along it."""

    def __init__(self, doing: str) -> None:
        super().__init__(self._lines)
        self.doing, self._frames, self._abandoned = doing, 0, False
        self.share: float | None = None

    def _lines(self, width: int) -> list[Line]:
        length = max(min(width - cells(line(self.doing)) - 6, _WIDEST), _RUNNER)
        if self.share is None:
            before, lit, figure = self._frames % (length - _RUNNER + 1), _RUNNER, ""
        else:
            before, lit, figure = 0, int(length * self.share), f" {int(self.share * 100)}%"
        track = Span("─" * before, "edge"), Span("━" * lit, "accent"), Span("─" * (length - before - lit), "edge")
        return [line(self.doing, " ", *track, soft(figure))]

    def _report(self, done: int, total: int) -> None:
        """In the work's thread."""
        if self._abandoned:
            raise WorkerCancelled
        self.share = done / total if done < total else None  # more may follow the last step

    async def follow(self, work: Callable[[Progress], T], above: Widget, hides_it: bool) -> T:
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
    """Those of one page or form. A refusal is shown on the screen."""

    app: ClubApp
    above: Widget  # their progress goes above it
    hides_it: bool = False  # for buttons, which do nothing meanwhile

    def start(self, doing: str, work: Callable[[Progress], T], then: Callable[[T], object]) -> None:
        """Keys go on meanwhile. It is abandoned when the screen closes or starts another."""
        screen = self.above.screen

        async def run() -> None:
            try:
                then(await JobBar(doing).follow(work, self.above, self.hides_it))
            except Refusal as refusal:
                if refusal.__cause__:
                    log_failure(refusal)
                screen.post_message(Refused(refusal.message))  # another may be on top by now

        screen.run_worker(run(), group="job", exclusive=True)

    def wait_for(self, doing: str, work: Callable[[Progress], T], then: Callable[[T], object]) -> None:
        """Keys wait, in order, until `then` has run. Such jobs take turns, and quitting waits for them."""

        async def run() -> None:
            try:
                then(await JobBar(doing).follow(work, self.above, self.hides_it))
            except Refusal as refusal:
                self.app.refuse(refusal)

        self.app.gate.hold_for(run)
