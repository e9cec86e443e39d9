"""One table's state, kept current for its phones."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress

from club.table.phones import Phones
from club.web.shapes import Json, in_hand_json, night_json, own_json
from engine import Refusal

_POLL = 0.5  # seconds, for what the audit or a command wrote
_HEARTBEAT = 10  # seconds; a page that hears nothing for much longer connects again


class Feed:
    def __init__(self, phones: Phones) -> None:
        self.phones, self._table = phones, phones.table
        self._night, self._night_json = self._table.night, night_json(self._table)
        self._told, self._news = self._all_that_phones_see(), asyncio.Event()
        self._table.listen(self._follow)
        self._polling = asyncio.create_task(self._poll())

    def close(self) -> None:
        self._polling.cancel()
        self._table.forget(self._follow)
        self.phones.close()

    def state(self, phone: str) -> Json:
        return self._public() | own_json(self.phones, phone)

    def _public(self) -> Json:
        if self._night is not self._table.night:
            self._night, self._night_json = self._table.night, night_json(self._table)
        return in_hand_json(self.phones) | self._night_json

    async def events(self, phone: str) -> AsyncIterator[str]:
        """Always the whole state, so a phone that is slow or was away misses nothing that still matters."""
        token = self.phones.link.token
        while token == self.phones.link.token:
            news = self._news
            yield f"retry: 500\ndata: {json.dumps(self.state(phone), separators=(',', ':'))}\n\n"
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT):
                    await news.wait()

    def _all_that_phones_see(self) -> object:
        return self._public(), self.phones.link, self._table.deal.phones.revisions

    def _follow(self) -> None:
        """Most of the scorer's keys change nothing that a phone may see, and so wake none."""
        if (now := self._all_that_phones_see()) != self._told:
            self._news.set()
            self._told, self._news = now, asyncio.Event()

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL)
            with suppress(Refusal):  # the next hand that is sent is told what is wrong
                self._table.poll()
