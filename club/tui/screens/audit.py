"""The audit of one deal, and the list in which to find another."""

from collections.abc import Callable
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.widgets import Input

from club.domain.progress import Progress
from club.domain.reports.audit import TAG_LABELS, search
from club.domain.reports.duels import Duel
from club.domain.reports.review import BestPlay, best_plays
from club.domain.sessions.entries import Disputed, Noted, Resolved
from club.domain.sessions.session import BookedDeal, Session
from club.language import tr
from club.ledger.sessions import sessions
from club.ledger.store import pictures
from club.tui.base.dialog import Dialog
from club.tui.base.page import Page
from club.tui.base.qr_picture import show_picture
from club.tui.commands import MORE, Command, menu
from club.tui.dialogs import corrections, saving
from club.tui.keys.gate import Typed, key_of
from club.tui.widgets.job import READING, WEIGHING
from club.tui.widgets.long_report import LongReport
from club.tui.widgets.report import Report, text
from club.tui.widgets.rows import Rows
from club.views import audit as view
from club.views import reports
from club.views.frames import FRAME, Box, stacked
from club.views.text import Part, columns, soft, wrap
from engine import Refusal
from engine.wording.messages import joined, msg

_MOST_FOUND = 200
_NEAR = 20  # deals on either side, which a large screen lists


