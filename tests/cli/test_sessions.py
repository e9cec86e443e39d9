import re
import subprocess
import sys
import zipfile

import pytest

from club.domain.sessions.entries import Terms
from club.ledger.sessions import sessions
from engine import preset
from tests.dealing import FOUR, FRIDAY, KILL, PLAIN, ROOT, SAMPLES, SWEEP, lines

HEADER = "title: Friday\ndate: 2026-03-06\nstake: 5 THB\n"
NIGHT = f"{HEADER}deal\n{lines(KILL)}deal\n{lines(SWEEP)}"


def totals(club, session=1):
    return list(club("export", session, "--format", "json").json["totals"].values())


def deal_counts(club):
    return [session["deals"] for session in club("sessions", "--json").json["sessions"]]


def owed(club):
    return {row["player"]: row["amount"] for row in club("balances", "--json").json["balances"]}


def test_the_same_night_is_never_counted_twice(club, sheet):
    club("import", sheet(NIGHT), sheet(NIGHT.lower().replace("\n", "\r\n"), "again.txt"))
    club("import", sheet(NIGHT), "--new")
    club("import", sheet(f"{HEADER}deal\n{lines(KILL)}"))
    club("void", 1, 1, "--reason", "misdeal")
    club("players", "rename", "Ann", "Anna")
    club("retitle", 1, "--title", "Saturday", "--reason", "slip")
    assert "nothing added" in club("import", sheet(NIGHT)).out
    assert deal_counts(club) == [2]


def test_a_longer_file_adds_what_is_new_and_a_different_one_is_refused(club, sheet):
    club("import", sheet(NIGHT))
    club("import", sheet(f"{NIGHT}note: late\nadjust: Ann +1, Ben -1\ndeal\n{lines(PLAIN)}"))
    assert (deal_counts(club), totals(club)) == ([3], [143, -51, -46, -46])
    other = sheet(NIGHT.replace(KILL[0], "foul"))
    assert "deal 1: Ann has foul in the file and K77 / KQJT9 / 66633 in the ledger" in club("import", other, code=1).err
    assert "the terms differ" in club("import", sheet(NIGHT.replace("5 THB", "6 THB"), "six.txt"), code=1).err
    club("import", other, "--new")
    club("import", other, "--new")
    assert deal_counts(club) == [3, 2]


def test_another_date_or_no_date_is_another_night(club, sheet):
    for text in (NIGHT, NIGHT.replace("03-06", "03-13"), lines(KILL), lines(SWEEP), lines(KILL)):
        club("import", sheet(text))
    assert deal_counts(club) == [2, 2, 1, 1]


def test_a_later_json_export_continues_the_chain(club, sheet):
    club("import", sheet(NIGHT))
    club("export", 1, "-o", "early.json")
    club("amend", 1, 1, sheet(lines(PLAIN)), "--reason", "typo")
    club("players", "rename", "Dao", "Dee")
    club("export", 1, "-o", "late.json")
    club("--db", "b.db", "import", "early.json", "late.json", "early.json")
    assert club("--db", "b.db", "sessions", "--json").json == club("sessions", "--json").json
    club("--db", "b.db", "verify")


def test_each_file_is_whole_or_not_at_all(club, sheet):
    club("import", sheet(NIGHT + "deal\nEve: foul", "bad.txt"), FRIDAY, code=1)
    assert deal_counts(club) == [16]
    assert "Eve" not in club("players").out


def test_an_audit_explains_and_tries_other_rules_without_booking(club, sheet):
    club("import", sheet(f"{NIGHT}deal\nAnn: AA9 QQ976 KKK42\nBen: 432 8877A JJ553"))
    audit = club("audit", 1, 1, "--json").json
    assert sum(t["water"] for t in audit["transfers"] if t["to"] == "Ann") == audit["water"]["Ann"] == 135
    assert "kill: (3 + 12) × 3" in club("audit", 1, 1).out
    assert "the front beats the middle (both pair; aces beat queens)" in club("audit", "last", 3).out
    assert club("audit", 1, 1, "--rules", "fujian", "--json").json["difference"]["Ann"] == 36 - 135
    assert club("audit", 1, 1, "--hands", sheet(lines(SWEEP), "h.txt"), "--json").json["water"]["Ann"] == 6
    assert club("audit", 1, 1, "--json").json == audit
    assert "has deals 1 to 3" in club("audit", 1, 4, code=1).err


def test_best_play_mends_a_foul_and_the_review_names_it(club, sheet):
    club("import", sheet("Ann: AA9 QQ976 KKK42\nBen: 432 8877A JJ553"))
    play = club("audit", 1, 1, "--best", "--json").json["best_play"][0]
    assert (play["paid"], play["would_pay"], play["expected_water_lost"] > 15) == (-15, 1, True)
    review = club("export", 1, "--review").out
    assert "Deal 1: Ann laid AA9 / QQ976 / KKK42" in review
    assert "flushes cannot be judged" in review


