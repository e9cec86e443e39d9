"""A session's summary: who pays whom, each player's bill, and how it went."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll

from club.domain.progress import Progress
from club.domain.reports.review import Review, review
from club.domain.reports.summary import Summary
from club.domain.reports.words import tell_sessions
from club.formats.exports.chat_text import write_short
from club.formats.exports.exports import Format, Stored, export, left_out
from club.language import LANGUAGES, after, speaking, spoken, tr
from club.ledger import summaries
from club.ledger.money.books import evening_books
from club.ledger.seasons import competitions
from club.ledger.sessions import evenings, sessions
from club.tui.commands import BOOKS, COST, LANGUAGE, MORE, SETTLE, TONIGHT, Command, menu
from club.tui.dialogs import costs, saving
from club.tui.screens.money.plan_page import PLAN_COMMANDS, PlanPage
from club.tui.widgets.report import Report
from club.tui.widgets.rows import Rows
from club.views import reports
from club.views.text import Line, Part, Span, line, plain, soft, wrap
from engine.wording.messages import msg

_WIDE = 120  # from which the ranking and the chart stand beside the money
_LOWEST_PLAY = 14  # the lines that they take, besides one for each player


class _Found(NamedTuple):
    number: int
    evening: tuple[int, ...]
    summary: Summary


class SummaryScreen(PlanPage[_Found]):
    """The summary of one session, or of its `whole_evening`, where a competition's tables come before all of them."""

    MENU = menu(
        *PLAN_COMMANDS,
        SETTLE._replace(label=msg("codes")),
        TONIGHT,
        COST._replace(key="x", label=""),
        Command("image", "ctrl+s", msg("save a picture for the chat"), msg("image")),
        Command("save", "s", msg("as a web page, a spreadsheet, a sheet, JSON or text"), msg("save")),
        Command("review", "r", msg("the expected water that each player gave away"), msg("review")),
        Command("audit", "a", msg("look into the deals"), msg("audit")),
        BOOKS._replace(key="b"),
        LANGUAGE._replace(key="l", label=msg("language")),
        MORE,
    )
    GIVE_WAY = ("audit", "review", "undo", "language", "books")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("pagedown", "page(1)", priority=True),
        Binding("pageup", "page(-1)", priority=True),
    ]
    summary: Summary  # once it has been read

    def __init__(self, session_id: str, whole_evening: bool = False) -> None:
        super().__init__()
        self.session_id = session_id
        self.widened = int(whole_evening)  # how many times more tables were asked for
        self.language = spoken()  # of what is shown, copied and saved
        self.report = Report()
        self.scroller = VerticalScroll(self.report)
        self.play = Report(id="play")
        self.play.display = False
        self.plan_rows.display = False

    def body(self) -> ComposeResult:
        yield Horizontal(Vertical(self.plan_rows, self.scroller), self.play)

    def on_resize(self) -> None:
        if self.is_loaded:
            self._draw()

    def aside(self) -> Part:
        other = [] if self.language == spoken() else [Span(f"{LANGUAGES[self.language]} · ", "accent")]
        return line(*other, soft(self.summary.subtitle)) if self.is_loaded else ""

    def read(self) -> _Found:
        session = sessions.by_id(self.ledger, self.session_id)
        evening = evenings.tonight(self.ledger, session.number)
        alike = competitions.among(self.ledger, evening, session.head.competition)
        views = list(dict.fromkeys([(session.number,), alike, evening]))
        return _Found(session.number, evening, summaries.summary(self.ledger, *views[self.widened % len(views)]))

    def show(self, found: _Found) -> None:
        reviews = self.summary.reviews if self.is_loaded and self.summary.seal == found.summary.seal else ()
        self.number, self.evening, summary = found
        self.summary = replace(summary, reviews=reviews)
        self.due = summary.money
        self.sessions = summary.numbers
        self.heading = summary.title
        self.rules = summary.session.head.terms.rules
        self.plan_rows.show(self.due, self.language)
        self.plan_rows.styles.height = len(self.plan_rows.lines) + 2
        self.plan_rows.display = summary.has_money
        self.set_focus(self.plan_rows if summary.has_money else self.scroller)
        self._draw()

    def _draw(self) -> None:
        width, height = self.app.size
        self.play.display = width >= _WIDE and height >= len(self.summary.standings) + _LOWEST_PLAY
        self.play.redraw(self._play_lines)
        self.report.redraw(self._lines)

    def _play_lines(self, width: int) -> list[Line]:
        with speaking(self.language):
            return reports.play(self.summary, width, self.app.size.height - 2)  # less the title bar and the footer

    def _lines(self, width: int) -> list[Line]:
        others = [number for number in self.evening if number not in self.sessions]
        offer = msg("Also that evening: {sessions}. Press t for all of tonight.", sessions=tell_sessions(others))
        lines = wrap(offer, width, "accent") if others else []
        above = len(lines) + (len(self.plan_rows.lines) + 2 if self.plan_rows.display else 0)
        with speaking(self.language):
            return lines + reports.summary(self.summary, width, self.app.size.height - 2 - above, not self.play.display)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == TONIGHT.action and self.is_loaded:
            return len(self.evening) > 1
        return super().check_action(action, parameters)

    def on_rows_passed(self, event: Rows.Passed) -> None:
        """Scrolls the report when an arrow goes past either end of the plan."""
        self.scroller.scroll_relative(y=event.step, animate=False, immediate=True)  # or quick keys count as one

    def action_page(self, step: int) -> None:
        self.scroller.scroll_relative(y=step * self.scroller.size.height, animate=False, immediate=True)

    def action_language(self) -> None:
        self.language = after(self.language)
        self.plan_rows.show(self.due, self.language)
        self._draw()
        self.bar.redraw()

    def action_tonight(self) -> None:
        self.widened += 1
        self.reload()

    def action_settle(self) -> None:
        self.app.go.settle(self.sessions)

    def action_cost(self) -> None:
        self.app.push_screen(costs.cost(self.app.evening, self.number))

    def as_text(self) -> str:
        with speaking(self.language):
            return write_short(self.summary)

    def action_save(self) -> None:
        self.reload(then=self._save)

    def action_image(self) -> None:
        self.reload(then=partial(self._save, [Format.PNG]))

    def _save(self, forms: Iterable[Format] = Format) -> None:
        summary = self.summary
        stored = Stored(partial(sessions.archive, self.ledger), partial(evening_books, self.ledger, summary.numbers))

        def write(form: Format, progress: Progress) -> bytes:
            with speaking(self.language):
                return export(summary, form, stored, progress)

        writers = {
            form.value: saving.FileKind(form.suffix, partial(write, form), partial(left_out, form, stored))
            for form in forms
        }
        self.app.push_screen(saving.save(f"{summary.day} {tr(summary.title)}", writers))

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
                    y = next((y for y, text in enumerate(lines) if text.strip("│ ") == tr(msg("Review"))), 0)
                self.scroller.scroll_to(y=y)

        self.jobs.start(msg("Reviewing every hand"), work, show)

    def action_audit(self) -> None:
        self.app.go.audit(self.session_id, max(sessions.by_id(self.ledger, self.session_id).head.last_deal, 1))
