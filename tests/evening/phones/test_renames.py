"""Seats, hands and phones follow their players through renames and merges."""

import json

import pytest

from club.domain.sessions.banking import Banking
from club.domain.sessions.seating import Seating
from club.evening.phones.links import link_path
from club.evening.phones.phones import MeantDeal, NotYours, Phones
from club.evening.phones.secrets import digest
from club.evening.table.deal_in_hand import Asking, Picking, Ready
from club.evening.table.drafts import draft_path
from club.evening.table.live import LiveTable
from club.ledger.players import players
from club.ledger.sessions import sessions
from club.web.replies.table_state import in_hand_json, session_json
from engine import preset
from tests.dealing import FOUR, HORSE_AND_SUITS, PLAIN, SWEEP, TIED, TIED_IN_FULL, water_of
from tests.evening.phones.tables import SWAP, Table
from tests.web.serving import start_night

# What is done, and what Ann and Ben are then called.
CHANGES = {
    "renamed": ([("rename", "Ben", "Bob")], "Ann", "Bob"),
    "by case": ([("rename", "Ben", "BEN")], "Ann", "BEN"),
    "swapped": (SWAP, "Ben", "Ann"),
    "old name taken": ([("rename", "Ben", "Bob"), ("rename", "Eve", "Ben")], "Ann", "Bob"),
    "merged": ([("merge", "Ben", "Eve")], "Ann", "Eve"),
    "merged and renamed": ([("merge", "Ben", "Eve"), ("rename", "Eve", "Bob")], "Ann", "Bob"),
}


@pytest.fixture(params=CHANGES.values(), ids=CHANGES)
def change(request):
    return request.param


@pytest.mark.parametrize("closed", [False, True], ids=["open", "closed"])
def test_all_of_a_deal_in_hand_follows_its_players(ledger, change, closed):
    steps, ann, ben = change
    table = Table(ledger, preset("classic").changed({"banker.enabled": True}))
    table.live.bank(Banking("Ben", {"Ann": 3}))
    table.send("Ben", SWEEP[1], revision=4)
    table.live.write("Ann", "KJT A9")
    table.keyboard.cursor.held.keys, table.keyboard.cursor.held.place = list("QT9"), "Ann"
    table.keyboard.save()
    table.change(steps, closed)
    deal = table.live.deal
    assert table.phones.seats.holders == dict(zip((ann, ben, "Cho", "Dao"), map(digest, FOUR), strict=True))
    assert table.live.on_phones == {ann, ben, "Cho", "Dao"}
    assert (list(deal.hidden), deal.phones.revisions, deal.phones.discarded) == ([ben], {ben: 4}, ())
    assert (deal.hands, deal.typing) == ({ann: "KJT A9", ben: "", "Cho": "", "Dao": ""}, ann)
    assert (deal.banking.banker, deal.banking.bets) == (ben, {ann: 3})
    assert (table.keyboard.player, table.keyboard.cursor.held.place) == (ann, ann)
    for phone in ("Ann", "Cho", "Dao"):
        table.send(phone, SWEEP[FOUR.index(phone)])
    booked = sessions.load(ledger, 1).played[0].lines
    assert (booked[ann], booked[ben]) == ("KJT / A9754 / 33222 bet 3", "QJT / K7654 / AQ764f bank")


@pytest.mark.parametrize("closed", [False, True], ids=["open", "closed"])
def test_a_deal_set_aside_by_an_undo_follows_its_players(ledger, change, closed):
    steps, ann, ben = change
    table = Table(ledger)
    for name, hand in zip(FOUR, SWEEP, strict=True):
        table.send(name, hand)
    table.send("Ben", PLAIN[1]), table.live.submit({"Ann": PLAIN[0]})
    table.live.undo(table.live.session, table.live.recent[-1])
    table.change(steps, closed)
    table.live.submit({})
    table.live.book()
    assert table.live.deal.hands == {ann: PLAIN[0], ben: "", "Cho": "", "Dao": ""}
    assert list(table.live.deal.hidden) == [ben]
    assert session_json(table.phones)["last"]["changes"] == []


def test_the_last_deal_is_told_under_the_new_names(ledger, change):
    steps, ann, ben = change
    table = Table(ledger)
    for name, hand in zip(FOUR, SWEEP, strict=True):
        table.send(name, hand)
    table.change(steps)
    last = session_json(table.phones)["last"]
    assert last["water"] == table.live.just_booked.water == {ann: 6, ben: -6, "Cho": 3, "Dao": -3}
    assert [card["rank"] for card in last["seats"][1]["rows"][0]["cards"]] == ["Q", "J", "10"]


