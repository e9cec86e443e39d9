"""The banker, the horse, suits and surrender, from phones."""

import pytest

from club.evening.phones.phones import ForDeal, Phones
from club.evening.table.deal_in_hand import Ready
from club.evening.table.live import LiveTable
from engine import DealError, preset
from tests.dealing import FOUR, HORSE_AND_SUITS, KILL, PLAIN, SWEEP, TIED, TIED_IN_FULL, banked, water_of
from tests.web.browser import Phone
from tests.web.serving import Client, serving, start_night

BANKER = preset("banker").changed({"surrender.pays": 3})
SETTLED = water_of(TIED_IN_FULL, HORSE_AND_SUITS)


def booked(club):
    return [list(deal["water"].values()) for deal in club("export", "last", "--format", "json").json["deals"]]


def suit(client, player, suit, row=0):
    return client.post("api/suit", json={"deal": 1, "player": player, "row": row, "suit": suit}).status_code


def all_send(link, horses=("Cho",)):
    clients = [Client(link, name) for name in FOUR]
    for client, name, hand in zip(clients, FOUR, TIED, strict=True):
        assert client.hand(name, hand + " horse" * (name in horses), confirm=True).status_code == 200
    return clients


def test_in_the_browser_the_bank_moves_on_each_deal(ledger, browser, club):
    start_night(ledger, rules=BANKER)
    deals = [(SWEEP, "Ben"), (KILL, "Cho"), (("surrender", *PLAIN[1:]), "Dao")]
    with serving("--banker", "ben", "--bank-moves", 1, "--bet", "Ann=3") as server:
        phones = [Phone(browser, server.link, name) for name in FOUR]
        phones[0].sees("Deal 1 · bet 3", within="header")
        for number, (hands, banker) in enumerate(deals, 1):
            for phone, hand in reversed(list(zip(phones, hands, strict=True))):
                phone.sees(f"Deal {number}", within="header")
                if hand == "surrender":
                    phone.sees("Dao\nbanker", within=".chips")
                    for button in ("More", "Surrender", "Yes"):
                        phone.tap(button)
                    continue
                phone.enter(hand)
                if phone is phones[FOUR.index(banker)]:
                    phone.sees("banker", within="header")
                phone.tap("Send")
        phones[0].sees("Deal 4", within="header")
        phones[0].sees("Ann's bet: 3 × 3 = 9")
        assert [phone.faults for phone in phones] == [[]] * 4
    assert booked(club) == [water_of(banked(*deal, Ann=3), BANKER) for deal in deals]


def test_in_the_browser_the_horse_and_a_suit_cost_one_tap_each(ledger, browser, club):
    start_night(ledger, rules=HORSE_AND_SUITS)
    with serving() as server:
        phones = ann, ben, _, dao = [Phone(browser, server.link, name) for name in FOUR]
        for phone, hand, answer in zip(phones, TIED, ("No", None, "Yes", None), strict=True):
            phone.taps = 0
            phone.play(hand)
            if answer:
                phone.sees("do you hold ♥", within="dialog")
                phone.tap(answer, "dialog")
        ben.sees("The hands are locked")
        ben.lacks("Check or change")
        ben.lacks("front ties")
        ann.page.reload()
        ann.sees("Ann, your front ties", "8\n7\n2", within=".tie")
        assert ann.button("hearts").bounding_box()["height"] >= 44
        ann.tap("hearts")
        dao.tap("diamonds")
        ann.sees("equal ranks, and ♥ beats ♦", "Cho has the horse")
        assert [phone.taps - 14 for phone in phones] == [2, 0, 1, 1]
        assert [phone.faults for phone in phones] == [[]] * 4
    assert booked(club) == [SETTLED]


@pytest.mark.parametrize(
    ("hand", "told"),
    [
        (f"{TIED[0]} bank", "set on the laptop"),
        ("surrender bet 5", "set on the laptop"),
        (f"{TIED[1]} horse", "no card here could be the horse"),
        ("surrender", "these rules have no surrender"),
        ("foul", "aces are paid for"),
    ],
)
def test_what_a_phone_cannot_send(ledger, hand, told):
    rules = HORSE_AND_SUITS.changed({"banker.enabled": True, "aces.each": 1})
    phones = Phones(LiveTable(ledger, start_night(ledger, rules=rules).id))
    phones.join("phone", "Ann")
    with pytest.raises(DealError, match=told):
        phones.send("phone", "Ann", hand, ForDeal(1), None, True)
    assert phones.table.deal.is_empty
    phones.close()


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ("--banker Eve", "'Eve' is not seated"),
        ("--bank-moves soon", "after 1 to 99 deals"),
        ("--bet Ann", "write --bet Ann=3"),
        ("--bet Ann=0", "Ann's bet must be"),
    ],
)
def test_serve_refuses_a_wrong_banker_or_bet(ledger, club, flags, told):
    start_night(ledger, rules=BANKER)
    assert told in club("serve", *flags.split(), code=1).err


