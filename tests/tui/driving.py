"""Two ways to drive the real app: headless, with keys posted back to back, and in a pty."""

import asyncio
import os
import select
import struct
import threading
import time
from contextlib import contextmanager, nullcontext
from functools import partial
from unittest.mock import patch

from rich.cells import cell_len
from textual import events
from textual.geometry import Size

from club.cli.commands.phones import phone_server
from club.language import tr
from club.tui.keys.gate import event_of
from club.tui.launch import make_app
from engine.wording.messages import msg
from tests.depth import IS_DEEP
from tests.processes import python
from tests.shortcuts import headless_shortcuts

PATIENCE = int(os.environ.get("CLUB_TEST_PATIENCE", 60))  # seconds after which a wait fails
TO_READ = 1.0  # seconds that a person takes over a screen, after which an Enter is no bounce of the key before

on_loopback = partial(phone_server, host="127.0.0.1", port=0)


class Paste(str):
    """Text that arrives as a paste, and not as keys."""


class ToField(str):
    """In place of Tabs: puts the cursor in the field that has this label in English."""


class ToPanel(str):
    """In place of a number of Tabs: presses Tab until the panel that has this title in English has the focus."""


class Obey(str):
    """A `:command`, given to the screen without the palette, which is slow to open. The deep run types it."""


def keys_in(*bursts):
    """Yields each key or paste. Text is typed, and a list holds named keys."""
    for burst in bursts:
        if isinstance(burst, Paste):
            yield burst
        elif isinstance(burst, Obey):
            yield from keys_in(f":{burst}\n")
        elif isinstance(burst, str):
            yield from ("enter" if key == "\n" else key for key in burst)
        else:
            yield from burst


class KeyClock:
    """The clock that stamps keys. It moves only when it is told to, so no test waits for it or is outrun by it."""

    def __init__(self):
        self.now = 1.0

    def get_time(self):
        self.now += 1e-9  # so that what happens later has a later time
        return self.now