def test_corrections_keep_their_deal_s_terms_and_their_history(club, sheet):
    club("import", sheet(f"{NIGHT}rules: fujian\nstake: 100 THB\ndeal\n{lines(PLAIN)}"))
    before, hands = totals(club), sheet(lines(KILL), "hands.txt")
    assert "+129  +645 THB" in club("amend", 1, 2, hands, "--reason", "typo", "--dry-run").out
    club("void", 1, 2, "--reason", " ", code=1)
    club("void", 1, 2, code=2)
    assert totals(club) == before
    club("void", 1, 2, "--reason", "misdeal")
    club("unvoid", 1, 2, "--reason", "no misdeal")
    club("void", 1, 2, "--reason", "misdeal after all")
    club("amend", 1, 2, hands, "--reason", "typo")
    history = club("audit", 1, 2, "--json").json["history"]
    assert [step["after"] and step["after"]["water"]["Ann"] for step in history] == [6, None, 6, None, 135]
    assert (history[1]["reason"], history[1]["by"], history[1]["before"]["water"]["Ann"]) == ("misdeal", "Ann", 6)
    assert owed(club)["Ann"] == 270 * 500 + 10_000
    assert "did you mean Ann?" in club("adjust", 1, "Anne +5, Ben -5", "--reason", "fine", code=1).err


def test_a_night_on_the_wrong_terms_can_be_put_right(club, sheet):
    club("import", sheet(f"{NIGHT}adjust: Ann +1, Ben -1"))
    for stake, amount in (("10 THB", 1000), ("1 USD", 100)):
        club("reprice", 1, "all", "--stake", stake, "--reason", "last week's")
        assert (owed(club)["Ann"], len(club("balances", "--json").json["balances"])) == (142 * amount, 4)
    club("reprice", 1, "1", "--rules", "fujian", "--reason", "wrong preset")
    assert totals(club)[0] == 36 + 6 + 1
    club("adjust", 1, "Cho +2, Dao -2", "--reason", "fine")
    club("void", 1, "all", "--reason", "practice")
    assert (owed(club), club("standings", "--json").json) == ({}, {"standings": []})
    club("verify")


def test_deals_are_found_by_player_and_event(club):
    club("import", FRIDAY, SAMPLES[1])
    club("dispute", 1, 3, "flush?")

    def found(session, *args):
        return [deal["number"] for deal in club("find", session, *args, "--json").json["deals"]]

    assert [found(1, "--event", event) for event in ("kill", "foul", "special", "corrected", "disputed")] == [
        [14],
        [4],
        [9],
        [6],
        [3],
    ]
    assert (found(2, "--event", "unverified"), found(2, "--player", "มะลิ")) == ([8], list(range(4, 11)))
    assert found(1, "--event", "kill", "--player", "Ben") == []
    club("resolve", 1, 3, "no")
    assert found(1, "--event", "disputed") == []


def test_advice_says_that_it_is_an_estimate(club):
    ran = club("advise", *["QcQh8s", "TdTh5d5h8c", "AcAdAh2h2s"])
    assert "less than playing it plain" in ran.out
    assert "an estimate" in ran.out
    best = club("advise", "AK788442AQJ93", "--players", 2, "--json").json["arrangements"][0]
    assert sorted(re.sub("[ /]", "", best["hand"])) == sorted("AK788442AQJ93")
    assert "add 1" in club("advise", "AK788442AQJ9", code=1).err


@pytest.mark.parametrize("args", [["score", FRIDAY], ["rules"], ["--help"]], ids=lambda args: args[0])
def test_light_commands_load_no_heavy_library_and_touch_no_ledger(args, tmp_path):
    ran = subprocess.run([sys.executable, "-X", "importtime", "-m", "club", *args], capture_output=True, check=True)
    loaded = set(re.findall(r"\| +(\w+)", ran.stderr.decode()))
    assert "typer" in loaded
    assert not loaded & {"textual", "sqlmodel", "sqlalchemy", "numpy"}
    assert ("charset_normalizer" in loaded) == (FRIDAY in args)  # only a file needs it
    assert b"club_form" not in ran.stderr or FRIDAY in args
    assert list(tmp_path.iterdir()) == []


def test_the_app_starts_without_loading_the_other_commands():
    ran = subprocess.run([sys.executable, "-X", "importtime", "-m", "club"], capture_output=True, text=True)
    assert "needs a terminal" in ran.stderr
    assert set(re.findall(r"club\.cli\.commands\.(\w+)", ran.stderr)) == {"play", "phones"}


def test_standard_input_and_a_windows_pipe(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, "-m", "club", "score", "-"]
    assert (
        "王小明" in subprocess.run(command, input="王小明: +1\nAnn: -1".encode(), capture_output=True).stdout.decode()
    )


