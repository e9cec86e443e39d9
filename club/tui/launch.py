"""Puts the app and its screens together, and runs it."""

import asyncio
from collections.abc import Callable, Mapping, Sequence

from club.domain.competitions.scope import SEASON, Scope
from club.evening.evening import Evening
from club.evening.table.live import LiveTable
from club.ledger.store.ledger import Ledger
from club.tui.app import ClubApp
from club.tui.commands import Commanded
from club.tui.phone_server import PhoneServer
from engine import Rules
from engine.wording.messages import msg

_LOCK_WAIT = 3.0  # seconds that the screen may stand still for another writer


class Screens:
    """The app's `Navigation`. Each screen is imported when it first opens, so that start-up loads only one."""

    def __init__(self, app: ClubApp) -> None:
        self.app = app

    def start(self, typed: Mapping[str, str] | None = None) -> None:
        from club.tui.screens.start import StartScreen

        self.app.go_home(StartScreen(typed or {}))

    def table(self, session_id: str) -> None:
        from club.tui.screens.table.screen import TableScreen

        self.app.go_home(TableScreen(session_id))

    def sessions_alone(self, choosing: bool = False) -> None:
        from club.tui.screens.sessions import SessionsScreen

        self.app.go_home(SessionsScreen(choosing))

    def sessions(self) -> None:
        from club.tui.screens.sessions import SessionsScreen

        self.app.push_screen(SessionsScreen())

    def audit(self, session_id: str, deal: int) -> None:
        from club.tui.screens.audit import AuditScreen

        self.app.push_screen(AuditScreen(session_id, deal))

    def summary(self, session_id: str, whole_evening: bool = False) -> None:
        from club.tui.screens.money.summary import SummaryScreen

        self.app.push_screen(SummaryScreen(session_id, whole_evening))

    def books(self) -> None:
        from club.tui.screens.money.books import BooksScreen

        self.app.push_screen(BooksScreen())

    def settle(self, numbers: Sequence[int] = (), leaver: str | None = None) -> None:
        from club.tui.screens.money.settle import SettleScreen

        self.app.push_screen(SettleScreen(numbers, leaver))

    def statement(self, party: str) -> None:
        from club.tui.screens.money.statement import StatementScreen

        self.app.push_screen(StatementScreen(party))

    def kitty(self) -> None:
        from club.tui.screens.money.statement import KittyScreen

        self.app.push_screen(KittyScreen())

    def season(self, competition: str = SEASON) -> None:
        from club.tui.screens.season.standings import SeasonScreen

        self.app.push_screen(SeasonScreen(competition))

    def player(self, name: str, scope: Scope) -> None:
        from club.tui.screens.season.player import PlayerScreen

        self.app.push_screen(PlayerScreen(name, scope))

    def players(self) -> None:
        from club.tui.screens.season.players import PlayersScreen

        self.app.push_screen(PlayersScreen())

    def rules(self, start: Rules | None, on_saved: Callable[[Rules], None]) -> None:
        from club.tui.screens.rules.screen import RulesScreen

        self.app.push_screen(RulesScreen(start, on_saved))

    def phones(self, table: LiveTable) -> None:
        from club.tui.screens.table.phones import PhonesScreen

        self.app.push_screen(PhonesScreen(table))

    def let_in(self) -> None:
        from club.tui.dialogs.phones import let_in

        self.app.push_screen(let_in(self.app.ledger))

    def help(self) -> None:
        from club.tui.screens.help import HelpScreen

        assert isinstance(self.app.screen, Commanded)
        self.app.push_screen(HelpScreen(self.app.screen))

    def palette(self) -> None:
        from club.tui.screens.palette import PaletteScreen

        self.app.push_screen(PaletteScreen())


def make_app(
    ledger: Ledger, new_server: Callable[[Evening], PhoneServer], phones: bool = False, greeting: str = ""
) -> ClubApp:
    """Makes the app. `phones` turns them on as a table opens."""
    return ClubApp(Evening(ledger), Screens, new_server, phones, greeting)


def run(ledger: Ledger, new_server: Callable[[Evening], PhoneServer], phones: bool, demo: bool = False) -> None:
    """Runs the app in this terminal until it is left, and raises whatever stopped it."""
    ledger.wait = _LOCK_WAIT
    greeting = msg("A throwaway ledger of generated nights. Type a deal, or try F3, F7 and F10.")
    app = make_app(ledger, new_server, phones, greeting if demo else "")
    # Windows' default loop would stop listening for phones when one accept fails.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        app.run(loop=runner.get_loop())
    if failure := app.failure or app.failed_backup:
        raise failure
