"""The banker, the horse, suits and surrender, on the page."""

from club.evening.table.banker import set_banker
from club.evening.table.live import LiveTable
from engine import preset
from tests.dealing import FOUR, HORSE_AND_SUITS, PLAIN, SWEEP, TIED, TIED_IN_FULL, banked, water_of
from tests.web.browser import Phone
from tests.web.serving import Client, play, served, start_night

BANKER = preset("banker").changed({"surrender.pays": 3})
SETTLED = water_of(TIED_IN_FULL, HORSE_AND_SUITS)


def booked(club):
    return [list(deal["water"].values()) for deal in club("export", "last", "--format", "json").json["deals"]]


def test_the_bank_moves_on_each_deal(ledger, browser, club):
    table = LiveTable(ledger, start_night(ledger, rules=BANKER).id)
    set_banker(table, table.session, "Dao", "1", {"Ann": "3"})
    with served(ledger) as server:
        ann, others = Phone(browser, server.link, "Ann"), Client(server.link, *FOUR[1:])
        ann.sees("Deal 1 · bet 3", within="header")
        ann.tap("Table"), ann.sees("Dao\nbanker", within=".chips")
        ann.tap("More"), ann.tap("Surrender"), ann.tap("Yes")
        play(others, PLAIN[1:], 1, FOUR[1:])
        ann.sees("Ann's bet: 3 × 3 = 9"), ann.sees("Ann\nbanker", within=".chips")
        ann.enter(SWEEP[0])
        ann.sees("Deal 2 · banker", within="header")
        ann.send()
        play(others, SWEEP[1:], 2, FOUR[1:])
        ann.sees("Ben\nbanker", within=".chips")
        assert ann.faults == []
    deals = [banked(("surrender", *PLAIN[1:]), "Dao", Ann=3), banked(SWEEP, "Ann")]
    assert booked(club) == [water_of(deal, BANKER) for deal in deals]


def test_the_horse_and_a_suit_cost_one_tap_each(ledger, browser, club):
    start_night(ledger, rules=HORSE_AND_SUITS)
    with served(ledger) as server:
        ann, cho = phones = [Phone(browser, server.link, name) for name in ("Ann", "Cho")]
        others = Client(server.link, "Ben", "Dao")
        play(others, TIED[1::2], 1, ["Ben", "Dao"])
        for phone, hand, answer in zip(phones, TIED[::2], ("No", "Yes"), strict=True):
            phone.taps = 0
            phone.play(hand)
            phone.sees("do you hold ♥", within="dialog")
            phone.tap(answer, "dialog")
        cho.sees("The hands are locked")
        cho.lacks("Check or change")
        cho.lacks("front ties")
        ann.page.reload()
        ann.sees("Ann, your front ties", "8\n7\n2", within=".tie")
        assert ann.button("hearts").bounding_box()["height"] >= 44
        ann.tap("hearts")
        others.post("api/suit", json={"deal": 1, "player": "Dao", "row": 0, "suit": "d"})
        ann.sees("equal ranks, and ♥ beats ♦", "Cho has the horse")
        assert [(phone.taps - 14, phone.faults) for phone in phones] == [(2, []), (1, [])]
    assert booked(club) == [SETTLED]
