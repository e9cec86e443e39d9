"""How every command reads its arguments, where Typer's own way would lose or change one."""

import glob
import os
from copy import copy
from pathlib import Path
from typing import Any

from typer.core import TyperCommand, TyperGroup, TyperOption

from club.domain.players.names import printable
from club.formats.files import typed_path
from club.language import tr
from engine.wording.messages import joined, msg

_SHELL_EXPANDS = os.name != "nt"


class Command(TyperCommand):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        _refuse_repeats(self, ctx, args)
        rest = super().parse_args(ctx, args)
        if not _SHELL_EXPANDS:
            ctx.params = {name: _expanded(value) for name, value in ctx.params.items()}
        return rest


class Group(TyperGroup):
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


def _expanded(value: object) -> object:
    """`~` in a path, and wildcards in a list of them. Typer would do it to notes and jokers too."""
    if isinstance(value, Path):
        return typed_path(str(value))
    if isinstance(value, list | tuple) and all(isinstance(item, Path) for item in value):
        return [match for path in value for match in _matches(typed_path(str(path)))]
    return value


def _matches(path: Path) -> list[Path]:
    if os.path.lexists(path):
        return [path]
    return sorted(map(Path, glob.glob(str(path), recursive=True))) or [path]  # noqa: PTH207 - it may be absolute
