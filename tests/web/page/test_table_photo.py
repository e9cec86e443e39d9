"""Scoring a whole deal from one photograph."""

import math
import re
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from club.ledger.sessions import sessions
from tests.dealing import FOUR
from tests.photo.pictures import DEALS, part_of_the_kill, path_of, rows_of
from tests.tui.driving import drive
from tests.web.browser import Phone, expect
from tests.web.serving import Client, served, start_night

HANDS, KILL = DEALS["kill"], path_of("kill").read_bytes()


def photograph(phone, button="Photograph the table", picture=KILL):
    with phone.page.expect_file_chooser() as chooser:
        phone.tap(button)
    chooser.value.set_files({"name": "table.jpg", "mimeType": "image/jpeg", "buffer": picture})


def booked(ledger, number):
    return {name: rows_of(hand) for name, hand in sessions.load(ledger, 1).deals[number - 1].deal.lines.items()}


def named(*names):
    return dict(zip(names, map(rows_of, HANDS), strict=True))


def test_a_deal_is_photographed_named_mended_agreed_and_opened_from_the_audit(browser, ledger, club, viewer):
    def with_a_misread(route):
        told = route.fetch().json()
        card = next(card for card in told["hands"][1]["cards"] if card["rank"] == "K")
        card.update(rank="Q", doubtful=True)
        route.fulfill(json=told, content_type="application/json")

    start_night(ledger)
    with served(ledger) as server:
        ben, cho = (Phone(browser, server.link, name, size=(390, 750)) for name in ("Ben", "Cho"))
        ben.page.route("**/api/table-photo", with_a_misread, times=1)
        ben.tap("Table"), photograph(ben)
        labels = ben.page.locator(".picture .name")
        expect(labels).to_have_text(["Ben", "Cho", "Dao", "Ann"])
        assert labels.first.bounding_box()["y"] == max(label.bounding_box()["y"] for label in labels.all())
        ben.tap("↻ Turn the names"), expect(labels).to_have_text(["Cho", "Dao", "Ann", "Ben"])
        ben.tap("⇄ Reverse them"), expect(labels).to_have_text(["Cho", "Ben", "Ann", "Dao"])
        ben.tap("Cho", ".picture"), ben.tap("Ben", "dialog")
        ben.reload(), expect(labels).to_have_text(["Ben", "Cho", "Ann", "Dao"])
        ben.tap("Score the deal"), ben.sees("Entered too often: Q", within="dialog"), ben.tap("Close")
        ben.button(re.compile("^Cho: Q .*, doubtful"), ".picture").last.dispatch_event("click")  # marks may overlap
        ben.cards("K"), ben.tap("Done")
        ben.tap("Score the deal"), ben.sees("waits for another player's yes")

        cho.sees("Cho, is this your hand?"), cho.lacks("on your left"), cho.tap("No")
        ben.sees("Cho says that the picture is wrong"), ben.tap("Score the deal")
        cho.tap("Yes"), ben.sees("Why Ben has")
        assert booked(ledger, 1) == named("Ben", "Cho", "Ann", "Dao")
        assert cho.page.locator(".kept img").evaluate("(it) => it.decode().then(() => it.naturalWidth)") > 500

        # The order is remembered, so the next deal takes two taps after the shutter.
        photograph(cho)
        cho.tap("Score the deal"), cho.sees("the cards of deal 1", within="dialog"), cho.tap("Close")
        club("void", 1, 1, "--reason", "to use its picture again"), ben.sees("void", within=".title")
        ben.taps = cho.taps = 0
        cho.tap("Score the deal"), ben.tap("Yes"), cho.sees("Deal 3", within="header")
        assert (ben.taps + cho.taps, booked(ledger, 2)) == (2, named("Cho", "Ann", "Dao", "Ben"))
        assert ben.faults + cho.faults == []

    with ThreadPoolExecutor() as pool:  # the browser has this thread's event loop
        screen = pool.submit(drive, ledger, lambda press: press(":audit 1\nq")).result()
    kept = Image.open(viewer(1))
    assert "If no picture opens" in screen and not kept.getexif()
    assert kept.width * kept.height < math.prod(Image.open(path_of("kill")).size)


def test_a_hand_out_of_the_frame_is_filled_by_a_second_picture_or_a_tap(browser, ledger):
    start_night(ledger)
    with served(ledger) as server:
        ann, ben = Phone(browser, server.link, "Ann"), Client(server.link, "Ben")
        photograph(ann, "Photograph the hand", part_of_the_kill(2, 3))  # which finds that it is of the table
        ann.sees("Cho's hand is not in the picture")
        ann.button("Tap it in").last.tap(), ann.tap("More"), ann.tap("Foul, without cards"), ann.tap("Done")
        photograph(ann, "Photograph the hand", part_of_the_kill(1))
        ann.lacks("is not in the picture"), ann.tap("Score the deal"), ann.sees("waits for another player's yes")
        about = {"deal": 1, "player": "Ben", "id": ben.table["pictured"]["id"], "yes": True}
        hands = ben.post("api/pictured/answer", json=about).json()["last"]["hands"]
        # Two hands leave two equal gaps, so either may be taken for the empty seats.
        in_order = [rows_of(hand) for hand in (HANDS[3], HANDS[1], "foul", HANDS[2])]
        or_else = [rows_of(hand) for hand in (HANDS[3], HANDS[2], HANDS[1], "foul")]
        assert [rows_of(hands[name]) for name in FOUR] in (in_order, or_else)
