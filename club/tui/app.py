"""The Textual app: a stack of pages on one canvas, and one queue through which every key passes.

Textual's own inputs apply letters at once but Enter later, so a fast typist's hands land in the wrong
seat. Here a key is handled in full, pages opened and deals booked, before the next is looked at.
"""

import asyncio
import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from textual import events
from textual.app import App, ComposeResult
from textual.timer import Timer

from club.formats.log import log_failure
from club.ledger.store import Ledger
from club.tui.canvas import Canvas
from club.tui.palette import first_look, next_look
from club.tui.terminal import keys_of
from engine import Refusal

if TYPE_CHECKING:
    from club.tui.page import Page

_QUIET = 0.03  # seconds without a key before an error or question is painted, so that it follows the burst
_POLL = 1.0


class ClubApp(App[None], inherit_bindings=False):
    TITLE = "club"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, ledger: Ledger, first_page: Callable[["ClubApp"], "Page"]) -> None:
        self.look = first_look()
        super().__init__(ansi_color=self.look == "plain" or None)
        self.ledger, self.canvas = ledger, Canvas()
        self.failure: BaseException | None = None
        self._keys: deque[str] = deque()
        self._key_time = 0.0
        self._due: set[Callable[[], None]] = set()
        self._pause: Timer | None = None
        self.pages: list[Page] = []
        self.go_home(first_page(self))

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self.set_interval(_POLL, self._poll)
        if sys.platform != "win32" and not self.is_headless:
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTERM, self.exit)
            # The terminal is gone, so there is nothing to tidy. The draft is already on disk.
            loop.add_signal_handler(signal.SIGHUP, os._exit, 128 + signal.SIGHUP)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste):
            self._feed(keys_of(event), event.time)
        else:
            await super().on_event(event)

    def on_canvas_pressed(self, event: Canvas.Pressed) -> None:
        self._feed([event.key], event.time)

    def on_canvas_resized(self) -> None:
        self.redraw()

    def _feed(self, keys: Iterable[str], time: float) -> None:
        self._keys += keys
        self._key_time = time
        while self._keys:
            if (key := self._keys.popleft()) == "ctrl+q":
                self._keys.clear()
                self.exit()
            else:
                self.attempt(lambda: self.pages[-1].press(key))
        if self._pause:
            self._pause.reset()
        self.redraw()

    def attempt(self, action: Callable[[], object]) -> None:
        """A refusal is shown on the page, and the app goes on."""
        try:
            action()
        except Refusal as refusal:
            if refusal.__cause__:
                log_failure(refusal)
            self.pages[-1].refuse(str(refusal))

    def type_next(self, keys: Iterable[str]) -> None:
        """Ahead of any that are waiting."""
        self._keys.extendleft(reversed(list(keys)))

    def stop(self) -> None:
        """Something must be seen before typing goes on. Until it is painted, `key_is_early` holds."""
        self._pause = self._pause or self.set_timer(_QUIET, self._unpause)

    @property
    def key_is_early(self) -> bool:
        painted = self.canvas.painted_at
        return bool(self._pause) or painted is None or self._key_time < painted

    @property
    def is_behind(self) -> bool:
        """Whether the screen has yet to show the last key."""
        return bool(self._pause or self._due or not self.canvas.lines) or self.canvas.painted_at is None

    def _unpause(self) -> None:
        self._pause = None
        self._draw()
        self.canvas.painted_at = None
        self.canvas.refresh()

    def redraw(self) -> None:
        self.call_once(self._draw)

    def call_once(self, job: Callable[[], None]) -> None:
        """After the keys that are already waiting, however often it is asked for."""

        def run() -> None:
            self._due.discard(job)
            job()

        if job not in self._due:
            self._due.add(job)
            self.call_later(run)

    def on_unmount(self) -> None:
        for job in self._due - {self._draw}:
            job()

    def _draw(self) -> None:
        width, height = self.canvas.size
        if width and not self._pause:
            self.canvas.show(self.pages[-1].screen(max(width, 40), max(height, 10)), self.look)

    def _poll(self) -> None:
        self.attempt(self.pages[-1].poll)
        self.redraw()

    def open(self, page: "Page") -> None:
        self.pages.append(page)

    def close(self) -> None:
        if len(self.pages) > 1:
            self.pages.pop()
            self.pages[-1].resume()

    def go_home(self, page: "Page") -> None:
        self.pages = [page]

    def switch_look(self) -> None:
        self.look = next_look(self.look)

    def _fatal_error(self) -> None:
        """Textual would print a traceback with locals, and exit 0."""
        self.failure = self._exception
        self._close_messages_no_wait()

    def panic(self, *renderables: object) -> None:
        self._exception = self._exception or RuntimeError("the terminal failed")
        self._fatal_error()
