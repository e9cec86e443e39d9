"""Money follows the person, whatever becomes of their name."""

import pytest

from tests.dealing import KILL, PLAIN, SWEEP, lines
from tests.money import night, owed

ANN_LOSES = "\ndeal\nAnn: -1\nBen: +1\n"


def baht(club):
    return {name: amount // 100 for (name, _), amount in owed(club).items()}


@pytest.mark.parametrize("joins_first", [True, False])
def test_a_freed_name_in_a_new_sheet_is_the_new_player(club, sheet, tmp_path, joins_first):
    club("import", sheet(night(6, Ann=5, Ben=-5)))
    club("players", "rename", "Ann", "Anna")
    if joins_first:
        club("import", sheet(night(7, Ann=0, Cho=0), "other.txt"))
    club("import", sheet(club("export", 1, "-f", "sheet").out + ANN_LOSES))
    assert baht(club) == {"Anna": 5, "Ann": -1, "Ben": -4}


def test_in_a_sheet_from_before_the_rename_the_name_is_the_old_player(club, sheet):
    club("import", sheet(night(6, Ann=5, Ben=-5)), sheet(night(7, Eve=0, Cho=0), "other.txt"))
    club("players", "rename", "Ann", "Anna")
    club("players", "rename", "Eve", "Ann")
    assert "older than a rename" in club("import", sheet(night(6, Ann=5, Ben=-5) + ANN_LOSES)).err
    assert baht(club) == {"Anna": 4, "Ben": -4}


def test_an_amendment_may_use_an_old_name_or_seat_its_new_owner(club, sheet):
    club("import", sheet(night(6, Ann=5, Ben=-5)))
    club("players", "rename", "Ann", "Anna")
    club("amend", 1, 1, sheet("Ann: +2\nBen: -2"), "--reason", "typo")
    assert baht(club) == {"Anna": 2, "Ben": -2}
    club("amend", 1, 1, sheet("Ann: +2\nAnna: -2"), "--reason", "typo")
    assert baht(club) == {"Ann": 2, "Anna": -2}


def test_a_merge_is_previewed_and_taken_back(club, sheet):
    club("import", sheet(night(6, Ann=5, Ben=-5) + "deal\nAnne: +2\nBen: -2\nadjust: Anne +1, Ben -1"))
    preview = club("players", "merge", "Anne", "Ann", "--dry-run").out
    assert "Anne 1 +3 THB Ann 1 +5 THB as one 1 +8 THB" in " ".join(preview.split())
    assert baht(club) == {"Ann": 5, "Anne": 3, "Ben": -8}
    club("players", "merge", "Anne", "Ann")
    club("reprice", 1, "all", "--stake", 10, "--reason", "slip")
    club("players", "unmerge", "Anne", "--dry-run")
    assert baht(club) == {"Ann": 80, "Ben": -80}
    club("players", "unmerge", "anne")
    assert baht(club) == {"Ann": 50, "Anne": 30, "Ben": -80}
    assert "nobody called Anne was merged" in club("players", "unmerge", "Anne", code=1).err
    club("verify")


def test_a_merge_is_not_taken_back_onto_a_name_in_use(club, sheet):
    club("import", sheet(night(6, Ann=5, Ben=-5) + "deal\nAnne: +2\nBen: -2"))
    club("players", "merge", "Anne", "Ann")
    club("players", "rename", "Ben", "Anne")
    assert "rename them first" in club("players", "unmerge", "Anne", code=1).err


def dealt(title, *deals, day="2026-03-06"):
    return f"title: {title}\ndate: {day}\n" + "".join(f"deal\n{lines(hands)}" for hands in deals)


@pytest.mark.parametrize("deals", [(KILL,), (KILL, SWEEP, PLAIN)])
def test_a_night_under_another_title_is_known_or_refused_unless_new(club, sheet, deals):
    club("import", sheet(dealt("Friday", KILL, SWEEP)))
    assert "nothing added" in club("import", sheet(dealt("Fridey", KILL, SWEEP))).out
    again = sheet(dealt("Fridey", *deals))
    assert "session 1, of 2026-03-06, is this night" in club("import", again, code=1).err
    club("import", again, "--new")
    club("import", again)
    assert len(club("sessions", "--json").json["sessions"]) == 2


def test_other_people_under_one_title_and_date_are_another_night(club, sheet):
    for water in ({"Ann": 1, "Ben": -1}, {"Cho": 1, "Dao": -1}, {"Ann": 2, "Eve": -1, "Fay": -1}):
        assert "added as session" in club("import", sheet(night(6, **water))).out


def test_a_merge_counts_two_tables_of_one_evening_as_one_night(club, sheet):
    for day, others in ((6, {"Ben": -5}), (6, {"Cho": -5}), (13, {"Ben": -5})):
        club("import", sheet(night(day, Ann=5, **others)), "--new")
    club("import", sheet(night(13, Anne=2, Dao=-2)))
    preview = club("players", "merge", "Anne", "Ann", "--dry-run").out
    assert "Anne 1 +2 THB Ann 2 +15 THB as one 2 +17 THB" in " ".join(preview.split())
