"""The phone page in real Chromium, tapped as a player would, by the names that a screen reader has."""

import json
import os
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from engine.cards import ROW_NAMES, SUIT_SIGNS
from engine.notation.hands import parse_hand
from engine.wording.hands import rank_sign
from tests.depth import IS_DEEP
from tests.tui.driving import PATIENCE

# The headless shell is the same engine without the windows, and opens a phone in half the time.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("CLUB_TEST_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)
SUIT_NAMES = dict(zip(SUIT_SIGNS, ("spades", "hearts", "diamonds", "clubs"), strict=True))
SEND = re.compile("^(Send( for .*)?|Not in yet: send)$")

# Each context is a window, whose address bar would load pages of its own. This list replaces Playwright's, so it
# repeats those features of that list that would reach the network or hold back input.
UNWANTED = (
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI", "SpareRendererForSitePerProcess"),
    *("AimEnabled", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "LensOverlay", "MediaRouter"),
    *("NetworkTimeServiceQuerying", "OptimizationHints", "PaintHolding", "PreconnectToSearch"),
    *("AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "ThirdPartyStoragePartitioning"),
)
# Where each key of the pad is, by its name, once the hand fills the screen.
PLACES_OF_KEYS = """() => document.body.matches(".entering") && JSON.stringify(Object.fromEntries(
  [...document.querySelectorAll("footer button")].map((key) => {
    const { x, y, width, height } = key.getBoundingClientRect();
    return [key.getAttribute("aria-label") ?? key.innerText, [x + width / 2, y + height / 2]];
  })))"""
CLICK_AT = """(places) => places.forEach(([x, y]) => document.elementFromPoint(x, y).closest("button").click())"""
# Clicks the one button found, if a finger could do so now, and says whether it did.
CLICK_IF_READY = """async ([button, ...others]) => {
  if (!button || others.length || button.disabled) return false;
  const { x, y, width, height } = button.getBoundingClientRect();
  const tap = { bubbles: true, cancelable: true, detail: 1, clientX: x + width / 2, clientY: y + height / 2 };
  const under = document.elementFromPoint(tap.clientX, tap.clientY);
  if (!button.contains(under)) return false;
  const dialog = button.closest("dialog");
  under.dispatchEvent(new PointerEvent("pointerdown", tap));
  under.dispatchEvent(new PointerEvent("click", tap));
  if (dialog && !dialog.open) await new Promise((done) => dialog.addEventListener("close", done)); // it acts only then
  return true;
}"""
# The page's clock moves only with a tap: by a second, or by a tenth for the second half of a `double_tap`.
UNHURRIED = """if (!("isHurried" in window)) {
  let ahead = 0;
  window.isHurried = false;
  performance.now = () => ahead;
  addEventListener("pointerdown", () => (ahead += window.isHurried ? 100 : 1000), true);
}"""
# Whatever scrolls, and any button that is under 44 px or off the screen.
MISFITS = """() => {
  const scrolls = [document.scrollingElement, document.querySelector("main")]
    .filter((box) => box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth);
  const small = [...document.querySelectorAll("header button, main button, footer button")].filter((button) => {
    const { width, height, right, bottom } = button.getBoundingClientRect();
    return Math.min(width, height) < 44 || right > innerWidth || bottom > innerHeight;
  });
  return [...scrolls, ...small].map((element) => element.outerHTML.slice(0, 80));
}"""

expect.set_options(timeout=PATIENCE * 1000)


@contextmanager
def chromium():
    flags = ["--disable-gpu", "--disable-quic", f"--disable-features={','.join(UNWANTED)}"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        yield browser
        browser.close()


class Phone:
    """With `touches`, or in the deep run, every tap is a real touch. Otherwise most are a script's, which is quicker.

    `script` runs before each page that it loads.
    """

    def __init__(
        self, browser, link, *seats, size=(320, 480), scheme="dark", scale=1, locale="en-US", touches=False, script=""
    ):
        self.touches = touches or IS_DEEP
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            device_scale_factor=scale,
            is_mobile=True,
            has_touch=True,
            color_scheme=scheme,
            locale=locale,
            reduced_motion="reduce",
        )
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.add_init_script(UNHURRIED + script)
        self.faults, self.taps = [], 0
        self.open_tab(link)
        self.take(seats)

    def open_tab(self, link):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda said: "Content Security" in said.text and self.faults.append(said.text))
        self.page.goto(link)

    def take(self, seats):
        for at, player in enumerate(seats):
            if at:
                self.show_table()
                self.tap("Seats")
            self.sees(player, within="dialog" if at else "main")
            self.tap(player, "dialog" if at else "main")
            self.lacks("Tap your name")

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, name, within="body"):
        self._tap(self.button(name, within))

    def _tap(self, button):
        self.taps += 1
        if self.touches or not button.evaluate_all(CLICK_IF_READY):
            button.tap()

    def double_tap(self, name, between, within="body"):
        """Taps one spot twice. `between` waits for what the first tap brings up."""
        self.button(name, within).wait_for()
        box = self.button(name, within).bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        self.page.touchscreen.tap(*spot)
        between()
        self.page.evaluate("window.isHurried = true")
        self.page.touchscreen.tap(*spot)
        self.page.evaluate("window.isHurried = false")

    def reload(self):
        self.page.reload()

    def write(self, text):
        self.page.get_by_role("textbox").fill(text)

    def is_on(self, switch, state=True):
        expect(self.page.get_by_role("switch", name=switch)).to_be_checked(checked=state)

    def flush(self, row):
        self._tap(self.page.get_by_role("switch", name=f"{row} is a flush"))

    def show_table(self):
        if self.button("Table").count():
            self.tap("Table")

    def keys(self, first, *rest):
        """Presses keys of the pad. Finding one by its name is slow, so only the first is found so."""
        self.tap(first, "footer")
        self.taps += len(rest)
        if not rest:
            return
        places = json.loads(self.page.wait_for_function(PLACES_OF_KEYS).json_value())
        if self.touches:
            for name in rest:
                self.page.touchscreen.tap(*places[name])
        else:
            self.page.evaluate(CLICK_AT, [places[name] for name in rest])

    def cards(self, ranks):
        self.keys(*(rank.replace("T", "10") for rank in ranks))

    def enter(self, hand):
        rows, names = parse_hand(hand).rows, []
        for card in (card for row in rows for card in row.cards):
            names.append(rank_sign(card.rank) if card.rank else "joker")
            if card.suit:
                names.append(SUIT_NAMES[card.suit])
        self.keys(*names)
        for name, row in zip(ROW_NAMES, rows, strict=True):
            if row.marked:
                self.flush(name)

    def play(self, hand):
        self.enter(hand)
        self.send()

    def send(self):
        self.tap(SEND, "footer")

    def sees(self, *texts, within="body"):
        for text in texts:
            expect(self.page.locator(within)).to_contain_text(text, use_inner_text=True)

    def lacks(self, text):
        expect(self.page.locator("body")).not_to_contain_text(text, use_inner_text=True)

    def has_laid(self, ranks):
        """Waits for these ranks on the hand's screen."""
        expect(self.page.locator(".hand .rank")).to_have_text([rank.replace("T", "10") for rank in ranks])

    @property
    def misfits(self):
        return self.page.evaluate(MISFITS)
