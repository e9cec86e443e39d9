import errno
import signal
import socket
import sys
import time
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from club.web.routes.app import make_app
from club.web.server import addresses
from club.web.server.guard import Guard
from engine import Refusal
from tests.dealing import SWEEP
from tests.web.serving import Client, page_files, serving, start_night

ROUTES = [(min(route.methods), route.path.replace("{number:int}", "1")) for route in make_app().routes]


def connect(link, sent=""):
    parts = urlsplit(link)
    connection = socket.create_connection((parts.hostname, parts.port), timeout=30)
    connection.sendall(sent.format(path=parts.path).encode())
    return connection


def test_without_the_token_every_path_is_the_same_404(server):
    root, token = server.link.removesuffix("/").split("/t/")
    wrong = token[:-1] + ("A" if token[-1] != "A" else "B")
    client, seen = Client(root), set()
    for start in ("", "/t", f"/t/{wrong}", f"/t/{token[:-1]}", f"/t/{token}x", f"/{token}", "/t/é"):
        for method, path in ROUTES:
            response = client.request(method, start + path, json={"player": "Ann"})
            seen.add((response.status_code, response.text, tuple(sorted(response.headers))))
    assert seen == {(404, "Not Found", ("content-length", "content-type", "date"))}


def test_the_page_is_locked_down_and_small(server):
    client = Client(server.link)
    page = client.get(server.link.removesuffix("/"), follow_redirects=True)
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    assert page.headers["referrer-policy"] == "no-referrer"
    cookie = page.history[0].headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite" in cookie
    assert sum(len(client.get(path).content) for path in page_files()) < 100_000


def test_a_request_over_16_kb_is_413(clients):
    ann, padding = clients[0], " " * 15_900
    assert ann.put("api/hand", content=f'{{"deal": 1, "player": "Ann", "hand": "foul"}}{padding}').status_code == 200
    assert ann.hand("Ann", padding + padding).status_code == 413
    assert ann.put("api/hand", content=iter([padding.encode()] * 2)).status_code == 413  # with no length to go by
    unsent = connect(str(ann.base_url), "PUT {path}api/hand HTTP/1.1\r\nHost: x\r\nContent-Length: 99999999\r\n\r\n")
    assert b" 413 " in unsent.recv(100)


def test_a_client_that_floods_gets_429_and_the_others_go_on(server, clients):
    flood = connect(server.link, "GET {path}api/words HTTP/1.1\r\nHost: x\r\n\r\n" * 400)
    answers = b""
    while b" 429 " not in answers:
        answers += flood.recv(1 << 16)
        assert answers.count(b"HTTP/1.1 ") < 400 or b" 429 " in answers
    assert clients[0].hand("Ann", SWEEP[0]).status_code == 200


def test_the_rate_is_fifty_a_second(monkeypatch):
    guard, now = Guard(make_app(), []), 100.0
    monkeypatch.setattr("club.web.server.guard.time", type("Clock", (), {"monotonic": lambda: now}))
    assert [guard._is_too_often("Ann") for _ in range(51)] == [False] * 50 + [True]
    now += 1.01
    assert not guard._is_too_often("Ann")


def test_the_65th_connection_is_refused(server):
    ask = "GET {path}api/events HTTP/1.1\r\nHost: x\r\nCookie: phone=%022d\r\n\r\n"
    with ExitStack() as streams:
        answers = [streams.enter_context(connect(server.link, ask % n)).recv(12) for n in range(65)]
    assert answers == [b"HTTP/1.1 200"] * 64 + [b"HTTP/1.1 503"]


STALLS = [
    "",
    "GET {path}api/table HTT",
    "PUT {path}api/hand HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n[",
]


def test_a_stalled_client_holds_up_nobody_and_loses_its_place(server, clients):
    stalled = [connect(server.link, sent) for sent in STALLS]
    assert clients[0].hand("Ann", SWEEP[0]).status_code == 200
    assert [connection.recv(1) for connection in stalled] == [b""] * len(STALLS)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_it_whatever_clients_do(server, tmp_path):
    unread = "GET {path}api/events HTTP/1.1\r\nHost: x\r\n\r\n"
    stalled = [connect(server.link, sent) for sent in (*STALLS, "nonsense\r\n\r\n", unread)]
    assert stalled[-1].recv(12) == b"HTTP/1.1 200"
    time.sleep(0.1)
    server.send_signal(signal.SIGINT)
    assert server.wait(30) == 0
    assert server.stderr.read() == "Serving Friday. Ctrl+C stops.\n"
    assert not (tmp_path / "home" / "club.log").exists()


def test_the_token_is_in_no_log_export_or_ledger(server, clients, club, ledger, tmp_path):
    token = server.link.split("/")[-2].encode()
    clients[0].hand("Ann", "escape")
    clients[1].post("api/answer", json={"deal": 1, "escape": True})
    written = [club("export", 1, "--format", form).data for form in ("json", "html", "sheet", "text", "csv")]
    written.append(ledger.path.read_bytes())
    ledger.path.write_bytes(b"damaged" * 99)
    assert clients[0].get("api/deals/1").status_code == 503
    written.append((tmp_path / "home" / "club.log").read_bytes())
    assert [text for text in written if token in text] == []


def test_only_one_process_serves_a_table(server, club):
    assert "another club is serving this table" in club("serve", code=1).err


def test_serve_names_the_session_that_it_needs(ledger, club):
    assert "no session is open" in club("serve", code=1).err
    start_night(ledger), start_night(ledger)
    assert "sessions 1, 2 are open" in club("serve", code=1).err
    with serving(1) as one, serving("last") as other:
        assert one.link.split("/")[-2] != other.link.split("/")[-2]


def test_a_busy_port_moves_unless_it_was_asked_for(monkeypatch):
    with addresses.listen("127.0.0.1", 0, 0) as busy:
        port = busy.getsockname()[1]
        monkeypatch.setattr(addresses, "DEFAULT_PORT", port)
        with addresses.listen("127.0.0.1", None, port) as moved:
            assert moved.getsockname()[1] != port
        with pytest.raises(Refusal, match=f"port {port} is in use"):
            addresses.listen("127.0.0.1", port, 0)


@pytest.mark.parametrize(
    ("host", "why"), [("0.0.0.0", "every address"), ("laptop", "not an address"), ("127.0.0.2", "not an address")]
)
def test_a_host_must_be_one_of_this_computer(host, why, monkeypatch):
    def not_here(*args, **options):
        raise OSError(errno.EADDRNOTAVAIL, "")

    monkeypatch.setattr(socket, "create_server", not_here)
    with pytest.raises(Refusal, match=why):
        addresses.listen(host, None, 0)
