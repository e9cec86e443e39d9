"""The event stream, which sends a phone the table whenever it has changed."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress

from club.evening.phones.phones import Phones
from club.language import spoken
from club.web.replies.hands import Json
from club.web.replies.table_state import in_hand_json, own_json, session_json, version
from engine import Refusal

_PAINT = 0.02  # seconds in which the laptop shows the scorer's key, before phones take their turn
_HEARTBEAT = 10  # seconds; a page that hears nothing for much longer connects again


class Feed:
    """One table's event streams. Until it is closed, it also polls the ledger for what others write."""

    def __init__(self, phones: Phones, poll_every: float) -> None:
        self.phones = phones
        self._changed = asyncio.Event()
        self._shared: Json = {}
        self._shared_for: object = None
        self._polling = asyncio.create_task(self._poll(poll_every))
        phones.table.listen(self._wake_soon)

    def close(self) -> None:
        self._polling.cancel()
        self.phones.table.forget(self._wake_soon)

    async def events(self, phone: str) -> AsyncIterator[str]:
        """Yields server-sent events until the link is renewed.

        Each is the whole table, so a phone that is slow or was away misses nothing that still matters.
        """
        token = self.phones.seats.token
        while token == self.phones.seats.token:
            sent = self._snapshot()
            data = json.dumps(self._shared_json(sent) | own_json(self.phones, phone), separators=(",", ":"))
            yield f"retry: 500\ndata: {data}\n\n"
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT):
                    while self._snapshot() == sent:
                        await self._changed.wait()

    def wake(self) -> None:
        """Has every stream look for a change now."""
        self._changed.set()
        self._changed.clear()

    def _wake_soon(self) -> None:
        asyncio.get_running_loop().call_later(_PAINT, self.wake)

    def _snapshot(self) -> object:
        """Returns all that the table's JSON depends on. Most of the scorer's keys change none of it."""
        table = self.phones.table
        return table.session, version(self.phones), table.deal.phones, self.phones.seats.link, in_hand_json(self.phones)

    def _shared_json(self, snapshot: object) -> Json:
        """Returns the part that is the same for every phone, which is made once for a run of them in one language."""
        if self._shared_for != (snapshot, spoken()):
            self._shared = in_hand_json(self.phones) | session_json(self.phones)
            self._shared_for = snapshot, spoken()
        return self._shared

    async def _poll(self, every: float) -> None:
        while True:
            await asyncio.sleep(every)
            with suppress(Refusal):  # the next hand that is sent is told what is wrong
                self.phones.table.poll()
                self.phones.seats.keep_up()
