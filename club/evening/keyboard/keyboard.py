"""Keys as a way into the live table: the cursor, and what becomes of keys that were typed ahead.

An error or a question *stops* the keyboard. Until the screen has shown it, keys are held, so that
type-ahead never answers it. They are replayed on reaching the place that they were typed for.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from club.evening.keyboard import typed_lines, typed_words
from club.evening.keyboard.entry_line import EntryLine
from club.evening.keyboard.outcomes import Command, Key, Outcome, Replay
from club.evening.keyboard.picker import Picker
from club.evening.keyboard.typed_lines import HandLine, NoteLine
from club.evening.phones.sent_hands import leavers
from club.evening.table.changes import successors
from club.evening.table.deal_in_hand import Asking, Entering, Picking, Ready, is_whole, typed_rows
from club.evening.table.live import LiveTable
from engine import Refusal
from engine.cards import Card
from engine.notation.hands import row_end
from engine.notation.keyboards import tidy, us_keys
from engine.wording.labels import OR
from engine.wording.messages import joined, msg

_MOST_HELD = 10_000
_MOVES = {"up": -1, "down": 1}


class Place(StrEnum):
    """Where held keys resume, if not at a player's seat. No name has a colon."""

    PREVIEW = ":preview"
    NEXT_DEAL = ":next deal"
    SECOND_SEAT = ":second seat"  # of the next deal


@dataclass(frozen=True)
class Doubt:
    """A hand typed at the preview that may correct a seated one."""

    line: HandLine
    player: str


