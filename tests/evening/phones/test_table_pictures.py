"""A picture of the table: nobody books it alone, it tells nothing of a hidden hand, and it is kept as evidence."""

import os
import time

import pytest

from club.domain.sessions.from_phones import Pictured
from club.evening.evening import Evening
from club.evening.phones import table_pictures
from club.evening.phones.phones import MeantDeal
from club.evening.phones.sent_hands import TooLate
from club.evening.table import pictured
from club.ledger.sessions import sessions
from club.ledger.store import pictures
from club.ledger.store.ledger import Ledger
from club.web.replies.table_state import table_json
from engine import DealError, Refusal
from tests.dealing import FOUR, SWEEP
from tests.evening.phones.tables import RELAID, Table

JPEG = b"stands for a picture"
HANDS = dict(zip(FOUR, SWEEP, strict=True))
SWEPT = {"Ann": 6, "Ben": -6, "Cho": 3, "Dao": -3}


@pytest.fixture
def table(ledger):
    return Table(ledger)


def offer(table, hands=HANDS, phone="Ann", circle=FOUR, id="first", jpeg=JPEG):
    digest = table_pictures.hold(table.phones, phone, jpeg)
    offered = Pictured(id, hands, tuple(circle), (digest,))
    table_pictures.offer(table.phones, phone, MeantDeal(table.live.number), offered, False)
    return pictures.path_of(table.ledger.path, table.id, digest)


def answer(table, phone, yes=True, about="first"):
    name = table.phones.seats.held_by(phone)[0]
    table_pictures.answer(table.phones, phone, name, MeantDeal(table.live.number), about, yes)


def without(name):
    return {player: hand for player, hand in HANDS.items() if player != name}


def test_it_is_booked_on_another_phone_s_yes_and_never_on_the_photographer_s(table, club):
    seats = table.phones.seats
    seats.leave("Ben", "Ben"), seats.join("Ann", "Ben")
    file = offer(table)
    seats.leave("Ann", "Ann")
    answer(table, "Ann")
    assert table.live.number == 1
    table.phones.close(), table.open()
    answer(table, "Cho")
    assert (table.live.just_booked.water, file.read_bytes()) == (SWEPT, JPEG)
    assert club("audit", 1, 1, "--json").json["history"][0]["pictures"] == [pictures.digest_of(JPEG)]
    assert str(file) in club("audit", 1, 1).err and "sound" in club("verify").out


def test_any_no_stops_it_and_a_late_yes_agrees_to_no_other(table):
    file = offer(table, without("Dao"))
    answer(table, "Ben"), answer(table, "Cho", yes=False)
    table.send("Dao", SWEEP[3])
    assert (table.live.number, file.exists()) == (1, False)
    assert table_json(table.phones, "Ann")["notices"] == ["Cho says that the picture is wrong, so it was not booked."]
    offer(table, id="second")
    with pytest.raises(TooLate):
        answer(table, "Ben")


def test_a_hand_that_is_out_of_the_frame_comes_from_its_own_phone(table):
    offer(table, without("Dao")), answer(table, "Ben")
    table.send("Dao", SWEEP[3])
    assert table.live.just_booked.water == SWEPT


def test_it_shows_nothing_of_a_hidden_hand_whether_that_differs_or_not(tmp_path):
    def seen_by_the_others(hidden, name):
        table = Table(Ledger(tmp_path / f"{name}.db"))
        table.send("Dao", hidden)
        offer(table), offer(table, without("Dao"), id="fishing")
        assert list(table.live.deal.hidden) == ["Dao"]
        offer(table)
        return [table_json(table.phones, phone) | {"version": "", "players": ""} for phone in FOUR[:3]]

    assert seen_by_the_others(SWEEP[3], "a") == seen_by_the_others(RELAID, "b")


@pytest.mark.parametrize("is_right", [True, False])
def test_where_a_hidden_hand_differs_its_owner_decides(table, is_right):
    table.send("Dao", RELAID)
    offer(table), answer(table, "Ben")
    with pytest.raises(Refusal, match="waits for a phone's answer"):
        table.live.agree_to_picture()
    assert table_json(table.phones, "Dao")["asked_of_picture"] == [("Dao", True)]
    answer(table, "Dao", is_right)
    if is_right:
        assert table.live.just_booked.water == SWEPT
    else:
        assert (table.live.deal.hidden, table.live.deal.pictured) == ({"Dao": RELAID}, None)


def test_what_cannot_be_offered(table):
    for hands, told in [
        (HANDS | {"Ben": SWEEP[0]}, "Entered too often"),
        ({"Ann": SWEEP[0]}, "two hands or more"),
        (HANDS | {"Ben": "escape"}, "an escape shows no hand"),
    ]:
        with pytest.raises(DealError, match=told):
            offer(table, hands)
    with pytest.raises(Refusal, match="Cho: the middle beats the back"):
        offer(table, HANDS | {"Cho": "T97 88833 KKJJ4"})
    with pytest.raises(TooLate, match="the seats have changed"):
        offer(table, circle=FOUR[:3])
    assert list(table.ledger.path.parent.glob("*.pictures/*")) == []


