import os
import random
import re
from itertools import groupby
from pathlib import Path

import pytest

from club.cli.commands.play import demo_ledger
from club.evening.keyboard.keyboard import Doubt
from club.evening.phones.links import PhoneLink, link_path, save_link
from club.evening.table.deal_in_hand import Ready
from club.formats.house_rules import load_rules
from club.ledger.money import books
from club.ledger.sessions import sessions
from club.ledger.store.ledger import Ledger
from club.tui.base.dialog import Confirm
from club.tui.screens.table.screen import TableScreen
from club.tui.widgets.form import Form
from engine import PRESETS, preset
from engine.rules.keys import KEYS
from engine.wording.hands import signed
from tests.dealing import DATA, FOUR, KILL, SAMPLES, lines
from tests.made_up import made_up_language
from tests.tui.driving import Paste, drive, keys_in

SNAPSHOTS = Path(__file__).with_name("snapshots")

# Keys' names, and what is typed as it stands.
AS_TYPED = {
    "Enter",
    "Esc",
    "Tab",
    "Space",
    "club",
    "classic",
    "banker",
    "Ann",
    "Ben",
    "Cho",
    "Dao",
    "all",
    "plain",
    "http",
    "English",
    "AsKd",
    "balances",
}
AS_TYPED |= {"PgDn", "html", "csv", "json", "sheet", "text", "xlsx"}


@pytest.fixture(autouse=True)
def _leave_the_developer_s_clipboard_alone(monkeypatch):
    monkeypatch.setattr("pyperclip.copy", lambda text: None)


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
        screen = await press("n:audit 14\ne", ["ctrl+u"], "Ann: foul\n")
        assert "Ann +88 -74 -162 -1,620 THB" in " ".join(screen.split())
        assert club("audit", 3, 14, "--json").json["water"]["Ann"] == 144
        assert "deal 14 amended: too late" in await press("too late\n")
        assert "Ann: QQ5 / JJJ77 / KKK44" in await press("dagreed\n", ["pagedown"] * 5)
        assert "void" in await press("vmisdeal\n", ["home"])
        await press("vno misdeal\n", "jAnn +1, kitty -1\nfine\n", ":reprice\n20 THB", ["tab"] * 3, "16\nraised\n")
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


def test_ending_opens_the_summary_to_copy_save_and_mark_paid(demo, club, tmp_path):
    async def script(press):
        assert "Cho pays Ann 590 THB" in " ".join((await press(":end\ny")).split())
        await press("c")
        assert press.app.clipboard == club("export", 3).out
        for form in ("html", "text", "xlsx", "csv", "sheet", "json"):
            assert "Saved" in await press(f"s{form}\n")
        assert "already exists" in await press("s\n")
        assert "All paid." in await press(["escape"], "py")
        assert "Nothing is due" in await press("p")
        assert "New session" in await press(["escape"])

    drive(demo, script)
    assert len(list(tmp_path.glob("2026-03-06-Friday-at-the-shop.*"))) == 6
    assert {party for party, _ in books.balances(demo)}.isdisjoint(FOUR)


def test_the_books_and_the_season(demo, club, tmp_path):
    async def script(press):
        assert "Ann will be at -5 CNY" in await press(":books\n\ne3.50")
        assert "Ann paid สมศักดิ์ 3.50 CNY" in await press("\n")
        await press(":opening\nEve\nAnn\n7 THB\nnotebook\n", ":write-off\nEve\nAnn\n2 THB\nbirthday\n")
        await press(":holder Cho\n", ":kitty-spend\n9 THB\ncards\n", "s\n")
        assert "Eve owes 5 THB." in await press(":statement Eve\n")
        await press(["escape"], ["down"] * 40, "\nmistake\n", ["escape"])
        assert "Anna" in await press(":season\n:rename\nAnn\nAnna\n")
        assert "both played" in await press(":merge\nAnna\nBen\n")
        assert "王小明" not in await press(["escape"], ":retire Eve\n", "/2026-03-01\n")

    drive(demo, script)
    assert [move.struck for move in books.transactions(demo)].count("mistake") == 1
    assert "Eve,THB,-5.00" in (tmp_path / "balances.csv").read_text("utf-8")
    club("verify")


