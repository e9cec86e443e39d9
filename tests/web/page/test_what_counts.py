"""What a phone shows is what counts, or the phone says otherwise."""

from contextlib import closing

from club.evening.phones.phones import Phones
from club.evening.table.live import LiveTable
from club.ledger.sessions import sessions
from engine import preset
from tests.dealing import FOUR, SWEEP, TIED
from tests.web.browser import Phone, expect
from tests.web.serving import Client, play, port_of, served, start_night

OTHERS = ["Ann", "Ben", "Dao"]
FOULED = "T97 88833 KKJJ4"


def test_a_mend_that_came_too_late_is_told_and_disputed_in_one_tap(browser, server, ledger, club):
    cho, others = Phone(browser, server.link, "Cho"), Client(server.link, *OTHERS)
    cho.play(FOULED), cho.tap("Send it as it stands"), cho.tap("Check or change Cho's hand")
    cho.context.set_offline(True)
    cho.tap("More"), cho.tap("Clear the hand")
    cho.sees("may still count the hand that was sent")
    cho.play(SWEEP[2]), cho.sees("Sending…")
    play(others, [SWEEP[0], SWEEP[1], SWEEP[3]], 1, OTHERS)
    cho.context.set_offline(False)
    cho.sees("Deal 1 was booked with another hand for Cho", "8 8 8 3 3", "K K J J 4", within=".late")

    cho.reload()
    cho.tap("Dispute it with the hand that I meant")
    cho.sees("Cho disputes it: I meant 10 9 7 / K K J J 4 / 8 8 8 3 3", "waits for the scorer", within=".talk")
    assert sessions.load(ledger, 1).deals[0].dispute == "meant T97 / KKJJ4 / 88833"
    expect(cho.page.locator(".late")).to_have_count(0)
    assert cho.faults == []


def test_a_deal_that_is_booked_under_a_look_at_the_hand_takes_the_pad_away(browser, server):
    cho, others = Phone(browser, server.link, "Cho"), Client(server.link, *OTHERS)
    cho.play(SWEEP[2]), cho.tap("Check or change Cho's hand"), cho.sees("Sent ✓")
    play(others, [SWEEP[0], SWEEP[1], SWEEP[3]], 1, OTHERS)
    cho.sees("Deal 1 was booked meanwhile", "Why Cho has +3")
    assert cho.page.locator("footer button").count() == 0
    cho.tap("Close"), cho.cards("K"), cho.has_laid("K")


def test_sent_stands_only_under_what_was_sent_in_any_tab(browser, server):
    ann, other = Phone(browser, server.link, "Ann"), Client(server.link)
    ann.cards("KJT"), ann.tap("More"), ann.tap("Foul, without cards"), ann.tap("Yes")
    ann.tap("Check or change Ann's hand")
    ann.sees("Foul, without cards", "Sent ✓"), ann.has_laid("")
    ann.tap("Back to the cards"), ann.has_laid("KJT"), ann.lacks("Sent ✓")
    first = ann.page

    ann.open_tab(server.link)
    ann.cards("A975433222"), ann.send()
    ann.page = first
    expect(ann.page.locator("header i.in, .chips .in")).to_have_count(1)
    ann.sees("Sent ✓"), ann.has_laid("KJTA975433222")

    # Nor does it rest on what the browser has stored.
    ann.page.evaluate("localStorage.clear()"), ann.reload()
    ann.tap("Check or change Ann's hand"), ann.sees("Sent ✓"), ann.has_laid("KJTA975433222")
    assert (other.who_is_in, ann.faults) == (["Ann"], [])


def test_a_mend_that_is_refused_leaves_no_older_hand_in(browser, server):
    ann, other = Phone(browser, server.link, "Ann"), Client(server.link)
    ann.play(SWEEP[0]), ann.tap("Check or change Ann's hand")
    ann.page.route("**/api/take-back", lambda route: None, times=1)  # it is lost on the way
    ann.flush("back"), ann.send()
    ann.sees("repeats a rank, so it is no flush", within="dialog"), ann.tap("Close")
    expect(ann.page.locator(".marked")).to_have_attribute("aria-label", "back")
    expect(ann.page.locator("header i.in")).to_have_count(0)
    assert other.who_is_in == []


def test_the_answer_about_the_horse_is_shown_and_changed_by_a_tap(browser, ledger, club):
    start_night(ledger, FOUR[:2], preset("classic").changed({"horse.card": "Ah"}))
    with served(ledger) as server:
        ann, ben = Phone(browser, server.link, "Ann"), Client(server.link, "Ben")
        ann.play(SWEEP[0]), ann.tap("No", "dialog"), ann.tap("Check or change Ann's hand")
        ann.is_on("the horse", False)
        ann.page.get_by_role("switch", name="the horse").tap()
        ann.send(), ann.tap("Check or change Ann's hand"), ann.is_on("the horse"), ann.tap("Table")
        assert ben.hand("Ben", TIED[1], confirm=True).status_code == 200
        ann.sees("Ann has the horse"), ann.lacks("was booked")


def test_a_middle_that_may_hide_a_flush_is_remarked_on_before_and_after_sending(browser, server):
    ann = Phone(browser, server.link, "Ann")
    ann.enter("432 K9754 AAA88")
    ann.sees("The middle reads as high card", within=".verdict")
    expect(ann.page.locator(".marked")).to_have_attribute("aria-label", "middle")
    ann.send(), ann.sees("The middle reads as high card", within=".in-hand")
    ann.tap("Check or change Ann's hand"), ann.flush("middle"), ann.lacks("reads as high card")


def test_a_mend_waits_out_an_undo(browser, ledger):
    night = start_night(ledger)

    def at_the_laptop(*steps):
        with closing(Phones(LiveTable(ledger, night.id))) as phones:
            for step in steps:
                step(phones.table)

    at_the_laptop(lambda table: table.submit(dict(zip(FOUR, SWEEP, strict=True))), LiveTable.book)
    with served(ledger) as server:
        cho = Phone(browser, server.link, "Cho")
        cho.play(FOULED), cho.tap("Send it as it stands"), cho.tap("Check or change Cho's hand")
    cho.tap("More"), cho.tap("Clear the hand"), cho.play(SWEEP[2]), cho.sees("Sending…")
    at_the_laptop(lambda table: table.undo(table.session, table.recent[-1]))
    with served(ledger, port=port_of(server.link)):
        cho.sees("The scorer has this deal")
    at_the_laptop(lambda table: table.submit({}), LiveTable.book)
    with served(ledger, port=port_of(server.link)):
        cho.sees("Check or change Cho's hand"), cho.lacks("Offline")
        play(Client(server.link, *OTHERS), [SWEEP[0], SWEEP[1], SWEEP[3]], 2, OTHERS)
        cho.sees("Deal 3", within="header"), cho.sees("Why Cho has +3")
