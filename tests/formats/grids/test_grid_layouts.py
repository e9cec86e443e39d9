"""Grids and lists that were once misread or refused, and a property over many layouts. Every file is made up."""

import random
from collections import Counter
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest
import time_machine

from club.domain.money.amounts import Stake
from club.domain.money.tally import WATER, in_unit
from club.domain.sessions.entries import score_deal
from club.formats.grids.options import GridOptions
from club.formats.reading import read_file
from club.formats.sheets.reader import Options
from club.ledger.sessions import sessions
from engine import Refusal
from tests.dealing import DATA
from tests.depth import depth
from tests.formats.grids.test_grids import days, turned
from tests.money import night, owed
from tests.web.serving import start_night

INPUTS = DATA / "inputs"
TWO = "Deal,Ann,Ben,Cho\n1,5,-3,-2\n2,-1,4,-3\n"
LIST = "Date,Player,Won\n2026-03-06,Ann,5\n2026-03-06,Ben,-5\n"


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("grid-second-header", [], {"Ann": 20, "Ben": -5, "Cho": -4, "Eve": -11}),
        ("grid-money-under-total", ["--stake", "5 THB"], {"Ann": 10, "Ben": -4, "Cho": -6}),
        ("grid-total-headed-by-year", [], {"Ann": 10, "Ben": -4, "Cho": -6}),
        ("grid-running-totals", ["--running"], {"Ann": 9, "Ben": -1, "Cho": -8}),
    ],
)
def test_water(club, name, options, expected):
    assert club("score", INPUTS / f"{name}.csv", *options, "--json").json["totals"] == expected


@pytest.mark.parametrize(
    ("name", "options", "nights", "expected"),
    [
        ("list-row-a-result", ["--money", "THB"], 2, {"Ann": 1000, "Ben": -10000, "Cho": 9000}),
        ("list-in-italian", ["--money", "EUR"], 1, {"Ann": 1500, "Ben": -1500}),
        (
            "grid-one-row-off",
            ["--money", "HKD", "--rest-to", "kitty"],
            3,
            {"Ann": -4800, "Ben": 9600, "Cho": -2200, "kitty": -2600},
        ),
        ("grid-tenths", ["--stake", "50 JPY"], 1, {"Aki": 275, "Bun": 1225, "Chie": -770, "Dai": -730}),
    ],
)
def test_money(club, name, options, nights, expected):
    club("import", INPUTS / f"{name}.csv", *options, "--owing")
    assert "nothing added" in club("import", INPUTS / f"{name}.csv", *options, "--owing").out
    assert ({name: amount for (name, _), amount in owed(club).items()}, len(days(club))) == (expected, nights)


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("grid-money-under-total", "6:1: row 6 (Baht) is no total"),
        ("grid-running-totals", "pass --running if they are, or --each"),
        ("grid-one-row-off", "sums to +26, and must sum to 0; --rest-to NAME"),
        ("grid-tenths", "--stake if it is points"),
    ],
)
def test_refusals(club, name, told):
    assert told in club("score", INPUTS / f"{name}.csv", code=1).err


