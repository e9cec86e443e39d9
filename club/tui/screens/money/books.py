"""The books: who pays whom, balances, and what has been paid."""

from functools import partial
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from club.domain.books.club_entries import Kind
from club.domain.money.settle import Payment
from club.formats.exports.spreadsheets import balance_rows
from club.ledger.money import books
from club.ledger.money.books import ClubMoney
from club.ledger.players import players
from club.tui.commands import COST, MORE, PAY, PAY_TO, SETTLE, Command, menu
from club.tui.dialogs import costs, money, saving
from club.tui.screens.money.plan_page import PLAN_COMMANDS, PlanPage
from club.tui.widgets.report import Report
from club.tui.widgets.rows import Rows
from club.views.books import BooksLines, books_lines
from club.views.money import bills, cautions
from club.views.text import Line, wrap
from engine import KITTY
from engine.wording.messages import msg

_OF_THE_KITTY = ("kitty", "kitty_spend", "holder")  # a club that has none is not offered these
_MOST_TOLD = 6  # lines


class _Found(NamedTuple):
    books: ClubMoney
    lines: BooksLines


class BooksScreen(PlanPage[_Found]):
    """The whole club's plan, balances and latest money entries, with the commands that add one."""

    MENU = menu(
        *PLAN_COMMANDS,
        PAY._replace(key="plus", label=msg("pay")),
        SETTLE._replace(label=msg("codes")),
        COST._replace(key="x"),
        Command("kitty", "k", msg("its cash box"), msg("kitty")),
        Command("dues", "", msg("what each member owes the club")),
        Command("prize", "", msg("what the club owes a winner; :prize Ann 500")),
        Command("purse", "", msg("players who pay and are paid as one; :purse Ann, Ben")),
        Command("statement", "", msg("why someone owes what they do")),
        Command("save", "s", msg("save the balances")),
        Command("opening", "", msg("a debt from before this ledger")),
        Command("write-off", "", msg("forgive a debt")),
        Command("kitty-spend", "", msg("bought for the club")),
        PAY_TO,
        Command("holder", "", msg("who holds the kitty")),
        MORE,
    )
    GIVE_WAY = ("undo", "paid", "cost")

    def __init__(self) -> None:
        super().__init__()
        self.heading = msg("Books")
        self.most_listed = books.LATEST
        self.balance_rows = Rows(msg("Balances"), msg("Enter says why"), "balances")
        self.payment_rows = Rows(msg("Payments and costs"), msg("Enter strikes one"), "payments")
        self.bill = Report(self._bill, classes="scrolling")

    def body(self) -> ComposeResult:
        yield Horizontal(self.plan_rows, self.balance_rows, id="owing")
        yield self.bill
        yield self.payment_rows

    def read(self) -> _Found:
        found = books.club_money(self.ledger, self.most_listed)
        return _Found(found, books_lines(found.balances, found.settlement, found.latest, self.app.size.width - 4))

    def show(self, found: _Found) -> None:
        self.books, lines = found
        self.due = self.books.settlement
        self.plan_rows.show(self.due)
        self.balance_rows.fill(lines.balances)
        self.payment_rows.fill(lines.payments)
        self.bill.redraw()

    def _bill(self, width: int) -> list[Line]:
        """Returns the latest evening's bill for the party under the cursor, or in full the entry that is there."""
        if not self.is_loaded:
            return []
        if self.payment_rows.has_focus and (at := self.payment_rows.cursor) < len(self.books.latest):
            return wrap(self.books.latest[at].numbered, width, indent="  ")[:_MOST_TOLD]
        selected = self.plan_rows.selected
        if self.balance_rows.has_focus and self.books.balances:
            party, _ = list(self.books.balances)[self.balance_rows.cursor]
            parties = [party]
        else:
            parties = [selected.payer] if isinstance(selected, Payment) else []
        return [*bills(self.due.of(parties), width), *cautions(self.due, width)]

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        self.bill.redraw()

    def on_rows_moved(self, event: Rows.Moved) -> None:
        self.bill.redraw()
        if event.rows is self.payment_rows and event.at == self.most_listed:  # the line that counts the others
            self.most_listed *= 10
            self.reload()

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        shown, at = self.books, event.at
        with self.attempt():
            if event.rows is self.balance_rows and shown.balances:
                party, _ = list(shown.balances)[at]
                self.app.go.statement(party)
            elif event.rows is self.payment_rows and at < len(shown.latest):
                self.app.push_screen(money.strike(self.ledger, self.fingerprint, shown.latest[at]))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return super().check_action(action, parameters) and (action not in _OF_THE_KITTY or self.books.has_kitty)

    def _open_entry(self, kind: Kind, start: Payment | None = None) -> None:
        self.app.push_screen(money.payment(self.app.evening, kind, start, fingerprint=self.fingerprint))

    def action_pay(self) -> None:
        self._open_entry(Kind.PAYMENT)

    def action_opening(self) -> None:
        self._open_entry(Kind.OPENING)

    def action_write_off(self) -> None:
        self._open_entry(Kind.WRITE_OFF)

    def action_prize(self) -> None:
        self._open_entry(Kind.PRIZE, Payment(KITTY, "", 0, ""))

    def action_kitty_spend(self) -> None:
        self._open_entry(Kind.SPENDING, Payment(KITTY, self.due.parties.holder, 0, ""))

    def action_settle(self) -> None:
        self.app.go.settle()

    def action_cost(self) -> None:
        self.app.push_screen(costs.cost(self.app.evening))

    def action_dues(self) -> None:
        self.app.push_screen(costs.dues(self.ledger, self.fingerprint))

    def action_purse(self) -> None:
        self.app.push_screen(money.purse(self.ledger))

    def action_kitty(self) -> None:
        self.app.go.kitty()

    def action_pay_to(self) -> None:
        self.app.push_screen(money.pay_to(self.ledger))

    def action_holder(self) -> None:
        then = partial(players.set_kitty_holder, self.ledger)
        self.app.push_screen(money.ask_player(self.ledger, msg("Who holds the kitty?"), self.due.parties.holder, then))

    def action_statement(self) -> None:
        def show(name: str) -> None:
            self.call_later(self.app.go.statement, players.party_name(self.ledger, name))

        self.app.push_screen(money.ask_player(self.ledger, msg("Whose statement?"), "", show))

    def action_save(self) -> None:
        self.app.push_screen(saving.save_csv("balances", lambda _: balance_rows(self.books.balances, self.due.parties)))