def test_house_rules_are_made_tried_saved_and_used(ledger, club, sheet):
    async def script(press):
        assert "front trips was +9" in await press(["f6", "pagedown"], ["down"] * 9, "4")
        await press("x")
        assert "takes a whole number" in press.words
        await press(["backspace", "pageup"], ["down"] * 5, " ")
        assert "Ann kills was +135" in press.text
        assert "Saved the rules as shop" in await press(["ctrl+s"], "shop\n")
        assert "shop · no stake" in await press("Ann, Ben\n")

    drive(ledger, script)
    assert "shop" in club("rules").out
    hands = sheet(lines(["555 6789T AQ942f", "K98 QQ652 AKT42f"], "AB"))
    assert club("score", hands, "--rules", "shop", "--json").json["totals"]["A"] == 4


def test_the_form_has_every_key_and_keeps_each_preset_as_it_is(ledger):
    async def script(press):
        await press(["f6"])
        form = press.app.screen
        for name in PRESETS:  # with most of the sections still unopened
            form.base.value = name
            await press()
            assert form._rules() == preset(name)
        await press(["pagedown"] * len(form.query("TabPane")))
        assert {control.name for control in form.query("Input, Switch, Select")} >= {
            name for name, key in KEYS.items() if key.can_occur
        }
        for name in PRESETS:
            form.base.value = name
            await press()
            assert form._rules() == preset(name)
        form.controls["horse.card"].value, form.controls["rows.suit_order"].value = "♥10", "s h d c"
        await press(["ctrl+s"], "shop\n")

    drive(ledger, script)
    assert load_rules("shop") == preset("open-face").changed({"horse.card": "Th", "rows.suit_order": "shdc"})


def test_a_night_starts_with_a_preset_by_its_players_name_and_a_horse(ledger):
    async def script(press):
        await press("Ann, Ben", ["tab", "tab", "alt+down"])
        assert "Sam kong ไพ่สามกอง" in await press.click("Sam kong")
        assert "one card with its suit" in await press(["tab", "tab"], "A\n")
        await press(["ctrl+u", "right", "right"], "\n")
        assert sessions.by_number(ledger, 1).head.terms.rules == preset("sam-kong").changed({"horse.card": "Ah"})
        await press(["f8"], "y", ["escape"])
        assert [press.app.screen.form.values[key] for key in ("rules", "horse")] == ["sam-kong", "♥A"]

    drive(ledger, script)


def test_the_books_never_record_what_a_shell_just_did(demo, club):
    async def script(press):
        await press(":books\n\n")
        club("pay", "Ann", "สมศักดิ์", "8.50", "CNY")
        assert "changed elsewhere" in await press("y")
        assert "Ann paid สมศักดิ์ 8.50 CNY" in press.text
        await press(["escape", "f9"])
        press.app.screen.catch_up = lambda: None  # as in the second before it looks again
        club("pay", "Cho", "Ann", 590, "THB")
        assert "changed elsewhere" in await press("py")

    before = len(books.transactions(demo))
    drive(demo, script)
    assert len(books.transactions(demo)) == before + 2


def test_a_merge_is_previewed_and_taken_back(demo):
    async def script(press):
        before = books.balances(demo)
        await press(":season\n:merge\nมะลิ\nBen")
        assert "as one 3 -4.50 CNY, -450 THB" in press.words
        assert books.balances(demo) == before
        assert "มะลิ is now Ben" in await press("\n")
        assert "two players again" in await press(":unmerge\n", ["right"], "\n")
        assert books.balances(demo) == before

    drive(demo, script)


def test_a_choice_can_be_stepped_through_or_picked_from_its_list(ledger):
    async def script(press):
        assert "fujian" in await press("Ann, Ben", ["tab", "tab", "right"])
        await press(["alt+down"])
        await press.click("Mậu binh")
        assert "mau-binh · no stake" in await press("\n")

    drive(ledger, script)


