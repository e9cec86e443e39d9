"""The Textual app: its screens by name, its themes, and the gate through which every key passes."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from textual import events
from textual.actions import ActionParseResult
from textual.app import App
from textual.dom import DOMNode
from textual.driver import Driver
from textual.message import Message
from textual.screen import ModalScreen, Screen
from textual.worker import WorkerFailed

from club.disk.choices import save_choice
from club.disk.log import log_failure
from club.disk.pictures import remove_pictures
from club.domain.progress import Progress
from club.evening.table.live import LiveTable
from club.language import use
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from club.tui import garbage
from club.tui.alarm import Alarm
from club.tui.keys.gate import KeyGate
from club.tui.keys.terminal import keys_driver
from club.tui.phone_server import PhoneServer
from club.tui.routes import SCREENS
from club.tui.theme import DARK, LIGHT, PLAIN, first_theme, next_theme
from engine import Refusal
from engine.wording.messages import msg

_TURN = 0.001  # seconds; after each read or write, the screen waits this long for a busy thread
_LOCK_WAIT = 3.0  # seconds that the screen may stand still for another writer


class Notice(Message, bubble=False):
    """A line for a screen to show."""

    def __init__(self, text: str, style: str = "gain") -> None:
        super().__init__()
        self.text, self.style = text, style


class Refused(Message, bubble=False):
    def __init__(self, why: str) -> None:
        super().__init__()
        self.why = why


class ClubApp(App[None]):
    TITLE = "club"
    CSS_PATH = "club.tcss"

    def __init__(
        self, ledger: Ledger, new_server: Callable[[], PhoneServer], wants_phones: bool = False, greeting: str = ""
    ) -> None:
        theme = first_theme()
        super().__init__(ansi_color=theme is PLAIN or None)
        for known in (DARK, LIGHT, PLAIN):
            self.register_theme(known)
        self.set_reactive(App.theme, theme.name)
        self.stylesheet.set_variables(self.get_css_variables())
        self.animation_level = "none"
        self.ledger, self.gate, self._greeting = ledger, KeyGate(self), greeting
        self._new_server, self.wants_phones = new_server, wants_phones
        self._server: PhoneServer | None = None
        self.alarm = Alarm(self)
        self.failure: BaseException | None = None
        self.failed_backup: Refusal | None = None  # told again on leaving, since keys typed ahead wipe a notice

    def get_driver_class(self) -> type[Driver]:
        return keys_driver()

    def on_mount(self) -> None:
        self.call_later(self._begin)  # Textual throws away what is painted while the app mounts

    def _begin(self) -> None:
        remove_pictures()  # a crash may have left one
        match sessions.listing(self.ledger, only_open=True):
            case []:
                self.open("start")
            case [only]:
                self.open("table", only.id)
            case _:
                self.open("sessions", choosing=True)
        if self._greeting:
            self.say(self._greeting, "accent")
        self.run_worker(self.gate.run())
        if self.is_headless:  # the process is not its own
            return
        self.set_timer(garbage.START, garbage.collect_in_small_steps)
        self.set_interval(garbage.LULL, lambda: garbage.collect_in_a_lull(self, self.gate.last_key))
        if sys.platform != "win32":
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTERM, lambda: self.run_worker(self._terminate()))
            loop.add_signal_handler(signal.SIGHUP, lambda: self.run_worker(self._hang_up()))

    async def _terminate(self) -> None:
        await self.gate.let_go()  # a backup may be waiting its turn
        self.exit()

    async def _hang_up(self) -> None:
        """The terminal is gone, so there is nothing to tidy. The draft is on disk, but a backup may be under way."""
        await self.gate.let_go()
        remove_pictures()
        os._exit(128 + signal.SIGHUP)

    async def on_unmount(self) -> None:
        remove_pictures()
        if self._server:
            await self._server.stop()

    def phone_server(self) -> PhoneServer:
        """Nothing of it is loaded until this is called."""
        self._server = self._server or self._new_server()
        self._server.on_trouble = self.alarm.show
        return self._server

    def served_table(self, session_id: str) -> LiveTable | None:
        """A table outlives its screen while phones are at it."""
        phones = self._server.phones_of(session_id) if self._server else None
        return phones.table if phones else None

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.alarm.clear_if_seen()
            self.gate.put(event)
        elif not (isinstance(event, events.MouseDown | events.MouseUp) and self._is_deaf_to(event)):
            await super().on_event(event)

    def _is_deaf_to(self, click: events.MouseEvent) -> bool:
        """A click cannot wait as keys do, since it is aimed at what is shown now. A drag may still end."""
        return self.gate.is_held and not click.is_forwarded and not self.mouse_captured

    def open(self, name: str, *args: object, **options: object) -> None:
        self.push_screen(_screen(name, *args, **options))

    def go_home(self, name: str, *args: object) -> None:
        """In place of every screen that is open."""
        home = _screen(name, *args)
        while len(self.screen_stack) > 2:
            self.pop_screen()
        self.switch_screen(home)

    def say(self, text: str, style: str = "gain") -> None:
        self.screen.post_message(Notice(text, style))

    def refuse(self, refusal: Refusal) -> None:
        """It is shown on the screen, and the app goes on."""
        if refusal.__cause__:
            log_failure(refusal)
        self.screen.post_message(Refused(refusal.message))

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except Refusal as refusal:
            self.refuse(refusal)
            return True

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, ModalScreen):
            self.open("palette")

    def action_help_quit(self) -> None:
        self.say(msg("Ctrl+Q or :quit leaves; nothing typed is lost."), "soft")

    def back_up(self, progress: Progress) -> None:
        """As a job's work."""
        try:
            sessions.back_up(self.ledger)
        except Refusal as refusal:
            self.failed_backup = refusal
            raise
        self.failed_backup = None

    def speak(self, language: str) -> None:
        """Screens that are open keep the old one, so the caller opens its own again."""
        use(language)
        save_choice("language", language)

    def switch_theme(self) -> None:
        self.theme = next_theme(self.theme)

    def _fatal_error(self) -> None:
        """Textual would print a traceback with locals, and exit 0."""
        self.failure = self._exception.error if isinstance(self._exception, WorkerFailed) else self._exception
        self._close_messages_no_wait()

    def panic(self, *renderables: object) -> None:
        self._exception = self._exception or RuntimeError("the terminal failed")
        self._fatal_error()


def _screen(name: str, *args: object, **options: object) -> Screen[Any]:
    """Each loads when it is first opened, which keeps start-up short."""
    module, _, maker = SCREENS[name].rpartition(".")
    screen: Screen[Any] = getattr(import_module(f"club.tui.{module}"), maker)(*args, **options)
    return screen


def run(ledger: Ledger, new_server: Callable[[], PhoneServer], phones: bool, demo: bool = False) -> None:
    ledger.wait = _LOCK_WAIT
    greeting = msg("A throwaway ledger of generated nights. Type a deal, or try F3, F7 and F10.")
    app = ClubApp(ledger, new_server, phones, greeting if demo else "")
    sys.setswitchinterval(_TURN)
    # Windows' default loop would stop listening for phones when one accept fails.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        app.run(loop=runner.get_loop())
    if failure := app.failure or app.failed_backup:
        raise failure
