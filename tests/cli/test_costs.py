"""Shared costs, and evenings of several tables."""

import csv
import io
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from club.domain.books.costs import parse_sharers, split
from tests.depth import depth
from tests.money import night, owed, plan


@pytest.fixture
def friday(club, sheet):
    club("import", sheet(night(6, "10 THB", Ann=6, Ben=-4, Cho=-2)))


@pytest.fixture
def two_tables(club, sheet):
    """Cho played at both."""
    club("import", sheet("title: East\n" + night(6, "10 THB", Ann=6, Ben=-4, Cho=-2)))
    club("import", sheet("title: West\n" + night(6, "10 THB", Cho=5, Dao=-8, Eve=3)))


def baht(club):
    return {name: amount / 100 for (name, _), amount in owed(club).items()}


def test_a_cost_moves_money_and_never_water(club, friday):
    before = club("standings", "--json").json, club("sessions", "--json").json
    ran = club("cost", "Ben", 100, "--reason", "beer")
    assert ran.out.startswith("#1 beer: Ben laid out 100 THB, for Ann 33.33, Ben 33.34, Cho 33.33\n")
    assert baht(club) == {"Ann": 26.67, "Ben": 26.66, "Cho": -53.33}
    assert plan(club, "--session", 1) == [("Cho", "Ann", "THB", 2667), ("Cho", "Ben", "THB", 2666)]
    assert (club("standings", "--json").json, club("sessions", "--json").json) == before
    for shown in (["statement", "Cho"], ["export", 1], ["export", 1, "-f", "html"], ["payments"]):
        assert "beer: Ben laid out 100 THB" in club(*shown).out
    listed = club("payments", "--json").json
    assert (listed["payments"], listed["costs"][0]["parts"]) == ([], {"Ann": 3333, "Ben": 3334, "Cho": 3333})
    club("strike", 1, "--reason", "a gift")
    assert baht(club) == {"Ann": 60, "Ben": -40, "Cho": -20}
    assert "beer" not in club("export", 1).out
    club("verify")


def test_shares_and_a_cost_of_no_night(club, friday):
    club("cost", "Cho", 90, "THB", "--reason", "taxi", "--for", "ann, Ben 2", "--date", "2026-03-01")
    assert baht(club) == {"Ann": 30, "Ben": -100, "Cho": 70}
    assert plan(club, "--session", 1) == [("Ben", "Ann", "THB", 3000), ("Ben", "Cho", "THB", 7000)]
    assert "taxi" not in club("export", 1).out


def test_a_night_without_a_stake_can_have_a_cost(club, sheet):
    club("import", sheet(night(6, "none", Ann=1, Ben=-1)))
    club("cost", "Ann", "30 EUR", "--reason", "pizza")
    assert plan(club, "--session", "last") == [("Ben", "Ann", "EUR", 1500)]
    club("pay", "Ben", "Ann", 15)
    assert "All paid." in club("export", 1).out


@pytest.mark.parametrize(
    ("args", "told"),
    [
        (["Anne", 5], "did you mean Ann?"),
        (["Ann", 0], "above zero"),
        (["Ann", -5], "without a sign"),
        (["Ann", "1.005"], "could be thousands"),
        (["Ann", 5, "--for", "Ben 0"], "shares are a whole number"),
        (["Ann", 5, "--for", "Ben 1.5"], "shares are a whole number"),
        (["Ann", 5, "--for", "Ben, ben"], "twice"),
        (["Ann", 5, "--for", "Ann"], "moves no money"),
        (["Ann", 5, "--for", ""], "nobody shares"),
        (["Ann", 5, "--session", 9], "no session 9"),
        (["Ann", 5, "--date", "2026-01-01"], "say who it is for"),
        (["Ann", 5, "--date", "2399-01-01"], "still to come"),
    ],
)
def test_a_slip_records_nothing(club, friday, args, told):
    assert told in club("cost", *args, "--reason", "beer", code=1).err
    assert club("payments", "--json").json["costs"] == []


def test_a_name_may_end_in_a_number():
    assert parse_sharers("Ben 2, Ben 2 3，Ann ×2", ["Ben 2"]) == [("Ben 2", 1), ("Ben 2", 3), ("Ann", 2)]


@settings(max_examples=depth(50, 200))
@given(st.integers(1, 10**9), st.dictionaries(st.integers(2, 12), st.integers(1, 9), min_size=1), st.randoms())
def test_the_parts_add_up_in_whatever_order_the_names_come(amount, shares, rng):
    laid_out, *parts = split(3, amount, "THB", shares)
    assert laid_out.amount == amount == -sum(part.amount for part in parts)
    assert all(abs(part.amount + amount * shares[part.party] / sum(shares.values())) < 1 for part in parts)
    assert split(3, amount, "THB", dict(rng.sample(list(shares.items()), len(shares)))) == (laid_out, *parts)


