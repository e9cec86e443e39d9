"""The app with phones at its table."""

import asyncio
import json
import re
import socket

import httpx
import pytest

from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from club.tui.screens.table.screen import TableScreen
from club.web.server.server import PhoneServer
from tests.dealing import FOUR, PLAIN, SWEEP
from tests.tui.driving import PATIENCE, drive
from tests.web.at_the_app import at_the_table, booked, three_phones
from tests.web.server.networks import plug_in
from tests.web.serving import Client, every_route, served, start_night


def all_that_is_seen(ledger, hands):
    """By Cho's phone, over the stream and every route, and on the laptop, while Ann's and Ben's hands are hidden."""

    def on_the_phone(phones):
        cho, body = phones["Cho"], {"deal": 1, "player": "Ann", "hand": SWEEP[0], "escape": True}
        with cho.events() as events:
            heard = [next(events)]
            for name, hand in zip(("Ann", "Ben"), hands, strict=True):
                assert phones[name].hand(name, hand).status_code == 200
                heard.append(next(events))
        for method, path in every_route():
            if path not in ("/api/events", "/api/night.png"):  # the picture has the seal in it
                cho.request(method, path, json=body)
        for clashing in ("AAA KKKKQ QQQJJ", "As Ks Qs / 2s 3s 4s 5s 6s / 7s 8s 9s Ts Js"):
            cho.hand("Cho", clashing, confirm=True)
        but_her_own = phones["Ann"].table | {"mine": []}
        return [*map(json.dumps, [*heard, but_her_own]), *cho.told]

    async def script(press, night):
        seen = await asyncio.to_thread(on_the_phone, night.phones)
        for keys in ["QT9 AA865 Q", ["tab"], ["ctrl+u", "up"], ["shift+up"], ":show\n", ["f5"], ["escape", "f10"]]:
            seen.append(await press(keys))
        return seen

    # Seals, links, their codes and a waiting phone's number differ between any two nights.
    return [
        re.sub(r'"(version|seal)": ?".*?"|"asking":\["\d+|http\S+|[▀▄█ ]', "", text)
        for text in at_the_table(ledger, script)
    ]


def test_nothing_that_is_seen_depends_on_the_hidden_hands(tmp_path):
    suited = "As Kd 7h / 8s 8d 4c 4h 2s / Ah Qh Jh 9h 3h"
    nights = [SWEEP[:2], (suited, "foul")]
    one, other = (all_that_is_seen(Ledger(tmp_path / f"{at}.db"), hands) for at, hands in enumerate(nights))
    assert one == other
    assert sum("fromaphone" in text for text in one) >= 5


def test_a_failed_deck_check_names_no_holder_until_the_scorer_shows_the_deal(ledger):
    told = "Entered too often: 9. Missing: 2."

    async def script(press, night):
        await press(SWEEP[3], "\n")
        await three_phones(night, ("KJT A9754 33229", *SWEEP[1:]))
        assert (await night.table())["problems"] == [f"{told} Each check your own hand."]
        assert told in press.text and press.text.count("from a phone") == 3
        assert "(Ann " in await press(":show\n")
        assert (await night.send("Ann", SWEEP[0]), (await night.table())["problems"]) == (409, [])

    at_the_table(ledger, script)


def test_the_app_stays_away_from_a_table_that_another_process_serves(ledger):
    start_night(ledger)

    async def script(press):
        assert "Another club is serving session 1" in press.text
        assert not isinstance(press.app.screen, TableScreen)

    with served(ledger) as server:
        Client(server.link, "Ann").hand("Ann", SWEEP[0])
        drive(ledger, script)
    screen = drive(ledger, lambda press: press())
    assert "sealed until its phone is back" in screen and "Phones are off" in screen


def test_after_a_restart_every_table_says_that_one_has_lost_its_phones(ledger):
    start_night(ledger)
    with served(ledger) as server:
        Client(server.link, "Ann").hand("Ann", SWEEP[0])
    start_night(ledger, ["Eve", "Fay"])
    screen = drive(ledger, lambda press: press(["enter"]))
    assert "Phones are off" in screen and "Eve" in screen


