"""The table's screen: the deal in hand, the totals and the last deals, kept up with the live table."""

from collections.abc import Sequence
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from club.disk.dropped import ONE_AT_A_TIME, are_several_files
from club.domain.money.tally import WATER
from club.domain.sessions.entries import without_horse
from club.evening.table.deal_in_hand import DealInHand, Ready
from club.evening.table.rescue import RescuedDeals
from club.ledger.sessions.sessions import Gone
from club.photo.dropped import dropped_picture
from club.tui.commands import Command
from club.tui.keys.gate import Typed, key_of
from club.tui.screens.table.commands import TableCommands
from club.tui.screens.table.dropped import read_dropped
from club.tui.screens.table.layout import lay_out
from club.tui.screens.table.totals import Board, last_deals, totals
from club.tui.widgets.drawn import Panel
from club.tui.widgets.report import content, text
from club.views.chart import chart
from club.views.text import Line, Part, Span, line, soft, water
from engine import KITTY
from engine.wording.messages import joined, msg


class TableScreen(TableCommands):
    """Draws one open session, and tells of what phones and other programs do to it."""

    def __init__(self, session_id: str) -> None:
        super().__init__(session_id)
        self.board = Board(self.table.session, self.table.recent)
        self.totals = Panel(partial(self._totals, with_deals=True), "totals")
        self.side_totals = Panel(partial(self._totals, with_deals=False), "side-totals")
        self.side_totals.border_title = text(msg("Totals"))
        self.chart = Panel(lambda width, height: chart(self.board.trends, width, height), "chart")
        self.deals = Panel(lambda width, height: last_deals(self.board, width, height), "deals")
        self.side = Vertical(self.side_totals, self.deals, id="side")
        self.chart.border_title = text(msg("Running totals"))
        self.deals.border_title = text(msg("Last deals"))
        self._deal = self.table.deal
        self._changes_told = self.table.outside_changes
        self._lost_told: RescuedDeals | None = None
        self.open_tables = self.open_table_ids()
        self.table.listen(self._follow)

    def body(self) -> ComposeResult:
        yield Horizontal(Vertical(self.entry, self.totals, self.chart), self.side)

    def _totals(self, width: int, height: int, with_deals: bool) -> list[Line]:
        return totals(self.board, width, height, not self.chart.display, with_deals)

    def on_mount(self) -> None:
        self._show_board()
        self.call_later(self._leave_if_served_elsewhere)
        if (day := self.table.session.head.day) != self.ledger.now().date():
            self.say(
                msg("This session was left open on {day}. F8 or :end ends it; or just play on.", day=day), "warning"
            )
        if self.table.dropped_draft:
            self.table.dropped_draft = False
            self.say(msg("The ledger was replaced since the last hands were entered, so they are cleared."), "warning")
        if self.app.wants_phones and self.table.session.id not in self.app.evening.phones:
            self.call_later(self.run_action, "phones")
        elif any(map(self.app.evening.has_stranded_phones, self.open_tables)):
            self.say(msg("Phones are off. F10 brings them back, on the same link."), "warning")

    def on_unmount(self) -> None:
        self.table.forget(self._follow, self.keyboard.follow, self.entry.redraw)

    def on_resize(self, event: events.Resize) -> None:
        self.refresh_bindings()
        self._lay_out()

    def _follow(self) -> None:
        """Shows a change to the live table, whoever made it."""
        self._warn_of_replaced_hands(self._deal, self.table.deal)
        self._deal = self.table.deal
        if self.table.session is not self.board.session:
            self._follow_session()

    def _warn_of_replaced_hands(self, before: DealInHand, now: DealInHand) -> None:
        if now.seats == before.seats and now.phones.key == before.phones.key:
            for name in now.hidden.keys() - before.hidden.keys():
                if before.hands.get(name):
                    self.say(msg("The hand from {name}'s phone replaced the one typed here.", name=name), "warning")

    def _follow_session(self) -> None:
        before = self.board
        self.board = Board(self.table.session, self.table.recent)
        if before.session.seal != self.board.session.seal:
            self.clear_notice()
        if (booked := self.table.just_booked) and before.session.head.last_deal < booked.number:
            self.entry.celebrate(booked)
        elif self.is_active and (disputed := self.board.disputes.items() - before.disputes.items()):
            number, what = max(disputed)
            self.say(msg("Deal {n} is disputed: {what}", n=number, what=what), "warning")
        self.entry.call_later(self._show_board)

    def _show_board(self) -> None:
        session = self.board.session
        booked = self.table.just_booked
        theme = self.app.theme
        self.heading = session.head.title
        self.rules = self.table.terms.rules
        self.entry.border_subtitle = (
            content(Span(msg("✓ deal {n} booked", n=booked.number), "gain"), theme) if booked else None
        )
        kitty = session.tally[KITTY, WATER]
        for panel in (self.totals, self.side_totals):
            panel.border_subtitle = content(line(soft(msg("kitty")), " ", water(kitty)), theme) if kitty else None
        self.totals.border_title = text(
            msg("Totals and last deals, newest first") if self.board.recent else msg("Totals")
        )
        self._lay_out()
        for report in (self.bar, self.totals, self.side_totals, self.chart, self.deals):
            report.redraw()

    def _lay_out(self) -> None:
        width, height = self.app.size
        players = len(self.board.trends)
        layout = lay_out(width, height - 2, len(self.table.deal.seats), players)  # less the title bar and the footer
        self.side.display = layout.has_side
        self.totals.display = not layout.has_side
        self.chart.display = layout.has_chart and bool(self.board.recent)
        self.side_totals.styles.height = players + 3
        self.totals.styles.max_height = players + 3
        self.entry.fit_into(layout.room, layout.most_lines)

    def aside(self) -> Part:
        rules, stake = self.table.terms
        price = msg("{stake} a water", stake=str(stake)) if stake else msg("no stake")
        terms = soft(joined([without_horse(rules).label[:24], price, msg("deal {n}", n=self.table.number)], " · "))
        if len(self.open_tables) < 2:
            return terms
        count = len(self.open_tables)
        place = msg("table {n} of {count}", n=self.open_tables.index(self.table.session.id) + 1, count=count)
        if self.table.session.head.competition:  # whose title has a table's number already
            place = msg("{n} tables open", n=count)
        return line(Span(place, "accent bold"), soft(" · "), terms)

    @property
    def typed_names(self) -> Sequence[str]:
        return self.table.deal.seats

    def is_in_footer(self, command: Command) -> bool:
        return command.word != "table" or len(self.open_tables) > 1

    def catch_up(self) -> None:
        if self.table.is_behind:
            self.table.refresh()
        if (now := self.open_table_ids()) != self.open_tables:
            self.open_tables = now
            self.bar.redraw()
            self.refresh_bindings()
        self._changes_told = self.table.outside_changes  # those were made on the screens above this one
        self.entry.redraw()

    def poll(self) -> None:
        if not self.is_active or self._leave_if_served_elsewhere():
            return
        try:
            self.table.poll()
        except Gone as gone:
            self.say(gone.message, "warning")
        if (lost := self.table.lost) and lost is not self._lost_told:
            self._lost_told = lost
            self._changes_told = self.table.outside_changes
            self.say(lost.told, "warning")
            from club.tui.dialogs import lending  # the importer is slow to load

            self.app.push_screen(lending.bring_back(self, lost))
        if self._changes_told != self.table.outside_changes:  # the phones' server polls too
            self._changes_told = self.table.outside_changes
            told = [msg("This session was changed elsewhere; the totals are up to date.")]
            if self.table.session.ended:
                told.append(msg("It was ended; booking opens it again."))
            self.say(joined(told, " "), "warning")

    def _leave_if_served_elsewhere(self) -> bool:
        """Leaves if another process serves this table's phones, and returns whether it did.

        That one has the deal in hand, and this one would book hands that phones have since changed.
        """
        session = self.table.session
        if not self.app.evening.is_served_elsewhere(session.id):
            return False
        self.app.go.sessions_alone()
        self.app.say(
            msg("Another club is serving session {n} to phones. Stop it, to play here.", n=session.number), "warning"
        )
        return True

    def take(self, event: Typed) -> bool:
        """Reads a dropped picture, and passes all else on to the deal entry."""
        is_ready = isinstance(self.table.deal.stage, Ready)
        if self.notice.style != "warning" and not self.keeps_notice(event):  # a warning stays for the whole deal
            self.clear_notice()
        if isinstance(event, events.Key) and key_of(event) == "enter" and not is_ready:
            self.poll()
        if isinstance(event, events.Paste) and are_several_files(event.text):
            self.say(msg("✗ {why}", why=ONE_AT_A_TIME), "error")
            return True
        if isinstance(event, events.Paste) and (picture := dropped_picture(event.text)):
            read_dropped(self, self.entry, picture)
            return True
        return False

    def refuse(self, why: str) -> None:
        self.entry.act(lambda: self.keyboard.refused(why))
