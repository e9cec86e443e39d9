"""The table's menu, and what each of its commands does.

A dialog is imported as it opens, so that the app starts without any.
"""

from club.domain.books.club_entries import Kind
from club.domain.sessions.entries import Disputed, Noted
from club.evening.keyboard.keyboard import Keyboard
from club.evening.table import pictured
from club.tui.base.page import Page
from club.tui.commands import BOOKS, COST, PAY, PLAYERS, ROUND, RULES, SEASON, SESSIONS, Command, menu
from club.tui.screens.table.deal_entry import DealEntry
from engine import Rules
from engine.wording.messages import msg


class TableCommands(Page):
    """The half of `TableScreen` that takes commands."""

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
        Command("turn", "", msg("a picture's names, one seat round the table")),
        Command("reverse", "", msg("a picture's names, to run the other way round")),
        Command("note", "", msg("on the last deal; :note Ben laid late")),
        Command("dispute", "", msg("flag the last deal, and play on")),
        Command("adjust", "", msg("a fine or an agreed correction, in water")),
        COST,
        PAY,
        Command("leave", "", msg("someone goes home, and settles up; :leave Cho")),
        Command("table", "ctrl+t", msg("the next table, or open a second"), msg("table")),
        Command("new-table", "", msg("open one more")),
        Command("move", "", msg("a player to or from another table; :move Cho")),
        ROUND,
        Command("tonight", "", msg("the summary of all of tonight's tables")),
        Command("replay", "", msg("play the held keys here")),
        BOOKS,
        SEASON,
        PLAYERS,
        RULES,
    )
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
        self.entry = DealEntry(self.keyboard, self.obey)

    def open_table_ids(self) -> list[str]:
        """Returns the ids of the open sessions, with this one's even if it was ended elsewhere."""
        ids = [listed.id for listed in self.app.evening.open_sessions()]
        return ids if self.table.session.id in ids else [self.table.session.id, *ids]

    def use_rules(self, rules: Rules) -> None:
        from club.tui.dialogs import deals

        self.app.push_screen(deals.stake(self.table, rules))

    def action_seats(self) -> None:
        from club.tui.dialogs import tables

        self.app.push_screen(tables.seats(self.app, self.table))

    def action_stake(self) -> None:
        from club.tui.dialogs import deals

        self.app.push_screen(deals.stake(self.table, self.table.terms.rules))

    def action_banker(self) -> None:
        from club.tui.dialogs import deals

        self.app.push_screen(deals.banker(self.table))

    def action_swap(self) -> None:
        from club.tui.dialogs import deals

        self.app.push_screen(deals.swap(self.table))

    def action_undo(self) -> None:
        from club.tui.dialogs import deals

        self.table.refresh()
        self.app.push_screen(deals.undo(self.table))

    def action_end(self) -> None:
        from club.tui.dialogs import deals

        deals.ask_to_end(self, [self.table])

    def action_audit(self) -> None:
        self.app.go.audit(self.table.session.id, self.table.last_deal)

    def action_summary(self) -> None:
        self.app.go.summary(self.table.session.id)

    def action_note(self) -> None:
        from club.tui.dialogs import corrections

        self.app.push_screen(corrections.remark(self.ledger, self.table.session.id, self.table.last_deal, Noted))

    def action_dispute(self) -> None:
        from club.tui.dialogs import corrections

        self.app.push_screen(corrections.remark(self.ledger, self.table.session.id, self.table.last_deal, Disputed))

    def action_adjust(self) -> None:
        from club.tui.dialogs import corrections

        self.app.push_screen(corrections.adjust(self.ledger, self.table.session.id))

    def action_cost(self) -> None:
        from club.tui.dialogs import costs

        self.app.push_screen(costs.cost(self.app.evening, self.table.session.number))

    def action_pay(self) -> None:
        from club.tui.dialogs import money

        self.app.push_screen(money.payment(self.app.evening, Kind.PAYMENT, sessions=[self.table.session.number]))

    def action_leave(self) -> None:
        from club.tui.dialogs import tables

        self.app.push_screen(tables.leave(self.app, self.table))

    def action_table(self) -> None:
        if len(ids := self.open_table_ids()) < 2:
            self.action_new_table()
        else:
            self.app.go.table(ids[(ids.index(self.table.session.id) + 1) % len(ids)])

    def action_new_table(self) -> None:
        from club.tui.dialogs import tables

        self.app.push_screen(tables.new_table(self.app, self.table))

    def action_move(self) -> None:
        from club.tui.dialogs import tables

        self.app.push_screen(tables.move(self.app, self.table))

    def action_round(self) -> None:
        from club.evening.rounds import field_at
        from club.tui.dialogs import rounds

        names, competition = field_at(self.app.evening, self.table), self.table.session.head.competition
        self.app.push_screen(rounds.next_round(self, names, competition, self.table.terms))

    def action_season(self) -> None:
        self.app.go.season(self.table.session.head.competition)

    def action_tonight(self) -> None:
        self.app.go.summary(self.table.session.id, whole_evening=True)

    def action_cards(self) -> None:
        from club.tui.screens.table.picker import PickerScreen

        self.app.push_screen(PickerScreen(self.keyboard, self.entry.act))

    def action_phones(self) -> None:
        """Loads the server in a thread, since that is slow, and then shows the phones' link."""
        self.jobs.wait_for(msg("Phones"), lambda _: self.app.phone_server(), lambda _: self.app.go.phones(self.table))

    def action_show(self) -> None:
        self.table.show()

    def action_turn(self) -> None:
        self.table.change_picture(pictured.turned)

    def action_reverse(self) -> None:
        self.table.change_picture(pictured.reversed_)

    def action_rotate(self) -> None:
        self.table.rotate()

    def action_misdeal(self) -> None:
        from club.tui.dialogs import deals

        if self.table.misdeal_needs_asking:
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
