"""A night's summary: copy it, save it, and record it as paid."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from club.domain.reports.review import Review, review
from club.domain.reports.words import count
from club.formats.chat import write_chat
from club.formats.exports import Format, export
from club.ledger import payments, sessions, summaries
from club.tui.form import confirm
from club.tui.jobs import start_job
from club.tui.navigation import audit_page, club_action
from club.tui.page import Action, Item, ScrollPage, shown
from club.tui.saving import Formats, SaveForm, copy
from club.views import reports
from club.views.text import Part, section, soft
from engine import Refusal

if TYPE_CHECKING:
    from club.tui.app import ClubApp


class SummaryPage(ScrollPage):
    def __init__(self, app: "ClubApp", session: int) -> None:
        super().__init__(app)
        self.number, self.summary = session, summaries.summary(self.ledger, session)
        self.title, self.rules = self.summary.session.head.title, self.summary.session.head.terms.rules

    def resume(self) -> None:
        before, self.summary = self.summary, summaries.summary(self.ledger, self.number)
        if before.session.seal == self.summary.session.seal:
            self.summary = replace(self.summary, review=before.review)
        self.changed()

    def actions(self) -> list[Action]:
        return [
            Action("c", "copy", self._copy, "as text, for the group chat"),
            Action("p", "paid", self._paid, "record this night's payments as made"),
            Action("s", "save", self._save, "as a web page, a spreadsheet, a sheet, JSON or text"),
            Action("r", "review", self._review, "the expected water that each player gave away"),
            Action("a", "audit", self._audit, "look into the deals"),
            club_action(self.app, "books", "b"),
        ]

    def _copy(self) -> None:
        self.resume()
        self.say(copy(self.app, write_chat(self.summary)))

    def _paid(self) -> None:
        """One key, unless what the page shows has changed, or other payments may already cover it."""
        shown_as_due = self.summary.money.due
        self.resume()
        if self.summary.money.due != shown_as_due:
            raise Refusal("what is due has changed, so nothing was recorded; check it, then try again")
        if others := [payment.told for payment in self.summary.money.in_advance]:
            lines = partial(section, "These may already cover some of it:", others)
            confirm(self.app, "Record the whole night as paid?", lambda width: lines(width)[1:], self._pay)
        else:
            self.say(self._pay())

    def _pay(self) -> str:
        paid = payments.pay_night(self.ledger, self.number)
        self.resume()
        return f"✓ Recorded {count(len(paid), 'payment')}. The books can strike one." if paid else "Nothing is due."

    def _save(self) -> None:
        self.resume()
        archive = partial(sessions.archive, self.ledger, self.number)
        head = self.summary.session.head
        formats: Formats = {form: (form.suffix, partial(export, self.summary, form, archive)) for form in Format}
        self.app.open(SaveForm(self.app, f"{head.day} {head.title}", formats))

    def _review(self) -> None:
        session = self.summary.session

        def show(found: Review) -> None:
            if self.summary.session.seal == session.seal:
                self.summary = replace(self.summary, review=found)
                self.changed()
                self.scroll_to("Review")

        start_job(self, "Reviewing every hand", partial(review, session), show)

    def _audit(self) -> None:
        self.app.open(audit_page(self.app, self.number, max(self.summary.session.head.last_deal, 1)))

    def aside(self) -> Part:
        return soft(self.summary.subtitle)

    def items(self, width: int) -> list[Item]:
        return shown(reports.summary(self.summary, width, self.app.canvas.size.height))
