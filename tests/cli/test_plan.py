"""One balance and one plan, through the commands."""

import io

import openpyxl
import pytest

from club.domain.money.amounts import parse_stake
from club.domain.sessions.entries import Terms
from club.evening.evening import Evening
from club.evening.table.live import LiveTable
from club.ledger.sessions import sessions
from engine import preset
from tests.money import night, owed, plan


@pytest.fixture
def play(club, sheet):
    def play(day, **water):
        club("import", sheet(night(day, "1 JPY", **water)))
        club("end", "last")

    return play


def lines(club, *args):
    return {f"{payer} → {payee} {amount}" for payer, payee, _, amount in plan(club, *args)}


def open_table(ledger, *names):
    return LiveTable(ledger, sessions.start(ledger, names, "", Terms(preset("classic"), parse_stake("1 JPY"))).id)


def deal(table, *water):
    table.submit({name: f"{amount:+}" for name, amount in zip(table.deal.seats, water, strict=True)})
    table.book()


def test_paying_a_line_leaves_the_others_and_striking_it_brings_it_back(club, play):
    play(6, Ben=20, Dao=-20)
    assert lines(club) == {"Dao → Ben 20"}
    play(7, Ann=30, Cho=20, Ben=-50)
    assert lines(club) == (all_three := {"Dao → Ben 20", "Ben → Ann 30", "Ben → Cho 20"})
    assert "more than" not in club("pay", "Ben", "Ann", 30).err
    assert lines(club) == {"Dao → Ben 20", "Ben → Cho 20"}
    club("strike", 1, "--reason", "a slip")
    assert lines(club) == all_three


def test_two_nights_that_cancel_leave_nothing_anywhere(club, play):
    play(6, Ben=100, Ann=-100), play(13, Ann=100, Ben=-100)
    assert lines(club) == lines(club, "--session", 1) == lines(club, "--session", 2) == set()
    assert "Ben: play -100, from before +100 = 0 JPY" in club("export", 2).out
    assert "Ben: play +100, since -100 = 0 JPY" in club("export", 1).out


def test_a_payment_of_more_than_its_line_is_shown_once_and_whole(club, play):
    play(6, Ann=60, Ben=-40, Cho=-20)
    assert lines(club) == {"Ben → Ann 40", "Cho → Ann 20"}
    assert "more than Ben owed" in club("pay", "Ben", "Ann", 100, "--session", 1).err
    assert lines(club) == {"Ann → Ben 60", "Cho → Ann 20"}
    text = club("export", 1).out
    assert text.count("Ben paid") == text.count("Ben paid Ann 100 JPY") == 1
    assert "Ben: play -40, paid +100 = +60 JPY" in text


def test_whoever_a_mistaken_payment_brings_to_zero_has_no_lines(club, play):
    play(6, Ben=190, Ivy=-190), play(7, Cho=300, Gus=-300)
    assert lines(club) == {"Ivy → Ben 190", "Gus → Cho 300"}
    club("pay", "Ivy", "Cho", 190)
    assert lines(club) == {"Cho → Ben 190", "Gus → Cho 300"}


def test_with_nothing_stored_old_debts_are_all_netted(club, sheet):
    club("import", sheet(night(6, "1 JPY", Ben=20, Dao=-20)))
    club("import", sheet(night(7, "1 JPY", Ann=30, Cho=20, Ben=-50)))
    club("opening", "Ann", "Eve", 30, "--reason", "notebook")
    assert lines(club) == {"Dao → Cho 20", "Ben → Eve 30"}


def test_another_plan_is_only_shown_until_it_is_kept(club, play):
    play(6, Ben=20, Dao=-20), play(7, Ann=30, Cho=20, Ben=-50)
    stored, fewest = lines(club), {"Dao → Cho 20", "Ben → Ann 30"}
    assert (lines(club, "--afresh"), lines(club)) == (fewest, stored)
    assert [club("settle", *flags, "--json").json["fewest"] for flags in ([], ["--afresh"])] == [False, True]
    assert lines(club, "--afresh", "--keep") == lines(club) == fewest
    assert lines(club, "--via", "Ann", "--session", 1, "--phones") == {"Ben → Ann 30", "Dao → Ann 20"}
    assert lines(club) == {"Ben → Ann 30", "Dao → Ann 20", "Ann → Cho 20"}


