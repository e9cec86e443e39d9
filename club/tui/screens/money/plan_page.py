"""What the summary, the books and settling up share: their list of who pays whom, and its commands."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from club.domain.books.club_entries import Kind, Method
from club.domain.books.settlement import Settlement
from club.domain.books.transactions import Transaction
from club.domain.money.settle import Payment
from club.domain.progress import Progress
from club.domain.reports.words import at_most
from club.language import tr
from club.ledger.balances import plans
from club.ledger.balances.accounts import Accounts
from club.ledger.money import payments
from club.ledger.players import players
from club.tui.base.copying import copy
from club.tui.base.dialog import Confirm
from club.tui.base.reading_pages import ReadingPage
from club.tui.commands import COPY, UNDO, Command
from club.tui.dialogs import money
from club.tui.screens.money.plan_rows import PlanRows
from club.tui.screens.money.ticking import TickQuestion
from club.tui.widgets.job import READING
from club.tui.widgets.rows import Rows
from club.views.text import Line, wrap
from engine.wording.messages import msg, plural

T = TypeVar("T")

PLAN_COMMANDS = (
    COPY,
    Command("paid", "p", msg("record every line here as paid"), msg("all paid")),
    UNDO,
    Command("via", "h", msg("send everything through the host")),
    Command("afresh", "ctrl+f", msg("draw the club's plan again, in the fewest payments")),
)
_MOST_LISTED = 12  # so that a question fits a small screen


class PlanPage(ReadingPage[T]):
    """A page with a plan, whose lines can be ticked, all paid, taken back, copied and drawn anew."""

    OTHER_KEYS = (("Enter", msg("record this line as paid; on a paid one, strike it")),)
    due: Settlement  # once it has been read

    def __init__(self) -> None:
        super().__init__()
        self.plan_rows = PlanRows()
        self.sessions: Sequence[int] = ()  # that its payments are labelled with

    def on_rows_chosen(self, event: Rows.Chosen) -> None:
        with self.attempt():
            match self.plan_rows.selected if event.rows is self.plan_rows else None:
                case Payment() as line:
                    self._tick(line)
                case Transaction() as paid:
                    self.app.push_screen(money.strike(self.ledger, self.fingerprint, paid))

    def _tick(self, line: Payment) -> None:
        def pay(method: Method | None) -> str:
            (paid,) = payments.pay_lines(self.ledger, [line], self.sessions, method)
            return msg("✓ {what}", what=paid.numbered)

        def edit() -> None:
            self.app.push_screen(money.payment(self.app.evening, Kind.PAYMENT, line, self.sessions, self.fingerprint))

        told = self.due.parties.tell_due(line)
        self.app.push_screen(TickQuestion(told, lambda method: self.record(partial(pay, method)), edit))

    def _ask(self, question: str, told: Sequence[str], write: Callable[[], str], cautions: Sequence[str] = ()) -> None:
        """Asks a question that lists `told`, and records with `write` after a yes."""

        def details(width: int) -> list[Line]:
            lines = [row for caution in cautions for row in wrap(caution, width, "warning")]
            return lines + [row for one in at_most(told, _MOST_LISTED) for row in wrap(one, width, indent="  ")]

        self.app.push_screen(Confirm(question, details, partial(self.record, write)))

    def action_paid(self) -> None:
        if not self.due.lines:
            self.say(msg("Nothing is due."))
            return
        write = partial(self._pay, self.due.lines)
        self._ask(msg("Record all of these as paid?"), self.due.told_lines, write, self.due.cautions)

    def _pay(self, lines: Sequence[Payment]) -> str:
        count = len(payments.pay_lines(self.ledger, lines, self.sessions))
        return plural("✓ Recorded {n} payment. z takes it back.", "✓ Recorded {n} payments. z takes them back.", count)

    def action_undo(self) -> None:
        last = payments.last_together(self.ledger, self.due.paid)
        write = partial(self._take_back, [entry.number for entry in last])
        told = [self.due.parties.tell_paid(entry) for entry in last if isinstance(entry, Transaction)]
        self._ask(msg("Take this back, as not paid?"), told, write)

    def _take_back(self, numbers: Sequence[int]) -> str:
        payments.take_back(self.ledger, numbers)
        return plural("✓ Took back {n} payment.", "✓ Took back {n} payments.", len(numbers))

    def action_afresh(self) -> None:
        self._offer_plan(None)

    def action_via(self) -> None:
        def chosen(host: str) -> None:
            self._offer_plan(players.party_name(self.ledger, host))

        self.app.push_screen(money.ask_player(self.ledger, msg("Pay through the host"), "", chosen))

    def _offer_plan(self, via: str | None) -> None:
        """Draws the club's plan again, through a host if `via` names one, and asks whether to keep it."""

        def read(progress: Progress) -> Settlement:
            with self.ledger.reading() as db:
                accounts = Accounts(db)
                return Settlement(accounts.parties, plans.fresh_plan(accounts, via))

        def ask(other: Settlement) -> None:
            caution = msg("It replaces the plan of the whole club, so tell those who were given other lines.")
            told = other.told_lines or [other.if_no_lines]
            self._ask(msg("Use this plan instead?"), told, partial(self._keep_plan, via), [caution])

        self.jobs.wait_for(READING, read, ask)

    def _keep_plan(self, via: str | None) -> str:
        plans.store_fresh_plan(self.ledger, via)
        return msg("✓ This is now the club's plan.")

    def action_copy(self) -> None:
        self.reload(then=lambda: copy(self, self.as_text()))

    def as_text(self) -> str:
        """Returns what `c` copies for the group chat."""
        return tr(self.due.as_text) + "\n"
