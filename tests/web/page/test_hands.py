"""Entering, sending and changing a hand on the page."""

from contextlib import closing

from club.domain.sessions.entries import score_deal
from club.evening.phones.phones import Phones
from club.evening.table.live import LiveTable
from club.ledger.sessions import sessions
from engine import preset
from tests.dealing import FOUR, PLAIN, SWEEP, lines
from tests.evening.phones.tables import RELAID, SWAP, at_the_preview
from tests.web.browser import Phone, expect
from tests.web.serving import Client, play, port_of, served, start_night


def test_a_hand_is_entered_without_scrolling_on_targets_of_44_px(browser, ledger):
    names = ["<img src=x onerror=alert(1)>", "A very long name that goes on", "__proto__"]
    start_night(ledger, names, preset("classic").changed({"deck.jokers": 2}))
    with served(ledger) as server:
        phone = Phone(browser, server.link, *names[:2])
        phone.tap("Deal 1, <img src=x onerror=alert(1)>: tap your cards, front first")
        phone.tap("More"), phone.tap("Enter suits too")
        phone.enter("Ts Td * / Th Tc 9s 9d 9h / 2s 3s 4s 5s 7d")
        phone.sees("As laid, this is a foul.", names[0])
        for width, height in [(320, 480), (390, 750), (667, 320)]:
            phone.page.set_viewport_size({"width": width, "height": height})
            assert phone.misfits == [], width
        phone.tap("Table")
        phone.sees(*names, within=".totals")
    assert (phone.faults, phone.page.locator("img").count()) == ([], 0)


def test_a_plain_hand_is_13_taps_its_flush_and_send_and_the_page_asks_only_the_laptop(browser, server):
    others = Client(server.link, *FOUR[1:])
    phone, asked = Phone(browser, server.link, "Ann"), []
    phone.page.on("request", lambda request: asked.append(request.url))
    phone.page.reload()
    for deal in (1, 2):  # the second starts from the first one's result
        phone.taps = 0
        phone.play(PLAIN[0])
        assert phone.taps == 15
        play(others, PLAIN[1:], deal, FOUR[1:])
        phone.sees(f"Deal {deal + 1}", within="header")
    assert asked and all(url.startswith(server.link) for url in asked)


def test_a_lost_answer_is_asked_for_again_and_touching_a_sent_hand_takes_it_back(browser, server):
    phone, other = Phone(browser, server.link, "Ann"), Client(server.link)
    phone.page.route("**/api/hand", lambda route: (route.fetch(), route.abort()), times=1)
    phone.play(SWEEP[0])
    phone.double_tap("Check or change Ann's hand", lambda: phone.sees("Sent ✓"))
    phone.has_laid("KJTA975433222")
    assert other.who_is_in == ["Ann"]

    phone.tap("back, card 5: 2")
    expect(phone.page.locator("header i.in")).to_have_count(0)
    phone.has_laid("KJTA975433222")
    assert other.who_is_in == []
    phone.tap("back, card 5: 2")
    phone.sees("Not in yet: send")


def test_taps_do_not_spill_into_the_next_deal_and_a_phone_that_is_shut_out_says_so(browser, ledger):
    night = start_night(ledger, FOUR[:3])
    with served(ledger) as server:
        phone = Phone(browser, server.link, "Ann")
        phone.cards("KJT"), phone.has_laid("KJT")
        sessions.book(ledger, night, score_deal({"Ann": "+1", "Ben": "-1"}, night.head.terms))
        phone.sees("your cards are not needed", within=".late")
        assert phone.button("K", "footer").count() == 0
    with closing(Phones(LiveTable(ledger, night.id))) as phones:
        phones.seats.renew()
    with served(ledger, port=port_of(server.link)):
        phone.sees("This link is closed")


def test_a_special_is_declared_and_a_foul_needs_no_cards(browser, ledger):
    start_night(ledger, FOUR[:2], preset("classic").changed({"specials.need_declaring": True}))
    with served(ledger) as server:
        phone = Phone(browser, server.link, "Ann", "Ben")
        phone.enter("234 56789 TJQKA")
        phone.tap("More"), phone.tap("Declare a special")
        phone.sees("✦ dragon")
        phone.send()
        phone.sees("Ben", within="h1")
        phone.tap("More"), phone.tap("Foul, without cards"), phone.tap("Yes")
        phone.sees("Ann has dragon")
    assert sessions.load(ledger, 1).played[0].hands == ("234 / 56789 / TJQKA !", "foul")


def test_the_page_keeps_half_tapped_hands_with_their_players(browser, ledger, club):
    start_night(ledger)
    with served(ledger) as server:
        both = Phone(browser, server.link, "Ann", "Ben")
        both.cards("KJT")
        both.tap("Go on with Ben's hand"), both.cards("QJTK")
        for step in SWAP:
            club("players", *step)
        both.sees("Ann", within="h1")
        both.has_laid("QJTK")
        both.page.goto("about:blank")
        club("players", "rename", "Ann", "Bob")
        assert Client(server.link, "Cho").table["seats"][1]["player"] == "Bob"
        both.page.goto(server.link)
        both.sees("Bob", within="h1")
        both.has_laid("QJTK")
        both.cards("7654AQ764"), both.flush("back"), both.send()
        both.sees("Ben", within="h1")
        both.has_laid("KJT")
        assert (Client(server.link).who_is_in, both.faults) == (["Bob"], [])


def test_the_page_shows_both_hands_after_a_change_and_after_an_amendment(browser, ledger, club, sheet):
    table = at_the_preview(ledger)
    table.live.submit({"Dao": RELAID}), table.live.book(), table.phones.close()
    with served(ledger) as server:
        phone = Phone(browser, server.link, "Ann")
        phone.sees("Changed after the hands were shown", "Dao", "before", "A A 8 6 5", "A A Q 10 9", within=".changes")
        club("amend", 1, 1, sheet(lines(("KJT 97543 A3222", *SWEEP[1:3], RELAID))), "--reason", "misread")
        phone.sees("Ann", "A 9 7 5 4", "9 7 5 4 3", within=".changes")
        assert phone.page.evaluate("document.querySelector('main').scrollWidth") <= 320
        assert phone.faults == []
