"""Old spreadsheets, however they were kept. Every one is made up."""

import io
import zipfile
from datetime import date

import openpyxl
import pytest

from tests.money import night, owed

DEALS = "Deal,Ann,Ben,Cho,Dao\n1,6,-6,3,-3\n2,-4,10,,-6\nTotal,2,4,3,-9\n"
TOTALS = {"Ann": 2, "Ben": 4, "Cho": 3, "Dao": -9}
CENTS = "Player,Total,11/20,11/22\nAnn,$5.00,800,-300\nBen,-$8.00,-800,\nCho,$3.00,,300\n"
DATES = "Date,Ann,Ben,Cho\n2026-03-06,8,-8,\n2026-03-13,-3,,3\n"
SPLITWISE = """\
Date,Description,Category,Cost,Currency,Ann,Ben,Cho

2026-03-06,Friday,Games,90.00,THB,90.00,-60.00,-30.00
2026-03-07,Ben paid Ann,Payment,60.00,THB,-60.00,60.00,0.00

2026-03-08,Total balance, , ,THB,30.00,0.00,-30.00
"""


def turned(text):
    return "".join(",".join(row) + "\n" for row in zip(*(row.split(",") for row in text.splitlines()), strict=True))


def workbook(**sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def days(club):
    return [listed["date"] for listed in club("sessions", "--json").json["sessions"]]


@pytest.mark.parametrize(
    "text",
    [
        DEALS,
        turned(DEALS),
        turned(DEALS.replace("Deal", "Player")),
        turned(DEALS.replace("Deal", "")),
        DEALS.replace(",", "\t"),
        "sep=;\r\n" + DEALS.replace(",", ";").replace("\n", "\r\n"),
        DEALS.encode("utf-16"),
        "Friday: the shop,,,,\nStake,5 THB,,,\n,,,,\n" + DEALS + "kept by Ann,,,,\n",
        "Friday\nStake,5\n" + turned(DEALS.replace("Deal", "")),
        DEALS.replace("Total", "Yhteensä"),
        DEALS.replace("Total", ""),
        DEALS.replace("10,,", "1.0E+01,–,").replace("-6", "(6)").replace("-4", "−4").replace(",3,", ",+3.0,"),
        "Ann,Ben,Cho,Dao\n6,-6,3,-3\n-4,10,,-6\n",
        "Ann,Ben,Round,Cho,Dao,Sum,Notes\n6,-6,1,3,-3,0,late\n-4,10,2,x,-6,0,\n,,3,,,0,\n",
        "Rank,Name,R1,R2,Total,Average\n2,Ann,6,-4,2,1\n1,Ben,-6,10,4,2\n3,Cho,3,,3,3\n4,Dao,-3,-6,-9,-4.5\n",
        ",Part 1,Part 2\nAnn,6,-4\nBen,-6,10\nCho,3,\nDao,-3,-6\n",
        "| Deal | Ann | Ben | Cho | Dao |\n|---|---|---|---|---|\n| 1 | 6 | -6 | 3 | -3 |\n| 2 | -4 | 10 | | -6 |\n",
    ],
)
@pytest.mark.parametrize("name", ["grid.csv", "pasted.txt"])
def test_a_grid_of_deals_reads_the_same_however_it_was_kept(club, sheet, text, name):
    found = club("score", sheet(text, name), "--json").json
    assert found["totals"] == TOTALS
    assert [(deal["unverified"], "Cho" in deal["water"]) for deal in found["deals"]] == [(True, True), (True, False)]


def test_a_sheet_is_still_a_sheet_under_any_name_or_title(club, sheet):
    text = "Friday, 6 March, 2026\nAt the shop, table 2\ndeal\nAnn: +1\nBen: -1\n"
    assert club("score", sheet(text, "night.csv"), "--json").json["totals"] == {"Ann": 1, "Ben": -1}


def test_a_grid_with_money_needs_a_word_and_comes_once(club, sheet):
    grid, terms = sheet(DEALS, "a.csv"), ["--stake", "5 THB", "--title", "Old", "--date", "2026-03-06"]
    assert "--settled if it has been paid, or --owing" in club("import", grid, *terms, code=1).err
    shown = club("import", grid, *terms, "--dry-run").out
    assert "a row for each deal" in shown and "One night, Old, on 2026-03-06" in shown and "-45 THB" in shown
    assert days(club) == []
    club("import", grid, *terms, "--owing")
    for again in (terms, terms[:2]):
        assert "nothing added" in club("import", sheet(turned(DEALS), "b.csv"), *again, "--owing").out
    assert "--new" in club("import", grid, *terms[:4], "--date", "2026-03-07", "--owing", code=1).err
    assert (days(club), owed(club)["Dao", "THB"]) == (["2026-03-06"], -4500)


def test_a_grid_that_came_without_a_stake_says_so_once(club, sheet):
    assert "water without money" in club("import", sheet(DATES, "old.csv")).err
    assert club("import", "old.csv").err == ""
    assert club("import", sheet(DEALS, "other.csv"), "--stake", "none").err == ""


def test_dollars_beside_cents_without_a_year_name_their_options(club, sheet):
    grid = sheet(CENTS, "a.csv")
    told = club("import", grid, code=1).err
    assert all(option in told for option in ("--year", "--cents", "--money")) and len(told.splitlines()) == 2
    options = ["--money", "USD", "--cents", "--year", 2025]
    club("import", grid, *options, "--owing")
    assert "nothing added" in club("import", grid, *options, "--owing").out
    assert owed(club) == {("Ann", "USD"): 500, ("Ben", "USD"): -800, ("Cho", "USD"): 300}
    assert (days(club), club("standings", "--json").json["standings"]) == (["2025-11-20", "2025-11-22"], [])
    assert "Ben pays Cho 3 USD\n\nBills:\nAnn: play +8," in club("export", 1).out
    assert "nothing added" in club("import", grid, *options, "--settled").out and owed(club)
    club("--db", "new.db", "import", grid, *options, "--settled")
    paid = club("--db", "new.db", "payments", "--json").json["payments"]
    assert sorted({payment["date"] for payment in paid}) == ["2025-11-20", "2025-11-22"]
    club("verify")


@pytest.mark.parametrize("money", [["--stake", "1 THB"], ["--money", "THB"]])
def test_a_grid_that_has_grown_adds_only_its_new_nights(club, sheet, money):
    club("import", sheet(DATES, "a.csv"), *money, "--settled")
    grown = sheet("A new title\n" + turned(DATES + "2026-03-20,,1,-1\n"), "b.csv")
    assert "added 1 night, as session 3; 2 were already" in club("import", grown, *money, "--owing").out
    assert owed(club) == {("Ben", "THB"): 100, ("Cho", "THB"): -100}
    changed = sheet(DATES.replace("-3,,3", "-4,,4") + "2026-03-02,1,-1,\n", "c.csv")
    assert "--new" in club("import", changed, *money, "--owing", code=1).err
    assert len(days(club)) == 3


def test_a_night_that_was_scored_here_too_is_not_counted_twice(club, sheet):
    club("import", sheet("title: Friday\n" + night(6, Ann=8, Ben=-8)))
    club("import", sheet(DATES, "a.csv"))
    money = sheet(DATES.replace("-3,,3", "-6,,6"), "a.csv")
    assert "session 2, of 2026-03-13" in club("import", money, "--money", "THB", "--owing", code=1).err
    assert (len(days(club)), owed(club)["Ann", "THB"]) == (2, 800)
    assert club("standings", "--json").json["standings"][0]["water"] == 5


@pytest.mark.parametrize(
    ("first", "second", "options", "expected"),
    [
        ("6/3/2026", "13/3/2026", [], "2026-03-06 2026-03-13"),
        ("3/6/2026", "3/13/2026", [], "2026-03-06 2026-03-13"),
        ("6/3/2026", "7/3/2026", ["--dates", "dmy"], "2026-03-06 2026-03-07"),
        ("6/3/2569", "7/3/2569", [], "2026-03-06 2026-03-07"),
        ("6-Mar-26", "13 March 2026", [], "2026-03-06 2026-03-13"),
        ("46087", "2026年3月13日", [], "2026-03-06 2026-03-13"),
        ("12/20", "1/3", ["--year", 2025], "2025-12-20 2026-01-03"),
        ("Nov 20", "11月22日", ["--year", 2025], "2025-11-20 2025-11-22"),
    ],
)
def test_dates(club, sheet, first, second, options, expected):
    grid = sheet(f",{first},{second}\nAnn,1,2\nBen,-1,-2\n", "a.csv")
    assert [night["date"] for night in club("score", grid, *options, "--json").json["nights"]] == expected.split()


@pytest.mark.parametrize(
    ("text", "options", "told"),
    [
        (DEALS.replace("6,-6,3", "6,-6,5"), [], "a.csv:2:1: row 2 (1) sums to +2, and must sum to 0"),
        (turned(DEALS.replace("10,,-6", "10,,-4")), [], "column 3 (2) sums to +2, and must sum to 0; if Cho played"),
        (DEALS.replace("2,4,3,-9", "2,5,3,-10"), [], "a.csv:4:3: Ben's total is 5, and the figures sum to +4"),
        (DEALS + "Owes,10,20,15,-45\n", [], "row 5 (Owes) is no total"),
        (DEALS.replace("Dao", "ann"), [], "ann is here twice"),
        (DEALS.replace("10", "1O"), [], "a.csv:3:3: '1O' is not a number"),
        ("Ann,Ben\n1,-1\n2,-2\n3,-3\n", [], "row 4 may be the totals"),
        ("1,6,-6\n2,3,-3\n", [], "where the players' names should be"),
        (",Ann,Ben\nCho,1,-1\nDao,-1,1\n", [], "--players columns or --players rows"),
        (DATES.replace("8,-8", "8.5,-8.5"), [], "pass --money"),
        (DATES.replace("8,-8", "€8,-€8"), ["--money", "THB"], "this is in EUR, and not THB"),
        (DATES.replace("8,-8", "8.000,-8.000"), ["--money", "THB"], "--decimal point or --decimal comma"),
        (DATES.replace("2026-03-06", "6/3/2026"), [], "--dates dmy for 2026-03-06, or --dates mdy for 2026-06-03"),
        (DATES.replace("03-13", "02-30"), [], "a.csv:3:1: '2026-02-30' is not a date"),
        (DATES, ["--date", "2026-01-01"], "leave out --date"),
        (night(6, Ann=1, Ben=-1), ["--stake", "5"], "this is no grid"),
        (SPLITWISE.replace("-30.00\n2", "-20.00\n2"), [], "row 3 (Friday) sums to +10 THB"),
        (SPLITWISE.replace("30.00,0.00,-30", "20.00,0.00,-20"), [], "Ann's total is +20 THB"),
    ],
)
def test_a_fault_names_its_place_and_cure(club, sheet, text, options, told):
    assert told in club("score", sheet(text, "a.csv"), *options, code=1).err


@pytest.mark.parametrize("text", [DATES.replace("-3,,3", "-3,,4"), SPLITWISE.replace("-60.00,60.00", "-60.00,61.00")])
def test_a_file_with_a_fault_brings_nothing_and_nobody(club, sheet, text):
    assert "must sum to 0" in club("import", sheet(text, "a.csv"), "--owing", code=1).err
    assert (club("players", "--json").json["players"], days(club), owed(club)) == ([], [], {})


def test_marks_of_thousands_and_decimals(club, sheet):
    def anns(text, *options):
        return club("score", sheet(f"Date;Ann;Ben\n2026-03-06;{text};-{text}\n"), *options, "--json").json["money"][0]

    assert anns("50.000", "--money", "VND")["amount"] == anns("50,000", "--money", "VND")["amount"] == 50_000
    assert anns("50.000", "--money", "VND", "--decimal", "point")["amount"] == 50
    assert anns("1.250,50 €", "--money", "EUR")["amount"] == anns("1,250.5", "--money", "EUR")["amount"] == 125_050


@pytest.mark.parametrize(
    "data",
    [
        "Name,Phone\nAnn,081-234-5678\n",
        "Item,Price\nbeer,5\n",
        "Dear Ann",
        "Date,Qty,Price\n2026-03-06,2,5\n2026-03-07,1,5\n",
        b"%PDF-1.7",
        '{"a": 1}',
        b"\x89PNG",
    ],
)
def test_a_file_of_another_kind_says_what_is_read(club, sheet, data):
    assert "a grid of players against deals or dates" in club("import", sheet(data, "a.csv"), code=1).err


def test_any_number_of_players_and_the_kitty(club, sheet):
    names = [f"P{at}" for at in range(30)]
    club("import", sheet(f"#,{','.join(names)},kitty\n1,29{',-1' * 29},\n2,-5{',' * 29},5\n", "a.csv"))
    assert club("standings", "--json").json["standings"][0]["water"] == 24
    for form in ("json", "sheet"):
        assert club("score", sheet(club("export", 1, "-f", form).data), "--json").json["kitty"] == 5
    club("audit", 1, 1)
    club("verify")


def test_splitwise_is_costs_and_payments(club, sheet):
    club("import", sheet(night(1, Ann=1, Ben=-1)))
    file = sheet(SPLITWISE, "a.csv")
    assert "added 1 cost and 1 payment" in club("import", file).out
    assert "nothing added" in club("import", file, "--settled").out
    assert owed(club) == {("Ann", "THB"): 3100, ("Ben", "THB"): -100, ("Cho", "THB"): -3000}
    assert "Ben pays Ann 1 THB" in club("export", 1).out
    listed = club("payments").out
    assert "Friday: Ann laid out 90 THB, for Ben 60, Cho 30" in listed and "2026-03-07  Ben paid Ann 60 THB" in listed
    edited = SPLITWISE.replace("90.00,-60.00,-30.00", "90.00,-50.00,-40.00").replace("0.00,-30.00\n", "10.00,-40.00\n")
    assert "an earlier export brought #1" in club("import", sheet(edited, "b.csv"), code=1).err
    club("verify")


def test_splitwise_keeps_twin_rows_and_the_payer_s_own_part(club, sheet):
    text = "Datum,Beschreibung,Kategorie,Kosten,Währung,Ann,Ben (removed)\n" + "2026-03-06,Bier,Essen,9,EUR,6,-6\n" * 2
    club("import", sheet(text, "a.csv"), "--settled")
    listed = club("payments", "--json").json
    assert [cost["parts"] for cost in listed["costs"]] == [{"Ann": 300, "Ben": 600}] * 2
    assert ([paid["amount"] for paid in listed["payments"]], owed(club)) == ([1200], {})


def test_a_workbook_has_real_dates_and_numbers(club, sheet):
    rows = [["Our club"], [], [None, "Player", date(2026, 3, 6)], [None, "Ann", 0.1 + 0.2], [None, "Ben", -0.3]]
    book = sheet(workbook(Notes=[["nothing here"]], Money=rows), "a.xlsx")
    club("import", book, "--money", "EUR", "--owing")
    assert (owed(club)["Ann", "EUR"], club("export", 1).out.split("\n")[0]) == (30, "Our club")
    book = sheet(workbook(One=rows, Two=[["#", "Ann", "Ben"], [1, 2, -2]]), "b.xlsx")
    assert "--sheet and one of One, Two" in club("score", book, code=1).err
    assert club("score", book, "--sheet", "two", "--json").json["totals"] == {"Ann": 2, "Ben": -2}


def rezipped(part, change):
    old, data = zipfile.ZipFile(io.BytesIO(workbook(A=[["#", "Ann", "Ben"], [1, 2, -2]]))), io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith(part) else old.read(name))
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: DEALS + "3,1,-1,0,0\n" * 50_000, "200,000 cells"),
        (lambda: DEALS + ("9" * 100_000 + "\n") * 51, "limit of 5 MB"),
        (lambda: rezipped("sheet1.xml", lambda xml: xml.replace(b'r="C2"', b'r="XFD1048576"')), "200,000 cells"),
        (
            lambda: rezipped("sheet1.xml", lambda xml: xml + b" " * 21_000_000),
            "unzipped, it is over the limit of 20 MB",
        ),
        (lambda: rezipped("sheet1.xml", lambda xml: xml[:-40]), "damaged"),
        (lambda: workbook(A=[[1]])[:-30], "damaged"),
    ],
)
def test_limits_and_damage(club, sheet, make, told):
    assert told in club("score", sheet(make(), "a.csv"), code=1).err