def test_a_payment_is_listed_by_its_label_or_else_by_its_day(club, play):
    play(6, Ann=30, Ben=-30), play(13, Ann=10, Ben=-10)
    club("pay", "Ben", "Ann", 1, "--date", "2026-03-13")
    club("pay", "Ben", "Ann", 2, "--date", "2026-03-13", "--session", 1)
    club("pay", "Ben", "Ann", 4, "--date", "2026-03-20")
    assert "Ben: play -30, paid +2, since -5 = -33 JPY" in club("export", 1).out
    assert "Ben: play -10, from before -28, paid +1, since +4 = -33 JPY" in club("export", 2).out


def test_the_bill_of_the_specification_in_every_export(club, play):
    play(6, Dao=110, Fay=-110), play(13, Dao=680, Fay=-680)
    club("cost", "Dao", 200, "--reason", "beer")
    club("pay", "Fay", "Dao", 200, "--session", 2)
    bill = "Fay: play -680, beer -100, from before -110, paid +200 = -690 JPY"
    text, page = club("export", 2).out, club("export", 2, "-f", "html").out
    assert text.splitlines()[3:5] == ["Who pays whom:", "Fay pays Dao 690 JPY"] and bill in text
    assert page.index("Fay pays Dao 690 JPY") < page.index("Standings") < page.index(bill)
    book = openpyxl.load_workbook(io.BytesIO(club("export", 2, "-f", "xlsx").data))
    assert ("Fay", -680, -100, -110, 200, -690, "JPY") in (tuple(filter(None, row)) for row in book["Bills"].values)
    assert "Dao: play +680, beer +100, from before +110, received -200 = +690 JPY" in text
    assert [term["amount"] for term in club("export", 2, "-f", "json").json["bills"][1]["terms"]] == [
        -680,
        -100,
        -110,
        200,
    ]
    assert club("statement", "Fay").out.splitlines()[-1].split() == ["Fay", "pays", "Dao", "690", "JPY"]


def test_no_line_rests_on_a_table_that_is_still_being_played(club, ledger, play):
    play(6, Ben=20, Dao=-20)
    table = open_table(ledger, "Ann", "Ben", "Cho", "Eve")
    deal(table, 20, -20, 5, -5)
    assert lines(club) == {"Dao → Ben 20", "Ben → Ann 20", "Eve → Cho 5"}
    club("pay", "Eve", "Cho", 2)
    table.refresh(), deal(table, -20, 20, 0, 0)
    assert lines(club) == {"Dao → Ben 20", "Eve → Cho 3"}


def test_a_night_that_is_opened_again_keeps_its_lines(club, play):
    play(6, Ben=20, Dao=-20), play(7, Ben=-20, Dao=5, Ann=15)
    before = lines(club)
    club("reopen", 2)
    assert lines(club) == before == {"Dao → Ann 15"}


def test_a_leaver_has_one_line_for_play_and_beer_and_shares_no_later_cost(club, ledger):
    table = open_table(ledger, "Ann", "Ben", "Cho", "Dao")
    deal(table, 60, -5, -50, -5)
    club("cost", "Dao", 40, "--reason", "beer")
    Evening(ledger).leave(table, "Cho")
    hers = {line for line in lines(club) if "Cho" in line}
    assert sum(int(line.split()[-1]) for line in hers) == 60 and len(hers) <= 2
    deal(table, -100, 70, 30)
    assert "for Ann 10, Ben 10, Dao 10" in club("cost", "Ben", 30, "--reason", "more beer").out
    club("end", 1)
    assert "Cho" not in club("cost", "Ben", 30, "--reason", "taxi").out
    assert {line for line in lines(club) if "Cho" in line} == hers
    assert "Cho: play -50, beer -10 = -60 JPY" in club("export", 1).out


def test_someone_who_comes_back_shares_again(club, ledger):
    table = open_table(ledger, "Ann", "Ben", "Cho")
    before = table.session.seating
    deal(table, 2, -1, -1)
    Evening(ledger).leave(table, "Cho"), Evening(ledger).reseat(table, table.session, before.everyone)
    assert "Cho 10" in club("cost", "Ann", 30, "--reason", "beer").out


