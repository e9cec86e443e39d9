"""What every command adds to Typer's reading of its arguments, where that would lose or change one."""

import glob
import os
import sys
from copy import copy
from pathlib import Path
from typing import Any

from typer import BadParameter
from typer.core import TyperCommand, TyperGroup, TyperOption

from club.domain.players.names import printable
from club.formats.files import typed_path
from club.language import tr
from engine.wording.messages import joined, msg

# The `context_settings` of a command with an amount, so that -5 is refused as an amount and not as an unknown option.
TAKES_AMOUNT = {"ignore_unknown_options": True}


def example(command_line: str) -> str:
    """Returns the `epilog` that shows an example under a command's help."""
    return f"\b\nExample:\n  {command_line}"  # \b keeps the help from wrapping it


def bad_usage(message: str) -> BadParameter:
    """Returns the error for arguments that make no sense. Typer prints it under the usage, and exits with 2."""
    return BadParameter(tr(message))


class Command(TyperCommand):
    """A command that refuses two different values for one option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _refuse_repeats(self, ctx, args)
        return super().parse_args(ctx, args)


class Group(TyperGroup):
    """A command with subcommands, which refuses two different values for one option."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _refuse_repeats(self, ctx, args)
        return super().parse_args(ctx, args)


def _refuse_repeats(command: Command | Group, context: Any, args: list[str]) -> None:
    """Typer keeps only an option's last value. So a twin of the command, which keeps them all, reads first."""
    if context.resilient_parsing:  # the shell is completing a word
        return
    twin = copy(command)
    twin.params = [copy(param) for param in command.params]
    options = [param for param in twin.params if isinstance(param, TyperOption) and not (param.multiple or param.count)]
    for option in options:
        option.multiple = True
    given, _, _ = twin.make_parser(context).parse_args(list(args))
    for option in options:
        values = dict.fromkeys(given.get(option.name or "", ()))
        if len(values) > 1:
            told = msg(
                "{option} takes one value, but was given {values}; give it once, or run the command once for each.",
                option=joined([*option.opts, *option.secondary_opts], " / "),
                values=joined(f"'{printable(str(value))[:40]}'" for value in values),
            )
            context.fail(tr(told))


def expand_home(path: Path | None) -> Path | None:
    """Expands `~` on Windows, whose shells do not. It is the `callback` of every argument that is a path.

    Typer's own expansion is turned off, since it would rewrite notes and jokers too.
    """
    return typed_path(str(path)) if path and sys.platform == "win32" else path


def expand_wildcards(paths: list[Path]) -> list[Path]:
    """Expands `~` and wildcards on Windows. It is the `callback` of an argument that is a list of paths."""
    if sys.platform != "win32":
        return paths
    return [match for path in paths for match in _matches(typed_path(str(path)))]


def _matches(path: Path) -> list[Path]:
    if os.path.lexists(path):
        return [path]
    return sorted(map(Path, glob.glob(str(path), recursive=True))) or [path]  # noqa: PTH207 - it may be absolute
