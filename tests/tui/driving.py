"""Two ways to drive the real app: headless, with keys posted back to back, and in a pty."""

import asyncio
import os
import select
import struct
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import partial

from rich.cells import cell_len
from textual import events
from textual.message import Message

from club.cli.commands.phones import phone_server
from club.tui.keys.gate import DOUBLED, event_of
from club.tui.launch import make_app

PATIENCE = 60


class Paste(str):
    """Text that arrives as a paste, and not as keys."""


def keys_in(*bursts):
    """Text is typed, and a list holds named keys."""
    for burst in bursts:
        if isinstance(burst, Paste):
            yield burst
        elif isinstance(burst, str):
            yield from ("enter" if key == "\n" else key for key in burst)
        else:
            yield from burst


class Driver:
    """Unlike `pilot.press`, this never waits between keys, which is when keys get lost."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def __call__(self, *bursts):
        """Returns the screen once it has settled."""
        keys = list(keys_in(*bursts))
        if keys[:1] == ["enter"]:
            await self.look()
        for key in keys:
            self.app.post_message(events.Paste(str(key)) if isinstance(key, Paste) else event_of(key))
        return await self.settled()

    async def look(self):
        """Waits as a person would, so that an Enter is no bounce of the key before."""
        await asyncio.sleep(max(self.app.gate.doubled_until - Message().time, 0))

    async def settled(self):
        app, laps = self.app, 0
        async with asyncio.timeout(PATIENCE):
            while laps < 2:
                await self.pilot.pause(0.002)
                assert app.is_running and not app.failure, app.failure
                at_work = any(worker.group == "job" and not worker.is_finished for worker in app.workers)
                laps = 0 if app.message_queue_size or at_work or not app.gate.is_idle else laps + 1
        await self.pilot.wait_for_scheduled_animations()  # scrolling is one
        return self.text

    @property
    def text(self):
        """Of the screen or dialog on top."""
        return "\n".join(strip.text.rstrip() for strip in self.app.screen._compositor.render_strips())

    @property
    def words(self):
        """Without frames and line breaks."""
        return " ".join(self.text.translate(dict.fromkeys(map(ord, "│▌"), " ")).split())

    async def click(self, text, times=1, last=False):
        found = [(cell_len(row[: row.index(text)]), y) for y, row in enumerate(self.text.splitlines()) if text in row]
        await self.look()
        await self.pilot.click(offset=found[-1 if last else 0], times=times)
        return await self.settled()


def drive(ledger, script, size=(80, 24)):
    async def run():
        app = make_app(ledger, partial(phone_server, host="127.0.0.1", port=0))
        async with app.run_test(size=size, notifications=True) as pilot:
            driver = Driver(app, pilot)
            await driver.settled()
            return await script(driver)

    return asyncio.run(run())


class Terminal:
    def __init__(self, process, pty, size):
        import pyte

        self.process, self.pty, self.screen = process, pty, pyte.Screen(*size)
        self.stream, self.raw = pyte.ByteStream(self.screen), b""
        self.watcher, self.painting = None, threading.Lock()

    def send(self, keys):
        os.write(self.pty, keys if isinstance(keys, bytes) else keys.replace("\n", "\r").encode())

    def pause(self):
        """As a person would to read the screen, so that an Enter is no bounce of the key before."""
        time.sleep(2 * DOUBLED)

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
            return "\n".join(self.screen.display)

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
def in_pty(*args, size=(80, 24), cwd=None):
    import fcntl
    import termios

    ours, theirs = os.openpty()
    fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
    env = os.environ | {"TERM": "xterm-256color", "COLUMNS": str(size[0]), "LINES": str(size[1])}
    process = subprocess.Popen(
        [sys.executable, *(args or ("-m", "club"))],
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        env=env,
        cwd=cwd,
        start_new_session=True,
        preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
    )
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
