"""The deal entry. It hands keys to the table's keyboard at once, and draws the deal in hand."""

from collections.abc import Callable, Iterable

from textual import events, getters
from textual.geometry import Offset

from club.domain.sessions.session import BookedDeal
from club.evening.keyboard.keyboard import Keyboard
from club.evening.keyboard.outcomes import Command, Key, Outcome, Replay
from club.evening.table.deal_in_hand import DealInHand, Ready
from club.tui.app import ClubApp
from club.tui.keys.gate import TakesKeys, Typed, event_of, key_of
from club.tui.screens.table.seat_lines import Room, booked_lines, current_seat, padded, seat_lines
from club.tui.screens.table.status_lines import status_lines
from club.tui.widgets.drawn import Drawn
from club.tui.widgets.report import content
from club.views.text import BLANK, Line, Span, cells, fit, line, soft
from engine import Result
from engine.transfers import Event, Feat
from engine.wording.hands import card_name, signed
from engine.wording.messages import joined, msg, plural

_CELEBRATION = 3.0  # seconds, or until a key
_KILL = (
    "██  ██  ██  ██      ██    ",
    "██ ██   ██  ██      ██    ",
    "████    ██  ██      ██    ",
    "██ ██   ██  ██      ██    ",
    "██  ██  ██  ██████  ██████",
)


class DealEntry(Drawn, TakesKeys, can_focus=True):
    """The panel in which a deal is typed. `obey` runs a `:command` that is typed there."""

    app = getters.app(ClubApp)

    def __init__(self, keyboard: Keyboard, obey: Callable[[str], object]) -> None:
        super().__init__(classes="panel")
        self.keyboard, self.obey = keyboard, obey
        self.room = Room(76, "small", 2)
        self.most_lines = 18
        self._seat_at: list[str] = []  # the player of each line, for clicks
        self._killed: BookedDeal | None = None
        self._unseen: Result | None = None  # the last deal, if it was booked with no preview
        self._title: Line = BLANK
        self._is_draw_due = False
        keyboard.table.listen(self.redraw)

    def take(self, event: Typed) -> bool:
        if self.app.gate.key_is_doubled:
            return True
        keyboard = self.keyboard
        self._killed = None
        self._unseen = None
        if not self.app.gate.key_is_early:
            keyboard.seen()
        if isinstance(event, events.Paste):
            return self.act(lambda: keyboard.paste(event.text))
        return self.act(lambda: keyboard.press(key_of(event)))

    def act(self, step: Callable[[], Outcome | None]) -> bool:
        """Runs a step of the keyboard, acts on its outcome and redraws. Returns whether the keyboard used the key."""
        was_stopped = self.keyboard.stopped
        match outcome := step():
            case Key.LISTS_COMMANDS:
                self.app.action_command_palette()
            case Command(text):
                self.screen.call_later(self.obey, text)
            case Replay(keys):
                self.app.gate.put_first(map(event_of, keys))
        if self.keyboard.stopped and not was_stopped:
            self.app.gate.stop(self.redraw)
        self.redraw()
        return outcome is not Key.NOT_MINE

    def celebrate(self, booked: BookedDeal) -> None:
        """Shows a deal that was just booked, if nobody saw its preview, and a banner if it had a kill."""
        self._unseen = self.keyboard.table.unseen
        if booked.deal and _killer(booked.deal.events):
            self._killed = booked
            self.set_timer(_CELEBRATION, self._end_celebration)
            self.redraw()

    def _end_celebration(self) -> None:
        self._killed = None
        self.redraw()

    def fit_into(self, room: Room, most_lines: int) -> None:
        """Draws the deal for that room, unless it is drawn so already."""
        if not self.lines or (room, most_lines) != (self.room, self.most_lines):
            self.room, self.most_lines = room, most_lines
            self.draw()

    def redraw(self) -> None:
        """Asks for one `draw`, after the keys that are already waiting."""
        if not self._is_draw_due:
            self._is_draw_due = self.call_later(self.draw)

    def draw(self) -> None:
        """Saves the draft and draws the deal now, unless the gate is waiting for typing to pause."""
        self._is_draw_due = False
        if self.app.gate.is_stopping:
            return
        keyboard, deal = self.keyboard, self.keyboard.table.deal
        keyboard.save()
        seats = [(name, row) for name in deal.seats for row in seat_lines(keyboard, name, self.room)]
        status = status_lines(keyboard, self.room)
        if (excess := len(seats) + len(status) - self.most_lines) > 0:  # keep the current seat in sight
            first = min(excess, next((y for y, (name, _) in enumerate(seats) if name == current_seat(keyboard)), 0))
            seats = seats[first : len(seats) - excess + first]
        self._seat_at = [name for name, _ in seats]
        body = [row for _, row in seats]
        killed = self._killed if deal.is_empty else None
        self._unseen = self._unseen if deal.is_empty and keyboard.table.unseen else None
        self._show_title()
        if self._unseen:
            body = booked_lines(self._unseen, self.room)[: self.most_lines - 1]
            self._seat_at = []
            status = [line(soft(msg("Deal {n} starts with any key, or a phone's hand", n=keyboard.table.number)))]
        if killed:
            body = _kill_banner(killed, self.room.width, len(body))
        kills = isinstance(deal.stage, Ready) and bool(_killer(deal.stage.result.events))
        self.set_class(bool(killed) or kills, "-kill")
        if len(body) + len(status) != len(self.lines):
            self.styles.height = len(body) + len(status) + 2
        self.show([*body, *status])
        self._place_cursor()

    def _show_title(self) -> None:
        table = self.keyboard.table
        title = line(msg("Deal {n}", n=table.number - 1 if self._unseen else table.number))
        if not self._unseen:
            if bench := table.session.seating.bench:
                title += line(soft(msg(" · sitting out: {names} · ^R rotates", names=joined(bench))))
            title += line(*(line(soft(" · "), note) for note in _rules_notes(table.deal)))
        if title != self._title:  # setting it repaints the whole frame
            self._title = title
            self.border_title = content(title, self.app.theme)

    def _place_cursor(self) -> None:
        """Puts the terminal's cursor at the entry line's, since an input method opens its window there."""
        for y, row in enumerate(self.lines):
            for at, span in enumerate(row):
                if span.style.endswith("cursor") and self.screen.is_active:
                    self.app.cursor_position = self.content_region.offset + Offset(cells(row[:at]), y)

    def on_click(self, event: events.Click) -> None:
        """Presses the key that is drawn there, or else goes to that seat."""
        if not (at := event.get_content_offset(self)) or at.y >= len(self.lines):
            return
        row = self.lines[at.y]
        if key := next((span.key for x, span in enumerate(row) if cells(row[: x + 1]) > at.x), ""):
            if event.chain == 1:  # the first click may have put another key there
                self.app.gate.put(event_of(key))
        elif at.y < len(self._seat_at) and self._seat_at[at.y] in self.keyboard.table.deal.seats:
            self.act(lambda: self.keyboard.go_to(self._seat_at[at.y]))