class Driver:
    """Works the headless app. Unlike `pilot.press`, it never waits between keys, which is when keys get lost."""

    def __init__(self, app, clock):
        self.app, self.clock = app, clock

    async def __call__(self, *bursts, after=TO_READ):
        """Sends keys, and returns the screen once it has settled."""
        await self.do(*bursts, after=after)
        return self.text

    async def do(self, *bursts, after=TO_READ):
        """Sends keys, and waits until they are done."""
        self.clock.now += after
        for burst in bursts:
            if isinstance(burst, ToField):
                await self.settle()
                await self.focus(tr(msg(str(burst))))
            elif isinstance(burst, ToPanel):
                await self._tab_to(tr(msg(str(burst))))
            elif isinstance(burst, Obey) and not IS_DEEP:
                await self.settle()
                self.app.screen.call_later(self.app.screen.obey, str(burst))
                await self.settle()
            else:
                self.send(burst, after=0)
        await self.settle()

    def send(self, *bursts, after=TO_READ):
        """Posts keys all at once, stamped as if `after` seconds had passed since the last ones."""
        self.clock.now += after
        for key in keys_in(*bursts):
            self.app.post_message(events.Paste(str(key)) if isinstance(key, Paste) else event_of(key))

    async def settled(self):
        """Returns the screen once it has settled."""
        await self.settle()
        return self.text

    async def settle(self):
        """Waits until every key, job and layout is done. For what a timer brings, use `until`."""
        app, loop = self.app, asyncio.get_running_loop()
        async with asyncio.timeout(PATIENCE):
            while True:
                await asyncio.sleep(0)
                assert app.is_running and not app.failure, app.failure
                if loop._ready:  # some widget has a step to take
                    continue
                if self._is_at_work():
                    await asyncio.sleep(0.002)
                    continue
                app.screen._on_timer_update()  # the next frame, now
                if not (loop._ready or self._is_drawing()):
                    return

    def _is_at_work(self):
        has_job = any(worker.group == "job" and not worker.is_finished for worker in self.app.workers)
        return has_job or self.app._resize_timer or not self.app.gate.is_idle

    def _is_drawing(self):
        screen, animator = self.app.screen, self.app.animator
        has_messages = any(node.message_queue_size for node in screen.walk_children(with_self=True))
        return has_messages or screen._layout_required or screen._callbacks or animator._animations

    async def frames(self):
        """Yields the screen at every turn of the loop until the keys are done, which no terminal could outdo."""
        async with asyncio.timeout(PATIENCE):
            await asyncio.sleep(0)
            while self.app.message_queue_size or self._is_at_work():
                await asyncio.sleep(0)
                self.app.screen._on_timer_update()
                yield self.text

    async def until(self, text):
        """Waits for words that come by themselves, or while keys are held up, and returns all the words shown."""
        deadline = time.monotonic() + PATIENCE
        while text not in (words := self.words):
            assert time.monotonic() < deadline and not self.app.failure, self.app.failure or self.text
            await asyncio.sleep(0.03)
            self.app.screen._on_timer_update()
        return words

    @property
    def text(self):
        """What the screen or dialog on top shows."""
        return "\n".join(strip.text.rstrip() for strip in self.app.screen._compositor.render_strips())

    @property
    def words(self):
        """The text without frames and line breaks."""
        return " ".join(self.text.translate(dict.fromkeys(map(ord, "│▌"), " ")).split())

    def _labels(self):
        """Maps each control that Tab reaches to the label on its left."""
        rows = self.app.screen._compositor.render_strips()
        return {
            control: rows[control.region.y].crop(0, control.region.x).text.rpartition("│")[2].strip()
            for control in self.app.screen.focus_chain
            if 0 <= control.region.y < len(rows)
        }

    @property
    def field(self):
        """The label of the field that has the cursor."""
        return self._labels()[self.app.focused]

    async def focus(self, label):
        """Puts the cursor in the first field whose label starts so, in any case."""
        found = [control for control, shown in self._labels().items() if shown.lower().startswith(label.lower())]
        assert found, f"there is no field {label!r} in\n{self.text}"
        self.app.screen.set_focus(found[0])
        await self.settle()

    async def _tab_to(self, title):
        await self.settle()
        for _ in self.app.screen.focus_chain:
            await self.do(["tab"], after=0)
            if str(self.app.focused.border_title).startswith(title):
                return
        raise AssertionError(f"Tab reaches no panel {title!r} in\n{self.text}")

    async def fill(self, *then, **fields):
        """Replaces what each field holds, as `fill(running_totals="yes")`, and then sends any other keys."""
        for label, value in fields.items():
            await self.focus(label.replace("_", " "))
            self.send(["end", "ctrl+u"] if self.app.focused.value else [], value)
            await self.settle()
        return await self(*then) if then else self.text

    async def resize(self, width, height):
        size = Size(width, height)
        self.app._driver._size = size
        self.app.post_message(events.Resize(size, size))
        await self.settle()

    def place_of(self, text, last=False):
        """Returns the column and row at which a text is first, or last, shown."""
        found = [(cell_len(row[: row.index(text)]), y) for y, row in enumerate(self.text.splitlines()) if text in row]
        assert found, f"there is no {text!r} in\n{self.text}"
        return found[-1 if last else 0]

    async def click(self, text, times=1, last=False):
        return await self.click_at(self.place_of(text, last), times)

    async def click_at(self, place, times=1):
        self.clock.now += TO_READ
        for _ in range(times):
            self.send_click(place)
        return await self.settled()

    def send_click(self, place):
        """Posts what a terminal would report."""
        for kind in (events.MouseDown, events.MouseUp):
            self.app.post_message(kind(None, *place, 0, 0, 1, False, False, False, *place))

    def _polls(self):
        screen = self.app.screen
        return [timer for timer in screen._timers if timer._repeat is None and timer is not screen._update_timer]

    def stop_polling(self):
        """Keeps the screen on top from looking at the ledger by itself, as in the second between two looks."""
        for timer in self._polls():
            timer.pause()

    async def poll(self):
        """Has the screen on top look at the ledger now, as it does each second."""
        for timer in self._polls():
            self.app.screen.call_later(timer._callback)
        return await self.settled()


