"""Which page comes first, and the ways to the club's other pages."""

from typing import TYPE_CHECKING

from club.ledger import sessions
from club.tui.page import Action, Page

if TYPE_CHECKING:
    from club.tui.app import ClubApp

# Pages lead to each other in circles, so each is imported as it is opened. That also keeps start-up short.


def first_page(app: "ClubApp") -> Page:
    from club.tui.sessions import SessionsPage
    from club.tui.table import TablePage

    match sessions.listing(app.ledger, only_open=True):
        case []:
            return start_page(app)
        case [only]:
            return TablePage(app, only.number)
    return SessionsPage(app, choosing=True)


def start_page(app: "ClubApp") -> Page:
    from club.tui.start import StartPage

    return StartPage(app)


def club_actions(app: "ClubApp", keys: tuple[str, str, str, str]) -> list[Action]:
    """Sessions, books, season and house rules. One with a key shows in the footer."""

    def nights() -> None:
        from club.tui.sessions import SessionsPage

        app.open(SessionsPage(app))

    def books() -> None:
        from club.tui.books import BooksPage

        app.open(BooksPage(app))

    def season() -> None:
        from club.tui.season import SeasonPage

        app.open(SeasonPage(app))

    def rules() -> None:
        from club.tui.rules import RulesForm

        app.open(RulesForm(app, app.pages[-1].rules))

    ways = (
        ("sessions", nights, "every night, and from there the books and the season"),
        ("books", books, "balances, who pays whom, and payments"),
        ("season", season, "standings and players"),
        ("rules", rules, "make and save house rules"),
    )
    return [Action(key, word, run, about, bool(key)) for key, (word, run, about) in zip(keys, ways, strict=True)]
