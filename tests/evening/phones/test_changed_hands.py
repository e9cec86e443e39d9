"""A hand that is changed after hidden ones were shown leaves a trace."""

import json
import sqlite3
from contextlib import closing

import pytest

from club.domain.sessions.changed_hands import is_same_hand
from club.domain.sessions.entries import Relaid
from club.domain.sessions.seating import Seating
from club.evening.table.banker import set_banker
from club.evening.table.live import LiveTable
from club.ledger.sessions import sessions
from club.web.replies.deals import booked_json
from club.web.replies.table_state import in_hand_json, session_json
from engine import Refusal, preset
from tests.dealing import FOUR, SWEEP
from tests.evening.phones.tables import LAID, ON_A_PHONE, RELAID, TOLD, Table, at_the_preview, traces


@pytest.fixture
def table(ledger):
    return at_the_preview(ledger)


def booked_changes(table):
    """The preview shows what the booked deal does."""
    previewed = in_hand_json(table.phones)["preview"]["changes"]
    table.live.book()
    assert session_json(table.phones)["last"]["changes"] == previewed
    assert booked_json(LiveTable(table.ledger, table.id).recent[-1])["changes"] == previewed
    return previewed


def test_no_deal_is_booked_without_its_trace(table):
    table.live.submit({"Dao": RELAID})
    with closing(sqlite3.connect(table.ledger.path)) as db:
        fail = "BEGIN SELECT RAISE(ABORT, 'no room'); END"
        db.execute(f"CREATE TRIGGER in_the_way BEFORE INSERT ON entry WHEN NEW.body LIKE '%relaid%' {fail}")
        with pytest.raises(Refusal, match="no room"):
            table.live.book()
        db.execute("DROP TRIGGER in_the_way")
    assert sessions.load(table.ledger, 1).deals == []
    assert booked_changes(table) == [ON_A_PHONE]


def test_what_was_shown_outlasts_a_restart_and_a_rename(table):
    table.live.write("Dao", RELAID)  # as a dropped picture does
    table.change([("rename", "Dao", "Dee")], closed=True)
    table.live.submit({"Dee": RELAID})
    assert booked_changes(table) == [ON_A_PHONE | {"player": "Dee"}]
    table.change([("rename", "Dee", "Di")])
    assert traces(table.ledger) == [Relaid(1, "Di", LAID, RELAID)]


def test_a_bet_raised_after_the_showing_is_traced(ledger):
    table = Table(ledger, preset("banker"))
    set_banker(table.live, table.live.session, "Ann", None, {"Ben": "2"})
    for name, hand in zip(FOUR[:3], SWEEP, strict=False):
        table.send(name, hand)
    table.live.submit({"Dao": LAID})
    set_banker(table.live, table.live.session, None, None, {"Dao": "9"})
    assert booked_changes(table) == [ON_A_PHONE | {"after": [*ON_A_PHONE["before"], "bet 9"]}]
    assert traces(ledger) == [Relaid(1, "Dao", LAID, f"{LAID} bet 9")]


def test_a_swap_changes_two_hands(table):
    table.live.swap("Ann", "Dao"), table.live.submit({})
    assert [change["player"] for change in booked_changes(table)] == ["Ann", "Dao"]


def test_a_hand_mended_after_show_is_traced(ledger):
    table = Table(ledger)
    for name, hand in zip(FOUR, ("KJT A9754 33229", *SWEEP[1:]), strict=True):
        table.send(name, hand)
    table.live.show(), table.live.submit({"Ann": SWEEP[0]})
    assert len(booked_changes(table)) == 1
    assert traces(ledger) == [Relaid(1, "Ann", "KJT / A9754 / 33229", "KJT / A9754 / 33222")]


def test_leaving_the_table_to_see_the_hands_is_traced(ledger):
    table = Table(ledger)
    for name, hand in zip(FOUR[:3], SWEEP, strict=False):
        table.send(name, hand)
    table.live.arrange(Seating(FOUR[:3])), table.live.arrange(Seating(FOUR))
    table.live.submit({"Dao": RELAID})
    assert booked_changes(table) == [ON_A_PHONE | {"before": ["no seat"]}]


def test_giving_a_shown_hand_to_another_player_is_traced(table, club):
    table.live.arrange(Seating((*FOUR[:3], "Eve")))
    table.live.book()
    assert traces(table.ledger) == [Relaid(1, "Dao", LAID, None), Relaid(1, "Eve", None, LAID)]
    club("verify")


