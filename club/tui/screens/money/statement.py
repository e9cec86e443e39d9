"""A party's statement, and the kitty's cash box."""

from club.domain.books.kitty import CashBox
from club.domain.books.statements import Statement
from club.domain.progress import Progress
from club.formats.exports.spreadsheets import statement_rows, write_csv
from club.language import tr
from club.ledger.money import books
from club.tui.base.copying import copy
from club.tui.base.reading_pages import ReportPage
from club.tui.commands import COPY, Command, menu
from club.tui.dialogs import saving
from club.tui.widgets.job import READING
from club.views import money as view
from club.views.text import Line
from engine.wording.messages import joined, msg


class StatementScreen(ReportPage[Statement]):
    MENU = menu(COPY, Command("save", "s", msg("save it"), msg("save")))

    def __init__(self, party: str) -> None:
        super().__init__()
        self.party = party
        self.heading = msg("Statement: {name}", name=books.parties(self.ledger).label(party))
        self.report.starts_at_end = True

    def read(self, progress: Progress) -> Statement:
        return books.statement(self.ledger, self.party)

    def draw(self, found: Statement, width: int) -> list[Line]:
        return view.statement(found, width)

    def action_copy(self) -> None:
        def copy_what_is_due(found: Statement) -> None:
            copy(self, tr(joined([*found.settlement.told_bills, found.settlement.as_text], "\n")) + "\n")

        self.jobs.wait_for(READING, self.read, copy_what_is_due)

    def action_save(self) -> None:
        def picture(progress: Progress) -> bytes:
            from club.formats.pictures.statement import statement_png  # slow to load

            return statement_png(self.contents(progress))

        table = saving.FileKind(".csv", lambda progress: write_csv(statement_rows(self.contents(progress))))
        kinds = {"csv": table, "png": saving.FileKind(".png", picture)}
        self.app.push_screen(saving.save(f"Statement {self.party}", kinds))


class KittyScreen(ReportPage[CashBox]):
    def __init__(self) -> None:
        super().__init__()
        self.heading = msg("The kitty")

    def read(self, progress: Progress) -> CashBox:
        return books.cash_box(self.ledger)

    def draw(self, found: CashBox, width: int) -> list[Line]:
        return view.cash_box(found, width)
