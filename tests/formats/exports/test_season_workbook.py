"""The treasurer's workbook, and tables too wide for a terminal."""

import io
from datetime import datetime

import openpyxl
import pytest
from rich.cells import cell_len

from tests.money import night, owed


@pytest.fixture
def season(club, sheet):
    club("import", sheet(night(6, "10 THB", Ann=6, Ben=-4, Cho=-2)), "--settled")
    club("import", sheet("title: =1+1\n" + night(13, "10 THB", Ann=-1, Cho=1)))
    club("import", sheet(night(20, "10 THB", Ben=2, Cho=-2)))
    club("cost", "Cho", "50.50", "--reason", "beer", "--session", 2)
    club("pay", "Ann", "Cho", 5, "--method", "cash", "--date", "2026-03-14")
    club("pay", "Ann", "Cho", 999, "--date", "2026-03-14")
    club("strike", 5, "--reason", "a slip")


def book(club, *args):
    found = openpyxl.load_workbook(io.BytesIO(club("export", "all", "--format", "xlsx", *args).data))
    assert not [cell for sheet in found for row in sheet for cell in row if cell.data_type == "f"]
    return {sheet.title: list(sheet.values) for sheet in found}


def test_the_whole_season(club, season):
    sheets = book(club)
    assert list(sheets) == ["Season", "Nights", "Nights in THB", "Balances", "Payments", "Costs", "About"]
    assert sheets["Season"][1][:5] == (1, "Ann", 2, 2, 5)
    assert sheets["Nights"][::2] == [
        ("date", "session", "title", "Ann", "Ben", "Cho"),
        (datetime(2026, 3, 13), 2, "=1+1", -1, None, 1),
        ("total", None, None, 5, -2, -3),
    ]
    assert {(row[0], row[1]): round(row[-1] * 100) for row in sheets["Balances"][1:]} == owed(club)
    assert [row[2:8] for row in sheets["Payments"][3:]] == [
        ("payment", "Ann", "Cho", 5, "THB", "cash"),
        ("struck", "Ann", "Cho", None, None, None),
    ]
    assert sheets["Costs"][1][2:] == ("beer", "Cho", 50.5, "THB", 2, 25.25, 25.25)


def test_a_span_of_days_brings_the_balances_forward(club, season):
    sheets = book(club, "--from", "2026-03-14", "--to", "2026-03-19")
    assert (len(sheets["Season"]), len(sheets["Costs"]), len(sheets["Payments"])) == (1, 1, 3)
    balances = {row[0]: row[2:] for row in sheets["Balances"]}
    assert balances["player"][-2:] == ("balance on 2026-03-19", "balance today")
    assert balances["Cho"] == (35.25, 0, 0, -5, 0, 30.25, 10.25)


def test_an_empty_ledger_and_slips(club):
    assert book(club)["Balances"][1:] == []
    assert "season.xlsx" in club("export", "all", code=2).err
    assert "go with all" in club("export", 1, "--from", "2026-01-01", code=2).err
    assert (
        "swap the dates"
        in club("export", "all", "-o", "a.xlsx", "--from", "2026-02-01", "--to", "2026-01-01", code=1).err
    )


@pytest.mark.parametrize("width", [60, 80])
def test_wide_tables_fit_and_lose_nothing(club, sheet, width):
    water = {f"ผู้เล่น{at}号": 1000 * (2 * at - 13) for at in range(14)}
    file = sheet("title: " + "a long title " * 9 + "\n" + night(6, **water))
    club("import", file)
    club("cost", "ผู้เล่น0号", 1400, "--reason", "beer and a great many things to eat, to the end")
    reports = {
        "+13,000": ["score", file],
        "+13000": ["find", 1],
        "-13000": ["standings"],
        "end:": ["payments"],
        "-11,100": ["statement", "ผู้เล่น1号"],
        "title": ["sessions"],
        "pays": ["settle"],
        "classic": ["rules"],
    }
    for kept, args in reports.items():
        shown = club(*args, columns=width).out
        assert kept in shown and max(map(cell_len, shown.splitlines())) <= width, shown