@pytest.mark.parametrize("naming", [["--session", "1,2"], []])
def test_an_evening_of_two_tables_with_a_cost_settles_to_zero(club, two_tables, naming):
    club("cost", "Dao", 100, "--reason", "beer")
    assert baht(club) == {"Ann": 40, "Ben": -60, "Cho": 10, "Eve": 10}
    lines = plan(club, "--session", "1,2")
    assert (len(lines), lines) == (3, plan(club, "--session", "tonight"))
    while lines:
        payer, payee, _, amount = lines.pop()
        club("pay", payer, payee, amount / 100, *naming)
        assert plan(club, "--session", "2,1") == lines
    assert (owed(club), plan(club, "--session", 1), plan(club, "--session", 2)) == ({}, [], [])
    assert "All paid." in club("export", "1,2").out
    club("verify")


def test_an_evening_has_one_ranking_in_every_export(club, two_tables):
    assert club("export", "1,2").out.splitlines()[:14] == [
        "East + West",
        "2026-03-06 · 2 deals · sessions 1, 2",
        "",
        "Who pays whom:",
        "Ben pays Cho 30 THB",
        "Ben pays Eve 10 THB",
        "Dao pays Ann 60 THB",
        "Dao pays Eve 20 THB",
        "",
        "1. Ann +6 (+60 THB)",
        "2. Cho +3 (+30 THB)",
        "2. Eve +3 (+30 THB)",
        "4. Ben -4 (-40 THB)",
        "5. Dao -8 (-80 THB)",
    ]
    page = club("export", "1,2", "-f", "html").out
    assert all(listed["seal"] in page for listed in club("sessions", "--json").json["sessions"])
    rows = list(csv.DictReader(io.StringIO(club("export", "1,2", "-f", "csv").data.decode("utf-8-sig"))))
    assert [(row["session"], row["water"]) for row in rows if row["player"] == "Cho"] == [("1", "-2"), ("2", "5")]
    assert "use json" in club("export", "1,2", "-f", "sheet", code=1).err


def test_an_evening_s_json_imports_as_its_sessions(club, sheet, two_tables):
    ran = club("export", "1,2", "-f", "json")
    assert ran.json["totals"] == {"Ann": 6, "Ben": -4, "Cho": 3, "Dao": -8, "Eve": 3}
    club("--db", "other.db", "import", sheet(ran.data, "evening.json"))
    assert club("--db", "other.db", "sessions", "--json").json == club("sessions", "--json").json
    assert '"totals" is not' in club("score", sheet(ran.out.replace('"Cho": 3', '"Cho": 4'), "bad.json"), code=1).err


def test_how_a_payment_was_made_shows_wherever_it_does(club, friday):
    club("pay", "Ben", "Ann", 40, "--method", "transfer", "--note", "late", "--session", 1)
    for shown in (["payments"], ["statement", "Ann"], ["statement", "Ben", "--csv"], ["export", 1, "-f", "html"]):
        assert "Ben paid Ann 40 THB (transfer, late)" in club(*shown).out
    assert club("payments", "--json").json["payments"][0]["method"] == "transfer"


def test_nobody_is_told_to_pay_themselves(club, sheet):
    club("import", sheet("title: Escape\nstake: 5 THB\ndeal\nAnn: escape\nBen:\nCho:\n"))
    for shown in (["settle"], ["export", 1]):
        assert "Ann puts 80 THB into the kitty" in club(*shown).out
    assert "Ann (kitty)" not in club("settle", "--via", "Ann").out
    club("pay", "Ann", "kitty", 80)
    assert "Ann put 80 THB into the kitty" in club("export", 1).out


@pytest.mark.parametrize("seed", range(depth(3, 12)))
def test_paying_one_line_of_an_evening_leaves_the_others(club, sheet, seed):
    rng, via = random.Random(seed), ["--via", "Ann"] if seed % 3 == 0 else []
    for table in range(3):
        names = ["Ann", *rng.sample(["Ben", "Cho", "Dao", "Eve", "Fay"], 3)]
        water = [rng.randint(-4, 4) for _ in range(3)]
        text = f"title: T{table}\n" + night(6, **dict(zip(names, [*water, -sum(water)], strict=True)))
        club("import", sheet(text), "--new")
    club("cost", rng.choice(names), 10, "--reason", "ice")
    lines = plan(club, "--session", "tonight", *via)
    while lines:
        payer, payee, _, amount = lines.pop(rng.randrange(len(lines)))
        club("pay", payer, payee, amount / 100, "--session", "tonight")
        assert plan(club, "--session", "tonight", *via) == lines
    assert [plan(club, "--session", number) for number in (1, 2, 3)] == [[], [], []]
