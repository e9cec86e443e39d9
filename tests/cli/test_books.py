import random
import time
from datetime import UTC, datetime, timedelta

import pytest
import time_machine

from club.domain.sessions.entries import Terms, score_deal
from club.ledger.sessions import sessions
from engine import preset
from tests.dealing import FOUR, FRIDAY, KILL, SAMPLES, lines
from tests.depth import depth
from tests.money import night, owed, plan


@pytest.mark.parametrize("seed", range(depth(2, 4)))
def test_paying_lines_in_any_order_leaves_the_others_as_they_were(club, sheet, seed):
    rng = random.Random(seed)
    water = dict(zip("ABCDEFGH", rng.sample([1, 2, 3, 3, -1, -2, -2, -4], 8), strict=True))
    club("import", sheet("rule: deck.packs = 2\n" + night(6, **water) + "deal\nA: +1\nB: -1"))
    left = plan(club)
    while left:
        payer, payee, _, amount = left.pop(rng.randrange(len(left)))
        club("pay", payer, payee, amount / 100)
        assert plan(club) == left == plan(club, "--session", "last")
    assert owed(club) == {}


def test_a_part_payment_and_a_struck_one(club, sheet):
    club("import", sheet(night(6, "5 THB", Ann=20, Ben=-20)))
    assert "Ben is now at -37.50 THB" in club("pay", "ben", "Ann", "62.50").out
    assert plan(club) == [("Ben", "Ann", "THB", 3750)]
    club("strike", 1, "--reason", "typed twice")
    assert plan(club) == plan(club, "--session", 1) == [("Ben", "Ann", "THB", 10000)]
    rows = club("statement", "Ben", "--json").json["statement"]
    assert [(row["amount"], row["balance"]) for row in rows] == [(-10000, -10000), (0, -10000)]
    assert "Ben owes 100 THB." in club("statement", "Ben").out
    for args in (
        ["Ben", "Ben", 1],
        ["Ben", "Ann", 0],
        ["Ben", "Eve", 1],
        ["Ben", "Ann", "0.001"],
        ["Ben", "Ann", "-5"],
    ):
        club("pay", *args, code=1)
    club("verify")


def test_currencies_never_mix(club, sheet):
    club("import", sheet(night(6, "100 JPY", Ann=1, Ben=-1)), sheet(night(7, "1", Ann=-1, Ben=1), "b.txt"))
    assert owed(club) == {("Ann", "JPY"): 100, ("Ben", "JPY"): -100, ("Ann", None): -100, ("Ben", None): 100}
    assert "add JPY or none" in club("pay", "Ben", "Ann", 100, code=1).err
    club("pay", "Ben", "Ann", 100, "jpy")
    assert plan(club) == [("Ann", "Ben", None, 100)]


def test_nights_paid_together_are_not_due_again_but_a_later_correction_is(club, sheet):
    club("import", sheet(night(6, Ann=5, Ben=-5)), sheet(night(7, Ben=5, Cho=-5), "b.txt"))
    club("pay", "Cho", "Ann", 5)
    club("import", sheet(night(8, Ann=1, Cho=-1)))
    assert plan(club) == [("Cho", "Ann", "THB", 100)]
    club("adjust", 1, "Ann +2, Ben -2", "--reason", "fine")
    assert plan(club) == [("Ben", "Ann", "THB", 200), ("Cho", "Ann", "THB", 100)]
    club("strike", 1, "--reason", "it bounced")
    assert plan(club) == [("Ben", "Ann", "THB", 200), ("Cho", "Ann", "THB", 600)]


def test_settled_imports_owe_nothing_however_often_they_come(club):
    for _ in range(2):
        club("import", *SAMPLES, "--settled")
        assert owed(club) == {}
    assert "All paid." in club("export", "last").out


def test_the_kitty_is_a_party_held_by_a_person(club, sheet):
    club("import", sheet("stake: 1 THB\n" + lines(["escape", "", "", ""])))
    club("kitty", "holder", "Cho")
    assert ("Ann", "kitty", "THB", 1500) in plan(club)
    assert "Cho (kitty)" in club("settle").out
    assert all("Dao" in payment[:2] for payment in plan(club, "--via", "Dao"))
    club("pay", "Ann", "kitty", 15)
    club("kitty", "spend", 4, "--reason", "new cards")
    assert all(told in club("kitty").out for told in ("Cho holds the kitty, with 15 THB in hand.", "Cho takes 4 THB"))


