"""Settling up on the page, and on the exported one."""

import io

from PIL import Image

from tests.scanning import scanned
from tests.web.browser import Phone
from tests.web.evenings import PROMPTPAY, book_a_draw, code_of, two_tables
from tests.web.serving import served


def test_the_payer_saves_the_code_and_sees_it_paid(club, sheet, ledger, browser):
    two_tables(club, sheet)
    with served(ledger) as server:
        ben = Phone(browser, server.link, "Ben")
        book_a_draw(ledger)
        club("end", 1)
        ben.sees("Ben pays Ann", "40 THB", "other tables +20", f"PromptPay {PROMPTPAY}", within=".due")
        with ben.page.expect_download() as download:
            ben.page.get_by_role("link", name="Save the code").tap()
        shown = Image.open(io.BytesIO(ben.page.locator(".code img").screenshot()))
        assert scanned(Image.open(download.value.path())) == scanned(shown) == [code_of(club, "Ben", "1,2")]
        ben.page.evaluate("document.addEventListener('copy', (event) => (window.copied = event.target.value))")
        ben.tap("Copy")
        assert ben.page.evaluate("window.copied").splitlines()[:2] == ["Who pays whom", "Ben pays Ann 40 THB"]
        club("pay", "Ben", "Ann", 40, "--method", "transfer", "--session", 1)
        ben.sees("Ben paid Ann 40 THB (transfer)", "✓", within=".plan")
        ben.lacks("Save the code")
        assert ben.faults == []


def test_a_tap_shows_the_night_s_picture_and_a_deal_s(club, sheet, ledger, browser):
    two_tables(club, sheet)
    with served(ledger) as server:
        ben = Phone(browser, server.link, "Ben")
        book_a_draw(ledger)
        club("end", 1)
        for path in ("api/night.png", "api/deals/2.png"):
            ben.page.locator(f"[data-with='{path}']").press("Enter")
            ben.sees("Press and hold", within="dialog")
            assert ben.page.locator("dialog img").evaluate("(it) => it.decode().then(() => it.naturalWidth)") == 1080
            ben.page.keyboard.press("Escape")
        assert ben.faults == []


def test_the_exported_page_has_a_code_that_scans_only_when_asked(club, sheet, ledger, browser):
    two_tables(club, sheet)
    assert "Payment codes" not in club("export", "1,2", "--format", "html").out
    page = browser.new_page()
    page.set_content(club("export", "1,2", "--format", "html", "--codes").out)
    page.locator("summary", has_text="Ben pays Ann").click()
    assert scanned(Image.open(io.BytesIO(page.screenshot(full_page=True)))) == [code_of(club, "Ben", "1,2")]


def test_after_the_night_a_new_browser_needs_the_scorer_s_yes(club, sheet, ledger, browser):
    two_tables(club, sheet)
    club("end", 1)
    with served(ledger) as server:
        ben = Phone(browser, server.link)
        ben.tap("Ben"), ben.sees("the scorer must let it in", within="dialog"), ben.tap("Ask the scorer")
        ben.sees("show the scorer this number"), ben.lacks(PROMPTPAY)
        club("let-in", ben.page.inner_text(".number"))
        ben.sees(f"PromptPay {PROMPTPAY}", "press and hold", within=".due")
        assert "A phone asks for Ben's seat" in server.troubles[0]
