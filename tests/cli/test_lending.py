"""Lending the ledger, and bringing it home, through the commands."""

import json
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from club.ledger.sessions import sessions
from club.ledger.store.errors import backup_folder
from tests.dealing import DATA
from tests.money import night, owed, plan
from tests.web.serving import start_night


@pytest.fixture(scope="module")
def lent_ledgers():
    """The bytes of both ledgers by their names, once `away` has made them."""
    return {}


@pytest.fixture
def away(club, sheet, lent_ledgers):
    """The commands on a copy that was lent after one night of two deals."""
    if not lent_ledgers:
        club("import", sheet(night(6, Ann=6, Ben=-4, Cho=-2) + "deal 2\nAnn: +1\nBen: +1\nCho: -2\n"))
        club("end", 1)
        club("backup", "away.db")
        lent_ledgers.update({name: Path(name).read_bytes() for name in ("club.db", "away.db")})
    for name, data in lent_ledgers.items():
        Path(name).write_bytes(data)
    return partial(club, "--db", "away.db")


def play(club, day=13, **water):
    Path("more.txt").write_text(night(day, **(water or {"Ann": -5, "Ben": 8, "Eve": -3})))
    club("import", "more.txt")
    club("end", "last")


def amend(club, deal, **water):
    Path("hands.txt").write_text("".join(f"{name}: {amount:+}\n" for name, amount in water.items()))
    club("amend", 1, deal, "hands.txt", "--reason", "misread")


def seals(club):
    return [row["seal"] for row in club("sessions", "--json").json["sessions"]]


def test_a_lent_night_comes_home_with_all_its_money_and_its_lines(club, away):
    play(away)
    away("cost", "Eve", 30, "--reason", "beer")
    away("pay", "Cho", "Ann", 1, "--method", "cash")
    away("strike", 2, "--reason", "a slip")
    away("players", "rename", "Ben", "Benjamin")
    away("players", "pay-to", "Ann", "promptpay", "0812345678")
    away("players", "purse", "Eve", "Cho")
    club("pay", "Ben", "Ann", 2)
    lent, before = Path("away.db").read_bytes(), owed(club)
    listed = club("import", "away.db", "--dry-run").out
    assert owed(club) == before and club("import", "away.db").out == listed.replace("would add", "added")
    for told in ("session 2", "Eve is a new player", "Ben is now Benjamin", "beer", "struck: a slip", "5678", "purse"):
        assert told in listed
    assert Path("away.db").read_bytes() == lent
    assert "nothing added" in club("import", "away.db").out
    assert away("import", "club.db").out == "club.db: added:\n  #3 Benjamin paid Ann 2 THB\n"
    assert "nothing added" in club("import", "away.db").out
    assert (owed(club), seals(club), plan(club)) == (owed(away), seals(away), plan(away))
    club("verify"), away("verify")


def test_home_shows_the_lines_that_the_other_laptop_posted(club, away):
    play(away)
    away("settle", "--via", "Eve", "--keep")
    club("import", "away.db")
    assert plan(club) == plan(away) != plan(club, "--afresh")


@pytest.mark.parametrize(("answer", "standing"), [("--same", 1), ("--different", 2)])
def test_a_payment_on_both_sides_is_asked_about_once(club, away, answer, standing):
    club("pay", "Ben", "Ann", 3), away("pay", "Ben", "Ann", 3)
    play(away)
    assert "[1] The file has “Ben paid Ann 3 THB”" in club("import", "away.db", code=1).err
    assert len(seals(club)) == 1
    shutil.copy("club.db", "before.db")
    club("import", "away.db", answer, 1), away("import", "before.db", answer, "all")
    club("import", "away.db"), away("import", "club.db")
    assert owed(club) == owed(away) and owed(club)["Ben", "THB"] == 500 + 300 * standing


def test_a_new_name_close_to_a_known_one_is_asked_about_unless_they_played_together(club, away):
    play(away, Ann=-5, Anne=1, Benn=4)
    told = club("import", "away.db", code=1).err
    assert "[Benn] Benn is new here. Is that Ben?" in told and "Anne" not in told
    club("import", "away.db", "--same", "benn"), away("import", "club.db")
    assert owed(club) == owed(away) and owed(club)["Ben", "THB"] == 100


def test_a_guest_who_joined_both_ledgers_stays_one_player_through_a_rename(club, away):
    play(away), play(club, 20, Eve=1, Ann=-1)
    club("import", "away.db")
    club("players", "rename", "Eve", "Zoe")
    away("pay", "Eve", "Ben", 1)
    club("import", "away.db"), away("import", "club.db")
    assert owed(club) == owed(away) and owed(away)["Zoe", "THB"] == -100


