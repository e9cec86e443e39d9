"""The Textual app: its evening, its themes, and the gate through which every key passes."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable, Mapping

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
from club.evening.evening import Evening
from club.language import use
from club.tui.alarm import Alarm
from club.tui.keys.gate import KeyGate
from club.tui.keys.terminal import keys_driver
from club.tui.navigation import Navigation
from club.tui.phone_server import PhoneServer
from club.tui.theme import DARK, LIGHT, PLAIN, first_theme, next_theme
from engine import Refusal
from engine.wording.messages import msg


class Notice(Message, bubble=False):
    """A line for a screen to show."""

    def __init__(self, text: str, style: str = "gain") -> None:
        super().__init__()
        self.text, self.style = text, style


class Refused(Message, bubble=False):
    """Tells a screen why something was not done."""

    def __init__(self, why: str) -> None:
        super().__init__()
        self.why = why


class ClubApp(App[None]):
    """The app that every screen reaches as `self.app`, for the `evening`, the key `gate`, and `go` to open another."""

    TITLE = "club"
    CSS_PATH = "club.tcss"

    def __init__(
        self,
        evening: Evening,
        navigation: Callable[["ClubApp"], Navigation],
        new_server: Callable[[Evening], PhoneServer],
        wants_phones: bool,
        greeting: str,
    ) -> None:
        theme = first_theme()
        super().__init__(ansi_color=theme is PLAIN or None)
        for known in (DARK, LIGHT, PLAIN):
            self.register_theme(known)
        # Setting `self.theme` would read the stylesheet twice, once for Textual's own theme.
        self.set_reactive(App.theme, theme.name)
        self.stylesheet.set_variables(self.get_css_variables())
        self.animation_level = "none"
        self.evening = evening
        self.ledger = evening.ledger
        self.go = navigation(self)
        self.gate = KeyGate(self)
        self._greeting = greeting
        self._new_server, self.wants_phones = new_server, wants_phones
        self._server: PhoneServer | None = None
        self.alarm = Alarm(self)
        self.failure: BaseException | None = None
        self.failed_backup: Refusal | None = None  # told again on leaving, since keys typed ahead wipe a notice

    def get_driver_class(self) -> type[Driver]:
        return keys_driver()

    def on_mount(self) -> None:
        self.call_later(self._open_first_screen)  # Textual throws away what is painted while the app mounts

    def _open_first_screen(self) -> None:
        remove_pictures()  # a crash may have left one
        self.evening.remove_old_pictures()
        self.go_to_open_table()
        if self._greeting:
            self.say(self._greeting, "accent")
        self.run_worker(self.gate.run())
        if sys.platform != "win32" and not self.is_headless:  # a headless app is a guest in its process
            loop = asyncio.get_running_loop()
            loop.add_signal_handler(signal.SIGTERM, lambda: self.run_worker(self._terminate()))
            loop.add_signal_handler(signal.SIGHUP, lambda: self.run_worker(self._hang_up()))

    def go_to_open_table(self) -> None:
        """Shows the table that is open, or a choice of several, or else the start form."""
        match self.evening.open_sessions():
            case []:
                self.go.start()
            case [only]:
                self.go.table(only.id)
            case _:
                self.go.sessions_alone(choosing=True)

    async def _terminate(self) -> None:
        """Exits on SIGTERM."""
        await self.gate.let_go()  # a backup may be waiting its turn
        self.exit()

    async def _hang_up(self) -> None:
        """Exits at once on SIGHUP, when there is no terminal left to restore.

        The draft is already on disk, but a backup may be under way.
        """
        await self.gate.let_go()
        remove_pictures()
        os._exit(128 + signal.SIGHUP)

    async def on_unmount(self) -> None:
        remove_pictures()
        if self._server:
            await self._server.stop()

    def phone_server(self) -> PhoneServer:
        """Returns the phones' server, which is loaded at the first call."""
        self._server = self._server or self._new_server(self.evening)
        self._server.tell_scorer = self.alarm.show
        return self._server

    async def on_event(self, event: events.Event) -> None:
        """Sends keys and pastes through the gate, and leaves other events to Textual."""
        if isinstance(event, events.Key | events.Paste) and not event.is_forwarded:
            self.alarm.clear_if_seen(event.time)
            self.gate.put(event)
        elif not (isinstance(event, events.MouseDown | events.MouseUp) and self._ignores(event)):
            await super().on_event(event)

    def _ignores(self, click: events.MouseEvent) -> bool:
        """Whether to drop a click because keys are being held.

        A click cannot wait as keys do, since it is aimed at what is shown now. A drag may still end.
        """
        return self.gate.is_held and not click.is_forwarded and not self.mouse_captured

    def go_home(self, home: Screen[None]) -> None:
        """Shows a screen in place of every one that is open."""
        while len(self.screen_stack) > 2:
            self.pop_screen()
        if len(self.screen_stack) == 2:  # the first is Textual's own, and blank
            self.switch_screen(home)
        else:
            self.push_screen(home)

    def say(self, text: str, style: str = "gain") -> None:
        """Shows a notice on the screen that is on top."""
        self.screen.post_message(Notice(text, style))

    def refuse(self, refusal: Refusal, screen: Screen[object] | None = None) -> None:
        """Shows a refusal on that screen, or else on the top one, and logs any fault behind it."""
        if refusal.__cause__:
            log_failure(refusal)
        (screen or self.screen).post_message(Refused(refusal.message))

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        """Runs an action as Textual does, but shows a refusal and goes on."""
        try:
            return await super().run_action(action, default_namespace, namespaces)
        except Refusal as refusal:
            self.refuse(refusal)
            return True

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, ModalScreen):
            self.go.palette()

    def action_help_quit(self) -> None:
        self.say(msg("Ctrl+Q or :quit leaves; nothing typed is lost."), "soft")

    def back_up(self, progress: Progress) -> None:
        """Backs the ledger up, as a job's work, and keeps a failure to tell again on leaving."""
        try:
            self.evening.back_up()
        except Refusal as refusal:
            self.failed_backup = refusal
            raise
        self.failed_backup = None

    def speak(self, language: str) -> None:
        """Switches the language, and remembers it. Open screens keep the old one until they are opened again."""
        use(language)
        save_choice("language", language)

    def switch_theme(self) -> None:
        self.theme = next_theme(self.theme)

    def _fatal_error(self) -> None:
        """Keeps the fault for `launch.run` to raise. Textual would print a traceback with locals, and exit 0."""
        self.failure = self._exception.error if isinstance(self._exception, WorkerFailed) else self._exception
        self._close_messages_no_wait()

    def panic(self, *renderables: object) -> None:
        self._exception = self._exception or RuntimeError("the terminal failed")
        self._fatal_error()
