"""The audit of one deal, and the list in which to find another."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from club.domain.reports.audit import FINDABLE, search
from club.domain.reports.review import BestPlay, best_plays
from club.domain.sessions.entries import Disputed, Noted, Resolved
from club.ledger import sessions
from club.table.entry_line import Typed, edit
from club.tui import corrections
from club.tui.jobs import start_job
from club.tui.page import Action, Item, ScrollPage, shown
from club.views import audit as view
from club.views import reports
from club.views.text import BLANK, Line, Part, Span, field, heading, line, wrap
from engine import Refusal

if TYPE_CHECKING:
    from club.tui.app import ClubApp

_MOST_FOUND = 500


class AuditPage(ScrollPage):
    other_keys = (("← →", "the deal before, or after"), ("↑ ↓", "scroll"), ("7", "a number goes to that deal"))

    def __init__(self, app: "ClubApp", session: int, deal: int) -> None:
        super().__init__(app)
        self.session, self.deal = session, deal
        self.resume()

    def resume(self) -> None:
        with self.ledger.reading():
            self.night = sessions.night(self.ledger, self.session)
            self.record = sessions.record(self.ledger, self.night, self.deal)
        self.title, self.rules = f"Audit: {self.night.head.title}", self.record.terms.rules
        self.plays: list[BestPlay] | None = None
        self.changed()

    def go_to(self, deal: int) -> None:
        self.deal, self.top = deal, 0
        self.resume()

    def actions(self) -> list[Action]:
        app, session, record = self.app, self.session, self.record
        flag, flag_word = (Disputed, "dispute") if record.dispute is None else (Resolved, "resolve")
        return [
            Action("/", "find", self._find, "by number, player or event"),
            Action(
                "w", "what-if", lambda: corrections.what_if(app, record), "other hands, suits or rules; books nothing"
            ),
            Action("b", "best-play", self._best_play, "each hand beside the best way to lay it"),
            Action("n", "note", lambda: corrections.remark(app, session, self.deal, Noted), "attach a note"),
            Action(
                "d", flag_word, lambda: corrections.remark(app, session, self.deal, flag), "flag it, or close the flag"
            ),
            Action("a", "amend", lambda: corrections.amend(app, session, record), "correct the hands"),
            Action(
                "v",
                "void" if record.deal else "bring-back",
                lambda: corrections.void_or_bring_back(app, session, record),
            ),
            Action("j", "adjust", lambda: corrections.adjust(app, session), "move water outside any deal"),
            Action(
                "p",
                "reprice",
                lambda: corrections.reprice(app, session),
                "another stake or rules for some deals",
            ),
        ]

    def act(self, key: str) -> bool:
        return super().act("b" if key == "escape" and self.plays is not None else key)  # first close best play

    def _find(self) -> None:
        self.app.open(FindPage(self.app, self.session, self.go_to))

    def _best_play(self) -> None:
        if not (deal := self.record.deal):
            raise Refusal("advice is for booked deals only")

        def show(plays: list[BestPlay] | None) -> None:
            self.plays, self.top = plays if self.record.deal == deal else None, 0
            self.changed()

        if self.plays is None:
            start_job(self, "Weighing every way to lay each hand", lambda progress: best_plays(deal, progress), show)
        else:
            show(None)

    def other_key(self, key: str) -> None:
        if key in ("left", "right"):
            self.go_to(max(min(self.deal + (1 if key == "right" else -1), self.night.head.last_deal), 1))
        elif key.isdecimal():
            self._find()
            self.app.type_next([key])
        else:
            super().other_key(key)

    def aside(self) -> Part:
        position = f"deal {self.deal} of {self.night.head.last_deal}"
        return line(Span(" ← ", "accent", "left"), position, Span(" → ", "accent", "right"))

    def items(self, width: int) -> list[Item]:
        best = [] if self.plays is None else [heading("Best play"), *view.best_play(self.plays, width), BLANK]
        return shown([*best, *view.audit(self.record, width, two_columns=width >= 150)])


class FindPage(ScrollPage):
    title = "Find a deal"

    def __init__(self, app: "ClubApp", session: int, then: Callable[[int], None]) -> None:
        super().__init__(app)
        self.session, self.then, self.typed = sessions.load(self.ledger, session), then, Typed()

    def press(self, key: str) -> None:
        if key not in (":", "home", "end") and self.command is None and (typed := edit(self.typed, key)) is not None:
            self.typed, self.chosen = typed, 0
            self.changed()
        else:
            super().press(key)

    def draw(self, width: int, height: int) -> list[Line]:
        hint = wrap(f"A number, a player, an event, or both: {', '.join(FINDABLE)}", width - 2, "soft")
        top = [line(Span(" Find ", "accent bold"), field(*self.typed, 40, "field")), *(line(" ", row) for row in hint)]
        return [*top, *super().draw(width, height - len(top))]

    def items(self, width: int) -> list[Item]:
        found = search(self.session.deals, self.typed.text)
        found = (found if self.typed.text.strip().isdecimal() else found[::-1])[:_MOST_FOUND]
        header, *rows = reports.deals(found, self.session.players, width)
        return [Item(header), *(Item(row, partial(self._choose, r.number)) for row, r in zip(rows, found, strict=True))]

    def _choose(self, number: int) -> None:
        self.app.close()
        self.then(number)