@pytest.mark.parametrize("from_phones", [False, True])
def test_the_same_deal_after_a_misdeal_is_traced(table, from_phones):
    table.live.misdeal(), table.live.misdeal()
    table.change([], closed=True)
    assert "A A 8" not in json.dumps(in_hand_json(table.phones))
    for name, hand in zip(FOUR, (*SWEEP[:3], RELAID), strict=True):
        table.send(name, hand) if from_phones else table.live.submit({name: hand})
    if not from_phones:
        table.live.book()
    why = "the hands were shown, then cleared as a misdeal"
    assert session_json(table.phones)["last"]["changes"] == [ON_A_PHONE | {"why": why}]
    assert traces(table.ledger) == [Relaid(1, "Dao", LAID, RELAID, misdeal=True)]


def test_a_shown_deal_that_an_undo_set_aside_is_traced_through_a_misdeal(table):
    table.live.book()
    for name, hand in zip(FOUR[:3], SWEEP, strict=False):
        table.send(name, hand)
    table.live.submit({"Dao": LAID})
    table.live.undo(table.live.session, table.live.recent[-1])
    table.live.misdeal()
    table.live.submit(dict(zip(FOUR, SWEEP, strict=True))), table.live.book()
    table.live.submit({"Dao": RELAID}), table.live.book()
    assert traces(table.ledger) == [Relaid(2, "Dao", LAID, RELAID)]


@pytest.mark.parametrize("cleared", [False, True])
def test_other_hands_after_an_undo_are_shown(table, club, cleared):
    table.live.book()
    table.live.undo(table.live.session, table.live.recent[-1])
    if cleared:
        table.live.misdeal()
    table.change([], closed=True)
    table.live.submit(dict(zip(FOUR, (*SWEEP[:3], RELAID), strict=True)))
    assert booked_changes(table) == [ON_A_PHONE]
    assert TOLD in " ".join(club("audit", 1, 1).out.split())
    assert TOLD in club("export", 1, "--format", "html").out


def test_an_escape_in_between_hides_nothing(table):
    table.live.submit({"Ann": "escape"}), table.live.book()
    table.live.undo(table.live.session, table.live.recent[-1])
    table.live.submit(dict(zip(FOUR, (*SWEEP[:3], RELAID), strict=True)))
    assert [change for change in booked_changes(table) if change["player"] == "Dao"] == [
        ON_A_PHONE | {"after": ["no cards"]},
        ON_A_PHONE | {"before": ["no cards"]},
    ]


def test_a_hand_that_is_put_back_or_was_never_hidden_leaves_no_trace(table):
    table.live.submit({"Dao": RELAID}), table.live.submit({"Dao": "9tq 568aa 2569qf"})
    assert booked_changes(table) == []
    table.live.submit(dict(zip(FOUR, SWEEP, strict=True))), table.live.submit({"Dao": RELAID})
    assert (booked_changes(table), traces(table.ledger)) == ([], [])


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        (LAID, f"{LAID} bank horse", True),
        ("foul", "foul bet 3", True),
        ("QT9^s AA865 Q9652f", "QT9^h AA865 Q9652f", True),
        (LAID, "Qs Ts 9h / As Ah 8c 6c 5c / Qd 9d 6d 5d 2d", True),
        (LAID, "QT9 AA865 Q9652", False),
        (LAID, "foul", False),
        ("Qs T 9 / AA865 / Q9652f", "Qh T 9 / AA865 / Q9652f", False),
        ("Qs T 9 / AA865 / Q9652f", "QT9^h AA865 Q9652f", False),
        ("234 56789 TJQKA", "234 56789 TJQKA plain", False),
    ],
)
def test_what_counts_as_the_same_hand(one, other, same):
    assert is_same_hand(one, other, preset("classic")) == is_same_hand(other, one, preset("classic")) == same


def test_the_trace_is_in_every_report_and_survives_an_export(table, club, sheet, tmp_path):
    table.live.submit({"Dao": RELAID}), table.live.book()
    for command in ("audit 1 1", "export 1 --format text", "export 1 --format html"):
        assert TOLD in " ".join(club(*command.split()).out.split()), command
    assert f"# relaid: Dao: {LAID} -> {RELAID}" in club("export", 1, "--format", "sheet").out
    audit, copy = club("audit", 1, 1, "--json").json, tmp_path / "copy.db"
    assert audit["history"][1]["changed_hands"] == [
        {"player": "Dao", "before": LAID, "after": RELAID, "misdeal": False}
    ]
    club("--db", copy, "import", sheet(club("export", 1, "--format", "json").data, "night.json"))
    assert club("--db", copy, "audit", 1, 1, "--json").json == audit
    club("--db", copy, "verify")
