"""Looking into deals, and correcting them."""

from tests.tui.driving import Obey, drive


def test_a_dispute_from_flag_to_amendment(demo, club):
    async def script(press):
        assert "Why Ben pays Ann 48" in await press(["f3"], "/kill\n")
        await press("dAnn laid late\n")
        screen = await press("w", ["ctrl+u"], "Ann: foul")
        assert "Ann fouls" in screen
        assert "deal 14: Ann laid late" in await press(["escape", "escape", "f8"])
        screen = await press("n:audit 14\ne", ["ctrl+u"], "Ann: foul\n")
        assert "Ann +88 -74 -162 -1,620 THB" in " ".join(screen.split())
        assert club("audit", 3, 14, "--json").json["water"]["Ann"] == 144
        assert "deal 14 amended: too late" in await press("too late\n")
        await press("dagreed\n")
        assert "Ann: QQ5 / JJJ77 / KKK44" in await press(["pagedown"] * 5)
        assert "void" in await press("vmisdeal\n", ["home"])
        await press("vno misdeal\n", "jAnn +1, kitty -1\nfine\n", Obey("reprice"), "20 THB")
        await press.fill("\n", deals="16", reason="raised")
        assert "Ann -73" in " ".join((await press(["escape"])).split())

    drive(demo, script)
    assert club("audit", 3, 16, "--json").json["stake"]["amount"] == 2000
    club("verify")


def test_best_play_and_the_review_come_from_a_worker(ledger, club, sheet):
    club("import", sheet("Ann: AA9 QQ976 KKK42\nBen: 432 8877A JJ553"))

    async def script(press):
        assert "expected water lost" in await press(["f7"], "ar")
        assert "Ann gave away" in await press(["escape", "escape"], "\nr")

    drive(ledger, script)


def test_the_reprice_form_says_which_deals_it_changes_and_how(ledger):
    async def script(press):
        await press("Ann, Ben")
        await press.fill("\n", stake="5 THB")
        await press("+1\n-1\n\n" * 3, ["f3"], Obey("reprice"), "10")
        assert "deals 1-3, already played: classic, 5 THB a water becomes classic, 10 THB a water" in press.words
        assert "from here on: classic, 10 THB a water" in press.words
        await press.fill(deals="2")
        assert "deal 2, already played" in press.words and "from here on" not in press.words

    drive(ledger, script)


def lit_cards(press):
    """The cards of the duel that stand out, which with no colour are those in reverse."""
    rows = [strip for strip in press.app.screen._compositor.render_strips() if " > " in strip.text]
    return [[card for part in row if part.style.reverse for card in part.text.split()] for row in rows]


def test_a_duel_is_chosen_by_key_or_click_and_lights_what_decided_it(demo, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")

    async def script(press):
        await press(Obey("audit 7"))
        assert "Cho [+10] +5 · -5 +10" in press.words and "Why Ann pays Cho 10" in press.words
        assert "so Ann pays Cho 3 on top of the rows +3 → +10" in press.words
        assert lit_cards(press)[:2] == [["A♥", "A♠", "Q♣", "Q♠"], ["Q♦", "Q♥", "10♦", "10♠"]]
        assert "Why Ann pays Dao 5" in await press(["tab"])
        assert "Why Ben pays Ann 5" in await press(["shift+tab"] * 2)
        assert "Why Ben pays Dao 3" in await press.click("-3 ")
        assert "Why Ben pays Dao" in await press(["right"])

    drive(demo, script)


def test_the_shell_gives_every_transfer(demo, club):
    for deal in (4, 7, 9, 11, 14):  # a foul, a sweep, a special, an escape and a kill
        assert club("audit", 3, deal).out.count(" → ") == len(club("audit", 3, deal, "--json").json["transfers"]) > 0
