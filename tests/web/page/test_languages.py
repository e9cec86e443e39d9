import re

import pytest

from club.language import LANGUAGES, speaking, tr
from club.web.replies.words import page_words
from engine import preset
from tests.dealing import ROOT, SWEEP
from tests.web.browser import Phone
from tests.web.serving import Client, serving, start_night
from tests.web.test_page import FITS

NAMES = "甲乙丙丁"
IN_THE_MADE_UP_LANGUAGE = f"""
import sys; sys.path.insert(0, {str(ROOT)!r})
from club.cli import main
from tests.made_up import made_up_language
with made_up_language(): main()
"""
ALL_THAT_IS_TOLD = """() => [document.title, document.body.innerText,
  ...[...document.querySelectorAll("[aria-label]")].map((element) => element.getAttribute("aria-label"))].join(" ")"""


def word(language, key):
    with speaking(language):
        return tr(page_words()[key])


def test_each_phone_follows_its_browser_and_has_a_switch(browser, ledger, monkeypatch):
    start_night(ledger)
    monkeypatch.setenv("CLUB_LANG", "vi")
    with serving() as server:
        wishes = {"th-TH": "th", "zh-TW": "zh-Hant", "de-DE": "vi", "en-GB": "en"}
        phones = {language: Phone(browser, server.link, locale=locale) for locale, language in wishes.items()}
        table = Client(server.link, "Ann", "Ben", "Cho", "Dao")
        for name, hand in zip(table.table["totals"], SWEEP, strict=True):
            table.hand(name, hand)
        assert table.table["last"]["events"] == ["Ann sweeps Ben"]  # a program gets English
        for language, phone in phones.items():
            phone.sees(word(language, "totals"), word(language, "calls"))
            assert phone.page.locator("html").get_attribute("lang") == language
            assert ("Ann sweeps Ben" in phone.page.inner_text("body")) == (language == "en")
        phones["th"].tap(word("th", "language")), phones["th"].tap("简体中文")
        phones["th"].sees(word("zh-Hans", "totals"))
        phones["th"].page.reload()
        phones["th"].sees(word("zh-Hans", "calls"))


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_hand_fits_the_smallest_phone(browser, server, language):
    phone = Phone(browser, server.link, locale=language)
    phone.tap("Ann")
    phone.cards("QT9AA865Q9652")
    phone.page.locator(".verdict.warning").wait_for()
    assert phone.page.evaluate(FITS) == []


def test_every_word_on_the_page_is_a_message(browser, ledger, club):
    start_night(ledger, NAMES, preset("classic").changed({"horse.card": "Ah"}), title="")
    with serving(program=("-c", IN_THE_MADE_UP_LANGUAGE)) as server:
        phone, others, seen = Phone(browser, server.link), Client(server.link, *NAMES[1:]), []

        def look(at):
            phone.page.locator(at).first.wait_for()
            seen.append(phone.page.evaluate(ALL_THAT_IS_TOLD))

        def tap(action, then, value=None):
            phone.page.locator(f'[data-do="{action}"]' + (f'[data-with="{value}"]' if value else "")).first.tap()
            look(then)

        def choose(at):
            phone.page.locator("dialog button").nth(at).tap()

        look(".join")
        tap("join", ".hand")
        tap("more", "dialog[open]"), choose(-1)
        phone.cards("QT9AA865Q9653")
        look(".verdict.warning")
        tap("send", "dialog[open]"), choose(0)
        tap("flush", ".suited", "2")
        tap("send", "dialog[open]"), choose(0)
        for name, hand in zip(NAMES[1:], SWEEP, strict=False):
            others.hand(name, hand, confirm=True)
        look(".notice.warning")
        tap("enter", ".hand"), tap("erase", ".slot"), phone.cards("2")
        tap("send", "dialog[open]"), choose(0)
        look(".duel")
        tap("flag", "dialog[open]"), choose(0)
        look(".deal .notice")
        others.hand("乙", "escape", 2)
        look('[data-do="answer"]')
        tap("seats", "dialog[open]"), choose(-1)
        club("end", 1)
        look(".due")
    look("#trouble:not(:empty)")
    english = set(re.findall("[A-Za-z]{2,}", re.sub(r"\w{4}-\w{4}-\w{4}", "", " ".join(seen))))
    assert english == {"THB", "classic"}  # a currency and a preset
