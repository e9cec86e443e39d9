"""The page in Chromium."""

import re
import sys
from contextlib import ExitStack

import pytest

from club.domain.sessions.entries import score_deal
from club.ledger.sessions import sessions
from engine import preset
from tests.dealing import FOUR, KILL, PLAIN, SWEEP, lines
from tests.tui.driving import in_pty
from tests.web.browser import Phone, expect
from tests.web.serving import Client, serving, start_night

LINK = re.compile(r"http://\S+")


def open_app(apps):
    laptop = apps.enter_context(in_pty("-m", "club", "--phones")).watch()
    link = LINK.search(laptop.until("new link"))[0]
    laptop.send("\x1b")
    laptop.until("Totals")
    return laptop, link


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
def test_four_phones_and_the_app_play_a_night(browser, ledger, club, sheet, monkeypatch):
    start_night(ledger)
    with ExitStack() as apps:
        laptop, link = open_app(apps)
        ann, ben, cho, dao = phones = [Phone(browser, link, name) for name in FOUR]

        # A typo that the deck check catches, and a forgotten flush.
        ann.play(SWEEP[0]), ben.play(SWEEP[1]), cho.play("T97 KKJJ4 88839"), dao.play("QT9 AA865 Q9652")
        dao.sees("no flush forgotten?")
        dao.tap("Go back and change it"), dao.flush("back"), dao.tap("Send")
        for phone in phones:
            phone.sees("Entered too often: 9. Missing: 3.")
        assert laptop.until("Entered too often: 9").count("from a phone") == 4
        cho.tap("Check or change Cho's hand"), cho.tap("back, card 5: 9"), cho.cards("3"), cho.tap("Send")
        ben.sees("Why Ben has −6", "Ann sweeps Ben", "front: Ben pays Ann 1")

        # An escape, agreed by a second phone.
        ben.tap("More"), ben.tap("Escape"), ben.tap("Yes")
        cho.tap("Agree")
        laptop.until("deal 2 booked")

        # A reload in mid-hand, and the last seat typed on the laptop.
        ann.cards("K77KQ")
        ann.page.reload()
        ann.cards("JT966633"), ann.tap("Send")
        ben.play(KILL[1]), cho.play(KILL[2])
        laptop.until("Waiting for Dao")
        laptop.send(KILL[3] + "\n")
        dao.sees("not booked yet", "+135")
        laptop.send("\n")
        dao.lacks("not booked yet")

        # One phone with two seats, and the server killed and started again.
        dao.tap("Seats"), dao.tap("Dao · on this phone"), dao.tap("Yes")
        dao.sees("Tap your name")
        cho.tap("Seats"), cho.tap("Dao", "dialog")
        ann.play(PLAIN[0])
        ann.sees("Check or change")
        ben.cards("QT7A5")
        laptop.process.kill()
        ann.sees("Offline")
        ben.cards("432AQJ93"), ben.flush("back"), ben.tap("Send")
        monkeypatch.delenv("CLUB_PORT")
        laptop, same_link = open_app(apps)
        assert same_link == link
        laptop.until("Waiting for Cho, Dao")
        cho.lacks("Offline")
        cho.play(PLAIN[3])
        cho.sees("Dao", within="h1")
        cho.play(PLAIN[2])
        cho.sees("Why Cho has +2", "Why Dao has −2")

        # Those two were the wrong way round. An undo, while the next hand is begun.
        ann.cards("KJT")
        laptop.send(":undo y\n")
        ann.sees("The scorer has this deal")
        laptop.send(":swap Cho, Dao\n")
        laptop.pause()
        laptop.send("\n\n")
        ann.sees("Deal 5", within="header")
        expect(ann.page.locator(".hand .rank")).to_have_text(["K", "J", "10"])

        ben.tap("Earlier deal")
        ben.sees("Why Ben has −43")
        ben.tap("Flag as disputed", "main")
        ben.page.get_by_role("textbox").fill("<b>was it</b> a kill?")
        ben.tap("Flag as disputed", "dialog")
        ben.sees("Disputed: <b>was it</b> a kill?")
        laptop.until("Deal 3 is disputed")
        laptop.send(":end y\n")
        ben.sees("Ben pays Ann", within=".due")
        dao.sees("4 deals")
        laptop.send("\x11")
        assert laptop.process.wait(30) == 0

    deals = [SWEEP, ("", "escape", "", ""), KILL, PLAIN]
    scored = club("score", sheet("".join(f"deal\n{lines(hands)}" for hands in deals)), "--json").json
    night = sessions.load(ledger, 1)
    assert [(deal.lines, {name: deal.water[name] for name in FOUR}) for deal in night.played] == [
        (deal["hands"], deal["water"]) for deal in scored["deals"]
    ]
    assert "sound" in club("verify").out
    assert [phone.faults for phone in phones] == [[]] * 4