def test_corrections_of_different_deals_are_joined_and_of_one_deal_refused_until_they_agree(club, away):
    amend(club, 1, Ann=5, Ben=-4, Cho=-1), amend(away, 2, Ann=2, Ben=0, Cho=-2)
    away("adjust", 1, "Ann +5, Ben -5", "--reason", "fine"), club("note", 1, 2, "Ben laid late")
    club("import", "away.db")
    away("import", "club.db")
    assert owed(club) == owed(away) == {("Ann", "THB"): 1200, ("Ben", "THB"): -900, ("Cho", "THB"): -300}
    amend(club, 1, Ann=1, Ben=-1, Cho=0), amend(away, 1, Ann=2, Ben=-2, Cho=0)
    play(away)
    told = club("import", "away.db", code=1).err
    assert "session 1: deal 1: Ann has +2 in the file and +1 in the ledger" in told and "club amend" in told
    assert len(seals(club)) == 1
    amend(club, 1, Ann=2, Ben=-2, Cho=0)
    club("import", "away.db"), away("import", "club.db")
    assert owed(club) == owed(away) and owed(club)["Ann", "THB"] == 400
    amend(away, 1, Ann=3, Ben=-3, Cho=0)
    assert "nothing added" in away("import", "club.db").out
    club("import", "away.db")
    assert owed(club) == owed(away) and owed(club)["Ann", "THB"] == 500
    club("verify"), away("verify")


def test_a_reversed_adjustment_finds_its_own_entry_in_a_session_that_both_added_to(club, away):
    club("note", 1, 2, "one"), club("note", 1, 2, "two")
    away("adjust", 1, "Ann +5, Ben -5", "--reason", "fine")
    away("void", 1, "all", "--reason", "practice")
    club("import", "away.db")
    assert owed(club) == {} and club("export", 1, "-f", "json").json["adjustments"] == []
    club("verify")


@pytest.mark.parametrize(
    ("here", "there", "told"),
    [
        (
            "players rename Ben Bo",
            "players rename Ben Bill",
            "in the file, Ben is now Bill; in the ledger, Ben is now Bo",
        ),
        ("players rename Ben Bo", "players rename Cho Bo", "two different players are called Bo"),
        ("players purse Ann Ben", "players purse Ann Cho", "Ann would be in two purses"),
        ("players pay-to Ann promptpay 0812345678", "players pay-to Ann promptpay 0899999999", "0899999999"),
        ("adjust 1 Ann+5,Ben-5 --reason late", "adjust 1 Ann+5,Ben-5 --reason misdeal", "misdeal"),
        ("retitle 1 --title One --reason x", "retitle 1 --title Two --reason x", "the file has Two"),
    ],
)
def test_what_both_changed_differently_is_refused(club, away, here, there, told):
    club(*here.split()), away(*there.split())
    before = Path("club.db").read_bytes()
    assert told in club("import", "away.db", code=1).err
    assert Path("club.db").read_bytes() == before


def test_one_sheet_imported_as_settled_on_both_sides_is_one_night(club, away, sheet):
    for side in (club, away):
        side("import", sheet(night(13, Ann=-5, Ben=5)), "--settled")
    assert "nothing added" in club("import", "away.db").out
    assert owed(club) == owed(away)


@pytest.mark.parametrize("release", ["v1", "v2", "v3"])
def test_two_copies_of_a_released_ledger_know_each_other_s_entries(club, release):
    for name in ("club.db", "away.db", "old.db"):
        shutil.copy(DATA / release / "ledger.db", name)
    club("--db", "away.db", "pay", "Ben", "Ann", 7, "THB")
    assert "nothing added" in club("import", "old.db").out
    assert Path("old.db").read_bytes() == (DATA / release / "ledger.db").read_bytes()
    assert club("import", "away.db").out.count("\n") == 2
    club("--db", "new.db", "import", "old.db", "away.db")
    assert owed(partial(club, "--db", "new.db")) == owed(club)
    club("--db", "new.db", "verify")
    assert "nothing added" in club("import", "new.db").out


def test_a_json_export_brings_its_costs_payments_and_strikes_once_and_a_sheet_says_that_it_does_not(club, away):
    play(away)
    away("cost", "Eve", 30, "--reason", "beer"), away("pay", "Ann", "Ben", 2)
    away("export", 2, "-o", "night.json")
    assert "leaves out this evening's 2 costs and payments" in away("export", 2, "-f", "sheet").err
    assert "#2 Ann paid Ben 2 THB" in club("import", "night.json").out
    assert "nothing added" in club("import", "night.json").out and owed(club) == owed(away)
    away("strike", 2, "--reason", "a slip")
    away("export", 2, "-o", "later.json")
    club("import", "later.json", "night.json")
    assert "nothing added" in club("import", "away.db").out and owed(club) == owed(away)
    Path("edited.json").write_text(Path("night.json").read_text().replace("200]", "900]"))
    assert "does not match its hash" in club("import", "edited.json", code=1).err


