"""The keyboard that a screen talks to. It passes each key to a seat, a question or the preview."""

from collections.abc import Container, Mapping

from club.evening.keyboard import answers, preview_line, seat_line, typed_words
from club.evening.keyboard.cursor import Cursor, Doubt
from club.evening.keyboard.entry_line import EntryLine
from club.evening.keyboard.held_keys import Place
from club.evening.keyboard.outcomes import Key, Outcome, Replay
from club.evening.keyboard.picker import Picker
from club.evening.table.deal_in_hand import Entering, Picking, Ready, typed_rows
from club.evening.table.live import LiveTable
from engine import Refusal
from engine.cards import Card

__all__ = ["Doubt", "Keyboard"]

_MOVES = {"up": -1, "down": 1}


class Keyboard:
    """Keys as a way into one live table. `commands` are the words that a Thai layout's colon may start."""

    def __init__(self, table: LiveTable, commands: Container[str] = ()) -> None:
        self.table, self.commands = table, commands
        self.cursor = Cursor(table)
        self.follow = self.cursor.follow
        table.listen(self.follow)

    @property
    def player(self) -> str:
        """The player whose seat has the cursor."""
        return self.cursor.player

    @property
    def line(self) -> EntryLine:
        """The text of that seat, and the cursor's place in it."""
        return self.cursor.line

    @property
    def spare(self) -> EntryLine | Doubt:
        """What is typed at the preview."""
        return self.cursor.spare

    @property
    def complaint(self) -> str:
        """Why the last key or paste was refused, if it was."""
        return self.cursor.complaint

    @property
    def held(self) -> list[str]:
        """The keys that were typed ahead of an error or a question."""
        return self.cursor.held.keys

    @property
    def stopped(self) -> bool:
        """Whether keys are being held, until the screen calls `seen`."""
        return self.cursor.held.stopped

    def seen(self) -> None:
        """Records that the screen has shown what stopped the keyboard, so that keys may answer it."""
        self.cursor.held.stopped = False

    def release(self) -> Replay:
        """Gives up the held keys, to be pressed again."""
        return self.cursor.held.release()

    def save(self) -> None:
        """Keeps the held keys in the table's draft."""
        self.table.save_held_keys(self.held, self.cursor.held.place)

    def go_to(self, player: str) -> None:
        """Leaves any question or preview, to edit that seat."""
        self.cursor.go_to(player)

    def submit(self, hands: Mapping[str, str]) -> Outcome:
        """Enters whole hands, as Enter does."""
        return self.cursor.submit(hands)

    def picks(self, player: str) -> tuple[Card | None, ...] | None:
        """Returns what the picker had when it was left, unless the seat has been typed in since."""
        return self.cursor.picks.get((player, self.table.deal.hands[player]))

    def keep_picks(self, player: str, picker: Picker) -> None:
        """Remembers the picker's cards. They show in the seat too, unless it has a hand typed without suits."""
        if player not in self.table.deal.seats:
            return
        typed = [card for row in typed_rows(self.table.deal.hands[player]) for card in row.cards]
        if any(picker.laid) and all(card.suit for card in typed):
            self.table.write(player, " / ".join(map(str, picker.rows)).rstrip(" /"))
            self.cursor.move(player)
        self.cursor.picks[player, self.table.deal.hands[player]] = picker.laid

    def refused(self, why: str) -> None:
        """Shows a complaint and stops. The typed deal stays."""
        self.cursor.complaint = why
        if not isinstance(self.table.deal.stage, Ready):
            self.cursor.held.stop(self.player)
        else:
            self.cursor.held.stop(Place.NEXT_DEAL if self.spare == EntryLine() else Place.SECOND_SEAT)

    def paste(self, text: str) -> None:
        """Takes text for the seats. It presses no key, so it neither answers nor books."""
        try:
            seat_line.paste(self.cursor, text)
        except Refusal as refusal:
            self.refused(refusal.message)

    def press(self, key: str) -> Outcome:
        """Handles one key, which is a character or a name such as `left`. A refusal becomes the complaint."""
        if self.stopped:
            return self.cursor.held.hold(key)
        self.cursor.complaint = ""
        try:
            return self._press(key)
        except Refusal as refusal:
            self.refused(refusal.message)
            return Key.TAKEN

    def _press(self, key: str) -> Outcome:
        if key in (":", "：") and not self._takes_colon():
            return Key.LISTS_COMMANDS
        if key in ("escape", "enter"):
            self.cursor.strays = 0
        if key == "escape":
            self._step_back()
        elif step := _MOVES.get(key.removeprefix("shift+")):
            seats = self.table.deal.seats
            other = seats[(seats.index(self.player) + step) % len(seats)]
            if key.startswith("shift+"):
                self.table.swap(self.player, other)
            self.go_to(other)
        else:
            return self._press_at_stage(key)
        return Key.TAKEN

    def _press_at_stage(self, key: str) -> Outcome:
        cursor, stage = self.cursor, self.table.deal.stage
        if isinstance(stage, Entering):
            return seat_line.enter(cursor, self.commands) if key == "enter" else seat_line.edit(cursor, key)
        if isinstance(stage, Ready) and isinstance(cursor.spare, EntryLine):
            if key == "enter":
                return preview_line.enter(cursor, cursor.spare.text, self.commands)
            return preview_line.edit(cursor, cursor.spare, key)
        return answers.pick(cursor, key) if isinstance(stage, Picking) else answers.yes_or_no(cursor, key)

    def _step_back(self) -> None:
        """Drops the held keys, or else the preview's line, or else goes back to the seat."""
        if self.held:
            self.cursor.held.keys = []
        elif self.spare != EntryLine():
            self.cursor.spare = EntryLine()
        else:
            self.go_to(self.player)

    def _takes_colon(self) -> bool:
        line = self.line if isinstance(self.table.deal.stage, Entering) else self.spare
        return isinstance(line, EntryLine) and typed_words.takes_colon(line.text, self.table.deal.seats)