def test_the_order_is_remembered_from_whoever_photographs_next_and_follows_a_rename(table):
    offer(table, circle=["Ann", "Dao", "Ben", "Cho"])
    table.change([("rename", "Dao", "Dee")])
    answer(table, "Ben")
    recent = table.live.recent
    assert pictured.circle_from("Ben", table.live.deal.seats, recent) == ("Ben", "Cho", "Ann", "Dee")
    assert pictured.circle_from("Ann", ["Eve", "Ann", "Cho", "Dee"], recent) == ("Ann", "Dee", "Eve", "Cho")


def test_pictures_go_after_30_days_unless_disputed_and_a_changed_one_is_no_evidence(table, club):
    files = []
    for days in (29, 31, 32):
        files.append(offer(table, id=str(days), jpeg=bytes(days)))
        answer(table, "Ben", about=str(days))
        os.utime(files[-1], (time.time() - days * 86400,) * 2)
    club("dispute", 1, 3, "look again")
    Evening(table.ledger).remove_old_pictures()
    assert [file.exists() for file in files] == [True, False, True]
    assert "pictures go after 30 days" in club("audit", 1, 2).err
    files[0].write_bytes(b"another")
    assert "so it is no evidence" in club("audit", 1, 1).err


def test_an_export_brings_the_digest_to_another_ledger(table, club, tmp_path):
    offer(table), answer(table, "Ben")
    club("export", 1, "--format", "json", "-o", "night.json")
    club("--db", "other.db", "import", "night.json")
    assert sessions.load(Ledger(tmp_path / "other.db"), 1).deals[0].pictures == [pictures.digest_of(JPEG)]


def test_the_scorer_is_asked_about_a_foul_in_a_picture_that_was_dropped(table):
    dropped = Pictured("dropped", HANDS | {"Cho": "T97 88833 KKJJ4"}, tuple(FOUR), ())
    table.live.change_picture(lambda deal: pictured.offered(deal, dropped))
    answer(table, "Ben", about="dropped")
    table.live.agree_to_picture()
    assert [question.player for question in table.live.deal.stage.questions] == ["Cho"]


def test_a_picture_takes_no_enter_that_was_meant_for_a_typed_hand_and_a_no_puts_typed_hands_back(table):
    table.live.listen(table.keyboard.follow)
    table.live.write("Ann", SWEEP[0])
    with pytest.raises(TooLate, match="the scorer is typing"):
        offer(table)
    table.live.submit({"Ann": SWEEP[0]})
    offer(table), table.keyboard.press("enter")
    answer(table, "Cho", yes=False)
    assert (table.live.number, table.live.deal.hands["Ann"]) == (1, SWEEP[0])


def test_after_a_no_it_takes_that_player_s_yes(table):
    offer(table), answer(table, "Cho", yes=False)
    offer(table, id="again"), answer(table, "Ben", about="again")
    assert table_json(table.phones, "Ben")["pictured"]["awaited"] == ["Cho"]
    answer(table, "Cho", about="again")
    assert table.live.just_booked.water == SWEPT


def test_the_photographer_is_no_second_person_on_another_phone(table):
    offer(table)
    table.phones.seats.free("Ann"), table.phones.seats.join("another", "Ann")
    answer(table, "another")
    assert table.live.number == 1


def test_a_hand_that_the_scorer_has_mended_turns_with_the_names_and_waits_for_the_scorer(table):
    offer(table)
    table.live.submit({"Dao": RELAID})
    assert table_json(table.phones, "Dao")["asked_of_picture"] == []
    answer(table, "Ben")
    table.live.change_picture(pictured.turned), table.live.agree_to_picture()
    assert table.live.number == 1
    assert [text.replace(" / ", " ") for text in table.live.deal.hands.values()] == [
        RELAID.replace(" / ", " "),
        *SWEEP[:3],
    ]


def test_a_no_still_stops_a_picture_that_fails_the_deck_check(table):
    table.send("Dao", "QT9 AA865 Q9653f")
    offer(table, without("Dao")), answer(table, "Ben")
    assert "Entered too often" in table_json(table.phones, "Cho")["problems"][0]
    answer(table, "Cho", yes=False), table.send("Dao", SWEEP[3])
    assert table.live.deal.waiting == ["Ann", "Ben", "Cho"]


def test_the_player_opposite_is_asked_who_is_on_their_left(table):
    offer(table, phone="Ben", circle=["Ben", "Ann", "Dao", "Cho"])
    assert table_json(table.phones, "Dao")["pictured"]["on_left"] == [("Dao", "Cho")]