def test_the_seats_do_not_change_behind_the_phones(ledger):
    async def script(press, night):
        await press(SWEEP[3], "\n", ["f2"])
        await three_phones(night, SWEEP)
        assert "the seats have changed" in await press("\n")
        await night.send("Ben", SWEEP[1], 2)
        assert "Ben has sent a hand" in await press(["escape", "ctrl+r"])

    at_the_table(ledger, script, names=[*FOUR, "Eve"], rotates=True)
    assert sessions.by_number(ledger, 1).seating.bench == ("Ann",)


def test_a_flag_from_a_phone_is_told_and_phones_outlast_the_table(ledger):
    async def script(press, night):
        await press(SWEEP[3], "\n")
        await three_phones(night, SWEEP)
        flag = {"player": "Ben", "deal": 1, "text": "[/ my flush"}
        await asyncio.to_thread(night.phones["Ben"].post, "api/dispute", json=flag)
        assert "Deal 1 is disputed: [/ my flush" in await press()
        await press(["f8"], "y")
        async with asyncio.timeout(PATIENCE):
            while not (await night.table())["ended"]:
                await asyncio.sleep(0.05)
        await press(["escape"], ":sessions\no")
        assert isinstance(press.app.screen, TableScreen)
        assert await night.send("Ann", PLAIN[0], 2) == 200
        assert "Waiting for Ben, Cho, Dao" in press.text

    at_the_table(ledger, script)


def test_a_typed_hand_reaches_no_phone_before_the_last_and_then_has_its_preview(ledger):
    async def script(press, night):
        before = await night.table()
        await press(SWEEP[3])  # the cursor has left the seats that phones have
        assert await night.table() == before
        await press("\n")
        before["seats"][3]["in"] = True
        assert await night.table() == before
        await night.send("Ann", SWEEP[0]), await night.send("Ben", SWEEP[1])
        assert "books deal 1" in await press(SWEEP[2], "\n")
        assert (await night.table())["preview"]["water"] == {"Ann": 6, "Ben": -6, "Cho": 3, "Dao": -3}
        assert (await night.send("Ann", "foul"), booked(ledger)) == (409, [])
        await press(["up"])
        assert await night.send("Cho", "foul") == 409
        await press("\n\n")

    at_the_table(ledger, script)
    assert sessions.load(ledger, 1).deals[0].history[0].change.senders == ["Ann", "Ben"]


def test_the_last_phone_waits_for_the_enter_of_a_hand_that_is_being_typed(ledger):
    async def script(press, night):
        await press(SWEEP[0])
        await three_phones(night, SWEEP[1:])
        assert (booked(ledger), (await night.table())["shown"]) == ([], False)
        await press("\n\n", SWEEP[3], "\n")
        await three_phones(night, SWEEP, 2)
        assert "Deal 3 starts with any key" in press.text and "sweeps Ben" in press.text

    at_the_table(ledger, script)
    assert booked(ledger) == [[-6, 3, -3, 6], [6, -6, 3, -3]]


def test_a_question_about_a_typed_hand_keeps_the_others_hidden(ledger):
    async def script(press, night):
        await press("QT9 AA865 Q9652\n")
        await three_phones(night, SWEEP)
        assert "no flush forgotten?" in press.words
        assert press.text.count("from a phone") == 3 and not re.search("1st|2nd|3rd|4th", press.text)
        assert (await night.table())["preview"] is None
        await press("nf\n\n")

    at_the_table(ledger, script)
    assert booked(ledger) == [[6, -6, 3, -3]]


def test_overtyping_clearing_or_freeing_a_seat_throws_its_hand_away_and_says_so(ledger):
    async def script(press, night):
        for name, hand in zip(FOUR[:3], PLAIN, strict=False):
            await night.send(name, hand, revision=1)
        await press(["down"], "K\n")  # a stray key is no hand
        assert (await night.table())["notices"] == []
        await press(["ctrl+u"], SWEEP[0], "\n", ["up", "up", "ctrl+u", "f10"], ":free Cho\n", ["escape"])
        notices = [f"The hand from {name}'s phone was thrown away unseen." for name in FOUR[:3]]
        assert (await night.table())["notices"] == notices
        assert await night.send("Ann", PLAIN[0], revision=1) == 409  # a late copy
        assert await night.send("Cho", PLAIN[2], revision=2) == 403

    at_the_table(ledger, script)


