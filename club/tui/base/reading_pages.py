"""Pages whose reading grows with the ledger, and so is done in a thread."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.geometry import Size

from club.domain.progress import Progress
from club.ledger.chains import previews
from club.ledger.store.errors import Locked
from club.tui.base.page import Page
from club.tui.commands import menu
from club.tui.widgets.job import READING, RECORDING
from club.tui.widgets.long_report import LongReport
from club.views.text import Line
from engine import Refusal

T = TypeVar("T")


class ReadingPage(Page, Generic[T]):
    """A page that reads in a thread. Its keys act on what it shows, so they wait meanwhile."""

    _is_reading = False
    _unreadable_at = ""  # the fingerprint at which reading failed, and would again

    @property
    def is_loaded(self) -> bool:
        """Whether the ledger has been read once, so that there is something to show and act on."""
        return bool(self.fingerprint)

    def read(self) -> T:
        """Reads what the page shows. It runs in a thread, so it must leave the screen alone."""
        raise NotImplementedError

    def show(self, found: T) -> None:
        """Puts what `read` returned on the screen."""
        raise NotImplementedError

    def reload(self, then: Callable[[], None] = lambda: None) -> None:
        """Reads and shows the page again, and calls `then`."""

        def work(progress: Progress) -> tuple[str, T]:
            fingerprint = ""
            try:
                fingerprint = previews.fingerprint(self.ledger)
                return fingerprint, self.read()
            except Refusal as refusal:
                self._unreadable_at = "" if isinstance(refusal, Locked) else fingerprint
                raise
            finally:
                self._is_reading = False

        def done(outcome: tuple[str, T]) -> None:
            fingerprint, found = outcome
            if self.is_attached:
                self.show(found)
                self.shown_at(fingerprint)
                then()

        self._is_reading = True
        self.jobs.wait_for(READING, work, done)

    @property
    def is_behind(self) -> bool:
        return not self._is_reading and previews.fingerprint(self.ledger) not in (self.fingerprint, self._unreadable_at)

    def follow_others(self) -> None:
        self.reload(then=self.app.gate.outdate_keys)

    def record(self, write: Callable[[], str]) -> None:
        """Runs `write` in a thread and shows the notice that it returns, if the ledger is still as it is shown."""
        if self.app.gate.key_is_outdated:
            raise previews.Stale
        seen = self.fingerprint

        def work(progress: Progress) -> str:
            with previews.as_previewed(self.ledger, seen):
                return write()

        self.jobs.wait_for(RECORDING, work, self.say)
        self.reload()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Withholds the page's own commands until the ledger has been read."""
        is_own = any(command.action == action and command not in menu() for command in self.MENU)
        return (self.is_loaded or not is_own) and super().check_action(action, parameters)


class ReportPage(Page, Generic[T]):
    """A page of one long report. It may take seconds to read and lay out, so keys go on meanwhile."""

    DOING: ClassVar[str] = READING  # beside the progress bar

    def __init__(self) -> None:
        super().__init__()
        self.report = LongReport(classes="scrolling")
        self._laid_for: Size | None = None
        self.found: T | None = None

    def read(self, progress: Progress) -> T:
        """Reads what the report tells of. It runs in a thread, so it must leave the screen alone."""
        raise NotImplementedError

    def draw(self, found: T, width: int) -> Sequence[Line]:
        """Returns the report's lines. It too runs in a thread."""
        raise NotImplementedError

    def drawn(self, found: T) -> None:
        """Does any more that the page needs, on the screen's thread, once the lines are shown."""

    def contents(self, progress: Progress) -> T:
        """Returns what is shown, and reads it if that has not been done yet."""
        return self.read(progress) if self.found is None else self.found

    def body(self) -> ComposeResult:
        yield self.report

    def load(self) -> None:
        self.found = None
        self.lay_out()

    def on_resize(self, event: events.Resize) -> None:
        if self._laid_for not in (None, self.app.size):
            self.lay_out()

    def lay_out(self) -> None:
        """Draws the report again, and reads it first if it has to."""
        self._laid_for = self.app.size
        width = self.app.size.width

        def work(progress: Progress) -> tuple[T, Sequence[Line]]:
            try:
                found = self.contents(progress)
            except Locked:
                self.fingerprint = ""  # so that the next poll tries again
                raise
            return found, self.draw(found, max(width - 3, 20))  # less the padding and the scroll bar

        def done(outcome: tuple[T, Sequence[Line]]) -> None:
            self.found, lines = outcome
            self.report.show(lines)
            self.drawn(self.found)

        self.jobs.start(self.DOING, work, done)
