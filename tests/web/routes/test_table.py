"""The routes for seats, hands and booked deals."""

import json
import select
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from engine import preset
from tests.dealing import FOUR, KILL, PLAIN, SWEEP
from tests.money import has_amount
from tests.web.serving import Client, connect, play, served, start_night

SWEPT = {"Ann": 6, "Ben": -6, "Cho": 3, "Dao": -3}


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
        ("234 56789 AAAAA", "A is here 5 times"),
        ("234 56789 AAKQJf", "the back repeats a rank"),
        ("A" * 2000, "at most 1,000"),
    ]:
        refused = ann.hand("Ann", hand, confirm=True)
        assert (refused.status_code, why in refused.json()["problems"][0]) == (422, True)
    asked = ann.hand("Ann", "QT9 AA865 Q9652")
    assert (asked.status_code, asked.json()["row"]) == (422, 2)
    assert "no flush forgotten?" in asked.json()["questions"][0]
    assert (ann.hand("Ann", SWEEP[0], deal=2).status_code, ann.who_is_in) == (409, [])
    assert ann.hand("Ann", "QT9 AA865 Q9652", confirm=True).status_code == 200


def test_a_malformed_request_is_400(server):
    client = Client(server.link)
    for body in (b"", b"[]", b'{"player": 3}', b'{"player": "\\ud800"}'):
        assert client.post("api/join", content=body).status_code == 400, body
    assert client.post("api/read", content=b"\xff").status_code == 400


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


def test_phones_follow_corrections_made_by_command(clients, club):
    play(clients, SWEEP)
    with clients[0].events() as events:
        assert next(events)["totals"] == SWEPT
        club("void", 1, 1, "--reason", "misdeal")
        assert next(table for table in events if table["totals"] != SWEPT)["last"]["events"] == ["void"]
        club("unvoid", 1, 1, "--reason", "no misdeal")
        club("end", 1)
        assert next(table for table in events if table["ended"])["totals"] == SWEPT
    assert clients[0].hand("Ann", SWEEP[0], 2).status_code == 409
    assert clients[1].get("api/summary").json()["mine"] == [{"text": "Ben pays Ann", "money": "60 THB", "pays": True}]


def test_the_summary_keeps_other_nights_money_to_the_laptop(clients, club):
    club("opening", "Ben", "Ann", 777, "THB", "--reason", "old")
    play(clients, SWEEP)
    assert has_amount(club("export", 1).out, 777)
    assert not has_amount(json.dumps(clients[0].get("api/summary").json()["sections"]), 777)


def test_the_bench_may_join_and_plays_when_it_is_seated(ledger):
    start_night(ledger, (*FOUR, "Eve"), rotates=True)
    with served(ledger) as server:
        eve, clients = Client(server.link, "Eve"), [Client(server.link, name) for name in FOUR]
        assert "sitting this deal out" in eve.hand("Eve", SWEEP[0]).json()["error"]
        play(clients, SWEEP)
        assert eve.hand("Eve", SWEEP[0], 2).status_code == 200


def test_the_server_names_rows_and_offers_what_the_rules_have(ledger):
    start_night(ledger, rules=preset("classic").changed({"deck.jokers": 2, "specials.need_declaring": True}))
    with served(ledger) as server:
        client = Client(server.link)
        assert client.table["offers"].items() >= {"joker": True, "declare": True}.items()
        read = [client.post("api/read", json={"hand": hand}).json() for hand in ("A * 7 / 8 8", "234 56789 TJQKA !")]
    assert (read[0]["rows"], read[1]["special"]) == (["pair", "", ""], "dragon")


def test_the_last_hand_waits_for_a_locked_ledger_and_nothing_else_does(ledger):
    start_night(ledger)
    with served(ledger, lock=60) as server, closing(sqlite3.connect(ledger.path)) as other:
        phone = Client(server.link, *FOUR)
        play(phone, SWEEP[:3])
        other.execute("BEGIN IMMEDIATE")
        body = json.dumps({"deal": 1, "player": "Dao", "hand": SWEEP[3]})
        head = f"Host: x\r\nCookie: phone={phone.cookies['phone']}\r\nContent-Length: {len(body)}"
        last = connect(server.link, f"PUT {{path}}api/hand HTTP/1.1\r\n{head}\r\n\r\n{body}")
        assert [phone.table["deal"] for _ in range(5)] == [1] * 5
        assert select.select([last], [], [], 0)[0] == []
        other.rollback()
        assert (last.recv(12), phone.table["totals"]) == (b"HTTP/1.1 200", SWEPT)


def test_a_ledger_that_stays_locked_is_503_and_changes_nothing(ledger):
    start_night(ledger)
    with served(ledger, lock=0) as server, closing(sqlite3.connect(ledger.path)) as other:
        phone = Client(server.link, *FOUR)
        play(phone, SWEEP[:3])
        other.execute("BEGIN IMMEDIATE")
        refused = phone.hand("Dao", SWEEP[3])
        assert (refused.status_code, phone.who_is_in) == (503, ["Ann", "Ben", "Cho"])
        assert str(ledger.path.parent) not in refused.text
        other.rollback()
        assert phone.hand("Dao", SWEEP[3]).json()["totals"] == SWEPT


def test_phones_play_on_after_a_rename_and_know_their_own_money_after_the_night(clients, club):
    ann, ben, *_ = clients
    for client, name, hand in zip(clients, FOUR, SWEEP, strict=True):
        client.hand(name, hand)
    identity = next(identity for identity, name in ben.table["players"] if name == "Ben")
    club("players", "rename", "Ben", "Bob")
    (own,) = ben.hand(identity, SWEEP[1], 2).json()["mine"]
    assert (own["player"], own["sent"]) == ("Bob", True)
    assert ann.hand(identity, SWEEP[1], 2).status_code == 403
    assert ann.table["last"]["water"]["Bob"] == -6
    club("end", 1)
    club("players", "rename", "Bob", "Rob")
    assert [line["text"] for line in ben.get("api/summary").json()["mine"]] == ["Rob pays Ann"]


def test_each_phone_is_answered_in_its_browser_s_language_or_else_the_laptop_s(server, club, monkeypatch):
    monkeypatch.setenv("CLUB_LANG", "vi")
    club("sessions")  # which chooses this process's language
    phone = Client(server.link, *FOUR)
    play(phone, SWEEP)
    assert phone.table["last"]["events"] == ["Ann sweeps Ben"]  # a program gets English
    for wish, language in {"th-TH": "th", "zh-TW": "zh-Hant", "de-DE": "vi", "en-GB": "en"}.items():
        phone.headers["Accept-Language"] = wish
        assert phone.get("api/words").json()["language"] == language
        with phone.events() as events:
            assert (next(events)["last"]["events"] == ["Ann sweeps Ben"]) == (language == "en")
