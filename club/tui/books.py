"""The books: who pays whom, balances, statements, and what has been paid."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from club.domain.money.amounts import plain_money
from club.domain.money.club_entries import Kind
from club.domain.money.settle import Payment, cleared_by
from club.domain.money.statements import Transaction, tell_kitty
from club.domain.money.tally import Tally, minus, plus
from club.formats.spreadsheets import balance_rows, statement_rows
from club.ledger import money, payments, players, previews
from club.tui.form import REASON, Field, Form, Values
from club.tui.page import Action, Item, ScrollPage, shown
from club.tui.saving import save_csv
from club.views import reports
from club.views.text import BLANK, Line, heading, line, soft, wrap
from engine import KITTY

if TYPE_CHECKING:
    from club.tui.app import ClubApp

_FORMS = {  # the title, then the labels of who owes and who is owed
    Kind.PAYMENT: ("Record a payment", "From", "To"),
    Kind.OPENING: ("Opening balance", "Who owes", "To"),
    Kind.WRITE_OFF: ("Write off a debt", "Who owes", "Who forgives"),
    Kind.SPENDING: ("Kitty spending", "From", "Bought by"),
}


class BooksPage(ScrollPage):
    title = "Books"

    def __init__(self, app: "ClubApp") -> None:
        super().__init__(app)
        self.via = ""
        self.resume()

    def resume(self) -> None:
        with self.ledger.reading():
            self.balances, self.moves = money.balances(self.ledger), money.transactions(self.ledger)
            self.plan, self.holder = money.plan(self.ledger, via=self.via), players.kitty_holder(self.ledger)
            self.names = [player.name for player in players.people(self.ledger)]
            self.mark = previews.mark(self.ledger)
        self.changed()

    def poll(self) -> None:
        if previews.mark(self.ledger) != self.mark:
            self.resume()

    def actions(self) -> list[Action]:
        return [
            Action("p", "pay", partial(self._move, Kind.PAYMENT), "record a payment, in whole or in part"),
            Action("v", "via", self._via, "send everything through the host"),
            Action("s", "statement", self._statement, "why someone owes what they do"),
            Action(
                "x",
                "csv",
                lambda: save_csv(self.app, "balances", lambda: balance_rows(self.balances)),
                "save the balances",
            ),
            Action("o", "opening", partial(self._move, Kind.OPENING), "a debt from before this ledger"),
            Action("w", "write-off", partial(self._move, Kind.WRITE_OFF), "forgive a debt"),
            Action(
                "k",
                "kitty-spend",
                partial(self._move, Kind.SPENDING, Payment(KITTY, self.holder, 0, "")),
                "bought for the club",
            ),
            Action("h", "holder", self._holder, "who holds the kitty"),
        ]

    def items(self, width: int) -> list[Item]:
        def part(title: str, hint: str, lines: list[Line], chooses: Iterable[Callable[[], None]]) -> list[Item]:
            rows = list(map(Item, lines, chooses))
            return [
                Item(line(heading(title), soft(f"   {hint}" if rows else ""))),
                *(rows or shown(lines)),
                Item(BLANK),
            ]

        pays = (partial(self._move, Kind.PAYMENT, payment) for payment in self.plan.payments)
        statements = (partial(self._open_statement, party) for party, _ in self.balances)
        latest = self.moves[::-1]
        notes = [*self.plan.caveats, tell_kitty(self.holder, self.moves, self.balances)]
        return [
            *part(
                f"Who pays whom{f', via {self.via}' * bool(self.via)}",
                "Enter records it",
                reports.plan(self.plan, self.holder),
                pays,
            ),
            *part("Balances", "Enter says why", reports.balances(self.balances), statements),
            *shown([*wrap(" ".join(notes), width, "soft"), BLANK]),
            *part(
                "Payments",
                "Enter strikes one",
                reports.transactions(latest, width),
                (partial(self._strike, move) for move in latest),
            ),
        ]

    def _after(self, effect: Tally) -> list[Line]:
        after = plus(self.balances, effect)
        return [line(soft(f"{party} will be at "), reports.money(after[party, unit], unit)) for party, unit in effect]

    def _move(self, kind: Kind, start: Payment | None = None) -> None:
        title, payer, payee = _FORMS[kind]
        start, parties = start or Payment("", "", 0, ""), [*self.names, KITTY]
        currency = start.currency if start.amount else None
        fields = [
            Field(payer, start.payer, "← → steps through the names.", parties, required=True),
            Field(payee, start.payee, "← → steps through the names.", parties, required=True),
            Field(
                "Amount",
                plain_money(*start[2:]) if start.amount else "",
                "As 62.50 or 62.50 THB; a part is fine.",
                required=True,
            ),
            replace(REASON, label="Note", hint="If you like.", required=False) if kind is Kind.PAYMENT else REASON,
        ]

        def slip(values: Values) -> payments.TypedPayment:
            return payments.TypedPayment(values[payer], values[payee], values["Amount"], currency)

        def submit(values: Values) -> str:
            return f"✓ {payments.enter(self.ledger, kind, slip(values), values[fields[3].label]).transaction.told}"

        def preview(values: Values, width: int) -> list[Line]:
            whole = all(values[field.label] for field in fields[:3]) and kind is not Kind.OPENING
            debt = cleared_by([payments.parse_payment(self.ledger, slip(values))] if whole else [])
            return self._after(minus(Tally(), debt) if kind.pays_off else debt)

        self.app.open(form := Form(self.app, title, fields, submit, preview, "record"))
        form.at = 2 if start.payee else 0

    def _strike(self, move: Transaction) -> None:
        def submit(values: Values) -> str:
            return f"✓ {payments.strike(self.ledger, move.number, values['Reason']).told}"

        def preview(values: Values, width: int) -> list[Line]:
            return [*wrap(move.told, width), *([] if move.struck else self._after(minus(Tally(), move.effect)))]

        self.app.open(Form(self.app, f"Strike #{move.number}", [REASON], submit, preview, "strike"))

    def _ask(self, title: str, value: str, hint: str, then: Callable[[str], None]) -> None:
        self.app.open(
            Form(
                self.app, title, [Field("Player", value, hint, self.names)], lambda v: then(v["Player"]), verb="choose"
            )
        )

    def _via(self) -> None:
        def choose(name: str) -> None:
            self.via = name and players.party_name(self.ledger, name)

        self._ask("Pay through the host", self.via, "Empty goes back to the fewest payments.", choose)

    def _holder(self) -> None:
        self._ask("Who holds the kitty?", self.holder, "", partial(players.set_kitty_holder, self.ledger))

    def _statement(self) -> None:
        self._ask("Whose statement?", "", "← → steps through the names.", self._open_statement)

    def _open_statement(self, name: str) -> None:
        page = StatementPage(self.app, name)
        if self.app.pages[-1] is not self:
            self.app.close()
        self.app.open(page)


class StatementPage(ScrollPage):
    def __init__(self, app: "ClubApp", name: str) -> None:
        super().__init__(app)
        self.party, self.lines = money.statement(self.ledger, name)
        self.title, self.top = f"Statement: {self.party}", len(self.lines)

    def actions(self) -> list[Action]:
        return [
            Action("x", "csv", lambda: save_csv(self.app, self.title, lambda: statement_rows(self.lines)), "save it")
        ]

    def items(self, width: int) -> list[Item]:
        return shown(reports.statement(self.party, self.lines, width))
