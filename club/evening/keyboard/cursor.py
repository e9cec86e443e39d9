"""Where the scorer is typing, and how that place follows the table as seats fill, move and are renamed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from club.evening.keyboard.entry_line import EntryLine
from club.evening.keyboard.held_keys import HeldKeys, Place
from club.evening.keyboard.outcomes import Key, Outcome
from club.evening.keyboard.typed_lines import HandLine
from club.evening.table.changes import successors
from club.evening.table.deal_in_hand import Asking, Picking
from club.evening.table.live import LiveTable
from engine.cards import Card


@dataclass(frozen=True)
class Doubt:
    """A hand typed at the preview that may correct a seated one."""

    line: HandLine
    player: str


class Cursor:
    """The seat and the column that keys go to, with all else that is typed and is not yet the table's."""

    player: str
    column: int
    spare: EntryLine | Doubt  # what is typed at the preview
    complaint: str  # why the last key or paste was refused
    strays: int  # keys in a row that did not answer a question
    picks: dict[tuple[str, str], tuple[Card | None, ...]]  # the picker's cards, by player and the seat's text

    def __init__(self, table: LiveTable) -> None:
        self.table = table
        self.held = HeldKeys(list(table.draft.held), table.draft.held_for)
        self._draft = table.draft
        self._begin_deal()

    def _begin_deal(self) -> None:
        self._round = self.table.round
        self._seats = self.table.deal.seats
        self._note_phones()
        self.picks = {}
        self.move(self._next_to_type(self._seats) or self._seats[-1])

    def _note_phones(self) -> None:
        self._picture = self.table.deal.pictured and self.table.deal.pictured.id
        self._hidden = set(self.table.deal.hidden)
        self._on_phones = set(self.table.on_phones)

    def _next_to_type(self, seats: Sequence[str]) -> str | None:
        """Returns the first of them that is waiting. Those with phones come last, since they enter their own."""
        waiting = (name for name in seats if name in self.table.deal.waiting)
        return min(waiting, key=lambda name: name in self.table.on_phones, default=None)

    @property
    def line(self) -> EntryLine:
        """The text of the cursor's seat, and the cursor's place in it."""
        return EntryLine(self.table.deal.hands[self.player], self.column)

    def write(self, line: EntryLine) -> None:
        """Replaces the text of the cursor's seat."""
        self.table.write(self.player, line.text)
        self.column = line.cursor

    def move(self, player: str) -> None:
        """Goes to the end of that seat's text, and forgets the preview's line and any complaint."""
        self.player = player
        self.column = len(self.table.deal.hands[player])
        self.spare = EntryLine()
        self.complaint = ""
        self.strays = 0

    def go_to(self, player: str) -> None:
        """Leaves any question or preview, to edit that seat."""
        self.table.reopen()
        self.move(player)

    def submit(self, hands: Mapping[str, str]) -> Outcome:
        """Enters hands, and goes on to the first error, the next seat that is waiting, a question or the preview."""
        self.table.submit(hands)
        deal = self.table.deal
        last = list(hands)[-1]
        at_fault = next((problem.player for problem in deal.problems if problem.player), last)
        at = deal.seats.index(at_fault)
        following = self._next_to_type(deal.seats[at + 1 :] + deal.seats[:at])
        if deal.problems or isinstance(deal.stage, Asking | Picking):
            self.move(at_fault)
            self.held.stop(following or Place.PREVIEW)
            return Key.TAKEN
        self.move(following or last)
        return self.held.arrive(following or Place.PREVIEW)

    def follow(self) -> None:
        """Catches up with a change to the table, which phones and commands make too."""
        deal = self.table.deal
        self._follow_renames()
        if (self.table.round, deal.seats) != (self._round, self._seats):
            self.held.place = successors(self._seats, deal.seats).get(self.held.place, self.held.place)
            self._begin_deal()
        if deal.pictured and deal.pictured.phone and deal.pictured.id != self._picture:
            self.held.stop(Place.NEXT_DEAL)  # an Enter that is already on its way was not for this
        # An idle cursor leaves a seat to the phone that has just taken or filled it.
        just_taken = (deal.hidden.keys() - self._hidden) | (self.table.on_phones - self._on_phones)
        self._note_phones()
        if not self.column and self.player in just_taken:
            self.move(self._next_to_type(deal.seats) or self.player)
        self.column = min(self.column, len(deal.hands[self.player]))

    def _follow_renames(self) -> None:
        """Keeps the cursor and the held keys with their players."""
        before = self._draft
        self._draft = self.table.draft
        if before.players == self._draft.players:
            return
        new = self.table.renames_since(before)
        self.player = new(self.player)
        self.held.place = new(self.held.place)
        self._seats = new.each(self._seats)
        self._hidden = set(map(new, self._hidden))
        self._on_phones = set(map(new, self._on_phones))
        self.picks = {(new(name), text): cards for (name, text), cards in self.picks.items()}
        if isinstance(self.spare, Doubt):
            self.spare = Doubt(self.spare.line, new(self.spare.player))