def test_shell_completion_offers_commands_and_rules(club, monkeypatch):
    monkeypatch.setenv("_CLUB_COMPLETE", "complete_bash")
    for words, at, offered in (("club bal", "1", "balances"), ("club score --rules fu", "3", "fujian")):
        monkeypatch.setenv("COMP_WORDS", words)
        monkeypatch.setenv("COMP_CWORD", at)
        assert club().out.split() == [offered]


def test_a_fault_is_a_plain_message_with_its_details_in_the_log(tmp_path):
    script = "import sys, club.cli; sys.stdin = object(); club.cli.main()"  # broken as club cannot expect
    ran = subprocess.run([sys.executable, "-c", script, "score", "-"], capture_output=True, text=True)
    log = tmp_path / "home" / "club.log"
    assert (ran.returncode, "Traceback" in ran.stderr) == (1, False)
    assert ran.stderr.endswith(f"an unexpected fault; booked deals are safe. The details are in {log}.\n")
    assert "AttributeError" in log.read_text("utf-8")


def test_the_wheel_holds_all_that_the_demo_and_the_exports_need(tmp_path):
    subprocess.run([sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    script = (
        "import club.cli.commands.play as p; print(p.__file__); p.demo_ledger(p.Path('club.db')); p.club.cli.main()"
    )
    out = subprocess.run(
        [sys.executable, "-c", script, "export", "last", "-f", "html"], capture_output=True
    ).stdout.decode()
    assert out.startswith(str(tmp_path))
    assert "Friday at the shop" in out


def test_repricing_reaches_void_deals_and_each_adjustment_in_its_place(club, sheet):
    fine = "adjust: Ann {0}5, Ben {1}5\n".format
    club(
        "import",
        sheet(f"{HEADER}deal\nAnn: +1\nBen: -1\n{fine('+', '-')}deal void\n{fine('-', '+')}deal\nAnn: +10\nBen: -10"),
    )
    club("void", 1, 3, "--reason", "misdeal")
    club("reprice", 1, "1", "--stake", "10", "--reason", "raised")
    assert owed(club)["Ann"] == (1 + 5) * 1000 - 5 * 500
    club("reprice", 1, "2-3", "--stake", "20 USD", "--reason", "slip")
    club("reprice", 1, "2-3", "--stake", "20 THB", "--reason", "raised")
    club("unvoid", 1, 3, "--reason", "no misdeal")
    assert [row["balance"] for row in club("statement", "Ann", "--json").json["statement"]] == [6 * 1000 + 5 * 2000]
    club("export", 1, "-o", "copy.sheet.txt")
    assert club("score", "copy.sheet.txt", "--json").json["money"][0]["amount"] == 16_000
    assert "nothing added" in club("import", "copy.sheet.txt").out
    club("verify")


def test_an_undone_deal_is_not_brought_back_by_an_older_file_and_its_history_travels(club, sheet, ledger):
    club("import", file := sheet(NIGHT))
    club("dispute", 1, 2, "whose flush?")
    night = sessions.by_number(ledger, 1)
    sessions.undo(ledger, night, last := sessions.booked_deal(ledger, night, 2))
    assert "since corrected deal 2" in club("import", file).err
    assert "undone in the ledger only" in club("import", sheet(f"{NIGHT}deal\n{lines(PLAIN)}", "b.txt"), code=1).err
    club("export", 1, "-o", "early.json")
    sessions.book(ledger, sessions.by_number(ledger, 1), last.deal)
    club("resolve", 1, 2, "Ben's")
    club("export", 1, "-o", "late.json")
    for db, files in (("b.db", ["late.json"]), ("c.db", ["early.json", "late.json"])):
        club("--db", db, "import", *files)
        assert club("--db", db, "export", 1, "-f", "json").json == club("export", 1, "-f", "json").json


def test_histories_that_have_parted_are_joined_where_they_agree(club, sheet):
    club("import", sheet(NIGHT))
    club("void", 1, 2, "--reason", "misdeal")
    club("export", 1, "-o", "a.json")
    club("--db", "b.db", "import", "a.json")
    club("--db", "b.db", "note", 1, 1, "seen")
    club("unvoid", 1, 2, "--reason", "it stands")
    club("export", 1, "-o", "a.json", "--force")
    assert "deal 2 restored: it stands" in club("--db", "b.db", "import", "a.json").out
    assert "seen" in club("--db", "b.db", "audit", 1, 1).out


def test_without_a_deal_in_common_a_file_is_another_night(club, sheet, ledger):
    night = sessions.start(ledger, FOUR, "Friday", Terms(preset("classic"), None))
    club("import", sheet(NIGHT.replace("2026-03-06", str(night.head.day))), sheet(lines(KILL), "b.txt"))
    club("import", sheet("adjust: Ann +1, Ben -1"))
    assert deal_counts(club) == [0, 2, 1, 0]


def test_an_amendment_hints_at_a_new_name(club, sheet):
    club("import", sheet(NIGHT))
    hands = sheet(lines(KILL, ["Anne", *FOUR[1:]]))
    assert "did you mean Ann?" in club("amend", 1, 2, hands, "--reason", "typo", "--dry-run").err
