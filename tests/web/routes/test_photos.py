"""Pictures from phones: the route, and the camera button in Chromium."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from club.evening.evening import Evening
from club.evening.table.live import LiveTable
from club.web.routes import photos
from club.web.server.server import PhoneServer
from engine import preset
from tests.photo.pictures import HANDS, bare_table, path_of, rows_of, saved
from tests.web.browser import Phone, expect
from tests.web.serving import Client, serving, start_night

SPREAD = path_of("spread").read_bytes()


def in_process(ledger, script):
    """For tests that change the server's surroundings."""
    night = start_night(ledger)

    async def run():
        server = PhoneServer(Evening(ledger), "127.0.0.1", 0)
        link = server.link(server.serve(LiveTable(ledger, night.id)))
        try:
            await asyncio.to_thread(script, link)
        finally:
            await server.stop()

    asyncio.run(run())


def photograph(phone, data):
    with phone.page.expect_file_chooser() as chooser:
        phone.tap("Photograph the hand")
    chooser.value.set_files({"name": "hand.jpg", "mimeType": "image/jpeg", "buffer": data})


def test_reading_sends_nothing_keeps_nothing_and_knows_no_hidden_hand(clients, tmp_path):
    ann, ben, *_ = clients
    files = set(tmp_path.rglob("*"))
    alone = ann.post("api/photo", content=SPREAD).json()
    assert rows_of(alone["hand"]) == rows_of(HANDS["spread"])
    assert ann.who_is_in == [] and set(tmp_path.rglob("*")) == files
    assert ben.hand("Ben", HANDS["spread"], confirm=True).status_code == 200
    assert ann.post("api/photo", content=SPREAD).json() == alone


def test_refusals(server, clients):
    ann = clients[0]
    assert Client(server.link).post("api/photo", content=SPREAD).status_code == 403
    assert ann.post("api/photo", content=SPREAD.ljust(photos.MOST_BYTES, b"\0")).status_code == 200
    assert ann.post("api/photo", content=SPREAD.ljust(photos.MOST_BYTES + 1, b"\0")).status_code == 413
    assert ann.put("api/hand", content=bytes(20_000)).status_code == 413
    for data, told in ((b"hello", "not a picture"), (SPREAD[:9000], "cut short")):
        reply = ann.post("api/photo", content=data)
        assert reply.status_code == 422 and told in reply.json()["error"]


def test_one_at_a_time_while_the_table_goes_on(ledger, monkeypatch):
    began, may_end, answer = threading.Semaphore(0), threading.Event(), photos._answer

    def slowly(*args):
        began.release()
        assert may_end.wait(30)
        return answer(*args)

    def script(link):
        ann, ben = Client(link, "Ann"), Client(link, "Ben")
        with ThreadPoolExecutor() as pool:
            replies = [pool.submit(ann.post, "api/photo", content=bare_table())]
            assert began.acquire(timeout=30)
            replies.append(pool.submit(ben.post, "api/photo", content=bare_table()))
            assert ann.post("api/photo", content=bare_table()).status_code == 429
            assert ann.table["deal"] == 1 and not began.acquire(timeout=0.5)
            may_end.set()
            assert [reply.result().status_code for reply in replies] == [200, 200]

    monkeypatch.setattr(photos, "_answer", slowly)
    in_process(ledger, script)


def test_without_the_extra_there_is_no_button(ledger, monkeypatch):
    def script(link):
        ann = Client(link, "Ann")
        assert not ann.table["offers"]["photo"]
        assert ann.post("api/photo", content=bare_table()).status_code == 404

    monkeypatch.setattr("club.photo.is_installed", lambda: False)
    in_process(ledger, script)


def test_a_phone_photographs_its_hand_and_the_deal_is_booked(browser, ledger):
    start_night(ledger, ["Ann", "Ben"])
    small = Image.open(path_of("spread"))
    large = saved(small.resize((small.width * 3, small.height * 3)), quality=100, subsampling=0)
    assert len(large) > photos.MOST_BYTES
    with serving() as server:
        ann, ben = Phone(browser, server.link, "Ann"), Client(server.link, "Ben")
        assert ben.hand("Ben", HANDS["overlapped"], confirm=True).status_code == 200
        photograph(ann, large)
        expect(ann.button("Send")).to_be_enabled()
        assert ben.who_is_in == ["Ben"]
        ann.tap("Send")
        ann.sees("Why Ann has")
        assert rows_of(ben.table["last"]["hands"]["Ann"]) == rows_of(HANDS["spread"])
        assert not ann.faults


def test_eleven_cards_are_filled_in_and_the_rest_are_tapped(browser, server):
    ann = Phone(browser, server.link, "Ann")
    ann.cards("K7")
    for data, told in ((b"hello", "cannot open that picture"), (bare_table(), "Saw no cards")):
        photograph(ann, data)
        ann.sees(told), ann.tap("Close")
        assert ann.laid == "K7"
    photograph(ann, path_of("eleven").read_bytes())
    ann.sees("Saw 11 cards"), ann.tap("Close")
    ann.page.reload()
    expect(ann.button("11 of 13")).to_be_disabled()
    ann.tap("Take the last card back")
    ann.cards("2"), ann.tap("diamonds"), ann.cards("6"), ann.tap("spades"), ann.cards("4"), ann.tap("spades")
    assert ann.laid == "AK799532QJ864"
    ann.tap("Send"), ann.sees("Check or change Ann's hand")
    assert not ann.faults


def test_a_doubtful_card_is_marked_and_mended_in_two_taps(browser, ledger):
    start_night(ledger, rules=preset("classic").changed({"deck.jokers": 2}))

    def with_doubts(route):
        told = route.fetch().json()
        for card in told["rows"][0]:
            card["doubtful"] = card["rank"] != "A"
        route.fulfill(json=told, content_type="application/json")

    with serving() as server:
        ann = Phone(browser, server.link, "Ann")
        ann.page.route("**/api/photo", with_doubts)
        photograph(ann, SPREAD)
        ann.sees("Check the cards marked ?")
        keys = [key.bounding_box() for key in ann.page.locator("footer button").all()]
        assert all(min(key["width"], key["height"]) >= 44 and key["y"] + key["height"] <= 480 for key in keys)
        ann.tap("front, card 2: K diamonds, doubtful"), ann.cards("Q")
        ann.tap("front, card 3: 7 hearts, doubtful"), ann.tap("clubs")
        ann.lacks("Check the cards marked ?")
        assert ann.button("front, card 2: Q diamonds").count() == ann.button("front, card 3: 7 clubs").count() == 1


def test_a_fault_in_the_reader_is_not_blamed_on_the_wi_fi(ledger, monkeypatch, tmp_path):
    def script(link):
        reply = Client(link, "Ann").post("api/photo", content=SPREAD)
        assert reply.status_code == 500 and "the laptop failed to read the picture" in reply.json()["error"]

    monkeypatch.setattr("club.photo.indices._net", lambda name: 1 / 0)
    in_process(ledger, script)
    assert "ZeroDivisionError" in (tmp_path / "home/club.log").read_text("utf-8")
