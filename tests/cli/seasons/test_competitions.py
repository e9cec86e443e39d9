"""Competitions from the shell: what counts in one, how it ranks, and how its name travels."""

from io import BytesIO

import openpyxl
import pytest

from tests.dealing import FOUR, KILL, lines


def night(day, waters, names=FOUR, more=""):
    return f"title: Night\ndate: 2026-03-{day:02}\n{more}deal\n{lines(waters, names)}"


@pytest.fixture
def cup(club, sheet):
    """A money game, and on its evening and the next week's, a cup."""
    for text in (
        night(6, ["+1", "-1", "0", "0"], more="stake: 5 THB\n"),
        night(6, ["+90", "-20", "-30", "-40"], more="competition: Spring cup\n"),
        night(6, ["-9", "+5", "+2", "+2"], more="competition: spring CUP\n"),
        night(13, ["-7", "+7"], ["Ben", "Eve"], more="competition: Spring cup\n"),
    ):
        club("import", sheet(text), "--new")


def ranked(club, *options, keys=("place", "player")):
    return [tuple(map(row.get, keys)) for row in club("standings", "--json", *options).json["standings"]]


def competitions(club, *options):
    return [session["competition"] for session in club(*options, "sessions", "--json").json["sessions"]]


def test_a_competition_counts_apart_and_an_evening_is_one_night(club, cup):
    keys = "player", "water", "nights", "trend"
    assert ranked(club, keys=keys)[0] == ("Ann", 1, 1, [0, 1])
    assert "Counted apart: Spring cup." in club("standings").out
    in_cup = ranked(club, "--competition", "SPRING cup", keys=keys)
    assert ("Ann", 81, 1, [0, 81]) in in_cup and ("Ben", -22, 2, [0, -15, -22]) in in_cup
    assert ranked(club, "--competition", "all", keys=keys)[0] == ("Ann", 82, 1, [0, 82])
    assert "give one of Spring cup, none, all" in club("standings", "--competition", "Sprung", code=1).err


def test_each_way_to_rank_and_keeping_one(club, cup):
    cup = "--competition", "Spring cup"
    assert [name for _, name in ranked(club, *cup, "--rank-by", "deal")] == ["Ann", "Eve", "Ben", "Cho", "Dao"]
    by_points = [(1, "Ben", 8), (2, "Ann", 4), (3, "Eve", 4), (4, "Cho", 2.5), (5, "Dao", 1.5)]
    assert ranked(club, *cup, "--points", "4,2,1,0", "--keep", keys=("place", "player", "points")) == by_points
    assert ranked(club, *cup, "--least-nights", 2)[:2] == [(1, "Ben"), (None, "Ann")]
    assert (ranked(club, *cup)[:2], ranked(club)[0]) == ([(1, "Ben"), (2, "Ann")], (1, "Ann"))
    for bad in (["--points", "1,2"], ["--points", "x"], ["--least-nights", "-1"]):
        club("standings", *cup, *bad, "--keep", code=1)
    club("--db", "other.db", "import", "club.db")
    assert club("--db", "other.db", "standings", *cup).out == club("standings", *cup).out
    club("verify")


def test_the_summary_and_the_workbook_take_a_competition(club, cup):
    club("standings", "--competition", "Spring cup", "--rank-by", "points", "--keep")
    summary = club("export", "1,2,3", "--competition", "Spring cup").out
    assert summary.startswith("Spring cup\n") and "1. Ann +81" in summary and "1. Ben 5\n" in summary
    assert "Eve" in club("export", "all", "--competition", "Spring cup").out
    assert "none of those sessions" in club("export", 1, "--competition", "Spring cup", code=1).err
    book = openpyxl.load_workbook(BytesIO(club("export", "all", "-f", "xlsx", "--competition", "Spring cup").data))
    assert [cell.value for cell in book["Season"][2]][:7] == [1, "Ben", 2, 3, -22, -7.33, 7]
    assert [row[1] for row in book["Nights"].values] == ["session", 2, 3, 4, None]


@pytest.mark.parametrize("form", ["sheet", "json", "ledger"])
def test_the_name_survives_export_and_import(club, sheet, form):
    def carry():
        file = "club.db" if form == "ledger" else sheet(club("export", 1, "-f", form).data, f"night.{form}")
        club("--db", "other.db", "import", file)
        return competitions(club, "--db", "other.db")

    club("import", sheet(night(6, KILL)))
    assert carry() == [None]
    assert "counts in #1: ถ้วย [/" in club("retitle", 1, "--competition", " #1: ถ้วย [/", "--reason", "a cup").out
    assert carry() == carry() == ["#1: ถ้วย [/"]
    club("--db", "other.db", "verify")


def test_retitle_keeps_it_or_takes_it_away(club, sheet):
    club("import", sheet(night(6, KILL, more="competition: Cup\n")))
    club("retitle", 1, "--title", "Final", "--reason", "x")
    assert competitions(club) == ["Cup"]
    for refused in ("Cup", "all", "+5", "x" * 41):
        club("retitle", 1, "--competition", refused, "--reason", "x", code=1)
    edited = club("export", 1, "-f", "json").out.replace('"competition": "Cup"', '"competition": "Other"')
    assert '"competition" is not' in club("import", sheet(edited, "edited.json"), code=1).err
    club("retitle", 1, "--competition", "none", "--reason", "x")
    assert competitions(club) == [None]


def test_older_sheets_read_as_before(club, sheet):
    assert list(club("score", sheet("date: 2026-03-06\nCompetition: +5\nBen: -5"), "--json").json["totals"]) == [
        "Competition",
        "Ben",
    ]
    assert "taken for a title" in club("import", sheet("Competition: Cup\ndate: 2026-03-06\nAnn: +5\nBen: -5")).err
    (session,) = club("sessions", "--json").json["sessions"]
    assert (session["title"], session["competition"]) == ("Competition: Cup", None)


def test_the_draw(club, cup):
    assert club("draw", "Ann, Ben", "Cho", "Dao", "--rounds", 2, "--json").json == {"rounds": [[list(FOUR)]] * 2}
    swiss = "draw", "dao,cho,ben,ann,eve,fay", "--seats", 2, "--by-standings"
    assert club(*swiss, "--json").json["rounds"] == [[["Ann", "Cho"], ["Dao", "Ben"], ["Eve", "fay"]]]
    shown = club(*swiss, "--competition", "Spring cup").out
    assert "Round 4" in shown and "1 meeting is a repeat" in shown
    for bad in (["Ann"], ["Ann", "ann"], ["Gus", "Hoa", "--by-standings"]):
        club("draw", *bad, code=1)