@pytest.mark.parametrize(
    ("text", "options", "told"),
    [
        ("Date,Name,Water,Baht\n2026-03-06,Ann,2,10\n2026-03-06,Ben,-2,-10\n", [], "--column and one of Water, Baht"),
        ("Date,Name,In,Out\n2026-03-06,Ann,2,3\n2026-03-06,Ben,2,1\n", [], "no column of this list sums to 0"),
        ("Date,Name,Won\n2026-03-06,Ann,2\n,Ben,-2\n,Ann,2\n,Ben,-2\n", [], "4:2: Ann has two results"),
        ("Date,Name,Won\n2026-03-06,Ann,9\n2026-03-06,Ben,-8\n", [], "row 2 (2026-03-06) sums to +1"),
        (TWO + "Total,4,1,-5\nBaht,Ann,Ben,Cho\n,20,5,-25\n", [], "a new header or a remark"),
        (TWO + "Deal,Ann,Ben,Cho\n1,25,-15,-10\n2,-5,20,-15\n", [], "5:1: this block is in proportion"),
        (turned(TWO.replace("Deal", "Player")) + "Player,Baht\nAnn,20\nBen,5\nCho,-25\n", [], "(Baht) is no total"),
        (TWO + ",,,Dee\n3,2,-7,5\n", [], "row 4 is no total"),
        (TWO + ",+3w,-3w,\n", [], "row 4 is no total"),
        ("Deal,Ann,Ben,Cho\n1,5,-3,-2\n2,8,-4,-4\n3,10,-7,-3\nCheck,ok,ok,ok\n", [], "running totals"),
        ("Ann,Ben\n5,-5\n-2,2\n7,-7\n10,-10\n-5,5\n", [], "row 5 may be the totals"),
        (LIST + "2026-03-13,Cho,3\n2026-03-13,Dee,-3\n,Ann,5\n,Ben,-5\n", [], "6:1: this row has no date"),
        (LIST + "Total,Ann,99\nTotal,Ben,-99\n", [], "Ann's total is 99"),
        (LIST + "2026-03-06,Cho,won 3\n2026-03-06,Dee,lost 3\n", [], "'won 3' is not a number"),
        ("Ann,Ben,Cho\n8,-8,0\n-3,0,3\nTotals\nAnn,Ben,Cho\n5,-8,3\n", [], "this block is in proportion"),
        (TWO + "Total,4,1,-5\nTo pay\n,Ann,Ben,Cho\n,20,5,-25\n", [], "row 7 is no total"),
        ("Date,Ann,Ben,Cho\n2026-03-06,8,-8,0\n2026-03-06,40,-40,0\n", [], "may be the totals"),
        ("Deal,Ann,Ben,Ann total,Ben total\n1,5,-5,5,-5\n", [], "'Ann total' may be more figures"),
        ("Date,Ann,Ben\n2026-03-06,8,-8\n2026-03-13,-3,3\n2026-03-06,8,-8\n", [], "repeats an earlier line"),
        (LIST + ",Total,7\n", [], "the total here is 7"),
        ("Deal,Ann,Ben\n1,9,-1\n", ["--rest-to", "kitty"], "sums to +8"),
        ("Deal,Ann,Ben\n1,1,-1\nlate,start,\n2,3,-3\n", [], "a new header or a remark"),
        ("Deal,Ann,Ben,Cho\n1,6,-4,-2\n2,-9,1,8\n3,-15,-15,30\n", [], "row 4 (3) may be the totals"),
        ("Deal,Ann,Ben\n1,1,-1\n2,-4,4\nTotal,-3,3\n3,7,-7\n", [], "follows a total"),
        ("Date,Ann,Ben\n2026-03-06,1,-1\n2026-03-06,2,-2\n2026-03-13,5,-5\n", ["--running"], "may start again"),
        ("Deal,Ann,Ben\n1,1.234,-1.234\n", ["--stake", "50 JPY", "--decimal", "point"], "finer than 1 JPY"),
    ],
)
def test_what_cannot_be_placed_is_refused_by_its_cell(club, sheet, text, options, told):
    assert told in club("score", sheet(text, "a.csv"), *options, code=1).err


@pytest.mark.parametrize("order", [1, -1])
def test_a_night_is_known_by_its_date_and_players(club, sheet, order):
    first, second = [INPUTS / "same-night.txt", INPUTS / "same-night-one-off.csv"][::order]
    club("import", first)
    told = club("import", second, code=1).err
    assert "session 1, of 2026-03-06" in told and "Ben has" in told and "Ann has" not in told
    same = sheet(
        "Date,Ann,Ben,Cho,Dao\n2026-03-06,6,-6,3,-3\n" if order > 0 else night(6, Ann=6, Ben=-5, Cho=2, Dao=-3)
    )
    assert "nothing added" in club("import", same).out
    club("import", sheet("Date,Eve,Fay,Dao\n2026-03-06,6,-4,-2\n"))
    club("import", second, "--new")
    assert "nothing added" in club("import", second).out and len(days(club)) == 3


