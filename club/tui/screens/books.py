"""The books: who pays whom, balances, and what has been paid."""

from functools import partial
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import DataTable

from club.domain.money.amounts import format_money
from club.domain.money.club_entries import Kind
from club.domain.money.settle import Payment
from club.domain.money.statements import tell_kitty
from club.domain.money.transactions import people
from club.formats.spreadsheets import balance_rows, statement_rows
from club.ledger import money, players
from club.tui.commands import COST, SETTLE, Command, bindings, menu
from club.tui.page import Page
from club.tui.widgets.report import Report, text
from club.tui.widgets.rows import Rows
from club.views import reports
from club.views.text import Part, Span, bold, fit, soft, wrap
from engine import KITTY
from engine.messages import joined, msg
from engine.words import party_name


class BooksScreen(Page):
    MENU = menu(
        Command("pay", "p", msg("record a payment, in whole or in part"), msg("pay")),
        SETTLE._replace(label=msg("codes")),
        COST._replace(key="c"),
        Command("via", "v", msg("send everything through the host"), msg("via")),
        Command("statement", "s", msg("why someone owes what they do"), msg("statement")),
        Command("csv", "x", msg("save the balances"), msg("csv")),
        Command("opening", "o", msg("a debt from before this ledger"), msg("opening")),
        Command("write-off", "w", msg("forgive a debt"), msg("write-off")),
        Command("kitty-spend", "k", msg("bought for the club"), msg("kitty")),
        Command("pay-to", "i", msg("where a player is paid")),
        Command("holder", "h", msg("who holds the kitty")),
    )
    BINDINGS: ClassVar[list[BindingType]] = bindings(MENU)
    GIVE_WAY = ("via", "csv")

    def __init__(self) -> None:
        super().__init__()
        self.heading, self.via = msg("Books"), ""
        self.plan_rows = Rows(msg("Who pays whom"), msg("Enter records it"), "plan")
        self.balance_rows = Rows(msg("Balances"), msg("Enter says why"), "balances")
        self.payment_rows = Rows(msg("Payments and costs"), msg("Enter strikes one"), "payments")
        self.notes = Report(classes="sheet")

    def body(self) -> ComposeResult:
        yield Horizontal(self.plan_rows, self.balance_rows, id="owing")
        yield self.notes
        yield self.payment_rows

    def load(self) -> None:
        with self.ledger.reading():
            self.balances, self.latest = money.balances(self.ledger), money.transactions(self.ledger)[::-1]
            self.plan, self.holder = money.plan(self.ledger, via=self.via), players.kitty_holder(self.ledger)
        self.plan_rows.border_title = text(
            msg("Who pays whom, via {host}", host=self.via) if self.via else msg("Who pays whom")
        )
        lines = list(map(self._plan_row, self.plan.payments))
        self.plan_rows.fill((), lines or [(soft(msg("Nothing to pay.")), "", "", "")], "<<<>")
        owed = [(party_name(party), reports.money(amount, unit)) for (party, unit), amount in self.balances.items()]
        self.balance_rows.fill((), owed or [(soft(msg("Nobody owes anything.")), "")], "<>")
        room = max(self.app.size.width - 26, 20)
        paid = [
            (soft(f"#{t.number}"), soft(str(t.day)), fit(Span(t.told, "soft" if t.struck else ""), room))
            for t in self.latest
        ]
        self.payment_rows.fill((), paid or [("", "", soft(msg("No payments yet.")))], "><<")
        notes = joined([*self.plan.caveats, tell_kitty(self.holder, self.latest, self.balances)], " ")
        self.notes.redraw(lambda width: wrap(notes, width, "soft"))

    def _plan_row(self, due: Payment) -> tuple[Part, ...]:
        payer, payee = people(due, self.holder)
        return payer, soft("→"), payee, bold(format_money(due.amount, due.currency))

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        row = event.cursor_row
        with self.attempt():
            if event.data_table is self.plan_rows and self.plan.payments:
                self._enter(Kind.PAYMENT, self.plan.payments[row])
            elif event.data_table is self.balance_rows and self.balances:
                party, _ = list(self.balances)[row]
                self.app.open("statement", party)
            elif event.data_table is self.payment_rows and self.latest:
                self.app.open("strike", self.ledger, self.mark, self.balances, self.latest[row])

    def _enter(self, kind: Kind, start: Payment | None = None) -> None:
        self.app.open("payment", self.ledger, self.mark, self.balances, kind, start or Payment("", "", 0, ""))

    def action_pay(self) -> None:
        self._enter(Kind.PAYMENT)

    def action_settle(self) -> None:
        self.app.open("settle", via=self.via or None)

    def action_cost(self) -> None:
        self.app.open("cost", self.ledger)

    def action_pay_to(self) -> None:
        self.app.open("pay-to", self.ledger)

    def action_opening(self) -> None:
        self._enter(Kind.OPENING)

    def action_write_off(self) -> None:
        self._enter(Kind.WRITE_OFF)

    def action_kitty_spend(self) -> None:
        self._enter(Kind.SPENDING, Payment(KITTY, self.holder, 0, ""))

    def action_via(self) -> None:
        def choose(name: str) -> None:
            self.via = name and players.party_name(self.ledger, name)
            self.reload()

        hint = msg("Empty goes back to the fewest payments.")
        self.app.open("ask-player", self.ledger, msg("Pay through the host"), self.via, choose, hint)

    def action_holder(self) -> None:
        then = partial(players.set_kitty_holder, self.ledger)
        self.app.open("ask-player", self.ledger, msg("Who holds the kitty?"), self.holder, then)

    def action_statement(self) -> None:
        def show(name: str) -> None:
            self.call_later(self.app.open, "statement", players.party_name(self.ledger, name))

        self.app.open("ask-player", self.ledger, msg("Whose statement?"), "", show)

    def action_csv(self) -> None:
        self.app.open("save-csv", "balances", lambda: balance_rows(self.balances))


class StatementScreen(Page):
    MENU = menu(Command("csv", "x", msg("save it"), msg("csv")))
    BINDINGS: ClassVar[list[BindingType]] = bindings(MENU)

    def __init__(self, party: str) -> None:
        super().__init__()
        self.party, self.heading, self.report = party, msg("Statement: {name}", name=party_name(party)), Report()

    def body(self) -> ComposeResult:
        yield VerticalScroll(self.report, classes="sheet")

    def load(self) -> None:
        self.party, self.lines = money.statement(self.ledger, self.party)
        self.report.redraw(partial(reports.statement, self.party, self.lines))
        self.query_one(VerticalScroll).scroll_end()

    def action_csv(self) -> None:
        self.app.open("save-csv", f"Statement {self.party}", lambda: statement_rows(self.lines))
