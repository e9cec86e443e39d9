"""Settling up, a line at a time, with each line's code to scan."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult

from club.domain.books.settlement import Settlement
from club.domain.money.amounts import format_money
from club.domain.money.payment_codes import PayCode
from club.domain.money.settle import Payment
from club.domain.reports.words import tell_sessions
from club.formats.qr_pictures import qr_png
from club.ledger.money import books, payees
from club.tui.base.qr_picture import QR_PICTURE, open_qr_picture
from club.tui.commands import MORE, PAY_TO, Command, menu
from club.tui.dialogs import money, saving
from club.tui.screens.money.plan_page import PLAN_COMMANDS, PlanPage
from club.tui.widgets.report import Report
from club.views.qr import qr_within
from club.views.text import Line, Part, cells, soft, wrap
from engine import Refusal
from engine.wording.messages import Message, msg

_NARROWEST_LIST = 30


class _Found(NamedTuple):
    due: Settlement
    codes: Mapping[Payment, PayCode]


class SettleScreen(PlanPage[_Found]):
    """The lines of those `sessions`' players, or only of one `leaver`. With no session, those of the whole club."""

    MENU = menu(
        *PLAN_COMMANDS,
        PAY_TO._replace(label=msg("add code")),
        QR_PICTURE,
        Command("save", "s", msg("this line's code, as a picture to send")),
        MORE,
    )
    GIVE_WAY = ("undo", "paid")

    def __init__(self, sessions: Sequence[int] = (), leaver: str | None = None) -> None:
        super().__init__()
        self.sessions = sessions
        self.leaver = leaver
        self.codes: dict[Payment, PayCode] = {}
        self.heading = msg("{name} settles up", name=leaver) if leaver else msg("Settle up")
        self.about = Report(self._about, id="payee")
        self.code = Report(id="code")

    def body(self) -> ComposeResult:
        yield self.code
        yield self.plan_rows
        yield self.about

    def aside(self) -> Part:
        return soft(tell_sessions(self.sessions) if self.sessions else msg("the whole club"))

    def read(self) -> _Found:
        with self.ledger.reading():
            if self.sessions:
                due = books.settlement(self.ledger, self.sessions, [self.leaver] if self.leaver else None)
            else:
                due = books.club_money(self.ledger).settlement
            return _Found(due, payees.codes(self.ledger, due))

    def show(self, found: _Found) -> None:
        self.due = found.due
        self.codes = dict(found.codes)
        self.plan_rows.show(self.due)
        self._show_code()

    @property
    def _line(self) -> Payment | None:
        """The line under the cursor, if it is still to pay."""
        return selected if isinstance(selected := self.plan_rows.selected, Payment) else None

    def on_rows_moved(self) -> None:
        self._show_code()

    def on_resize(self, event: events.Resize) -> None:
        self._show_code()

    def _show_code(self) -> None:
        """Shows that line's code. Only one that needs every line of a small terminal stands beside the title bar."""
        code = self.codes.get(self._line) if self._line else None
        width, height = self.app.size
        fits = (qr_within(code.payload, width - _NARROWEST_LIST, height - bars) for bars in (2, 1) if code)
        rows = next(filter(None, fits), [])
        self.set_class(len(rows) < height - 1, "-under-bar")
        self.code.display = bool(rows)
        self.code.styles.width = cells(rows[0]) if rows else 0
        self.code.redraw(lambda _: rows)
        self.about.redraw()

    def _about(self, width: int) -> list[Line]:
        if not self.is_loaded:
            return []
        line, due = self._line, self.due
        bills = due.told_bills if self.leaver else due.of([line.payer] if line else []).told_bills
        told = [(bill, "soft") for bill in bills]
        if not self.leaver:
            told += [(caution, "warning") for caution in due.cautions]
        if line and not due.parties.is_own_kitty(line):
            told += [(due.parties.tell_due(line), "bold"), *self._about_code(line)]
        return [row for words, style in told for row in wrap(words, width, style)]

    def _about_code(self, line: Payment) -> list[tuple[str, str]]:
        if not (code := self.codes.get(line)):
            return [(self._tell_no_code(line), "soft")]
        too_small = msg("The code needs a larger window; q opens it as a picture.")
        return [(code.to.told, ""), (code.advice, "soft") if self.code.display else (too_small, "warning")]

    def _payee(self, line: Payment) -> str:
        return self.due.parties.handlers(line.payee)[0]

    def _tell_no_code(self, line: Payment) -> Message:
        return msg("{name} has no code for this currency. Press i to add one.", name=self._payee(line))

    def _chosen_line(self) -> Payment:
        if not self._line:
            raise Refusal(msg("choose a line that is still to pay"))
        return self._line

    def _payload(self) -> str:
        if not (code := self.codes.get(self._chosen_line())):
            raise Refusal(self._tell_no_code(self._chosen_line()))
        return code.payload

    def action_pay_to(self) -> None:
        self.app.push_screen(money.pay_to(self.ledger, self._payee(self._chosen_line()), self._chosen_line().currency))

    def action_picture(self) -> None:
        open_qr_picture(self.app, self._payload())

    def action_save(self) -> None:
        line = self._chosen_line()
        payload = self._payload()
        stem = f"{line.payer} {self._payee(line)} {format_money(line.amount, line.currency)}"
        self.app.push_screen(saving.save(stem, {"png": saving.FileKind(".png", lambda _: qr_png(payload))}))
