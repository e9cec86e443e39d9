"""The ways between pages. They lead in circles, so each page is imported as it is opened.

That also keeps start-up short.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING

from club.ledger import sessions
from club.tui.page import Action, Page

if TYPE_CHECKING:
    from club.tui.app import ClubApp


def first_page(app: "ClubApp") -> Page:
    match sessions.listing(app.ledger, only_open=True):
        case []:
            return start_page(app)
        case [only]:
            return table_page(app, only.number)
    return sessions_page(app, choosing=True)


def start_page(app: "ClubApp") -> Page:
    from club.tui.start import StartPage

    return StartPage(app)


def table_page(app: "ClubApp", session: int) -> Page:
    from club.tui.table import TablePage

    return TablePage(app, session)


def audit_page(app: "ClubApp", session: int, deal: int) -> Page:
    from club.tui.audit import AuditPage

    return AuditPage(app, session, deal)


def summary_page(app: "ClubApp", session: int) -> Page:
    from club.tui.summary import SummaryPage

    return SummaryPage(app, session)


def sessions_page(app: "ClubApp", choosing: bool = False) -> Page:
    from club.tui.sessions import SessionsPage

    return SessionsPage(app, choosing)


def books_page(app: "ClubApp") -> Page:
    from club.tui.books import BooksPage

    return BooksPage(app)


def season_page(app: "ClubApp") -> Page:
    from club.tui.season import SeasonPage

    return SeasonPage(app)


def rules_page(app: "ClubApp") -> Page:
    from club.tui.rules import RulesForm

    return RulesForm(app, app.pages[-1].rules)


_CLUB: dict[str, tuple[Callable[["ClubApp"], Page], str]] = {
    "sessions": (sessions_page, "every night, and from there the books and the season"),
    "books": (books_page, "balances, who pays whom, and payments"),
    "season": (season_page, "standings and players"),
    "rules": (rules_page, "make and save house rules"),
}


def club_action(app: "ClubApp", word: str, key: str = "") -> Action:
    """One with a key shows in the footer."""
    page, about = _CLUB[word]
    return Action(key, word, lambda: app.open(page(app)), about, bool(key))