def test_opening_balances_and_write_offs_need_a_reason(club):
    club("opening", "Eve", "Ann", 500, "THB", code=2)
    club("opening", "Eve", "Ann", 500, "THB", "--reason", "the notebook")
    club("write-off", "Eve", "Ann", 100, "--reason", "birthday")
    assert owed(club) == {("Ann", "THB"): 40000, ("Eve", "THB"): -40000}
    assert club("statement", "Eve", "--csv").out.splitlines()[-1].endswith("THB,100.00,-400.00")


def test_renames_merges_and_retirement_keep_history_seals_and_balances(club, sheet):
    club("import", sheet(night(6, Ann=5, Ben=-5) + "deal\nAnne: +2\nBen: -2"))
    assert "Benn is new: did you mean Ben?" in club("import", sheet(night(7, Benn=-1, Ann=1))).err
    club("pay", "Anne", "Ann", 1)
    seals = [listed["seal"] for listed in club("sessions", "--json").json["sessions"]]
    assert "both played deal 1 of session 1" in club("players", "merge", "Ann", "Ben", code=1).err
    assert "merge the two" in club("players", "rename", "Anne", "ann", code=1).err
    for args in (["merge", "Anne", "Ann"], ["merge", "Benn", "Ben"], ["rename", "Ann", "Anna"], ["retire", "Ben"]):
        club("players", *args)
    club("strike", 1, "--reason", "one person")
    assert owed(club) == {("Anna", "THB"): 800, ("Ben", "THB"): -800}
    assert club("statement", "Anna", "--json").json["statement"][-1]["balance"] == 800
    assert club("audit", 1, 2, "--json").json["water"] == {"Anna": 2, "Ben": -2}
    assert [listed["seal"] for listed in club("sessions", "--json").json["sessions"]] == seals
    club("import", sheet(night(8, Ann=3, Anne=-3)))
    assert owed(club) == {("Anna", "THB"): 500, ("Ben", "THB"): -800, ("Ann", "THB"): 300}
    club("verify")


def test_standings_over_dates(club, sheet):
    club("import", FRIDAY, sheet(f"date: 2026-04-01\n{lines(KILL)}"))
    ann = club("standings", "--from", "2026-04-01", "--json").json["standings"][0]
    assert [ann[key] for key in ("player", "nights", "deals", "water", "sweeps", "kills")] == ["Ann", 1, 1, 135, 3, 1]
    assert ann["head_to_head"] == dict.fromkeys(FOUR[1:], 45)
    ann = club("standings", "--to", "2026-04-01", "--json").json["standings"][0]
    assert (ann["trend"], ann["water_a_deal"]) == ([0, 88, 223], 13.94)


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="needs POSIX time zones")
@pytest.mark.parametrize("hours", [-11, 0, 7, 14])
def test_a_night_that_passes_midnight_keeps_its_date_in_any_time_zone(club, ledger, monkeypatch, hours):
    late = datetime(2026, 3, 6, 23, 50, tzinfo=UTC) - timedelta(hours=hours)
    terms = Terms(preset("classic"), None)
    with monkeypatch.context() as patch, time_machine.travel(late.timestamp(), tick=False) as clock:
        patch.setenv("TZ", f"LOC{-hours}")
        time.tzset()
        started = sessions.start(ledger, FOUR, "Late", terms)
        clock.shift(timedelta(hours=1))
        sessions.book(ledger, started, score_deal(dict(zip(FOUR, KILL, strict=True)), terms))
    time.tzset()
    assert club("sessions", "--json").json["sessions"][0]["date"] == "2026-03-06"
    assert club("audit", 1, 1, "--json").json["history"][0]["at"] == f"2026-03-07T00:50:00{hours:+03}:00"
    assert len(club("standings", "--from", "2026-03-06", "--to", "2026-03-06", "--json").json["standings"]) == 4


def test_a_payment_is_shared_among_the_nights_that_it_covers(club, sheet):
    club("import", sheet(night(6, Ann=5, Ben=-5)), sheet(night(7, Ann=10, Ben=-10, Cho=1, Dao=-1), "b.txt"))
    club("pay", "Ben", "Ann", 10)
    assert plan(club, "--session", 1) == [("Ben", "Ann", "THB", 500)]
    club("strike", 1, "--reason", "try again")
    club("pay", "Ben", "Ann", 15)
    assert plan(club, "--session", 1) + plan(club, "--session", 2) == [("Dao", "Cho", "THB", 100)]


def test_a_payment_in_two_currencies_at_once_is_refused(club, sheet):
    club("import", sheet(night(6, Ann=5, Ben=-5)))
    assert "more than one currency" in club("pay", "Ann", "Ben", "1 THB", "USD", code=1).err
