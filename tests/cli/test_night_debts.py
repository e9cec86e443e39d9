"""Which night a payment pays, and that nobody is asked twice."""

import shutil

import pytest

from tests.dealing import DATA
from tests.money import night, owed, plan


@pytest.fixture
def nights(club, sheet):
    def play(*waters):
        files = [sheet(night(day, **water), f"{day}.txt") for day, water in enumerate(waters, 1)]
        club("import", *files)
        return files

    return play


def due(club, count):
    return [[(a, b, n // 100) for a, b, _, n in plan(club, "--session", at + 1)] for at in range(count)]


@pytest.mark.parametrize("named", [[], ["--session", 1], ["--session", 2]])
def test_whoever_a_payment_clears_is_not_asked_again(club, nights, named):
    files = nights({"Ann": 100, "Ben": -100}, {"Ann": -30, "Ben": 30, "Cho": 10, "Dao": -10})
    assert due(club, 2) == [[("Ben", "Ann", 100)], [("Ann", "Ben", 30), ("Dao", "Cho", 10)]]
    club("pay", "Ben", "Ann", 70, *named)
    assert due(club, 2) == [[], [("Dao", "Cho", 10)]]
    assert "Set off against other nights:" in club("export", 1).out
    club("import", *files, "--settled")
    assert (owed(club), len(club("payments", "--json").json["payments"])) == ({}, 2)


def test_rounding_up_clears_too(club, nights):
    nights({"Ann": 100, "Ben": -100}, {"Ann": -32, "Ben": 32})
    club("pay", "Ben", "Ann", 70)
    assert due(club, 2) == [[], [("Ann", "Ben", 2)]]


def test_who_owed_a_cleared_player_pays_whom_that_player_owed(club, nights):
    nights({"Ann": 10, "Ben": -10, "Eve": 20, "Fay": -20}, {"Ben": 3, "Cho": -3})
    club("pay", "Ben", "Ann", 7)
    assert due(club, 2) == [[("Fay", "Eve", 20)], [("Cho", "Ann", 3)]]
    club("strike", 1, "--reason", "it bounced")
    assert due(club, 2) == [[("Ben", "Ann", 10), ("Fay", "Eve", 20)], [("Cho", "Ben", 3)]]


def test_a_payment_between_two_who_never_met_pays_both_their_nights(club, nights):
    nights({"Ann": 5, "Ben": -5}, {"Ben": 5, "Cho": -5, "Dao": 1, "Eve": -1})
    club("pay", "Cho", "Ann", 2)
    assert due(club, 2) == [[("Ben", "Ann", 3)], [("Cho", "Ben", 3), ("Eve", "Dao", 1)]]


def test_a_payment_reaches_back_any_number_of_nights(club, nights):
    nights({"Ann": 9, "Ben": -9}, *[{"Cho": 1, "Dao": -1}] * 11)
    assert "toward session 1" in club("pay", "Ben", "Ann", 4).out
    assert due(club, 1) == [[("Ben", "Ann", 5)]]


def test_paying_one_night_leaves_the_others_even_if_its_first_line_passes_zero(club, nights):
    files = nights({"Ben": 10, "Dao": -10}, {"Ann": 5, "Cho": 10, "Ben": -20, "Eve": 5})
    club("import", files[1], "--settled")
    assert due(club, 2) == [[("Dao", "Ben", 10)], []]


def test_a_merge_does_not_bring_back_what_a_payment_cleared(club, nights):
    nights({"Anne": -10, "Ben": 10}, {"Anne": 3, "Ben": -3}, {"Ann": -1, "Cho": 1})
    club("pay", "Anne", "Ben", 7)
    club("players", "merge", "Anne", "Ann")
    assert due(club, 3) == [[], [], [("Ann", "Cho", 1)]]


def test_settled_is_dated_on_the_night_and_never_books_a_struck_payment_again(club, sheet):
    club("import", file := sheet(night(6, Ann=5, Ben=-5, Cho=1, Dao=-1)), "--settled")
    payments = club("payments", "--json").json["payments"]
    assert {(payment["date"], payment["at"][:10]) for payment in payments} == {("2026-03-06", "2026-03-06")}
    club("strike", 1, "--reason", "he never paid")
    assert "#1 was struck, so no payment was recorded" in club("import", file, "--settled").err
    assert owed(club) == {("Ann", "THB"): 500, ("Ben", "THB"): -500}


def test_settled_leaves_a_struck_payment_that_named_no_night(club, nights):
    (file,) = nights({"Ann": 5, "Ben": -5})
    club("pay", "Ben", "Ann", 5)
    club("strike", 1, "--reason", "it bounced")
    club("import", file, "--settled")
    assert due(club, 1) == [[("Ben", "Ann", 5)]]


def test_settled_leaves_what_a_later_correction_made_due(club, sheet):
    club("import", file := sheet(night(6, Ann=5, Ben=-5)), "--settled")
    club("void", 1, 1, "--reason", "misdeal")
    assert "no longer as in the file" in club("import", file, "--settled").err
    assert due(club, 1) == [[("Ann", "Ben", 5)]]


def test_paying_a_night_as_it_is_shown_pays_it(club, nights):
    nights({"Dao": -20, "Ben": 20}, {"Eve": 60, "Ben": -30, "Dao": -30}, {"Ben": -10, "Eve": -40, "Dao": 20, "Ann": 30})
    club("pay", "Eve", "Dao", 10, "--session", 3)
    club("pay", "Ben", "Eve", 30, "--session", 2)
    for payer, payee, amount in due(club, 2)[1]:
        assert club("pay", payer, payee, amount, "--session", 2).err == ""
    assert due(club, 2)[1] == []


def test_a_night_that_was_named_by_mistake_takes_nothing(club, nights):
    nights({"Ann": 100, "Ben": -100}, {"Cho": 50, "Dao": -50}, {"Ann": 20, "Ben": -20})
    assert "toward session 1" in club("pay", "Ben", "Ann", 100, "--session", 2).out
    assert due(club, 3) == [[], [("Dao", "Cho", 50)], [("Ben", "Ann", 20)]]


def test_the_oldest_night_goes_by_its_date_as_corrected(club, nights):
    nights({"Ann": 100, "Ben": -100}, {"Ann": 50, "Ben": -50})
    assert "toward session 1" in club("pay", "Ben", "Ann", 20).out
    club("retitle", 2, "--date", "2026-01-01", "--reason", "typed late")
    assert "toward session 2" in club("pay", "Ben", "Ann", 20).out


def test_money_entries_take_a_date(club, nights):
    nights({"Ann": 5, "Ben": -5})
    club("pay", "Ben", "Ann", 1, "--date", "2 March 2026")
    club("opening", "Ben", "Ann", 2, "--reason", "notebook", "--date", "2025-12-31")
    club("write-off", "Ben", "Ann", 3, "--reason", "birthday", "--date", "2026-02-01")
    rows = club("statement", "Ben", "--json").json["statement"]
    assert [row["date"] for row in rows] == ["2025-12-31", "2026-02-01", "2026-03-01", "2026-03-02"]
    assert "still to come" in club("pay", "Ben", "Ann", 1, "--date", "2399-01-01", code=1).err


def test_payments_of_the_first_release_are_read_by_the_same_rule(club):
    """The first release made this ledger. At 1 THB: night 1 is Ann +100, Ben -100, and night 2 is Ann -30, Ben +30,
    Cho +10, Dao -10. Ben paid Ann 70. Seconds later night 1 was adjusted by Ann +2, Ben -2. Night 3, in USD, has
    a plan of which the first line was paid.
    """
    shutil.copy(DATA / "paid-in-v1.db", "club.db")
    assert due(club, 2) == [[("Ben", "Ann", 2)], [("Dao", "Cho", 10)]]
    assert [(a, b, n // 100) for a, b, _, n in plan(club, "--session", 3)] == [
        ("C", "A", 7),
        ("D", "B", 6),
        ("E", "B", 2),
    ]
    club("verify")
