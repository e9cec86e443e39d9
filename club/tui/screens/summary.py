"""A night's summary: copy it, save it, and record it as paid."""

from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import VerticalScroll

from club.domain.reports.review import Review, review
from club.formats.chat import write_chat
from club.formats.clipboard import copy_text
from club.formats.exports import Format, export
from club.language import tr
from club.ledger import payments, previews, sessions, summaries
from club.tui.commands import BOOKS, Command, bindings, menu
from club.tui.dialog import Confirm
from club.tui.page import Page
from club.tui.widgets.report import Report
from club.views import reports
from club.views.text import Part, plain, section, soft
from engine.messages import msg, plural


class SummaryScreen(Page):
    MENU = menu(
        Command("copy", "c", msg("as text, for the group chat"), msg("copy")),
        Command("paid", "p", msg("record this night's payments as made"), msg("paid")),
        Command("save", "s", msg("as a web page, a spreadsheet, a sheet, JSON or text"), msg("save")),
        Command("review", "r", msg("the expected water that each player gave away"), msg("review")),
        Command("audit", "a", msg("look into the deals"), msg("audit")),
        BOOKS._replace(key="b"),
    )
    BINDINGS: ClassVar[list[BindingType]] = bindings(MENU)

    def __init__(self, session_id: str) -> None:
        super().__init__()
        self.session_id, self.mark = session_id, previews.mark(self.ledger)
        self.summary = summaries.summary(self.ledger, sessions.by_id(self.ledger, session_id).number)
        self.heading, self.rules = self.summary.session.head.title, self.summary.session.head.terms.rules
        self.report = Report(lambda width: reports.summary(self.summary, width, self.app.size.height))
        self.scroller = VerticalScroll(self.report, classes="sheet")

    def body(self) -> ComposeResult:
        yield self.scroller

    def aside(self) -> Part:
        return soft(self.summary.subtitle)

    def load(self) -> None:
        now = summaries.summary(self.ledger, sessions.by_id(self.ledger, self.session_id).number)
        self.summary = (
            replace(now, reviews=self.summary.reviews) if now.session.seal == self.summary.session.seal else now
        )
        self.report.redraw()

    def action_copy(self) -> None:
        """By both ways, since each fails somewhere."""
        self.reload()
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
                paid = payments.pay_night(self.ledger, self.summary.session.number)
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
        session = self.summary.session
        archive = sessions.archive(self.ledger, session.number)
        writers = {form.value: (form.suffix, partial(export, self.summary, form, lambda _: archive)) for form in Format}
        self.app.open("save", f"{session.head.day} {session.head.title}", writers)

    def action_review(self) -> None:
        session = self.summary.session

        def show(found: Review) -> None:
            if self.summary.session.seal == session.seal:
                self.summary = replace(self.summary, reviews=(found,))
                self.report.redraw()
                lines = map(plain, self.report.lines(self.report.size.width))
                y = next((y for y, text in enumerate(lines) if text.endswith(tr(msg("Review")))), 0)
                self.scroller.scroll_to(y=y)

        self.start_job(msg("Reviewing every hand"), partial(review, session), show)

    def action_audit(self) -> None:
        self.app.open("audit", self.session_id, max(self.summary.session.head.last_deal, 1))