FITS = """() => {
  const scrolls = [document.scrollingElement, document.querySelector("main")]
    .filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth);
  const small = [...document.querySelectorAll("header button, main button, footer button")].filter((button) => {
    const { width, height, right, bottom } = button.getBoundingClientRect();
    return Math.min(width, height) < 44 || right > innerWidth || bottom > innerHeight;
  });
  return [...scrolls, ...small].map((element) => element.outerHTML.slice(0, 80));
}"""


@pytest.mark.parametrize("size", [(320, 480), (390, 750), (667, 320)])
def test_a_hand_is_entered_without_scrolling_on_targets_of_44_px(browser, ledger, size):
    names = ["<img src=x onerror=alert(1)>", "A very long name that goes on", "__proto__"]
    start_night(ledger, names, preset("classic").changed({"deck.jokers": 2}))
    with serving() as server:
        phone = Phone(browser, server.link, *names[:2], size=size)
        phone.tap("Deal 1, <img src=x onerror=alert(1)>: tap your cards, front first")
        phone.tap("More"), phone.tap("Enter suits too")
        phone.enter("Ts Td * / Th Tc 9s 9d 9h / 2s 3s 4s 5s 7d")
        phone.sees("As laid, this is a foul.", names[0])
        assert phone.page.evaluate(FITS) == []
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
        for name, hand in zip(FOUR[1:], PLAIN[1:], strict=True):
            others.hand(name, hand, deal)
        phone.sees(f"Deal {deal + 1}", within="header")
    assert asked and all(url.startswith(server.link) for url in asked)


def test_changing_a_sent_hand_takes_it_back_and_a_lost_answer_is_asked_for_again(browser, server):
    phone, other = Phone(browser, server.link, "Ann"), Client(server.link)
    phone.page.route("**/api/hand", lambda route: (route.fetch(), route.abort()), times=1)
    phone.play(SWEEP[0])
    phone.tap("Check or change Ann's hand")
    phone.sees("Sent ✓")
    assert other.who_is_in == ["Ann"]
    phone.tap("Take the last card back")
    expect(phone.page.locator("header i.in")).to_have_count(0)
    assert (other.who_is_in, phone.laid) == ([], "KJTA97543322")


def test_a_double_tap_that_opens_a_hand_chooses_no_card(browser, server):
    ann = Phone(browser, server.link, "Ann")
    ann.play(SWEEP[0])
    ann.button("Check or change Ann's hand").dblclick(position={"x": 30, "y": 20})
    ann.sees("Sent")
    assert ann.page.locator(".hand [aria-current=true]").count() == 0
    ann.tap("back, card 5: 2")
    expect(ann.page.locator(".hand [aria-current=true]")).to_have_count(1)


def test_taps_do_not_spill_into_the_next_deal(browser, ledger):
    start_night(ledger, FOUR[:3])
    with serving() as server:
        phone = Phone(browser, server.link, "Ann")
        phone.cards("KJT")
        sessions.book(
            ledger, night := sessions.by_number(ledger, 1), score_deal({"Ann": "+1", "Ben": "-1"}, night.head.terms)
        )
        phone.sees("your cards are not needed", within="dialog")


def test_a_special_is_declared_and_a_foul_needs_no_cards(browser, ledger):
    start_night(ledger, FOUR[:2], preset("classic").changed({"specials.need_declaring": True}))
    with serving() as server:
        phone = Phone(browser, server.link, "Ann")
        phone.enter("234 56789 TJQKA")
        phone.tap("More"), phone.tap("Declare a special")
        phone.sees("✦ dragon")
        phone.tap("Send")
        other = Phone(browser, server.link, "Ben")
        other.tap("More"), other.tap("Foul, without cards"), other.tap("Yes")
        phone.sees("Ann has dragon")
    assert sessions.load(ledger, 1).played[0].hands == ("234 / 56789 / TJQKA !", "foul")


def test_a_phone_that_is_shut_out_says_so(browser, ledger, monkeypatch):
    start_night(ledger)
    with serving() as server:
        phone = Phone(browser, server.link, "Ann")
    monkeypatch.delenv("CLUB_PORT")
    with serving("--new-link"):
        phone.sees("This link is closed")