def test_a_table_that_opened_before_dawn_is_of_the_evening_before(club, sheet, ledger):
    with time_machine.travel(datetime(2026, 3, 7, 0, 30).timestamp()):
        table = start_night(ledger, ["Ann", "Ben"])
        sessions.book(ledger, table, score_deal({"Ann": "+6", "Ben": "-6"}, table.head.terms))
    for day in (6, 7):
        assert "nothing added" in club("import", sheet(f"Date,Ann,Ben\n2026-03-0{day},6,-6\n")).out
    assert "other totals" in club("import", sheet("Old\nDate,Ann,Ben\n2026-03-06,5,-5\n"), code=1).err
    assert "added as session 2" in club("import", sheet("Old\nDate,Ann,Ben\n2026-03-07,5,-5\n")).out


NAMES = ["Ann", "Ben", "Cho", "Dao", "Eve", "แอน", "小华"]
LABELS = {
    "Deal": str,
    "": lambda n: f"Week {n}",
    "Round": lambda n: f"R{n}",
    "Date": lambda n: str(date(2026, 1, 2) + timedelta(weeks=n)),
    "#": lambda n: "",
}
TOTALS = ["Total", "Subtotal", "รวม", "Yhteensä", "2026", "So far", ""]


def written_down(rng):
    """Some play as a club might keep it, whether it needs --running, and its true totals."""
    corner, truth, rows, number = rng.choice(list(LABELS)), Counter(), [], 0
    is_running, is_list = rng.random() < 0.15, rng.random() < 0.15 and corner == "Date"
    for _ in range(1 if is_running else rng.choice([1, 1, 2])):
        names, block = rng.sample(NAMES, rng.randint(3, 5)), Counter()
        rows.append([corner, *names])
        for left in reversed(range(rng.randint(2, 8))):
            water = [rng.randint(-30, 30) for _ in names[1:]]
            line = dict(zip(names, [-sum(water), *water], strict=True))
            truth.update(line), block.update(line)
            rows.append([LABELS[corner](number := number + 1), *(block if is_running else line).values()])
            if not is_list and rng.random() < (0.1 if left else 0.6):
                extra = [[rng.choice(TOTALS), *block.values()]] * (rng.random() < 0.8)
                extra += [[rng.choice(["Baht", "Owes", ""]), *(5 * n for n in block.values())]] * (rng.random() < 0.4)
                rows += extra + [["kept by Ann"]] * (rng.random() < 0.3)
    if is_list:
        results = []
        for row in rows:
            names = row[1:] if row[0] == "Date" else names
            results += [[name, row[0], 50, 50 + n, n] for name, n in zip(names, row[1:]) if row[0] != "Date"]  # noqa: B905
        rows = [["Who", "When", "In", "Out", "Result"], *results]
    width = max(map(len, rows))
    text = "".join(",".join(map(str, row + [""] * (width - len(row)))) + "\n" for row in rows)
    text = turned(text) if not is_list and corner != "#" and rng.random() < 0.4 else text
    return rng.choice(["", "Our club\n"]) + text, is_running, {name: n for name, n in truth.items() if n}


def test_any_layout_gives_the_true_totals_or_a_refusal():
    read, tries = 0, depth(200, 600)
    for rng in map(random.Random, range(tries)):
        text, is_running, truth = written_down(rng)
        Path("a.csv").write_text(text, "utf-8")
        stake = rng.choice([None, Stake(500, "THB")])
        given = GridOptions(stake, bool(stake), running=is_running, each=not is_running and rng.random() < 0.5)
        try:
            found = read_file(Path("a.csv"), Options(date(2026, 12, 31)), given)
        except Refusal:
            continue
        assert {name: n for name, n in in_unit(found.tally, WATER).items() if n} == truth, text
        read += 1
    assert read > tries / 2


def test_a_broken_formula_is_refused_by_its_cell(club):
    assert "B3" in club("import", INPUTS / "grid-broken-formula.xlsx", code=1).err


