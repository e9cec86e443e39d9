"""A session's summary."""

import pytest

from club.ledger.money import books
from club.ledger.sessions import sessions
from engine.wording.hands import signed
from tests.dealing import FOUR, SAMPLES
from tests.tui.driving import Obey, drive
from tests.web.serving import start_night


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_the_table_and_the_summary_agree_with_score(ledger, club, sample):
    club("import", sample)
    club("reopen", 1)

    async def script(press):
        for screen in (press.text, await press(["f9"])):
            for name, total in club("score", sample, "--json").json["totals"].items():
                assert f"{name} {signed(total)} " in " ".join(screen.split())

    drive(ledger, script, (120, 40))


def test_ending_opens_the_summary_to_copy_save_and_mark_paid(demo, club, tmp_path):
    async def script(press):
        assert "Cho pays Ann 590 THB" in " ".join((await press(Obey("end"), "y")).split())
        await press("c")
        copied, whole = press.app.clipboard, club("export", 3).out
        assert "1. Ann +88 (+1,000 THB)" in copied and "Cho pays Ann 590 THB" in copied
        assert [part for part in ("Bills", "Rules", "Seal") if part in copied or part not in whole] == []
        assert "Saved" in await press(["ctrl+s"], "\n")
        for form in ("html", "text", "xlsx", "csv", "sheet", "json"):
            assert "Saved" in await press(f"s{form}\n")
        assert "already exists" in await press("s\n")
        assert "All paid." in await press(["escape"], "py")
        assert "Nothing is due" in await press("p")
        assert "New session" in await press(["escape"])

    drive(demo, script)
    assert len(list(tmp_path.glob("2026-03-06-Friday-at-the-shop.*"))) == 7
    assert {party for party, _ in books.balances(demo)}.isdisjoint(FOUR)


def test_the_audit_and_the_season_save_their_pictures(demo, tmp_path):
    async def script(press):
        assert "Saved" in await press(Obey("audit 7"), "s\n")
        assert "Saved" in await press(["escape"], Obey("season"), "spng\n")

    drive(demo, script)
    assert sorted(file.name for file in tmp_path.glob("*.png")) == ["2026-03-06-Deal-7.png", "season.png"]


def test_the_summary_says_when_an_undone_deal_was_booked_again(ledger, club):
    def corrections():
        return [row.strip("•- ") for row in club("export", 1).out.splitlines() if "undone" in row]

    start_night(ledger, FOUR[:2])
    drive(ledger, lambda press: press("+1\n-1\n\n" * 2, ["f4"], "y"))
    assert corrections() == ["deal 2 undone: never booked again"]
    drive(ledger, lambda press: press("\n\n\n"))
    assert sessions.by_number(ledger, 1).head.last_deal == 2
    assert corrections() == ["deal 2 undone: booked again since"]
    drive(ledger, lambda press: press(["f4"], "y"))
    assert corrections() == ["deal 2 undone: booked again since", "deal 2 undone: never booked again"]


def test_quick_keys_scroll_as_far_as_slow_ones(demo):
    async def script(press):
        await press(["f9"], ["end"])
        quick = await press(["down"] * 6)
        await press(["escape", "f9"], ["end"])
        slow = [await press(["down"]) for _ in range(6)]
        assert quick == slow[-1] != slow[-2]

    drive(demo, script)