class AuditScreen(Page):
    """Explains one booked deal, and offers its corrections."""

    MENU = menu(
        Command("duel", "tab", msg("why the next two players pay each other"), msg("duel")),
        Command("find", "slash", msg("by number, player or event"), msg("find")),
        Command("what-if", "w", msg("other hands, suits or rules; books nothing"), msg("what-if")),
        Command("review", "r", msg("each hand beside the best way to lay it"), msg("best")),
        Command("picture", "q", msg("open the photograph that it was booked from"), msg("picture")),
        Command("save", "s", msg("save a picture for the chat")),
        Command("note", "", msg("attach a note")),
        Command("dispute", "d", msg("flag it, and play on"), msg("dispute")),
        Command("resolve", "d", msg("close its dispute"), msg("resolve")),
        Command("amend", "e", msg("correct the hands"), msg("amend")),
        Command("swap", "", msg("two seats' hands; :swap Ann, Ben")),
        Command("void", "v", msg("it scores nothing, and keeps its number"), msg("void")),
        Command("bring-back", "v", msg("it counts again"), msg("unvoid")),
        Command("adjust", "j", msg("move water outside any deal")),
        Command("reprice", "", msg("another stake or rules for some deals")),
        MORE,
    )
    GIVE_WAY = ("review", "duel")
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "step(-1)", priority=True),
        Binding("right", "step(1)", priority=True),
        Binding("shift+tab", "duel(-1)", priority=True),
    ]
    OTHER_KEYS = (
        ("← →", msg("the deal before, or after")),
        ("↑ ↓", msg("scroll")),
        ("7", msg("a number goes to that deal")),
    )

    def __init__(self, session_id: str, deal: int) -> None:
        super().__init__()
        self.session_id, self.deal = session_id, deal
        self.report = LongReport(id="audit")
        self._pair: set[str] = set()  # whose duel was chosen, which holds from deal to deal
        self._duel_lines = range(0)
        self.load()

    def body(self) -> ComposeResult:
        yield self.report

    def load(self) -> None:
        with self.ledger.reading():
            self.session = sessions.by_id(self.ledger, self.session_id)
            self.booked = sessions.booked_deal(self.ledger, self.session, self.deal)
            last = min(self.deal + _NEAR, self.session.head.last_deal)
            near = sessions.booked_deals(self.ledger, self.session, self.deal - _NEAR, last)
        self.audit = view.Audit(self.booked, list(near.values()))
        self.heading = msg("Audit: {title}", title=self.session.head.title)
        self.rules = self.booked.terms.rules
        self._show_plays(None)

    @property
    def chosen(self) -> Duel | None:
        """The duel that is laid out: that of the two who were chosen, or else the dearest."""
        return max(self.audit.duels, key=lambda duel: ({duel.one, duel.other} == self._pair, duel.water), default=None)

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        width = max(self.app.size.width - 1, 30)  # less the scroll bar
        height = self.app.size.height - 2  # less the title bar and the footer
        best = [] if self.plays is None else [Box(msg("Best play"), view.best_play(self.plays, width - FRAME))]
        above = stacked(best, width)
        lines, duel = view.panels(self.audit, self.chosen, width, height - len(above))
        self._duel_lines = range(duel.start + len(above), duel.stop + len(above))
        self.report.show([*above, *lines])

    def _choose(self, at: int) -> None:
        """Lays out a duel, and scrolls no further than brings it into sight."""
        duel = self.audit.duels[at % len(self.audit.duels)]
        self._pair = {duel.one, duel.other}
        self._draw()
        lowest = self._duel_lines.stop - self.report.size.height
        self.report.scroll_to(y=max(min(lowest, self._duel_lines.start), 0), animate=False)

    def action_duel(self, step: int = 1) -> None:
        if chosen := self.chosen:
            self._choose(self.audit.duels.index(chosen) + step)

    def on_click(self, event: events.Click) -> None:
        if (offset := event.get_content_offset(self.report)) is not None and (key := self.report.key_at(offset)):
            self._choose(int(key))

    def aside(self) -> Part:
        return soft(msg("← deal {n} of {last} →", n=self.deal, last=self.session.head.last_deal))

    def go_to(self, deal: int) -> None:
        self.deal = deal
        self.reload()
        self.report.scroll_home(animate=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_disputed = self.booked.dispute is not None
        counts = bool(self.booked.deal)
        offered = {"dispute": not is_disputed, "resolve": is_disputed, "void": counts, "bring_back": not counts}
        offered["duel"] = len(self.audit.duels) > 1
        offered["swap"] = counts
        offered["picture"] = bool(self.booked.pictures)
        return offered.get(action, super().check_action(action, parameters))

    def take(self, event: Typed) -> bool:
        """Opens the search when a digit is typed."""
        if isinstance(event, events.Key) and key_of(event).isdecimal():
            self._find(key_of(event))
            return True
        return super().take(event)

    def take_argument(self, text: str) -> None:
        self._find("", text)

    def _find(self, typed: str, argument: str = "") -> None:
        """Opens the search with `typed` in its field. Given an `argument`, it goes straight to the first match."""

        def show(session: Session) -> None:
            self.app.push_screen(dialog := FindDialog(session, typed, self.go_to))
            if argument:
                dialog.call_later(dialog.take_argument, argument)

        self.jobs.wait_for(READING, partial(sessions.load, self.ledger, self.session.number), show)

    def action_find(self) -> None:
        self._find("")

    def action_step(self, step: int) -> None:
        self.go_to(max(min(self.deal + step, self.session.head.last_deal), 1))

    def action_back(self) -> None:
        if self.plays is None:
            super().action_back()
        else:
            self._show_plays(None)

    def action_review(self) -> None:
        if not (deal := self.booked.deal):
            raise Refusal(msg("advice is for booked deals only"))

        def show(plays: list[BestPlay]) -> None:
            if self.booked.deal == deal:
                self._show_plays(plays)
                self.report.scroll_home(animate=False)

        if self.plays is None:
            self.jobs.start(WEIGHING, partial(best_plays, deal), show)
        else:
            self._show_plays(None)

    def _show_plays(self, plays: list[BestPlay] | None) -> None:
        self.plays = plays
        self._draw()

    def action_picture(self) -> None:
        for digest in self.booked.pictures:
            show_picture(self.app, pictures.unchanged(self.ledger.path, self.session_id, digest))

    def action_save(self) -> None:
        title, booked = self.session.head.title, self.booked

        def picture(progress: Progress) -> bytes:
            from club.formats.pictures.deal import deal_png  # slow to load

            return deal_png(title, booked)

        stem = f"{self.session.head.day} {tr(msg('Deal {number}', number=self.deal))}"
        self.app.push_screen(saving.save(stem, {"png": saving.FileKind(".png", picture)}))

    def action_what_if(self) -> None:
        self.app.push_screen(corrections.what_if(self.booked))

    def action_note(self) -> None:
        self.app.push_screen(corrections.remark(self.ledger, self.session_id, self.deal, Noted))

    def action_dispute(self) -> None:
        self.app.push_screen(corrections.remark(self.ledger, self.session_id, self.deal, Disputed))

    def action_resolve(self) -> None:
        self.app.push_screen(corrections.remark(self.ledger, self.session_id, self.deal, Resolved))

    def action_amend(self) -> None:
        self.app.push_screen(corrections.amend(self.ledger, self.session_id, self.deal))

    def action_swap(self) -> None:
        self.app.push_screen(corrections.swap(self.ledger, self.session_id, self.deal))

    def action_void(self) -> None:
        self.app.push_screen(corrections.void(self.ledger, self.session_id, self.deal))

    def action_bring_back(self) -> None:
        self.app.push_screen(corrections.unvoid(self.ledger, self.session_id, self.deal))

    def action_adjust(self) -> None:
        self.app.push_screen(corrections.adjust(self.ledger, self.session_id))

    def action_reprice(self) -> None:
        self.app.push_screen(corrections.reprice(self.ledger, self.session_id))


class FindDialog(Dialog):
    """Searches a session's deals, and calls `then` with the number of the one that is chosen."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move(1)"),
        Binding("up", "move(-1)"),
        Binding("pagedown", "move(10)"),
        Binding("pageup", "move(-10)"),
    ]

    def __init__(self, session: Session, typed: str, then: Callable[[int], None]) -> None:
        super().__init__()
        self.session = session
        self.then = then
        self.found: list[BookedDeal] = []
        self.field = Input(typed, tr(msg("a number, a player, an event, or both")), compact=True, select_on_focus=False)
        self.rows = Rows()
        self.rows.can_focus = False

    def compose(self) -> ComposeResult:
        with Vertical(id="find", classes="dialog") as box:
            box.border_title = text(msg("Find a deal"))
            yield self.field
            yield Report(lambda width: wrap(joined(TAG_LABELS.values()), width, "soft"))
            yield self.rows

    def on_mount(self) -> None:
        self._search()

    def on_input_changed(self) -> None:
        self._search()

    def _search(self) -> None:
        typed, players = self.field.value, self.session.players
        found = search(self.session.deals, typed)
        self.found = (found if typed.strip().isdecimal() else found[::-1])[:_MOST_FOUND]
        labels: list[Part] = [msg("deal"), *(name[:8] for name in players), ""]
        rows = [labels, *(reports.deal_row(booked, players) for booked in self.found)]
        header, *lines = columns(rows, ">" * (len(players) + 1) + "<", header=True)
        self.rows.fill(lines, header)
        self.rows.move_to(0)

    def take_argument(self, text: str) -> None:
        self.field.value = text
        self._search()
        self.on_input_submitted()

    def action_move(self, step: int) -> None:
        self.rows.move_to(self.rows.cursor + step)

    def on_input_submitted(self) -> None:
        if self.found:
            self.dismiss()
            with self.attempt():
                self.then(self.found[self.rows.cursor].number)

    def on_rows_chosen(self) -> None:
        self.on_input_submitted()
