"""`club serve` and the app as processes: their options, signals, crashes and event loops."""

import asyncio
import re
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from club.ledger.sessions import sessions
from engine import preset
from tests.dealing import FOUR, KILL, SWEEP, banked, water_of
from tests.tui.driving import in_pty
from tests.web.at_the_app import until
from tests.web.serving import STALLS, Client, connect, play, served, serving, spoil_the_draft, start_night

LIKE_WINDOWS = str(Path(__file__).with_name("like_windows.py"))
SWEPT = {"Ann": 6, "Ben": -6, "Cho": 3, "Dao": -3}


def outlives_a_failed_accept(link):
    with pytest.raises(httpx.TransportError):
        Client(link, "Ann")
    assert Client(link, "Ann").hand("Ann", SWEEP[0]).status_code == 200


def test_club_serve_outlives_a_failed_accept(ledger):
    start_night(ledger)
    with serving(program=[LIKE_WINDOWS]) as server:
        outlives_a_failed_accept(server.link)
        server.kill()
        assert server.stderr.read() == "Serving Friday. Ctrl+C stops.\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
def test_the_app_outlives_a_failed_accept(ledger):
    start_night(ledger)
    with in_pty(LIKE_WINDOWS, "--phones") as terminal:
        outlives_a_failed_accept(re.search(r"http://\S+", terminal.watch().until("Scan, and tap"))[0])
        assert "network name" not in terminal.until("hand is in")


def test_it_keeps_the_laptop_awake_and_says_once_in_its_own_language_why_a_phone_was_failed(ledger):
    start_night(ledger)
    mock = "wakepy.keep.presenting = lambda **_: open('awake', 'w')"
    with serving(program=("-c", f"import wakepy, club.cli; {mock}; club.cli.main()")) as server:
        ann, path = Client(server.link, "Ann"), spoil_the_draft(ledger)
        ann.headers["Accept-Language"] = "th"
        assert [ann.hand("Ann", SWEEP[0]).status_code for _ in range(3)] == [503] * 3
        asyncio.run(until(Path("awake").exists))
        server.kill()
        _, told = server.stderr.read().splitlines()
    assert told.startswith(f"A phone's request failed: {path} or its folder is read-only")


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_stops_it_whatever_clients_do(ledger, tmp_path):
    start_night(ledger)
    unread = "GET {path}api/events HTTP/1.1\r\nHost: x\r\n\r\n"
    with serving() as server:
        stalled = [connect(server.link, sent) for sent in (*STALLS, "nonsense\r\n\r\n", unread)]
        assert [connection.recv(12) for connection in stalled[-2:]] == [b"HTTP/1.1 400", b"HTTP/1.1 200"]
        server.send_signal(signal.SIGINT)
        assert server.wait(30) == 0
        assert server.stderr.read() == "Serving Friday. Ctrl+C stops.\n"
    assert not (tmp_path / "home" / "club.log").exists()


def test_the_link_the_seats_and_sent_hands_outlive_a_crash(ledger, monkeypatch):
    start_night(ledger), start_night(ledger, ["Eve", "Fay"])
    monkeypatch.delenv("CLUB_PORT")
    with serving(1, "--port", 0) as first:
        clients = [Client(first.link, name) for name in FOUR]
        play(clients, SWEEP[:3])
        key = clients[0].table["key"]
    with served(ledger, port=None) as second:
        assert second.link == first.link
        assert clients[3].hand("Dao", SWEEP[3], key=key).json()["deal"] == 1
        assert [client.table["totals"] == SWEPT for client in clients[:3]] == [False, False, True]
    with serving(1, "--new-link") as third:
        assert clients[0].get("api/table").status_code == 404
        assert Client(third.link, "Ann").table["totals"] == SWEPT


def test_only_one_process_serves_a_table(server, club):
    assert "another club is serving this table" in club("serve", code=1).err


def test_serve_names_the_session_that_it_needs(ledger, club):
    assert "no session is open" in club("serve", code=1).err
    start_night(ledger), start_night(ledger)
    assert "sessions 1, 2 are open" in club("serve", code=1).err
    with served(ledger, 2):
        assert "another club is serving this table" in club("serve", "last", code=1).err


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--banker Eve", "'Eve' is not seated"),
        ("--bank-moves soon", "after 1 to 99 deals"),
        ("--bet Ann", "write --bet Ann=3"),
        ("--bet Ann=0", "Ann's bet must be"),
    ],
)
def test_serve_refuses_a_wrong_banker_or_bet(ledger, club, flags, told):
    start_night(ledger, rules=preset("banker"))
    assert told in club("serve", *flags.split(), code=1).err


def test_serve_books_a_waiting_deal_once_it_has_a_banker_and_the_bank_moves_on(ledger):
    rules = preset("banker")
    start_night(ledger, rules=rules)
    with serving() as server:
        assert any("No banker is chosen" in line for line in server.stderr)
        phone = Client(server.link, *FOUR)
        play(phone, SWEEP)
        assert phone.table["notices"] == ["All are in. The scorer is choosing the banker."]
    with serving("--banker", "ben", "--bank-moves", 1, "--bet", "Ann=3") as server:
        phone.base_url = server.link
        assert phone.table["deal"] == 2
        play(phone, KILL, 2)
    played = [list(deal.water.values()) for deal in sessions.load(ledger, 1).played]
    assert played == [water_of(banked(*deal, Ann=3), rules) for deal in [(SWEEP, "Ben"), (KILL, "Cho")]]


def test_nothing_of_the_server_loads_until_it_is_asked_for():
    code = "import sys, club.cli.commands.play, club.tui.screens.table.screen; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "textual" in loaded
    assert {"starlette", "uvicorn", "segno", "ifaddr", "filelock", "club.web"}.isdisjoint(loaded)
