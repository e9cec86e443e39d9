"""The real `club serve`, and clients that are no browser."""

import json
import subprocess
import sys
from contextlib import contextmanager

import httpx

from club.domain.money.amounts import Stake
from club.domain.sessions.entries import Terms
from club.ledger.sessions import sessions
from club.web.routes.app import make_app
from engine import preset
from tests.dealing import FOUR


def start_night(ledger, names=FOUR, rules=None, rotates=False, title="Friday"):
    return sessions.start(ledger, names, title, Terms(rules or preset("classic"), Stake(1000, "THB")), rotates)


def page_files():
    """All that a phone loads."""
    paths = [route.path for route in make_app().routes if not route.path.startswith(("/api/", "/index"))]
    return [*paths, "/api/words", "/api/table"]


@contextmanager
def serving(*args, program=("-m", "club")):
    """The process, with its `link`."""
    command = [sys.executable, *program, "serve", *map(str, args)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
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
