"""Serves each table under its own link, with uvicorn in the running event loop, which may be the app's."""

import asyncio
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from club.evening.evening import Evening
from club.evening.phones.phones import Phones
from club.evening.table.live import LiveTable
from club.web.limits import MOST_BYTES, MOST_CONNECTIONS, MOST_SOCKETS, USUAL_WAITS, Waits
from club.web.replies.feed import Feed
from club.web.routes.app import make_app
from club.web.server import addresses
from club.web.server.awake import keep_awake
from club.web.server.guard import Guard
from club.web.troubles import Troubles
from engine.wording.messages import msg


class PhoneServer:
    """Serves an evening's tables to phones, from when the first is served. With no host or port, it chooses them.

    Run it in a selector loop. Windows' default loop closes the listening socket when one accept fails.
    """

    def __init__(
        self, evening: Evening, host: str | None = None, port: int | None = None, waits: Waits = USUAL_WAITS
    ) -> None:
        self._evening, self._wanted_host, self._wanted_port, self._waits = evening, host, port, waits
        self.host = ""
        self._port = 0
        self.tell_scorer: Callable[[str], None] = lambda text: None  # why a phone was failed, or that one asks
        self._troubles = Troubles(lambda text: self.tell_scorer(text))
        self._let_sleep: Callable[[], None] | None = None
        self._feeds: list[Feed] = []
        self._uvicorn: _Uvicorn | None = None

    def addresses(self) -> dict[str, str]:
        """Returns the addresses that it could listen on, each with its adapter's name; none, if a host was given."""
        return {} if self._wanted_host else addresses.private_addresses()

    def link(self, phones: Phones) -> str:
        """Returns the address that a table's phones open."""
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self._port}/t/{phones.seats.token}/"

    def serve(self, table: LiveTable) -> Phones:
        """Starts serving a table, unless it does already, and returns its phones."""
        if phones := self._evening.phones.get(table.session.id):
            return phones
        phones = self._evening.open_phones(table)
        try:
            if not self._uvicorn:
                host = self._wanted_host or addresses.choose_host(self.addresses(), phones.seats.link.host)
                self._listen(host, phones.seats.link.port)
            phones.seats.served_at(self.host, self._port)
        except BaseException:
            self._evening.close_phones(table.session.id)
            raise
        self._feeds.append(Feed(phones, self._waits.poll))
        self._let_sleep = self._let_sleep or keep_awake()
        return phones

    async def move(self, host: str) -> None:
        """Listens on another of `addresses` instead. If that fails, it stays where it is."""
        before = self._uvicorn
        self._listen(host, self._port)
        if before:
            await before.stop()
        for feed in self._feeds:
            feed.phones.seats.served_at(self.host, self._port)

    async def stop(self) -> None:
        """Stops serving every table. Their links work again when they are next served."""
        while self._feeds:
            feed = self._feeds.pop()
            feed.close()
            self._evening.close_phones(feed.phones.table.session.id)
        if self._let_sleep:
            self._let_sleep()
            self._let_sleep = None
        if running := self._uvicorn:
            self._uvicorn = None
            await running.stop()

    def _listen(self, host: str, last_port: int) -> None:
        # Bound here, since uvicorn exits the process if a port is busy.
        listener = addresses.listen(host, self._wanted_port, last_port)
        self.host, self._port = listener.getsockname()[:2]
        log = logging.getLogger("uvicorn")  # only of bad requests; the guard logs faults
        log.handlers, log.propagate = [logging.NullHandler()], False
        config = uvicorn.Config(
            Guard(make_app(self._troubles, self._waits), self._feeds, self._troubles),
            interface="asgi3",
            http=partial(_Connection, self._troubles, self._waits.stall),  # type: ignore[arg-type]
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
        self._uvicorn = _Uvicorn(config, listener)


class _Uvicorn(uvicorn.Server):
    """uvicorn as a task in the running loop, which starts at once."""

    def __init__(self, config: uvicorn.Config, listener: socket.socket) -> None:
        super().__init__(config)
        self._serving = asyncio.create_task(self.serve([listener]))

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leaves signals to the app or the command."""
        yield

    async def stop(self) -> None:
        """Stops without waiting for any client, since an event stream never ends by itself."""
        while not (self.started or self._serving.done()):
            await asyncio.sleep(0.01)
        self.should_exit = True
        for listener in self.servers:
            listener.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        await self._serving


class _Connection(H11Protocol):
    """A connection that is dropped if its client stalls. uvicorn would let it keep its place for ever."""

    def __init__(self, troubles: Troubles, stall: float, **options: Any) -> None:
        super().__init__(**options)
        self._troubles, self._stall = troubles, stall

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._watch = self.loop.call_later(self._stall, self._drop_if_stalled, None)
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
            self._watch = self.loop.call_later(self._stall, self._drop_if_stalled, request)