# From the table, the keys that open each screen and dialog.
WAYS_IN = {
    **{word: [f":{word}\n"] for word in ("help", "seats", "audit", "undo", "cards", "stake", "sessions", "end")},
    **{word: [f":{word}\n"] for word in ("summary", "swap", "adjust", "books", "season", "rules", "phones")},
    "cost": [":cost\n"],
    "new-table": [":new-table\n"],
    "move": [":new-table\n戊, 己\n:move\n"],
    "leave": [":leave\n"],
    "dues": [":books\n:dues\n"],
    "purse": [":books\n:purse\n"],
    "kitty": [":books\n:prize [/ 5\n奖\nk"],
    "settle": [":summary\nu"],
    "pay-to": [":books\ni"],
    "free-seat": [":phones\nf"],
    "new-link": [":phones\n", ["ctrl+l"]],
    "lend": [":sessions\ns"],
    "bring-in": [":sessions\n", ["ctrl+o"]],
    "import": [":sessions\n", Paste(DATA / "inputs" / "旧账")],
    "banker": [":stake\n", ["tab"], "banker\n:banker\n"],
    "table": [],
    "palette": [":"],
    "start": [":sessions\n+"],
    "statement": [":books\n:statement [/\n"],
    "remark": [":note\n"],
    "what-if": [":audit\nw"],
    "amend": [":audit\ne"],
    "void": [":audit\nv"],
    "bring-back": [":audit 2\nv"],
    "reprice": [":audit\n:reprice\n"],
    "retitle": [":sessions\ne"],
    "void-session": [":sessions\nv"],
    "payment": [":books\n+"],
    "strike": [":books\n", ["tab", "tab", "enter"]],
    "ask-player": [":books\nh"],
    "save": [":summary\ns"],
    "save-csv": [":books\ns"],
    "tick": [":books\n\n"],
    "misdeal": ["foul\n" * 4, ["ctrl+n"]],
}
WAYS_IN["picker"] = WAYS_IN.pop("cards")
ODD = ["[/", "[b]王", "$甲", "[@click=app.quit]"]


def odd_night(club, sheet, names, title):
    deals = "".join(f"deal{void}\n{lines(KILL, names)}" for void in ("", " void", ""))
    club("import", sheet(f"title: {title}\nstake: 5\n{deals}note: {title}\n"))
    club("pay", names[1], names[0], 1, "--note", title)
    club("reopen", 1)
    night = sessions.by_number(ledger := Ledger(Path(os.environ["CLUB_DB"])), 1)
    save_link(link_path(ledger.path, night.id), PhoneLink(host="127.0.0.1", holders={names[0]: "a phone"}))


def at_stake(ledger):
    """The money, and the deals that count."""
    return books.balances(ledger), sessions.load(ledger, 1).played


def _apart(burst):
    """Its keys, with each Enter by itself."""
    return [list(keys) for _, keys in groupby(keys_in(burst), "enter".__eq__)]


def consenting_keys(screen):
    """Those that may move money or remove a deal, as the screen stands."""
    if isinstance(screen, Confirm):
        return {"y"}
    if isinstance(screen, TableScreen) and isinstance(screen.table.deal.stage, Ready):
        return {"n"} if isinstance(screen.keyboard.spare, Doubt) else {"enter"}  # its Enter raised that question
    return {"enter"} if screen.query(Form) else set()


def button_at(screen, offset):
    """Whether a click there says yes, or presses Enter."""
    row = screen._compositor.render_strips()[offset[1]].text
    return "y yes" in row or "Enter" in row