def test_a_purse_is_one_party_until_it_is_parted(club, play):
    play(6, Ann=-30, Ben=50, Cho=-20)
    club("players", "purse", "Ann", "Ben")
    assert (lines(club), owed(club)) == ({"Cho → Ann 20"}, {("Ann", "JPY"): 20, ("Cho", "JPY"): -20})
    assert all(
        "Ann & Ben" in club(*args).out for args in (["settle"], ["balances"], ["export", 1], ["players", "purse"])
    )
    assert "share a purse" in club("pay", "Ann", "Ben", 30, code=1).err
    club("pay", "Cho", "Ann & Ben", 5), club("pay", "Cho", "Ben", 5)
    rows = club("statement", "Ben", "--json").json["statement"]
    assert sorted((row["player"], row["amount"]) for row in rows) == [
        ("Ann", -30),
        ("Ann", -5),
        ("Ben", -5),
        ("Ben", 50),
    ]
    assert [row["water"] for row in club("standings", "--json").json["standings"]] == [50, -20, -30]
    club("players", "purse", "Ann", "Ben", "--remove")
    assert (lines(club), owed(club)) == ({"Cho → Ann 10"}, {("Ann", "JPY"): 10, ("Cho", "JPY"): -10})
    assert "sound" in club("verify").out


@pytest.mark.parametrize(
    ("args", "why"),
    [
        (["purse", "Cho"], "two players or more"),
        (["purse", "Cho", "cho"], "here twice"),
        (["purse", "Cho", "Ben"], "Ann & Ben share a purse"),
        (["purse", "Cho", "kitty"], "not a player"),
        (["purse", "Ann", "Cho", "--remove"], "Cho shares no such purse"),
        (["merge", "Ben", "Dao"], "Ann & Ben share a purse"),
    ],
)
def test_a_purse_that_cannot_be(club, play, args, why):
    play(6, Ann=-30, Ben=50, Cho=-20), play(7, Cho=1, Dao=-1)
    club("players", "purse", "Ann", "Ben")
    assert why in club("players", *args, code=1).err


def test_dues_and_a_prize_go_through_the_kitty_s_cash_box(club, play):
    def box():
        return club("kitty").out.splitlines()[3].replace("JPY", "").split()

    play(6, Ann=0, Ben=0, Cho=0)
    club("dues", 100, "--for", "Ben, Cho", "--reason", "March")
    assert (lines(club), box()) == ({"Ben → kitty 100", "Cho → kitty 100"}, ["0", "0", "0", "200", "0"])
    club("pay", "Ben", "kitty", 100), club("prize", "Ben", 30, "--reason", "best hand")
    assert box() == ["100", "0", "100", "100", "30"]
    club("pay", "kitty", "Ben", 30)
    assert box() == ["100", "30", "70", "100", "0"]
    club("strike", 1, "--reason", "waived"), club("strike", 3, "--reason", "a slip")
    assert owed(club) == {("Ben", "JPY"): 70, ("kitty", "JPY"): -70}
    assert "sound" in club("verify").out


def test_a_club_with_no_kitty_never_sees_the_word(club, play):
    play(6, Ann=30, Ben=-30)
    commands = ["settle"], ["balances"], ["statement", "Ann"], ["export", 1], ["export", 1, "-f", "html"], ["payments"]
    book = openpyxl.load_workbook(io.BytesIO(club("export", "all", "-f", "xlsx").data))
    assert "kitty" not in str([*(club(*args).out for args in commands), *(list(page.values) for page in book)]).lower()


@pytest.mark.parametrize(
    ("shares", "why"),
    [
        ("Ann=13, Ben=32", "add up to 45 THB, and the cost is 45.50 THB"),
        ("Ann=13, Ben", "'Ben' has no amount"),
        ("Ann=13, Ben=32,50", "'50' has no amount"),
        ("Ann=13, Ben=32.50 USD", "another currency"),
        ("Ann=13, ann=32.50", "here twice"),
        ("Ann=-13, Ben=58.50", "not an amount"),
    ],
)
def test_exact_shares_must_add_up(club, sheet, shares, why):
    club("import", sheet(night(6, Ann=0, Ben=0, Cho=0)))
    assert why in club("cost", "Cho", 45.5, "THB", "--reason", "dinner", "--for", shares, code=1).err
    club("cost", "Cho", 45.5, "THB", "--reason", "dinner", "--for", "Ann=13, Ben = 32.50")
    assert owed(club) == {("Cho", "THB"): 4550, ("Ann", "THB"): -1300, ("Ben", "THB"): -3250}