def drive(ledger, script, size=(80, 24), new_server=on_loopback, paints=False):
    """Runs the app headless, and returns what `await script(driver)` does. A screenshot needs `paints`."""

    async def run():
        app = make_app(ledger, new_server)
        async with app.run_test(size=size, notifications=True):
            driver = Driver(app, clock)
            await driver.settled()
            return await script(driver)

    clock = KeyClock()
    with (
        patch("textual.message._time", clock),
        nullcontext() if paints else _painting_only_when_read(),
        headless_shortcuts(),
    ):
        return asyncio.run(run())


def _painting_only_when_read():
    """Headless, Textual paints every frame and throws it away. `Driver.text` paints each that a key leads to."""
    return patch("textual._compositor.Compositor.render_update", lambda *_, **__: None)


class Terminal:
    """A process in a pty, and the screen that it has painted."""

    def __init__(self, process, pty, size):
        import pyte

        self.process, self.pty, self.screen = process, pty, pyte.Screen(*size)
        self.stream, self.raw = pyte.ByteStream(self.screen), b""
        self.watcher, self.painting = None, threading.Lock()

    def send(self, keys):
        os.write(self.pty, keys if isinstance(keys, bytes) else keys.replace("\n", "\r").encode())

    def pause(self):
        """Presses F12, which does nothing, so that an Enter after it is no bounce of the key before."""
        self.send("\x1b[24~")

    def read(self, wait):
        try:
            data = os.read(self.pty, 1 << 16) if select.select([self.pty], [], [], wait)[0] else b""
        except OSError:
            data = b""
        self.raw += data
        return data

    def until(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in (shown := self.text):
            assert time.monotonic() < deadline, shown
            time.sleep(0.02) if self.watcher else self.stream.feed(self.read(0.05))
        return shown

    @property
    def text(self):
        with self.painting:
            if self.screen.dirty:  # pyte takes a few milliseconds over a screen, and `until` looks often
                self.screen.dirty.clear()
                self._text = "\n".join(self.screen.display)
            return self._text

    def watch(self):
        """Reads on in a thread. An app whose pty is full stands still, and its server with it."""

        def read_on():
            while self.process.poll() is None:
                data = self.read(0.05)
                with self.painting:
                    self.stream.feed(data)

        self.watcher = threading.Thread(target=read_on)
        self.watcher.start()
        return self

    def paste(self, text):
        data = f"\x1b[200~{text}\x1b[201~".replace("\n", "\r").encode()
        while data:  # a pty takes only so much at once
            data = data[os.write(self.pty, data[:2048]) :]

    def exit_code(self):
        deadline = time.monotonic() + PATIENCE
        while self.read(0.05) or self.process.poll() is None:
            assert time.monotonic() < deadline
        return self.process.returncode


@contextmanager
def in_pty(*args, size=(80, 24), cwd=None, fresh=False):
    """Runs Python with these arguments, or else the app, and yields its `Terminal`."""
    import fcntl
    import termios

    ours, theirs = os.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
    env = os.environ | {"TERM": "xterm-256color", "COLUMNS": str(size[0]), "LINES": str(size[1])}
    process = python(*(args or ("-m", "club")), pty=theirs, cwd=cwd, env=env, fresh=fresh)
    os.close(theirs)
    terminal = Terminal(process, ours, size)
    try:
        yield terminal
    finally:
        process.kill()
        process.wait()
        if terminal.watcher:
            terminal.watcher.join()
        if terminal.pty is not None:
            os.close(ours)