@pytest.mark.parametrize("file", ["away.db", "night.json"])
def test_two_nights_with_one_title_and_date_are_both_kept(club, away, file):
    play(away), play(club, Cho=1, Dao=-1)
    away("export", 2, "-o", "night.json")
    club("import", file)
    assert len(seals(club)) == 3


def as_release_2_wrote_it(club, name):
    data = club("export", "last", "-f", "json").json
    Path(name).write_text(json.dumps({key: data[key] for key in data if key not in ("books", "bills")}))


def test_an_old_export_brings_its_costs_and_what_it_no_longer_has_as_due(club):
    away = partial(club, "--db", "away.db")
    play(away, Ann=60, Ben=-40, Cho=-20)
    away("cost", "Ann", 30, "--reason", "beer")
    for name in ("first.json", "second.json"):
        away("pay", "Ben", "Ann", 15)
        as_release_2_wrote_it(away, name)
        club("import", name)
        assert owed(club) == owed(away)
    assert club("import", "first.json", "second.json").out.count("nothing added") == 2
    assert "An import took it that “Ben paid Ann 15 THB”" in club("import", "away.db", code=1).err
    club("import", "away.db", "--same", "all")
    assert owed(club) == owed(away)


def test_an_old_export_s_payment_is_asked_about_where_it_may_have_been_set_off(club):
    away = partial(club, "--db", "away.db")
    play(club, 6, Ann=-40, Ben=40), play(away, Ann=40, Ben=-40)
    away("pay", "Ben", "Ann", 40)
    as_release_2_wrote_it(away, "old.json")
    assert "[Ben-Ann] This old export shows only what was left" in club("import", "old.json", code=1).err
    club("import", "old.json", "--same", "Ben-Ann")
    assert "nothing added" in club("import", "old.json").out and owed(club) == {}


def test_the_released_exports_leave_just_what_they_say_is_left_to_pay(club):
    for release in ("v1", "v2"):
        ledger, file = partial(club, "--db", f"{release}.db"), DATA / release / "session.json"
        ledger("import", file)
        assert "nothing added" in ledger("import", file).out
        left = {}
        for line in json.loads(file.read_bytes())["payments"]:
            for party, sign in ((line["to"], 1), (line["from"], -1)):
                left[party, "THB"] = left.get((party, "THB"), 0) + sign * line["amount"]
        assert owed(ledger) == left


def test_restore_lists_what_it_takes_back_and_refuses_to_lose_one_side(club, away):
    club("pay", "Ben", "Ann", 3)
    play(club)
    told = club("restore", "away.db").out
    assert "session 2, Card night, of 2026-03-13, with 1 deal" in told and "#1 Ben paid Ann 3 THB" in told
    club("pay", "Cho", "Ann", 1), play(away)
    told = club("restore", "away.db", code=1).err
    assert "club import away.db" in told and "#1 Cho paid Ann 1 THB" in told and len(seals(club)) == 1
    assert "#1 Cho paid Ann 1 THB" in club("restore", "away.db", "--force").out and owed(club) == owed(away)


