"""Choosing a language, and the real catalogues on the real screens."""

from datetime import date

import pytest

from club.cli.commands.play import demo_ledger
from club.language import LANGUAGES, speaking, spoken, tr
from club.language.choosing import of_browser
from club.ledger.sessions import sessions
from club.views.text import plain, wrap
from engine.wording.messages import msg
from tests.dealing import FOUR, FRIDAY
from tests.depth import depth
from tests.tui.driving import drive
from tools.make_catalogues import TRANSLATED


@pytest.mark.parametrize(
    ("option", "variable", "saved", "system", "expected"),
    [
        ("vi", "th", "zh-Hans", "zh_TW.UTF-8", "vi"),
        ("", "zh_TW", "zh-Hans", "th_TH.UTF-8", "zh-Hant"),
        ("", "", "zh-Hans", "th_TH.UTF-8", "zh-Hans"),
        ("", "", "damaged", "th_TH.UTF-8", "th"),
        ("", "", "", "zh_HK", "zh-Hant"),
        ("", "", "", "de_DE.UTF-8", "en"),
        ("zh_CN", "", "", "C", "zh-Hans"),
    ],
)
def test_the_language_is_chosen_in_order(club, monkeypatch, tmp_path, option, variable, saved, system, expected):
    for name in ("LANGUAGE", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LC_ALL", system)
    monkeypatch.setenv("CLUB_LANG", variable)
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "language").write_text(saved)
    club(*(["--lang", option] if option else []), "rules")
    assert spoken() == expected


def test_an_unknown_language_lists_the_codes(club):
    assert "en, th, zh-Hans, zh-Hant, vi" in club("--lang", "de", "rules", code=2).err


@pytest.mark.parametrize(
    ("wishes", "expected"),
    [
        ("de, vi;q=0.5, th-TH;q=0.8", "th"),
        ("zh-HK,zh;q=0.9", "zh-Hant"),
        ("zh-Hans-HK", "zh-Hans"),
        ("th;q=0, ;q=x", None),
    ],
)
def test_a_browser_s_wishes(wishes, expected):
    assert of_browser(wishes) == expected


@pytest.mark.parametrize(
    ("language", "day"), [("th", "6 มี.ค. 2026"), ("zh-Hant", "2026年3月6日"), ("en", "2026-03-06")]
)
def test_a_date_in_a_sentence_is_written_as_the_language_does(language, day):
    with speaking(language):
        assert tr(msg("{day}", day=date(2026, 3, 6))) == day


def test_chinese_fills_its_lines_and_starts_none_with_a_closing_mark():
    lines = [plain(row) for row in wrap("Ann 打枪了三家，全垒打。每家付 48 水", 16)]
    assert lines == ["Ann 打枪了三家，", "全垒打。每家付", "48 水"]
    assert [plain(row) for row in wrap("一二三四，五", 8)] == ["一二三", "四，五"]


@pytest.mark.parametrize("language", depth(["th"], TRANSLATED))
def test_what_programs_read_is_the_same(club, language):
    club("import", FRIDAY)
    for args in (["audit", 1, 14, "--json"], *(["export", 1, "-f", form] for form in ("json", "csv", "sheet"))):
        assert club("--lang", language, *args).data == club(*args).data
    assert f'<html lang="{language}">' in club("--lang", language, "export", 1, "-f", "html").out
    assert " pays " not in club("--lang", language, "export", 1).out


def test_the_start_form_switches_and_remembers_the_language(ledger, club, monkeypatch):
    async def script(press):
        assert all(name in press.text for name in LANGUAGES.values())
        assert "Players" not in await press("Ann, Ben", ["f3"])
        assert spoken() == "th"
        await press.click("Tiếng Việt")
        assert "Card night" not in await press("\n")

    drive(ledger, script)
    assert (sessions.by_number(ledger, 1).seats, club("sessions", "--json").json["sessions"][0]["title"]) == (
        FOUR[:2],
        "Card night",
    )
    monkeypatch.delenv("CLUB_LANG")
    club("rules")
    assert spoken() == "vi"


def test_the_languages_stay_in_sight_beside_a_long_list_of_regulars(ledger):
    screen = drive(demo_ledger(ledger.path), lambda press: press(["f7"], "+"))
    assert [text for text in (*LANGUAGES.values(), "Enter start") if text not in screen] == []


def test_a_summary_is_copied_and_saved_in_another_language(ledger, club, monkeypatch, tmp_path):
    club("import", FRIDAY)
    club("reopen", 1)
    monkeypatch.setattr("pyperclip.copy", (copied := []).append)

    async def script(press):
        assert "ไทย" in await press(["f9"], "lc")
        await press("s")
        await press.fill("\n", file="th.html")
        assert "Totals" in await press(["escape"])

    drive(ledger, script)
    assert copied[0].splitlines()[:2] == club("--lang", "th", "export", 1).out.splitlines()[:2]
    assert "ใครจ่ายใคร" in copied[0]
    assert '<html lang="th">' in (tmp_path / "th.html").read_text("utf-8")
