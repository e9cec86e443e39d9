"""The books and the season."""

from club.ledger.money import books
from tests.tui.driving import Obey, ToPanel, drive


def test_the_books_and_the_season(demo, club, tmp_path):
    async def script(press):
        assert "Ann will be at -5 CNY" in await press(Obey("books"), "\ne3.50")
        assert "Ann paid สมศักดิ์ 3.50 CNY" in await press("\n")
        await press(Obey("opening"), "Eve\nAnn\n7 THB\nnotebook\n", Obey("write-off"), "Eve\nAnn\n2 THB\nbirthday\n")
        await press(Obey("holder Cho"), Obey("kitty-spend"), "9 THB\ncards\n", "s\n")
        assert "Eve owes 5 THB." in await press(Obey("statement Eve"))
        await press(["escape"], ToPanel("Payments"), ["end"], "\nmistake\n", ["escape"])
        assert "Anna" in await press(Obey("season"), Obey("players"), Obey("rename"), "Ann\nAnna\n")
        assert "both played" in await press(Obey("merge"), "Anna\nBen\n")
        assert "王小明" not in await press(["escape"], Obey("retire Eve"), ["escape"], "/2026-03-01\n")

    drive(demo, script)
    assert [entry.struck for entry in books.transactions(demo)].count("mistake") == 1
    assert "Eve,THB,-5.00" in (tmp_path / "balances.csv").read_text("utf-8")
    club("verify")


def test_the_books_never_record_what_a_shell_just_did(demo, club):
    async def script(press):
        await press(Obey("books"))
        await press("\n")
        club("pay", "Ann", "สมศักดิ์", "8.50", "CNY")
        assert "changed elsewhere" in await press("y")
        assert "Ann paid สมศักดิ์ 8.50 CNY" in press.text
        await press(["escape", "f9"])
        press.stop_polling()
        club("pay", "Cho", "Ann", 590, "THB")
        assert "changed elsewhere" in await press("py")

    before = len(books.transactions(demo))
    drive(demo, script)
    assert len(books.transactions(demo)) == before + 2


def test_a_merge_is_previewed_and_taken_back(demo):
    async def script(press):
        before = books.balances(demo)
        await press(Obey("players"), Obey("merge"), "มะลิ\nBen")
        assert "as one 3 -4.50 CNY, -450 THB" in press.words
        assert books.balances(demo) == before
        assert "มะลิ is now Ben" in await press("\n")
        assert "two players again" in await press(Obey("unmerge"), ["right"], "\n")
        assert books.balances(demo) == before

    drive(demo, script)
