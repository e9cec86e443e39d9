"""A night's summary: copy it, save it, and record it as paid."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll

from club.domain.progress import Progress
from club.domain.reports.review import Review, review
from club.domain.reports.words import tell_sessions
from club.formats.chat import write_chat
from club.formats.clipboard import copy_text
from club.formats.exports import Format, export
from club.language import LANGUAGES, after, speaking, spoken, tr
from club.ledger import evenings, paying, payments, previews, sessions, summaries
from club.tui.commands import BOOKS, COST, LANGUAGE, SETTLE, TONIGHT, Command, bindings, menu
from club.tui.dialog import Confirm
from club.tui.page import Page
from club.tui.widgets.report import Report
from club.views import reports
from club.views.text import Line, Part, Span, line, plain, section, soft, wrap
from engine.messages import msg, plural


class SummaryScreen(Page):
    MENU = menu(
        Command("copy", "c", msg("as text, for the group chat"), msg("copy")),
        Command("paid", "p", msg("record this night's payments as made"), msg("paid")),
        SETTLE._replace(label=msg("settle")),
        TONIGHT._replace(label=msg("tonight")),
        COST,
        Command("save", "s", msg("as a web page, a spreadsheet, a sheet, JSON or text"), msg("save")),
        Command("review", "r", msg("the expected water that each player gave away"), msg("review")),
        Command("audit", "a", msg("look into the deals"), msg("audit")),
        BOOKS._replace(key="b"),
        LANGUAGE._replace(key="l", label=msg("language")),
    )
    GIVE_WAY = ("audit", "review", "books")
    BINDINGS: ClassVar[list[BindingType]] = bindings(MENU)

    def __init__(self, session_id: str, whole_evening: bool = False) -> None:
        super().__init__()
        if whole_evening:
            paying.choose_evening(self.ledger, sessions.by_id(self.ledger, session_id).number)
        self.session_id, self.mark = session_id, previews.mark(self.ledger)
        self._read()
        self.rules = self.summary.session.head.terms.rules
        self.language = spoken()  # of what is shown, copied and saved
        self.report = Report(self._lines)
        self.scroller = VerticalScroll(self.report, classes="sheet")

    def body(self) -> ComposeResult:
        yield self.scroller

    def aside(self) -> Part:
        other = [] if self.language == spoken() else [Span(f"{LANGUAGES[self.language]} · ", "accent")]
        return line(*other, soft(self.summary.subtitle))

    def _read(self) -> None:
        """It is of this session, or of all that are being settled with it."""
        self.number = sessions.by_id(self.ledger, self.session_id).number
        self.choice, self.evening = paying.chosen(self.ledger, self.number), evenings.tonight(self.ledger, self.number)
        self.summary = summaries.summary(self.ledger, *self.choice.sessions, via=self.choice.via)
        self.heading = self.summary.title

    def _lines(self, width: int) -> list[Line]:
        others = [number for number in self.evening if number not in self.choice.sessions]
        offer = msg("Also that evening: {sessions}. Press t for all of tonight.", sessions=tell_sessions(others))
        lines = wrap(offer, width, "accent") if others else []
        with speaking(self.language):
            return lines + reports.summary(self.summary, width, self.app.size.height)

    def load(self) -> None:
        before = self.summary
        self._read()
        if self.summary.seal == before.seal:
            self.summary = replace(self.summary, reviews=before.reviews)
        self.report.redraw()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == TONIGHT.action:
            return len({*self.evening, *self.choice.sessions}) > 1
        return super().check_action(action, parameters)

    def action_language(self) -> None:
        self.language = after(self.language)
        self.report.redraw()
        self.bar.redraw()

    def action_tonight(self) -> None:
        paying.switch_evening(self.ledger, self.number)
        self.reload()

    def action_settle(self) -> None:
        self.app.open("settle", self.session_id)

    def action_cost(self) -> None:
        self.app.open("cost", self.ledger, self.number)

    def action_copy(self) -> None:
        """By both ways, since each fails somewhere."""
        self.reload()
        with speaking(self.language):
            self.app.copy_to_clipboard(text := write_chat(self.summary))
        if copy_text(text):
            self.say(msg("✓ Copied. Paste it into the chat."))
        else:
            self.say(msg("Sent to the terminal's clipboard. If nothing pastes, save it as text instead."), "warning")

    def action_paid(self) -> None:
        """One key, unless other payments may already cover it."""
        if others := [payment.told for payment in self.summary.money.in_advance]:
            details = partial(section, msg("These may already cover some of it:"), others)
            self.app.push_screen(Confirm(msg("Record the whole night as paid?"), lambda w: details(w)[1:], self._pay))
        else:
            self.say(self._pay())

    def _pay(self) -> str:
        try:
            with previews.as_previewed(self.ledger, self.mark):
                paid = payments.pay_night(self.ledger, *self.choice.sessions, via=self.choice.via)
        finally:
            self.reload()
        if not paid:
            return msg("Nothing is due.")
        return plural(
            "✓ Recorded {n} payment. The books can strike one.",
            "✓ Recorded {n} payments. The books can strike one.",
            len(paid),
        )

    def action_save(self) -> None:
        self.reload()
        summary, archives = self.summary, partial(sessions.archive, self.ledger)

        def write(form: Format) -> bytes:
            with speaking(self.language):
                return export(summary, form, archives)

        writers = {form.value: (form.suffix, partial(write, form)) for form in Format}
        self.app.open("save", f"{summary.day} {tr(summary.title)}", writers)

    def action_review(self) -> None:
        before = self.summary

        def work(progress: Progress) -> tuple[Review, ...]:
            return tuple(review(session, progress) for session in before.sessions)

        def show(found: tuple[Review, ...]) -> None:
            if self.summary.seal == before.seal:
                self.summary = replace(self.summary, reviews=found)
                self.report.redraw()
                lines = map(plain, self.report.lines(self.report.size.width))
                with speaking(self.language):
                    y = next((y for y, text in enumerate(lines) if text.endswith(tr(msg("Review")))), 0)
                self.scroller.scroll_to(y=y)

        self.start_job(msg("Reviewing every hand"), work, show)

    def action_audit(self) -> None:
        self.app.open("audit", self.session_id, max(sessions.by_id(self.ledger, self.session_id).head.last_deal, 1))