def test_settled_pays_only_for_what_that_import_adds(club, sheet, play):
    play(1, Ann=50, Ben=-50)
    first = "title: Friday\n" + night(6, "1 JPY", Ann=30, Ben=-30)
    club("import", sheet(first)), club("import", sheet(first), "--settled")
    assert lines(club) == {"Ben → Ann 80"}
    assert "recorded 1 payment" in club("import", sheet(first + "deal\nAnn: +7\nBen: -7\n"), "--settled").out
    assert lines(club) == {"Ben → Ann 80"}
    assert [(paid["amount"], paid["date"]) for paid in club("payments", "--json").json["payments"]] == [
        (7, "2026-03-06")
    ]


def test_the_list_of_sessions_has_each_night_s_winner(club, sheet, play):
    play(6, Ann=30, Ben=-30), play(7, Ann=-4, Ben=2, Cho=2)
    club("import", sheet("date,Ann,Dao\n2026-03-08,-250,250\n", "old.csv"), "--money", "JPY", "--owing")
    assert [it["winners"] for it in club("sessions", "--json").json["sessions"]] == [["Ann"], ["Ben", "Cho"], ["Dao"]]
    assert all(told in club("sessions").out for told in ("Ann +30", "Ben, Cho +2", "Dao +250 JPY"))


@pytest.mark.parametrize(
    "slip", [("pay", "Ivy", "Cho", 190), ("pay", "Ben", "Ivy", 190), ("cost", "Ben", 40, "--for", "Ben, Cho, Gus, Ivy")]
)
def test_striking_a_slip_brings_the_old_lines_back(club, play, slip):
    play(6, Ben=190, Ivy=-190), play(7, Cho=300, Gus=-300)
    club(*slip, *(["--reason", "beer"] if slip[0] == "cost" else []))
    club("pay", "Gus", "Cho", 100)
    club("strike", 1, "--reason", "a slip")
    assert lines(club) == {"Ivy → Ben 190", "Gus → Cho 200"}


def test_dues_add_lines_to_the_kitty_which_are_not_paid_to_its_holder_by_mistake(club, play):
    play(6, Ann=60, Ben=-40, Cho=-20)
    club("dues", 10, "--for", "all", "--reason", "March")
    old = {"Ben → Ann 40", "Cho → Ann 20"}
    assert lines(club) == old | {f"{name} → kitty 10" for name in ("Ann", "Ben", "Cho")}
    club("pay", "Ben", "Ann", 40)
    assert "write kitty for Ann" in club("pay", "Ben", "Ann", 10, code=1).err
    club("pay", "Ben", "Ann (kitty)", 10)
    assert lines(club) == {"Cho → Ann 20", "Ann → kitty 10", "Cho → kitty 10"}


def test_a_leaver_shares_no_beer_although_she_sat_at_a_table_that_has_ended(club, ledger):
    deal(first := open_table(ledger, "Ann", "Ben", "Cho"), 2, -1, -1)
    club("end", first.session.number)
    deal(second := open_table(ledger, "Ann", "Ben", "Cho"), 2, -1, -1)
    Evening(ledger).leave(second, "Cho")
    assert "for Ann 15, Ben 15\n" in club("cost", "Ann", 30, "--reason", "beer").out


def test_a_payment_labelled_with_an_earlier_night_is_not_from_before(club, play):
    play(6, Ben=20, Dao=-20), play(7, Ann=30, Ben=-30)
    club("pay", "Ben", "Ann", 20, "--session", 1)
    assert "Ann: play +30, since -20 = +10 JPY" in club("export", 2).out


def test_a_purse_is_not_parted_in_the_middle_of_a_night(club, ledger):
    deal(open_table(ledger, "Ann", "Ben", "Cho"), 2, -1, -1)
    club("players", "purse", "Ann", "Ben")
    assert "still being played" in club("players", "purse", "Ann", "--remove", code=1).err
