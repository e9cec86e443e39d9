"""The headless app, with three phones seated at its table."""

import asyncio
import re

from club.ledger.sessions import sessions
from tests.dealing import FOUR
from tests.tui.driving import PATIENCE, drive
from tests.web.serving import Client, start_night


class Night:
    """Clients wait in threads, since the server shares the app's loop."""

    def __init__(self, press):
        self.press = press

    async def begin(self):
        self.link = re.search(r"http://\S+", await self.press(["f10"]))[0]
        self.phones = {name: await asyncio.to_thread(Client, self.link, name) for name in FOUR[:3]}
        await self.press(["escape"])
        return self

    async def send(self, name, hand, deal=1, **more):
        response = await asyncio.to_thread(self.phones[name].hand, name, hand, deal, **more)
        await self.press()
        return response.status_code

    async def table(self):
        return await asyncio.to_thread(lambda: self.phones["Ann"].table)


def at_the_table(ledger, script, size=(80, 24), **terms):
    start_night(ledger, **terms)

    async def begin(press):
        return await script(press, await Night(press).begin())

    return drive(ledger, begin, size)


async def three_phones(night, hands, deal=1):
    assert [await night.send(name, hand, deal) for name, hand in zip(FOUR[:3], hands, strict=False)] == [200] * 3


def booked(ledger):
    return [list(deal.water.values()) for deal in sessions.load(ledger, 1).played]


async def until(is_so):
    async with asyncio.timeout(PATIENCE):
        while not is_so():
            await asyncio.sleep(0.01)