def test_answers_and_suits_are_not_asked_for_again(ledger):
    table = Table(ledger, HORSE_AND_SUITS)
    table.send("Ann", TIED[0]), table.send("Ben", TIED[1]), table.send("Dao", TIED[3])
    table.live.submit({"Cho": TIED[2]})
    while isinstance(table.live.deal.stage, Asking):
        table.live.confirm()
    table.live.pick("Cho")
    table.phones.give_suit("Ann", "Ann", MeantDeal(1), 0, "h")
    table.change([*SWAP, ("rename", "Cho", "Cy")])
    assert isinstance(table.live.deal.stage, Picking)
    assert [pick.player for pick in table.live.deal.stage.picks] == ["Dao"]
    table.phones.give_suit("Dao", "Dao", MeantDeal(1), 0, "d")
    table.change([("rename", "Cy", "Cho")])
    assert isinstance(table.live.deal.stage, Ready) and in_hand_json(table.phones)["preview"]["changes"] == []
    water = table.live.book().water
    assert water == dict(zip(["Ben", "Ann", "Cho", "Dao"], water_of(TIED_IN_FULL, HORSE_AND_SUITS), strict=True))


def test_someone_else_in_the_chair_gets_no_phone_hand_or_bank(ledger):
    table = Table(ledger, preset("classic").changed({"banker.enabled": True}))
    table.live.bank(Banking("Ben", {"Ben": 3}))
    table.send("Ben", SWEEP[1])
    table.phones.close()
    players.rename(ledger, "Ben", "Bob")
    sessions.arrange(ledger, sessions.by_number(ledger, 1), Seating(("Ann", "Ben", "Cho", "Dao")))  # a new Ben
    table.open()
    for newcomer in ("Ben", "Eve"):
        table.live.arrange(Seating(("Ann", newcomer, "Cho", "Dao")))
        deal = table.live.deal
        assert (deal.face_down, table.phones.seats.held_by("Ben")) == ((), [])
        assert str(deal.banking.marks_for(newcomer)) == ""
        with pytest.raises(NotYours):
            table.phones.send("Ben", newcomer, SWEEP[1], MeantDeal(1), None, True)


def test_a_merge_that_is_taken_back_leaves_the_seat_with_who_sat_down(ledger):
    table = Table(ledger)
    table.change([("merge", "Ben", "Eve")])
    table.send("Ben", SWEEP[1]), table.phones.seats.free("Dao")
    table.change([("unmerge", "Ben")], closed=True)
    assert (table.phones.seats.held_by("Ben"), list(table.live.deal.hidden)) == (["Ben"], ["Ben"])


def test_of_two_at_one_table_who_are_merged_the_first_seat_keeps_its_phone_and_hand(ledger):
    table = Table(ledger, names=[*FOUR, "Fay"])
    table.send("Cho", SWEEP[2]), table.send("Ben", SWEEP[1])
    table.change([("merge", "Ben", "Cho"), ("merge", "Ann", "Fay")])
    assert table.phones.seats.holders == {"Fay": digest("Ann"), "Cho": digest("Ben"), "Dao": digest("Dao")}
    assert table.live.deal.hidden == {"Cho": "QJT / K7654 / AQ764f"}
    assert in_hand_json(table.phones)["notices"] == ["The hand from Cho's phone was thrown away unseen."]


def test_a_ledger_with_other_ids_gives_nobody_another_s_seat(ledger, club):
    table = Table(ledger)
    table.live.submit(dict(zip(FOUR, SWEEP, strict=True))), table.live.book()
    table.send("Ben", PLAIN[1]), table.phones.close()
    exported = ledger.path.with_name("night.json")
    exported.write_bytes(club("export", 1, "--format", "json").data)
    ledger.path.unlink()
    table.ledger = type(ledger)(ledger.path)
    players.join(table.ledger, "Dao")
    club("import", exported), club("reopen", 1)
    table.open()
    table.phones.hear_from("Ben")
    assert [table.phones.seats.held_by(name) for name in FOUR] == [[name] for name in FOUR]
    assert list(table.live.deal.hidden) == ["Ben"]


@pytest.mark.parametrize("name", ["Ben", "Bob"])
def test_a_draft_and_a_link_without_identities_still_load(ledger, name):
    night = start_night(ledger)
    sent = {"hands": {"Ben": SWEEP[1]}, "revisions": {"Ben": 2}, "discarded": [], "shown": False, "key": ""}
    deal = {"hands": dict.fromkeys(FOUR, "") | {"Ann": "KJ"}, "phones": sent}
    draft_path(ledger.path, night.id).write_text(json.dumps({"deals": {"1": deal}, "held": [], "held_for": ""}))
    link = {"token": "t" * 22, "host": "127.0.0.1", "port": 8013, "holders": {"Ben": "his"}}
    link_path(ledger.path, night.id).write_text(json.dumps(link))
    players.rename(ledger, "Ben", name)
    phones = Phones(LiveTable(ledger, night.id))
    assert (phones.seats.link.token, phones.seats.holders) == ("t" * 22, {name: "his"})
    assert (phones.table.deal.hidden, phones.table.deal.hands["Ann"]) == ({name: SWEEP[1]}, "KJ")
