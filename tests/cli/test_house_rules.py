"""A night with a banker and a horse, through every command that a deal goes through."""

import shutil

import pytest

from club.disk.folders import rules_folder
from club.formats.house_rules import load_rules, name_of, save_rules
from engine import PRESETS, Refusal, preset
from engine.rules.preset_names import KNOWN_AS
from tests.dealing import DATA

DEAL = """
Ann: JT7 K5432 AAQQQ bet 2 horse
Ben: AQT 98865 KK322
Cho: KJT A9843 77766 bank
Dao: J98 65542 JT943f bet 2
"""
NIGHT = f"""title: Friday
date: 2026-03-06
rules: banker
rule: horse.card = ♥A
rule: surrender.pays = 3
deal{DEAL}
deal
Ann: surrender bet 2
Ben: AQT 98865 KK322 bank
"""
WATER = {"Ann": -4, "Ben": 1, "Cho": 5, "Dao": -2}


@pytest.fixture
def night(club, sheet):
    club("import", sheet(NIGHT))


def test_score_audit_find_and_standings(club, night):
    assert "Cho banks, Ann has the horse" in club("score", "night.txt").out
    audit = club("audit", 1, 1).out
    assert "Ann's horse: 1 × 2 = 2" in audit
    assert "Ann's bet: 2 × 2 = 4" in audit
    assert "bet 2 · horse" in audit
    assert club("audit", 1, 1, "--json").json["water"] == WATER
    assert [deal["number"] for deal in club("find", 1, "--event", "surrender", "--json").json["deals"]] == [2]
    ann = next(row for row in club("standings", "--json").json["standings"] if row["player"] == "Ann")
    assert (ann["water"], ann["head_to_head"]) == (-10, {"Ben": -6, "Cho": -4})
    club("verify")


def test_what_if_amend_and_reprice(club, sheet, night):
    assert club("audit", 1, 1, "--rules", "banker", "--json").json["difference"]["Ann"] == 2
    assert "nobody is the banker" in club("amend", 1, 1, sheet(DEAL.replace(" bank", "")), "--reason", "x", code=1).err
    assert "^ does nothing" in club("amend", 1, 1, sheet(DEAL.replace("JT7", "JT7^s")), "--reason", "x").err
    refused = club("reprice", 1, "all", "--rules", "fujian", "--reason", "x", code=1)
    assert "deal 2 cannot be played by those rules: Ann: these rules have no surrender" in refused.err
    club("reprice", 1, 1, "--rules", "fujian", "--reason", "x")
    assert club("audit", 1, 1, "--json").json["water"] != WATER
    club("reprice", 1, 1, "--rules", sheet('based_on = "banker"\nhorse.card = "Ah"', "r.toml"), "--reason", "x")
    assert club("audit", 1, 1, "--json").json["water"] == WATER


@pytest.mark.parametrize("kind", ["sheet", "json"])
def test_an_export_comes_back_whole(club, sheet, night, kind):
    club("--db", "other.db", "import", sheet(club("export", 1, "--format", kind).data, f"out.{kind}"))
    assert club("--db", "other.db", "audit", 1, 1, "--json").json["water"] == WATER


def test_the_other_exports_show_the_marks(club, night):
    assert "surrender bet 2" in club("export", 1, "--format", "csv").out
    page = club("export", 1, "--format", "html").out
    assert [text for text in ("<b>banker</b>", "<b>horse</b>", "<b>bet 2</b>", ">surrender<") if text not in page] == []


def test_advice_says_what_it_leaves_out(club, night):
    said = "leaves out these rules in force: the horse, the banker and bets, surrender."
    assert said in club("audit", 1, 1, "--best").out
    assert club("advise", "AK788442AQJ93", "--rules", "sam-kong", "--json").json["leaves_out"] == ["rows.suit_order"]
    assert "suits that break ties" in club("advise", "AK788442AQJ93", "--rules", "sam-kong").out
    assert "leaves out" not in club("advise", "AK788442AQJ93", "--rules", "open-face").out


def test_a_sheet_warns_once_of_each_idle_mark(club, sheet):
    warnings = club("score", sheet(f"deal{DEAL}deal{DEAL}")).err.splitlines()
    assert len(warnings) == 4
    assert warnings[2].endswith("night.txt:4:1: warning: Cho: bank does nothing, since these rules have no banker")


def test_saved_rules_with_a_new_preset_s_name_still_win(club, sheet, night):
    exported = sheet(club("export", 1, "--format", "sheet").data, "out.txt")
    with pytest.raises(Refusal, match="is a preset"):
        save_rules(preset("fujian"), "banker", overwrite=False)
    rules_folder().mkdir(parents=True)
    (rules_folder() / "banker.toml").write_text('based_on = "fujian"')
    assert load_rules("Banker") == preset("fujian")
    assert load_rules(name_of(preset("banker"))) == preset("banker")
    assert club("score", exported, "--json").json["deals"][0]["water"] == WATER
    listed = [line.split()[0] for line in club("rules").out.splitlines()]
    assert {"preset:banker", "banker", "capsa"} <= set(listed)
    assert save_rules(preset("zhejiang"), "banker", overwrite=True) == load_rules("banker")


def test_a_preset_answers_to_the_name_that_players_know():
    assert [load_rules(KNOWN_AS[name]).name for name in PRESETS] == list(PRESETS)


def test_a_released_ledger_keeps_its_seals_and_takes_such_a_night(club, sheet):
    shutil.copy(DATA / "v1" / "ledger.db", "club.db")
    before = {session["seal"] for session in club("sessions", "--json").json["sessions"]}
    club("import", sheet(NIGHT.replace("2026-03-06", "2026-09-04")), "--new")
    assert before < {session["seal"] for session in club("sessions", "--json").json["sessions"]}
    club("verify")


def test_reprice_says_when_the_horse_goes(club, sheet, night):
    assert "horse," not in club("reprice", 1, "all", "--stake", "5", "--reason", "x").out
    told = club("reprice", 1, 1, "--rules", "sam-kong", "--reason", "x", "--dry-run").out
    assert "the horse, ♥A, goes from deal 1" in told and "to come" not in told
    told = club("reprice", 1, "all", "--rules", sheet("surrender.pays = 3", "r.toml"), "--reason", "x").out
    assert "the horse, ♥A, goes from deals 1-2" in told and "the horse, ♥A, goes from the deals to come" in told
