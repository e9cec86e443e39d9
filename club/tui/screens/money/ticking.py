"""The question that is asked before a line of the plan is recorded as paid."""

from collections.abc import Callable
from typing import ClassVar

from textual.binding import Binding, BindingType

from club.domain.books.club_entries import Method
from club.domain.books.transactions import METHODS
from club.tui.base.dialog import Confirm, OtherAnswer
from club.views.text import BLANK, Line, Span, bold, line, soft, wrap
from engine.wording.messages import msg

_WAYS = (None, *Method)


class TickQuestion(Confirm):
    """Asks whether a line was paid, and how. `record` is given how, and `edit` asks for another amount instead."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("right,tab", "how(1)"), Binding("left,shift+tab", "how(-1)")]

    def __init__(self, told: str, record: Callable[[Method | None], None], edit: Callable[[], None]) -> None:
        part = OtherAnswer("e", msg("another amount"), edit)
        super().__init__(msg("Has this been paid?"), self._lines, lambda: record(self.method), part)
        self.told = told
        self.method: Method | None = None

    def _lines(self, width: int) -> list[Line]:
        how = line(soft(msg("How")), "  ", *map(self._option, _WAYS), soft("← →"))
        return [*wrap(self.told, width, "bold"), BLANK, how]

    def _option(self, way: Method | None) -> Line:
        label = METHODS[way] if way else msg("not said")
        return line(Span("● ", "accent"), bold(label), "   ") if way == self.method else line(soft("○ "), label, "   ")

    def action_how(self, step: int) -> None:
        self.method = _WAYS[(_WAYS.index(self.method) + step) % len(_WAYS)]
        self.details.redraw()
