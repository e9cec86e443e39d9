import os
import random
from pathlib import Path

import pytest

from club.cli.play import demo_ledger
from club.ledger import money
from engine.words import signed
from tests.dealing import KILL, SAMPLES, lines
from tests.tui.driving import drive

SNAPSHOTS = Path(__file__).with_name("snapshots")


@pytest.fixture
def demo(tmp_path):
    return demo_ledger(tmp_path / "club.db")


@pytest.mark.parametrize(
    ("name", "keys", "size"),
    [
        ("preview", ["\n".join(KILL) + "\n"], (80, 24)),
        ("large-table", ["AsKd7h 8s8d4c4h2s AhQhJh9h3h\nK98 A7"], (160, 44)),
        ("audit", [":audit 4\n"], (80, 24)),
        ("summary", [["f9"]], (80, 24)),
        ("picker", ["AsKd7h 8s8d4c4h2s AhQhJh9h3h\n", ["f5", "right", "enter"]], (80, 24)),
    ],
)
def test_main_screens(demo, name, keys, size):
    """Set UPDATE_SNAPSHOTS=1 to accept a change."""
    screen = drive(demo, lambda press: press(*keys), size) + "\n"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        (SNAPSHOTS / f"{name}.txt").write_text(screen, "utf-8")
    assert screen == (SNAPSHOTS / f"{name}.txt").read_text("utf-8")


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_the_table_and_the_summary_agree_with_score(ledger, club, sample):
    club("import", sample)
    club("reopen", 1)

    async def script(press):
        for screen in (press.text, await press(["f9"])):
            for name, total in club("score", sample, "--json").json["totals"].items():
                assert f"{name} {signed(total)} " in " ".join(screen.split())

    drive(ledger, script, (120, 40))


def test_a_dispute_from_flag_to_amendment(demo, club):
    async def script(press):
        assert "1st pair" in await press(["f3"], "/kill\n")
        await press("dAnn laid late\n")
        screen = await press("w", ["ctrl+u"], "Ann: foul")
        assert "Ann fouls" in screen
        assert "deal 14: Ann laid late" in await press(["escape", "escape", "f8"])
        screen = await press("n:audit 14\na", ["ctrl+u"], "Ann: foul\n")
        assert "Ann +88 -74 -162 -1,620 THB" in " ".join(screen.split())
        assert club("audit", 3, 14, "--json").json["water"]["Ann"] == 144
        assert "deal 14 amended: too late" in await press("too late\n")
        assert "Ann: QQ5 / JJJ77 / KKK44" in await press("dagreed\n", ["end"])
        assert "void" in await press("vmisdeal\n", ["home"])
        await press("vno misdeal\n", "jAnn +1, kitty -1\nfine\n", "p20 THB", ["tab", "tab"], "16\nraised\n")
        assert "Ann -73" in " ".join((await press(["escape"])).split())

    drive(demo, script)
    assert club("audit", 3, 16, "--json").json["stake"]["amount"] == 2000
    club("verify")


def test_best_play_and_the_review_come_from_a_worker(ledger, club, sheet):
    club("import", sheet("Ann: AA9 QQ976 KKK42\nBen: 432 8877A JJ553"))

    async def script(press):
        assert "expected water lost" in await press(["f7"], "ab")
        assert "Ann gave away" in await press(["escape", "escape"], "\nr")

    drive(ledger, script)


def test_ending_opens_the_summary_to_copy_save_and_mark_paid(demo, club, tmp_path, monkeypatch):
    monkeypatch.setattr("pyperclip.copy", lambda text: None)  # leaves the developer's clipboard alone

    async def script(press):
        assert "Cho pays Ann 590 THB" in await press(":end\ny")
        await press("c")
        assert press.app.clipboard == club("export", 3).out
        for form in ("html", "text", "xlsx", "csv", "sheet", "json"):
            assert "Saved" in await press(f"s{form}\n")
        assert "already exists" in await press("s\n")
        assert "All paid." in await press(["escape"], "p")
        assert "Nothing is due" in await press("p")
        assert "New session" in await press(["escape"])

    drive(demo, script)
    assert len(list(tmp_path.glob("2026-03-06-Friday-at-the-shop.*"))) == 6
    assert {currency for _, currency in money.balances(demo)} == {"CNY"}


def test_a_night_is_not_marked_paid_over_payments_that_may_cover_it(demo, club):
    club("pay", "Cho", "Ann", 2000, "THB")

    async def script(press):
        assert "Cho paid Ann 2,000 THB" in await press(["f9"], "p")
        await press("n")

    before = money.balances(demo)
    drive(demo, script)
    assert money.balances(demo) == before


def test_the_books_and_the_season(demo, club, tmp_path):
    async def script(press):
        assert "Ann will be at -5 CNY" in await press(":books\n\n3.50")
        assert "Ann paid สมศักดิ์ 3.50 CNY" in await press("\n")
        assert "via Dao" in await press("vdao\n")
        await press("oEve\nAnn\n7 THB\nnotebook\n", "wEve\nAnn\n2 THB\nbirthday\n", "hCho\n", "k9 THB\ncards\n", "x\n")
        assert "Eve owes 5 THB." in await press("sEve\n")
        await press(["escape"], ["down"] * 40, "\nmistake\n", ["escape"])
        assert "Anna" in await press(":season\nrAnn\nAnna\n")
        assert "both played" in await press("mAnna\nBen\n")
        assert "王小明" not in await press(["escape"], "tEve\n", "d2026-03-01\n")

    drive(demo, script)
    assert [move.struck for move in money.transactions(demo)].count("mistake") == 1
    assert "Eve,THB,-5.00" in (tmp_path / "balances.csv").read_text("utf-8")
    club("verify")


def test_house_rules_are_made_tried_saved_and_used(ledger, club, sheet):
    async def script(press):
        assert "was +9 -3 +3 -9" in await press(["f6"], ["down"] * 11, "4")
        assert "takes a whole number" in await press("x")
        assert "Saved the rules as shop" in await press(["backspace"], "\nshop\n")
        assert "shop · no stake" in await press("Ann, Ben\n")

    drive(ledger, script)
    assert "shop" in club("rules").out
    hands = sheet(lines(["555 6789T AQ942f", "K98 QQ652 AKT42f"], "AB"))
    assert club("score", hands, "--rules", "shop", "--json").json["totals"]["A"] == 4


@pytest.mark.parametrize("size", [(80, 24), (40, 10), (170, 50)])
def test_random_keys_never_crash_the_app_or_harm_the_ledger(demo, club, size, monkeypatch):
    monkeypatch.setattr("pyperclip.copy", lambda text: None)
    rng = random.Random(size[0])
    named = [*(f"f{n}" for n in range(1, 10)), *["escape", "enter"] * 4, "up", "down", "left", "right", "tab", "end"]
    typed = [*"yyanvdjpwtsohkm1:[", "Ann", "5", *(f"{hand}\n" for hand in KILL), "escape\n", "foul\n"]

    async def script(press):
        for _ in range(150):
            await press(*([rng.choice(named)] if rng.random() < 0.55 else rng.choice(typed) for _ in range(3)))

    drive(demo, script, size)
    assert "sound" in club("verify").out
