"""The token, and the limits on what clients may send and hold."""

import errno
import socket
from contextlib import ExitStack

import pytest

from club.ledger.sessions import sessions
from club.web.limits import MOST_SOCKETS
from club.web.server import addresses
from club.web.server.guard import RateLimit
from engine import Refusal
from tests.dealing import SWEEP
from tests.web.serving import STALLS, Client, connect, every_route, page_files, served, start_night


def test_without_the_token_every_path_is_the_same_404(server):
    root, token = server.link.removesuffix("/").split("/t/")
    wrong = token[:-1] + ("A" if token[-1] != "A" else "B")
    client, seen = Client(root), set()
    for start in ("", "/t", f"/t/{wrong}", f"/t/{token[:-1]}", f"/t/{token}x", f"/{token}", "/t/é"):
        for method, path in every_route():
            response = client.request(method, start + path, json={"player": "Ann"})
            seen.add((response.status_code, response.text, tuple(sorted(response.headers))))
    assert seen == {(404, "Not Found", ("content-length", "content-type", "date"))}


def test_each_table_has_its_own_link(server, ledger):
    start_night(ledger, ["Eve", "Fay"])
    with served(ledger, 2) as other:
        assert other.link.split("/")[-2] != server.link.split("/")[-2]


def test_the_page_is_locked_down_and_small(server):
    client = Client(server.link)
    page = client.get(server.link.removesuffix("/"), follow_redirects=True)
    assert "default-src 'none'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    assert page.headers["referrer-policy"] == "no-referrer"
    cookie = page.history[0].headers["set-cookie"]
    assert "HttpOnly" in cookie and "SameSite" in cookie
    assert sum(client.get(path).num_bytes_downloaded for path in page_files() * 2) < 2 * 100_000
    assert all(told.startswith("200") for told in client.told)  # a hurried reload is not turned away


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


def test_the_rate_is_fifty_a_second():
    rate = RateLimit()
    assert [rate.admits("Ann", 100.0) for _ in range(51)] == [True] * 50 + [False]
    assert rate.admits("Ben", 100.0) and rate.admits("Ann", 101.01)


def test_the_65th_connection_is_refused(server):
    ask = "GET {path}api/events HTTP/1.1\r\nHost: x\r\nCookie: phone=%022d\r\n\r\n"
    with ExitStack() as streams:
        answers = [streams.enter_context(connect(server.link, ask % n)).recv(12) for n in range(65)]
    assert answers == [b"HTTP/1.1 200"] * 64 + [b"HTTP/1.1 503"]


def test_too_many_connections_are_told_and_never_more_than_windows_can_watch(ledger):
    start_night(ledger)
    with served(ledger, stall=999) as server, ExitStack() as held:
        idle = [held.enter_context(connect(server.link)) for _ in range(MOST_SOCKETS + 1)]
        assert idle[-1].recv(1) == b""
    assert ["over 64 connections are open" in told for told in server.troubles] == [True]


def test_a_stalled_client_holds_up_nobody(server, clients):
    with ExitStack() as stalled:
        for sent in STALLS:
            stalled.enter_context(connect(server.link, sent))
        assert clients[0].hand("Ann", SWEEP[0]).status_code == 200


def test_a_stalled_client_loses_its_place_and_an_event_stream_does_not(ledger):
    start_night(ledger)
    with served(ledger, stall=0.25) as server, Client(server.link).events() as events:
        assert not next(events)["ended"]
        stalled = [connect(server.link, sent) for sent in STALLS]
        assert [connection.recv(1) for connection in stalled] == [b""] * len(STALLS)
        sessions.close(ledger, sessions.by_number(ledger, 1).id)
        assert next(events)["ended"]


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


def test_a_busy_port_moves_unless_it_was_asked_for(monkeypatch):
    tried, create_server = [], socket.create_server

    def all_are_busy(address, **options):
        tried.append(address[1])
        return create_server(busy.getsockname() if address[1] else address, **options)

    with create_server(("127.0.0.1", 0)) as busy:
        monkeypatch.setattr(socket, "create_server", all_are_busy)
        addresses.listen("127.0.0.1", None, 9000).close()
        assert tried == [9000, 8013, 0]
        with pytest.raises(Refusal, match="port 9000 is in use"):
            addresses.listen("127.0.0.1", 9000, 0)


@pytest.mark.parametrize(
    ("host", "why"), [("0.0.0.0", "every address"), ("laptop", "not an address"), ("127.0.0.2", "not an address")]
)
def test_a_host_must_be_one_of_this_computer(host, why, monkeypatch):
    def not_here(*args, **options):
        raise OSError(errno.EADDRNOTAVAIL, "")

    monkeypatch.setattr(socket, "create_server", not_here)
    with pytest.raises(Refusal, match=why):
        addresses.listen(host, None, 0)
