"""Hidden hands on the disk, and which phones are trusted."""

from dataclasses import replace
from datetime import timedelta

import pytest

from club.evening.evening import Evening
from club.evening.phones import disputes, links
from club.evening.phones.phones import MeantDeal
from club.evening.phones.seats import NotYours, Taken
from club.evening.phones.secrets import digest
from club.evening.phones.sent_hands import TooLate
from club.evening.table.drafts import draft_path
from club.ledger.sessions import sessions
from club.web.replies.table_state import table_json
from engine import Refusal
from tests.dealing import FOUR, HORSE_AND_SUITS, SWEEP, TIED
from tests.evening.phones.tables import Table


def restart(table):
    table.phones.close()
    table.open()


def play(table, hands=SWEEP):
    for name, hand in zip(FOUR, hands, strict=False):
        table.send(name, hand)


def test_the_disk_has_no_hidden_hand_no_cookie_and_no_hint_in_a_length(ledger):
    table, cookie = Table(ledger), "c" * 22
    table.phones.seats.free("Ann"), table.phones.seats.join(cookie, "Ann")
    lengths = set()
    for hand in ("foul", "Ks Js Th / Ad 9d 7d 5d 4d / 3s 3c 2s 2c 2h", SWEEP[0]):
        table.send(cookie, hand)
        on_disk = b"".join(file.read_bytes() for file in ledger.path.parent.glob("club.db.*") if file.is_file())
        assert not [text for text in (cookie, '"foul', "Ks Js", "A9754") if text.encode() in on_disk]
        lengths.add(len(draft_path(ledger.path, table.id).read_bytes().strip()))
    assert len(lengths) == 1
    assert table.phones.seats.held_by(digest(cookie)) == []


def test_after_a_restart_a_hand_counts_again_once_its_phone_is_heard_from(ledger):
    table = Table(ledger)
    play(table, SWEEP[:3]), restart(table)
    assert (table.live.deal.waiting, table.live.deal.face_down) == (list(FOUR), ("Ann", "Ben", "Cho"))
    table.phones.hear_from("Ann"), table.phones.hear_from("Ben"), table.phones.hear_from("a stranger")
    table.send("Dao", SWEEP[3])
    assert table.live.deal.waiting == ["Cho"]
    table.phones.hear_from("Cho")
    assert list(table.live.just_booked.water.values()) == [6, -6, 3, -3]


def test_a_hand_that_is_taken_back_first_thing_after_a_restart_books_nothing(ledger):
    table = Table(ledger)
    table.send("Ann", SWEEP[0]), restart(table)
    for name, hand in zip(FOUR[1:], SWEEP[1:], strict=True):
        table.send(name, hand)
    table.phones.take_back("Ann", "Ann", MeantDeal(1), 1), table.phones.hear_from("Ann")
    assert (table.live.number, table.live.deal.waiting) == (1, ["Ann"])


def test_a_restart_neither_unlocks_a_tie_nor_stores_its_answers(ledger):
    table = Table(ledger, HORSE_AND_SUITS)
    play(table, [TIED[0], TIED[1], f"{TIED[2]} horse", TIED[3]])
    table.phones.give_suit("Ann", "Ann", MeantDeal(1), 0, "h")
    assert b'"h"' not in draft_path(ledger.path, table.id).read_bytes()
    restart(table)
    with pytest.raises(TooLate, match="locked"):
        table.send("Ann", "foul")
    for name in FOUR:
        table.phones.hear_from(name)
    assert [ask["row"] for ask in table_json(table.phones, "Ann")["asks"]] == [0]


def test_a_hand_that_an_undo_set_aside_is_opened_too(ledger):
    table = Table(ledger)
    play(table), table.send("Ann", SWEEP[0])
    table.live.undo(table.live.session, table.live.recent[-1]), restart(table)
    table.phones.hear_from("Ann")
    table.live.submit({}), table.live.book()
    assert list(table.live.deal.hidden) == ["Ann"]


