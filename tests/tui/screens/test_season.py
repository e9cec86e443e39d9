"""A cup through the app, the season's page, and a player's."""

from club.domain.competitions.draw import repeats
from club.domain.competitions.scope import Scope
from club.evening.rounds import played_rounds
from club.ledger.sessions import sessions
from tests.dealing import KILL, SWEEP, lines
from tests.tui.driving import Obey, drive
from tests.tui.playing import DEAL, keys

TWELVE = "Ann, Ben, Cho, Dao, Eve, Fay, Gus, Hoa, สมศักดิ์, 王小明, Kit, Bartholomew"
NEXT_TABLE = ["ctrl+t"]


def test_a_cup_of_twelve_at_three_tables(ledger, club):
    async def script(press):
        await press(Obey("round"))
        assert "a draw takes 2 to" in await press("Ann\n", "Cup\n")
        drawn = await press.fill("\n", players=TWELVE, competition="Cup", stake="100 THB")
        assert "Table 3: " in drawn and not sessions.listing(ledger)
        assert "Cup, round 1, table 1" in await press("y")
        await press(DEAL, NEXT_TABLE, DEAL, NEXT_TABLE, "+6\n", Obey("round"))
        assert "deal 1 at Cup, round 1, table 3 is not" in await press("\n")
        await press(["escape"], "-6\n+3\n-3\n\n", Obey("round"))
        await press.fill("\n", seating="standings")
        assert "3 meetings are repeats" in press.words and "This ends Cup, round 1, table 1;" in press.words
        assert "Cup, round 2, table 1" in await press("y", DEAL)
        await press(NEXT_TABLE, DEAL, NEXT_TABLE, DEAL, Obey("season"), ["f6"])
        page = await press.fill("\n", rank_by="points")
        assert all(name in page for name in TWELVE.split(", "))
        assert press.words.count("THB") >= 6 and "Ranked by points" in page
        return page

    page = drive(ledger, script)
    rounds = played_rounds(ledger, Scope(competition="Cup"))
    assert [len(one.tables) for one in rounds] == [3, 3] and repeats(rounds) == 3
    assert [listed.ended for listed in sessions.listing(ledger)] == [True] * 3 + [False] * 3
    assert not sessions.owes_backup(ledger)
    rows = club("standings", "--competition", "Cup", "--json").json["standings"]
    assert {row["nights"] for row in rows} == {1} and sum(row["points"] for row in rows) == 6 * 6
    assert rows[0]["player"] in page.splitlines()[3] and club("standings", "--json").json["standings"] == []
    club("verify")


def test_a_round_leaves_other_tables_alone_and_has_a_bench(ledger):
    async def script(press):
        await press("Ann, Ben\n", NEXT_TABLE, "Cho, Dao\n")
        assert "Card night 3" in await press(Obey("new-table"))
        await press(["escape"], Obey("round"))
        assert "Ann is at Card night" in await press.fill("\n", competition="Cup")
        assert "Sitting out: " in await press.fill("\n", players="Eve, Fay, Gus, Hoa, Kit")
        await press("y", DEAL, Obey("round"))
        await press("\n")
        await press("y", DEAL)
        assert "Cup" in (await press(Obey("tonight"))).splitlines()[0] and "Card night" not in press.text
        assert "Card night" in await press("t")

    drive(ledger, script)
    assert [listed.ended for listed in sessions.listing(ledger)] == [False, False, True, False]
    first, second = played_rounds(ledger, Scope(competition="Cup"))
    assert len({*first.sitting_out, *second.sitting_out}) == 2


def test_luck_and_a_players_page_leave_out_the_deal_in_hand(ledger, club, sheet):
    club("import", sheet(f"date: 2026-03-06\n{lines(SWEEP)}"))

    async def script(press):
        await press("Ann, Ben, Cho, Dao\n", keys(KILL), Obey("undo y"), Obey("season"))
        luck = await press(["tab"])
        assert "Luck and play" in luck and luck.count("too few") >= 4 and "unlucky" in luck
        await press(["tab"], ["end"], "\n")
        return press.words

    page = drive(ledger, script, (80, 60))
    for words in (
        "♠ Ben",
        "-6 water · 1 night · 1 deal",
        "over 1 hand",
        "-6 on 2026-03-06",
        "Loses to",
        "Costliest habit",
    ):
        assert words in page
    assert "laid Q J 10 K 7 6 5 4 A Q 7 6 4" in page
