"""A letter means one thing throughout the app."""

from collections import defaultdict
from importlib import import_module
from pkgutil import walk_packages

from club.tui import screens
from club.tui.commands import Commanded

OPPOSITES = {"resolve": "dispute", "bring-back": "void"}  # one key turns each on and off


def every_screen(base=Commanded):
    return [base, *(screen for kind in base.__subclasses__() for screen in every_screen(kind))]


def test_a_letter_runs_one_command_and_y_and_n_only_answer():
    for module in walk_packages(screens.__path__, f"{screens.__name__}."):
        import_module(module.name)
    meanings = defaultdict(set)
    for command in (command for screen in every_screen() for command in screen.MENU if len(command.key) == 1):
        meanings[command.key].add(OPPOSITES.get(command.word, command.word))
    assert meanings["c"] == {"copy"}
    assert {letter: words for letter, words in meanings.items() if len(words) > 1 or letter in "yn"} == {}
