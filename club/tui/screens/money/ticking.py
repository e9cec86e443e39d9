"""Ticking a line of who pays whom as paid. Every screen asks this same question."""

from typing import Any, ClassVar

from textual.binding import Binding, BindingType

from club.domain.books.club_entries import Kind, Method
from club.domain.books.transactions import METHODS
from club.domain.money.settle import Payment
from club.ledger.money import payments
from club.tui.base.dialog import Confirm, OtherAnswer
from club.tui.screens.money.plan_page import PlanPage
from club.views.text import BLANK, Line, Span, bold, line, soft, wrap
from engine.wording.messages import msg

_WAYS = (None, *Method)


class TickQuestion(Confirm):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("right,tab", "how(1)"), Binding("left,shift+tab", "how(-1)")]

    def __init__(self, page: PlanPage[Any], due: Payment) -> None:
        part = OtherAnswer("e", msg("another amount"), self._edit)
        super().__init__(msg("Has this been paid?"), self._lines, self._record, part)
        self.page, self.due = page, due
        self.method: Method | None = None

    def _lines(self, width: int) -> list[Line]:
        how = line(soft(msg("How")), "  ", *map(self._option, _WAYS), soft("← →"))
        return [*wrap(self.page.due.parties.tell_due(self.due), width, "bold"), BLANK, how]

    def _option(self, way: Method | None) -> Line:
        label = METHODS[way] if way else msg("not said")
        return line(Span("● ", "accent"), bold(label), "   ") if way == self.method else line(soft("○ "), label, "   ")

    def action_how(self, step: int) -> None:
        self.method = _WAYS[(_WAYS.index(self.method) + step) % len(_WAYS)]
        self.details.redraw()

    def _record(self) -> None:
        def pay() -> str:
            (paid,) = payments.pay_lines(self.page.ledger, [self.due], self.page.sessions, self.method)
            return msg("✓ {what}", what=paid.numbered)

        self.page.record(pay)

    def _edit(self) -> None:
        self.app.open("payment", self.page.ledger, Kind.PAYMENT, self.due, self.page.sessions, self.page.fingerprint)