def _rules_notes(deal: DealInHand) -> list[Span]:
    """Returns the title's reminders of the horse and the banker."""
    notes = []
    if card := deal.rules.horse_card:
        notes.append(soft(msg("horse {card}", card=card_name(card))))
    if deal.rules.banker.enabled:
        banking = deal.banking_in_force
        if banking.banker not in deal.seats:
            notes.append(Span(msg("^B chooses the banker"), "warning"))
        elif banking.every:
            notes.append(
                soft(plural("^B the bank moves on each deal", "^B the bank moves on every {n} deals", banking.every))
            )
        else:
            notes.append(soft(msg("^B banker and bets")))
    return notes


def _killer(happened: Iterable[Event]) -> str:
    """Returns the player who killed in a deal, or an empty string."""
    return next((event.player for event in happened if event.feat is Feat.KILL), "")


def _kill_banner(booked: BookedDeal, width: int, height: int) -> list[Line]:
    killer = _killer(booked.deal.events if booked.deal else ())
    caption = line(Span(msg(" ★ 通杀 ★  {name} {water} ", name=killer, water=signed(booked.water[killer])), "kill"))
    rows = [*(line(Span(row, "accent")) for row in _KILL), BLANK, caption][-height:]
    above = padded([], (height - len(rows)) // 2)
    return padded([*above, *(fit(row, width, "^") for row in rows)], height)
