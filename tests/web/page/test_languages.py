"""The page in each language."""

import re

from club.language import LANGUAGES, speaking, tr
from club.web.replies.words import page_words
from engine import preset
from tests.dealing import FOUR, SWEEP
from tests.depth import depth
from tests.made_up import STAND_IN, made_up_language
from tests.web.browser import Phone, expect
from tests.web.serving import Client, play, served, start_night

NAMES = "甲乙丙丁"
ALL_THAT_IS_TOLD = """() => [document.title, document.body.innerText,
  ...[...document.querySelectorAll("[aria-label]")].map((element) => element.getAttribute("aria-label"))].join(" ")"""


def word(language, key):
    with speaking(language):
        return tr(page_words()[key])


def test_a_phone_follows_its_browser_and_its_switch_and_a_hand_fits_in_each_language(browser, server):
    phone, others = Phone(browser, server.link, locale="th-TH"), Client(server.link, *FOUR[1:])
    phone.tap("Ann")
    phone.enter(SWEEP[0]), phone.tap(word("th", "send"))
    play(others, SWEEP[1:], 1, FOUR[1:])
    phone.sees(word("th", "totals"), word("th", "calls"))
    phone.cards("QT9AA865Q9652")
    before = "th"
    for language in ["th", *depth(["vi", "en"], [other for other in LANGUAGES if other != "th"])]:
        if language != before:
            phone.tap(word(before, "language")), phone.button(LANGUAGES[language]).tap()  # which loads the page again
        expect(phone.page.locator("html")).to_have_attribute("lang", language)
        phone.page.locator(".verdict.warning").wait_for()
        assert phone.misfits == [], language
        phone.tap(word(language, "table"))
        phone.sees(word(language, "totals"), word(language, "calls"))
        assert ("Ann sweeps Ben" in phone.page.inner_text("body")) == (language == "en")
        before = language


def test_every_word_on_the_page_is_a_message(browser, ledger, club):
    start_night(ledger, NAMES, preset("classic").changed({"horse.card": "Ah"}), title="")
    with made_up_language(), served(ledger) as server:
        phone, others, seen = Phone(browser, server.link, locale=STAND_IN), Client(server.link, *NAMES[1:]), []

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
        tap("list", ".list"), tap("open", ".duel")
        tap("flag", "dialog[open]"), choose(0)
        look(".deal .notice")
        others.hand("乙", "escape", 2)
        look('[data-do="answer"]')
        tap("seats", "dialog[open]"), choose(-1)
        club("end", 1)
        look(".due")
    look("#trouble:not(:empty)")
    english = set(re.findall("[A-Za-z]{2,}", re.sub(r"\w{4}-\w{4}-\w{4}", "", " ".join(seen))))
    assert english == {"THB"}