def test_serve_books_a_waiting_deal_once_it_has_a_banker(ledger, club):
    start_night(ledger, rules=BANKER)
    with serving() as server:
        assert any("No banker is chosen" in line for line in server.stderr)
        clients = all_send(server.link, horses=())
        assert clients[0].table["notices"] == ["All are in. The scorer is choosing the banker."]
    with serving("--banker", "Cho"):
        assert booked(club) == [water_of(banked(TIED, "Cho"), BANKER)]


def test_a_tie_locks_the_hands_and_outlasts_a_restart(ledger, club):
    start_night(ledger, rules=HORSE_AND_SUITS)
    with serving() as server:
        ann, ben, cho, dao = all_send(server.link)
        assert [len(client.table["asks"]) for client in (ann, ben, cho, dao)] == [1, 0, 0, 1]
        assert ben.hand("Ben", "foul", confirm=True).status_code == 409
        assert ben.post("api/take-back", json={"deal": 1, "player": "Ben"}).status_code == 409
        assert ben.hand("Ben", TIED[1]).status_code == 200  # a repeat changes nothing
        assert [suit(ben, "Ann", "s"), suit(ben, "Ben", "s"), suit(ann, "Ann", "x")] == [403, 409, 422]
        assert [suit(ann, "Ann", "s"), suit(dao, "Dao", "s")] == [200, 200]
        assert "more often than the deck" in ann.table["notices"][1]
        assert [suit(ann, "Ann", "h"), suit(ann, "Ann", "h"), suit(ann, "Ann", "c")] == [200, 200, 409]
        told = " ".join(text for client in (ann, ben, cho, dao) for text in client.told)
        assert [row for hand in TIED for row in hand.split()[1:] if row in told] == []
    with serving("--port", ben.base_url.port):
        assert ben.hand("Ben", "foul", confirm=True).status_code == 409
        assert suit(dao, "Dao", "d") == 200
    assert booked(club) == [SETTLED]


@pytest.mark.parametrize(("horses", "told"), [((), "Nobody says"), (("Ann", "Cho"), "Too many say")])
def test_a_wrong_count_of_horses_names_nobody_and_is_mended(ledger, horses, told):
    start_night(ledger, rules=HORSE_AND_SUITS)
    with serving() as server:
        ann, _, cho, _ = all_send(server.link, horses)
        assert ann.table["problems"] == [f"{told} that they hold ♥A. Each check your own hand."]
        asked = ann.hand("Ann", TIED[0])
        assert (asked.status_code, asked.json()["horse"], len(asked.json()["questions"])) == (422, "♥A", 1)
        ann.hand("Ann", TIED[0], confirm=True)
        cho.hand("Cho", f"{TIED[2]} horse")
        assert (ann.table["problems"], len(ann.table["asks"])) == ([], 1)


def test_the_laptop_is_asked_only_about_the_hands_that_it_typed(ledger):
    table = LiveTable(ledger, start_night(ledger, rules=HORSE_AND_SUITS).id)
    phones = Phones(table)
    phones.join("phone", "Ann")
    phones.send("phone", "Ann", TIED[0], ForDeal(1), None, True)
    table.submit(dict(zip(FOUR[1:], TIED[1:], strict=True)))
    assert [option.label for option in table.deal.pick.options] == ["Cho", "none of these"]
    table.pick("Cho")
    assert table.deal.pick.player == "Dao"
    table.pick("d")
    assert (table.deal.pick, list(table.deal.hidden)) == (None, ["Ann"])
    phones.give_suit("phone", "Ann", ForDeal(1), 0, "h")
    assert isinstance(table.deal.stage, Ready)
    record = table.book()
    assert (list(record.water.values()), record.history[0].change.phones) == (SETTLED, (0,))
    phones.close()