def test_whoever_has_a_seat_after_its_link_was_lost_neither_sees_nor_revives_its_hand(ledger):
    table = Table(ledger)
    table.send("Ann", SWEEP[0])
    assert table_json(table.phones, "Ann")["mine"][0]["hand"]["laid"]["cards"][0]["rank"] == "K"
    links.link_path(ledger.path, table.id).unlink(), restart(table)
    table.phones.seats.join("a stranger", "Ann")
    assert table_json(table.phones, "a stranger")["mine"][0]["hand"] is None
    table.phones.hear_from("a stranger")
    assert (table.live.deal.face_down, table.live.deal.phones.discarded) == ((), ("Ann",))


def test_one_who_took_the_seat_only_to_leave_can_ask_and_stop_asking(ledger):
    table = Table(ledger)
    play(table)
    seats = table.phones.seats
    seats.free("Dao"), seats.join("late", "Dao"), Evening(ledger).leave(table.live, "Dao"), table.live.refresh()
    with pytest.raises(NotYours, match="the scorer must let it in"):
        seats.join("late", "Dao")
    seats.ask("late", "Dao"), seats.stop_asking("late")
    assert seats.asked_by("late") is None


def test_trust_takes_a_booked_deal_and_outlasts_leaving_but_not_freeing(ledger):
    table = Table(ledger)
    seats = table.phones.seats
    assert seats.trusted_with("Ann") == []
    play(table)
    seats.leave("Ben", "Ben"), seats.free("Cho"), seats.leave("Dao", "Dao"), seats.join("a stranger", "Dao")
    assert [seats.trusted_with(phone) for phone in ("Ann", "Ben", "a stranger")] == [["Ann"], [], []]

    sessions.close(ledger, table.id), restart(table)
    seats = table.phones.seats
    for phone, name in [("a stranger", "Ben"), ("Cho", "Cho")]:
        with pytest.raises(NotYours, match="the scorer must let it in"):
            seats.join(phone, name)
    with pytest.raises(NotYours):
        disputes.dispute(seats, "a stranger", "Dao", 1, "no")
    seats.join("Ben", "Ben")
    assert seats.trusted_with("Ben") == ["Ben"]


def test_the_scorer_s_yes_lets_in_another_browser_and_someone_who_left(ledger):
    table = Table(ledger)
    play(table)
    Evening(ledger).leave(table.live, "Dao")
    seats = table.phones.seats
    table.live.refresh()
    assert seats.trusted_with("Dao") == ["Dao"]
    disputes.dispute(seats, "Dao", "Dao", 1, "from the bus")
    with pytest.raises(Taken):
        seats.join("new Ann", "Ann")

    for phone, name in [("new Ann", "Ann"), ("a stranger", "Ann"), ("new Dao", "Dao")]:
        seats.ask(phone, name)
    with pytest.raises(Refusal, match="no phone is waiting with that number"):
        links.let_in(ledger.path, "../1")
    assert [links.let_in(ledger.path, seats.asked_by(phone)[0]) for phone in ("new Ann", "new Dao")] == ["Ann", "Dao"]
    seats.keep_up()
    trusted = {phone: seats.trusted_with(phone) for phone in ("new Ann", "new Dao", "a stranger", "Ann", "Dao")}
    assert {phone: names for phone, names in trusted.items() if names} == {"new Ann": ["Ann"], "new Dao": ["Dao"]}
    assert (seats.asked_by("new Ann"), list(ledger.path.parent.glob("*.yes-*"))) == (None, [])


@pytest.mark.parametrize(("days", "lives"), [(1, True), (2, False)])
def test_a_link_dies_a_day_after_its_evening(ledger, days, lives):
    table = Table(ledger)
    link = table.phones.seats.link
    table.phones.close()
    links.save_link(links.link_path(ledger.path, table.id), replace(link, evening=link.evening - timedelta(days)))
    table.open()
    table.phones.seats.keep_up()
    assert (table.phones.seats.token == link.token, bool(table.phones.seats.holders)) == (lives, lives)