def test_an_undo_or_a_misdeal_makes_another_deal_of_the_same_number(ledger):
    async def script(press, night):
        keys = [(await night.table())["key"]]
        await press(SWEEP[3], "\n")
        await three_phones(night, SWEEP)
        await night.send("Ann", PLAIN[0], 2)
        second = await night.table()
        await press(["f4"], "y")
        keys.append((await night.table())["key"])
        assert [await night.send("Ann", "foul", key=key) for key in keys] == [409, 409]
        await press("\n\n")
        again = await night.table()
        assert (again["key"], again["seats"]) == (second["key"], second["seats"])  # Ann's hand waited, hidden
        await press(["f4"], "y", ["ctrl+n"], "y")
        assert [await night.send("Ann", "foul", key=key) for key in keys] == [409, 409]
        assert (await night.table())["notices"] == ["Misdeal: every hand was cleared."]
        await press(SWEEP[3], "\n")
        await three_phones(night, SWEEP)
        again = await night.table()
        assert (again["deal"], again["seats"][0]["in"], again["key"] == second["key"]) == (2, False, False)

    at_the_table(ledger, script)


def test_the_scorer_books_or_drops_a_phone_s_escape(ledger):
    async def script(press, night):
        await night.send("Ben", SWEEP[1])
        await night.send("Ann", "escape")
        assert "books deal 1" in press.text and booked(ledger) == []
        await press(["down", "ctrl+u"])
        assert [seat["in"] for seat in (await night.table())["seats"]] == [False, True, False, False]
        await night.send("Ann", "escape")
        await press("\n")

    at_the_table(ledger, script)
    assert sessions.load(ledger, 1).played[0].hands == ("escape", "", "", "")


def test_a_new_link_shuts_out_the_old_and_phones_go_off_and_on(ledger):
    async def script(press, night):
        await night.send("Ann", SWEEP[0])
        link = re.search(r"http://\S+", await press(["f10", "ctrl+l"], "y"))[0]
        assert (await night.send("Ann", SWEEP[0]), press.text.count("no phone")) == (404, 4)
        assert "Phones are off" in await press(["ctrl+o"])
        with pytest.raises(httpx.ConnectError):
            await asyncio.to_thread(Client, link, "Ann")
        assert link.split("/t/")[1] in await press(["f10"])

    at_the_table(ledger, script)


def test_the_scorer_moves_to_another_address_after_the_network_has_changed(ledger, monkeypatch):
    asked, create_server = [], socket.create_server

    def on_loopback(address, **options):
        asked.append(address[0])
        return create_server(("127.0.0.1", 0))

    async def script(press):
        before = re.search(r"http://\S+", await press(["f10"]))[0]
        plug_in(monkeypatch, {"wlan0": "192.168.1.9/24", "eth0": "10.0.0.9/24"}, "wlan0")
        assert "^A other address" in await press(["escape", "f10"])
        after = re.search(r"http://\S+", await press(["ctrl+a"]))[0]
        assert (asked, after == before) == (["172.20.10.2", "192.168.1.9"], False)
        await asyncio.to_thread(Client, after, "Dao")

    start_night(ledger)
    plug_in(monkeypatch, {"wlan0": "172.20.10.2/28"}, "wlan0")
    monkeypatch.setattr(socket, "create_server", on_loopback)
    drive(ledger, script, new_server=PhoneServer)


def test_what_phones_do_under_the_scorer_books_nothing_that_was_not_meant(ledger):
    async def script(press, night):
        await night.send("Ann", "escape")
        await press(SWEEP[3], "\n")  # without a look at the screen
        assert booked(ledger) == []
        await night.send("Ann", "foul")
        await press(["down"], SWEEP[0][:9])  # over Ann's foul
        await night.send("Ben", SWEEP[1]), await night.send("Cho", SWEEP[2])
        assert (await night.table())["notices"] == ["All are in, but the scorer is typing over a hand."]
        await press(SWEEP[0][9:], "\n\n", SWEEP[3], "\n", "AK", ["f5", "enter"])
        await three_phones(night, SWEEP, 2)
        assert "picked cards were not used" in await press(["escape"])
        assert press.app.screen.table.deal.is_empty

    at_the_table(ledger, script)
    assert booked(ledger) == [[6, -6, 3, -3]] * 2


def test_an_impossible_typed_hand_counts_no_hidden_cards(ledger):
    async def script(press, night):
        await three_phones(night, SWEEP)
        assert "five 2s (Dao 5)" in await press("222 22QQQ QJJJJ\n")
        assert "too often" not in press.text

    at_the_table(ledger, script)
