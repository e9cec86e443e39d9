"""Reading results on the page, and disputing them."""

import re

from engine import preset
from tests.dealing import FOUR, KILL, PLAIN, SWEEP
from tests.money import night
from tests.web.browser import Phone, expect
from tests.web.serving import Client, play, served, start_night

EIGHT = [*FOUR, "Eve", "Fay", "Gus", "Hal"]

BROKEN_WORDS = """() => {
  const [texts, broken] = [document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), []];
  while (texts.nextNode()) {
    for (const word of texts.currentNode.data.matchAll(/[\\p{L}\\d,]+/gu)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index), range.setEnd(texts.currentNode, word.index + word[0].length);
      const parts = [...range.getClientRects()];
      if (parts.some((part) => part.top >= parts[0].bottom - 2 && part.height)) broken.push(word[0]);
    }
  }
  return broken;
}"""


def top_of(phone, text):
    return phone.page.get_by_text(text).first.bounding_box()["y"]


def test_any_deal_is_a_tap_away_back_works_and_a_reader_is_left_in_peace(browser, server, club):
    table, tv = Client(server.link, *FOUR), Phone(browser, server.link)
    tv.tap("Just watch")
    for deal, hands in enumerate([SWEEP, KILL, PLAIN], 1):
        play(table, hands, deal)
    club("adjust", 1, "Ann +5, Ben -5", "--reason", "late fine")
    tv.sees("Deal 3", within=".title"), tv.tap("Deals")
    tv.sees("Adjustment", "Ann +5", "late fine", within=".list")
    tv.tap(re.compile("^Deal 1")), tv.sees("Ann sweeps Ben", within=".title")
    tv.page.go_back(), tv.sees("Adjustment")
    tv.page.go_back(), tv.sees("Deal 3", within=".title")

    tv.page.locator("main").evaluate("(main) => (main.scrollTop = 150)")
    before = top_of(tv, "Totals")
    play(table, KILL, 4)
    tv.sees("See deal 4"), tv.sees("Deal 3", within=".title")
    assert top_of(tv, "Totals") == before
    tv.tap("See deal 4"), tv.sees("Ann kills", within=".title")
    assert tv.faults == []


def test_own_reasons_come_first_and_the_kitty_shows_wherever_water_is_summed(browser, ledger, club):
    start_night(ledger)
    with served(ledger) as server:
        dao, others = Phone(browser, server.link, "Dao"), Client(server.link, *FOUR[:3])
        dao.play(SWEEP[3]), play(others, SWEEP[:3])
        dao.sees("Why Dao has −3", "Classic Thirteen Water")
        assert top_of(dao, "Why Dao has") < dao.page.locator(".seats").bounding_box()["y"] < top_of(dao, "Totals")
        others.hand("Ann", "escape", 2), dao.tap("Agree")
        dao.sees("Ann escapes", within=".title")
        for place in (".deal .seat .water", ".totals .water", None):
            if not place:
                club("end", 1), dao.sees("Seal")
            amounts = dao.page.locator(place or ".totals .water").all_inner_texts()
            assert (len(amounts), sum(int(text.replace("−", "-")) for text in amounts)) == (5, 0)


def test_a_dispute_keeps_its_words_takes_a_second_player_s_and_shows_the_answer(browser, server, club):
    ben, others = Phone(browser, server.link, "Ben"), Client(server.link, "Ann", "Cho", "Dao")
    for deal in (1, 2):
        ben.play(SWEEP[1]), play(others, [SWEEP[0], *SWEEP[2:]], deal, ["Ann", "Cho", "Dao"])
        ben.sees(f"Deal {deal}", within=".title")
    ben.tap("Earlier deal"), ben.sees("Deal 1", within=".title")
    ben.page.route("**/api/dispute", lambda route: route.abort(), times=1)
    ben.tap("Flag as disputed"), ben.write("my back was a flush"), ben.tap("Flag as disputed", "dialog")
    ben.sees("did not answer", within="dialog")
    ben.reload(), ben.tap("Flag as disputed")
    expect(ben.page.get_by_role("textbox")).to_have_value("my back was a flush")
    ben.tap("Flag as disputed", "dialog")
    expect(ben.page.locator(".talk")).to_be_in_viewport()

    assert others.post("api/dispute", json={"deal": 1, "player": "Cho", "text": "it was not"}).status_code == 200
    ben.sees("Ben disputes it: my back was a flush", "Cho disputes it: it was not", within=".talk")
    assert all(words in club("audit", 1, 1).out for words in ("Ben: my back was a flush", "Cho: it was not"))
    ben.tap("Table"), ben.sees("Deal 2", within=".title")
    club("resolve", 1, 1, "one was a heart")
    ben.tap("The scorer has answered about deal 1")
    ben.sees("The scorer answers: one was a heart")
    ben.tap("Table"), ben.sees("Deal 2", within=".title"), ben.lacks("has answered")


def test_a_long_name_wraps_by_words_and_a_television_shows_eight_hands(browser, ledger):
    names = ["Wolfeschlegelsteinhausen Bergerdorff III", *EIGHT[1:]]
    start_night(ledger, names, preset("classic").changed({"deck.packs": 2}))
    with served(ledger) as server:
        phone = Phone(browser, server.link)
        phone.tap("Just watch")
        play(Client(server.link, *names), [*KILL, *SWEEP], 1, names)
        phone.sees("Deal 1", within=".title")
        for place in (".seat h3", ".seat .fate", ".totals .name"):
            assert phone.page.locator(place).first.bounding_box()["height"] < 110, place
        for width, height in [(1920, 1080), (1280, 720)]:
            phone.page.set_viewport_size({"width": width, "height": height})
            for seat in phone.page.locator(".seat").all():
                expect(seat).to_be_in_viewport(ratio=1)
        assert phone.page.locator(".seat").count() == 8


def test_a_figure_of_the_grid_opens_its_duel_on_the_page_and_in_the_export(browser, server, club):
    phone = Phone(browser, server.link)
    phone.tap("Just watch")
    play(Client(server.link, *FOUR), SWEEP)
    phone.tap("Ben against Ann −6")
    exported = browser.new_page(viewport={"width": 320, "height": 600})
    exported.set_content(club("export", 1, "--format", "html").out)
    exported.locator("summary").click()
    expect(exported.locator(".duel:visible")).to_have_count(0)
    exported.locator(".grid tr").nth(2).locator("a").first.click()
    for duel in (phone.page.locator("dialog"), exported.locator(".duel:visible")):
        expect(duel).to_contain_text("Ben pays Ann 6")
        expect(duel.locator(".won .lit")).to_have_text([re.compile(f"^{rank}") for rank in "KA33222"])
        expect(duel.locator("td:last-child")).to_have_text(["= +1", "= +2", "= +3", "= +6"])


def test_no_word_of_the_export_breaks_at_320_px_and_no_two_players_share_a_line(browser, club, sheet):
    names = [*EIGHT, "Phương", "Nguyễn Khánh", "Somsak", "Thanapat"]
    club("import", sheet(night(6, "50000 VND", **{name: 31 * (2 * at - 11) for at, name in enumerate(names)})))
    page = browser.new_page(viewport={"width": 320, "height": 600})
    page.set_content(club("export", 1, "--format", "html").out)
    assert page.evaluate(BROKEN_WORDS) == []
    assert page.evaluate("document.scrollingElement.scrollWidth") == 320
    lines = page.locator("polyline").evaluate_all("(all) => all.map((it) => it.outerHTML.split(' stroke=')[1])")
    assert len(set(lines)) == len(names)
