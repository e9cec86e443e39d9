"""A whole night: four phones and the app in a pty. The deep run, and CI, play it in WebKit too."""

import re
import sys
from contextlib import ExitStack

import pytest

from club.ledger.sessions import sessions
from tests.dealing import FOUR, KILL, PLAIN, SWEEP, lines
from tests.depth import IS_DEEP, depth
from tests.tui.driving import in_pty
from tests.web.browser import Phone
from tests.web.serving import start_night
from tests.web.webkit import DRIVER, XVFB, webkit

LINK = re.compile(r"http://\S+")
F12 = "\x1b[24~"  # it does nothing, but an Enter after it is no bounce of the Enter before


def open_app(apps):
    laptop = apps.enter_context(in_pty("-m", "club", "--phones")).watch()
    link = LINK.search(laptop.until("new link"))[0]
    laptop.send("\x1b")
    laptop.until("Totals")
    return laptop, link


@pytest.fixture(params=depth(["chromium"], ["chromium", "webkit"]))
def open_phone(request):
    if request.param == "chromium":
        browser = request.getfixturevalue("browser")
        yield lambda link, name: Phone(browser, link, name, touches=name == "Ann")
    elif not (DRIVER and XVFB):
        pytest.skip("the phone page was not tested in WebKit: install webkit2gtk-driver and xvfb")
    else:
        with webkit() as opener:
            yield opener


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pty")
def test_four_phones_and_the_app_play_a_night(open_phone, ledger, club, sheet, monkeypatch):
    start_night(ledger)
    with ExitStack() as apps:
        laptop, link = open_app(apps)
        ann, ben, cho, dao = phones = [open_phone(link, name) for name in FOUR]

        # A typo that the deck check catches, and a forgotten flush.
        ann.play(SWEEP[0]), ben.play(SWEEP[1]), cho.play("T97 KKJJ4 88839"), dao.play("QT9 AA865 Q9652")
        dao.sees("no flush forgotten?")
        dao.tap("Go back and change it"), dao.flush("back"), dao.send()
        for phone in phones:
            phone.sees("Entered too often: 9. Missing: 3.")
        assert laptop.until("Entered too often: 9").count("from a phone") == 4
        cho.tap("Check or change Cho's hand"), cho.tap("back, card 5: 9"), cho.cards("3"), cho.send()
        ben.sees("Why Ben has −6", "Ann sweeps Ben", "front: Ben pays Ann 1")

        ann.touches = IS_DEEP

        # An escape, agreed by a second phone.
        ben.tap("More"), ben.tap("Escape"), ben.tap("Yes")
        cho.tap("Agree")
        laptop.until("deal 2 booked")

        # A reload in mid-hand, and the last seat typed on the laptop.
        ann.cards("K77KQ")
        ann.has_laid("K77KQ")
        ann.reload()
        ann.cards("JT966633"), ann.send()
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
        ben.cards("432AQJ93"), ben.flush("back"), ben.send()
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
        laptop.send(F12 + "\n\n")
        ann.sees("Deal 5", within="header")
        ann.has_laid("KJT")

        ben.tap("Earlier deal")
        ben.sees("Why Ben has −43")
        ben.tap("Flag as disputed", "main")
        ben.write("<b>was it</b> a kill?")
        ben.tap("Flag as disputed", "dialog")
        ben.sees("Ben disputes it: <b>was it</b> a kill?")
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
