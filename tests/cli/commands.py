"""Every command as Typer has built it, for the tests that try them all."""

import shlex

from typer.core import TyperOption
from typer.main import get_command

from club.cli.app import app
from club.cli.command_list import COMMANDS


def _by_words(commands, before=()):
    for name, command in commands.items():
        yield (*before, name), command
        yield from _by_words(getattr(command, "commands", {}), (*before, name))


EVERY_COMMAND = dict(_by_words(COMMANDS))  # by its words, as ("kitty", "spend")


def example_of(words):
    return EVERY_COMMAND[words].epilog.splitlines()[-1].strip()


def arguments_of(example):
    return shlex.split(example.partition(" > ")[0])[1:]


def options_with_values():
    """Each command's words, with the spellings of one of its options. The root has no words."""
    return [
        (words, param.opts)
        for words, command in {(): get_command(app), **EVERY_COMMAND}.items()
        for param in command.params
        if isinstance(param, TyperOption) and not (param.is_flag or param.multiple)
    ]
