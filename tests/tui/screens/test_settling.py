"""Costs, evenings and the settle-up, in the real app."""

from collections import Counter
from pathlib import Path

import pytest
from PIL import Image

from club.domain.books.costs import parse_words
from club.ledger.money import books
from tests.depth import depth
from tests.money import night, owed, plan
from tests.scanning import scanned, scanned_from_app
from tests.tui.driving import Obey, drive
from tests.web.serving import start_night

SUMMARY = ["f7", "enter"]


@pytest.fixture
def evening(club, sheet):
    club("import", sheet("title: East\n" + night(6, "10 THB", Ann=6, Ben=-4, Cho=-2)))
    club("import", sheet("title: West\n" + night(6, "10 THB", Cho=5, Dao=-8, Eve=3)))


def test_all_of_tonight_with_a_cost_is_settled_line_by_line(club, ledger, evening):
    async def script(press):
        assert "Press t for all of tonight" in await press(SUMMARY)
        assert "East + West" in await press("t")
        await press(Obey("cost Dao 100 beer"))
        assert "Dao play -80 beer +80 = 0 THB" in press.words
        assert "Ann has no code" in await press("u")
        await press("i", "081-234-5678\n")
        assert "check the name" in press.words
        assert scanned_from_app(press.app) == [club("settle", "--session", "1,2", "--json").json["payments"][0]["code"]]
        await press("\n", ["left"], "y")
        await press("\n", ["right"], "y")
        assert "✓ Ben paid Ann 40 THB (transfer)" in press.words and "✓ Ben paid Cho 10 THB (cash)" in press.words
        assert "All paid." in await press("\ny")
        assert "still to pay" in await press("i")
        assert books.balances(ledger) == Counter()
        return await press("\n", "a slip\n")

    assert "Ben pays Ann 40 THB" in drive(ledger, script)


@pytest.mark.parametrize(
    ("stake", "way"),
    [
        ("50000 VND", ["vietqr", "970416:12345678901234"]),
        *depth([], [("5 SGD", ["paynow", "91234567"]), ("5 HKD", ["fps", "004:87654321"])]),
        ("5 EUR", ["epc", "DE89370400440532013000:Ann Lee"]),
    ],
)
def test_every_scheme_s_code_fits_a_small_terminal_and_can_be_saved(club, sheet, ledger, stake, way):
    club("import", sheet(night(6, stake, Ann=60, Ben=-60)))
    club("players", "pay-to", "Ann", *way)
    (line,) = club("settle", "--json").json["payments"]

    async def script(press):
        await press(["f7"], "bu")
        shown = scanned_from_app(press.app)
        await press("s", "code.png\n")
        return shown

    assert drive(ledger, script) == scanned(Image.open("code.png")) == [line["code"]]


def test_the_books_take_a_cost_and_a_method_and_the_season_saves_the_workbook(ledger, evening):
    async def script(press):
        await press(["f7"], "bx")
        await press.fill("\n+", paid_by="Ann", amount="90", what_for="taxi", shared="Ben 2, Eve")
        await press.fill("\n", From="Ben", To="Ann", Amount="5", How="cash")
        await press(["escape"], "m")
        await press("s", "\n")

    drive(ledger, script)
    assert [entry.told for entry in books.transactions(ledger)] == [
        "taxi: Ann laid out 90 THB, for Ben 60, Eve 30",
        "Ben paid Ann 5 THB (cash)",
    ]
    assert Path("season.xlsx").read_bytes().startswith(b"PK")


def test_a_cost_in_doubt_waits_in_its_form(club, ledger, evening):
    async def script(press):
        before = books.balances(ledger)
        await press(SUMMARY)
        await press(Obey("cost Ann 600 beer for Bne, Cho"))
        assert "Share a cost" in press.words and books.balances(ledger) == before
        await press(["escape"])
        await press(Obey("cost Ann 1 200 beer"), "\n")  # the doubled Enter is dropped
        assert "not recorded yet" in press.words and "+0.80 THB" in press.words
        assert books.balances(ledger) == before
        await press.fill("\n", amount="1200", what_for="beer", shared="everyone")
        assert "Share a cost" not in press.words
        assert books.balances(ledger)["Eve", "THB"] == before["Eve", "THB"] - 24000

    drive(ledger, script)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("Ann 600 beer", ("Ann", "600", "beer", "")),
        ("big c 2 600 thb beer for ann, Big C 2 2", ("big c 2", "600 thb", "beer", "ann, Big C 2 2")),
        ("Ann 600 all the food for the night", ("Ann", "600", "all the food for the night", "")),
        ("Ann 600 บาท", ("Ann", "600 บาท", "", "")),
        ("Ann", ("Ann", "", "", "")),
    ],
)
def test_a_cost_in_words(text, read):
    assert parse_words(text, ["Ann", "Big C 2"]) == read