def run(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


@pytest.mark.parametrize(
    ("script", "told"),
    [
        ("PRAGMA application_id=7", "another program's database"),
        ("PRAGMA user_version=99", "newer release"),
        ("UPDATE balance SET amount = amount + 1", "fails its checks"),
        ("ALTER TABLE entry RENAME TO e; CREATE VIEW entry AS SELECT * FROM e", "damaged"),
        ("ALTER TABLE setting ADD COLUMN big AS (zeroblob(1000000000))", "damaged"),
        ("DROP TABLE total", "damaged"),
    ],
)
def test_a_foreign_or_damaged_database_is_refused(club, away, script, told):
    play(away)
    run("away.db", script)
    before = Path("club.db").read_bytes()
    assert told in club("import", "away.db", code=1).err and Path("club.db").read_bytes() == before
    for damaged in (b"", b"x", Path("away.db").read_bytes()[:5000]):
        Path("cut.db").write_bytes(damaged)
        assert "cut.db" in club("import", "cut.db", code=1).err


@pytest.mark.parametrize("command", ["import", "restore"])
def test_a_trigger_in_another_ledger_is_never_run(club, command):
    shutil.copy(DATA / "v1" / "ledger.db", "old.db")  # upgrading it adds entries
    run("old.db", "CREATE TRIGGER t AFTER INSERT ON club_entry BEGIN UPDATE balance SET amount = 1; END")
    club(command, "old.db")
    club("pay", "Ben", "Ann", 7, "THB")
    club("verify")


def test_a_night_that_ended_just_before_a_crash_is_backed_up_at_the_next_start(club, ledger):
    sessions.close(ledger, start_night(ledger).id)
    club("sessions"), club("sessions")
    (made,) = backup_folder(ledger.path).iterdir()
    assert club("--db", made, "sessions", "--json").json["sessions"][0]["ended"]
    assert list(backup_folder(ledger.path).iterdir()) == [made]


def test_a_sheet_that_both_imported_stays_one_night_when_one_side_changes_it(club, away, sheet):
    text = night(13, Ann=-5, Ben=5)
    club("import", sheet(text)), away("import", sheet(text + "deal 2\nAnn: +1\nBen: -1\n"))
    club("import", "away.db")
    away("retitle", 2, "--date", "2026-03-14", "--reason", "wrong day")
    assert "nothing added" in club("import", "away.db").out and owed(club) == owed(away)
    away("void", 2, 1, "--reason", "practice")
    assert "void in the file only" in club("import", "away.db", code=1).err


def test_two_nights_that_were_each_settled_keep_their_own_payments(club, away, sheet):
    club("import", sheet("title: Lunch\n" + night(13, Ann=10, Ben=-10)), "--settled")
    away("import", sheet("title: Dinner\n" + night(13, Ann=10, Ben=-10)), "--settled")
    before = owed(club)
    club("import", "away.db", "--different", "all")
    assert owed(club) == before and len(seals(club)) == 3


def test_a_former_name_in_an_export_is_asked_about(club, away):
    club("players", "rename", "Ann", "Zelda")
    play(away)
    away("export", 2, "-o", "night.json")
    assert "Ann is new here. Is that Zelda?" in club("import", "night.json", code=1).err
    club("import", "night.json", "--same", "Ann")
    club("import", "away.db"), away("import", "club.db")
    assert owed(club) == owed(away)


def test_a_deal_that_both_voided_is_not_voided_again_after_one_brings_it_back(club, away):
    club("void", 1, 2, "--reason", "here"), away("void", 1, 2, "--reason", "there")
    club("import", "away.db")
    club("unvoid", 1, 2, "--reason", "it stands")
    assert "deal 2: void in the file only" in club("import", "away.db", code=1).err


def test_different_adjustments_are_both_kept_and_the_same_one_once(club, away):
    for side, other in ((club, "Ann +1, Ben -1"), (away, "Ann +2, Cho -2")):
        (
            side("adjust", 1, other, "--reason", "fine"),
            side("--by", other[:6], "adjust", 1, "Ann +9, Ben -9", "--reason", "bet"),
        )
    assert "session 1: " in club("import", "away.db").out
    away("import", "club.db")
    assert owed(club) == owed(away) and owed(club)["Ann", "THB"] == 1900


@pytest.mark.parametrize("home_first", [True, False])
def test_a_payment_whose_two_records_were_each_struck_as_doubles_is_not_lost(club, away, home_first):
    club("pay", "Cho", "Ann", 1), away("pay", "Cho", "Ann", 1)
    club("import", "away.db", "--same", "all")
    expected, (own, its) = owed(club), club("payments", "--json").json["payments"]
    away("strike", 1, "--reason", "home has it")
    for side, file in [(club, "away.db"), (away, "club.db")][:: 1 if home_first else -1] * 2:
        side("import", file, "--same", "all")
    assert owed(club) == owed(away) == expected and bool(own["struck"]) != bool(its["struck"])


@pytest.mark.parametrize(
    ("here", "there"),
    [
        ("dues 50 --for Ann,Ben --reason Dec", "dues 50 --for all --reason dec"),
        ("cost Ann 40 --reason beer --for Ben,Cho", "cost Ann 40 --reason beer"),
    ],
)
def test_dues_and_costs_for_the_same_thing_are_asked_about(club, away, here, there):
    club(*here.split()), away(*there.split())
    assert "Is that the same money?" in club("import", "away.db", code=1).err


def test_merges_that_cannot_stand_together_name_their_cure(club, away):
    for side in (club, away):
        side("opening", "Xavier", "Yolanda", 5, "--reason", "notebook")
    club("import", "away.db", "--same", "all"), away("import", "club.db")
    club("players", "merge", "Xavier", "Yolanda"), away("players", "merge", "Yolanda", "Xavier")
    assert "in the file, Yolanda is merged into Xavier" in club("import", "away.db", code=1).err
    away("players", "unmerge", "Yolanda")
    play(away, Xavier=1, Yolanda=-1)
    assert "both played deal 1 of session 2, and are merged" in club("import", "away.db", code=1).err
