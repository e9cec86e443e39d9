"""Phones whose request and answer are apart, so that the server can be killed between the two."""

import json
from contextlib import closing, contextmanager
from http.client import HTTPConnection, HTTPException
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.crashes.children import club
from tests.crashes.findings import need


class Request(NamedTuple):
    player: str  # whose phone sends it
    method: str
    route: str
    body: dict | None = None


class Answer(NamedTuple):
    status: int | None = None  # None if the server died first
    body: bytes = b""


@contextmanager
def serving(folder, options=()):
    """The process of `club serve`, and its link."""
    with club(folder, "serve", *options) as server:
        link = server.output.readline().strip()
        need(link.startswith("http://127.0.0.1:"), f"the server does not start: {link}")
        yield server, urlsplit(link)


class Phones:
    """One for each player. Each loads the page first, as a browser does, and keeps the cookie that it gets."""

    def __init__(self, link, players):
        self.link, self._cookies = link, {}
        for player in players:
            need(self.ask(Request(player, "GET", "")).status == 200, "the page does not load")

    def send(self, request):
        connection = HTTPConnection("127.0.0.1", self.link.port, timeout=60)
        body = request.body and json.dumps(request.body).encode()
        cookie = self._cookies.get(request.player, "")
        connection.request(request.method, self.link.path + request.route, body, {"Cookie": cookie})
        return connection

    def answer(self, request, connection):
        with closing(connection):
            try:
                response = connection.getresponse()
            except (ConnectionError, HTTPException):
                return Answer()
            if cookie := response.getheader("Set-Cookie"):
                self._cookies[request.player] = cookie.partition(";")[0]
            try:
                return Answer(response.status, response.read())
            except (ConnectionError, HTTPException):
                return Answer(response.status)

    def ask(self, request):
        return self.answer(request, self.send(request))

    def play(self, requests):
        for request in requests:
            answer = self.ask(request)
            need(answer.status == 200, f"{request.player}'s {request.route} gets {answer}")

    def tables(self):
        """What each phone is shown, less the seal and the last deal, which the ledger's rows stand for."""
        answers = [self.ask(Request(player, "GET", "api/table")) for player in self._cookies]
        need(all(answer.status == 200 for answer in answers), "a phone is shut out of the table")
        return [json.loads(answer.body) | {"version": None, "last": None} for answer in answers]
