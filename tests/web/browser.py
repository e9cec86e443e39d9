"""The phone page in real Chromium, tapped as a player would, by the names that a screen reader has."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from engine.cards import ROW_NAMES, SUIT_SIGNS
from engine.notation.hands import parse_hand
from engine.wording.hands import rank_sign

NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("CLUB_TEST_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)
SUIT_NAMES = dict(zip(SUIT_SIGNS, ("spades", "hearts", "diamonds", "clubs"), strict=True))

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])
        yield browser
        browser.close()


class Phone:
    def __init__(self, browser, link, *seats, size=(320, 480), scheme="dark", scale=1, locale="en-US"):
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=scale,
            is_mobile=True,
            has_touch=True,
            color_scheme=scheme,
            locale=locale,
            reduced_motion="reduce",
        )
        self.page, self.faults, self.taps = self.context.new_page(), [], 0
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda said: "Content Security" in said.text and self.faults.append(said.text))
        self.page.goto(link)
        for at, player in enumerate(seats):
            if at:
                self.show_table()
                self.tap("Seats")
            self.tap(player, "dialog" if at else "main")
            self.lacks("Tap your name")

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, name, within="body"):
        self.taps += 1
        self.button(name, within).tap()

    def flush(self, row):
        self.taps += 1
        self.page.get_by_role("switch", name=f"{row} is a flush").tap()

    def show_table(self):
        if self.button("Table").count():
            self.tap("Table")

    def cards(self, ranks):
        for rank in ranks:
            self.tap(rank.replace("T", "10"), "footer")

    def enter(self, hand):
        for name, row in zip(ROW_NAMES, parse_hand(hand).rows, strict=True):
            for card in row.cards:
                self.tap(rank_sign(card.rank) if card.rank else "joker", "footer")
                if card.suit:
                    self.tap(SUIT_NAMES[card.suit])
            if row.marked:
                self.flush(name)

    def play(self, hand):
        self.enter(hand)
        self.tap("Send")

    def sees(self, *texts, within="body"):
        for text in texts:
            expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)

    def lacks(self, text):
        expect(self.page.locator("body")).not_to_contain_text(text, use_inner_text=True)

    @property
    def laid(self):
        """The ranks on the hand's screen."""
        return "".join(self.page.locator(".hand .rank").all_inner_texts()).replace("10", "T")
