"""The key gate: each key is handled in full, screens opened and deals booked, before the next is looked at.

Textual's widgets each have their own queue. Without this, letters overtake Enter and changes of screen,
and a fast typist's hands land in the wrong seat.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import Any

from textual import events
from textual.app import App
from textual.message import Message
from textual.message_pump import MessagePump
from textual.timer import Timer
from textual.widgets import Input

from club.domain.players.names import printable
from engine.notation.keyboards import tidy

Typed = events.Key | events.Paste

_QUIET = 0.03  # seconds without a key before an error or question is shown, so that it follows the burst
DOUBLED = 0.55  # seconds in which an Enter is no answer to a new screen; a held key starts to repeat at 0.5
_LONGEST_DRAIN = 5.0  # seconds, in case a widget closes before it answers
_LONGEST_FIELD = 1000  # characters
_ALIASES = {"ctrl+j": "enter", "ctrl+m": "enter", "ctrl+h": "backspace"}  # Enter is ctrl+j before the first paint
_NAMES = {" ": "space", "/": "slash", ":": "colon", "!": "exclamation_mark", "+": "plus"}  # signs with bindings


def key_of(event: events.Key) -> str:
    """Returns the key as one character, or as a name such as `enter`."""
    character = event.character or ""
    if len(character) == 1 and character >= " " and character != "\x7f" and not event.key.startswith("alt+"):
        return character
    return _ALIASES.get(event.key, event.key)


def event_of(key: str) -> events.Key:
    """Makes the event for a key that is written as `key_of` returns it."""
    return events.Key(_NAMES.get(key, key), key if len(key) == 1 else None)


def _now() -> float:
    """Reads the clock with which Textual stamps keys."""
    return Message().time


class TakesKeys:
    """A widget or screen that the gate offers each key to first."""

    def take(self, event: Typed) -> bool:
        """Handles the key or paste and returns True, or returns False to pass it on."""
        return False


class KeyGate:
    """The queue of typed keys, which knows when each was typed and so what its typist could have seen."""

    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._queue: deque[Typed] = deque()
        self._arrived = asyncio.Event()
        self._key_time = 0.0  # when the key in hand was typed
        self._shown_at = 0.0
        self._outdated_at = 0.0
        self._doubled_until = 0.0
        self._show: Callable[[], None] | None = None
        self._quiet: Timer | None = None
        self._holds = 0
        self._turn = asyncio.Lock()
        self.last_key = time.monotonic()

    @property
    def is_idle(self) -> bool:
        """Whether every key has been handled, and nothing is waiting to be shown or done."""
        return not (self._arrived.is_set() or self._show or self.is_held)

    @property
    def is_held(self) -> bool:
        """Whether keys are waiting for work that was given to `hold_for`."""
        return self._holds > 0

    @property
    def is_stopping(self) -> bool:
        """Whether something that was given to `stop` has yet to be shown."""
        return self._show is not None

    @property
    def key_is_early(self) -> bool:
        """Whether the key in hand was typed before the last stop could be seen."""
        return self._key_time < self._shown_at

    @property
    def key_is_doubled(self) -> bool:
        """Whether the key in hand is an Enter that came too soon to be meant, and so must book and record nothing.

        That is one just after a key that closed a dialog, or just after another Enter that changed the screen.
        """
        return self._key_time < self._doubled_until

    def expect_doubled_enter(self) -> None:
        """Counts any Enter in the next `DOUBLED` seconds as doubled, unless another key comes first."""
        self._doubled_until = _now() + DOUBLED

    @property
    def key_is_outdated(self) -> bool:
        """Whether the key in hand was typed before the screen last changed by itself."""
        return self._key_time < self._outdated_at

    def outdate_keys(self) -> None:
        """Marks the keys typed until now as outdated, since the screen that they were meant for has changed."""
        self._outdated_at = _now()

    def put(self, event: Typed) -> None:
        """Adds a key or paste to the end of the queue."""
        self._queue.append(event)
        self.last_key = time.monotonic()
        self._arrived.set()

    def put_first(self, typed: Iterable[Typed]) -> None:
        """Puts keys ahead of any that are waiting. They count as typed when the key in hand was."""
        for event in reversed(list(typed)):
            event.time = self._key_time
            self._queue.appendleft(event)
        self._arrived.set()

    def hold_for(self, work: Callable[[], Awaitable[None]]) -> None:
        """Starts work after any that was asked for before it, and holds the keys until it is done."""

        async def in_turn() -> None:
            async with self._turn:
                try:
                    await work()
                finally:
                    self._holds -= 1

        self._holds += 1
        self._app.run_worker(in_turn(), group="job")

    async def let_go(self) -> None:
        """Returns once nothing holds the keys."""
        while self.is_held:
            await asyncio.sleep(0)  # a worker that was just made has yet to ask for its turn
            async with self._turn:
                pass

    def stop(self, show: Callable[[], None]) -> None:
        """Calls `show` once the keys have paused, for an error or a question. Keys typed until then are early."""
        self._show = show
        self._shown_at = math.inf
        self._arrived.set()

    def _show_stop(self) -> None:
        if self._show and not self._arrived.is_set():
            show = self._show
            self._show = None
            self._shown_at = _now()
            show()

    async def run(self) -> None:
        """Handles keys as they arrive, for as long as the app runs."""
        await self._settle()
        while await self._arrived.wait():
            while self._queue:
                await self._handle(self._queue.popleft())
            self._arrived.clear()
            if self._quiet:
                self._quiet.stop()
            self._quiet = self._app.set_timer(_QUIET, self._show_stop) if self._show else None

    async def _handle(self, event: Typed) -> None:
        is_enter = isinstance(event, events.Key) and key_of(event) == "enter"
        self._key_time = event.time
        before = self._app.screen_stack
        if not is_enter:
            self._doubled_until = 0.0
        await self._deliver(event)
        after = self._app.screen_stack
        if len(after) < len(before) or (is_enter and (after != before or self.key_is_doubled)):  # it may be held down
            self.expect_doubled_enter()

    async def _deliver(self, event: Typed) -> None:
        app = self._app
        if not app.app_focus or not app.screen.is_mounted or self.is_held:
            app.app_focus = True
            await self._settle()
        screen = app.screen
        key = key_of(event) if isinstance(event, events.Key) else None
        if key != "ctrl+q" and any(isinstance(node, TakesKeys) and node.take(event) for node in (screen, app.focused)):
            if app.screen is not screen or screen.message_queue_size:
                await self._settle()
        elif isinstance(field := app.focused, Input) and (key is None or len(key) == 1):
            text = " ".join(event.text.split()) if isinstance(event, events.Paste) else key or ""
            room = max(_LONGEST_FIELD - len(field.value), 0)
            field.replace(printable(text[:room]), *field.selection)
        elif key:
            await self._settle()
            # A letter that is a command works with Caps Lock, and on a Thai layout.
            await App.on_event(app, event_of(tidy(key) if len(key) == 1 else key))
            await self._settle()

    async def _settle(self) -> None:
        """Waits until all that the last key began is done, which is when screen and focus hold for two laps."""
        app, laps = self._app, 0
        while laps < 2 and app.screen_stack:
            screen, focused = app.screen, app.focused
            for node in (focused or screen).ancestors_with_self:
                await _drain(node)
            # The palette searches in a worker, and Enter must find its results.
            while any(worker.node is screen and worker.group != "job" for worker in app.workers if worker.is_running):
                await asyncio.sleep(0.002)
            is_still = not self.is_held and app.screen_stack and (app.screen, app.focused) == (screen, focused)
            laps = laps + 1 if is_still else 0
            await self.let_go()


async def _drain(node: MessagePump) -> None:
    """Waits until a widget has handled the messages that it has now."""
    drained = asyncio.Event()
    if node.call_later(drained.set):
        with suppress(TimeoutError):
            async with asyncio.timeout(_LONGEST_DRAIN):
                await drained.wait()
