"""The real app with phones at its table, against a bare server. Plain sockets add little time to either."""

import json
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from http.client import HTTPConnection
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from tests.benchmarks.measure import report, report_figure
from tests.benchmarks.screen import BARE, paint_time
from tests.dealing import FOUR, PLAIN, SWEEP
from tests.tui.driving import in_pty
from tests.web.serving import Client, page_files, start_night

BARE_SERVER = str(Path(__file__).with_name("bare_server.py"))


class Socket:
    def __init__(self, link, number):
        self.link, self.cookie = urlsplit(link), f"phone={number:022}"
        self.stream = socket.create_connection((self.link.hostname, self.link.port), timeout=30)
        request = f"GET {self.link.path}api/events HTTP/1.1\r\nHost: x\r\nCookie: {self.cookie}\r\n\r\n"
        self.stream.sendall(request.encode())
        self.hear("data:")

    def ask(self, method, path, **body):
        connection = HTTPConnection(self.link.netloc)
        connection.request(method, self.link.path + path, json.dumps(body).encode(), {"Cookie": self.cookie})
        return connection

    def hear(self, text):
        """To the end of the event that has it."""
        heard = b""
        while b"\n\n" not in heard.partition(text.encode())[2]:
            heard += self.stream.recv(1 << 16)

    def catch_up(self):
        self.stream.setblocking(False)
        with suppress(BlockingIOError):
            while self.stream.recv(1 << 20):
                pass
        self.stream.settimeout(30)


def result_time(phones, deal, hand):
    """From the last hand to the next deal on every phone."""
    start = time.perf_counter()
    asked = phones[-1].ask("PUT", "api/hand", deal=deal, player=FOUR[-1], hand=hand)
    for phone in phones:
        phone.hear(f'{{"deal":{deal + 1},')
    end = time.perf_counter()
    assert asked.getresponse().status == 200
    return end - start


def quiet(terminal):
    while terminal.read(0.05):
        pass


def run():
    ledger = Ledger(Path(os.environ["CLUB_DB"]))
    start_night(ledger)
    command = [sys.executable, BARE_SERVER, str(ledger.path.with_name("bare.db"))]
    with (
        in_pty("-m", "club", "--phones", "--host", "127.0.0.1", "--port", "0") as club,
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            link = re.search(r"http://\S+", club.until("new link"))[0]
            club.send("\x1b")
            club.until("Totals")
            bare_link = server.stdout.readline().strip()
            results(club, [Socket(link, at) for at in range(4)], [Socket(bare_link, at) for at in range(4)])
        finally:
            server.kill()
        keys(club, [Socket(link, at) for at in range(8)])
        client = Client(link)
        size = sum(client.get(path).num_bytes_downloaded for path in page_files())
    assert sessions.by_number(ledger, 1).head.last_deal == 44
    report_figure("all that the page loads", f"{size / 1000:.0f} kB", "100 kB", size < 100_000)


def results(club, phones, bare):
    ours, theirs = [], []
    for phone, name in zip(phones, FOUR, strict=True):
        assert phone.ask("POST", "api/join", player=name).getresponse().status == 200
    for deal, hands in enumerate([SWEEP, PLAIN] * 20, 1):
        for phone, name, hand in zip(phones[:3], FOUR, hands, strict=False):
            assert phone.ask("PUT", "api/hand", deal=deal, player=name, hand=hand).getresponse().status == 200
        quiet(club)
        for phone in phones:
            phone.catch_up()
        ours.append(result_time(phones, deal, hands[-1]))
        quiet(club)
        theirs.append(result_time(bare, deal, hands[-1]))
    report("last hand sent to the result on four phones", median(ours), median(theirs), 3)


def keys(club, phones):
    ours, theirs = [], []
    with in_pty(BARE) as bare:
        bare.until("ready")
        for hands in [SWEEP, PLAIN] * 2:
            for key in "\n".join(hands) + "\n":
                ours.append(paint_time(club, key))
                theirs.append(paint_time(bare, key))
            paint_time(club, "\n")
            for phone in phones:
                phone.catch_up()
    report("key to paint with eight phones, 95th", quantiles(ours, n=20)[-1], quantiles(theirs, n=20)[-1], 2)
