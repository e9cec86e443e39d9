"""Spreadsheets that could be misread, or counted twice. Every one is made up."""

import pytest

from tests.formats.grids.test_grids import DATES, days, turned
from tests.money import owed

DEALS = "Deal,Ann,Ben,Cho\n1,5,-3,-2\n2,1,2,-3\n"
MONEY = ["--money", "THB", "--owing"]
FRIDAY = ["--date", "2026-03-06", "--title", "Fri"]
HEADER = "Date,Description,Category,Cost,Currency,Ann,Ben\n"
COSTS = HEADER + "2026-03-01,Beer,General,100,THB,50,-50\n2026-03-04,Taxi,General,60,THB,30,-30\n"
REPAID = COSTS + "2026-03-09,Ben paid Ann,Payment,80,THB,-80,80\n"


@pytest.fixture
def bring(club, sheet):
    return lambda text, *options, code=0: club("import", sheet(text, "a.csv"), *options, code=code)


@pytest.fixture
def score(club, sheet):
    return lambda text, *options, code=0: club("score", sheet(text, "a.csv"), *options, "--json", code=code)


def anns(club):
    return owed(club).get(("Ann", "THB"), 0) / 100


@pytest.mark.parametrize(
    "text",
    [
        DEALS + ",6,-1,-5\nKept by Ann,,,\n",
        DEALS + "Games,2,2,2\n",
        "Player,1,2,Total,Nights\nAnn,5,1,6,2\nBen,-3,2,-1,2\nCho,-2,-3,-5,2\n",
        DEALS + ",6,-1,-5\nAverage,3,-0.5,-2.5\n",
        DEALS + ",6,-1,-5\nDeal,Ann,Ben,Cho\n3,0,1,-1\n4,0,-2,2\n,6,-2,-4\n",
        DEALS.replace("\n1,", "\n,6,-1,-5\n1,"),
        "Player,2026-03-06,2026-03-13,,Rank\nAnn,5,1,6,1\nBen,-3,2,-1,2\nCho,-2,-3,-5,3\n",
        "Date,Ann,Ben\n2026-03-06,1,-1\n,3,-3\n,-2,2\n2026-03-13,3,-3\n,1,-1\n",
        "Date,Deal,Ann,Ben\n2026-03-06,1,3,-3\n,2,3,-3\n,Yhteensä,6,-6\nKept by Ann,,,\n",
    ],
)
def test_a_total_without_a_label_is_not_play(score, text):
    assert {"player": "Ann", "currency": "THB", "amount": 600} in score(text, "--money", "THB").json["money"]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (DEALS + "3,1,1,-2\n,6,-1,-5\n", "row 5 is no total"),
        (turned(DEALS + ",7,-2,-5\n"), "column 4 is no total"),
        ("Deal,Ann,Ben\n1,5,-5\n,5,-5\n", "row 3 is no total"),
        (DATES + ",4,-8,4\n", "row 4 is no total"),
        (DATES + "Tonight,4,-8,4\n", "(Tonight) is no total"),
        ("Date,Deal,Ann,Ben\n2026-03-06,1,3,-3\n,2,3,-3\n,Owes,30,-30\n", "(Owes) is no total"),
        ("Date,Ann,Ben\n2026-03-06,1,-1\n,3,-3\n,4,-4\n2026-03-13,-9,9\n,7,-7\n", "row 4 may be the totals"),
        ("Ann,Ben,Notes\n1,-1,\n2,-2,\n3,-3,\n,,kept by Ann\n", "row 4 may be the totals"),
        ("Ann,Ben\n3,-3\n1,-1\n2,-2\n", "row 2 may be the totals"),
        ("Winnings in THB\n" + DATES, "'Winnings in THB' names a currency; pass --money"),
        ("Baht 2025\n" + DATES, "names a currency"),
        (DATES.replace("Ann", "Ann (฿)"), "names a currency"),
        ("Player,Won (NZD)\nAnn,5\nBen,-5\n", "names a currency"),
        ("Date,Player,Won (THB)\n2026-01-02,Ann,500\n2026-01-02,Ben,-500\n", "names a currency"),
        ("Deal,Ann,Ben,Best,Mean\n1,5,-5,,\n2,1,-1,3,-3\n", "'Best' is left out; if that is a player"),
        ("Game,Ann,Ben,Rank\n1,5,-6,1\n", "sums to -1"),
        ("Date,Ann,Ben\n2 Jan,1,-1\n26 Dec,2,-2\n", "write the years"),
    ],
)
def test_what_is_in_doubt_is_refused(score, text, told):
    assert told in score(text, "--year", 2026, code=1).err


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Winnings in THB\n" + DATES, ["--stake", "none"]),
        ("ALL TIME CUP at 5 THB\n" + DATES, []),
        (DATES.replace("Ben", "Euro"), []),
    ],
)
def test_water_may_be_beside_a_currency(score, text, options):
    found = score(text, *options).json
    assert (len(found["nights"]), found["money"]) == (2, [])


@pytest.mark.parametrize("name", ["Best", "Net", "Mean", "Game", "Van", "Day"])
@pytest.mark.parametrize(
    "text", ["Deal,Ann,{},Ben,Total\n1,5,-4,-1,0\n2,3,,-3,0\n", "{},Ann,Ben\n-4,5,-1\n,3,-3\n"], ids=["inside", "first"]
)
def test_a_nickname_may_be_a_label_too(club, sheet, name, text):
    ran = club("score", sheet(text.format(name), "a.csv"), "--json")
    assert ran.json["totals"] == {"Ann": 8, name: -4, "Ben": -4}


