"""The card picker, for a guest who does not know the notation."""

from collections.abc import Callable
from dataclasses import replace
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.widgets import Button

from club.evening.keyboard import picker as picking
from club.evening.keyboard.keyboard import Keyboard
from club.evening.keyboard.outcomes import Outcome
from club.evening.table.deal_in_hand import typed_rows
from club.tui.base.page import Page
from club.tui.commands import Command, menu
from club.tui.screens.table.deck import Deck
from club.tui.widgets.report import Report, text
from club.views.text import Line, Part, Span, line, soft
from engine.cards import Claim, Play, Word, with_marks
from engine.notation.marks import split_marks
from engine.scoring.horse import shows_horse
from engine.scoring.scorer import read_hand
from engine.wording.hands import key_name
from engine.wording.messages import msg


class PickerScreen(Page):
    """Picks the current seat's hand from a deck. `act` is the deal entry's, and hands the result to the keyboard."""

    MENU = menu(
        Command("pick", "enter", msg("lay the card"), msg("pick")),
        Command("done", "enter", msg("hand the thirteen cards in"), msg("done")),
        Command("toggle", "space", msg("lay the card, or take it back"), msg("toggle")),
        Command("unpick", "backspace", msg("take the last card back"), msg("unpick")),
        Command("declare", "exclamation_mark", msg("declare a special"), msg("declare")),
        Command("surrender", "g", msg("give up this deal, and pay"), msg("surrender")),
    )
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("left", "move(-1, 0)"),
        Binding("right", "move(1, 0)"),
        Binding("up", "move(0, -1)"),
        Binding("down", "move(0, 1)"),
    ]
    OTHER_KEYS = (("← ↑ ↓ →", msg("move about the deck; a click picks too")),)

    def __init__(self, keyboard: Keyboard, act: Callable[[Callable[[], Outcome | None]], object]) -> None:
        super().__init__()
        self.keyboard, self.act = keyboard, act
        self._opened_draft = keyboard.table.draft
        self._opened_for = keyboard.player
        self.heading = msg("{name}'s hand", name=self.player)
        self.declared = False
        deal = keyboard.table.deal
        self._round = keyboard.table.round
        others = [row for name, hand in deal.hands.items() if name != self.player for row in typed_rows(hand)]
        picker = picking.new_picker(deal.rules, typed_rows(deal.hands[self.player]), others)
        self.deck = Deck(replace(picker, laid=keyboard.picks(self.player) or picker.laid))
        self.verdict = Report(self._verdict)
        self.done = Button(text(msg("Done")), action="screen.done", compact=True)
        self.done.can_focus = False
        self.done.disabled = not self.deck.picker.hand

    @property
    def player(self) -> str:
        """The present name of the player whose hand this is, who may be renamed while it is open."""
        rename = self.keyboard.table.renames_since(self._opened_draft)
        return rename(self._opened_for)

    def body(self) -> ComposeResult:
        yield self.deck
        yield HorizontalGroup(self.verdict, self.done.add_class("main"), id="verdict")

    def aside(self) -> Part:
        return Span(msg("special declared"), "accent") if self.declared else soft(msg("arrow keys or mouse"))

    def _verdict(self, width: int) -> list[Line]:
        if not (hand := self.deck.picker.hand):
            return [line(soft(msg("Pick front, middle, then back. Pick a card again to take it back.")))]
        reading = read_hand(hand, self.deck.picker.rules)
        if reading.special:
            return [line(Span(msg("{special}!", special=key_name(reading.special)), "accent bold"))]
        if reading.foul:
            return [line(Span(msg("As laid, this is a foul."), "warning bold"))]
        if shows_horse(hand, self.deck.picker.rules):
            return [line(Span(msg("That is thirteen, with the horse. Done, or Enter, hands it in."), "accent"))]
        return [line(msg("That is thirteen. Done, or Enter, hands it in."))]

    def on_deck_changed(self) -> None:
        self.verdict.redraw()
        if self.done.disabled == bool(self.deck.picker.hand):
            self.done.disabled = not self.deck.picker.hand
            self.refresh_bindings()

    def poll(self) -> None:
        self._leave_if_booked()

    def _leave_if_booked(self) -> bool:
        """Closes the picker if phones have booked the deal meanwhile, and returns whether they have."""
        if self.is_active and self.keyboard.table.round != self._round:
            self.dismiss()
            self.app.say(msg("The phones booked that deal, so the picked cards were not used."), "warning")
        return self.keyboard.table.round != self._round

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        is_whole = bool(self.deck.picker.hand)
        may_surrender = bool(self.deck.picker.rules.surrender.pays)
        offered = {"pick": not is_whole, "done": is_whole, "surrender": may_surrender}
        return offered.get(action, super().check_action(action, parameters))

    def action_move(self, across: int, down: int) -> None:
        self.deck.change(picking.move(self.deck.picker, across, down))

    def action_pick(self) -> None:
        self.deck.change(picking.pick(self.deck.picker))

    def action_toggle(self) -> None:  # type: ignore[override]
        self.action_pick()

    def action_unpick(self) -> None:
        self.deck.change(picking.take_back(self.deck.picker))

    def action_declare(self) -> None:
        self.declared = not self.declared
        self.bar.redraw()

    def action_done(self) -> None:
        if hand := self.deck.picker.hand:
            self._hand_in(replace(hand, claim=Claim.DECLARED) if self.declared else hand)

    def action_surrender(self) -> None:
        self._hand_in(Word.SURRENDER)

    def _hand_in(self, play: Play) -> None:
        """Gives the seat its play, with any bank or bet that was typed there. Picked cards show the horse."""
        if self._leave_if_booked():
            return
        _, typed_marks = split_marks(self.keyboard.table.deal.hands.get(self.player, ""))
        marks = typed_marks._replace(horse=False)
        self.dismiss()
        self.act(lambda: self.keyboard.submit({self.player: str(with_marks(play, marks))}))

    def action_back(self) -> None:
        if self._leave_if_booked():
            return
        self.dismiss()
        self.act(lambda: self.keyboard.keep_picks(self.player, self.deck.picker))
