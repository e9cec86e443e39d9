"""Two ways to drive the real app: headless, with keys posted back to back, and in a pty."""

import asyncio
import os
import select
import struct
import subprocess
import sys
import time
from contextlib import contextmanager

from textual import events

from club.table.entry_line import pasted_keys
from club.tui.app import ClubApp
from club.tui.navigation import first_page
from club.views.text import cells, plain

PATIENCE = 60


class Driver:
    """Unlike `pilot.press`, this never waits between keys, which is when keys get lost."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    async def __call__(self, *bursts):
        """Text is typed; a list holds named keys. Returns the screen once it has settled."""
        for key in (key for burst in bursts for key in (pasted_keys(burst) if isinstance(burst, str) else burst)):
            self.app.post_message(events.Key(key, key if len(key) == 1 else None))
        return await self.settled()

    async def settled(self):
        app = self.app
        async with asyncio.timeout(PATIENCE):
            await self.pilot.pause(0)
            while app.message_queue_size or app.is_behind or app.pages[-1].job:
                await asyncio.sleep(0.005)
        assert app.size.width < 80 or all(cells(line) <= app.size.width for line in app.canvas.lines)
        return self.text

    @property
    def text(self):
        return "\n".join(plain(line).rstrip() for line in self.app.canvas.lines)

    async def click(self, key):
        for y, line in enumerate(self.app.canvas.lines):
            for at, span in enumerate(line):
                if span.key == key:
                    await self.pilot.click(offset=(cells(line[:at]), y))
                    return await self.settled()
        raise AssertionError(f"nothing on the screen presses {key}")


def drive(ledger, script, size=(80, 24)):
    async def run():
        app = ClubApp(ledger, first_page)
        async with app.run_test(size=size) as pilot:
            driver = Driver(app, pilot)
            await driver.settled()
            return await script(driver)

    return asyncio.run(run())


class Terminal:
    def __init__(self, process, pty, size):
        import pyte

        self.process, self.pty, self.screen = process, pty, pyte.Screen(*size)
        self.stream, self.raw = pyte.ByteStream(self.screen), b""

    def send(self, keys):
        os.write(self.pty, keys if isinstance(keys, bytes) else keys.replace("\n", "\r").encode())

    def read(self, wait):
        try:
            data = os.read(self.pty, 1 << 16) if select.select([self.pty], [], [], wait)[0] else b""
        except OSError:
            data = b""
        self.raw += data
        return data

    def until(self, text):
        deadline = time.monotonic() + PATIENCE
        while text not in (shown := "\n".join(self.screen.display)):
            assert time.monotonic() < deadline, shown
            self.stream.feed(self.read(0.05))
        return shown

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
        if terminal.pty is not None:
            os.close(ours)
