"""What every full screen has: a title bar, a notice, a footer, and figures that follow the ledger."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import ClassVar, TypeVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container
from textual.widgets import Footer
from textual.worker import WorkerCancelled, get_current_worker

from club.domain.progress import Progress
from club.ledger import previews
from club.ledger.store import Ledger
from club.tui.app import Notice, Refused
from club.tui.commands import Commanded
from club.tui.gate import TakesKeys, Typed
from club.tui.widgets.report import Report
from club.views.text import Line, Part, Span, apart, bold, line, wrap
from engine import Refusal, Rules
from engine.messages import msg

T = TypeVar("T")
_POLL = 1.0  # seconds


class Page(Commanded, TakesKeys):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("colon", "app.command_palette", show=False)]
    OTHER_KEYS: ClassVar[tuple[tuple[str, str], ...]] = ()  # for the help

    def __init__(self) -> None:
        super().__init__()
        self.heading = ""
        self.rules: Rules | None = None  # for the help, and to start house rules from
        self.mark = ""  # of the ledger as it is shown
        self.notice = Span("")
        self.bar = Report(self._bar, id="bar")
        self._notice = Report(lambda width: wrap(self.notice.text, width, self.notice.style, "  "), id="notice")

    @property
    def ledger(self) -> Ledger:
        return self.app.ledger

    def compose(self) -> ComposeResult:
        yield self.bar
        yield from self.body()
        yield self._notice
        yield Container(id="keys")

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def aside(self) -> Part:
        """For the right of the title bar."""
        return ""

    def _bar(self, width: int) -> list[Line]:
        return [apart(line(Span("♠ ", "accent"), bold(self.heading)), line(" ", self.aside()), width)]

    def load(self) -> None:
        """Reads the ledger, and shows it."""

    def reload(self) -> None:
        mark = previews.mark(self.ledger)  # first, so that it is never newer than what is shown
        self.load()
        self.mark = mark
        self.bar.redraw()
        self.refresh_bindings()

    def on_mount(self) -> None:
        self.set_interval(_POLL, self.poll)
        self.call_after_refresh(self._show_keys)

    async def _show_keys(self) -> None:
        """After the first paint, which a footer would hold up while it builds itself."""
        for place in self.query("#keys"):  # none, if the screen has already closed
            await place.mount(Footer(show_command_palette=False))
            self.refresh_bindings()

    def on_screen_resume(self) -> None:
        with self.attempt():
            if self.is_active:
                self.catch_up()

    def catch_up(self) -> None:
        if previews.mark(self.ledger) != self.mark:
            self.reload()

    def poll(self) -> None:
        """It never waits for a lock, and leaves any fault for the next write to name."""
        with suppress(Refusal), self.ledger.impatient():
            if self.is_active:
                self.catch_up()

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """For handlers. Actions have the same from the app."""
        try:
            yield
        except Refusal as refusal:
            self.app.refuse(refusal)

    def take(self, event: Typed) -> bool:
        self.clear_notice()
        return False

    def clear_notice(self) -> None:
        if self.notice.text:
            self.notice, self._notice.display = Span(""), False

    def say(self, text: str, style: str = "gain") -> None:
        self.notice, self._notice.display = Span(text, style), True
        self._notice.redraw()

    def refuse(self, why: str) -> None:
        self.say(msg("✗ {why}", why=why), "error")

    def on_notice(self, notice: Notice) -> None:
        self.say(notice.text, notice.style)

    def on_refused(self, refused: Refused) -> None:
        self.refuse(refused.why)

    def action_rules(self) -> None:
        self.app.open("rules", self.rules, self.use_rules)

    def use_rules(self, rules: Rules) -> None:
        """House rules were just saved from this screen."""

    def start_job(self, doing: str, work: Callable[[Progress], T], then: Callable[[T], None]) -> None:
        """Off the UI thread, with progress. It is abandoned when the screen closes or starts other work."""
        from club.tui.widgets.job import JobBar  # most nights need none

        self.query(JobBar).remove()
        self.mount(bar := JobBar(doing), before=self._notice)

        def report(done: int, total: int) -> None:
            if get_current_worker().is_cancelled:
                raise WorkerCancelled
            bar.call_later(bar.advance_to, done, total)

        def finish(outcome: Callable[[], object]) -> None:
            bar.remove()
            outcome()

        def run() -> None:
            with suppress(WorkerCancelled):
                try:
                    outcome = partial(then, work(report))
                except Refusal as refusal:
                    outcome = partial(self.refuse, refusal.message)
                if not get_current_worker().is_cancelled:
                    self.call_later(finish, outcome)

        self.run_worker(run, group="job", exclusive=True, thread=True)
