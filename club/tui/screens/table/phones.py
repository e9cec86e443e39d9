"""The code that phones scan, and who has joined."""

from contextlib import suppress

from textual import events
from textual.app import ComposeResult
from textual.containers import VerticalScroll

from club.disk.pictures import remove_pictures
from club.evening.table.live import LiveTable
from club.ledger.sessions import evenings
from club.tui.base.page import Page
from club.tui.base.qr_picture import QR_PICTURE, open_qr_picture
from club.tui.commands import Command, menu
from club.tui.dialogs.phones import free_seat, new_link
from club.tui.widgets.report import Report
from club.views.phones import connecting_tips, to_scan
from club.views.qr import qr_within
from club.views.text import BLANK, Line, Part, Span, beside, cells, columns, heading, soft, wrap
from engine import Refusal
from engine.wording.messages import joined, msg

_NARROWEST_TEXT = 28


class PhonesScreen(Page):
    """Starts serving a table to phones, and shows its link."""

    MENU = menu(
        QR_PICTURE,
        Command("free", "f", msg("a seat from its phone; :free Ann"), msg("free a seat")),
        Command("new-link", "ctrl+l", msg("shut out the old link, and free every seat"), msg("new link")),
        Command("address", "ctrl+a", msg("listen on this computer's next address"), msg("other address")),
        Command("off", "ctrl+o", msg("stop serving phones"), msg("phones off")),
    )
    GIVE_WAY = ("picture", "address")  # the tips name these two

    def __init__(self, table: LiveTable) -> None:
        super().__init__()
        self.server = self.app.phone_server()
        self.phones = self.server.serve(table)
        self.addresses = self.server.addresses()
        self.heading = msg("Phones")
        self.report = Report(self._lines)
        self._serve_the_evening(table)

    def _serve_the_evening(self, table: LiveTable) -> None:
        """Serves the other tables that had phones, so that after a restart they need not wait for the scorer."""
        for other in self.app.evening.had_phones_beside(table):
            with suppress(Refusal):  # another club may be serving it
                self.server.serve(other)
        if len(evenings.tonight(self.ledger, table.session.number)) > 1:
            self.heading = msg("Phones at {title}", title=table.session.head.title)

    def body(self) -> ComposeResult:
        yield VerticalScroll(self.report, classes="scrolling")

    def on_mount(self) -> None:
        self.phones.table.listen(self.report.redraw)

    def on_unmount(self) -> None:
        self.phones.table.forget(self.report.redraw)
        remove_pictures()

    def on_resize(self, event: events.Resize) -> None:
        self.report.redraw()  # the code's size depends on the height too

    def aside(self) -> Part:
        return soft(joined(filter(None, (self.addresses.get(self.server.host), self.server.host)), " · "))

    def _lines(self, width: int) -> list[Line]:
        link = self.server.link(self.phones)
        written = wrap(link, width, "accent")
        height = self.app.size.height - len(written) - 2  # the title bar and the footer
        code = qr_within(to_scan(link), width - _NARROWEST_TEXT - 2, height)
        left = cells(code[0]) + 2 if code else 0
        told = self._instructions(width - left)
        return [*written, *(beside(code, told, left) if code else [*qr_within(to_scan(link), width, height), *told])]

    def _instructions(self, width: int) -> list[Line]:
        tips = [msg("• Press q for a picture of the code, if it does not scan.")]
        if others := [address for address in self.addresses if address != self.server.host]:
            tips.append(msg("• Press Ctrl+A for another address: {others}", others=joined(others)))
        more = [row for tip in tips for row in wrap(tip, width, "soft", "  ")]
        return [heading(msg("Scan, and tap your name")), *self._seats(width), BLANK, *connecting_tips(width), *more]

    def _seats(self, width: int) -> list[Line]:
        deal = self.phones.table.deal
        rows: list[tuple[Part, Part]] = []
        for name in self.phones.table.session.seating.everyone:
            if name in deal.hidden:
                rows.append((name, Span(msg("✓ hand is in"), "gain")))
            elif name in self.phones.seats.holders:
                rows.append((name, Span(msg("● joined"), "gain")))
            else:
                rows.append((name, soft(msg("○ no phone"))))
        return columns(rows, "<<", width=width)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "address":
            return bool(self.addresses.keys() - {self.server.host})
        return super().check_action(action, parameters)

    def action_picture(self) -> None:
        open_qr_picture(self.app, to_scan(self.server.link(self.phones)))

    def action_free(self) -> None:
        if not self.phones.seats.holders:
            raise Refusal(msg("no phone has a seat yet"))
        self.app.push_screen(free_seat(self.phones.seats))

    def action_new_link(self) -> None:
        self.app.push_screen(new_link(self.phones.seats))

    async def action_address(self) -> None:
        hosts = list(self.addresses)
        at = hosts.index(self.server.host) + 1 if self.server.host in hosts else 0  # the network may have changed
        await self.server.move(hosts[at % len(hosts)])
        self.bar.redraw()

    async def action_off(self) -> None:
        await self.server.stop()
        self.app.wants_phones = False
        self.dismiss()
        self.app.say(msg("Phones are off. F10 brings them back, on the same link."), "soft")
