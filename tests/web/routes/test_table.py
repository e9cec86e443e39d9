import json
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from engine import preset
from tests.dealing import FOUR, KILL, PLAIN, SWEEP
from tests.web.serving import Client, serving, start_night

SWEPT = {"Ann": 6, "Ben": -6, "Cho": 3, "Dao": -3}


def play(clients, hands, deal=1):
    for client, name, hand in zip(clients, FOUR, hands, strict=False):
        assert client.hand(name, hand, deal).status_code == 200


def test_the_last_hand_books_the_deal(clients, club):
    play(clients, SWEEP[:3])
    table = clients[3].table
    assert (table["deal"], table["last"], clients[3].who_is_in) == (1, None, ["Ann", "Ben", "Cho"])
    table = clients[3].hand("Dao", SWEEP[3]).json()
    assert (table["deal"], table["totals"], table["last"]["water"]) == (2, SWEPT, SWEPT)
    assert table["last"]["hands"]["Ben"] == "QJT / K7654 / AQ764f"
    assert clients[0].get("api/deals/1").json() == table["last"]
    assert [clients[0].get(f"api/deals/{number}").status_code for number in (0, 2, 10**30)] == [404] * 3
    assert club("audit", 1, 1, "--json").json["history"][0]["phones"] == list(FOUR)
    assert "from the phones of Ann, Ben, Cho, Dao" in club("audit", 1, 1).out
    assert "sound" in club("verify").out


def test_a_seat_has_one_phone(server):
    ann, other = Client(server.link, "Ann"), Client(server.link)
    assert [other.join(name).status_code for name in ("Ann", "ann", "Eve", "ben")] == [409, 409, 403, 200]
    assert (ann.join("Ann").status_code, other.hand("Ann", SWEEP[0]).status_code) == (200, 403)
    ann.hand("Ann", SWEEP[0])
    other.post("api/leave", json={"player": "Ann"})
    assert ann.who_is_in == ["Ann"]
    ann.post("api/leave", json={"player": "Ann"})
    assert other.join("Ann").json()["notices"] == ["The hand from Ann's phone was thrown away unseen."]
    assert other.who_is_in == []


def test_a_hand_that_is_refused_says_why(clients):
    ann = clients[0]
    for hand, why in [
        ("KJT A9754 3322", "the back has 4 cards"),
        ("+3", "only the scorer types water"),
        ("", "send 13 cards"),
        ("234 56789 AAAAA", "five As"),
        ("234 56789 AAKQJf", "cannot be of one suit"),
        ("A" * 2000, "at most 1,000"),
    ]:
        refused = ann.hand("Ann", hand, confirm=True)
        assert (refused.status_code, why in refused.json()["problems"][0]) == (422, True)
    asked = ann.hand("Ann", "QT9 AA865 Q9652")
    assert (asked.status_code, asked.json()["row"]) == (422, 2)
    assert "no flush forgotten?" in asked.json()["questions"][0]
    assert (ann.hand("Ann", SWEEP[0], deal=2).status_code, ann.who_is_in) == (409, [])
    assert ann.hand("Ann", "QT9 AA865 Q9652", confirm=True).status_code == 200


@pytest.mark.parametrize(
    ("path", "body"),
    [("join", b""), ("join", b"[]"), ("join", b'{"player": 3}'), ("join", b'{"player": "\\ud800"}'), ("read", b"\xff")],
)
def test_a_malformed_request_is_400(server, path, body):
    assert Client(server.link).post(f"api/{path}", content=body).status_code == 400


def test_four_last_hands_at_once_and_each_twice_book_one_deal(clients, club):
    for deal, hands in enumerate([SWEEP, PLAIN, KILL], 1):
        key = clients[0].table["key"]
        with ThreadPoolExecutor(8) as pool:
            sent = [
                pool.submit(client.hand, name, hand, deal, **more)
                for client, name, hand in zip(clients, FOUR, hands, strict=True)
                for more in [{"key": key, "revision": 1} if deal > 1 else {}] * 2
            ]
        assert {reply.result().status_code for reply in sent} <= {200, 409}
        assert (clients[0].table["deal"], clients[0].who_is_in) == (deal + 1, [])
        assert len(club("audit", 1, deal, "--json").json["history"]) == 1
    assert clients[0].table["totals"] == {"Ann": 142, "Ben": -50, "Cho": -46, "Dao": -46}


def test_every_other_request_sent_twice_changes_nothing_twice(clients, club):
    ann, ben, *_ = clients
    play(clients, SWEEP)
    ann.hand("Ann", "escape", 2)
    for client, path, body in [
        (ben, "dispute", {"player": "Ben", "deal": 1, "text": "I had the flush"}),
        (ben, "answer", {"deal": 2, "escape": True}),
        (ann, "take-back", {"player": "Ann", "deal": 3, "revision": 1}),
        (ann, "leave", {"player": "Ann"}),
        (ann, "join", {"player": "Ann"}),
    ]:
        assert client.post(f"api/{path}", json=body).status_code == 200
        once = client.table
        assert client.post(f"api/{path}", json=body).status_code in (200, 409)
        assert client.table == once
    flags = [entry for entry in club("audit", 1, 1, "--json").json["history"] if entry["kind"] == "disputed"]
    assert [(flag["by"], flag["reason"]) for flag in flags] == [("Ben", "I had the flush")]
    club("resolve", 1, 1, "no")
    assert ben.post("api/dispute", json={"player": "Ben", "deal": 1, "text": "I had the flush"}).status_code == 409


