"""The real server, in this process or as `club serve`, and clients that are no browser."""

import asyncio
import json
import socket
import threading
from concurrent.futures import Future
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

import httpx

from club.domain.money.amounts import Stake
from club.domain.sessions.entries import Terms
from club.evening.evening import Evening
from club.evening.table.drafts import draft_path
from club.language import tr
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from club.web.limits import Waits
from club.web.routes.app import ROUTES
from club.web.server.server import PhoneServer
from engine import preset
from tests.dealing import FOUR
from tests.processes import python

# What clients send before they stall.
STALLS = [
    "",
    "GET {path}api/table HTT",
    "PUT {path}api/hand HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n[",
]


def start_night(ledger, names=FOUR, rules=None, rotates=False, title="Friday"):
    return sessions.start(ledger, names, title, Terms(rules or preset("classic"), Stake(1000, "THB")), rotates)


def page_files():
    """Lists all that a phone loads."""
    paths = [route.path for route in ROUTES if not route.path.startswith(("/api/", "/index"))]
    return [*paths, "/api/words", "/api/table"]


def every_route():
    """Lists a method and a path for each route."""
    return [(min(route.methods), route.path.replace("{number:int}", "1")) for route in ROUTES]


class Served(NamedTuple):
    link: str
    troubles: list[str]  # as the scorer is told them


@contextmanager
def served(ledger, number=1, port=0, **waits):
    """Serves a session with the real server, in a thread of this process."""
    ready, may_stop, has_stopped, troubles = Future(), Future(), threading.Event(), []

    async def serve():
        evening = Evening(Ledger(ledger.path))
        server = PhoneServer(evening, "127.0.0.1", port, Waits(poll=0.05, **waits))
        server.tell_scorer = lambda text: troubles.append(tr(text))
        try:
            ready.set_result(server.link(server.serve(evening.table(sessions.by_number(ledger, number).id))))
            await asyncio.wrap_future(may_stop)
        except Exception as error:
            ready.set_exception(error)
        # The table and the port are let go at once. uvicorn then idles for a fifth of a second, and no test waits.
        asyncio.get_running_loop().call_soon(has_stopped.set)
        await server.stop()

    threading.Thread(target=asyncio.run, args=(serve(),)).start()
    try:
        yield Served(ready.result(), troubles)
    finally:
        may_stop.set_result(None)
        assert has_stopped.wait(30)


def port_of(link):
    return urlsplit(link).port


def connect(link, sent=""):
    """Opens a bare connection, and sends that text with the link's `{path}` filled in."""
    parts = urlsplit(link)
    connection = socket.create_connection((parts.hostname, parts.port), timeout=30)
    connection.sendall(sent.replace("{path}", parts.path).encode())
    return connection


def spoil_the_draft(ledger):
    """Puts a folder in the draft's place, where not even root can write a file."""
    path = draft_path(ledger.path, sessions.by_number(ledger, 1).id)
    path.unlink(missing_ok=True)
    path.mkdir()
    return path


@contextmanager
def serving(*args, program=("-m", "club"), fresh=False):
    """Runs `club serve`, and gives the process with its `link`. It is slow to start, so prefer `served`."""
    with python(*program, "serve", *args, fresh=fresh) as process:
        try:
            process.link = process.stdout.readline().strip()
            assert process.link.startswith("http://127.0.0.1:"), process.stderr.read()
            yield process
        finally:
            process.kill()


class Client(httpx.Client):
    """A phone without the page. It keeps all that it is told."""

    def __init__(self, link, *seats):
        super().__init__(base_url=link, timeout=30, trust_env=False, verify=False)  # no certificates to load
        self.told = []
        for player in seats:
            assert self.join(player).status_code == 200

    def request(self, *args, **options):
        response = super().request(*args, **options)
        self.told.append(f"{response.status_code} {response.text}")
        return response

    def join(self, player):
        return self.post("api/join", json={"player": player})

    def hand(self, player, hand, deal=1, **more):
        return self.put("api/hand", json={"deal": deal, "player": player, "hand": hand, **more})

    @property
    def table(self):
        return self.get("api/table").json()

    @property
    def who_is_in(self):
        return [seat["player"] for seat in self.table["seats"] if seat["in"]]

    @contextmanager
    def events(self):
        with self.stream("GET", "api/events") as response:
            yield (json.loads(line[5:]) for line in response.iter_lines() if line.startswith("data:"))


def play(client, hands, deal=1, names=FOUR):
    """Sends a hand for each of these seats, from one phone or a list with a phone for each."""
    phones = client if isinstance(client, list) else [client] * len(names)
    for phone, name, hand in zip(phones, names, hands, strict=False):
        assert phone.hand(name, hand, deal).status_code == 200
