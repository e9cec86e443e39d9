"""What a phone may do, and the link's file."""

import json

import pytest

from club.evening.phones.links import PhoneLink, link_path, load_link
from club.evening.phones.phones import MeantDeal, Phones
from club.evening.phones.secrets import digest
from club.evening.table.deal_in_hand import Ready
from club.evening.table.live import LiveTable
from club.web.replies.table_state import in_hand_json
from engine import DealError, Refusal
from tests.dealing import FOUR, HORSE_AND_SUITS, SWEEP, TIED, TIED_IN_FULL, water_of
from tests.evening.phones.tables import Table
from tests.web.serving import start_night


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
    phones.seats.join("phone", "Ann")
    with pytest.raises(DealError, match=told):
        phones.send("phone", "Ann", hand, MeantDeal(1), None, True)
    assert phones.table.deal.is_empty
    phones.close()


def test_the_laptop_is_asked_only_about_the_hands_that_it_typed(ledger):
    table = LiveTable(ledger, start_night(ledger, rules=HORSE_AND_SUITS).id)
    phones = Phones(table)
    phones.seats.join("phone", "Ann")
    phones.send("phone", "Ann", TIED[0], MeantDeal(1), None, True)
    table.submit(dict(zip(FOUR[1:], TIED[1:], strict=True)))
    assert [option.label for option in table.deal.pick.options] == ["Cho", "none of these"]
    table.pick("Cho")
    assert table.deal.pick.player == "Dao"
    table.pick("d")
    assert (table.deal.pick, list(table.deal.hidden)) == (None, ["Ann"])
    phones.give_suit("phone", "Ann", MeantDeal(1), 0, "h")
    assert isinstance(table.deal.stage, Ready)
    deal = table.book()
    assert (list(deal.water.values()), deal.history[0].change.phones) == (water_of(TIED_IN_FULL, HORSE_AND_SUITS), (0,))
    phones.close()


def test_at_another_host_the_seats_are_free_and_their_hands_are_thrown_away(ledger):
    phones = Phones(LiveTable(ledger, start_night(ledger).id))
    phones.seats.served_at("192.168.1.9", 8013), phones.seats.join("one", "Ann")
    phones.send("one", "Ann", SWEEP[0], MeantDeal(1), None, False)
    phones.seats.served_at("192.168.1.9", 8014)
    assert phones.seats.holders == {"Ann": digest("one")}
    phones.seats.served_at("10.0.0.9", 8014)
    assert (phones.seats.holders, phones.table.deal.phones.discarded) == ({}, ("Ann",))


@pytest.mark.parametrize(
    "free_seats", [lambda phones: phones.seats.renew(), lambda phones: phones.seats.leave("phone", "Ann")]
)
def test_a_hidden_hand_is_gone_from_the_disk_before_its_seat_is_free(ledger, free_seats):
    night = start_night(ledger)
    phones = Phones(LiveTable(ledger, night.id))
    phones.seats.join("phone", "Ann")
    phones.send("phone", "Ann", SWEEP[0], MeantDeal(1), None, confirmed=True)
    assert LiveTable(ledger, night.id).deal.face_down == ("Ann",)
    link = link_path(ledger.path, night.id)
    link.unlink(), link.mkdir()  # so that it gets no further than the hand
    with pytest.raises(Refusal):
        free_seats(phones)
    phones.close()
    assert (phones.seats.holders, LiveTable(ledger, night.id).deal.face_down) == ({"Ann": digest("phone")}, ())


@pytest.mark.parametrize(
    ("ann", "ben", "told"),
    [
        ("Ks Js Th / A9754 / 33222", "Qs Js Td / K7654 / AQ764f", "Entered too often: J♠."),
        ("KJT / As 9h 7d 5c 4s / 33222", "QJT / K7654 / As Qs 7s 6s 4s", "Entered too often: 4♠, A♠."),
    ],
)
def test_a_card_that_two_hidden_hands_have_is_told_without_its_holders(ledger, ann, ben, told):
    table = Table(ledger)
    table.live.submit({"Dao": SWEEP[3]})
    table.send("Ann", ann), table.send("Ben", ben), table.send("Cho", SWEEP[2])
    assert in_hand_json(table.phones)["problems"] == [f"{told} Each check your own hand."]
    table.live.show()
    assert "(Ann " in " ".join(problem.message for problem in table.live.deal.problems)
    assert in_hand_json(table.phones)["problems"] == []


LINK = {"token": "t" * 22, "host": "127.0.0.1", "port": 8013, "holders": {"สมศักดิ์": "his"}, "players": {"1": "สมศักดิ์"}}


def test_a_released_link_is_read(tmp_path):
    (tmp_path / "link").write_text(json.dumps(LINK))
    assert load_link(tmp_path / "link") == PhoneLink(**LINK)


@pytest.mark.parametrize(
    "damaged",
    [
        b"",
        b"\xff",
        b"[]",
        pytest.param(b"[" * 100_000, id="deep"),
        json.dumps(LINK).encode()[:-9],
        json.dumps(LINK).replace("token", "tokem").encode(),
        *(json.dumps(LINK | part).encode() for part in ({"token": "t"}, {"port": 2**16}, {"holders": ["Ann"]})),
    ],
)
def test_a_damaged_file_gives_a_new_link(tmp_path, damaged):
    (tmp_path / "link").write_bytes(damaged)
    link = load_link(tmp_path / "link")
    assert (len(link.token), link.token == LINK["token"], link.port, link.holders) == (22, False, 0, {})


@pytest.mark.parametrize(
    ("hand", "told", "rows"),
    [
        ("8s 8s 2h / 34567 / 9TJQK", "8♠ is here 2 times, and the deck has 1", [0]),
        ("TTT / TT345 / AAKK2", "10 is here 5 times, and the deck has 4", [0, 1]),
        ("234 / 99532f / AAAKK", "the middle repeats a rank", [1]),
        ("As Ah Ad / Ac 2h 3h 4h 9d / AKQJ9f", "A is here 5 times", [0, 1, 2]),
        ("As Kh Qd / Jc 2h 3h 4h 9d / AKQJ9f", "these flushes need a card", [2]),
    ],
)
def test_an_impossible_hand_is_told_in_cards_and_rows(ledger, hand, told, rows):
    with pytest.raises(DealError, match=told) as refused:
        Table(ledger).send("Ann", hand)
    assert refused.value.rows == rows
