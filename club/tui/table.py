"""The table: keys go to the pad, and a finished deal goes to the ledger."""

import time
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from club.domain.sessions.entries import Deal
from club.domain.sessions.seating import Seating
from club.domain.sessions.session import SessionState
from club.formats.drafts import Draft, draft_path, load_draft, save_draft
from club.ledger import sessions
from club.ledger.errors import Changed
from club.table import deal_in_hand as pads
from club.table import keyboard as pad_keys
from club.tui import table_forms as forms
from club.tui.navigation import club_action
from club.tui.page import Action, Page
from club.views.table import RECENT, Board, table
from club.views.text import Line, Part, Span, soft
from engine import Refusal, Rules
from engine.transfers import Feat

if TYPE_CHECKING:
    from club.tui.app import ClubApp

_CELEBRATION = 3.0  # seconds, or until a key


class TablePage(Page):
    other_keys = (
        ("Enter", "next seat; at the preview, book the deal"),
        ("↑ ↓", "another seat; with Shift, move the hand there"),
        ("Ctrl+U", "clear the hand"),
        ("Esc", "drop held keys"),
    )

    def __init__(self, app: "ClubApp", number: int) -> None:
        super().__init__(app)
        self._load(number)
        self.booked = Span("")
        self.celebrate_until = 0.0
        self._draft_path = draft_path(self.ledger.path, self.night.id)
        draft = load_draft(self._draft_path)
        self.set_aside = {n: hands for n, hands in draft.deals.items() if n > self.number}
        hands = pads.unbooked(draft.deals, self.number, self.board.recent)
        pad = pads.new_pad(self.night.seats, self.night.head.next_terms.rules, hands)
        self.pad = replace(pad, held=draft.held, held_for=draft.held_for)
        if (day := self.night.head.day) != self.ledger.now().date():
            self.say(f"This session was left open on {day}. F8 or :end ends it; or just play on.", "warning")

    @property
    def night(self) -> SessionState:
        return self.board.night

    @property
    def number(self) -> int:
        """Of the deal in hand."""
        return self.night.head.last_deal + 1

    def _load(self, number: int) -> None:
        with self.ledger.reading():
            night, self._stamp = sessions.night(self.ledger, number), self.ledger.stamp()
            last = night.head.last_deal
            self.board = Board(night, list(sessions.records(self.ledger, night, last - RECENT + 1, last).values()))
        self.title, self.rules = night.head.title, night.head.next_terms.rules

    def set_pad(self, pad: pads.Pad) -> None:
        if pad.unseen and not self.pad.unseen:
            self.app.stop()
        self.pad = pad
        self.app.call_once(self._save_draft)

    def _save_draft(self) -> None:
        save_draft(
            self._draft_path, Draft(self.set_aside | {self.number: self.pad.hands}, self.pad.held, self.pad.held_for)
        )

    def actions(self) -> list[Action]:
        return [
            Action("f2", "seats", lambda: forms.seats(self), "join, sit out, reorder"),
            Action("f3", "audit", lambda: forms.audit(self), "explain, find and correct deals; :audit 7"),
            Action("f4", "undo", lambda: forms.undo(self), "take the last deal back into the seats"),
            Action("f5", "cards", lambda: forms.cards(self), "pick this seat's hand from the deck"),
            Action("f6", "stake", lambda: forms.stake(self), "the stake and rules, from the next deal on"),
            club_action(self.app, "sessions", "f7"),
            Action("f8", "end", lambda: forms.end(self), "end the session and open its summary"),
            Action("f9", "summary", lambda: forms.summary(self), "the night so far", False),
            Action("tab", "fill", lambda: self.set_pad(pads.fill(self.pad)), "the ranks left, in the last hand", False),
            Action("", "swap", lambda: forms.swap(self), "two seats' hands; :swap Ann, Ben", False),
            Action("", "note", lambda: forms.note(self), "on the last deal; :note Ben laid late", False),
            Action("", "dispute", lambda: forms.dispute(self), "flag the last deal, and play on", False),
            Action("", "adjust", lambda: forms.adjust(self), "a fine or an agreed correction, in water", False),
            Action("", "replay", lambda: self._take(pad_keys.release(self.pad)), "play the held keys here", False),
            *(club_action(self.app, word) for word in ("books", "season", "rules")),
        ]

    def press(self, key: str) -> None:
        if self.pad.unseen and not self.app.key_is_early:
            self.pad = pad_keys.seen(self.pad)
        self.celebrate_until = 0.0
        if self.notice.style != "warning" or self.pad.previewing:  # a warning stays for the whole deal
            self.notice = Span("")
        if key == "enter" and not self.pad.previewing:
            self.poll()
        self._take(pad_keys.press(self.pad, key))

    def _take(self, step: pad_keys.Step) -> None:
        self.set_pad(step.pad)
        self.app.type_next(step.replay)
        if step.order == pad_keys.BOOK:
            self._book()
        elif step.order.startswith(":"):
            self.obey(step.order[1:])
        elif step.order.startswith("seat:"):
            self.set_pad(pads.go_to(self.pad, int(step.order[5:]) % len(self.pad.seats)))
        elif step.order:
            self.act(step.order)

    def refuse(self, why: str) -> None:
        self.set_pad(pad_keys.refused(self.pad, why))

    def _book(self) -> None:
        assert self.pad.result
        deal = Deal.of(self.pad.result, self.night.head.next_terms)
        try:
            night, record = sessions.book(self.ledger, self.night, deal)
        except Changed:
            self.resume()
            raise Refusal(
                f"the session was changed elsewhere, so nothing was booked; this is now deal {self.number}"
            ) from None
        self.board = Board(night, [*self.board.recent[1 - RECENT :], record])
        self.rules, self.booked = night.head.next_terms.rules, Span(f"✓ deal {record.number} booked", "gain")
        if any(event.feat is Feat.KILL for event in deal.events):
            self.celebrate_until = time.monotonic() + _CELEBRATION
        hands = self.set_aside.pop(self.number, {})
        if hands and tuple(hands) != night.seats:  # the seats as they were before an undo
            with suppress(Refusal):  # the deal is booked, whatever becomes of them
                self._load(sessions.arrange(self.ledger, night, Seating(tuple(hands))).number)
        self._take(pad_keys.booked(self.pad, pads.new_pad(self.night.seats, night.head.next_terms.rules, hands)))

    def resume(self) -> None:
        before = self.night
        self._load(sessions.by_id(self.ledger, before.id).number)
        rules = self.night.head.next_terms.rules
        if (self.night.seats, rules) != (self.pad.seats, self.pad.rules):
            pad = pads.reseated(self.pad, self.night.seats, rules)
            self.set_pad(pad_keys.scored_again(pad) if self.pad.result else pad)
        if self.night.head.last_deal != before.head.last_deal:
            self.booked = Span("")

    def poll(self) -> None:
        if self.ledger.stamp() == self._stamp:
            return
        before = self.night
        try:
            with self.ledger.impatient():
                self.resume()
        except Refusal:  # typing goes on; booking will say what is wrong
            return
        if (before.seal, before.seats, before.ended) != (self.night.seal, self.night.seats, self.night.ended):
            ended = " It was ended; booking opens it again." * self.night.ended
            self.say(f"This session was changed elsewhere; the totals are up to date.{ended}", "warning")

    def hint_at(self, guesses: list[str]) -> None:
        if guesses:
            self.say(f"{' '.join(guesses)} F2 changes the seats.", "warning")

    def use_rules(self, rules: Rules) -> None:
        forms.stake(self, rules)

    def aside(self) -> Part:
        rules, stake = self.night.head.next_terms
        return soft(f"{rules.label[:24]} · {f'{stake} a water' if stake else 'no stake'} · deal {self.number}")

    def draw(self, width: int, height: int) -> list[Line]:
        celebrate = time.monotonic() < self.celebrate_until and not any(self.pad.texts)
        return table(self.pad, self.board, width, height, celebrate, self.booked)

    def footer(self, width: int) -> list[Line]:
        self.command = self.pad.command
        return super().footer(width)
