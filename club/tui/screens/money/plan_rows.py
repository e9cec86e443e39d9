"""The list of who pays whom, as every page shows it."""

from club.domain.books.settlement import Settlement
from club.domain.books.transactions import Transaction
from club.domain.money.settle import Payment
from club.language import speaking, spoken
from club.tui.widgets.report import text
from club.tui.widgets.rows import Rows
from club.views.money import due_and_paid
from club.views.text import cells, line, soft
from engine.wording.messages import msg


class PlanRows(Rows):
    """A plan's lines that are still to pay, and then those that have been paid."""

    def __init__(self) -> None:
        super().__init__(msg("Who pays whom"), msg("Enter ticks one"), "plan")
        self._due: Settlement | None = None
        self._language = spoken()

    @property
    def selected(self) -> Payment | Transaction | None:
        """The line or the payment under the cursor."""
        listed: list[Payment | Transaction] = [*self._due.lines, *self._due.paid] if self._due else []
        return listed[self.cursor] if self.cursor < len(listed) else None

    def show(self, due: Settlement, language: str | None = None) -> None:
        """Shows a settlement. The cursor stays with its two parties, or else goes to the line in their place."""
        was = self.selected
        self._due = due
        self._language = language or spoken()
        between = [one._replace(amount=0) for one in due.lines]
        if isinstance(was, Payment) and was._replace(amount=0) in between:
            self.cursor = between.index(was._replace(amount=0))
        elif was:
            self.cursor = max(min(self.cursor, len(due.lines) - 1), 0)
        self._draw()

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        if due := self._due:
            with speaking(self._language):
                self.border_title = text(due.if_no_lines if due.paid and not due.lines else msg("Who pays whom"))
                parties = {(party, one.currency) for one in due.lines for party in (one.payer, one.payee)}
                is_long = len(due.lines) >= len(parties) > 0  # the fewest are always fewer than the parties
                hint = msg("Enter ticks one · Ctrl+F finds fewer") if is_long else msg("Enter ticks one")
                width = (self.size.width or self.app.size.width) - 2
                self.border_subtitle = text(hint if cells(line(hint)) <= width - 2 else msg("Enter ticks one"))
                self.fill(due_and_paid(due, width) or [line(soft(due.if_no_lines))])