def test_nicknames_down_the_side_and_in_splitwise(club, sheet, bring):
    grid = sheet(turned("Deal,Best,Net,Ann,Ben\n1,9,-4,1,-6\n2,-1,-3,1,3\n"), "b.csv")
    assert club("score", grid, "--json").json["totals"] == {"Best": 8, "Net": -7, "Ann": 2, "Ben": -3}
    bring(COSTS.replace("Ben", "Net"))
    assert owed(club)["Net", "THB"] == -8000


@pytest.mark.parametrize("text", [DEALS, COSTS])
def test_a_player_called_note_is_asked_for_another_name(bring, text):
    assert "Note is a reserved word; give the player another name" in bring(text.replace("Ben", "Note"), code=1).err


def test_a_column_of_figures_is_not_left_out_in_silence(bring):
    assert "'Note' is left out" in bring("Deal,Ann,Ben,Note\n1,5,-5,7\n").err


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("9 Jan,2 Jan,26 Dec", "2025-12-26 2026-01-02 2026-01-09"),
        ("2 Jan,26 Dec,19 Dec", "2025-12-19 2025-12-26 2026-01-02"),
        ("20 Nov,13 Nov,6 Mar", "2026-03-06 2026-11-13 2026-11-20"),
        ("2 Jan,9 Jan,4 Sep", "2026-01-02 2026-01-09 2026-09-04"),
    ],
)
def test_dates_without_a_year_run_either_way(score, written, expected):
    found = score(f",{written}\nAnn,1,2,4\nBen,-1,-2,-4\n", "--year", 2026).json
    assert [night["date"] for night in found["nights"]] == expected.split()


@pytest.mark.parametrize(
    ("options", "changed"),
    [(FRIDAY, DEALS + "3,1,1,-2\n"), ([], DEALS + "3,1,1,-2\n"), (FRIDAY, DEALS.replace("5,-3", "6,-4"))],
)
def test_a_changed_grid_of_money_is_not_counted_twice(club, bring, options, changed):
    bring(DEALS, *MONEY, *options)
    assert "session 1, of " in bring(changed, *MONEY, *options, code=1).err
    assert "session 1, of " in bring(changed, "--stake", "1 THB", "--owing", *options, code=1).err
    club("strike", 1, "--reason", "changed")
    bring(changed, *MONEY, *options)
    assert "nothing added" in bring(changed, *MONEY, *options).out
    assert "session 2, of " in bring(changed + "4,1,-1,0\n", *MONEY, *options, code=1).err
    assert (anns(club), len(days(club))) == (7, 2)
    club("verify")


def test_the_same_money_on_another_date_is_another_night_if_asked(club, bring):
    bring(DEALS, *MONEY, *FRIDAY)
    later = [*MONEY, "--date", "2026-03-13"]
    assert "--new" in bring(DEALS, *later, code=1).err
    for options in (["--new"], ["--new"], []):
        bring(DEALS, *later, *options)
        assert (anns(club), sorted(days(club))) == (12, ["2026-03-06", "2026-03-13"])


@pytest.mark.parametrize(("text", "options", "won"), [(DATES, MONEY, 5), (COSTS, [], 80)])
def test_what_was_all_struck_comes_again_only_if_asked(club, bring, text, options, won):
    bring(text, *options)
    club("strike", 1, "--reason", "wrong")
    assert "nothing added" in bring(text, *options, "--new").out
    club("strike", 2, "--reason", "wrong")
    assert "nothing added" in bring(text, *options).out
    for _ in range(2):
        bring(text, *options, "--new")
        assert anns(club) == won
    club("verify")


@pytest.mark.parametrize(("text", "nights", "won"), [(DATES, 2, 5), (DEALS, 1, 6)])
def test_water_by_mistake_is_voided_before_it_comes_as_money(club, bring, text, nights, won):
    bring(text)
    assert "in water alone" in bring(text, *MONEY, code=1).err
    assert anns(club) == 0
    for number in range(nights):
        club("void", number + 1, "all", "--reason", "money")
    bring(text, *MONEY)
    assert (anns(club), len(days(club)), club("standings", "--json").json["standings"]) == (won, 2 * nights, [])


@pytest.mark.parametrize("text", [DATES, DEALS])
def test_money_does_not_come_again_as_water(bring, text):
    bring(text, *MONEY)
    assert "in water alone" in bring(text, code=1).err


@pytest.mark.parametrize("options", [[], ["--settled"]])
def test_a_debt_that_was_settled_is_not_repaid_again(club, bring, options):
    bring(COSTS, "--settled")
    assert "--settled recorded #3" in bring(REPAID, *options, code=1).err
    club("strike", 3, "--reason", "it is in the export")
    assert "added 0 costs and 1 payment" in bring(REPAID, *options).out
    assert owed(club) == {}


def test_settling_a_repayment_does_not_bring_its_debt_back(club, bring):
    bring(COSTS)
    assert "leave out --settled" in bring(REPAID.replace("80", "30"), "--settled", code=1).err
    assert anns(club) == 80


def test_later_costs_follow_a_settled_export(club, bring):
    bring(COSTS, "--settled")
    bring(COSTS + "2026-03-09,Beer,General,100,THB,50,-50\n")
    assert anns(club) == 50


def test_an_expense_with_another_date_is_not_added_again(club, bring):
    bring(COSTS)
    edits = [("03-01", "03-02"), ("03-04", "03-03"), ("03-04", "03-08"), ("03-01,Beer", "03-02,Ale"), ("03-0", "04-0")]
    for old, new in edits:
        assert "an earlier export brought" in bring(COSTS.replace(old, new), code=1).err
    assert anns(club) == 80
