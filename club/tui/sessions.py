"""Every night of the club."""

from functools import partial
from typing import TYPE_CHECKING

from club.ledger import sessions
from club.tui import corrections
from club.tui.navigation import audit_page, club_action, start_page, summary_page, table_page
from club.tui.page import Action, Item, ScrollPage
from club.views import reports
from club.views.text import Part, soft
from engine import Refusal

if TYPE_CHECKING:
    from club.tui.app import ClubApp


class SessionsPage(ScrollPage):
    other_keys = (("Enter", "resume an open session, or see an ended one's summary"),)

    def __init__(self, app: "ClubApp", choosing: bool = False) -> None:
        super().__init__(app)
        self.title = "Several sessions are open. Which one?" if choosing else "Sessions"
        self.resume()

    def resume(self) -> None:
        self.listed = sorted(sessions.listing(self.ledger), key=lambda listed: (listed.ended, -listed.number))
        self.changed()

    @property
    def number(self) -> int:
        if not self.listed:
            raise Refusal("there are no sessions yet; n starts one")
        return self.listed[max(min(self.chosen, len(self.listed) - 1), 0)].number

    def actions(self) -> list[Action]:
        app = self.app
        return [
            Action("o", "reopen", lambda: self._play(self.number), "play on in this session"),
            Action("a", "audit", lambda: app.open(audit_page(app, self.number, 1)), "look into its deals"),
            Action("t", "title", lambda: corrections.retitle(app, self.number), "change its title or date"),
            Action("v", "void", lambda: corrections.void_session(app, self.number), "void the whole session"),
            Action("n", "new", lambda: app.go_home(start_page(app)), "start another session"),
            *(club_action(app, word, word[0]) for word in ("books", "season", "rules")),
        ]

    def _play(self, number: int) -> None:
        self.app.go_home(
            table_page(self.app, sessions.reopen(self.ledger, sessions.night(self.ledger, number).id).number)
        )

    def _summary(self, number: int) -> None:
        self.app.open(summary_page(self.app, number))

    def aside(self) -> Part:
        return soft("↑↓ and Enter")

    def items(self, width: int) -> list[Item]:
        header, *rows = reports.sessions(self.listed, width)
        opens = (partial(self._summary if listed.ended else self._play, listed.number) for listed in self.listed)
        return [Item(header), *map(Item, rows, opens)]
