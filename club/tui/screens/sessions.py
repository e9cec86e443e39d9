"""The list of every session."""

from typing import NamedTuple

from textual import events
from textual.app import ComposeResult

from club.domain.sessions.session import SessionListing
from club.ledger import summaries
from club.ledger.sessions import sessions
from club.tui.base.reading_pages import ReadingPage
from club.tui.commands import BOOKS, PLAYERS, RULES, SEASON, Command, menu
from club.tui.dialogs import corrections, deals, lending
from club.tui.keys.gate import Typed
from club.tui.widgets.rows import Rows
from club.views.reports import session_rows
from club.views.text import Line, columns
from engine import Refusal
from engine.wording.messages import msg


class _Found(NamedTuple):
    sessions: list[SessionListing]
    header: Line
    lines: list[Line]


class SessionsScreen(ReadingPage[_Found]):
    """Lists the sessions, open ones first and then the newest. `choosing` asks which open one to play."""

    MENU = menu(
        Command("reopen", "o", msg("play on in this session"), msg("reopen")),
        Command("audit", "a", msg("look into its deals"), msg("audit")),
        Command("amend", "e", msg("change its title, date or competition"), msg("title")),
        Command("void", "v", msg("void the whole session"), msg("void")),
        Command("remove", "delete", msg("a session that has no deals and no money"), msg("remove")),
        Command("new", "plus", msg("start another session"), msg("new")),
        Command("save", "s", msg("a copy of the ledger, to lend for a night"), msg("lend")),
        Command("import", "ctrl+o", msg("bring in a ledger, an export, a sheet or a spreadsheet"), msg("bring in")),
        BOOKS._replace(key="b"),
        SEASON._replace(key="m"),
        PLAYERS,
        RULES._replace(key="f6"),
    )
    GIVE_WAY = ("rules", "void", "amend", "audit")
    OTHER_KEYS = (("Enter", msg("resume an open session, or see an ended one's summary")),)

    def __init__(self, choosing: bool = False) -> None:
        super().__init__()
        self.heading = msg("Several sessions are open. Which one?") if choosing else msg("Sessions")
        self.rows = Rows(msg("Nights"), msg("Enter opens one"))
        self.listed: list[SessionListing] = []

    def body(self) -> ComposeResult:
        yield self.rows

    def read(self) -> _Found:
        newest_first = sorted(
            sessions.listing(self.ledger), key=lambda session: (session.day, session.number), reverse=True
        )
        listed = sorted(newest_first, key=lambda session: session.ended)
        rows = session_rows(listed, summaries.every_winner(self.ledger))
        header, *lines = columns(rows, ">><><", header=True, width=self.app.size.width - 6)
        return _Found(listed, header, lines)

    def show(self, found: _Found) -> None:
        self.listed = found.sessions
        self.rows.fill(found.lines, found.header)

    @property
    def chosen(self) -> SessionListing:
        if not self.listed:
            raise Refusal(msg("there are no sessions yet; + starts one"))
        return self.listed[self.rows.cursor]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action == "remove":
            return bool(self.listed and not self.chosen.deals)
        return super().check_action(action, parameters)

    def on_rows_moved(self) -> None:
        self.refresh_bindings()

    def take(self, event: Typed) -> bool:
        """Offers to import a file that is dropped on the terminal, which arrives as its pasted path."""
        if not isinstance(event, events.Paste):
            return super().take(event)
        with self.attempt():
            lending.look_at(self, lending.file_named(event.text))
        return True

    def on_rows_chosen(self) -> None:
        with self.attempt():
            if self.chosen.ended:
                self.app.go.summary(self.chosen.id)
            else:
                self.action_reopen()

    def action_reopen(self) -> None:
        self.app.go.table(self.app.evening.resume(self.chosen.id).id)

    def action_audit(self) -> None:
        self.app.go.audit(self.chosen.id, 1)

    def action_amend(self) -> None:
        self.app.push_screen(corrections.retitle(self.ledger, self.chosen.id))

    def action_void(self) -> None:
        if sessions.by_id(self.ledger, self.chosen.id).tally:
            self.app.push_screen(corrections.void_session(self.ledger, self.chosen.id))
        else:  # there is nothing to void but the session itself
            self.action_remove()

    def action_remove(self) -> None:
        self.app.push_screen(deals.remove(self.app, self.chosen.id))

    def action_new(self) -> None:
        self.app.go.start()

    def action_save(self) -> None:
        self.app.push_screen(lending.lend(self))

    def action_import(self) -> None:
        self.app.push_screen(lending.bring_in(self))