def test_water_alone_is_not_limited_by_the_deck(club, sheet):
    totals = {"Ann": 8, "Ben": -1, "Cho": -2, "Dao": -2, "Eve": -3}
    assert club("score", sheet(night(6, **totals)), "--json").json["totals"] == totals


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Ann: +6\nBen: -2\nCho:", "3:5: Cho: no water; it must be -4, for the deal to sum to 0"),
        ("Ann: +6\nBen: -6\nCho:", "Cho: no water; it must be 0, or leave out"),
        ("Ann: +6\nBen:\nCho:", "Ben: no water; type it"),
        ("Ann: 6\nBen: -6", "1:6: Ann: water is a whole number with its sign"),
        ("Ann: +1.5\nBen: -1", "Ann: water is a whole number"),
        ("Ann: +6", "at least two players"),
    ],
)
def test_a_fault_in_water_does_not_speak_of_cards(club, sheet, text, told):
    error = club("score", sheet(text), code=1).err.replace(str(sheet(text)), "")
    assert told in error
    assert not any(word in error for word in ("card", "hand", "deck"))


def test_an_old_night_is_paid_on_its_own_date(club, sheet):
    club("import", sheet(night(6, "5 THB", Ann=6, Ben=-6)), "--settled")
    assert club("payments", "--json").json["payments"][0]["date"] == "2026-03-06"


def test_a_sign_of_several_currencies_says_which(club, sheet):
    assert "may be CNY or TWD; write the code" in club("score", sheet("stake: 5元\nAnn: +1\nBen: -1"), code=1).err
