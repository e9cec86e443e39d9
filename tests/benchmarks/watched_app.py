"""The real command, with a task in its loop that notes each time that it was kept waiting."""

import asyncio
import os
import time
from pathlib import Path

from club.cli import main
from club.tui.app import ClubApp

TICK = 0.002


async def tick():
    with Path(os.environ["CLUB_HOME"], "stalls").open("a", buffering=1) as notes:
        while True:
            start, worked = time.monotonic(), time.process_time()
            await asyncio.sleep(TICK)
            if (late := time.monotonic() - start - TICK) > 0.005:
                print(start, late, time.process_time() - worked, file=notes)


def begin(app, begin=ClubApp._begin):
    app.ticking = asyncio.create_task(tick())
    begin(app)


if __name__ == "__main__":
    ClubApp._begin = begin
    main()
