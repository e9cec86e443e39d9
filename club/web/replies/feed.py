"""One table's state, kept current for its phones."""

import asyncio
import json
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress

from club.evening.phones.phones import Phones
from club.language import ENGLISH, speaking, spoken
from club.web.replies.deals import Json
from club.web.replies.table_state import in_hand_json, night_json, own_json
from club.web.troubles import Troubles
from engine import Refusal

_POLL = 0.5  # seconds, for what the audit or a command wrote
_PAINT = 0.02  # seconds
_HEARTBEAT = 10  # seconds; a page that hears nothing for much longer connects again


class Feed:
    def __init__(self, phones: Phones, troubles: Troubles) -> None:
        self.phones, self.troubles, self._table = phones, troubles, phones.table
        self._night: object = None
        self._in_hand: object = None
        self._night_json: dict[str, Json] = {}  # by language, as phones ask for them
        self._public: dict[str, str] = {}
        self._news = asyncio.Event()
        self._is_urgent = False
        self._due: asyncio.TimerHandle | None = None
        self._publish()
        self._table.listen(self._follow, first=True)
        self._polling = asyncio.create_task(self._poll())

    def close(self) -> None:
        self._polling.cancel()
        self._table.forget(self._follow)

    @contextmanager
    def urgently(self) -> Iterator[None]:
        """What a phone does reaches the other phones before the laptop repaints. The scorer's keys paint first."""
        self._is_urgent = True
        try:
            yield
        finally:
            self._is_urgent = False

    def state(self, phone: str) -> str:
        """As one JSON object. The part that all phones share is written once for each language."""
        if self._due:
            self._publish()
        if (language := spoken()) not in self._public:
            if language not in self._night_json:
                self._night_json[language] = night_json(self._table)
            self._public[language] = _compact(in_hand_json(self.phones) | self._night_json[language])
        return _as_one(self._public[language], _compact(own_json(self.phones, phone)))

    async def events(self, phone: str) -> AsyncIterator[str]:
        """Always the whole state, so a phone that is slow or was away misses nothing that still matters."""
        token = self.phones.link.token
        while token == self.phones.link.token:
            state, news = self.state(phone), self._news
            yield f"retry: 500\ndata: {state}\n\n"
            with suppress(TimeoutError):
                async with asyncio.timeout(_HEARTBEAT):
                    await news.wait()

    def _follow(self) -> None:
        if self._is_urgent:
            self._publish()
        elif not self._due:
            self._due = asyncio.get_running_loop().call_later(_PAINT, self._publish)

    def _publish(self) -> None:
        """Most of the scorer's keys change nothing that a phone may see, and so wake none."""
        self._due = None
        table = self._table
        with speaking(ENGLISH):
            in_hand = in_hand_json(self.phones), self.phones.link, table.deal.phones
        session = table.session, table.session.ended and table.fingerprint
        if session != self._night:
            self._night_json = {}
        if (session, in_hand) != (self._night, self._in_hand):
            self._news.set()
            self._night, self._in_hand, self._public, self._news = session, in_hand, {}, asyncio.Event()

    async def _poll(self) -> None:
        while True:
            await asyncio.sleep(_POLL)
            with suppress(Refusal):  # the next hand that is sent is told what is wrong
                self._table.poll()


def _compact(data: Json) -> str:
    return json.dumps(data, separators=(",", ":"))


def _as_one(first: str, second: str) -> str:
    """Two JSON objects, neither of them empty."""
    return first.removesuffix("}") + "," + second.removeprefix("{")
