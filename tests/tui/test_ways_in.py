"""Every screen and dialog opens, with names that look like markup, fits, and has no word that is not translated."""

import inspect
import os
import re
from importlib import import_module
from pkgutil import walk_packages
from traceback import walk_stack

import pytest
from rich.cells import cell_len
from textual.screen import Screen

import club.tui
from club.language import tr
from club.tui.launch import Screens
from club.tui.navigation import Navigation
from club.tui.screens.table.screen import TableScreen
from engine.rules.keys import KEYS
from engine.wording.messages import in_sense, msg
from tests.depth import IS_DEEP, depth
from tests.made_up import STAND_IN, made_up_language
from tests.tui.driving import drive
from tests.tui.ways_in import ODD, odd_session, walk
from tools.make_catalogues import TRANSLATED

KEY_NAMES = {"Enter", "Esc", "Tab", "Space", "PgDn", "Del"}
FORMATS = {"html", "csv", "json", "sheet", "text", "xlsx", "png"}
EXAMPLES = {"Ann", "Ben", "Cho", "Dao", "AsKd"}
AS_TYPED = KEY_NAMES | FORMATS | EXAMPLES | {"club", "classic", "banker", "all", "plain", "http", "English", "balances"}
NO_WORDS = r"\w{4}-\w{4}-\w{4}|/\S+|\b[2-9TJQKA]+f?\b|\".*?\"|\[@\S*"  # seals, paths, hands, quotations and a name


def is_screen(kind):
    return inspect.isclass(kind) and issubclass(kind, Screen)


@pytest.fixture
def unopened(monkeypatch):
    """The app's kinds of screen, its ways to go, and its functions that make a dialog. Each is struck off when used."""
    modules = [import_module(found.name) for found in walk_packages(club.tui.__path__, "club.tui.")]
    defined = [it for module in modules for it in vars(module).values() if inspect.getmodule(it) is module]
    kinds = list(filter(is_screen, defined))
    makers = [it for it in filter(inspect.isfunction, defined) if is_screen(inspect.signature(it).return_annotation)]
    ways = [getattr(Screens, name) for name in vars(Navigation) if not name.startswith("_")]
    assert kinds and makers and ways
    left = {kind: kind.__name__ for kind in kinds} | {
        it.__code__: f"{it.__module__}.{it.__name__}" for it in makers + ways
    }

    def made(screen, *args, make=Screen.__init__, **options):
        for used in (*type(screen).__mro__, *(frame.f_code for frame, _ in walk_stack(inspect.currentframe()))):
            left.pop(used, None)
        make(screen, *args, **options)

    monkeypatch.setattr(Screen, "__init__", made)
    return left.values()


def english_in(name, shown):
    words = set(re.findall("[A-Za-z]{3,}", re.sub(NO_WORDS, "", shown))) - AS_TYPED
    if name in ("lost-deals", "save", "save-csv", "lend"):  # they name a file, whose path may break anywhere
        return {word for word in words if word not in os.environ["CLUB_DB"] + ".backups/lost-deals.json/balances.html"}
    if name in ("players", "ranking", "round"):  # a command or a choice is typed
        return words - {"rename", "merge", "unmerge", "retire", "water", "mixed"}
    if name in ("help", "palette"):  # they list what is typed
        words -= {word for command in TableScreen.MENU for word in command.word.split("-")}
        words -= {"bank", "bet", *(word for key in KEYS for word in re.split("[._]", key))}
    return words


def faults_in(shown):
    """Returns the rows that are cut short, frames that do not line up, and a footer that has lost its end."""
    rows = shown.split("\n")
    faults = [row for row in rows if re.search(r"\S…( |│|$)", re.sub(r"\[@\S*", "", row))]  # a long name may be cut
    if len(frame_ends := {cell_len(row) for row in rows if row.endswith(("╮", "│", "╯"))}) > 2:
        faults.append(f"its frames end at {frame_ends}")
    is_page = rows[0].startswith(" ♠")
    if is_page and not rows[-1].endswith((tr(in_sense("to go", "back")), tr(msg("quit")), tr(msg("more")))):
        faults.append(f"the footer is cut off: {rows[-1]}")
    return faults


@pytest.mark.parametrize("language", depth([STAND_IN], TRANSLATED))
def test_every_screen_has_a_way_in_fits_80_by_24_and_has_only_messages(ledger, club, sheet, unopened, language):
    misfits, english = {}, {}

    async def look(press, name):
        misfits[name], english[name] = faults_in(press.text), english_in(name, press.text)
        if IS_DEEP or not press.app.screen.is_modal:  # a page has more to say in more room
            await press.resize(170, 50)
            english[name] |= english_in(name, press.text)
            await press.resize(80, 24)

    ledger.by = "甲"
    with made_up_language(language), pytest.MonkeyPatch.context() as scorer:
        scorer.setenv("CLUB_SCORER", "甲")
        odd_session(ledger, club, sheet, ODD, "夜")
        drive(ledger, lambda press: walk(press, look))
        drive(ledger, lambda press: look(press, "which-session"))  # the walk leaves several open
    assert {name: found for name, found in misfits.items() if found} == {}
    assert {name: found for name, found in english.items() if found} == {}
    assert list(unopened) == [], "these need a way in WAYS_IN"