@pytest.mark.parametrize("screen", WAYS_IN)
def test_a_monkey_on_any_screen_moves_no_money_unasked_and_crashes_nothing(ledger, club, sheet, screen):
    odd_night(club, sheet, ODD, "[/]")
    rng = random.Random(screen)
    named = [*(f"f{n}" for n in range(1, 11)), "escape", *["enter", "tab"] * 3, "up", "down", "left", "right", "end"]
    named += ["alt+down", "ctrl+r", "ctrl+n", "ctrl+p", "ctrl+c", "pagedown", "backspace"]
    typed = [
        *"yyanvdjpwtsohkmucerxz1:[ ",
        *ODD,
        "5",
        Paste("[/\n[/"),
        *(f"{hand}\n" for hand in KILL),
        "escape\n",
        "foul\n",
    ]
    size = rng.choice([(80, 24), (80, 24), (40, 10), (170, 50)])

    def pick():
        return [rng.choice(named)] if rng.random() < 0.55 else rng.choice(typed)

    async def script(press):
        await press(*WAYS_IN[screen])
        for _ in range(24):
            for keys in _apart(pick()):
                before, consenting = at_stake(ledger), consenting_keys(press.app.screen)
                is_doubled = keys == ["enter"] and not isinstance(press.app.screen, TableScreen) and rng.random() < 0.5
                await press(keys * 2 if is_doubled else keys)
                assert at_stake(ledger) == before or keys[0] in consenting, (keys, press.text)
        for _ in range(4):
            await press(*(pick() for _ in range(4)))  # in one burst
            offset = rng.randrange(size[0]), rng.randrange(size[1] - 1)
            before, is_button = at_stake(ledger), button_at(press.app.screen, offset)
            await press.pilot.click(offset=offset)
            await press()
            assert at_stake(ledger) == before or is_button, (offset, press.text)

    drive(ledger, script, size)
    assert "sound" in club("verify").out


@pytest.mark.parametrize("screen", WAYS_IN)
def test_every_word_on_a_screen_is_a_message(ledger, club, sheet, screen, monkeypatch):
    odd_night(club, sheet, ["[/", "乙", "丙", "丁"], "夜")
    monkeypatch.setenv("CLUB_SCORER", "甲")
    monkeypatch.chdir(Path.cwd().anchor)  # a long path would wrap, and its second line look like a word
    with made_up_language():
        shown = drive(ledger, lambda press: press(*WAYS_IN[screen]), (170, 50))
    typed = {"bank", "bet", *(word for command in TableScreen.MENU for word in command.word.split("-"))} | {
        key for dotted in KEYS for key in re.split("[._]", dotted)
    }
    english = set(re.findall("[A-Za-z]{3,}", re.sub(r"\w{4}-\w{4}-\w{4}|/\S+|\b[2-9TJQKA]+f?\b|\".*?\"", "", shown)))
    assert english - AS_TYPED - (typed if screen in ("help", "palette") else set()) == set()


def test_the_reprice_form_says_which_deals_it_changes_and_how(ledger):
    async def script(press):
        await press("Ann, Ben", ["tab"] * 3, "5 THB\n", "+1\n-1\n\n" * 3, ["f3"], ":reprice\n10")
        assert "deals 1-3, already played: classic, 5 THB a water becomes classic, 10 THB a water" in press.words
        assert "from here on: classic, 10 THB a water" in press.words
        await press(["tab"] * 3, "2")
        assert "deal 2, already played" in press.words and "from here on" not in press.words

    drive(ledger, script)


def test_the_summary_says_when_an_undone_deal_was_booked_again(ledger, club):
    def corrections():
        return [row.strip("•- ") for row in club("export", 1).out.splitlines() if "undone" in row]

    drive(ledger, lambda press: press("Ann, Ben\n", "+1\n-1\n\n" * 2, ["f4"], "y"))
    assert corrections() == ["deal 2 undone: never booked again"]
    drive(ledger, lambda press: press("\n\n\n"))
    assert sessions.by_number(ledger, 1).head.last_deal == 2
    assert corrections() == ["deal 2 undone: booked again since"]
    drive(ledger, lambda press: press(["f4"], "y"))
    assert corrections() == ["deal 2 undone: booked again since", "deal 2 undone: never booked again"]
