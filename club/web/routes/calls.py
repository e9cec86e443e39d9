"""What a route is made of: the decorator that gives its path, the base of its body, and the call that it handles."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TypeVar

from pydantic import BaseModel, ConfigDict
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from club.evening.phones.phones import Phones
from club.language import speaking
from club.ledger.store.errors import Locked
from club.web.replies.feed import Feed
from club.web.replies.table_state import table_json
from engine import Refusal

_RETRY = 0.05  # seconds


def phone_cookie(secret: str, token: str) -> str:
    """Returns the cookie by which a phone is known under one table's link."""
    return f"phone={secret}; Path=/t/{token}/; Max-Age=2592000; HttpOnly; SameSite=Lax"


class Body(BaseModel):
    """A request's JSON. One that does not fit its fields is answered with 400."""

    model_config = ConfigDict(strict=True)


B = TypeVar("B", bound=Body)
T = TypeVar("T")


@dataclass(frozen=True)
class Call:
    """One request that has passed the guard."""

    request: Request
    phone: str = field(repr=False)  # the secret of the phone that made it
    feed: Feed  # of the table whose link it came by

    @property
    def phones(self) -> Phones:
        return self.feed.phones

    async def body(self, shape: type[B]) -> B:
        return shape.model_validate_json(await self.request.body())

    async def step(self, change: Callable[[], None]) -> Response:
        """Makes a change at the table, tells the other phones, and answers with the table."""
        self.feed.wake()  # the streams run once this yields, and so ahead of the laptop's repaint
        await self.when_unlocked(change)
        await self.hear()
        self.feed.wake()
        await asyncio.sleep(0)  # so that the streams go first, since the result is drawn from them
        return JSONResponse(table_json(self.phones, self.phone))

    async def hear(self) -> None:
        """Lets the hands that this phone sent before a restart count again. If that fails, its next request retries."""
        try:
            await self.when_unlocked(lambda: self.phones.hear_from(self.phone))
        except Refusal as refusal:
            self.request.app.state.troubles.report(refusal)

    async def when_unlocked(self, work: Callable[[], T]) -> T:
        """Does work on the ledger, trying again while that is locked. Blocking would hold up the app's keys."""
        deadline = time.monotonic() + self.request.app.state.waits.lock
        while True:
            try:
                # The table's listeners draw the laptop's screen, in the laptop's language.
                with self.phones.table.ledger.impatient(), speaking(None):
                    return work()
            except Locked:
                if time.monotonic() > deadline:
                    raise
            await asyncio.sleep(_RETRY)


Handler = Callable[[Call], Awaitable[Response]]


class Routes(list[Route]):
    """One file's routes."""

    def add(self, method: str, path: str, most_bytes: int | None = None) -> Callable[[Handler], None]:
        """Returns a decorator that serves its handler at `path`. `most_bytes` replaces the usual limit on a body."""

        def decorator(handler: Handler) -> None:
            async def endpoint(request: Request) -> Response:
                return await handler(Call(request, request.state.phone, request.state.feed))

            self.append(Route(path, endpoint, methods=[method], max_body_size=most_bytes))

        return decorator