def test_a_late_request_never_replaces_a_newer_hand(clients):
    ann = clients[0]
    assert ann.hand("Ann", SWEEP[0], revision=2).status_code == 200
    assert ann.hand("Ann", "foul", revision=1).status_code == 409
    assert ann.post("api/take-back", json={"deal": 1, "player": "Ann", "revision": 1}).status_code == 409
    for client, name, hand in list(zip(clients, FOUR, SWEEP, strict=True))[1:]:
        client.hand(name, hand)
    assert ann.table["totals"] == SWEPT


def test_an_escape_needs_another_player_s_phone_and_shows_no_hand(server, clients):
    ann, ben, cho, _ = clients
    ben.hand("Ben", SWEEP[1])
    assert ann.hand("Ann", "escape").json()["escapes"] == ["Ann"]
    yes, no = ({"deal": 1, "escape": answer} for answer in (True, False))
    assert [phone.post("api/answer", json=yes).status_code for phone in (ann, Client(server.link))] == [403, 403]
    assert (cho.post("api/answer", json=no).json()["escapes"], cho.who_is_in) == ([], ["Ben"])
    ann.hand("Ann", "escape")
    assert cho.post("api/answer", json=yes | {"escapes": ["Dao"]}).status_code == 409
    last = cho.post("api/answer", json=yes).json()["last"]
    assert last["hands"] == {"Ann": "escape", "Ben": "", "Cho": "", "Dao": ""}


def test_the_link_the_seats_and_sent_hands_outlive_a_crash(ledger, monkeypatch):
    start_night(ledger)
    monkeypatch.delenv("CLUB_PORT")
    with serving("--port", 0) as first:
        clients = [Client(first.link, name) for name in FOUR]
        play(clients, SWEEP[:3])
        key = clients[0].table["key"]
    with serving() as second:
        assert second.link == first.link
        assert clients[3].hand("Dao", SWEEP[3], key=key).json()["totals"] == SWEPT
    with serving("--new-link") as third:
        assert clients[0].get("api/table").status_code == 404
        assert Client(third.link, "Ann").table["totals"] == SWEPT


def test_phones_follow_corrections_made_by_command(clients, club):
    play(clients, SWEEP)
    with clients[0].events() as events:
        assert next(events) == clients[0].table
        club("void", 1, 1, "--reason", "misdeal")
        assert next(events)["last"]["events"] == ["void"]
        club("unvoid", 1, 1, "--reason", "no misdeal")
        club("end", 1)
        assert next(table for table in events if table["ended"])["totals"] == SWEPT
    assert clients[0].hand("Ann", SWEEP[0], 2).status_code == 409
    assert clients[1].get("api/summary").json()["mine"] == [{"text": "Ben pays Ann", "money": "60 THB", "pays": True}]


def test_the_summary_keeps_other_nights_money_to_the_laptop(clients, club):
    club("opening", "Ben", "Ann", 777, "THB", "--reason", "old")
    play(clients, SWEEP)
    assert "777" in club("export", 1).out
    assert "777" not in json.dumps(clients[0].get("api/summary").json()["sections"])


def test_the_last_hand_waits_for_a_locked_ledger_and_nothing_else_does(clients, ledger):
    play(clients, SWEEP[:3])
    other = sqlite3.connect(ledger.path, isolation_level=None)
    other.execute("BEGIN IMMEDIATE")
    with ThreadPoolExecutor() as pool:
        last = pool.submit(clients[3].hand, "Dao", SWEEP[3])
        time.sleep(0.2)
        assert (clients[0].table["deal"], last.done()) == (1, False)
        assert (last.result().status_code, clients[0].who_is_in) == (503, ["Ann", "Ben", "Cho"])
        again = pool.submit(clients[3].hand, "Dao", SWEEP[3])
        time.sleep(0.2)
        other.close()
        assert again.result().json()["totals"] == SWEPT
    assert str(ledger.path.parent) not in last.result().text


def test_the_bench_may_join_and_plays_when_it_is_seated(ledger):
    start_night(ledger, (*FOUR, "Eve"), rotates=True)
    with serving() as server:
        eve, clients = Client(server.link, "Eve"), [Client(server.link, name) for name in FOUR]
        assert "sitting this deal out" in eve.hand("Eve", SWEEP[0]).json()["error"]
        play(clients, SWEEP)
        assert eve.hand("Eve", SWEEP[0], 2).status_code == 200


def test_the_server_names_rows_and_offers_what_the_rules_have(ledger):
    start_night(ledger, rules=preset("classic").changed({"deck.jokers": 2, "specials.need_declaring": True}))
    with serving() as server:
        client = Client(server.link)
        assert client.table["offers"].items() >= {"joker": True, "declare": True}.items()
        read = [client.post("api/read", json={"hand": hand}).json() for hand in ("A * 7 / 8 8", "234 56789 TJQKA !")]
    assert (read[0]["rows"], read[1]["special"]) == (["pair", "", ""], "dragon")