class Keyboard:
    def __init__(self, table: LiveTable, commands: Container[str] = ()) -> None:
        """`commands` are the words that a Thai layout's colon may start."""
        self.table, self.commands = table, commands
        self.held, self.held_for = list(table.draft.held), table.draft.held_for
        self.stopped, self._draft = False, table.draft
        self._begin()
        table.listen(self.follow)

    def _begin(self) -> None:
        deal = self.table.deal
        self._round, self._seats = self.table.round, deal.seats
        self._phones = set(deal.hidden), self.table.on_phones
        self._picks: dict[tuple[str, str], tuple[Card | None, ...]] = {}  # by player and the seat's text
        self._move(self._next_to_type(deal.seats) or deal.seats[-1])

    def _next_to_type(self, seats: Sequence[str]) -> str | None:
        """The first of them that is waiting. Those with phones come last, since they enter their own."""
        waiting = (name for name in seats if name in self.table.deal.waiting)
        return min(waiting, key=lambda name: name in self.table.on_phones, default=None)

    def _move(self, player: str) -> None:
        self.player, self.cursor = player, len(self.table.deal.hands[player])
        self.spare: EntryLine | Doubt = EntryLine()  # what is typed at the preview
        self.complaint, self._strays = "", 0

    def follow(self) -> None:
        """Others change the table too."""
        deal = self.table.deal
        self._follow_renames()
        if (self.table.round, deal.seats) != (self._round, self._seats):
            self.held_for = successors(self._seats, deal.seats).get(self.held_for, self.held_for)
            self._begin()
        # An idle cursor leaves a seat to the phone that has just taken or filled it.
        (hidden, joined), self._phones = self._phones, (set(deal.hidden), self.table.on_phones)
        if not self.cursor and self.player in (deal.hidden.keys() - hidden) | (self.table.on_phones - joined):
            self._move(self._next_to_type(deal.seats) or self.player)
        self.cursor = min(self.cursor, len(deal.hands[self.player]))

    def _follow_renames(self) -> None:
        """The cursor and the held keys stay with their players."""
        before, self._draft = self._draft, self.table.draft
        if before.players != self._draft.players:
            new = self.table.renames_since(before)
            self.player, self.held_for, self._seats = new(self.player), new(self.held_for), new.each(self._seats)
            self._phones = set(map(new, self._phones[0])), frozenset(map(new, self._phones[1]))
            self._picks = {(new(name), text): cards for (name, text), cards in self._picks.items()}
            if isinstance(self.spare, Doubt):
                self.spare = Doubt(self.spare.line, new(self.spare.player))

    @property
    def line(self) -> EntryLine:
        return EntryLine(self.table.deal.hands[self.player], self.cursor)

    def go_to(self, player: str) -> None:
        self.table.reopen()
        self._move(player)

    def picks(self, player: str) -> tuple[Card | None, ...] | None:
        """What the picker had when it was left, unless the seat has been typed in since."""
        return self._picks.get((player, self.table.deal.hands[player]))

    def keep_picks(self, player: str, picker: Picker) -> None:
        """They show in the seat too, unless that would replace a hand typed without suits."""
        if player not in self._seats:
            return
        typed = [card for row in typed_rows(self.table.deal.hands[player]) for card in row.cards]
        if any(picker.laid) and all(card.suit for card in typed):
            self.table.write(player, " / ".join(map(str, picker.rows)).rstrip(" /"))
            self._move(player)
        self._picks[player, self.table.deal.hands[player]] = picker.laid

    def seen(self) -> None:
        self.stopped = False

    def save(self) -> None:
        self.table.keep_held(self.held, self.held_for)

    def release(self) -> Replay:
        """One stray key was no hand, and goes nowhere."""
        keys, self.held = tuple(self.held), []
        return Replay(keys if len(keys) > 1 or keys == ("enter",) else ())

    def refused(self, why: str) -> None:
        """The typed deal stays."""
        self.complaint = why
        if not isinstance(self.table.deal.stage, Ready):
            self._stop(self.player)
        else:
            self._stop(Place.NEXT_DEAL if self.spare == EntryLine() else Place.SECOND_SEAT)

    def _stop(self, resume: str) -> None:
        self.stopped = True
        if not self.held:
            self.held_for = resume

    def _hold(self, key: str) -> Outcome:
        if len(self.held) < _MOST_HELD:
            self.held.append(key)
        return Key.TAKEN

    def _arrive(self, place: str) -> Outcome:
        return self.release() if self.held and self.held_for == place else Key.TAKEN

    def press(self, key: str) -> Outcome:
        if self.stopped:
            return self._hold(key)
        self.complaint = ""
        try:
            return self._press(key)
        except Refusal as refusal:
            self.refused(refusal.message)
            return Key.TAKEN

    def _press(self, key: str) -> Outcome:
        deal = self.table.deal
        if key in (":", "：") and not self._is_naming():
            return Key.LISTS_COMMANDS
        if key in ("escape", "enter"):
            self._strays = 0
        if key == "escape":
            if self.held:
                self.held = []
            elif self.spare != EntryLine():
                self.spare = EntryLine()
            else:
                self.go_to(self.player)
        elif move := _MOVES.get(key.removeprefix("shift+")):
            other = deal.seats[(deal.seats.index(self.player) + move) % len(deal.seats)]
            if key.startswith("shift+"):
                self.table.swap(self.player, other)
            self.go_to(other)
        elif isinstance(deal.stage, Entering):
            return self._enter() if key == "enter" else self._edit(key)
        elif isinstance(deal.stage, Ready) and isinstance(self.spare, EntryLine):
            return self._preview_key(self.spare, key)
        else:
            return self._pick(key) if isinstance(deal.stage, Picking) else self._answer(key)
        return Key.TAKEN

    def _is_naming(self) -> bool:
        entering = isinstance(self.table.deal.stage, Entering)
        text = self.line.text if entering else self.spare.text if isinstance(self.spare, EntryLine) else ""
        return typed_words.takes_colon(text, self.table.deal.seats)

    def _edit(self, key: str) -> Outcome:
        line = self.line
        if key == "ctrl+u" and not line.text:
            self.table.discard(self.player)
        edited = typed_words.with_key(line, key)
        if edited is None:
            return Key.NOT_MINE
        self.table.write(self.player, edited.text)
        self.cursor = edited.cursor
        return Key.TAKEN

    def _command_in(self, text: str) -> Command | None:
        """The Thai layout's colon is a letter, so only the word after it can tell."""
        typed = us_keys(text.strip())
        word = typed[1:].partition(" ")[0]
        return Command(word + text.strip()[len(word) + 1 :]) if typed[:1] == ":" and word in self.commands else None

    def _enter(self) -> Outcome:
        text, deal = self.line.text, self.table.deal
        hour, after = typed_words.split_hour(text)
        if command := self._command_in(after):
            self.table.write(self.player, hour)
            return command
        line = typed_lines.read_line(text, deal.seats)
        if not isinstance(line, HandLine) or line.player:
            self.table.write(self.player, "")
        if isinstance(line, HandLine) and (begun := typed_words.awaiting_rows(line, self.table.deal)) is not None:
            self.table.write(line.player or self.player, begun)
            self._move(line.player or self.player)
            return Key.TAKEN
        if isinstance(line, NoteLine):
            return Command(f"note {line.text}")
        if line and typed_lines.is_banking(line.text, deal):
            self.table.write(self.player, "")
            self.table.bank(deal.banking.as_typed({line.player or self.player: line.text}, self.table.number))
            return Key.TAKEN
        if line and line.text:
            return self.submit({line.player or self.player: line.text})
        return self.submit({self.player: ""}) if deal.has_escape or (deal.hidden and not deal.waiting) else Key.TAKEN

    def submit(self, hands: Mapping[str, str]) -> Outcome:
        """Then on to the first error, the next seat that is waiting, a question or the preview."""
        self.table.submit(hands)
        deal, last = self.table.deal, list(hands)[-1]
        at_fault = next((problem.player for problem in deal.problems if problem.player), last)
        after = deal.seats[deal.seats.index(at_fault) + 1 :] + deal.seats[: deal.seats.index(at_fault)]
        following = self._next_to_type(after)
        if deal.problems or isinstance(deal.stage, Asking | Picking):
            self._move(at_fault)
            self._stop(following or Place.PREVIEW)
            return Key.TAKEN
        self._move(following or last)
        return self._arrive(following or Place.PREVIEW)

    def paste(self, text: str) -> None:
        """Text for the seats. It presses no key, so it neither answers nor books."""
        deal = self.table.deal
        try:
            if len(text) > typed_lines.MAX_PASTE:
                raise Refusal(msg("that is too long to be a deal, so nothing was pasted"))
            if not isinstance(deal.stage, Entering):
                raise Refusal(msg("nothing was pasted: book this deal first, or ↑↓ to the hand that it changes"))
            if not any(mark in text for mark in "\r\n:："):
                line = self.line.inserted(text.replace("\t", " "))
                self.table.write(self.player, line.text)
                self.cursor = line.cursor
                return
            hands, notes = typed_lines.read_paste(text, deal, self.player)
        except Refusal as refusal:
            self.refused(refusal.message)
            return
        for note in notes:
            self.table.note(note)
        if hands:
            held, self.held = self.held, []  # they wait for a key
            self.submit(hands)
            self.held = held

    def _answer(self, key: str) -> Outcome:
        answer = tidy(key)
        if answer in ("y", "n"):
            stage = self.table.deal.stage
            if isinstance(stage, Asking):
                return self._answer_question(stage, answer == "y")
            assert isinstance(self.spare, Doubt)
            return self._answer_doubt(self.spare, answer == "y")
        return self._no_answer(key, msg("answer the question first, with y or n"))

    def _pick(self, key: str) -> Outcome:
        """Digits and suits are in hands too, so they do not answer in the midst of one that is typed unseen."""
        pick = self.table.deal.pick
        value = pick.value_of(key) if pick and self._strays < 2 else None
        if value is not None:
            self._strays = 0
            self.table.pick(value)
            return self._after_answer()
        self._strays += len(key) == 1
        if not pick:
            return self._no_answer(key, msg("a phone has yet to answer; :show asks here instead"))
        if self._strays > 1:
            return self._no_answer(key, msg("a question is waiting; press Enter or Esc, and then answer it"))
        keys = joined((option.key for option in pick.options), OR)
        return self._no_answer(key, msg("answer the question first, with {keys}", keys=keys))

    def _no_answer(self, key: str, complaint: str) -> Outcome:
        if key == "enter":
            return self._hold(key) if len(self.held) > 1 else Key.TAKEN
        if len(key) > 1:
            return Key.NOT_MINE
        # It stops again, so that a y or an n further on in the same burst is no answer.
        self.complaint = complaint
        self._stop(Place.SECOND_SEAT if isinstance(self.spare, Doubt) else Place.PREVIEW)
        return self._hold(key)

    def _answer_question(self, stage: Asking, yes: bool) -> Outcome:
        player, row, _ = stage.questions[0]
        if not yes:
            self.go_to(player)
            self.cursor = row_end(self.line.text, row)
            return Key.TAKEN
        self.table.confirm()
        return self._after_answer()

    def _after_answer(self) -> Outcome:
        if isinstance(self.table.deal.stage, Ready):
            return self._arrive(Place.PREVIEW)
        self._stop(Place.PREVIEW)
        return Key.TAKEN

    def _answer_doubt(self, doubt: Doubt, corrects: bool) -> Outcome:
        if not corrects:
            return self._book_and_go_on(doubt.line)
        if self.held_for == Place.SECOND_SEAT:  # they were typed after a correction, so they are for this preview
            self.held_for = Place.PREVIEW
        return self.submit({doubt.player: doubt.line.text})

    def _preview_key(self, spare: EntryLine, key: str) -> Outcome:
        if key == "enter":
            return self._enter_at_preview(spare.text)
        if (edited := spare.edited(key)) is None:
            return Key.NOT_MINE
        if len(key) > 1 and not spare.text:  # Backspace and the like go back to the hand
            self.go_to(self.player)
            return self._edit(key)
        self.spare = edited
        return Key.TAKEN

    def _enter_at_preview(self, text: str) -> Outcome:
        deal = self.table.deal
        hour, after = typed_words.split_hour(text)
        if command := self._command_in(after):
            self.spare = EntryLine(hour, len(hour))
            return command
        if ":" not in text and tidy(text)[:1] in ("y", "n") and not is_whole(text):
            text = text[1:]  # the answer to a question that never came
        line = typed_lines.read_line(text, deal.seats)
        if isinstance(line, NoteLine):
            self.table.note(line.text)
        elif line is None and not text.strip():
            self.table.book()
            return self._arrive(Place.NEXT_DEAL)
        elif line and line.player and deal.has_escape:  # the other lines of a deal with an escape
            return self.submit({line.player: line.text})
        elif line and leavers(deal):  # a phone's escape came while the scorer was looking at the cards
            return self.submit({self.player: line.text})
        elif line and not is_whole(line.text):
            raise Refusal(msg("that is not a whole hand; mend it, or press Esc and then Enter to book this deal"))
        elif line and (player := typed_lines.nearest_hand(line.text, deal)):
            self.spare = Doubt(line, player)
            self._stop(Place.SECOND_SEAT)
            return Key.TAKEN
        elif line:
            return self._book_and_go_on(line)
        self.spare = EntryLine()
        return Key.TAKEN

    def _book_and_go_on(self, line: HandLine) -> Outcome:
        """The Enter that books was forgotten, so this hand is the next deal's first."""
        self.table.book()
        seats = self.table.deal.seats
        player = line.player if line.player and line.player in seats else self.player
        if self.held_for == Place.SECOND_SEAT:
            self.held_for = next((name for name in self.table.deal.waiting if name != player), Place.PREVIEW)
        return self.submit({player: line.text})
