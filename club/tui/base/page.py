"""What every full screen has: a title bar, a notice, a footer, and figures that follow the ledger."""

from contextlib import suppress
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from club.ledger.chains import previews
from club.ledger.store.ledger import Ledger
from club.tui.app import Notice, Refused
from club.tui.commands import Commanded
from club.tui.keys.gate import TakesKeys, Typed
from club.tui.widgets.job import Jobs
from club.tui.widgets.key_bar import KeyBar
from club.tui.widgets.report import Report
from club.views.text import Line, Part, Span, apart, bold, line, wrap
from engine import Refusal, Rules
from engine.wording.messages import msg

_POLL = 1.0  # seconds


class Page(Commanded, TakesKeys):
    """A full screen. A subclass gives its `MENU` and `body`, and `load` if it shows the ledger."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("colon", "app.command_palette", show=False)]

    def __init__(self) -> None:
        super().__init__()
        self.heading = ""
        self.rules: Rules | None = None  # for the help, and to start house rules from
        self.fingerprint = ""  # of the ledger as it is shown
        self.notice = Span("")
        self.bar = Report(self._bar_lines, id="bar")
        self._notice = Report(lambda width: wrap(self.notice.text, width, self.notice.style, "  "), id="notice")
        self.jobs = Jobs(self.app, above=self._notice)

    @property
    def ledger(self) -> Ledger:
        return self.app.ledger

    def compose(self) -> ComposeResult:
        yield self.bar
        yield from self.body()
        yield self._notice
        yield KeyBar(self)

    def body(self) -> ComposeResult:
        """Yields the widgets between the title bar and the notice."""
        raise NotImplementedError

    def aside(self) -> Part:
        """Returns the text for the right of the title bar."""
        return ""

    def _bar_lines(self, width: int) -> list[Line]:
        return [apart(line(Span("♠ ", "accent"), bold(self.heading)), line(" ", self.aside()), width)]

    def load(self) -> None:
        """Reads the ledger, and shows it."""

    def reload(self) -> None:
        """Loads the page again, and notes which state of the ledger it shows."""
        fingerprint = previews.fingerprint(self.ledger)  # first, so that it is never newer than what is shown
        self.load()
        self.shown_at(fingerprint)

    def shown_at(self, fingerprint: str) -> None:
        """Notes the ledger's state that is now shown, and brings the title bar and footer up to date."""
        self.fingerprint = fingerprint
        self.bar.redraw()
        self.refresh_bindings()

    def on_mount(self) -> None:
        self.set_interval(_POLL, self.poll)

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        with self.attempt():
            if self.is_active:
                self.catch_up()

    @property
    def is_behind(self) -> bool:
        """Whether the ledger has changed since it was shown."""
        return previews.fingerprint(self.ledger) != self.fingerprint

    def catch_up(self) -> None:
        """Brings the page up to date as it comes to the top."""
        if self.is_behind:
            self.reload()

    def poll(self) -> None:
        """Looks each second for what others have written.

        It never waits for a lock, and leaves any fault for the next read or write to name.
        """
        with suppress(Refusal), self.ledger.impatient():
            if self.is_active and not self.app.gate.is_held and self.is_behind:
                self.follow_others()

    def follow_others(self) -> None:
        """Brings the page up to date after another program or a phone has written."""
        self.reload()

    def take(self, event: Typed) -> bool:
        """Clears the notice as a key arrives, and passes the key on."""
        if not self.keeps_notice(event):
            self.clear_notice()
        return False

    def keeps_notice(self, event: Typed) -> bool:
        """Whether a key leaves the notice up. A doubled Enter must not wipe the word that something was recorded."""
        return self.notice.style == "gain" and isinstance(event, events.Key) and event.key == "enter"

    def clear_notice(self) -> None:
        if self.notice.text:
            self.notice = Span("")
            self._notice.display = False

    def say(self, text: str, style: str = "gain") -> None:
        """Shows a notice above the footer, until the next key."""
        self.notice = Span(text, style)
        self._notice.display = True
        self._notice.redraw()

    def refuse(self, why: str) -> None:
        """Shows why something was not done."""
        self.say(msg("✗ {why}", why=why), "error")

    def on_notice(self, notice: Notice) -> None:
        self.say(notice.text, notice.style)

    def on_refused(self, refused: Refused) -> None:
        self.refuse(refused.why)

    def action_rules(self) -> None:
        self.app.go.rules(self.rules, self.use_rules)

    def use_rules(self, rules: Rules) -> None:
        """Receives the house rules that were just saved from this page."""
