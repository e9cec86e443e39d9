"""Exports of Splitwise in currencies without decimals, of Spliit and of Settle Up."""

from datetime import date

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from club.formats.grids.cells import read_delimited
from club.formats.grids.options import GridOptions
from club.formats.grids.splitwise import find_columns, read_splitwise
from tests.dealing import DATA
from tests.depth import depth
from tests.money import owed

INPUTS = DATA / "inputs"
DONG = (INPUTS / "splitwise-dong.csv").read_text("utf-8")
SPLITWISE = "Date,Description,Category,Cost,Currency,Ann,Ben,Cho\n"


def read(text):
    table = read_delimited(text, "a.csv", ",")
    return read_splitwise(table, find_columns(table), date(2026, 4, 1), GridOptions())


def spliit(cost, figures, mode="Evenly", reimbursement="No"):
    return (
        "Date,Description,Category,Currency,Cost,Is Reimbursement,Split mode,Ann,Ben,Cho\n"
        f"2026-03-13,Noodles,General,THB,{cost},{reimbursement},{mode},{figures}\n"
    )


def test_dong_are_rounded_and_it_is_told(club):
    ran = club("import", INPUTS / "splitwise-dong.csv")
    assert "1 row is rounded to whole VND" in ran.out + ran.err
    assert "nothing added" in club("import", INPUTS / "splitwise-dong.csv").out
    assert owed(club) == {("An", "VND"): 66_667, ("Binh", "VND"): -33_333, ("Chi", "VND"): -33_334}


@settings(max_examples=depth(60, 200))
@given(st.integers(-(10**7), 10**7), st.integers(-(10**7), 10**7))
def test_a_rounded_row_sums_to_zero_and_moves_nobody_by_a_whole_unit(ann, ben):
    exact = {"Ann": ann, "Ben": ben, "Cho": -ann - ben}
    tally = read(f"{SPLITWISE}2026-03-13,Tea,Food,1.00,JPY,{','.join(f'{n / 100:.2f}' for n in exact.values())}").tally
    assert sum(tally.values()) == 0
    assert all(abs(tally[name, "JPY"] * 100 - hundredths) < 100 for name, hundredths in exact.items())


def test_totals_are_checked_before_rounding():
    row = "2026-03-13,Tea,Food,100.00,JPY,66.67,-33.33,-33.34\n"
    records = read(f"{SPLITWISE}{row * 3}2026-03-14,Total balance,,,JPY,200.01,-99.99,-100.02")
    assert records.tally == {("Ann", "JPY"): 201, ("Ben", "JPY"): -99, ("Cho", "JPY"): -102}


def test_the_order_of_the_columns_does_not_change_who_takes_the_odd_unit():
    text = f"{SPLITWISE}2026-03-13,Tea,Food,101.00,JPY,101.00,-50.50,-50.50"
    assert read(text).moves == read(text.replace("Ben,Cho", "Cho,Ben")).moves


def test_a_row_keeps_the_source_that_release_1_1_gave_it():
    text = (
        f"{SPLITWISE}2026-03-06,Tea,Food,90.00,THB,60.50,-60.50,0.00\n2026-03-07,Bia,Food,900.00,VND,600.00,0,-600.00"
    )
    assert [move.source for move in read(text).moves] == [
        "744bc694-91a7-5c0c-bcfe-2ee63ac0d58e",
        "78a5f1b7-1230-53cb-92dd-6cbd01812771",
    ]


def test_spliit(club):
    assert "A Spliit export" in club("import", INPUTS / "spliit.csv", "--dry-run").out
    club("import", INPUTS / "spliit.csv")
    assert "nothing added" in club("import", INPUTS / "spliit.csv").out
    assert owed(club) == {("Ann", "THB"): 20_000, ("Ben", "THB"): -10_000, ("Cho", "THB"): -10_000}
    assert "Ann laid out 300 THB" in club("payments").out


@pytest.mark.parametrize(
    ("text", "kind", "changes"),
    [
        (spliit(100, "33.33,-33.33,-33.33"), "COST", [6666, -3333, -3333]),
        (spliit(100, "50,-50,0"), "COST", [5000, -5000, 0]),
        (spliit(100, "-50,0,-50"), "COST", [-5000, 10_000, -5000]),
        (spliit(100, "-70,10,-20", "Unevenly – By amount"), "COST", [-7000, 9000, -2000]),
        (spliit(-90, "-30,30,30"), "COST", [-6000, 3000, 3000]),
        (spliit(100, "-100,100,0", reimbursement="Yes"), "PAYMENT", [-10_000, 10_000, 0]),
        (spliit(100, "-100,0", reimbursement="Yes").replace(",Cho", ""), "PAYMENT", [-10_000, 10_000, 0]),
    ],
)
def test_a_row_of_spliit(text, kind, changes):
    (move,) = read(text).moves
    assert (move.kind.name, [move.effect[name, "THB"] for name in ("Ann", "Ben", "Cho")]) == (kind, changes)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (spliit(100, "-100,0,0", reimbursement="Yes"), "a.csv:2:1: Spliit does not say whether Ben or Cho paid"),
        (spliit(300, "100,100,-100"), "do not make up the cost, with one payer"),
        (spliit(300, "-100,-100,-100"), "do not make up the cost, with one payer"),
        (spliit(300, "100,-100,-10"), "do not make up the cost"),
        (spliit(300, "100,-100,0"), "shares differ"),
        (spliit(300, "0,0,0"), "do not make up the cost"),
        (spliit(300, "150,-100,-50"), "split evenly, but its shares differ"),
        (DONG.replace("-33333.34", "-33333.04", 1), "sums to +0.30 VND"),
        (DONG.replace(" ,VND,66666.67,-33333.33", " ,VND,66666.66,-33333.32"), "An's total is +66,666.66 VND"),
        (DONG.replace("66666.67", "66666.675"), "finer than 1 VND"),
        (DONG.replace("VND", "EUR").replace("66666.67", "66666.675"), "finer than 0.01 EUR"),
        ((INPUTS / "settle-up.csv").read_bytes(), "a.csv:1:1: this is a Settle Up export"),
    ],
)
def test_what_is_in_doubt_is_refused(club, sheet, text, told):
    assert told in club("score", sheet(text, "a.csv"), code=1).err


def test_an_expense_of_broken_formulas_is_not_passed_over(club, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(SPLITWISE.strip().split(","))
    book.active.append(["2026-03-06", "Tea", "Food", 9, "THB", 6, -3, -3])
    book.active.append(["2026-03-07", "Tea", "Food", 9, "THB", "=F2", "=G2", "=H2"])
    book.save(tmp_path / "a.xlsx")
    assert "F3 is a formula with no saved value" in club("import", "a.xlsx", code=1).err
