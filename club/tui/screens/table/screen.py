"""The table: the deal in hand, the totals and the last deals, laid out for the room there is."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, Vertical

from club.domain.books.club_entries import Kind
from club.domain.money.tally import WATER
from club.domain.sessions.entries import Disputed, Noted, without_horse
from club.evening.keyboard.keyboard import Keyboard
from club.evening.table.deal_in_hand import Ready
from club.evening.table.rescue import RescuedDeals
from club.ledger.sessions import sessions
from club.ledger.sessions.sessions import Gone
from club.photo.dropped import dropped_picture
from club.tui.base.page import Page
from club.tui.commands import BOOKS, COST, PAY, RULES, SEASON, SESSIONS, Command, bindings, menu
from club.tui.dialogs import corrections, costs, deals, money, tables
from club.tui.keys.gate import Typed, key_of
from club.tui.screens.table.deal_entry import DealEntry
from club.tui.screens.table.dropped import read_into_seat
from club.tui.screens.table.picker import PickerScreen
from club.tui.screens.table.seat_lines import Room
from club.tui.screens.table.totals import Board, last_deals, totals
from club.tui.widgets.drawn import Panel
from club.tui.widgets.job import READING
from club.tui.widgets.report import content, text
from club.views.cards import card_height, hand_width
from club.views.chart import chart
from club.views.text import Part, Span, line, soft, water
from engine import KITTY, Rules
from engine.wording.messages import joined, msg

_SIDE = 46
_FRAME = 4  # a panel's border and padding


class TableScreen(Page):
    MENU = menu(
        Command("seats", "f2", msg("join, sit out, reorder"), msg("seats")),
        Command("audit", "f3", msg("explain, find and correct deals; :audit 7"), msg("audit")),
        Command("undo", "f4", msg("take the last deal back into the seats"), msg("undo")),
        Command("cards", "f5", msg("pick this seat's hand from the deck"), msg("cards")),
        Command("stake", "f6", msg("the stake and rules, from the next deal on"), msg("stake")),
        SESSIONS,
        Command("end", "f8", msg("end the session and open its summary"), msg("end")),
        Command("summary", "f9", msg("the night so far")),
        Command("phones", "f10", msg("let the players enter their hands on their own phones"), msg("phones")),
        Command("show", "", msg("turn the phones' hands over, when the deck check fails")),
        Command("banker", "ctrl+b", msg("who banks, when that moves on, and the bets; :banker Ann")),
        Command("rotate", "ctrl+r", msg("whoever sits out takes the next seat")),
        Command("misdeal", "ctrl+n", msg("clear every hand, and deal again")),
        Command("fill", "tab", msg("the ranks left, in the last hand's last row")),
        Command("swap", "", msg("two seats' hands; :swap Ann, Ben")),
        Command("note", "", msg("on the last deal; :note Ben laid late")),
        Command("dispute", "", msg("flag the last deal, and play on")),
        Command("adjust", "", msg("a fine or an agreed correction, in water")),
        COST,
        PAY,
        Command("leave", "", msg("someone goes home, and settles up; :leave Cho")),
        Command("table", "ctrl+t", msg("the next table, or open a second"), msg("table")),
        Command("new-table", "", msg("open one more")),
        Command("move", "", msg("a player to or from another table; :move Cho")),
        Command("tonight", "", msg("the summary of all of tonight's tables")),
        Command("replay", "", msg("play the held keys here")),
        BOOKS,
        SEASON,
        RULES,
    )
    BINDINGS: ClassVar[list[BindingType]] = bindings(MENU)
    GIVE_WAY = ("stake", "cards", "seats", "sessions")
    OTHER_KEYS = (
        ("Enter", msg("next seat; at the preview, book the deal")),
        ("↑ ↓", msg("another seat; with Shift, move the hand there")),
        ("^U", msg("clear the hand")),
        ("Esc", msg("drop held keys")),
        (": ^P", msg("list these commands")),
    )

    def __init__(self, session_id: str) -> None:
        super().__init__()
        self.table = self.app.evening.table(session_id)
        self.keyboard = Keyboard(self.table, {command.word for command in self.MENU})
        self.board = Board(self.table.session, self.table.recent)
        self.entry = DealEntry(self.keyboard, self.obey)
        self.totals = Panel(lambda width, height: totals(self.board, width, height), "totals")
        self.chart = Panel(lambda width, height: chart(self.board.trends, width, height), "chart")
        self.side = Panel(lambda width, height: last_deals(self.board, width, height), "side")
        self.chart.border_title, self.side.border_title = text(msg("Running totals")), text(msg("Last deals"))
        self._deal, self._changes_told = self.table.deal, self.table.outside_changes
        self._lost_told: RescuedDeals | None = None
        self.open_tables = self._open_tables()
        self.table.listen(self._follow)

    def body(self) -> ComposeResult:
        yield Horizontal(Vertical(self.entry, self.totals, self.chart), self.side)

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
        earlier, self._deal = self._deal, self.table.deal
        for name in self._deal.hidden.keys() - earlier.hidden.keys() if self._deal.seats == earlier.seats else ():
            if earlier.hands.get(name) and self._deal.phones.key == earlier.phones.key:
                self.say(msg("The hand from {name}'s phone replaced the one typed here.", name=name), "warning")
        if self.table.session is self.board.session:
            return
        before, self.board = self.board, Board(self.table.session, self.table.recent)
        if before.session.seal != self.board.session.seal:
            self.clear_notice()
        if (booked := self.table.just_booked) and before.session.head.last_deal < booked.number:
            self.entry.celebrate(booked)
        elif self.is_active and (disputed := self.board.disputes.keys() - before.disputes.keys()):
            number = max(disputed)
            self.say(msg("Deal {n} is disputed: {what}", n=number, what=self.board.disputes[number]), "warning")
        self.entry.call_later(self._show_board)

    def _show_board(self) -> None:
        session, booked, theme = self.board.session, self.table.just_booked, self.app.theme
        self.heading, self.rules = session.head.title, self.table.terms.rules
        self.entry.border_subtitle = (
            content(Span(msg("✓ deal {n} booked", n=booked.number), "gain"), theme) if booked else None
        )
        kitty = session.tally[KITTY, WATER]
        self.totals.border_subtitle = content(line(soft(msg("kitty")), " ", water(kitty)), theme) if kitty else None
        self.totals.border_title = text(
            msg("Totals and last deals, newest first") if self.board.recent else msg("Totals")
        )
        self._lay_out()
        for report in (self.bar, self.totals, self.chart, self.side):
            report.redraw()

    def _lay_out(self) -> None:
        width, height = self.app.size.width, self.app.size.height - 2
        seats, players = len(self.table.deal.seats), len(self.board.trends)
        roomy = hand_width("tall") + 20
        self.side.display = width >= roomy + _SIDE
        main = width - _SIDE if self.side.display else width
        spare = height - 3 - (players + 2)  # the deal's frame and status, and the totals
        if main >= roomy and spare >= seats * (card_height("tall") + 2):
            room = Room(main - _FRAME, "tall", 2)
        else:
            under = (height - 3 - min(players + 2, seats + 3)) // seats - 1
            room = Room(main - _FRAME, "small" if main >= 76 else "tight", max(min(under, 2), 0))
        self.chart.display = bool(self.board.recent) and spare - seats * (card_height(room.size) + room.under) >= 8
        self.totals.styles.max_height = players + 3
        self.entry.room, self.entry.most_lines = room, max(height - 6, 4)
        self.entry.draw()

    def aside(self) -> Part:
        rules, stake = self.table.terms
        price = msg("{stake} a water", stake=str(stake)) if stake else msg("no stake")
        terms = soft(joined([without_horse(rules).label[:24], price, msg("deal {n}", n=self.table.number)], " · "))
        if len(self.open_tables) < 2:
            return terms
        place = msg(
            "table {n} of {count}", n=self.open_tables.index(self.table.session.id) + 1, count=len(self.open_tables)
        )
        return line(Span(place, "accent bold"), soft(" · "), terms)

    def _open_tables(self) -> list[str]:
        """Their ids, with this one's even if it was ended elsewhere."""
        ids = [listed.id for listed in self.app.evening.open_sessions()]
        return ids if self.table.session.id in ids else [self.table.session.id, *ids]

    @property
    def typed_names(self) -> Sequence[str]:
        return self.table.deal.seats

    def is_in_footer(self, command: Command) -> bool:
        return command.word != "table" or len(self.open_tables) > 1

    def catch_up(self) -> None:
        if self.table.is_behind:
            self.table.refresh()
        if (now := self._open_tables()) != self.open_tables:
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
            self._lost_told, self._changes_told = lost, self.table.outside_changes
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
        """That process has the deal in hand. This one would book hands that phones have since changed."""
        session = self.table.session
        if not self.app.evening.is_served_elsewhere(session.id):
            return False
        self.app.go.sessions_alone()
        self.app.say(
            msg("Another club is serving session {n} to phones. Stop it, to play here.", n=session.number), "warning"
        )
        return True

    def take(self, event: Typed) -> bool:
        is_ready = isinstance(self.table.deal.stage, Ready)
        if self.notice.style != "warning" and not self.keeps_notice(event):  # a warning stays for the whole deal
            self.clear_notice()
        if isinstance(event, events.Key) and key_of(event) == "enter" and not is_ready:
            self.poll()
        if isinstance(event, events.Paste) and (picture := dropped_picture(event.text)):
            read_into_seat(self, self.entry, picture)
            return True
        return False

    def refuse(self, why: str) -> None:
        self.entry.act(lambda: self.keyboard.refused(why))

    def use_rules(self, rules: Rules) -> None:
        self.app.push_screen(deals.stake(self.table, rules))

    def action_seats(self) -> None:
        self.app.push_screen(tables.seats(self.app, self.table))

    def action_stake(self) -> None:
        self.app.push_screen(deals.stake(self.table, self.table.terms.rules))

    def action_banker(self) -> None:
        self.app.push_screen(deals.banker(self.table))

    def action_swap(self) -> None:
        self.app.push_screen(deals.swap(self.table))

    def action_undo(self) -> None:
        self.table.refresh()
        self.app.push_screen(deals.undo(self.table))

    def action_end(self) -> None:
        self.table.refresh()
        whole = partial(sessions.load, self.ledger, self.table.session.number)
        self.jobs.wait_for(READING, whole, lambda it: self.app.push_screen(deals.end(self.app, self.table, it)))

    def action_audit(self) -> None:
        self.app.go.audit(self.table.session.id, self.table.last_deal)

    def action_summary(self) -> None:
        self.app.go.summary(self.table.session.id)

    def action_note(self) -> None:
        self.app.push_screen(corrections.remark(self.ledger, self.table.session.id, self.table.last_deal, Noted))

    def action_dispute(self) -> None:
        self.app.push_screen(corrections.remark(self.ledger, self.table.session.id, self.table.last_deal, Disputed))

    def action_adjust(self) -> None:
        self.app.push_screen(corrections.adjust(self.ledger, self.table.session.id))

    def action_cost(self) -> None:
        self.app.push_screen(costs.cost(self.app.evening, self.table.session.number))

    def action_pay(self) -> None:
        self.app.push_screen(money.payment(self.app.evening, Kind.PAYMENT, sessions=[self.table.session.number]))

    def action_leave(self) -> None:
        self.app.push_screen(tables.leave(self.app, self.table))

    def action_table(self) -> None:
        if len(ids := self._open_tables()) < 2:
            self.action_new_table()
        else:
            self.app.go.table(ids[(ids.index(self.table.session.id) + 1) % len(ids)])

    def action_new_table(self) -> None:
        self.app.push_screen(tables.new_table(self.app, self.table))

    def action_move(self) -> None:
        self.app.push_screen(tables.move(self.app, self.table))

    def action_tonight(self) -> None:
        self.app.go.summary(self.table.session.id, whole_evening=True)

    def action_cards(self) -> None:
        self.app.push_screen(PickerScreen(self.keyboard, self.entry.act))

    def action_phones(self) -> None:
        """The server is slow to load."""
        self.jobs.wait_for(msg("Phones"), lambda _: self.app.phone_server(), lambda _: self.app.go.phones(self.table))

    def action_show(self) -> None:
        self.table.show()

    def action_rotate(self) -> None:
        self.table.rotate()

    def action_misdeal(self) -> None:
        if self.table.has_much_to_lose:
            self.app.push_screen(deals.misdeal(self.table, self._clear_hands))
        else:
            self._clear_hands()

    def _clear_hands(self, key: str | None = None) -> None:
        self.table.misdeal(key)
        self.keyboard.release()  # they were typed for the dead deal
        self.say(msg("Misdeal: the hands are cleared."), "soft")

    def action_fill(self) -> None:
        self.table.fill(self.keyboard.player)
        self.keyboard.go_to(self.keyboard.player)

    def action_replay(self) -> None:
        self.entry.act(self.keyboard.release)
