"""The books and the season."""

from club.ledger.money import books
from tests.tui.driving import drive


def test_the_books_and_the_season(demo, club, tmp_path):
    async def script(press):
        assert "Ann will be at -5 CNY" in await press(":books\n\ne3.50")
        assert "Ann paid สมศักดิ์ 3.50 CNY" in await press("\n")
        await press(":opening\nEve\nAnn\n7 THB\nnotebook\n", ":write-off\nEve\nAnn\n2 THB\nbirthday\n")
        await press(":holder Cho\n", ":kitty-spend\n9 THB\ncards\n", "s\n")
        assert "Eve owes 5 THB." in await press(":statement Eve\n")
        await press(["escape"], ["down"] * 40, "\nmistake\n", ["escape"])
        assert "Anna" in await press(":season\n:players\n:rename\nAnn\nAnna\n")
        assert "both played" in await press(":merge\nAnna\nBen\n")
        assert "王小明" not in await press(["escape"], ":retire Eve\n", ["escape"], "/2026-03-01\n")

    drive(demo, script)
    assert [entry.struck for entry in books.transactions(demo)].count("mistake") == 1
    assert "Eve,THB,-5.00" in (tmp_path / "balances.csv").read_text("utf-8")
    club("verify")


def test_the_books_never_record_what_a_shell_just_did(demo, club):
    async def script(press):
        await press(":books\n")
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
        await press(":players\n:merge\nมะลิ\nBen")
        assert "as one 3 -4.50 CNY, -450 THB" in press.words
        assert books.balances(demo) == before
        assert "มะลิ is now Ben" in await press("\n")
        assert "two players again" in await press(":unmerge\n", ["right"], "\n")
        assert books.balances(demo) == before

    drive(demo, script)
