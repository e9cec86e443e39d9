"""The card picker, for a guest who does not know the notation."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from club.table import picker as picking
from club.table.deal_in_hand import Pad, typed_rows
from club.tui.page import Action, Page
from club.views.picker import picker_lines
from club.views.text import Line, Part, Span, soft
from engine.cards import Claim

if TYPE_CHECKING:
    from club.tui.app import ClubApp

_MOVES = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class PickerPage(Page):
    other_keys = (("← ↑ ↓ →", "move about the deck; a click picks too"),)

    def __init__(self, app: "ClubApp", pad: Pad, then: Callable[[str], None]) -> None:
        super().__init__(app)
        self.title, self.then, self.declared = f"{pad.seats[pad.seat]}'s hand", then, False
        others = [row for seat, text in enumerate(pad.texts) if seat != pad.seat for row in typed_rows(text)]
        self.picker = picking.new_picker(pad.rules, typed_rows(pad.typed.text), others)

    def actions(self) -> list[Action]:
        return [
            Action(
                "enter",
                "done" if self.picker.hand else "pick",
                self._enter,
                "lay the card; with thirteen, hand them in",
            ),
            Action(" ", "toggle", self._pick, "lay the card, or take it back"),
            Action("backspace", "unpick", self._unpick, "take the last card back"),
            Action("!", "declare", self._declare, "declare a special", self.picker.rules.specials.need_declaring),
        ]

    def _pick(self) -> None:
        self.picker = picking.pick(self.picker)

    def _unpick(self, place: int | None = None) -> None:
        self.picker = picking.take_back(self.picker, place)

    def _declare(self) -> None:
        self.declared = not self.declared

    def _enter(self) -> None:
        if hand := self.picker.hand:
            self.app.close()
            self.then(str(replace(hand, claim=Claim.DECLARED) if self.declared else hand))
        else:
            self._pick()

    def other_key(self, key: str) -> None:
        match key.split(":"):
            case ["card", x, y]:
                self.picker = picking.pick(replace(self.picker, x=int(x), y=int(y)))
            case ["laid", place]:
                self._unpick(int(place))
            case [arrow] if arrow in _MOVES:
                self.picker = picking.move(self.picker, *_MOVES[arrow])

    def aside(self) -> Part:
        return Span("special declared", "accent") if self.declared else soft("arrow keys or mouse")

    def draw(self, width: int, height: int) -> list[Line]:
        return picker_lines(self.picker, width, height)
