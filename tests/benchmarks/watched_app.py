"""The real command, with a task in its loop that notes each time that it was kept waiting."""

import asyncio
import os
import time
from pathlib import Path

from club.cli import main
from club.tui.app import ClubApp

TICK, LEAST = 0.002, 0.005  # seconds


async def tick():
    with Path(os.environ["CLUB_HOME"], "stalls").open("a", buffering=1) as notes:
        while True:
            start = time.monotonic()
            await asyncio.sleep(TICK)
            if (late := time.monotonic() - start - TICK) > LEAST:
                print(start, late, file=notes)


def start_ticking(app):
    app.ticking = asyncio.create_task(tick())


if __name__ == "__main__":
    ClubApp.on_ready = start_ticking  # a handler for Textual's Ready event
    main()
