"""uvicorn in the running event loop, which may be the app's, serving each table under its own link."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from club.evening.evening import Evening
from club.evening.phones.phones import Phones
from club.evening.table.live import LiveTable
from club.web.replies.feed import Feed
from club.web.routes.app import MOST_BYTES, make_app
from club.web.server import addresses
from club.web.server.awake import keep_awake
from club.web.server.guard import Guard
from club.web.troubles import Troubles
from engine.wording.messages import msg

MOST_CONNECTIONS = 64
MOST_SOCKETS = 256  # with those that wait for their refusal; on Windows the event loop fails at 512
STALL = 5.0  # seconds


class PhoneServer:
    """Run it in a selector loop. Windows' default loop closes the listening socket when one accept fails."""

    def __init__(self, evening: Evening, host: str | None = None, port: int | None = None) -> None:
        """None chooses by itself. It listens from when the first table is served."""
        self._evening, self._wanted_host, self._wanted_port = evening, host, port
        self.host, self._port = "", 0
        self.on_trouble: Callable[[str], None] = lambda text: None  # shows the scorer why a phone was failed
        self._troubles = Troubles(lambda text: self.on_trouble(text))
        self._let_sleep: Callable[[], None] | None = None
        self._feeds: list[Feed] = []
        self._running: tuple[_Uvicorn, asyncio.Task[None]] | None = None

    def addresses(self) -> dict[str, str]:
        """Those that could be chosen, each with its interface's name."""
        return {} if self._wanted_host else addresses.private_addresses()

    def link(self, phones: Phones) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self._port}/t/{phones.link.token}/"

    def serve(self, table: LiveTable) -> Phones:
        if phones := self._evening.phones.get(table.session.id):
            return phones
        phones = self._evening.open_phones(table)
        try:
            if not self._running:
                host = self._wanted_host or addresses.choose_host(self.addresses(), phones.link.host)
                self._listen(host, phones.link.port)
            phones.served_at(self.host, self._port)
        except BaseException:
            self._evening.close_phones(table.session.id)
            raise
        self._feeds.append(Feed(phones, self._troubles))
        self._let_sleep = self._let_sleep or keep_awake()
        return phones

    async def move(self, host: str) -> None:
        """To another of `addresses`. If that fails, it stays where it is."""
        before = self._running
        self._listen(host, self._port)
        if before:
            await _stop(*before)
        for feed in self._feeds:
            feed.phones.served_at(self.host, self._port)

    async def stop(self) -> None:
        while self._feeds:
            feed = self._feeds.pop()
            feed.close()
            self._evening.close_phones(feed.phones.table.session.id)
        if self._let_sleep:
            self._let_sleep()
        running, self._running, self._let_sleep = self._running, None, None
        if running:
            await _stop(*running)

    def _listen(self, host: str, last_port: int) -> None:
        # Bound here, since uvicorn exits the process if a port is busy.
        listener = addresses.listen(host, self._wanted_port, last_port)
        self.host, self._port = listener.getsockname()[:2]
        log = logging.getLogger("uvicorn")  # only of bad requests; the guard logs faults
        log.handlers, log.propagate = [logging.NullHandler()], False
        config = uvicorn.Config(
            Guard(make_app(), self._feeds),
            interface="asgi3",
            http=partial(_Connection, self._troubles),  # type: ignore[arg-type]
            ws="none",
            lifespan="off",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            limit_concurrency=MOST_CONNECTIONS + 1,  # it counts the one that it refuses
            h11_max_incomplete_event_size=MOST_BYTES,
            timeout_graceful_shutdown=1,
        )
        server = _Uvicorn(config)
        self._running = server, asyncio.create_task(server.serve([listener]))


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """They are the app's, or the command's."""
        yield


async def _stop(server: _Uvicorn, serving: asyncio.Task[None]) -> None:
    """No client is waited for. An event stream never ends by itself."""
    while not (server.started or serving.done()):
        await asyncio.sleep(0.01)
    server.should_exit = True
    for listener in server.servers:
        listener.close()
    for connection in list(server.server_state.connections):
        connection.transport.abort()
    await serving


class _Connection(H11Protocol):
    """uvicorn waits for ever on a client that stops sending or reading, and each keeps one of the places."""

    def __init__(self, troubles: Troubles, **options: Any) -> None:
        super().__init__(**options)
        self._troubles = troubles

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._watch = self.loop.call_later(STALL, self._drop_if_stalled, None)
        if len(self.connections) > MOST_CONNECTIONS:
            self._troubles.tell(
                msg("over {n} connections are open; close the page where it is not needed", n=MOST_CONNECTIONS)
            )
        if len(self.connections) > MOST_SOCKETS:
            transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._watch.cancel()
        super().connection_lost(exc)

    def _drop_if_stalled(self, request_before: object) -> None:
        request = self.cycle
        waits_for_client = not request or request.response_complete or request.more_body or self.flow.write_paused
        if waits_for_client and request is request_before:
            self.transport.abort()
        else:
            self._watch = self.loop.call_later(STALL, self._drop_if_stalled, request)