def test_a_byte_order_mark_wins_over_the_encoding_given(club, sheet):
    file = sheet("Deal,แอน,Ben\n1,1,-1\n".encode("utf-8-sig"), "a.csv")
    assert club("score", file, "--encoding", "cp874", "--json").json["totals"] == {"แอน": 1, "Ben": -1}


def test_a_forgotten_flush_is_refused_until_it_is_confirmed(club):
    file = INPUTS / "forgotten-flush.txt"
    assert "forgotten-flush.txt:5:" in club("import", file, code=1).err and days(club) == []
    club("import", file, "--as-laid")
    club("export", 1, "-o", "again.sheet.txt")
    club("--db", "other.db", "import", "again.sheet.txt")


def test_other_deals_with_equal_totals_are_asked_about_and_added_once(club, sheet):
    def night(*won):
        deals = "".join(f"deal\nAnn: +{water}\nBen: -{water}\n" for water in won)
        return sheet(f"title: From {won[0]}\ndate: 2026-03-06\n{deals}")

    club("import", night(1, 5))
    assert "has these same figures" in club("import", night(2, 4), code=1).err
    for again in (night(2, 4), night(2, 4)):
        club("import", again, "--new")
    club("import", night(6), "--new")  # only the totals of one of them
    assert days(club) == ["2026-03-06"] * 2


def test_a_night_that_came_without_a_date_does_not_come_again_with_one(club, sheet):
    club("import", sheet("Ann: +6\nBen: -6\n"))
    chat = sheet("13/03/2026, 21:02 - Ann: +6\n13/03/2026, 21:03 - Ben: -6\n")
    assert "has these same figures" in club("import", chat, code=1).err


@pytest.mark.parametrize(
    ("text", "options", "anns"),
    [
        ("Date,Ann,Ben,Cho\n2026-03-06,5,-3,-2\n2026-03-13,0,0,0\n2026-03-20,3,-1,-2\n", ["--running"], 3),
        ("Date,Ann,Ben\n2026-03-06,5,-5\n2026-03-06,7,-7\n2026-03-13,0,0\n2026-03-13,1,-1\n", ["--running"], 8),
        ("Deal,Ann,Ben\n①,5,-5\n②,-3,3\n", [], 2),
        ("Player,Team,1,2\nAnn,Red,5,-3\nBen,Blue,-5,3\n", [], 2),
        ("Date,Name,Won,Note\n2026-03-06,Ann,5,total luck\n2026-03-06,Ben,-5,total mess\n,Total,0,\n", [], 5),
        (LIST + "Total,Ann,5\nTotal,Ben,-5\n", [], 5),
    ],
)
def test_odd_layouts(club, sheet, text, options, anns):
    assert club("score", sheet(text, "a.csv"), *options, "--json").json["totals"]["Ann"] == anns


def test_a_corrected_grid_without_a_date_and_a_misspelt_name_are_not_added_again(club, sheet):
    club("import", sheet(TWO, "a.csv"), sheet(LIST, "b.csv"))
    for text in (TWO.replace("5,-3", "6,-4"), LIST.replace("Ben", "Benn")):
        assert "other totals" in club("import", sheet(text, "c.csv"), code=1).err


def test_a_date_on_a_row_by_itself_gives_the_night(club, sheet):
    club("import", sheet(f"6 March 2026\n{TWO}13 March 2026\n{TWO.replace('5,-3', '9,-7')}", "a.csv"))
    assert days(club) == ["2026-03-06", "2026-03-13"]


@pytest.mark.parametrize("options", [[], ["--money", "THB", "--owing"]])
def test_a_grid_that_was_given_a_date_is_known_without_it(club, sheet, options):
    club("import", sheet(TWO, "a.csv"), "--date", "2026-03-06", *options)
    assert "nothing added" in club("import", "a.csv", *options).out
    assert options or "nothing added" in club("import", "a.csv", "--stake", "5 THB", "--owing").out
