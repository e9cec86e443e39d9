"""On a phone: a player's own page, and following them to the next round."""

import asyncio
import random
import re
from concurrent.futures import ThreadPoolExecutor
from queue import Queue

from club.evening.phones.visible_player import AT_ONE_GO
from club.ledger.sessions import sessions
from tests.dealing import KILL, SWEEP, lines
from tests.seasons import careful_deal, in_ranks, sheet_of
from tests.tui.driving import PATIENCE, drive
from tests.tui.playing import DEAL
from tests.web.browser import Phone
from tests.web.evenings import book_a_draw
from tests.web.serving import Client, served


def test_a_players_page_is_only_for_their_trusted_phone_after_play(club, sheet, ledger):
    club("import", sheet(lines(SWEEP)))
    club("reopen", 1)
    with served(ledger) as server:
        ann, ben = Client(server.link, "Ann"), Client(server.link, "Ben")
        book_a_draw(ledger)
        latecomer = Client(server.link, "Cho")
        assert ben.hand("Ben", KILL[1], deal=3).status_code == 200
        assert ben.get("api/player?name=Ben").status_code == 403
        club("end", 1)
        refused = [(ann, "Ben"), (latecomer, "Cho"), (Client(server.link), "Dao"), (ben, "")]
        assert {phone.get("api/player", params={"name": name}).status_code for phone, name in refused} == {403}
        page = ben.get("api/player?name=Ben").json()
    assert page["headline"] == "Season · -6 water · 1 night · 2 deals"
    assert "over 1 hand:" in page["sections"][0]["lines"][0]  # and not the one that was sent, and never booked


def test_the_page_fills_in_as_hands_are_weighed(club, sheet, ledger, browser):
    rng = random.Random(7)
    deals = [in_ranks(careful_deal(rng, {"<b>&": 0, "Ben": 0})) for _ in range(AT_ONE_GO + 1)]
    club("import", sheet(sheet_of(deals, "date: 2026-03-06\ncompetition: Cup\n")))
    club("reopen", 1)
    with served(ledger) as server:
        phone = Phone(browser, server.link, "<b>&")
        book_a_draw(ledger)
        club("end", 1)
        with phone.page.expect_response(re.compile("api/player")) as first:
            phone.tap("<b>&: luck, play and records")
        assert first.value.json()["weighing"] == "Weighing your hands: 1 to go…"
        phone.sees("Cup · ", "Records", f"over {AT_ONE_GO + 1} hands", "Costliest habit", within=".player")
        assert not re.search(r"\s-\d", phone.page.inner_text(".player")) and "−" in phone.page.inner_text(".player")
        assert phone.page.locator(".costly .card").count() == 3 * 2 * 13
        assert phone.page.evaluate(
            "[...document.querySelectorAll('main *')].every((it) => it.getBoundingClientRect().right <= 320)"
        )
        phone.tap("<b>&: luck, play and records")
        phone.lacks("Records")
        assert phone.faults == []


def test_phones_follow_their_players_to_the_next_round(ledger, browser):
    """Playwright has this thread, so the app runs in another, and takes each burst of keys from a queue."""
    steps, screens = Queue(), Queue()

    async def script(press):
        while (keys := await asyncio.to_thread(steps.get)) is not None:
            screens.put(await press(*keys))

    def press(*keys):
        steps.put(keys)
        return screens.get(timeout=PATIENCE)

    with ThreadPoolExecutor() as pool:
        app = pool.submit(drive, ledger, script)
        try:
            press("Ann, Ben, Cho, Dao, Eve, Fay, Gus, Hoa, Kit")
            press(":round\n")
            press("\n")
            press("Cup\n")
            press("y")
            link = re.search(r"http://\S+", press(["f10"]))[0]
            first, second, *others = sessions.by_number(ledger, 1).seats
            phone, watcher = Phone(browser, link, first), Client(link)
            phone.tap("More"), phone.tap("Enter suits too")
            shared = Client(link, second, *others)
            press(["escape"], DEAL, ["ctrl+t"], DEAL, ":round\n")
            press("\n")
            press("y")
            phone.page.wait_for_url(lambda url: url != link)
            phone.sees("Your new table", "Cup, round 2, table", first, within=".join")
            table = phone.page.evaluate("fetch('api/table').then((reply) => reply.json())")
            assert "round 2" in table["title"] and [seat["player"] for seat in table["mine"]] == table["trusted"] == [
                first
            ]
            assert phone.page.evaluate("JSON.parse(localStorage[`club ${location.pathname}`]).suits")
            assert (watcher.table["moved"], watcher.post("api/follow").status_code) == (False, 404)
            shared.base_url = shared.base_url.join(shared.post("api/follow").json()["path"])
            there = shared.table
            at_it = [seat["player"] for seat in (*there["seats"], *there["bench"])]
            assert [seat["player"] for seat in there["mine"]] == [name for name in (second, *others) if name in at_it]
            assert second in at_it and phone.faults == []
        finally:
            steps.put(None)
        app.result()