@pytest.mark.parametrize("way_in", [[SUMMARY, "t"], [SUMMARY, "tu"], [["f7"], "b"], *depth([], [[["f7"], "bu"]])])
def test_every_list_ticks_copies_pays_and_takes_back_alike(club, ledger, evening, way_in, copied):
    lines = plan(club)

    async def script(press):
        await press(*way_in, "c")
        assert "Who pays whom:\nBen pays Cho 30 THB\nBen pays Eve 10 THB\nDao pays Ann 60 THB\n" in copied[0]
        await press(["down"], "\ny")
        assert plan(club) == [lines[0], *lines[2:]] and "✓ Ben paid Eve 10 THB" in press.words
        await press("py")
        assert plan(club) == []
        await press("zy")
        assert plan(club) == [lines[0], *lines[2:]]
        await press("hAnn\n")
        assert plan(club) == [lines[0], *lines[2:]] and "Use this plan instead?" in press.words
        await press("y")
        assert all("Ann" in line[:2] for line in plan(club))
        await press(["ctrl+f"], "y")
        assert plan(club) == plan(club, "--afresh")

    drive(ledger, script)


def test_who_pays_whom_and_eight_bills_fit_a_small_terminal(club, sheet, ledger):
    names = ["Ann", "Ben", "Cho", "Dao", "Somchai", "สมศักดิ์", "王小明", "Big C (host)"]
    club("import", sheet(night(1, Ann=110, Ben=-110)))
    club("import", sheet(night(6, "10 THB", **dict(zip(names, [128, 70, 40, -7, -11, -23, -47, -150], strict=True)))))
    club("cost", "Ann", 800, "--reason", "beer")
    words = " ".join(drive(ledger, lambda press: press(SUMMARY)).split())
    assert len(plan(club)) == 7
    assert all(" ".join(line.split()) in words for line in club("settle").out.splitlines())
    assert words.count(" = ") == 8 and words.index(" pays ") < words.index(" = ")


def test_someone_leaves_pays_and_shares_no_later_beer(club, ledger):
    start_night(ledger)

    async def script(press):
        await press("+6\n-1\n-4\n-1\n\n", Obey("cost Ann 100 beer"))
        await press(Obey("leave Cho"))
        assert "Cho: play -40, beer -25 = -65 THB" in press.words and "Cho pays Ann 65 THB" in press.words
        await press("\n", ["right"], "y", ["escape"], "+2\n-1\n-1\n\n")
        assert "Ann 10, Ben 10, Dao 10" in await press(Obey("cost Ben 30 ice"))
        assert "Dao paid Ann 5 THB" in await press(Obey("pay dao Ann 5"))

    drive(ledger, script)
    assert owed(club) == {("Ann", "THB"): 7500, ("Ben", "THB"): -2500, ("Dao", "THB"): -5000}


def test_the_books_take_dues_a_prize_and_a_purse_and_only_then_have_a_kitty(club, ledger, evening):
    async def script(press):
        for keys in (["b"], [":"], [["escape"], "+", ["alt+down"]], [["escape"] * 2, "x", ["alt+down"]]):
            assert "kitty" not in await press(*([["f7"]] if keys == ["b"] else []), *keys)
        await press(["escape"] * 2, Obey("dues"), "100\nBen, Eve\nMarch\n", Obey("prize Dao 30"), "the wooden spoon\n")
        assert "Ann & Ben" in await press(Obey("purse Ann, Ben"))
        await press("k")
        assert "in out in hand still to come still to pay 0 THB 0 THB 0 THB 170 THB 0 THB" in press.words
        await press(["escape"], Obey("statement Ben"))
        assert press.words.partition("Ann & Ben owe 80 THB.")[2].split()[:4] == ["Ann", "&", "Ben", "are"]

    drive(ledger, script)
